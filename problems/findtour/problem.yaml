problem_format_version: 2025-09
name: Find a knight's tour
uuid: 9b71884b-3fc1-4a4a-8361-3f27ed695582
source: CSES 1689
limits:
  time_limit: 1
  memory: 512
