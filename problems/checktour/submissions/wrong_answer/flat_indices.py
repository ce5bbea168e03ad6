# Wrong: differences of flat indices wrap between rows.
class Solution:
    def checkValidGrid(self, grid: List[List[int]]) -> bool:
        n = len(grid)
        at = {step: i for i, step in enumerate(chain(*grid))}
        jumps = {n - 2, n + 2, 2 * n - 1, 2 * n + 1}
        return at[0] == 0 and all(abs(at[s] - at[s - 1]) in jumps for s in range(1, n * n))
