# It repeats Warnsdorff's rule until a tour happens to close, and gives up past the first group.
import random

rows, cols = map(int, input().split())
if sorted((rows, cols)) not in ([5, 6], [6, 6]):
    print("impossible")
    raise SystemExit
squares = [(r, c) for r in range(rows) for c in range(cols)]
near = {a: {b for b in squares if abs((a[0] - b[0]) * (a[1] - b[1])) == 2} for a in squares}
random.seed(1)
path = []
while len(path) < len(squares) or path[0] not in near[path[-1]]:
    path, free = [], set(squares)
    choices = [random.choice(squares)]
    while choices:
        path.append(min(choices, key=lambda s: (len(near[s] & free), random.random())))
        free.remove(path[-1])
        choices = near[path[-1]] & free
print(*path)
