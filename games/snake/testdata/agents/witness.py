"""Walks a cycle through every cell of a 6 by 6 board, checks each scene's form, and prints the scene."""

import json
from typing import Any, Dict, Optional


class MLPlay:
    def update(self, scene_info: Dict[str, Any]) -> Optional[str]:
        assert type(scene_info) is dict and list(scene_info) == ["frame", "status", "snake_head", "snake_body", "food"]
        assert type(scene_info["frame"]) is int and type(scene_info["snake_body"]) is list
        for position in [scene_info["snake_head"], scene_info["food"], *scene_info["snake_body"]]:
            assert type(position) is tuple and [type(number) for number in position] == [int, int]
        print(json.dumps(scene_info))
        x, y = (number // 10 for number in scene_info["snake_head"])
        scene_info["snake_body"].clear()  # which must change nothing
        scene_info.clear()
        if y == 0 and x > 0:
            return "LEFT"
        if x % 2 == 0:
            return "DOWN" if y < 5 else "RIGHT"
        return "RIGHT" if y == 1 and x < 5 else "UP"
