"""Works out how to make the arguments of a student's heuristic from a state.

A call that the student's own search made is the best guide. Without one, the parameters' names are.
"""

import copy
import inspect
import itertools
import numbers
import re
import sys
from types import ModuleType, SimpleNamespace
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Sequence

from pacman_module.game import Directions, Grid
from pacman_module.pacman import GameState

MOST_GUESSES = 60
MOST_NESTING = 3


class Form(NamedTuple):
    """One way to make an argument."""

    name: str
    make: Callable[[GameState], Any]
    tells: str = ""  # what it holds of the state: "state", "position", "dots", or nothing that a heuristic needs


def dots(state: GameState) -> List[Any]:
    return state.getFood().asList()


def array(cells: Any) -> Any:
    return __import__("numpy").array(cells)


def constant(name: str, value: Any) -> Form:
    return Form(name, lambda _: value)


STATE = Form("the state", lambda s: s, "state")
POSITIONS = [
    Form("the position", lambda s: s.getPacmanPosition(), "position"),
    Form("the position", lambda s: list(s.getPacmanPosition()), "position"),
]
DOT_LISTS = [
    Form("a list of the dots", dots, "dots"),
    Form("a set of the dots", lambda s: set(dots(s)), "dots"),
    Form("a frozenset of the dots", lambda s: frozenset(dots(s)), "dots"),
    Form("a tuple of the dots", lambda s: tuple(dots(s)), "dots"),
    Form("a list of the dots", lambda s: [list(dot) for dot in dots(s)], "dots"),
]
DOT_GRIDS = [
    Form("the food grid", lambda s: s.getFood().copy(), "dots"),
    Form("the food grid's columns", lambda s: s.getFood().copy().data, "dots"),
]
ARRAYS = [
    Form("the position as an array", lambda s: array(s.getPacmanPosition()), "position"),
    Form("an array of the dots", lambda s: array(dots(s)), "dots"),
    Form("the food grid as an array", lambda s: array(s.getFood().data), "dots"),
]
CAPSULES = [
    Form("the capsules", lambda s: s.getCapsules()),
    Form("the capsules", lambda s: tuple(s.getCapsules())),
    Form("the capsules", lambda s: set(s.getCapsules())),
    Form("the capsules", lambda s: frozenset(s.getCapsules())),
]
WALLS = Form("the walls", lambda s: s.getWalls())
NO_COST = constant("0", 0)
NO_PATH = Form("an empty path", lambda _: [])
HOLDERS = [
    Form("(the state, an empty path, 0)", lambda s: (s, [], 0), "state"),
    Form("(the state, an empty path)", lambda s: (s, []), "state"),
    Form("(the state, 0, an empty path)", lambda s: (s, 0, []), "state"),
    Form("(0, the state, an empty path)", lambda s: (0, s, []), "state"),
    Form("(the position, the dots)", lambda s: (s.getPacmanPosition(), tuple(dots(s))), "state"),
    Form("(the position, the food grid)", lambda s: (s.getPacmanPosition(), s.getFood()), "state"),
    Form("a node with the state", lambda s: SimpleNamespace(state=s, parent=None, path=[], g=0, cost=0), "state"),
    Form("a dictionary with the state", lambda s: {"state": s, "parent": None, "path": [], "g": 0, "cost": 0}, "state"),
]

# A number could be anything, so only its name says what it is.
NUMBERS = [
    (r"^(\w+_|p)?x$", Form("Pacman's x", lambda s: s.getPacmanPosition()[0], "position")),
    (r"^(\w+_|p)?y$", Form("Pacman's y", lambda s: s.getPacmanPosition()[1], "position")),
    (r"^(n_?|nb_?|num\w*)(food|dot)|(food|dot)s?_?(count|num)", Form("the number of dots", lambda s: s.getNumFood(), "dots")),
    (r"^g$|^g_|^(?!caps|step_)\w*cost|depth|steps", NO_COST),
]
SETTINGS = r"weight|scale|factor|cost|penalty|^w$|width|height|init|total|max"  # numbers that stay as they are
NAMES = [(pattern, [form]) for pattern, form in NUMBERS] + [
    (r"wall", [WALLS]),
    (r"caps", CAPSULES[:1]),
    (r"grid|matrix|board", DOT_GRIDS),
    (r"food|dot|goals|targets|pellet|positions|points|remaining", [*DOT_LISTS[:4], *DOT_GRIDS, ARRAYS[1]]),
    (r"pos|pacman$|cell|loc|xy|coord", [POSITIONS[0], ARRAYS[0]]),
    (r"path|actions|moves", [NO_PATH]),
    (r"parent|action|move|problem", [constant("None", None)]),
]


def is_same(made: Any, given: Any) -> bool:
    """Compares two arguments. The order in which the dots are listed does not count."""
    if isinstance(made, Grid):
        return isinstance(given, Grid) and made == given
    if type(made) is not type(given):
        return False
    if hasattr(made, "tolist"):
        made = made.tolist()
        given = given.tolist()
    if isinstance(made, (list, tuple)) and made and isinstance(made[0], (list, tuple)) and not isinstance(made[0][0], bool):
        return sorted(map(repr, made)) == sorted(map(repr, given))
    return repr(made) == repr(given) if isinstance(made, (list, tuple)) else bool(made == given)


def explain(name: str, value: Any, state: GameState, nesting: int = 0) -> Optional[Form]:
    """Returns the form that makes a value from a state, or None. A path's cost and moves are left out."""
    if isinstance(value, numbers.Real):
        named = [form for pattern, form in NUMBERS if re.search(pattern, name.lower()) and (form is NO_COST or form.make(state) == value)]
        return next(iter(named), NO_COST if nesting > 0 else None)
    arrays = ARRAYS if "numpy" in sys.modules else []
    for form in [STATE, *POSITIONS, *DOT_LISTS, *DOT_GRIDS, *arrays, WALLS, *CAPSULES]:
        if is_same(form.make(state), value):
            return form
    if isinstance(value, (list, tuple)) and all(isinstance(move, str) and move in Directions.REVERSE for move in value):
        return Form(NO_PATH.name, lambda _: type(value)())
    if nesting > 0 and (value is None or isinstance(value, str)):
        return constant(repr(value), value)
    if isinstance(value, (GameState, Grid)) or nesting == MOST_NESTING:
        return None
    return explain_holder(value, state, nesting)


def parts_of(holder: Any) -> Dict[Any, Any]:
    if isinstance(holder, (tuple, list)):
        return dict(zip(getattr(holder, "_fields", itertools.count()), holder))
    if isinstance(holder, dict):
        return holder
    slots = {name: getattr(holder, name) for name in getattr(holder, "__slots__", ()) if hasattr(holder, name)}
    return dict(getattr(holder, "__dict__", {}), **slots)


def with_parts(holder: Any, parts: Dict[Any, Any]) -> Any:
    """Returns a holder like another, with other parts."""
    if hasattr(holder, "_fields"):
        return type(holder)(**parts)
    if isinstance(holder, (tuple, list)):
        return type(holder)(parts.values())
    if isinstance(holder, dict):
        return parts
    made = copy.copy(holder)
    for name, part in parts.items():
        object.__setattr__(made, name, part)  # a dataclass may be frozen
    return made


def explain_holder(holder: Any, state: GameState, nesting: int) -> Optional[Form]:
    """Returns the form of a tuple or a node, if every part of it has one and some tell of the state."""
    most_parts = 16
    parts = parts_of(holder)
    forms = {}
    if len(parts) > most_parts:
        return None
    for name, part in parts.items():
        form = explain(str(name), part, state, nesting + 1)
        if form is None and type(part) is type(holder) and not isinstance(name, int):
            form = constant("no parent", None)
        if form is None:
            return None
        forms[name] = form
    told = [form for form in forms.values() if form.tells]
    if not told:
        return None
    title = "a {} with {}".format(type(holder).__name__, " and ".join(form.name for form in told))
    return Form(title, lambda s: with_parts(holder, {name: form.make(s) for name, form in forms.items()}), "state")


def from_calls(function: Callable[..., Any], calls: List[Dict[str, Any]], states: List[GameState]) -> Optional[Dict[str, Form]]:
    """Returns the form of each parameter, from the first call that can be made from one of the states.

    An argument that is the same object in every call, such as a table of distances, is handed on as it is.
    """
    for made, state in itertools.product(calls, states):
        forms = {name: explain_parameter(function, name, [each[name] for each in calls], made[name], state) for name in named_parameters(function)}
        known = {name: form for name, form in forms.items() if form is not None}
        if len(known) == len(forms) and any(form.tells for form in known.values()):
            return known
    return None


def explain_parameter(function: Callable[..., Any], name: str, values: List[Any], value: Any, state: GameState) -> Optional[Form]:
    """Returns the form of an argument, given the parameter's values in all the calls."""
    unchanged = constant("itself" if name == "self" else "its own " + name, value)
    is_shared = all(other is value for other in values)
    if is_shared and len(values) > 1 and (name == "self" or isinstance(value, GameState)):  # the agent, or the search's start
        return unchanged
    form = explain(name, value, state)
    if form is not None or not is_shared or is_cells(value):
        return form
    is_unknown_number = isinstance(value, numbers.Real) and name in required_parameters(function) and not re.search(SETTINGS, name.lower())
    return None if is_unknown_number else unchanged


def is_cells(value: Any) -> bool:
    """Reports whether a value is a cell or a grid, which may change later in a search though it has not yet."""
    return isinstance(value, Grid) or isinstance(value, tuple) and len(value) == 2 and all(isinstance(part, int) for part in value)


def named_parameters(function: Callable[..., Any]) -> List[str]:
    return [name for name, p in inspect.signature(function).parameters.items() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def required_parameters(function: Callable[..., Any]) -> List[str]:
    parameters = inspect.signature(function).parameters
    return [name for name in named_parameters(function) if parameters[name].default is inspect.Parameter.empty]


def call(function: Callable[..., Any], forms: Dict[str, Form], state: GameState) -> Any:
    """Calls a function with the arguments that some forms make of a state."""
    by_name = {name: form.make(state) for name, form in forms.items()}
    leading = itertools.takewhile(by_name.__contains__, positional_parameters(function))
    in_order = [by_name.pop(name) for name in list(leading)]
    return function(*in_order, **by_name)


POSITIONAL: Dict[Any, List[str]] = {}  # inspect is too slow to ask at every call


def positional_parameters(function: Callable[..., Any]) -> List[str]:
    if function not in POSITIONAL:
        parameters = inspect.signature(function).parameters
        POSITIONAL[function] = [name for name in named_parameters(function) if parameters[name].kind != inspect.Parameter.KEYWORD_ONLY]
    return POSITIONAL[function]


def instances(kind: type) -> List[Form]:
    """Returns the ways to build an object of one of the student's classes, going by its constructor's names."""

    def built(forms: Dict[str, Form]) -> Form:
        tells = "state" if any(form.tells for form in forms.values()) else ""
        return Form("a " + kind.__name__, lambda s: call(kind, forms, s), tells)

    try:
        names = required_parameters(kind)
    except ValueError:  # it has no signature
        return []
    return [built(forms) for forms in combinations(names, [by_name(name, None) for name in names])]


def by_name(name: str, module: Optional[ModuleType]) -> List[Form]:
    """Returns the forms that a parameter's name suggests, the likeliest first. The module may have a class of nodes."""
    for pattern, forms in NAMES:
        if "state" not in name.lower() and re.search(pattern, name.lower()):
            return forms
    classes = [kind for title, kind in vars(module).items() if isinstance(kind, type) and "node" in title.lower()] if module else []
    nodes = [form for kind in classes for form in instances(kind)]
    return [STATE, *nodes, *HOLDERS, POSITIONS[0], DOT_LISTS[0], DOT_GRIDS[0]]


def combinations(names: Sequence[str], choices: Sequence[Sequence[Form]]) -> Iterator[Dict[str, Form]]:
    """Yields the ways to give each name a form, but for those that hand over one thing twice."""

    def is_plausible(forms: Sequence[Form]) -> bool:
        told = [form.tells for form in forms if form.tells and not form.name.startswith(("Pacman's", "the number"))]
        return len(told) == len(set(told))

    most_tried = 100_000
    plausible = filter(is_plausible, itertools.islice(itertools.product(*choices), most_tried))
    for forms in itertools.islice(plausible, MOST_GUESSES):
        yield dict(zip(names, forms))


def from_names(function: Callable[..., Any], module: ModuleType, selves: Optional[List[Form]]) -> List[Dict[str, Form]]:
    """Returns the ways to call a function that its parameters' names suggest. A method's first is one of selves."""
    names = required_parameters(function)
    if len(names) == (selves is not None) and not (selves and selves[0].tells):  # even the state is optional
        names = named_parameters(function)[: len(names) + 1]
    choices = [by_name(name, module) for name in names]
    if selves is not None and choices:
        choices[0] = selves
    return [forms for forms in combinations(names, choices) if any(form.tells in ("state", "dots") for form in forms.values())]
