//go:build linux

package main

import (
	"fmt"
	"os/exec"
)

const tourFunction = `
bool checkValidGrid(vector<vector<int>>& grid) {
    int n = grid.size();
    vector<pair<int, int>> squares(n * n);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) squares[grid[row][column]] = {row, column};
    auto isNoMove = [](auto a, auto b) { return abs((a.first - b.first) * (a.second - b.second)) != 2; };
    return grid[0][0] == 0 && adjacent_find(squares.begin(), squares.end(), isNoMove) == squares.end();
}
`

func (b *bench) compile() {
	submitted := 0
	judge := func() float64 {
		submitted++ // the comment keeps the cache from knowing the source
		source := b.write("new.cpp", fmt.Sprintf("// %d\n%s", submitted, tourFunction))
		return timed(b.command("arbiter", "run", "checktour", source))
	}
	whole := b.write("whole.cpp", "#include <bits/stdc++.h>\nusing namespace std;\n"+tourFunction+"int main() {}\n")
	compileAlone := func() float64 {
		return timed(exec.Command("g++", "-O2", "-std=gnu++2b", "-o", b.path("whole"), whole))
	}
	report("the first C++ solution, with its header", "%.1f s", judge())
	ours, alone, ratio := inTurn(3, judge, compileAlone)
	report("a new C++ solution of checktour", "%.1f s, or %.2f of the %.1f s of g++ alone, %s", ours, ratio, alone, b.bar(ratio <= 0.6, "0.6"))
}
