problem_format_version: 2025-09
type: submit-answer
name: Subset sum
uuid: b8b36cf2-2537-4758-8eec-dd48aa664d0b
