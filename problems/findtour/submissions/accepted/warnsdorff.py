# Go to the square with the fewest exits, break ties at random, and start again when stuck.
import random

x, y = map(int, input().split())
MOVES = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
random.seed(1)


def exits(square):
    near = [(square[0] + a, square[1] + b) for a, b in MOVES]
    return [(r, c) for r, c in near if 0 <= r < 8 and 0 <= c < 8 and (r, c) not in steps]


steps = {}
while len(steps) < 64:
    steps, choices = {}, [(y - 1, x - 1)]
    while choices:
        square = min(choices, key=lambda s: (len(exits(s)), random.random()))
        steps[square] = len(steps) + 1
        choices = exits(square)
for r in range(8):
    print(*(steps[r, c] for c in range(8)))
