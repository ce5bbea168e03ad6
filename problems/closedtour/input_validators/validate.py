"""The input is two sides, within the bounds that the group's arguments give."""

import re
import sys

least, most = map(int, sys.argv[1:] or ["1", "60"])
sides = re.fullmatch(r"([1-9]\d*) ([1-9]\d*)\n", sys.stdin.read())
fits = sides and all(least <= int(side) <= most for side in sides.groups())
sys.exit(42 if fits else 43)
