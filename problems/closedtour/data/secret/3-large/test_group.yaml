max_score: 50
input_validator_args: ["5", "60"]
full_feedback: true
