"""The snake's commands."""

from mlgame.utils.enum import StringEnum


class SnakeAction(StringEnum):
    UP = "UP"
    DOWN = "DOWN"
    LEFT = "LEFT"
    RIGHT = "RIGHT"
    NONE = "NONE"
