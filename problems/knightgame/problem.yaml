problem_format_version: 2025-09
type: interactive
name: The knight's game
uuid: f15c90f7-7b26-43f5-a019-b9176eb24fa3
limits:
  time_limit: 1
  memory: 512
