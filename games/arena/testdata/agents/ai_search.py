#bot
# Searches the whole board breadth first, some 3,500 calls of each kind, and goes for the most value for each step.
from collections import deque

reached = {(mySnake.head().x, mySnake.head().y): (0, None)}
frontier = deque([(mySnake.head(), 0, None)])
while frontier:
    cell, steps, first = frontier.popleft()
    for direction in Direction:
        ahead = world.move_and_teleport(cell, direction)
        if not world.obstacle(ahead) and (ahead.x, ahead.y) not in reached:
            reached[ahead.x, ahead.y] = (steps + 1, first or direction)
            frontier.append((ahead, steps + 1, first or direction))

routes = [(bonus.get_current_score(), *reached[tuple(bonus.position)]) for bonus in bonuses[:3] if tuple(bonus.position) in reached]
if routes:
    mySnake.direction = max(routes, key=lambda route: route[0] / route[1])[2]
