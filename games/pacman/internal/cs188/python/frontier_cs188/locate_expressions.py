"""Small changes to one expression."""

import ast
import functools
import itertools
import types
from typing import Any, Iterator, List

from .locate_code import Change, Edit, Node, Profile, Slot, altered, build
from .locate_terms import DICT, LIST, NUMBER, SET, TRUTH, Kinds, Option, Scope, kinds_of, literal, of_kind
from .names import fold, spellings

# Operators and names that are taken for one another.
COMPARISONS = [
    {ast.Lt, ast.LtE}, {ast.Gt, ast.GtE}, {ast.Lt, ast.Gt}, {ast.LtE, ast.GtE}, {ast.Eq, ast.NotEq}, {ast.In, ast.NotIn}, {ast.Is, ast.IsNot},
]  # fmt: skip
ORDERINGS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
ARITHMETIC = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod]
USUAL_ARITHMETIC = [{ast.Div, ast.FloorDiv}, {ast.Add, ast.Sub}]
FORMULAS = {"A + B": 2.6, "A * B": 2.6, "A / B": 2.9, "A - B": 3.4, "A % B": 3.6, "max(A, B)": 3.6, "min(A, B)": 3.6}  # with their costs
BUILT_IN_NAMES = [["min", "max", "sum"], ["any", "all"], ["list", "tuple", "set", "frozenset"]]
FRONTIERS = ["Stack", "Queue", "PriorityQueue"]
ATTRIBUTES = [
    FRONTIERS, ["push", "update"], ["append", "extend", "appendleft"], ["pop", "popleft"], ["keys", "values", "items"], ["isWin", "isLose"],
    ["legalPositions", "allPositions"], ["sample", "argMax"], ["width", "height"], ["manhattanDistance", "euclideanDistance"],
    ["bfs", "dfs", "breadthFirstSearch", "depthFirstSearch"],
]  # fmt: skip


def expression_edits(slot: Slot, scope: Scope, profile: Profile) -> Iterator[Edit]:
    def changes(template: str, parts: List[Node]) -> List[Change]:
        return slot.filled(build(template, *parts))

    values = profile.values.get(slot.node, [])
    options = [other_names(slot, profile)]
    if slot.is_read() and not isinstance(slot.parent, ast.Expr):
        options += [other_values(slot.node, values), other_terms(slot, kinds_of(values), scope)]
    if slot.is_read():
        options += [other_operators(slot.node), rearranged(slot.node, profile)]
    elif isinstance(slot.node, ast.Tuple):
        options.append(rearranged(slot.node, profile))
    elif isinstance(slot.node, ast.Name) and isinstance(slot.parent, (ast.Assign, ast.AugAssign)):
        options.append(iter([(2.5, "A", [altered(slot.node, id=term.node.id)]) for term in scope.terms if isinstance(term.node, ast.Name)]))
    if slot.field in ("test", "ifs") or isinstance(slot.parent, (ast.Return, ast.Assign)) and kinds_of(values) == {TRUTH}:
        options.append(other_conditions(slot.node, scope))
    for cost, template, parts in itertools.chain(*options):
        if cost <= scope.most:
            yield Edit(cost, slot.node.lineno, functools.partial(changes, template, parts))
    if isinstance(slot.parent, ast.comprehension) and slot.field == "iter":
        for cost, template, parts in scope.conditions(2.5):
            yield Edit(cost, slot.node.lineno, functools.partial(filtered, slot.parent, template, parts))


def filtered(loop: Node, template: str, parts: List[Node]) -> List[Change]:
    return [(loop, "ifs", [*loop.ifs, build(template, *parts)])]


def other_operators(node: Node) -> Iterator[Option]:
    if isinstance(node, ast.Compare) and len(node.ops) == 1:
        old = type(node.ops[0])
        for new in [*ORDERINGS, ast.In, ast.NotIn, ast.Is, ast.IsNot]:
            if {old, new} in COMPARISONS:
                yield 1, "A", [altered(node, ops=[new()])]
            elif old is not new and new in ORDERINGS and old not in (ast.In, ast.NotIn):
                yield 2, "A", [altered(node, ops=[new()])]
        if old in (ast.Eq, ast.Is):
            yield 3, "A", [altered(node, ops=[ast.In()])]
    elif isinstance(node, ast.BinOp):
        for operator in ARITHMETIC:
            if not isinstance(node.op, operator):
                is_usual = {type(node.op), operator} in USUAL_ARITHMETIC
                yield 1 if is_usual else 1.6 + (operator in (ast.FloorDiv, ast.Mod)), "A", [altered(node, op=operator())]
    elif isinstance(node, ast.BoolOp):
        yield 1.3, "A", [altered(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())]


def rearranged(node: Node, profile: Profile) -> Iterator[Option]:
    """Leaves out a part, or exchanges two."""
    if isinstance(node, ast.BinOp):
        yield 1.3, "A", [node.left]
        yield 1.5, "A", [node.right]
        if not isinstance(node.op, (ast.Add, ast.Mult)) or NUMBER not in kinds_of(profile.values.get(node, [])):
            yield 1.5, "A", [altered(node, left=node.right, right=node.left)]
    elif isinstance(node, ast.BoolOp):
        for dropped in node.values:
            rest = [value for value in node.values if value is not dropped]
            yield 2, "A", [altered(node, values=rest) if len(rest) > 1 else rest[0]]
    elif isinstance(node, ast.UnaryOp):
        yield 1.2, "A", [node.operand]
    elif isinstance(node, ast.IfExp):
        yield 1.5, "A", [altered(node, body=node.orelse, orelse=node.body)]
    elif isinstance(node, ast.Subscript):
        yield 2, "A", [node.value]
        if isinstance(node.value, ast.Subscript):
            yield 1.5, "A", [altered(node, value=altered(node.value, slice=node.slice), slice=node.value.slice)]
    elif isinstance(node, ast.Call):
        if len(node.args) == 1:
            yield 2.2, "A", node.args
        if isinstance(node.func, ast.Attribute) and not node.args:
            yield 2.5, "A", [node.func.value]
            if node.func.attr == "pop":
                yield 1.5, "A.pop(0)", [node.func.value]
        if node.args and isinstance(node.func, ast.Name) and node.func.id in ("min", "max", "sum"):
            yield 1.5, "sum(A) / len(A)", node.args[:1]
            yield 1.2, "max(A, default=0)", node.args[:1]
            yield 1.2, "min(A, default=0)", node.args[:1]
        if node.args:
            yield 2.5, "A", [altered(node, args=node.args[:-1])]
    field = "args" if isinstance(node, ast.Call) else "elts"
    items = getattr(node, field, []) if isinstance(node, (ast.Call, ast.Tuple, ast.List)) else []
    for i, j in itertools.combinations(range(len(items)), 2):
        exchanged = list(items)
        exchanged[i], exchanged[j] = items[j], items[i]
        are_alike = kinds_of(profile.values.get(items[i], [])) == kinds_of(profile.values.get(items[j], []))
        yield 1.7 if are_alike else 2.5, "A", [altered(node, **{field: exchanged})]


def other_names(slot: Slot, profile: Profile) -> Iterator[Option]:
    node = slot.node
    if isinstance(node, ast.Name) and slot.field == "func":
        for name in [name for family in BUILT_IN_NAMES if node.id in family for name in family if name != node.id]:
            yield 1, name, []
        for name in FRONTIERS if node.id in FRONTIERS else []:
            yield 1, f"__import__('util').{name}", []
    if isinstance(node, ast.Attribute):
        for owner in profile.values.get(node.value, [])[:1]:
            alike = [name for family in ATTRIBUTES if fold(node.attr) in map(fold, family) for name in spellings(owner, *family)]
            for name in alike:
                yield 1, "A", [altered(node, attr=name)]
            for name in own_methods(owner) if slot.field == "func" else []:
                yield 2 if getattr(node.value, "id", "") == "self" else 3.5, "A", [altered(node, attr=name)]


def own_methods(owner: Any) -> List[str]:
    """Returns the methods that an object's own class defines in Python."""
    return [name for name, method in vars(type(owner)).items() if isinstance(method, types.FunctionType) and not name.startswith("_")]


def other_values(node: Node, values: List[Any]) -> Iterator[Option]:
    """Changes a value without the help of other terms."""
    kinds = kinds_of(values)
    constant = literal(node)
    if isinstance(constant, bool):
        yield 1.2, str(not constant), []
    elif constant is not None:
        for number in sorted({0, 1, 2, -1, constant + 1, constant - 1} - {constant}):
            yield 1.4 if number in (0, 1) else 1.9, repr(number), []
    elif NUMBER in kinds:
        yield 2.4, "A + 1", [node]
        yield 2.4, "A - 1", [node]
        yield 3, "0", []
        yield 3, "1", []
        yield 3, "abs(A)", [node]
    if NUMBER in kinds:
        is_fixed = all(inner.id == "float" for inner in ast.walk(node) if isinstance(inner, ast.Name))
        yield 1.3 if is_fixed else 2.8, "-A", [node]
        if is_fixed:
            yield 1.6, "float('inf')", []
            yield 1.6, "-float('inf')", []
    if kinds & {LIST, SET, DICT, "Grid"} and isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
        yield 1.5, "A.copy()", [node]
    if kinds & {LIST, SET, DICT}:
        yield 2.6, "type(A)()", [node]
    if kinds & {LIST, SET}:
        yield 2, "tuple(A)", [node]
    if LIST in kinds:
        yield 2, "A[::-1]", [node]
        yield 3.5, "A[1:]", [node]
        yield 3.5, "A[:-1]", [node]
    if "tuple" in kinds:
        yield 2.3, "A[0]", [node]
        yield 2.3, "A[1]", [node]
        yield 3, "list(A)", [node]
    if kinds & {"str", "cell"}:
        yield 3.5, "[A]", [node]


def other_terms(slot: Slot, kinds: Kinds, scope: Scope) -> Iterator[Option]:
    """Puts a term in the place of an expression, or beside it."""
    node, terms = slot.node, scope.terms
    is_simple = isinstance(node, (ast.Name, ast.Attribute, ast.Subscript, ast.Tuple)) or literal(node) is not None
    for term in terms:
        if kinds & term.kinds:
            yield (2 if is_simple else 2.6) + term.cost, "A", [term.node]
        elif slot.field != "value" or isinstance(slot.parent, ast.stmt):
            is_unknown = not kinds or not term.kinds
            yield (3.4 if is_unknown else 4) + term.cost, "A", [term.node]
    # A missing term is better added to a whole formula than to a part, and to a variable that is read once where that is set.
    is_part = isinstance(slot.parent, (ast.BinOp, ast.Subscript, ast.UnaryOp)) or isinstance(node, ast.Name) and scope.uses[node.id] == 1
    if NUMBER in kinds:
        for term in of_kind(terms, NUMBER):
            for template, cost in FORMULAS.items():
                yield cost + term.cost + 0.6 * is_part, template, [node, term.node]
    if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):  # a grid is read at the wrong cell
        for x, y in itertools.permutations([term for term in of_kind(terms, NUMBER) if isinstance(term.node, ast.Name)], 2):
            yield 2.4 + x.cost + y.cost, "A[B][C]", [node.value.value, x.node, y.node]
    if LIST in kinds:
        for term in of_kind(terms, LIST):
            yield 2.8 + term.cost, "B + A", [node, term.node]
        for term in of_kind(terms, "str", "cell"):
            yield 2.8 + term.cost, "A + [B]", [node, term.node]
    if isinstance(node, ast.BinOp) and literal(node.right) == 1:  # a count that should move on only at times
        for cost, template, parts in scope.conditions(1.5):
            yield cost, "A", [altered(node, right=build(template, *parts))]
    if isinstance(node, ast.Call):
        for term in terms:
            yield 3.5 + term.cost, "A", [altered(node, args=[*node.args, term.node])]


def other_conditions(node: Node, scope: Scope) -> Iterator[Option]:
    yield 1.8, "not A", [node]
    yield 3, "True", []
    yield 3, "False", []
    for cost, template, parts in scope.conditions(2):
        yield cost, f"({template}) or C", [parts[0], parts[-1], node]
        yield cost + 0.1, f"C and ({template})", [parts[0], parts[-1], node]
        yield cost + 0.6, template, parts
