"""A maze as its file draws it."""

import os
import random
from typing import List, Optional, Sequence, Tuple

from ._grid import Grid as Grid
from .util import manhattanDistance as manhattanDistance

Cell = Tuple[int, int]


class Layout:
    """The walls, and where everything starts."""

    def __init__(self, layoutText: List[str]) -> None:
        self.layoutText = layoutText
        self.width, self.height = len(layoutText[0]), len(layoutText)
        self.walls = Grid(self.width, self.height)
        self.food = Grid(self.width, self.height)
        self.capsules: List[Cell] = []
        self.agentPositions: List[Tuple[int, Cell]] = []
        for y, row in enumerate(reversed(layoutText)):
            for x, mark in enumerate(row[: self.width]):
                self.walls[x][y] = mark == "%"
                self.food[x][y] = mark == "."
                if mark == "o":
                    self.capsules.append((x, y))
                elif mark == "P":
                    self.pacPos = (x, y)
                    self.agentPositions.append((0, (x, y)))
                elif mark in "G1234":
                    self.agentPositions.append((1 if mark == "G" else int(mark), (x, y)))
        self.agentPositions.sort()
        self.numGhosts = sum(rank > 0 for rank, _ in self.agentPositions)
        self.totalFood = self.food.count()

    def getNumGhosts(self) -> int:
        return self.numGhosts

    def getPacmanPosition(self) -> Cell:
        return self.pacPos

    def isWall(self, pos: Cell) -> bool:
        return self.walls[pos[0]][pos[1]]

    def getRandomLegalPosition(self) -> Cell:
        return random.choice(self.walls.asList(False))

    def getRandomLegalGhostPosition(self) -> Cell:
        return random.choice([cell for cell in self.walls.asList(False) if cell != self.pacPos])

    def _corners(self) -> List[Cell]:
        return [(x, y) for x in (1, self.width - 2) for y in (1, self.height - 2)]

    def getRandomCorner(self) -> Cell:
        return random.choice(self._corners())

    def getFurthestCorner(self, pacPos: Sequence[float]) -> Cell:
        return max(self._corners(), key=lambda corner: (manhattanDistance(corner, pacPos), corner))

    def deepCopy(self) -> "Layout":
        return Layout(list(self.layoutText))

    def __str__(self) -> str:
        return "\n".join(self.layoutText)


def tryToLoad(fullname: str) -> Optional[Layout]:
    """Returns the maze in a file, or None if there is no such file."""
    if not os.path.exists(fullname):
        return None
    with open(fullname, encoding="utf-8-sig") as file:
        return Layout([line.strip() for line in file])


def getLayout(name: str, back: int = 2) -> Optional[Layout]:
    """Looks for a maze in pacman_module/layouts and by its path, from here and from so many folders above."""
    file = name if name.endswith(".lay") else name + ".lay"
    for levels in range(back + 2):
        above = [os.pardir] * levels
        for folder in (["pacman_module", "layouts"], []):
            layout = tryToLoad(os.path.join(*above, *folder, file))
            if layout is not None:
                return layout
    return None
