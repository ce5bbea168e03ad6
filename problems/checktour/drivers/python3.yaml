- match: &function '\bdef\s+checkValidGrid\b'
  unless: '\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0|\bfileinput\b'
  file: solution.py
  before: &load |
    import __future__, json, os, sys

    IMPORTS = """
    from string import *; from re import *; from collections import *; from heapq import *; from bisect import *
    from copy import *; from math import *; from random import *; from operator import *; from functools import *
    from itertools import *; from typing import *; from builtins import *
    import bisect, collections, copy, functools, heapq, itertools, json, math, operator, random, re, string, sys
    """


    def load(name, imports):
        path = os.path.join(os.path.dirname(__file__), "solution.py")
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec", __future__.annotations.compiler_flag)
        module = sys.modules[name] = type(sys)(name)
        exec(imports, vars(module))
        vars(module).update(__name__=name, __file__=path)
        exec(code, vars(module))
        return vars(module)


  after: &call |
    # What the solution prints goes to standard error.
    sys.stdout = sys.stderr
    sys.setrecursionlimit(100000)
    names = load("solution", IMPORTS)
    classes = [c for c in [names.get("Solution"), *names.values()] if isinstance(c, type) and hasattr(c, "checkValidGrid")]
    check = classes[0]().checkValidGrid if classes else names["checkValidGrid"]
    print("true" if check(json.load(sys.stdin)) else "false", file=sys.__stdout__)

# It mentions standard input, but nothing calls the function.
- match: *function
  unless: '(?s)\bcheckValidGrid\b.*\bcheckValidGrid\b'
  file: solution.py
  before: *load
  after: *call

# A whole program around the function still gets LeetCode's imports.
- match: '(?s)\bclass\s+Solution\b.*\bList\['
  unless: '\btyping\b'
  file: solution.py
  before: *load
  after: |
    driver = sys.modules["__main__"]  # kept alive while the solution takes its name
    load("__main__", IMPORTS)
