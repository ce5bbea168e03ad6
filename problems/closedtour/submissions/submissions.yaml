accepted/*:
  score: 100
rejected/small_boards.py:
  score: 20
wrong_answer/always_impossible.py:
  score: 0
