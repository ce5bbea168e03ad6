plugin: knighttour
args: [size=8, numbering=1, "input=col,row", origin=1, notation=numbers]
