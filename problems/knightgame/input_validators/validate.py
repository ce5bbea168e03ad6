"""The input is a board and a square on it from which the first player wins."""

import re
import sys

Square = tuple[int, int]


def matching_size(squares: set[Square]) -> int:
    """The most pairs, a knight's move apart, that the squares can form."""
    dark_partner: dict[Square, Square] = {}

    def find_partner(dark: Square, tried: set[Square]) -> bool:
        for light in squares:
            if abs((dark[0] - light[0]) * (dark[1] - light[1])) == 2 and light not in tried:
                tried.add(light)
                if light not in dark_partner or find_partner(dark_partner[light], tried):
                    dark_partner[light] = dark
                    return True
        return False

    return sum(find_partner(square, set()) for square in squares if sum(square) % 2 == 0)


line = re.fullmatch(r"([1-9]|1[0-2]) ([1-9]|1[0-2]) ([a-l])([1-9]|1[0-2])\n", sys.stdin.read())
if line is None:
    sys.exit("expected one line of two sides from 1 to 12, and a square")
board = {(row, col) for row in range(int(line[1])) for col in range(int(line[2]))}
start = (int(line[4]) - 1, ord(line[3]) - ord("a"))
if start not in board:
    sys.exit("the square is off the board")
if matching_size(board - {start}) == matching_size(board):
    sys.exit("the first player cannot win, since a maximum matching leaves the square out")
sys.exit(42)
