# Wrong: three squares in a line pass for a move.
class Solution:
    def checkValidGrid(self, grid: List[List[int]]) -> bool:
        n = len(grid)
        at = {step: (r, c) for r, row in enumerate(grid) for c, step in enumerate(row)}
        moves = [(abs(at[s][0] - at[s - 1][0]), abs(at[s][1] - at[s - 1][1])) for s in range(1, n * n)]
        return grid[0][0] == 0 and all(dr + dc == 3 for dr, dc in moves)
