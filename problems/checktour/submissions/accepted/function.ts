function checkValidGrid(grid: number[][]): boolean {
    const path: [number, number][] = [];
    grid.forEach((row, r) => row.forEach((step, c) => (path[step] = [r, c])));
    return grid[0][0] === 0 && path.slice(1).every(([r, c], i) => Math.abs((r - path[i][0]) * (c - path[i][1])) === 2);
}
