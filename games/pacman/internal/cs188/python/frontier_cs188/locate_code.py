"""The student's functions as syntax trees, which can be observed and changed in memory."""

import ast
import collections
import contextlib
import copy
import gc
import sys
import tokenize
import types
from typing import Any, Callable, DefaultDict, Dict, Iterator, List, NamedTuple, Optional, Set, Tuple

from .check_folder import Folder
from .names import fold

# What the course wrote in the student's files.
COURSES_CLASSES = {
    "searchproblem", "searchagent", "positionsearchproblem", "foodsearchproblem", "multiagentsearchagent", "marginalinference", "bustersagent",
}  # fmt: skip
COURSES_FUNCTIONS = {
    "nullheuristic", "manhattanheuristic", "euclideanheuristic", "mazedistance", "getcostofactions", "getcostofactionsequence",
    "scoreevaluationfunction", "getjailposition", "getpositiondistribution", "getpositiondistributionhelper", "setghostposition",
    "setghostpositions", "observe", "initialize", "setnumparticles", "addghostagent", "getitem", "missing", "copy", "argmax", "total",
    "exactinference.initializeuniformly", "exactinference.getbeliefdistribution",
}  # fmt: skip
COURSES_ATTRIBUTES = {"walls", "startingposition", "top", "right", "corners", "food", "startstate", "costfn"}  # that constructors set
# A function that names one of these is never changed, since it might then harm a file.
SYSTEM_NAMES = {"open", "os", "shutil", "subprocess", "Path", "pathlib", "socket"}
MAX_VALUES = 8  # kept for an expression or a variable

Node = Any  # of a syntax tree, whose classes differ between Pythons
Change = Tuple[Node, str, Any]  # a node, one of its fields, and the new value


class Function:
    """A function or a method at the top of a student's file, with those nested in it."""

    def __init__(self, file: str, lines: List[str], node: Node, owner: Optional[str]) -> None:
        self.file = file
        self.lines = lines  # of the whole file
        self.node = node
        self.owner = owner  # the name of its class
        self.live: List[types.FunctionType] = []  # a file may have been loaded several times

    def compiled(self, node: Node) -> types.CodeType:
        """Compiles a version of the function. A method needs its class around it, for super() and private names."""
        module: Node = ast.parse(f"class {self.owner}: pass" if self.owner else "")
        (module.body[0] if self.owner else module).body = [node]
        code: types.CodeType = compile(module, self.live[0].__code__.co_filename, "exec")
        for name in filter(None, [self.owner, node.name]):
            code = next(inner for inner in code.co_consts if isinstance(inner, types.CodeType) and inner.co_name == name)
        return code

    def changed(self, changes: List[Change]) -> types.CodeType:
        with applied(changes):
            return self.compiled(self.node)

    @contextlib.contextmanager
    def running(self, code: types.CodeType) -> Iterator[None]:
        originals = [function.__code__ for function in self.live]
        try:
            for function in self.live:
                function.__code__ = code
            yield
        finally:
            for function, original in zip(self.live, originals):
                function.__code__ = original


class Edit(NamedTuple):
    """A small change. The lower its cost, the more usual is the slip that it undoes."""

    cost: float
    line: int
    changes: Callable[[], List[Change]]
    kind: str = "change"  # or "move", "insert-before" or "insert-after"


@contextlib.contextmanager
def applied(changes: List[Change]) -> Iterator[None]:
    before = [(node, field, getattr(node, field)) for node, field, _ in changes]
    try:
        for node, field, value in changes:
            setattr(node, field, value)
        yield
    finally:
        for node, field, value in before:
            setattr(node, field, value)


def students_functions(folder: Folder) -> List[Function]:
    """Returns those that the student wrote and that are loaded."""
    live = collections.defaultdict(list)
    for value in gc.get_objects():
        if isinstance(value, types.FunctionType) and value.__code__.co_filename.endswith(tuple(folder.student)):
            code = value.__code__
            place = folder.place(code.co_filename, code.co_firstlineno)
            if place:
                live[place["file"], place["line"], code.co_name].append(value)
    functions = []
    for file in sorted({file for file, _, _ in live}):
        with tokenize.open(file) as source:
            text = source.read()
        lines = text.split("\n")
        for top in ast.parse(text).body:
            owner = top.name if isinstance(top, ast.ClassDef) else None
            for node in top.body if isinstance(top, ast.ClassDef) else [top]:
                if isinstance(node, ast.FunctionDef) and may_change(node, owner):
                    function = Function(file, lines, node, owner)
                    first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                    function.live = live[file, first_line, node.name]
                    functions.append(function)
    return [function for function in functions if function.live]


def may_change(node: Node, owner: Optional[str]) -> bool:
    names = {fold(node.name), fold(f"{owner}.{node.name}")}
    return fold(owner or "") not in COURSES_CLASSES and not names & COURSES_FUNCTIONS and not names_in(node) & SYSTEM_NAMES


def is_courses(statement: Node, function: Function) -> bool:
    """Reports whether a statement is the course's, in a function that the student adds to."""
    stored = [slot.node for slot in slots_in(statement) if isinstance(getattr(slot.node, "ctx", None), ast.Store)]
    names = {fold(getattr(node, "attr", "") or getattr(node, "id", "")) for node in stored}
    return function.node.name == "__init__" and bool(names & COURSES_ATTRIBUTES)


def names_in(node: Node) -> Set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def is_docstring(statement: Node) -> bool:
    return isinstance(statement, ast.Expr) and type(statement.value).__name__ in ("Str", "Constant")


def blocks_of(statement: Node) -> List[str]:
    """Returns the fields of a statement that hold statements."""
    return [field for field in ("body", "orelse", "finalbody") if getattr(statement, field, None)]


def statements_in(node: Node) -> Iterator[Node]:
    for field in blocks_of(node):
        for statement in getattr(node, field):
            if not is_docstring(statement):
                yield statement
                yield from statements_in(statement)


class Slot(NamedTuple):
    """Where an expression stands."""

    node: Node
    parent: Node
    field: str

    def filled(self, new: Node) -> List[Change]:
        old = getattr(self.parent, self.field)
        return [(self.parent, self.field, [new if item is self.node else item for item in old] if isinstance(old, list) else new)]

    def is_read(self) -> bool:
        """Reports whether it gives a value, other than a function that is called at once."""
        is_part = isinstance(self.node, (ast.Starred, ast.Slice)) or self.field == "func"
        return not is_part and isinstance(getattr(self.node, "ctx", ast.Load()), ast.Load)


def slots_in(parent: Node) -> Iterator[Slot]:
    """Yields the expressions of a statement, but not those of the statements in it."""
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            if isinstance(node, ast.expr) and not isinstance(node, ast.JoinedStr) and field not in ("returns", "annotation"):
                yield Slot(node, parent, field)
                yield from slots_in(node)
            elif type(node).__name__ in ("comprehension", "keyword", "Index", "Slice"):
                yield from slots_in(node)


_templates: Dict[str, Node] = {}


def build(template: str, *parts: Node) -> Node:
    """Returns the syntax of an expression or a statement, in which the parts stand for A, B and so on."""
    if template not in _templates:
        statement: Node = ast.parse(template).body[0]
        _templates[template] = statement.value if isinstance(statement, ast.Expr) else statement

    def fill(node: Any) -> Any:
        if isinstance(node, list):
            return [fill(item) for item in node]
        if isinstance(node, ast.Expr) and isinstance(fill(node.value), ast.stmt):
            return fill(node.value)
        if isinstance(node, ast.Name) and parts and node.id in ("A", "B", "C", "D"):
            part = parts["ABCD".index(node.id)]
            return altered(part, ctx=node.ctx) if hasattr(part, "ctx") else part
        return altered(node, **{field: fill(value) for field, value in ast.iter_fields(node)}) if getattr(node, "_fields", None) else node

    return fill(_templates[template])


def altered(node: Node, **fields: Any) -> Node:
    """Returns a shallow copy with other fields."""
    new = type(node)(**dict(ast.iter_fields(node), **fields))
    return ast.copy_location(new, node)


class Profile:
    """What the student's code did in some runs: which statements ran, and a few values of each expression and variable."""

    def __init__(self, functions: List[Function]) -> None:
        self.functions = functions
        self.nodes: List[Node] = []
        self.visits: DefaultDict[int, int] = collections.defaultdict(int)
        self.values: DefaultDict[Node, List[Any]] = collections.defaultdict(list)
        self.variables: DefaultDict[Node, Dict[str, List[Any]]] = collections.defaultdict(dict)  # before each statement
        self.codes = [self.instrumented(function) for function in functions]

    def instrumented(self, function: Function) -> types.CodeType:
        twin = copy.deepcopy(function.node)
        notes = {}
        for statement, copied in list(zip(statements_in(function.node), statements_in(twin))):
            for slot, copied_slot in list(zip(slots_in(statement), slots_in(copied))):
                if slot.is_read() and not any(isinstance(item, ast.Slice) for item in getattr(slot.node, "elts", [])):
                    setattr(*copied_slot.filled(self.note_call(slot.node, copied_slot.node))[0])
            notes[copied] = ast.copy_location(ast.Expr(self.note_call(statement, build("None"))), copied)
        for owner in [twin, *notes]:
            for field in blocks_of(owner):
                setattr(owner, field, [part for statement in getattr(owner, field) for part in (notes.get(statement), statement) if part])
        return function.compiled(twin)

    def note_call(self, node: Node, value: Node) -> Node:
        self.nodes.append(node)
        call = build("_frontier_note(0, 0)")
        call.args = [ast.parse(str(len(self.nodes) - 1), mode="eval").body, value]
        return call

    def note(self, number: int, value: Any) -> Any:
        visits = self.visits[number] = self.visits[number] + 1
        if visits & (visits - 1) == 0:  # a power of two
            node = self.nodes[number]
            keep(self.values[node], value)
            if isinstance(node, ast.stmt):
                for name, held in sys._getframe(1).f_locals.items():
                    keep(self.variables[node].setdefault(name, []), held)
        return value

    def run(self, action: Callable[[], object]) -> Set[Node]:
        """Returns the statements and expressions that an action runs."""
        self.visits.clear()
        with contextlib.ExitStack() as stack:
            for function, code in zip(self.functions, self.codes):
                for live in function.live:
                    live.__globals__["_frontier_note"] = self.note
                stack.enter_context(function.running(code))
            action()
        return {self.nodes[number] for number in self.visits}


def keep(values: List[Any], value: Any) -> None:
    if len(values) < MAX_VALUES or all(type(kept) is not type(value) for kept in values):
        values.append(value)
