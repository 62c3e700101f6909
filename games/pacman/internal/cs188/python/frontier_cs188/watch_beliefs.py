"""Filters: each update is told of with the belief before and after it, and with the exact step from the one before."""

import dis
import functools
import os
import traceback
from typing import Any, Callable, Dict, List, Optional

from frontier_watch import log

from .names import fold
from .watch_events import emit, field, maze_of, member
from .watch_filters import Filter, Snapshot, Transitions, Weights, read_filter

STEPS = {"initializeUniformly": "prior", "elapseTime": "predict", "observeUpdate": "observe"}


class Update:
    """A call of a filter's method that is in progress."""

    def __init__(self, owner: Any, state: Any) -> None:
        self.owner = owner
        self.state = state
        self.transitions = Transitions(owner, state)
        self.restarted = False


current: Optional[Update] = None


def listed(weights: Weights) -> List[List[float]]:
    return [[x, y, float(f"{weight:.12g}")] for (x, y), weight in weights.items() if weight]


@functools.lru_cache(maxsize=None)
def line_of(code: Any, store: str, by_cell: bool) -> str:
    """Returns the last line of a method that sets the weight of a cell, or else that names the belief, or else its first."""
    starts = dict(dis.findlinestarts(code))
    line = code.co_firstlineno
    setting: List[int] = []
    naming = [line]
    for instruction in dis.get_instructions(code):
        line = starts.get(instruction.offset) or line
        if by_cell and instruction.opname == "STORE_SUBSCR":
            setting.append(line)
        elif instruction.opname.endswith("_ATTR") and instruction.argval == store:
            naming.append(line)
    return f"{os.path.basename(code.co_filename)}:{max(setting or naming)}"


def predicted(update: Update, before: Snapshot, ghost: int) -> Dict[str, Any]:
    exact: Weights = {}
    for source, weight in update.transitions.sources(before, ghost).items():
        for cell, chance in update.transitions.row(source, ghost).items():
            exact[cell] = exact.get(cell, 0) + weight * chance
    return {"exact": listed(exact)}


def observed(held: Filter, before: Snapshot, readings: List[Any], pacman: Any) -> List[Dict[str, Any]]:
    sensors = [held.likelihoods(ghost, reading, pacman, before) for ghost, reading in enumerate(readings)]
    products: List[Weights] = [{} for _ in readings]
    for cells, weight in before.weights.items():
        for sensor, cell in zip(sensors, cells):
            weight *= sensor[cell]
        for product, cell in zip(products, cells):
            product[cell] = product.get(cell, 0) + weight
    return [
        {"reading": reading if reading is None else float(reading), "likelihood": listed(sensor), "exact": listed(product)}
        for reading, sensor, product in zip(readings, sensors, products)
    ]


def tell(step: str, method: Any, update: Update, before: Optional[Snapshot], given: List[Any]) -> None:
    held = read_filter(update.owner)
    if held is None:
        return
    after = held.snapshot()
    pacman = field(update.state, "getPacmanPosition")()
    ghosts: List[Dict[str, Any]] = [{"ghost": number, "after": listed(after.marginal(ghost))} for ghost, number in enumerate(held.numbers)]
    told = {"step": step, "pacman": pacman, "ghosts": ghosts, "particles": after.count, "stray": after.stray, "restarted": update.restarted}
    if step == "prior":
        told.update(
            filter=type(update.owner).__name__, sampled=held.sampled, rescales=held.rescales(), maze=maze_of(field(update.state, "getWalls")())
        )
        details = [{"jail": jail, "legal": held.legal} for jail in held.jails()]
    elif before is None:
        return
    elif step == "predict":
        details = [predicted(update, before, ghost) for ghost in range(len(ghosts))]
    elif held.joint and len(given[0]) < len(ghosts):  # the game has given no readings yet
        return
    else:
        details = observed(held, before, list(given[0])[: len(ghosts)] if held.joint else given[:1], pacman)
    for ghost, more in enumerate(details):
        ghosts[ghost].update(more, before=listed(before.marginal(ghost)) if before else [])
    emit({"kind": "belief", "state": told, "where": line_of(method.__code__, held.store, not held.sampled)}, 0)


def guarded(action: Callable[[], Any]) -> Any:
    try:
        return action()
    except Exception:  # noqa: BLE001
        log.fail()
        return None


def snapshot_of(owner: Any) -> Optional[Snapshot]:
    held = read_filter(owner)
    return held.snapshot() if held else None


def wrap_step(kind: type, name: str, step: str) -> None:
    method = vars(kind)[name]

    @functools.wraps(method)
    def hooked(*arguments: Any, **named: Any) -> Any:
        global current
        if current is not None and step == "prior":
            current.restarted = True
        given = [*arguments[1:], *(named[key] for key in method.__code__.co_varnames if key in named)]
        if current is not None or not log.is_open() or len(given) < 1 + (step == "observe"):
            return method(*arguments, **named)
        before = None if step == "prior" else guarded(lambda: snapshot_of(arguments[0]))
        update = current = Update(arguments[0], given[step == "observe"])
        try:
            result = method(*arguments, **named)
        finally:
            current = None
        if log.is_open():
            guarded(lambda: tell(step, method, update, before, given))
        return result

    setattr(kind, name, hooked)


def wrap_transition(kind: type, name: str) -> None:
    method = vars(kind)[name]

    @functools.wraps(method)
    def hooked(*arguments: Any, **named: Any) -> Any:
        row = method(*arguments, **named)
        if current is not None and not named:
            try:
                current.transitions.note(arguments, row)
            except Exception:  # noqa: BLE001
                log.fail()
        return row

    setattr(kind, name, hooked)


def hide_from_tracebacks() -> None:
    """The autograder prints the traceback of a method that raises, which must not show the hooks."""
    write = traceback.StackSummary.format

    def without_hooks(frames: Any, **options: Any) -> Any:
        return write(traceback.StackSummary(frame for frame in frames if frame.name != "hooked" or frame.filename != __file__), **options)

    setattr(traceback.StackSummary, "format", without_hooks)


def hook(kind: type) -> None:
    """A marginal is left alone: it hands its work to the joint filter, which is told of through every ghost's marginal."""
    transition = member(kind, "getPositionDistribution")
    if not transition or not member(kind, "observeUpdate") or "marginal" in fold(kind.__name__):
        return
    if hasattr(vars(kind).get(transition), "__code__"):
        wrap_transition(kind, transition)
    for name, step in STEPS.items():
        if hasattr(vars(kind).get(member(kind, name)), "__code__"):
            wrap_step(kind, member(kind, name), step)
