#bot
# Chases each bonus in turn, and prints what it is given and what the calls answer.
import copy
import json

seen = {
    "timer": world.timer,
    "obstacles": [list(cell) for cell in obstacles],
    "portals": [[list(portal.position1), list(portal.position2)] for portal in world.portals],
    "bonuses": [{"at": list(bonus.position), "score": bonus.score} for bonus in bonuses],
    "snakes": [
        {"body": [list(cell) for cell in snake.positions], "dir": snake.direction.name, "lengthen": snake.lengthen, "score": snake.score}
        for snake in [mySnake, *other_snakes]
    ],
}
if world.timer % 100 == 0 or sum(map(sum, world.snakeCounts)) > sum(len(player.snake.positions) for player in world.players):
    board = [Vector(x, y) for y in range(world.height) for x in range(world.width)]
    seen["cells"] = [[world.obstacle(cell), world.obstacle(cell, 1), world.portal(cell), world.occupied(cell)] for cell in board]
    seen["ways"] = [[list(call(cell, d)) for call in (world.add_direction, world.move_and_teleport) for d in Direction] for cell in board]

target = bonuses[world.timer // 30 % 4].position
after = {d: world.move_and_teleport(mySnake.head(), d) for d in Direction}
mySnake.direction = min(Direction, key=lambda d: (world.obstacle(after[d]), after[d].dist(target)))

moved = copy.deepcopy(mySnake)
moved.move(world.width, world.height)
seen["moved"] = {"body": [list(cell) for cell in moved.positions], "dir": moved.direction.name, "lengthen": moved.lengthen}
for bonus in bonuses:
    bonus.update()
seen["ripened"] = [bonus.score for bonus in bonuses]
print(json.dumps(seen))
