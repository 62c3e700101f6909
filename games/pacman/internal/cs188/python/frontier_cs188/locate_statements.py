"""Small changes to a function: a statement is changed, left out, moved or added."""

import ast
import collections
import copy
import functools
import itertools
from typing import Dict, Iterator, List, NamedTuple, Optional, Set

from .locate_code import (
    SYSTEM_NAMES,
    Change,
    Edit,
    Function,
    Node,
    Profile,
    altered,
    blocks_of,
    build,
    is_courses,
    is_docstring,
    names_in,
    slots_in,
    statements_in,
)
from .locate_expressions import expression_edits
from .locate_terms import DICT, LIST, NUMBER, SET, Option, Scope, Term, Vocabulary, kinds_of, may_hold, of_kind
from .names import spellings

PASS_DISCOUNT = 1.5  # `pass` marks the place of something that is still to be written
LOOP_COST = 0.05  # so that a statement is added outside a loop, if it will do there too
LATE_DISCOUNT = 0.001  # so that a variable is updated at the last place that will do. Anything else is added at the first
CHANGING_METHODS = {"append", "add", "remove", "insert"}
CONTAINER_CHANGES = {"A.append(B)": 2, "A.insert(0, B)": 2.3, "A = A + [B]": 2.6, "A = A | {B}": 2.6, "A = [c for c in A if c != B]": 2.6}


class Gap(NamedTuple):
    """A place in a block, before the statement of that index or at the end."""

    owner: Node
    field: str
    position: int

    def block(self) -> List[Node]:
        block: List[Node] = getattr(self.owner, self.field)
        return block

    def spliced(self, removed: int, *statements: Node) -> List[Change]:
        block = self.block()
        return [(self.owner, self.field, [*block[: self.position], *statements, *block[self.position + removed :]] or [build("pass")])]


def gaps_in(owner: Node) -> Iterator[Gap]:
    for field in blocks_of(owner):
        block = getattr(owner, field)
        for position, statement in enumerate(block):
            if not is_docstring(statement):
                yield Gap(owner, field, position)
                yield from gaps_in(statement)
        if not isinstance(block[-1], (ast.Return, ast.Continue, ast.Break)):
            yield Gap(owner, field, len(block))


def as_statement(template: str, parts: List[Node]) -> Node:
    node = build(template, *parts)
    return node if isinstance(node, ast.stmt) else ast.copy_location(ast.Expr(node), node)


def sets_variable(template: str, parts: List[Node]) -> bool:
    if template == "A":
        return isinstance(parts[0], ast.AugAssign) or isinstance(parts[0], ast.Assign) and isinstance(parts[0].targets[0], ast.Name)
    return template.startswith(("A = ", "A += ", "A -= "))


def put(gap: Gap, removed: int, template: str, parts: List[Node]) -> List[Change]:
    return gap.spliced(removed, as_statement(template, parts))


class Editor:
    """Lists the edits of the statements that a failing run has reached."""

    def __init__(self, function: Function, profile: Profile, reached: Set[Node]) -> None:
        self.function = function
        self.profile = profile
        self.reached = reached
        self.vocabulary = Vocabulary(function, profile)
        self.gaps = list(gaps_in(function.node))
        self.terms: Dict[Node, List[Term]] = {}
        nodes = list(ast.walk(function.node))
        self.loops_around = collections.Counter(inner for node in nodes if isinstance(node, (ast.For, ast.While)) for inner in statements_in(node))
        returned = kinds_of(value for node in nodes if isinstance(node, ast.Return) for value in profile.values.get(node.value, []))
        self.returns = ["return 0"] if NUMBER in returned else [] if returned else ["return"]
        tests = [node for node in nodes if isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn))]
        self.searched = {ast.dump(test.comparators[0]) for test in tests}  # the containers that are looked into
        self.sought = {ast.dump(test.left) for test in tests}
        self.borrowed = {
            ast.dump(statement): (copy.deepcopy(statement), names_in(statement))
            for source in [*self.vocabulary.others, function]
            for statement in statements_in(source.node)
            if isinstance(statement, (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.If)) and len(list(statements_in(statement))) <= 2
        }

    def edits(self, most: float) -> Iterator[Edit]:
        """Yields all that cost up to most, and some others."""
        for order, gap in enumerate(self.gaps):
            block = gap.block()
            is_end = gap.position == len(block)
            statement = block[gap.position - is_end]
            if statement not in self.reached or is_courses(statement, self.function):
                continue
            if statement not in self.terms:
                self.terms[statement] = self.vocabulary.terms_at(statement)
            terms = self.terms[statement] + (self.assigned_by(statement) if is_end else [])
            scope = Scope(terms, self.vocabulary.uses, most)
            if isinstance(statement, ast.Pass):
                scope.most += PASS_DISCOUNT
                for cost, template, parts in [] if is_end else self.additions(statement, scope):
                    yield Edit(cost - PASS_DISCOUNT, statement.lineno, functools.partial(put, gap, 1, template, parts))
                continue
            line = max(getattr(node, "lineno", 0) for node in ast.walk(statement)) if is_end else statement.lineno
            for cost, template, parts in self.additions(statement, scope):
                if cost <= most:
                    cost += LOOP_COST * self.loops_around[statement] - LATE_DISCOUNT * order * sets_variable(template, parts)
                    yield Edit(cost, line, functools.partial(put, gap, 0, template, parts), "insert-after" if is_end else "insert-before")
            yield from self.uncommented(gap, line, is_end)
            if not is_end:
                yield from self.changes_to(gap, statement, scope)

    def changes_to(self, gap: Gap, statement: Node, scope: Scope) -> Iterator[Edit]:
        for slot in slots_in(statement):
            yield from expression_edits(slot, scope, self.profile)
        for cost, template, parts in self.replacements(statement, scope):
            yield Edit(cost, statement.lineno, functools.partial(put, gap, 1, template, parts))
        if not isinstance(statement, (ast.For, ast.While, ast.FunctionDef)):
            yield Edit(2.4, statement.lineno, functools.partial(gap.spliced, 1))
            yield from self.moves(gap, statement)
        if isinstance(statement, ast.If) and statement.orelse:
            yield Edit(3, statement.orelse[0].lineno, functools.partial(gap.spliced, 1, altered(statement, orelse=[]), *statement.orelse))

    def assigned_by(self, statement: Node) -> List[Term]:
        known = {getattr(term.node, "id", "") for term in self.terms[statement]}
        if not isinstance(statement, ast.Assign) or not isinstance(statement.targets[0], ast.Name) or statement.targets[0].id in known:
            return []
        values = self.profile.values.get(statement.value, [])
        return [Term(build(statement.targets[0].id), kinds_of(values), 0, values)]

    def replacements(self, statement: Node, scope: Scope) -> Iterator[Option]:
        target: Optional[Node] = None
        if isinstance(statement, ast.AugAssign):
            target = statement.target
            yield 1.1, "A = B", [target, statement.value]
            yield 1.8, "A = A + B", [target, statement.value]
        elif isinstance(statement, ast.Assign) and not isinstance(statement.targets[0], ast.Tuple):
            target = statement.targets[0]
        if target is not None and NUMBER in kinds_of(self.profile.values.get(statement.value, [])):
            for template in ("A += B", "A *= B", "A = max(A, B)", "A = min(A, B)", "A -= B", "A /= B"):
                yield 1.2, template, [target, statement.value]
            if isinstance(target, ast.Subscript):
                yield 2.2, "A = C.get(D, 0) + B", [target, statement.value, target.value, index_of(target)]
        if isinstance(statement, (ast.Break, ast.Continue, ast.Return)):
            yield 2, "break", []
            yield 2, "continue", []
        call = statement.value if isinstance(statement, ast.Expr) else None
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr in CHANGING_METHODS and call.args:
            for template, cost in CONTAINER_CHANGES.items():
                yield cost, template, [call.func.value, call.args[-1]]
        for other in self.borrowable(scope):
            if type(other) is type(statement) and not isinstance(other, ast.If) and len(names_in(other) & names_in(statement)) > 0:
                yield 2.9, "A", [other]
        if isinstance(statement, (ast.Assign, ast.AugAssign, ast.Expr)):
            for cost, template, parts in scope.conditions(3):
                yield cost, f"if {template}: C", [parts[0], parts[-1], statement]

    def borrowable(self, scope: Scope) -> List[Node]:
        """Returns the file's statements that would find their variables here."""
        known = {getattr(term.node, "id", "") for term in scope.terms} | self.vocabulary.globals
        return [statement for statement, names in self.borrowed.values() if names <= known]

    def additions(self, neighbour: Node, scope: Scope) -> Iterator[Option]:
        for statement in self.borrowable(scope):
            yield 3.3, "A", [statement]
        plain = [term for term in scope.terms if term.cost < 0.9 and term.values]
        variables = [term for term in plain if isinstance(term.node, (ast.Name, ast.Attribute))]
        for container in variables:
            value = container.values[-1]
            for method in spellings(value, "normalize", "reverse"):
                yield 2.4 + max(container.cost, 0.5), f"A.{method}()", [container.node]
            is_searched = ast.dump(container.node) in self.searched
            template = "A.add(B)" if SET in container.kinds else "A[B] = True" if DICT in container.kinds else "A.append(B)"
            items = of_kind(plain, "str", "cell", "tuple", NUMBER) if container.kinds & {SET, LIST, DICT} else []
            for item in [item for item in items if may_hold(container, item)]:
                yield (2.7 if is_searched else 3.5) + item.cost - 0.3 * (ast.dump(item.node) in self.sought), template, [container.node, item.node]
                for number in of_kind(plain, NUMBER) if DICT in container.kinds else []:
                    yield 3.8 + item.cost + number.cost, "A[B] = C", [container.node, item.node, number.node]
            for item in of_kind(plain, "str", "cell", "tuple") if hasattr(value, "push") else []:
                yield 3.5 + item.cost, "A.push(B)", [container.node, item.node]
            for method in spellings(value, "initializeUniformly"):
                for state, weights in itertools.product(of_kind(variables, "GameState"), of_kind(variables, DICT)):
                    yield 3, f"if sum(C.values()) == 0: return A.{method}(B)", [container.node, state.node, weights.node]
                    yield 3.5, f"A.{method}(B)", [container.node, state.node]
        for variable, other in itertools.product(variables, plain):
            if variable is not other and (variable.kinds & other.kinds or "NoneType" in variable.kinds):
                stores_result = isinstance(variable.node, ast.Attribute) and isinstance(other.node, ast.Name) and variable.kinds & {DICT, LIST}
                yield (2.4 if stores_result else 3.5) + other.cost, "A = B", [variable.node, other.node]
        numbers = [term for term in of_kind(variables, NUMBER) if isinstance(term.node, ast.Name)]
        for variable in numbers:
            for template in ("A += 1", "A -= 1", "A = 0"):
                yield 3.4, template, [variable.node]
        for variable, other in itertools.permutations(numbers, 2):
            yield 3.2 + other.cost, "A = max(A, B)", [variable.node, other.node]
            yield 3.2 + other.cost, "A = min(A, B)", [variable.node, other.node]
            yield 4 + other.cost, "A += B", [variable.node, other.node]
        for action in self.returns + (["continue", "break"] if self.loops_around[neighbour] else []):
            yield 3.4, action, []
            for cost, template, parts in scope.conditions(3):
                yield cost, f"if {template}: {action}", parts

    def moves(self, gap: Gap, statement: Node) -> Iterator[Edit]:
        """The nearest places are those of a wrong indentation, or of two lines in the wrong order."""
        inside = set(statements_in(statement)) | {statement}
        places = [place for place in self.gaps if place.owner not in inside]
        here = places.index(gap)
        for index, place in enumerate(places):
            if index not in (here, here + 1):
                distance = abs(index - here) - (index > here)
                yield Edit(min(2.3 + 0.2 * distance, 3.8), statement.lineno, functools.partial(moved, gap, place), "move")

    def uncommented(self, gap: Gap, line: int, is_end: bool) -> Iterator[Edit]:
        """Takes the comments at a gap for code."""
        step = 1 if is_end else -1
        lines = self.function.lines
        for number in range(line + step, len(lines) if is_end else 0, step):
            text = lines[number - 1].strip()
            if text and not text.startswith("#"):
                return
            try:
                statements = ast.parse(text.lstrip("# ")).body
            except (SyntaxError, ValueError):
                continue
            if len(statements) != 1 or not isinstance(statements[0], (ast.Assign, ast.AugAssign, ast.Expr)):
                continue
            names = names_in(statements[0])
            if names & set(self.vocabulary.uses) and not names & SYSTEM_NAMES:
                yield Edit(0.3, number, functools.partial(gap.spliced, 0, *statements))


def moved(source: Gap, target: Gap) -> List[Change]:
    statement = source.block()[source.position]
    if target.block() is not source.block():
        return source.spliced(1) + target.spliced(0, statement)
    rest = [other for other in source.block() if other is not statement]
    rest.insert(target.position - (target.position > source.position), statement)
    return [(source.owner, source.field, rest)]


def index_of(subscript: Node) -> Node:
    """Before Python 3.9, an index has a node around it."""
    return subscript.slice.value if type(subscript.slice).__name__ == "Index" else subscript.slice
