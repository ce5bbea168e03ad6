class Solution {
    fun checkValidGrid(grid: Array<IntArray>): Boolean {
        val squares = TreeMap<Int, Pair<Int, Int>>()
        for (r in grid.indices) for (c in grid.indices) squares[grid[r][c]] = r to c
        return grid[0][0] == 0 && squares.values.zipWithNext().all { (a, b) -> abs((a.first - b.first) * (a.second - b.second)) == 2 }
    }
}
