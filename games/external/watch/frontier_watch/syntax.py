"""What can be read from a program's syntax tree: which functions are recursive, and what its loops look like."""

import _ast as ast
import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Iterable, List, Optional, Set, Tuple

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
NOT_ENTERED = frozenset([ast.Name, ast.Constant, *DEFINITIONS])
NODES = frozenset(kind for kind in vars(ast).values() if isinstance(kind, type) and not issubclass(kind, (ast.expr_context, ast.operator)))
LOOPS = (ast.For, ast.While)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)
BUILT_IN = frozenset(dir(builtins))
READERS = frozenset(["len", "range", "print", "abs", "int", "str", "float", "isinstance", "enumerate", "tuple", "list", "sum", "min", "max", "zip"])
TAKERS = frozenset(["pop", "popleft", "heappop"])
REMOVERS = frozenset(["remove", "discard"])
EXTREMES = {"max": "max", "argmax": "max", "min": "min", "argmin": "min", "sort": "either", "sorted": "either"}


def walk(nodes: "Iterable[Any]") -> "List[Any]":
    """Returns the nodes and all below them, but not what is inside a function or a class."""
    found = list(nodes)
    for node in found:
        if type(node) in NOT_ENTERED:
            continue
        for value in vars(node).values():
            if type(value) is list:
                found += [item for item in value if type(item) in NODES]
            elif type(value) in NODES:
                found.append(value)
    return found


def names_in(nodes: "Iterable[Any]") -> "Set[str]":
    return {node.id for node in walk(nodes) if type(node) is ast.Name}


def root_of(node: "Any") -> str:
    """Returns the name at the start of a.b[c].d, or ""."""
    while type(node) in (ast.Attribute, ast.Subscript):
        node = node.value
    return node.id if type(node) is ast.Name else ""


def called_name(call: "Any") -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


def last_line(nodes: "List[Any]") -> int:
    return max([getattr(node, "lineno", 0) for node in nodes])


def references(nodes: "List[Any]") -> "Set[str]":
    """Returns the functions that some code may call: `name`, or `.name` for a method of self or of the items that it loops over."""
    found = {node.id for node in nodes if type(node) is ast.Name}
    own = {"self", "cls"} | {name for node in nodes if type(node) in (ast.For, ast.comprehension) for name in bound_names(node)}
    return found | {"." + node.attr for node in nodes if type(node) is ast.Attribute and getattr(node.value, "id", "") in own}


def lists_variables(nodes: "List[Any]", listers: "Tuple[str, ...]") -> bool:
    """Reports whether some code asks for all its variables, and so would see any that were added."""
    return any(type(node) is ast.Call and not node.args and getattr(node.func, "id", "") in listers for node in nodes)


def cycles(graph: "Dict[str, Set[str]]") -> "Dict[str, str]":
    """Returns, for each function that refers to itself through any others, the first name in that cycle."""
    reach = {}
    for name, direct in graph.items():
        reached = list(direct & graph.keys())
        for other in reached:
            reached += (graph[other] & graph.keys()).difference(reached)
        reach[name] = reached
    return {name: min(other for other in reached if name in reach[other]) for name, reached in reach.items() if name in reached}


def bound_names(node: "Any") -> "List[str]":
    """Returns the plain names that a statement assigns."""
    targets = list(getattr(node, "targets", None) or [getattr(node, "target", None)])
    for target in targets:
        targets += [target.value] if type(target) is ast.Starred else getattr(target, "elts", [])
    return [target.id for target in targets if type(target) is ast.Name and type(node) is not ast.Delete]


def source_of(node: "Any") -> "Any":
    return getattr(node, "iter", None) or getattr(node, "value", None)


def changed_roots(nodes: "List[Any]") -> "List[str]":
    """Returns the names whose objects some code may change: by a method, by passing them on, or by assigning to them."""
    roots = []
    for node in nodes:
        kind = type(node)
        if kind is ast.Call and called_name(node) not in READERS:
            roots += [root_of(part) for part in [getattr(node.func, "value", None), *node.args] if type(part) is not ast.Subscript]
        elif kind is ast.Delete or kind is ast.Assign:
            roots += map(root_of, node.targets)
            roots += bound_names(node)
        elif kind is ast.AugAssign:
            roots.append(root_of(node.target))
    return [root for root in dict.fromkeys(roots) if root and root not in BUILT_IN]


def frontier_names(loop: "Any", nodes: "List[Any]") -> "List[str]":
    """Returns the names that may hold the frontier of a loop."""
    header = names_in([loop.iter if type(loop) is ast.For else loop.test])
    if type(loop) is ast.For and type(loop.iter) is not ast.Name:
        takes = any(type(node) is ast.Call and called_name(node) in TAKERS for node in nodes)
        if not takes or getattr(getattr(loop.iter, "func", None), "id", "count") not in ("range", "count"):
            return []
    excluded = set()
    for node in nodes:
        if type(node) is ast.While and node is not loop:  # that loop looks at them itself
            excluded |= names_in([node.test]) - header
        elif type(node) in (ast.Assign, ast.AnnAssign, ast.For, ast.comprehension) and source_of(node):  # made anew in each turn
            excluded |= set(bound_names(node)) - names_in([source_of(node)])
    measured = [root_of(call.args[0]) for call in walk([getattr(loop, "test", loop.body[0])]) if type(call) is ast.Call and called_name(call) == "len" and call.args]
    tested = [*measured, getattr(getattr(loop, "test", None), "id", "")] if calls_plain_function(nodes) else []  # that function may change a global
    names = [name for name in dict.fromkeys(changed_roots(nodes) + tested) if name and name not in excluded]
    if type(loop) is ast.For and type(loop.iter) is ast.Name:
        return [name for name in names if name in header]
    return sorted(names, key=lambda name: name not in header)


def consumed_parameters(function: "Any", nodes: "List[Any]") -> "List[str]":
    """Returns the parameters that a function pops from, if it goes on by calling itself, and not in a loop."""
    in_loops = set(map(id, walk([node for node in nodes if type(node) in LOOPS + COMPREHENSIONS])))
    own_calls = [node for node in nodes if type(node) is ast.Call and called_name(node) == function.name]
    if len(own_calls) != 1 or id(own_calls[0]) in in_loops:
        return []
    takes = [node for node in nodes if type(node) is ast.Call and called_name(node) in TAKERS and id(node) not in in_loops]
    return [argument.arg for argument in function.args.args if argument.arg in changed_roots(takes)]


def adds_many(statement: "Any", nodes: "List[Any]") -> bool:
    """Reports whether a statement may add any number of entries, as extend and += do."""
    joins = type(statement) is ast.AugAssign or type(statement) is ast.Assign and type(statement.value) is ast.BinOp
    return joins and bool(bound_names(statement)) or any(type(node) is ast.Call and called_name(node) in ("extend", "extendleft") for node in nodes)


def changed_globals(function: "Any", nodes: "List[Any]") -> "List[str]":
    """Returns the names from outside a function whose items it assigns, as when it makes a move on a global board."""
    own = {name for node in nodes for name in bound_names(node)} | {argument.arg for argument in function.args.args}
    stored = [root_of(target) for node in nodes if type(node) is ast.Assign for target in node.targets if type(target) is ast.Subscript]
    return [name for name in dict.fromkeys(stored) if name and name not in own and stored.count(name) > 1]


def table_names(nodes: "List[Any]") -> "List[str]":
    return list(dict.fromkeys(node.value.id for node in nodes if type(node) is ast.Subscript and type(node.value) is ast.Name))


def loop_flags(name: str, loop: "Any", nodes: "List[Any]") -> str:
    """Returns what a loop's syntax says for or against its being a search of the container in a name.

    b: it tells when a turn comes to the code that adds entries (rewrite.py adds this one)
    d: the code that changes the container uses what was taken from it
    m: it tests for membership, or marks a table, as a search does to skip what it has reached
    c: it counts down to nothing before it adds an entry, as a topological sort does
    h: it uses heapq
    s: it sorts the entries as they are, or takes the least
    i: it removes nothing, and reads the next entry in each turn
    """
    flags = "i" * reads_in_place(name, loop) + "d" * uses_what_was_taken(name, loop, nodes)
    tested = walk([node.test for node in nodes if type(node) in (ast.If, ast.IfExp)] + [test for node in nodes for test in getattr(node, "ifs", ())])
    tables = {root_of(node) for node in tested if type(node) is ast.Subscript or getattr(node, "attr", "") == "get"}
    marked = {root_of(target) for node in nodes if type(node) is ast.Assign for target in node.targets if type(target) is ast.Subscript}
    flags += "m" * (any(type(node) in (ast.In, ast.NotIn) for node in nodes) or bool(tables & marked))
    flags += "c" * any(counts_down(node, name) for node in nodes if type(node) is ast.For)
    flags += "s" * any(sorts(node, name) for node in nodes)
    return flags + "h" * any(type(node) is ast.Call and called_name(node) in ("heappush", "heappop") for node in nodes)


def sorts(node: "Any", name: str) -> bool:
    if type(node) is ast.Assign and name in bound_names(node):
        return any(type(part) is ast.Call and called_name(part) == "sorted" for part in walk([node.value]))
    if type(node) is not ast.Call or called_name(node) not in ("sort", "min", "max", "insort", "insort_left", "insort_right"):
        return False
    return name in map(root_of, [getattr(node.func, "value", None), *node.args[:1]])


def level_swap(loop: "Any") -> "Optional[Tuple[Any, str, str]]":
    """Recognises a search by levels: `for node in level:` fills another container, which then becomes the level.

    It returns that inner loop, and the two names.
    """
    for inner in loop.body:
        level = getattr(inner.iter, "id", "") if type(inner) is ast.For and type(inner.target) is ast.Name else ""
        for later in loop.body[loop.body.index(inner) + 1 :] if level else ():
            following = getattr(later.value, "id", "") if type(later) is ast.Assign and level in bound_names(later) else ""
            if following in changed_roots(walk(inner.body)):
                return inner, level, following
    return None


def reads_in_place(name: str, loop: "Any") -> bool:
    """Recognises `for node in queue:`, and `while head < len(queue):` with `queue[head]` and `head += 1` in its own body."""
    if type(loop) is not ast.While:
        return getattr(getattr(loop, "iter", None), "id", "") == name
    indexes = {root_of(step.target) for step in loop.body if type(step) is ast.AugAssign and type(step.op) is ast.Add} & names_in([loop.test])
    reads = [node for node in walk(loop.body[:2]) if type(node) is ast.Subscript and getattr(node.value, "id", "") == name]
    return any(names_in([node.slice]) & indexes for node in reads)


def uses_what_was_taken(name: str, loop: "Any", nodes: "List[Any]") -> bool:
    assignments = [(set(bound_names(node)), names_in([source_of(node)])) for node in nodes if type(node) is not ast.AugAssign and bound_names(node) and source_of(node)]
    derived = {name}
    for _ in range(4):
        for targets, sources in assignments:
            if sources & derived and not sources & targets - {name}:
                derived |= targets
    inner = [node for node in nodes if type(node) in LOOPS and node is not loop and name in changed_roots(walk([node]))]
    return name == "self" or not inner or bool(names_in(inner) & derived - {name})


def counts_down(loop: "Any", name: str) -> bool:
    """Reports whether a loop lessens something kept for each item, and changes the container only under a test of that."""
    nodes = walk(loop.body)
    lessened: List[Any] = []
    for node in nodes:
        if type(node) is ast.AugAssign and type(node.op) is ast.Sub:
            lessened.append(node.target)
        elif type(node) is ast.Assign and type(node.value) is ast.BinOp and type(node.value.op) is ast.Sub and root_of(node.value.left) == root_of(node.targets[0]):
            lessened.append(node.targets[0])
        elif type(node) is ast.Call and called_name(node) in REMOVERS and type(node.func) is ast.Attribute:
            lessened.append(node.func.value)
    roots = {root_of(target) for target in lessened if type(target) in (ast.Subscript, ast.Attribute)} - {name}
    return any(type(node) is ast.If and names_in([node.test]) & roots and name in changed_roots(walk(node.body)) for node in nodes)


def calls_own_code(nodes: "List[Any]") -> bool:
    return any(type(node) is ast.Call and called_name(node) not in BUILT_IN for node in nodes)


def passes_own_function(nodes: "List[Any]") -> bool:
    """Recognises `key=score` and `map(score, moves)`."""
    passed = [node.value for node in nodes if type(node) is ast.keyword and node.arg == "key"]
    passed += [node.args[0] for node in nodes if type(node) is ast.Call and called_name(node) == "map" and node.args]
    return any(root_of(function) and root_of(function) not in BUILT_IN for function in passed)


def calls_plain_function(nodes: "List[Any]") -> bool:
    return any(type(node) is ast.Call and type(node.func) is ast.Name and node.func.id not in BUILT_IN for node in nodes)


def kept_extreme(nodes: "List[Any]") -> "Optional[str]":
    """Returns "max" if some code keeps the highest of something, "min" if the lowest, "either", or None if it keeps neither."""
    found = {EXTREMES.get(called_name(node)) for node in nodes if type(node) is ast.Call}
    for node in nodes:
        if type(node) is ast.If:
            assigned = {name for statement in node.body for name in bound_names(statement)}
            found |= {compared_extreme(test, assigned) for test in walk([node.test]) if type(test) is ast.Compare}
    found.discard(None)
    return "either" if len(found) > 1 else next(iter(found), None)


def compared_extreme(test: "Any", assigned: "Set[str]") -> "Optional[str]":
    """Reads `if value > best: best = value`."""
    kind = type(test.ops[0])
    on_right = root_of(test.comparators[0]) in assigned
    if kind not in (ast.Gt, ast.GtE, ast.Lt, ast.LtE) or on_right == (root_of(test.left) in assigned):
        return None
    return "max" if on_right == (kind in (ast.Gt, ast.GtE)) else "min"


def starts_afresh(loop: "Any") -> bool:
    """Reports whether a loop's own body sets a name to a constant before an inner loop, as a round of deepening sets its best value."""
    constant = False
    for statement in loop.body:
        if type(statement) in LOOPS and constant:
            return True
        if type(statement) is ast.Assign and bound_names(statement):
            constant |= names_in([statement.value]) <= {"float", "math", "np", "numpy", "inf", "INF", "INFINITY", "infinity", "sys"}
    return False
