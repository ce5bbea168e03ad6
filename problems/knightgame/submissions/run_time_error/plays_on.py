# It wins, and then takes "resign" for a square.
rows, cols, knight = input().split()
squares = {f"{chr(ord('a') + c)}{r + 1}": (r, c) for r in range(int(rows)) for c in range(int(cols))}
moves = {a: [b for b, (y, x) in squares.items() if abs((r - y) * (c - x)) == 2] for a, (r, c) in squares.items()}
partner = {}


def find_partner(square, tried):
    for other in moves[square]:
        if other not in tried:
            tried.add(other)
            if other not in partner or find_partner(partner[other], tried):
                partner[square], partner[other] = other, square
                return True
    return False


for square, (r, c) in squares.items():
    if (r + c) % 2 == 0:
        find_partner(square, set())

while True:
    print(partner[knight], flush=True)
    knight = input()
