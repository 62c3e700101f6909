"""What a bot is given each tick, under the names that SnakePVP has for it."""

import random
from enum import Enum
from typing import Any, Callable, ClassVar, Iterator, List, Tuple, Union

from frontier_colors import hue_color as hue_color
from frontier_colors import interpolate_color as interpolate_color
from frontier_colors import string_hash_color as string_hash_color


class Direction(Enum):
    UP = 0
    DOWN = 1
    LEFT = 2
    RIGHT = 3


class Effect(Enum):
    REGULAR = 0
    HALF = 1
    REVERSE = 2


Way = Union[Direction, int]

_STRIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))


def _stride(direction: Way) -> Tuple[int, int]:
    # A search comes here thousands of times a tick, and an Enum's value and hash are slow.
    return _STRIDES[(direction if type(direction) is Direction else Direction(direction))._value_]


class Vector:
    """A cell or an offset. It can be changed, and so has no hash."""

    def __init__(self, x: Any = 0, y: Any = 0) -> None:
        self.x = x
        self.y = y

    def add_direction(self, direction: Way) -> "Vector":
        """Returns the next cell, which may be off the board."""
        dx, dy = _stride(direction)
        return Vector(self.x + dx, self.y + dy)

    def dist(self, other: "Vector") -> Any:
        """Returns the Manhattan distance, without regard to edges and portals."""
        return abs(self.x - other.x) + abs(self.y - other.y)

    def rotated(self) -> "Vector":
        return Vector(-self.y, self.x)

    def fmap(self, function: Callable[[Any], Any]) -> "Vector":
        return Vector(function(self.x), function(self.y))

    def is_vector(self: object) -> bool:
        """May also be called as Vector.is_vector(anything)."""
        return isinstance(self, Vector)

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y)

    def __neg__(self) -> "Vector":
        return Vector(-self.x, -self.y)

    def __mul__(self, factor: float) -> "Vector":
        return Vector(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Vector":
        return self * (1 / divisor)  # rounded as in the course

    def __getitem__(self, index: int) -> Any:
        return (self.x, self.y)[index]

    def __iter__(self) -> Iterator[Any]:
        return iter((self.x, self.y))

    def __eq__(self, other: Any) -> Any:  # noqa: PYI032 (as in the course, anything without x and y raises)
        return self.x == other.x and self.y == other.y

    def __repr__(self) -> str:
        return f"Vector({self.x}, {self.y})"


class Snake:
    def __init__(self, positions: List[Vector], direction: Direction = Direction.RIGHT, lengthen: int = 0, score: int = 0) -> None:
        self.positions = positions  # the head first
        self.direction = direction
        self.lengthen = lengthen  # for how many ticks the tail will stay
        self.score = score
        self.memory: Any = {}

    def head(self) -> Vector:
        return self.positions[0]

    def move(self, width: int, height: int) -> None:
        """Moves one cell on and round the edges, but through no portal."""
        ahead = self.head().add_direction(self.direction)
        self.positions.insert(0, Vector(ahead.x % width, ahead.y % height))
        if self.lengthen > 0:
            self.lengthen -= 1
        else:
            self.positions.pop()


class Collectable:
    additive: float = 0
    multiplicative: float = 1
    effect = Effect.REGULAR
    color: ClassVar[List[int]] = [0, 0, 0]
    score: float = 10

    def __init__(self, world: "World") -> None:
        self.new_position(world)

    @classmethod
    def _at(cls, position: Vector, score: float) -> "Collectable":
        bonus = cls.__new__(cls)
        bonus.position = position
        bonus.score = score
        return bonus

    def new_position(self, world: "World") -> None:
        self.position: Vector = world.random_free()

    def collect(self, world: "World") -> Tuple[int, Effect]:
        """Moves it to a free cell, and returns its value and its effect."""
        self.new_position(world)
        return self.get_current_score(), self.effect

    def get_current_score(self) -> int:
        return int(self.score)

    def update(self) -> None:
        """Ripens it by one tick."""
        self.score = (self.score + self.additive) * self.multiplicative


class Apple(Collectable):
    additive = 0.6
    color: ClassVar[List[int]] = [0, 255, 0]


class Cherry(Collectable):
    multiplicative = 1.005
    color: ClassVar[List[int]] = [255, 0, 0]


class Banana(Collectable):
    additive = 0.3
    effect = Effect.HALF
    color: ClassVar[List[int]] = [255, 255, 0]


class Diamond(Collectable):
    multiplicative = 0
    effect = Effect.REVERSE
    color: ClassVar[List[int]] = [200, 200, 255]


class Portal:
    def __init__(self, position1: Vector, position2: Vector) -> None:
        self.position1 = position1
        self.position2 = position2


class Player:
    def __init__(self, name: str) -> None:
        self.name = name
        self.color = string_hash_color(name)
        self.score = 0
        self.snake = Snake([], Direction.UP)


class World:
    def __init__(
        self, width: int, height: int, timer: int, obstacles: List[Vector], portals: List[Portal], bonuses: List[Collectable], players: List[Player]
    ) -> None:
        self.width, self.height = width, height
        self.timer = timer
        self.obstacles = obstacles
        self.portals = portals
        self.bonuses = bonuses
        self.players = players
        self.obstacleMap = [[False] * height for _ in range(width)]
        self.snakeCounts = [[0] * height for _ in range(width)]
        for cell in obstacles:
            self.obstacleMap[cell.x][cell.y] = True
        for player in players:
            for cell in player.snake.positions:
                self.snakeCounts[cell.x][cell.y] += 1

    def obstacle(self, position: Vector, threshold: int = 0) -> bool:
        """Tells whether a cell holds an obstacle, or more than threshold segments."""
        x, y = position.x, position.y
        blocked: bool = self.obstacleMap[x][y] or self.snakeCounts[x][y] > threshold
        return blocked

    def portal(self, position: Vector) -> bool:
        """Tells whether a cell is an end of a portal. As in the course, a portal's own vector does not count for it."""
        for portal in self.portals:
            one, other = portal.position1, portal.position2
            if position is not one and position is not other and (position == one or position == other):
                return True
        return False

    def occupied(self, position: Vector) -> bool:
        return self.obstacle(position) or self.portal(position) or any(position == bonus.position for bonus in self.bonuses)

    def add_direction(self, position: Vector, direction: Way) -> Vector:
        """Returns the next cell, round the edge if need be."""
        dx, dy = _stride(direction)
        return Vector((position.x + dx) % self.width, (position.y + dy) % self.height)

    def move_and_teleport(self, position: Vector, direction: Way) -> Vector:
        """Returns where a head would come to, whatever is there."""
        dx, dy = _stride(direction)
        x, y = (position.x + dx) % self.width, (position.y + dy) % self.height
        for portal in self.portals:
            one, other = portal.position1, portal.position2
            if x == one.x and y == one.y:
                return Vector(other.x, other.y)
            if x == other.x and y == other.y:
                return Vector(one.x, one.y)
        return Vector(x, y)

    def right(self, position: Vector, steps: int) -> Vector:
        return Vector((position.x + steps) % self.width, position.y)

    def random_free(self) -> Vector:
        while True:
            cell = Vector(random.randrange(self.width), random.randrange(self.height))
            if not self.occupied(cell):
                return cell

    def get_winner(self) -> str:
        """Returns the name of the first player with the highest score."""
        return max(self.players, key=lambda player: player.score).name

    def generate_obstacles(self) -> None:
        """Adds four obstacles on average."""
        while random.random() < 0.8:
            cell = self.random_free()
            self.obstacles.append(cell)
            self.obstacleMap[cell.x][cell.y] = True

    def generate_portals(self, num: int) -> None:
        for _ in range(num):
            self.portals.append(Portal(self.random_free(), self.random_free()))

    def position_player(self, player: Player) -> None:
        """Puts a snake on five free cells in a row, going right."""
        snake = player.snake
        for cell in snake.positions:
            self.snakeCounts[cell.x][cell.y] -= 1
        while True:
            tail = self.random_free()
            body = [self.right(tail, steps) for steps in reversed(range(5))]
            if not any(map(self.occupied, body)):
                break
        snake.positions = body
        snake.direction = Direction.RIGHT
        snake.lengthen = 0
        for cell in body:
            self.snakeCounts[cell.x][cell.y] += 1
