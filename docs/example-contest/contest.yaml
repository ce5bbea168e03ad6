name: Knights' cup
scoring: icpc
penalty_minutes: 20
duration: 2h
problems: {A: knighttour, B: findtour, C: checktour}
