print("true"
