"""The engine's names that are no rules of the game: its drawing's sizes and colours, its line-up and its helpers."""

from typing import Any, Callable, Dict, List, Tuple

Names = Dict[str, Any]

SCREEN_WIDTH, SCREEN_HEIGHT = 1000, 742
RED, BLUE = (255, 0, 0), (0, 0, 255)
RED_LINE_UP = [(-428, 0), (-334, 216), (-250, -217), (-167, 216), (-83, -217), (0, 216)]

SIZES: Names = {
    "SCREEN_WIDTH": SCREEN_WIDTH,
    "SCREEN_HEIGHT": SCREEN_HEIGHT,
    "HORIZONTAL_MARGIN": 46,
    "VERTICAL_MARGIN": 46,
    "CENTER_CIRCLE_RADIUS": 92,
    "CENTER_POINT_RADIUS": 4,
    "LINE_THICKNESS": 4,
    "PLAYER_NAME_FONT_SIZE": 16,
    "PLAYER_NUMBER_FONT_SIZE": 20,
    "SCOREBOARD_FONT_SIZE": 40,
}

COLORS: Names = {
    "GOAL_COLOR": {"red": RED, "blue": BLUE},
    "GRASS_COLOR": (0, 125, 0),
    "LINE_COLOR": (190, 190, 190),
    "PLAYER_TEXTS_COLOR": (255, 255, 255),
    "SCOREBOARD_BLUE_SCORE_COLOR": BLUE,
    "SCOREBOARD_CYCLE_COLOR": (0, 0, 0),
    "SCOREBOARD_RED_SCORE_COLOR": RED,
}

LINKS: Names = {f"{picture.upper()}_IMG_LINK": f"models/{picture}.png" for picture in ("ball", "red_player", "blue_player")}


def line_up(sign: int, size: Dict[str, int]) -> List[Names]:
    """Returns red's players at the start, or blue's if sign is -1."""
    players: List[Names] = [
        {"number": number, "x": sign * x, "y": sign * y, "name": f"Player{number}", "radius": size["PLAYER_RADIUS"]}
        for number, (x, y) in enumerate(RED_LINE_UP)
    ]
    players[0]["radius"] += size["BALL_RADIUS"]
    return players


def convert_coordinate_cartesian_to_pygame(cartesian_x: float, cartesian_y: float) -> Tuple[float, float]:
    return SCREEN_WIDTH // 2 + cartesian_x, SCREEN_HEIGHT // 2 - cartesian_y


def distance(cartesian_p1: Any, cartesian_p2: Any) -> Any:
    """Returns the distance between two objects that have the attributes x and y."""
    dx, dy = cartesian_p1.x - cartesian_p2.x, cartesian_p1.y - cartesian_p2.y
    return (dx**2 + dy**2) ** 0.5


def run_with_timeout(func: Callable[..., Any], timeout: float, default: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Calls a function to its end, and returns default in place of a result that came late."""
    from concurrent import futures  # slow to import, and seldom needed

    with futures.ThreadPoolExecutor(1) as pool:
        call = pool.submit(func, *args, **kwargs)
        if futures.wait([call], timeout).done:
            return call.result()
        print(f"{func.__name__} took more than {timeout} s")
        return default


class Point:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y


class DecisionException(Exception):
    """What the engine raises for a decision against the rules."""


def modules(game: Dict[str, int], size: Dict[str, int]) -> Dict[str, Names]:
    """Returns the names by the module that has them."""
    line_ups = {"RED_PLAYERS_INITIAL_VALUES": line_up(1, size), "BLUE_PLAYERS_INITIAL_VALUES": line_up(-1, size)}
    return {
        "settings.size": SIZES,
        "settings.color": COLORS,
        "settings.links": LINKS,
        "settings.init_values": {**game, **size, **SIZES, **line_ups},
        "utils": {**SIZES, **COLORS, **LINKS, **line_ups},
        "utils.size": SIZES,
        "utils.geometry": {"distance": distance, "convert_coordinate_cartesian_to_pygame": convert_coordinate_cartesian_to_pygame},
        "utils.concurrency": {"run_with_timeout": run_with_timeout},
    }
