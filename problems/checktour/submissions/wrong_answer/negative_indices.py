# Wrong: negative indices wrap around the board.
class Solution:
    def checkValidGrid(self, grid: List[List[int]]) -> bool:
        n, r, c = len(grid), 0, 0
        moves = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
        for step in range(1, n * n):
            found = [(r + a, c + b) for a, b in moves if r + a < n and c + b < n and grid[r + a][c + b] == step]
            if not found:
                return False
            r, c = found[0][0] % n, found[0][1] % n
        return grid[0][0] == 0
