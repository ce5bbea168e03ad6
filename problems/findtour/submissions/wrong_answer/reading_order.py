# Wrong: a knight cannot walk the board as one reads a page.
for r in range(8):
    print(*range(8 * r + 1, 8 * r + 9))
