"""Plays a #bot script as SnakePVP does: as the body of a function that is called each tick."""

import ast
import codecs
import copy
import linecache
import os
import sys
import time
from types import ModuleType
from typing import Any, Callable, List, Tuple

import frontier_host as host
import snake_types
from snake_types import Direction, Player, Portal, Snake, Vector, World

MARKER = "#bot"
LOAD_LIMIT = 1.0  # seconds
BONUSES = (snake_types.Apple, snake_types.Cherry, snake_types.Banana, snake_types.Diamond)
CLASSES = ("Vector", "Direction", "Snake", "Player", "Effect", "Collectable", "Apple", "Cherry", "Banana", "Diamond", "Portal")
GIVEN = (*CLASSES, "Enum", "random", "hue_color", "interpolate_color", "string_hash_color")  # without an import
FUNCTION = "def bot(mySnake, other_snakes, obstacles, bonuses, world): return mySnake.direction, mySnake.memory"


def read_script(path: str) -> str:
    """Returns a bot's text, and keeps it for tracebacks, which could not read every encoding."""
    data = host.read_source(path)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    file = os.path.basename(path)
    if not text.startswith(MARKER):
        raise host.Refusal(f"the first four characters of {file} must be {MARKER}")
    if data.startswith(codecs.BOM_UTF8):
        print(f"{file} has a byte-order mark before {MARKER}, and the course's engine may refuse it. Save it as UTF-8 without one.")
    text = text.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    linecache.cache[path] = (len(text), None, [line + "\n" for line in text.split("\n")], path)
    return text


def make_function(path: str) -> Callable[..., Any]:
    """Makes a script the body of a function. That is done in the syntax tree, so its lines and columns stay as they are."""
    text = read_script(path)
    began = time.process_time()
    code = next((line for line in text.split("\n") if line.strip() and not line.lstrip().startswith("#")), "")
    opening = "if True:" if code[:1].isspace() else ""  # a body may be indented as a whole
    script: Any = compile(opening + text, path, "exec", ast.PyCF_ONLY_AST)
    for node in ast.walk(script):
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            words = "a bot is the body of a function, so it must name what it imports"
            raise SyntaxError(words, (path, node.lineno, node.col_offset + 1, linecache.getline(path, node.lineno)))
    tree: Any = ast.parse(FUNCTION)
    tree.body[0].body[:0] = script.body
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    vars(module).update({name: getattr(snake_types, name) for name in GIVEN})
    compiled = host.watch.compile_watched(tree, path, text) if host.watch else compile(tree, path, "exec")
    exec(compiled, vars(module))  # noqa: S102
    if time.process_time() - began > LOAD_LIMIT:
        raise host.Refusal(f"{os.path.basename(path)} takes more than {LOAD_LIMIT:g} s to compile")
    function: Callable[..., Any] = vars(module).pop("bot")
    return function


def read_back(returned: Any) -> Tuple[Direction, Any]:
    """Returns the direction and the memory that a call has left."""
    if not isinstance(returned, (tuple, list)) or len(returned) != 2:
        raise host.Refusal(f"returned {returned!r:.80}; to leave early, write `return mySnake.direction, mySnake.memory`")
    try:
        return Direction(returned[0]), returned[1]
    except ValueError:
        raise host.Refusal(f"set its direction to {returned[0]!r:.80}, which is none of Direction.UP, DOWN, LEFT and RIGHT") from None


class Bot(host.Player):
    def __init__(self, start: host.Message) -> None:
        self.seat = start["seat"]
        self.setup = start["setup"]
        folder = os.path.dirname(start["path"])
        os.chdir(os.path.dirname(folder) if os.path.basename(folder) == "ais" else folder)  # where the course's engine would lie
        sys.path += [os.getcwd(), folder]
        self.function = make_function(start["path"])
        self.memory: Any = {}  # as the last good tick left it
        self.copies: List[Any] = []  # of it, and not yet handed out

    def world(self, view: host.Message) -> World:
        players = [Player(name) for name in self.setup["names"]]
        for player, snake in zip(players, view["snakes"]):
            player.snake = Snake([Vector(x, y) for x, y in snake["body"]], Direction[snake["dir"]], snake["lengthen"], snake["score"])
            player.score = snake["score"]
        obstacles = [Vector(x, y) for x, y in view["obstacles"]]
        portals = [Portal(Vector(*one), Vector(*other)) for one, other in view["portals"]]
        bonuses = [kind._at(Vector(*bonus["at"]), float(bonus["score"])) for kind, bonus in zip(BONUSES, view["bonuses"])]
        world = World(self.setup["width"], self.setup["height"], view["timer"], obstacles, portals, bonuses, players)
        for x, y in view.get("ghosts", ()):
            world.snakeCounts[x][y] += 1
        return world

    def act(self, question: host.Message) -> str:
        world = self.world(question["view"])
        others = [player.snake for player in world.players]
        mine = others.pop(self.seat)
        mine.memory = self.copies.pop() if self.copies else copy.deepcopy(self.memory)
        direction, memory = read_back(host.timed(self.function, mine, others, world.obstacles, world.bonuses, world))
        if not host.timer.late and host.timer.spent <= host.timer.limit:
            try:
                self.copies = [copy.deepcopy(memory)]
                self.memory = memory
            except Exception as error:  # noqa: BLE001 (it may come from the bot's own classes)
                raise host.Refusal(f"left something in its memory that cannot be copied: {error}") from None
        return direction.name


def load(start: host.Message) -> host.Player:
    return Bot(start)
