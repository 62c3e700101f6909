#bot
# An arena bot to start from. It heads for the nearest fruit and sees one move ahead; make it plan.
#
#     frontier run arena --agent ai_mine.py    plays it against bfs
#     frontier play arena --agent ai_mine.py   shows it, with what it prints beside each tick
#
# Keep the first line as it is. The rest is the body of a function that is called each tick and
# has 0.1 s to set mySnake.direction. Its variables vanish afterwards; mySnake.memory lasts.

from typing import List

from snake_types import Collectable, Direction, Effect, Snake, Vector, World

# What the function is given. These lines only tell your editor, and can go.
mySnake: Snake  # positions (the head first), head(), direction, score, memory
other_snakes: List[Snake]
obstacles: List[Vector]
bonuses: List[Collectable]  # apple, cherry, banana, diamond: position, get_current_score()
world: World  # width, height, timer, portals, obstacle(cell), move_and_teleport(cell, direction)

# The diamond pays nothing, and turns every snake round.
fruit = [bonus for bonus in bonuses if bonus.effect != Effect.REVERSE]
target = min(fruit, key=lambda bonus: mySnake.head().dist(bonus.position))

name = type(target).__name__
if mySnake.memory.get("target") != name:
    mySnake.memory["target"] = name
    print("going for the", name, "worth", target.get_current_score())

# A crash costs two thirds of the score, so take only a move into an empty cell.
cells = {direction: world.move_and_teleport(mySnake.head(), direction) for direction in Direction}
safe = [direction for direction in Direction if not world.obstacle(cells[direction])]
if safe:
    mySnake.direction = min(safe, key=lambda direction: cells[direction].dist(target.position))
