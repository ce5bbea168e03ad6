full_feedback: true
