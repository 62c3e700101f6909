"""Reads mazes."""

import os

from game import Grid


class Layout:
    def __init__(self, rows):
        self.layoutText = rows
        self.width, self.height = len(rows[0]), len(rows)
        self.walls = Grid(self.width, self.height, self.cells("%"))
        self.food = Grid(self.width, self.height, self.cells("."))

    def cells(self, mark):
        return sorted((x, y) for y, row in enumerate(reversed(self.layoutText)) for x, seen in enumerate(row) if seen == mark)


def getLayout(name):
    path = os.path.join("layouts", name if name.endswith(".lay") else name + ".lay")
    if not os.path.exists(path):
        return None
    with open(path) as file:
        return Layout(file.read().splitlines())
