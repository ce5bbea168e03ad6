"""The input is a column and a row."""

import re
import sys

sys.exit(42 if re.fullmatch(r"[1-8] [1-8]\n", sys.stdin.read()) else 43)
