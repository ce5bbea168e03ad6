plugin: knighttour
args: ["input=rows,cols", ends=closed, none=impossible]
