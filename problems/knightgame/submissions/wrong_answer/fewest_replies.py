# Every move is legal, but leaving the judge the fewest replies does not always win.
rows, cols, knight = input().split()
squares = {f"{chr(ord('a') + c)}{r + 1}": (r, c) for r in range(int(rows)) for c in range(int(cols))}
visited = set()


def moves(square):
    r, c = squares[square]
    return [to for to, (y, x) in squares.items() if abs((r - y) * (c - x)) == 2 and to not in visited]


while knight != "resign":
    visited.add(knight)
    move = min(moves(knight), key=lambda to: len(moves(to)))
    visited.add(move)
    print(move, flush=True)
    knight = input()
