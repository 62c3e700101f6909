"""SnakePVP's colour functions. A colour is a list of red, green and blue, from 0 to 255."""

import colorsys
import random
from typing import List, Sequence

STEPS = 12
# Round the colour wheel from red to red. Each part is 0, 127 or 255.
WHEEL = [[int(round(2 * part) * 127.5) for part in colorsys.hsv_to_rgb(step % STEPS / STEPS, 1, 1)] for step in range(STEPS + 1)]


def interpolate_color(c1: Sequence[float], c2: Sequence[float], t: float) -> List[float]:
    """Returns the colour that lies the share t of the way from c1 to c2."""
    return [(1 - t) * start + t * end for start, end in zip(c1, c2)]


def hue_color(hue: float) -> List[float]:
    """Returns the colour of a hue from 0 to 1."""
    place = hue * STEPS
    step = min(int(place), STEPS - 1)
    return interpolate_color(WHEEL[step], WHEEL[step + 1], place - step)


def string_hash_color(string: str) -> List[float]:
    """Returns a colour that depends only on the string, and draws nothing from the bot's random numbers."""
    return hue_color(random.Random(sum(string.encode())).random())
