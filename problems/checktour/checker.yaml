plugin: knighttour
args: [size=3..7, square=true, numbering=0, start=top-left, notation=json, valid=true, invalid=false]
