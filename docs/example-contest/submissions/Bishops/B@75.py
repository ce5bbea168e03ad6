print(*range(1, 65))
