"""A snake agent to start from. It heads for the food and sees one move ahead; make it plan.

    frontier run snake --agent ml_play.py    plays it
    frontier play snake --agent ml_play.py   shows it, with what it prints beside each frame
"""

from typing import Any, Dict, Tuple

# Positions are pixels from the top left, ten to a cell.
SIDE = 300
STEPS = {"UP": (0, -10), "DOWN": (0, 10), "LEFT": (-10, 0), "RIGHT": (10, 0)}


def distance(a: Tuple[int, int], b: Tuple[int, int]) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class MLPlay:
    def __init__(self) -> None:
        """Is called once. Whatever you keep on self lasts from frame to frame."""

    def update(self, scene_info: Dict[str, Any]) -> str:
        """Returns "UP", "DOWN", "LEFT" or "RIGHT", or "NONE" to go straight on.

        scene_info has "frame", "status", "snake_head", "snake_body" (the neck first) and "food".
        """
        head, body, food = scene_info["snake_head"], scene_info["snake_body"], scene_info["food"]
        if scene_info["status"] == "GAME_OVER":
            print("the game ended at", head, "with", len(body) - 3, "foods eaten")
            return "RESET"

        # The last entry of the body moves away, so only the others are in the way.
        cells = {command: (head[0] + dx, head[1] + dy) for command, (dx, dy) in STEPS.items()}
        safe = [command for command, (x, y) in cells.items() if 0 <= x < SIDE and 0 <= y < SIDE and (x, y) not in body[:-1]]
        if not safe:
            print("no way out")
            return "NONE"
        return min(safe, key=lambda command: distance(cells[command], food))

    def reset(self) -> None:
        """Is called after a round, to forget what the next must not know."""
