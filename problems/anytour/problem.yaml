problem_format_version: 2025-09
type: submit-answer
name: Any knight's tour
uuid: 99b88e95-34f3-49b0-92e1-769002927610
limits:
  output: 2048 # a grid of 10,000 a side is about 850 MiB
  validation_time: 120
  validation_memory: 4096
