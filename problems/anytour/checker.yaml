plugin: knighttour
