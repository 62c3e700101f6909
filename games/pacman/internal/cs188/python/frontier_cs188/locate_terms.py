"""The expressions that could stand in a statement: those that the student wrote nearby, and those that its variables suggest."""

import ast
import builtins
import collections
import copy
import itertools
import numbers
from typing import Any, Counter, Dict, FrozenSet, Iterable, Iterator, List, NamedTuple, Optional, Set, Tuple

from .locate_code import Function, Node, Profile, build, names_in, slots_in, statements_in
from .names import spellings

NUMBER, TRUTH, LIST, SET, DICT = "number", "bool", "list", "set", "dict"
UNUSED_DISCOUNT = 1.0  # a variable that nothing reads was probably meant to be read
NEAR_DISCOUNT = 0.2  # for a term that is already in the statement
MAX_SIZE = 30  # of a term, in nodes

Kinds = FrozenSet[str]
Option = Tuple[float, str, List[Node]]  # a cost, a template, and the parts for that


def kind_of(value: Any) -> str:
    if isinstance(value, bool):
        return TRUTH
    if isinstance(value, numbers.Real):
        return NUMBER
    if isinstance(value, tuple):
        return "cell" if len(value) == 2 and all(isinstance(part, numbers.Real) for part in value) else "tuple"
    return DICT if isinstance(value, dict) else type(value).__name__


def kinds_of(values: Iterable[Any]) -> Kinds:
    return frozenset(map(kind_of, values))


def literal(node: Node) -> Any:
    """Returns the number or truth value that a node spells, or None."""
    if type(node).__name__ not in ("Num", "NameConstant", "Constant"):
        return None
    value = ast.literal_eval(node)
    return value if isinstance(value, (int, float)) else None


def uses_of_variables(function: Node) -> Counter[str]:
    """Counts how often each of a function's variables is read."""
    uses: Counter[str] = collections.Counter()
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            uses[node.arg] += 0
        elif isinstance(node, ast.Name):
            uses[node.id] += isinstance(node.ctx, ast.Load)
    return uses


class Term(NamedTuple):
    node: Node
    kinds: Kinds  # empty if it has not been seen to run
    cost: float
    values: List[Any]


class Scope:
    """What can be said at one statement."""

    def __init__(self, terms: List[Term], uses: Counter[str], most: float) -> None:
        self.terms = terms
        self.uses = uses
        self.most = most  # no edit that costs more is wanted
        self.sorted_conditions: Optional[List[Option]] = None

    def conditions(self, cost: float) -> Iterator[Option]:
        """Yields those that are cheap enough for an edit which adds that to their cost."""
        if self.sorted_conditions is None:
            self.sorted_conditions = sorted(conditions(self.terms), key=lambda option: option[0])
        for own, template, parts in self.sorted_conditions:
            if own + cost > self.most:
                return
            yield own + cost, template, parts


class Vocabulary:
    """The terms of one function."""

    def __init__(self, function: Function, profile: Profile) -> None:
        self.function = function
        self.profile = profile
        self.others = [other for other in profile.functions if other.file == function.file and other is not function]
        self.uses = uses_of_variables(function.node)
        self.globals = set(function.live[0].__globals__) | set(vars(builtins))
        self.written: Dict[str, Tuple[Term, Set[str]]] = {}
        for source in [function, *self.others]:
            for statement in statements_in(source.node):
                for slot in slots_in(statement):
                    if slot.is_read() and not isinstance(slot.parent, ast.Expr):
                        self.add_written(slot.node, 0.4 if source is function else 1.0)

    def add_written(self, node: Node, cost: float) -> None:
        names = names_in(node)
        is_term = isinstance(node, (ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.Tuple, ast.Compare, ast.BoolOp, ast.UnaryOp))
        if not is_term or not names or not all(name in self.uses or name in self.globals for name in names):
            return
        size = sum(1 for _ in ast.walk(node))
        values = self.profile.values.get(node, [])
        key = ast.dump(node)
        if size <= MAX_SIZE and (key not in self.written or values and not self.written[key][0].values):
            self.written[key] = Term(copy.deepcopy(node), kinds_of(values), cost + size / 60, values), names

    def variables_at(self, statement: Node) -> Dict[str, List[Any]]:
        """Returns the values of the variables that a statement can read."""
        variables: Dict[str, List[Any]] = {}
        for outer in statements_in(self.function.node):
            if isinstance(outer, ast.FunctionDef) and statement in statements_in(outer):
                variables.update(self.profile.variables.get(outer, {}))
        variables.update(self.profile.variables.get(statement, {}))
        for slot in slots_in(statement):  # those of comprehensions and lambdas
            is_variable = isinstance(slot.node, ast.Name) and slot.node.id not in self.globals
            if is_variable and (slot.is_read() or isinstance(slot.parent, (ast.comprehension, ast.Tuple))):
                variables[slot.node.id] = variables.get(slot.node.id) or self.profile.values.get(slot.node, [])
        return {name: values for name, values in variables.items() if name.isidentifier()}

    def terms_at(self, statement: Node) -> List[Term]:
        variables = self.variables_at(statement)
        terms = [Term(build(name), kinds_of(values), 0, values) for name, values in variables.items()]
        terms += [term for term, names in self.written.values() if all(name in variables or name in self.globals for name in names)]
        terms += suggested_by(terms[: len(variables)])
        near = {ast.dump(slot.node) for slot in slots_in(statement)}
        cheapest: Dict[str, Term] = {}
        for term in sorted(terms, key=lambda term: term.cost):
            key = ast.dump(term.node)
            if key not in cheapest or term.kinds and not cheapest[key].kinds:
                is_unused = any(name in variables and self.uses[name] == 0 for name in names_in(term.node) - {"_", "self"})
                cheapest[key] = term._replace(cost=term.cost - UNUSED_DISCOUNT * is_unused - NEAR_DISCOUNT * (key in near))
        return list(cheapest.values())


def suggested_by(variables: List[Term]) -> List[Term]:
    """Returns the parts of variables, and what the course's objects among them can be asked."""
    variables = [variable for variable in variables if variable.values]
    parts = [part for variable in variables for part in parts_of(variable)]
    terms = list(parts)

    def add(kind: str, cost: float, template: str, *holes: Term) -> None:
        terms.append(Term(build(template, *(hole.node for hole in holes)), frozenset([kind]), cost, []))

    keys = [term for term in variables + parts if term.kinds & {"str", "cell", "tuple"}]
    for term in variables + parts:
        value = term.values[-1]
        if term.kinds & {LIST, SET}:
            add(NUMBER, 0.6, "len(A)", term)
        if isinstance(value, dict):
            for key in keys:
                if key.kinds & kinds_of(itertools.islice(value, 1)):
                    add(kind_of(next(iter(value.values()))), 0.5 + key.cost, "A[B]", term, key)
    for term in variables:
        value = term.values[-1]
        for kind, name in ((TRUTH, "isWin"), (TRUTH, "isLose"), (NUMBER, "getNumAgents"), ("cell", "getPacmanPosition")):
            for spelt in spellings(value, name):
                add(kind, 0.3, f"A.{spelt}()", term)
        for spelt in spellings(value, "getLegalActions"):
            for agent in of_kind(variables, NUMBER):
                add(NUMBER, 1, f"len(A.{spelt}(B))", term, agent)
        for spelt in spellings(value, "getCostOfActions", "getCostOfActionSequence"):
            for plan in of_kind(variables + parts, LIST):
                add(NUMBER, 0.8, f"A.{spelt}(B)", term, plan)
            for heuristic, state in itertools.product(of_kind(variables, "function"), keys):
                add(NUMBER, 0.8, "A(B, C)", heuristic, state, term)
    return terms


def parts_of(variable: Term) -> Iterator[Term]:
    value = variable.values[-1]
    if isinstance(value, (tuple, list)) and len(value) <= 4 and kind_of(value) != "cell" and (isinstance(value, tuple) or len(kinds_of(value)) > 1):
        for index, part in enumerate(value):
            yield Term(build(f"A[{index}]", variable.node), kinds_of([part]), 0.5, [part])
    elif hasattr(value, "__dict__") and (variable.node.id == "self" or hasattr(value, "walls")):
        for name, part in vars(value).items():
            if name.isidentifier() and not name.startswith("_"):
                yield Term(build(f"A.{name}", variable.node), kinds_of([part]), 0.7, [part])


def of_kind(terms: List[Term], *kinds: str) -> List[Term]:
    return [term for term in terms if not term.kinds.isdisjoint(kinds)]


def conditions(terms: List[Term]) -> Iterator[Option]:
    """Yields the conditions that can be made of some terms."""
    for term in terms:
        if TRUTH in term.kinds or not term.kinds and isinstance(term.node, (ast.Compare, ast.BoolOp)):
            yield term.cost, "A", [term.node]
            yield term.cost + 0.7, "not A", [term.node]
        if "NoneType" in term.kinds:
            yield term.cost + 1, "A is None", [term.node]
            yield term.cost + 1, "A is not None", [term.node]
    plain = [term for term in terms if term.cost < 0.9]
    for term in of_kind(plain, NUMBER):
        yield term.cost + 1, "A == 0", [term.node]
    for term in of_kind(plain, LIST):
        yield term.cost + 1.5, "not A", [term.node]
    for term in of_kind(plain, DICT):
        yield term.cost + 1, "sum(A.values()) == 0", [term.node]
    for a, b in itertools.permutations(of_kind(plain, NUMBER), 2):
        yield a.cost + b.cost + 1.5, "A < B", [a.node, b.node]
    for kind in (NUMBER, "cell"):
        for a, b in itertools.combinations(of_kind(plain, kind), 2):
            yield a.cost + b.cost + 1.3, "A == B", [a.node, b.node]
    for item, container in itertools.product(of_kind(plain, "str", "cell", "tuple"), of_kind(plain, LIST, SET, DICT, "tuple")):
        if may_hold(container, item):
            cost = item.cost + container.cost + 0.6
            yield cost, "A in B", [item.node, container.node]
            yield cost, "A not in B", [item.node, container.node]


def may_hold(container: Term, item: Term) -> bool:
    """Reports whether a container has only been empty, or has held only such items."""
    held = kinds_of(part for value in container.values if isinstance(value, (list, set, dict, tuple)) for part in itertools.islice(value, 2))
    return bool(container.values) and held <= item.kinds and container is not item
