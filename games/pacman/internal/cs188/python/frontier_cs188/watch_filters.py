"""Reads a student's filter and the course's models, and changes neither."""

import builtins
import contextlib
import copy
import inspect
import io
import math
import numbers
import random
import sys
from collections import Counter
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

from frontier_watch import log
from frontier_watch.describe import describe

from .names import fold
from .watch_events import field, member

Cell = Tuple[float, float]
Cells = Tuple[Cell, ...]  # one for each ghost that a filter follows
Weights = Dict[Cell, float]


@contextlib.contextmanager
def unseen() -> Iterator[None]:
    """Code that runs in here is not logged, prints nothing, and leaves the random numbers as they were."""
    on = [site for site in log.sites if getattr(builtins, site.name)]
    tracer = sys.gettrace()
    chance = random.getstate()
    sys.settrace(None)
    for site in on:
        site.switch(False)
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        random.setstate(chance)
        for site in on:
            site.switch(log.is_open())
        sys.settrace(tracer)


def is_number(value: Any) -> bool:
    return (type(value) in (int, float) or isinstance(value, numbers.Real)) and math.isfinite(value)


def as_cell(value: Any) -> Optional[Cell]:
    if isinstance(value, (tuple, list)) and len(value) == 2 and is_number(value[0]) and is_number(value[1]):
        return float(value[0]), float(value[1])
    return None


def as_cells(value: Any, joint: bool) -> Cells:
    """Returns the cells of a particle or of a key, or () if it is something else."""
    parts = value if joint and isinstance(value, (tuple, list)) else [value]
    cells = tuple(filter(None, map(as_cell, parts)))
    return cells if len(cells) == len(parts) else ()


def is_joint(owner: Any) -> bool:
    return bool(member(owner, "addGhostAgent"))


class Snapshot:
    """A copy of a belief. A particle weighs its share of them all."""

    def __init__(self) -> None:
        self.weights: Dict[Cells, float] = {}
        self.count = 0  # of particles
        self.stray = ""  # something in it that is no cell, or no weight

    def marginal(self, ghost: int) -> Weights:
        summed: Weights = {}
        for cells, weight in self.weights.items():
            summed[cells[ghost]] = summed.get(cells[ghost], 0) + weight
        return summed


class Filter:
    def __init__(self, owner: Any, store: str, sampled: bool) -> None:
        self.owner = owner
        self.store = store  # the attribute that holds its belief
        self.sampled = sampled
        self.joint = is_joint(owner)
        self.numbers: List[int] = list(range(1, field(owner, "numGhosts") + 1)) if self.joint else [owner.index]
        self.legal: List[Cell] = list(filter(None, map(as_cell, field(owner, "legalPositions"))))

    def names_read(self) -> Set[str]:
        """Returns the names that getBeliefDistribution uses."""
        method = inspect.unwrap(field(type(self.owner), "getBeliefDistribution"))
        return set(method.__code__.co_names)

    def rescales(self) -> bool:
        """Reports whether the belief may be normalised only when it is asked for."""
        plain = {self.store, "copy", "enter", "returns", "leave"}  # the last three are frontier_watch's
        return any(name not in plain and not name.startswith("__frontier") for name in self.names_read())

    def jails(self) -> List[Any]:
        jail = field(self.owner, "getJailPosition")
        with unseen():
            return [jail(number - 1) if self.joint else jail() for number in self.numbers]

    def snapshot(self) -> Snapshot:
        held = vars(self.owner)[self.store]
        taken = Snapshot()
        if self.sampled:
            taken.count = len(held)
            items = [(particle, count / len(held)) for particle, count in tally(held)]
        else:
            items = list(dict.items(held))
        for key, weight in items:
            cells = as_cells(key, self.joint)
            if not is_number(weight) or weight < -1e-12:
                taken.stray = f"the weight {describe(weight)} for {describe(key)}"
            elif weight > 0 and len(cells) != len(self.numbers):
                taken.stray = f"{describe(key)} in place of {'a cell for each ghost' if self.joint else 'a cell'}"
            elif weight > 0:
                taken.weights[cells] = taken.weights.get(cells, 0) + float(weight)
        return taken

    def likelihoods(self, ghost: int, reading: Any, pacman: Cell, belief: Snapshot) -> Weights:
        """Asks the engine's sensor. The student's getObservationProb may be what is wrong."""
        jail = tuple(self.jails()[ghost])
        sensor = field(sys.modules["busters"], "getObservationProbability")
        found: Weights = {}
        for cell in [*self.legal, jail, *belief.marginal(ghost)]:
            if reading is None or cell == jail:
                found[cell] = float(reading is None and cell == jail)
            else:
                found[cell] = sensor(reading, int(abs(cell[0] - pacman[0]) + abs(cell[1] - pacman[1])))
        return found


def tally(particles: List[Any]) -> List[Tuple[Any, int]]:
    try:
        return list(Counter(particles).items())
    except TypeError:  # some are lists
        return [(particle, 1) for particle in particles]


def read_filter(owner: Any) -> Optional[Filter]:
    """Returns None unless the belief is kept as the course keeps it: in `particles` of equal weight, or in `beliefs`."""
    fields = vars(owner)
    if not member(owner, "legalPositions"):
        return None
    if isinstance(fields.get("particles"), list):
        held = Filter(owner, "particles", True)
        return None if any("weight" in fold(name) and name in fields for name in held.names_read()) else held
    if isinstance(fields.get("beliefs"), dict) and "particle" not in fold(type(owner).__name__):
        return Filter(owner, "beliefs", False)
    return None


class Transitions:
    """The transition model in one update: the answers to the student's own calls, and for any other cell those of a copy."""

    def __init__(self, owner: Any, state: Any) -> None:
        self.owner = owner
        self.state = state
        self.joint = is_joint(owner)
        self.agents = field(owner, "ghostAgents")
        self.rows: Dict[Tuple[Cells, int], Weights] = {}  # by the cells and the ghost that moves
        self.calls: Dict[Tuple[Cells, int], int] = {}
        self.twins: Optional[Tuple[Any, Any]] = None  # the model of a copy of the filter, and a copy of the state

    def note(self, arguments: Tuple[Any, ...], row: Any) -> None:
        """Keeps the answer to a call, if its arguments are the right ones."""
        if len(arguments) != (5 if self.joint else 3) or arguments[0] is not self.owner or arguments[1] is not self.state:
            return
        ghost = arguments[3] if self.joint else 0
        if self.joint and not (ghost in range(len(self.agents)) and arguments[4] is self.agents[ghost]):
            return
        try:
            key = (tuple(arguments[2]) if self.joint else (arguments[2],), ghost)
            self.calls[key] = self.calls.get(key, 0) + 1
        except TypeError:  # a cell is a list
            return
        if key not in self.rows:
            self.rows[key] = dict(dict.items(row))

    def sources(self, before: Snapshot, ghost: int) -> Dict[Cells, float]:
        """Returns what a ghost moves from. A joint filter may move its ghosts in turn, as the game does, and not all at once."""
        if not self.joint or not before.count:
            return before.weights
        asked = Snapshot()
        asked.weights = {cells: count / before.count for (cells, mover), count in self.calls.items() if mover == ghost and len(cells) > ghost}
        shares = asked.marginal(ghost)
        wanted = before.marginal(ghost)
        is_each_asked = shares.keys() == wanted.keys() and all(math.isclose(shares[cell], wanted[cell]) for cell in wanted)
        return asked.weights if is_each_asked else before.weights

    def row(self, cells: Cells, ghost: int) -> Weights:
        if (cells, ghost) not in self.rows:
            with unseen():
                self.rows[cells, ghost] = dict(dict.items(self.ask_copy(cells, ghost)))
        return self.rows[cells, ghost]

    def ask_copy(self, cells: Cells, ghost: int) -> Any:
        """The model overwrites the ghosts in the state that it is given, and a student may have given it a cache."""
        if self.twins is None:
            twin = copy.copy(self.owner)
            vars(twin).update({name: copy.copy(value) for name, value in vars(twin).items()})
            self.twins = (field(twin, "getPositionDistribution"), copy.deepcopy(self.state))
        model, state = self.twins
        whole = tuple((int(x), int(y)) if x % 1 == y % 1 == 0 else (x, y) for x, y in cells)
        return model(state, whole, ghost, self.agents[ghost]) if self.joint else model(state, whole[0])
