# It takes the first knight's move on the board, even to a square that was visited.
rows, cols, knight = input().split()
squares = {f"{chr(ord('a') + c)}{r + 1}": (r, c) for r in range(int(rows)) for c in range(int(cols))}
while knight != "resign":
    r, c = squares[knight]
    print(next(to for to, (y, x) in squares.items() if abs((r - y) * (c - x)) == 2), flush=True)
    knight = input()
