# Wrong: any square of the first row passes for the start.
class Solution:
    def checkValidGrid(self, grid: List[List[int]]) -> bool:
        n = len(grid)
        at = {step: (r, c) for r, row in enumerate(grid) for c, step in enumerate(row)}
        moves = [(abs(at[s][0] - at[s - 1][0]), abs(at[s][1] - at[s - 1][1])) for s in range(1, n * n)]
        return at[0][0] == 0 and all(dr * dc == 2 for dr, dc in moves)
