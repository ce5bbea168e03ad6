package leetcode.tours;

public class Solution {
    public boolean checkValidGrid(int[][] grid) {
        Map<Integer, int[]> square = new HashMap<>();
        for (int r = 0; r < grid.length; r++)
            for (int c = 0; c < grid.length; c++) square.put(grid[r][c], new int[] {r, c});
        for (int step = 1; step < square.size(); step++) {
            int[] from = square.get(step - 1), to = square.get(step);
            if (Math.abs((from[0] - to[0]) * (from[1] - to[1])) != 2) return false;
        }
        return grid[0][0] == 0;
    }
}
