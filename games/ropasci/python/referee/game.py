"""The board's hexes and steps, and which symbol beats which."""

_SET_HEXES = frozenset((r, q) for r in range(-4, 5) for q in range(-4, 5) if abs(r + q) <= 4)
_HEX_STEPS = [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]
_BEATS_WHAT = {"r": "s", "p": "r", "s": "p"}
_WHAT_BEATS = {prey: predator for predator, prey in _BEATS_WHAT.items()}
