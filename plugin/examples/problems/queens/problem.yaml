problem_format_version: 2025-09
type: submit-answer
name: Eight queens
uuid: 39bc814a-d8fc-4780-8d07-a3cd7240daa3
