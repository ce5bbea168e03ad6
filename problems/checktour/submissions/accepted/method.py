class Solution:
    def checkValidGrid(self, grid: List[List[int]]) -> bool:
        path = [square for _, square in sorted((step, (r, c)) for r, row in enumerate(grid) for c, step in enumerate(row))]
        print("a line left over from debugging", path[-1])
        return path[0] == (0, 0) and all(abs((a - c) * (b - d)) == 2 for (a, b), (c, d) in pairwise(path))
