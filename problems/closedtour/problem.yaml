problem_format_version: 2025-09
type: scoring
name: A closed knight's tour
uuid: 42b343ea-2c3e-4628-ac62-c31c779d960b
limits:
  time_limit: 2
  memory: 512
