problem_format_version: 2025-09
type: submit-answer
name: Is it a knight's tour?
uuid: 451733e0-9aec-4109-9f12-d1129afc3666
source: LeetCode 2596
limits:
  output: 1
