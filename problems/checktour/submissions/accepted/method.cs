public class Solution {
    public bool CheckValidGrid(int[][] grid) {
        int n = grid.Length;
        var at = new Dictionary<int, int>();
        for (int i = 0; i < n * n; i++) at[grid[i / n][i % n]] = i;
        return at[0] == 0 && Enumerable.Range(1, n * n - 1).All(s => Math.Abs((at[s] / n - at[s - 1] / n) * (at[s] % n - at[s - 1] % n)) == 2);
    }
}
