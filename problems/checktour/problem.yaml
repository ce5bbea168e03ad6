problem_format_version: 2025-09
name: Check a knight's tour
uuid: 1db3de76-3543-4573-b5a1-9cd2114d5d23
source: LeetCode 2596
limits:
  time_limit: 2
  memory: 512
