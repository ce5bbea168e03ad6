x, y = map(int, input().split())
free = {(r, c) for r in range(1, 9) for c in range(1, 9)}
steps = {}


def exits(a):
    return [b for b in free if abs((a[0] - b[0]) * (a[1] - b[1])) == 2]


def walk(square):
    free.remove(square)
    steps[square] = 64 - len(free)
    if not free or any(walk(b) for b in sorted(exits(square), key=lambda b: (len(exits(b)), b))):
        return True
    free.add(square)
    return False


walk((y, x))
print(*(steps[square] for square in sorted(steps)))
