"""The input is a square grid that holds each step once, as compact JSON."""

import json
import sys

text = sys.stdin.read()
grid: list[list[int]] = json.loads(text)
n = len(grid)
valid = (
    text == json.dumps(grid, separators=(",", ":")) + "\n"
    and 3 <= n <= 7
    and all(len(row) == n for row in grid)
    and sorted(step for row in grid for step in row) == list(range(n * n))
)
sys.exit(42 if valid else 43)
