class Solution:
    def checkValidGrid(self, grid: List[List[int]]) -> bool:
        path = sorted((step, r, c) for r, row in enumerate(grid) for c, step in enumerate(row))
        return grid[0][0] == 0 and all(abs((p[1] - q[1]) * (p[2] - q[2])) == 2 for p, q in pairwise(path))
