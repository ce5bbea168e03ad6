class Solution:
    def checkValidGrid(self, grid: List[List[int]]) -> bool:
        return grid[len(grid)][0] == 0
