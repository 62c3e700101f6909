"""Agents, moves and grids. (0, 0) is at the bottom left."""


class Agent:
    def __init__(self, index=0):
        self.index = index


class Directions:
    NORTH, SOUTH, EAST, WEST, STOP = "North", "South", "East", "West", "Stop"


VECTORS = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0), "Stop": (0, 0)}


class Actions:
    @staticmethod
    def directionToVector(direction):
        return VECTORS[direction]


def moved(cell, direction):
    dx, dy = VECTORS[direction]
    return cell[0] + dx, cell[1] + dy


class Grid:
    def __init__(self, width, height, cells=()):
        self.width, self.height = width, height
        self.data = [[(x, y) in cells for y in range(height)] for x in range(width)]

    def __getitem__(self, x):
        return self.data[x]

    def __eq__(self, other):
        return isinstance(other, Grid) and self.data == other.data

    def __hash__(self):
        return hash(tuple(self.asList()))

    def asList(self, value=True):
        return [(x, y) for x in range(self.width) for y in range(self.height) if self.data[x][y] == value]

    def count(self):
        return len(self.asList())

    def copy(self):
        return Grid(self.width, self.height, set(self.asList()))
