"""A soccer team to start from. One player chases the ball and the others watch; give them work.

    frontier run soccer --agent team1 --agent chaser   plays a match
    frontier play soccer --agent team1                 shows it, with your prints beside each cycle

Whichever colour you play, you are shown as red and attack toward +x. The pitch is
x in -500..500 and y in -325..325. Global variables last for the whole match.
"""

import math
from typing import Any, Dict, List, Optional

Fields = Dict[str, Any]

THEIR_GOAL = {"x": 500, "y": 0}

last_runner = -1
last_seen: Fields = {"x": 0, "y": 0}


def get_direction(a: Fields, b: Fields) -> float:
    """Returns the direction from a to b in degrees, from -180 to 180."""
    return math.degrees(math.atan2(b["y"] - a["y"], b["x"] - a["x"]))


def get_distance(a: Fields, b: Fields) -> int:
    """Returns the distance from a to b, cut to a whole number."""
    return int(math.hypot(b["x"] - a["x"], b["y"] - a["y"]))


def play(red_players: List[Fields], blue_players: List[Fields], ball: Optional[Fields], scoreboard: Fields) -> List[Fields]:
    """Returns one cycle's decisions, within 0.5 seconds. A player may move, grab and kick, once each.

    A player has x, y, number (0 is the keeper), radius and ban_cycles. The ball has x, y,
    speed, direction, owner_color ("red", "blue" or None) and owner_number. The scoreboard
    has red_score, blue_score and cycle_number. With --fog, a ball out of sight is None.
    """
    global last_runner, last_seen
    if ball is None:  # look where it was, and then up and down the pitch
        if any(get_distance(player, last_seen) < 20 for player in red_players):
            last_seen = {"x": 350, "y": 0} if last_seen["x"] < 350 else {"x": -350, "y": 0}
        ball = {**last_seen, "owner_color": None}
    last_seen = {"x": ball["x"], "y": ball["y"]}
    if ball["owner_color"] == "red":
        print("player", ball["owner_number"], "shoots from", get_distance(ball, THEIR_GOAL), "away")
        # The power is at most 60, which carries the ball 390.
        return [{"type": "kick", "player_number": ball["owner_number"], "direction": get_direction(ball, THEIR_GOAL), "power": 60}]

    # Send only one: of two team-mates within 54 of the ball, one is banned for a while.
    runner = min(red_players, key=lambda player: (player["ban_cycles"] > 0, get_distance(player, ball)))
    if runner["number"] != last_runner:
        last_runner = runner["number"]
        print("player", last_runner, "goes for the ball")
    decisions = [{"type": "move", "player_number": runner["number"], "destination": {"x": ball["x"], "y": ball["y"]}, "speed": 10}]
    # A grab out of reach does nothing. An owned ball is won half of the time.
    decisions.append({"type": "grab", "player_number": runner["number"]})
    return decisions
