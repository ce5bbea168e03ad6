- match: &function '\bdef\s+checkValidGrid\b'
  unless: '\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0|\bfileinput\b'
  remove: &future '(?m)^from __future__ import (?:\([^)]*\)|.*)'
  # One line, so that the contestant's line numbers are off by only one.
  before: &quiet
    - &imports >-
      from __future__ import annotations;
      from string import *; from re import *; from collections import *; from heapq import *; from bisect import *;
      from copy import *; from math import *; from random import *; from operator import *; from functools import *;
      from itertools import *; from typing import *; from builtins import *;
      import bisect, collections, copy, functools, heapq, itertools, json, math, operator, random, re, string, sys
    - '; sys.stdout = sys.stderr; sys.setrecursionlimit(100000); __name__ = "solution"'
    - "\n"
  after: &call |
    import json as _json, sys as _sys
    _check = Solution().checkValidGrid if "Solution" in globals() else checkValidGrid
    print("true" if _check(_json.load(_sys.stdin)) else "false", file=_sys.__stdout__)

# It mentions standard input, but nothing calls the function.
- match: *function
  unless: '(?s)\bcheckValidGrid\b.*\bcheckValidGrid\b'
  remove: *future
  before: *quiet
  after: *call

# A whole program around the function still gets LeetCode's imports.
- match: '(?s)\bclass\s+Solution\b.*\bList\['
  unless: '\btyping\b'
  before: "from typing import *; from itertools import *; from collections import *\n"
