#bot
# Holds the stand-in to the course's interface, for three ticks at the second of three seats. Grüße, 蛇.
import math as maths
from typing import Any, Callable

import snake_types

global ticks


def raises(kind: type, call: Callable[[], Any]) -> bool:
    try:
        call()
    except kind:
        return True
    return False


def count() -> None:
    nonlocal counted
    counted += 1


# The body of a function.
assert "counted" not in locals() and "counted" not in globals()
counted = 0
count()
ticks = globals().get("ticks", 0) + counted
assert world.timer == 1001 - ticks and maths.floor(0.5) == 0
assert raises(NameError, lambda: __file__) and raises(NameError, lambda: math)
assert issubclass(Direction, Enum) and 0 <= random.random() < 1
for kind in (Vector, Direction, Snake, Player, Effect, Collectable, Apple, Cherry, Banana, Diamond, Portal):
    assert getattr(snake_types, kind.__name__) is kind

assert [(d.name, d.value) for d in Direction] == [("UP", 0), ("DOWN", 1), ("LEFT", 2), ("RIGHT", 3)]
assert [(e.name, e.value) for e in Effect] == [("REGULAR", 0), ("HALF", 1), ("REVERSE", 2)]

v, w = Vector(1, 2), Vector(x=29, y=0)
assert (Vector().x, Vector().y, v[0], v[1], tuple(v), str(v), str([v])) == (0, 0, 1, 2, (1, 2), "Vector(1, 2)", "[Vector(1, 2)]")
assert [tuple(w.add_direction(d)) for d in Direction] == [(29, -1), (29, 1), (28, 0), (30, 0)] and tuple(w) == (29, 0)
assert w.add_direction(3) == Vector(30, 0) and v.dist(w) == 30 and v.is_vector() and v != w
assert [tuple(u) for u in (v + w, v - w, -v, v * 3, v / 2, v.rotated())] == [(30, 2), (-28, 2), (-1, -2), (3, 6), (0.5, 1), (-2, 1)]
assert tuple(v.fmap(str)) == ("1", "2")
assert raises(AttributeError, lambda: v == (1, 2)) and raises(AttributeError, lambda: v in [None]) and raises(TypeError, lambda: {v})
v.x = 5
assert v == Vector(5, 2)

assert [(type(b), b.additive, b.multiplicative, b.effect, b.color) for b in bonuses] == [
    (Apple, 0.6, 1, Effect.REGULAR, [0, 255, 0]),
    (Cherry, 0, 1.005, Effect.REGULAR, [255, 0, 0]),
    (Banana, 0.3, 1, Effect.HALF, [255, 255, 0]),
    (Diamond, 0, 0, Effect.REVERSE, [200, 200, 255]),
]
assert all(isinstance(b, Collectable) and type(b.get_current_score()) is int for b in bonuses)
assert [b.get_current_score() for b in bonuses] == [[10, 10, 10, 10], [10, 10, 10, 0], [11, 10, 10, 0]][ticks - 1]

assert (world.width, world.height) == (30, 30) and world.obstacles is obstacles and world.bonuses is bonuses
assert [type(portal) for portal in world.portals] == [Portal, Portal]
assert world.portal(Vector(*world.portals[0].position1)) and world.occupied(Vector(*world.portals[1].position2))
assert [player.name for player in world.players] == ["ai_rival", "ai_interface", "random"]
assert [player.snake for player in world.players] == [other_snakes[0], mySnake, other_snakes[1]]
assert all(player.score == player.snake.score and len(player.color) == 3 for player in world.players)
assert world.right(Vector(28, 3), 4) == Vector(2, 3) and not any(world.occupied(world.random_free()) for _ in range(200))
assert all(world.obstacleMap[cell.x][cell.y] for cell in obstacles) and sum(map(sum, world.obstacleMap)) == len(obstacles)
assert all(world.snakeCounts[cell.x][cell.y] == 1 for cell in mySnake.positions)
assert mySnake.head() is mySnake.positions[0] and (len(mySnake.positions), mySnake.lengthen, mySnake.score) == (5, 0, 0)

# The first seat has just chosen UP and has written to its memory, and neither shows.
assert other_snakes[0].direction is (Direction.RIGHT if ticks == 1 else Direction.UP) and other_snakes[0].memory == {}
assert mySnake.direction is [Direction.RIGHT, Direction.DOWN, Direction.DOWN][ticks - 1]
assert mySnake.memory == [{}, [Vector(1, 1)], "early"][ticks - 1]
print("held")

# Only the direction and the memory are read back.
for things in (mySnake.positions, obstacles, bonuses, world.portals, world.players[0].color, world.snakeCounts, world.obstacleMap):
    things.clear()
mySnake.score = mySnake.lengthen = world.timer = 99
if ticks == 2:
    return mySnake.direction, "early"
mySnake.direction, mySnake.memory = 1, [Vector(1, 1)]
