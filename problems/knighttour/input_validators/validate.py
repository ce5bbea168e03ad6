"""The one test has no input."""

import sys

sys.exit(43 if sys.stdin.read() else 42)
