"""A solver for the puzzle (Part A) to start from. It plays one turn and stops; make it search.

    frontier solve leapfrog --agent search                  verifies it, times it and compares it with the optimum
    frontier play ropasci --agent search --layout leapfrog  shows its solution on the board

The course runs it as `python -m search BOARD.json`, and allows 30 seconds.
"""

import json
import sys

STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]


def main() -> None:
    # A board has the lists "upper", "lower" and "block", each of [symbol, r, q].
    with open(sys.argv[1]) as file:
        board = json.load(file)
    hexes = {(r, q) for r in range(-4, 5) for q in range(-4, 5) if abs(r + q) <= 4}
    free = hexes - {(r, q) for _, r, q in board["block"]}

    # Any line that is no action must begin with #, or go to sys.stderr.
    print("#", len(board["lower"]), "Lower tokens to capture")

    # Every Upper token must SLIDE or SWING in every turn, until no Lower token is left.
    for _, r, q in board["upper"]:
        targets = [(r + dr, q + dq) for dr, dq in STEPS if (r + dr, q + dq) in free]
        if targets:
            print(f"Turn 1: SLIDE from {(r, q)} to {targets[0]}")


if __name__ == "__main__":
    main()
