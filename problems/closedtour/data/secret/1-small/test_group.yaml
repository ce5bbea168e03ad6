max_score: 20
input_validator_args: ["1", "6"]
full_feedback: true
