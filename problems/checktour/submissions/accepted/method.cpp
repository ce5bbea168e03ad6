// A driver supplies the includes and main().
class Solution {
public:
    bool checkValidGrid(vector<vector<int>>& grid) {
        map<int, pair<int, int>> square;
        for (size_t r = 0; r < grid.size(); r++)
            for (size_t c = 0; c < grid.size(); c++) square[grid[r][c]] = {r, c};
        cout << "a line left over from debugging" << endl;
        for (size_t step = 1; step < square.size(); step++) {
            auto [r, c] = square[step];
            if (abs((r - square[step - 1].first) * (c - square[step - 1].second)) != 2) return false;
        }
        return grid[0][0] == 0;
    }
};
