"""The values of scene_info["status"]."""

from mlgame.utils.enum import StringEnum


class GameStatus(StringEnum):
    GAME_OVER = "GAME_OVER"
    GAME_ALIVE = "GAME_ALIVE"
