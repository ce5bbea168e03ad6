const grid = JSON.parse(require("fs").readFileSync("/dev/stdin", "utf8"));
const path = [];
grid.forEach((row, r) => row.forEach((step, c) => (path[step] = [r, c])));
const legal = path.slice(1).every(([r, c], i) => Math.abs((r - path[i][0]) * (c - path[i][1])) === 2);
console.log(String(legal && grid[0][0] === 0));
