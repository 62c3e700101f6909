"""Loops that may be a search: each finds the containers that it names, and looks at them after its statements."""

from _collections import deque  # type: ignore[import-not-found]
from _thread import get_ident

from . import calls, log, sums
from .containers import Container
from .describe import ATOMS, fields_of
from .mirror import AdditionsMirror

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Tuple

    Finder = Callable[[], Any]

CONTAINERS = (list, deque, set, dict)
MAX_AT_START = 200  # entries; a longer container is not a frontier
MAX_CANDIDATES = 24
TRIAL_TURNS = 4  # a container that has lost nothing by then is no frontier
MAX_IDLE_RUNS = 30  # a loop that runs so often and takes from no container is no longer looked at
MAX_RUNS = 300  # of one loop that are written
MAX_NESTED_RUNS = 20  # the same, inside another search or a recursion

running: "List[Run]" = []


def attribute_finder(find: "Finder", name: str) -> "Finder":
    return lambda: fields_of(find()).get(name)


def collect(name: str, find: "Finder", depth: int, found: "Dict[int, Tuple[str, Finder, Any]]", owner: str = "") -> None:
    """Adds the containers that a name stands for, or has among its attributes."""
    try:
        value = find()
    except NameError:  # it has no value yet
        return
    kind = type(value)
    if issubclass(kind, CONTAINERS):
        found.setdefault(id(value), (name + "\t" + owner, find, value))
    elif depth and kind not in ATOMS and kind.__module__ != "builtins" and not issubclass(kind, type):
        for field in list(fields_of(value))[:50]:
            if field not in ("_waiters", "waiters"):  # of a queue.Queue's locks
                collect(f"{name}.{field}", attribute_finder(find, field), depth - 1, found, kind.__name__)


class Loop(log.Site):
    def __init__(self, file: log.File, line: int, function: str, names: "List[str]", flags: "List[str]") -> None:
        self.file = file
        self.line = line
        self.function = function
        self.names = names
        self.flags = flags  # for each name; see syntax.loop_flags. A name with "t" is only a table.
        super().__init__()

    def reset(self) -> None:
        self.runs = self.idle_runs = 0

    def begin(self, *finders: "Finder") -> "Optional[Run]":
        if get_ident() != log.thread and not calls.take_over():
            return None
        try:
            containers = self.containers(finders)
        except Exception:  # noqa: BLE001
            log.fail()
            return None
        if not containers:
            self.count(False)
            return None
        return Run(self, containers)

    def containers(self, finders: "Tuple[Finder, ...]") -> "List[Container]":
        found: Dict[int, Tuple[str, Finder, Any]] = {}
        flags: Dict[int, str] = {}
        for name, find, own_flags in zip(self.names, finders, self.flags):
            collect(name, find, 2, found)
            flags.update({key: own_flags for key in found if key not in flags})
        tables = {name.partition("\t")[0]: value for name, _, value in found.values() if isinstance(value, dict)}
        followed = {container.identity for run in running for container in run.containers if container.number and run.loop.function != self.function}
        containers: List[Container] = []
        for key, (name, find, value) in found.items():
            if "t" not in flags[key] and key not in followed and len(value) <= MAX_AT_START and len(containers) < MAX_CANDIDATES:
                heading = f"\t{self.file.declare()}\t{self.line}\t{self.function}\t{name}\t{type(value).__name__}\t{flags[key]}"
                in_place = "i" in flags[key] and "." not in name
                containers.append(Container(find, heading, self.line, {other: table for other, table in tables.items() if table is not value}, in_place))
                containers[-1].root = "," + name.replace("\t", ".").partition(".")[0] + ","
        return containers

    def count(self, took: bool) -> None:
        """Counts a run, and switches the loop off once enough have been seen."""
        self.runs += took
        self.idle_runs = 0 if took else self.idle_runs + 1
        nested = any(run.has_taken() for run in running) or any(function.recursive for function in calls.stack)
        if self.idle_runs > MAX_IDLE_RUNS or self.runs >= (MAX_NESTED_RUNS if nested and calls.wanted != self.function else MAX_RUNS):
            self.switch(False)


class Recursion(Loop):
    """A function that takes from a container and then calls itself. Each call is a turn of one run."""

    def begin(self, *finders: "Finder") -> "Optional[Run]":
        if running and running[-1].loop is self:
            running[-1].depth += 1
            return running[-1]
        return super().begin(*finders)


class Levels(Loop):
    """A search that empties one level as it fills the next. The two are followed as one queue."""

    def containers(self, finders: "Tuple[Finder, ...]") -> "List[Container]":
        level, following = finders
        if type(level()) not in (list, deque, set) or len(level()) > MAX_AT_START:
            return []
        heading = f"\t{self.file.declare()}\t{self.line}\t{self.function}\t{self.names[0]}\t\t{type(level()).__name__}\t{self.flags[0]}"
        container = Container(level, heading, self.line, {}, False)
        container.root = f",{self.names[1]},"
        container.find = following
        container.mirror = AdditionsMirror(level())
        return [container]


class Run:
    """One run of a loop."""

    def __init__(self, loop: Loop, containers: "List[Container]") -> None:
        self.loop = loop
        self.containers = containers
        self.turns = 0
        self.is_search = False  # as far as can be told here
        self.depth = 0  # of a recursion
        running.append(self)

    def has_taken(self) -> bool:
        return any(container.number for container in self.containers)

    def turn(self) -> "Optional[Run]":
        """Begins a turn. It returns None if nothing is left to look at."""
        self.turns += 1
        for container in self.containers:
            try:
                container.turn(self.loop.line)
            except Exception:  # noqa: BLE001
                self.give_up(container)
        if self.turns > TRIAL_TURNS or self.turns > 2 and self.has_taken():
            self.containers = [container for container in self.containers if container.number]
        if self.turns == TRIAL_TURNS + 1 and self.containers:
            calls.searches += 1
            self.is_search = True
        if self.containers and log.is_open() or self.depth:
            return self
        self.end()
        return None

    def look(self, line: int) -> None:
        for container in self.containers:
            try:
                container.look(line)
            except Exception:  # noqa: BLE001
                self.give_up(container)

    def give_up(self, container: Container) -> None:
        """Stops following a container whose changes have been misread."""
        log.pass_on_overflow()
        container.write("V")
        self.containers = [other for other in self.containers if other is not container]

    def mark(self, kind: str) -> None:
        for container in self.containers:
            container.write(kind)

    def reach(self, names: str) -> None:
        """Marks the containers of some names, which stand between commas."""
        for container in self.containers:
            if container.root in names:
                container.write("M")

    def take(self, entry: "Any") -> None:
        """Begins a turn of a search by levels."""
        for container in self.containers:
            try:
                container.write("Y")
                container.remove(entry, self.loop.line)
            except Exception:  # noqa: BLE001
                self.give_up(container)

    def end(self) -> None:
        if self.depth:
            self.depth -= 1
            return
        if log.is_open():
            self.look(self.loop.line)
        self.mark("Z")
        if self in running:  # one in a generator may be left from an earlier log
            running.remove(self)
            calls.searches -= self.is_search
            self.loop.count(self.has_taken())


def reset() -> None:
    for run in running:
        run.containers = []
    running.clear()


class Key(log.Site):
    """The argument key= of min, max, sorted or sort."""

    def wrap(self, key: "Any") -> "Any":
        if not running or key is None or get_ident() != log.thread:
            return key
        run = running[-1]

        def noted(item: "Any") -> "Any":
            since = sums.clock
            result = key(item)
            for container in run.containers:
                try:
                    container.note_key(item, result, since)
                except Exception:  # noqa: BLE001
                    run.give_up(container)
            return result

        return noted
