"""Adds calls of this package to a file's syntax tree. The program's own statements keep their order and their lines.

A function becomes

    __call = __site and __site.enter(ITS, PARAMETERS)
    try:
        ...
        __result = VALUE; __call and __call.returns(PLACE, __result); return __result
    finally:
        __call and __call.leave()

and a loop that may be a search becomes

    __run = __site and __site.begin(lambda: NAME, ...)
    try:
        while TEST:
            __run = __run and __run.turn()
            STATEMENT; __run and __run.look(LINE)
    finally:
        __run and __run.end()
"""

import _ast as ast

from . import calls, log, loops, sums, syntax

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Set, Tuple, Type

CALL = "__frontier_call__"
RESULT = "__frontier_result__"
PAST_END: "Dict[str, Any]" = {"col_offset": 0}  # the place of an added statement: the line after the last of the file being rewritten
LOAD = ast.Load()
BLOCKS = ("body", "orelse", "finalbody")
SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Delete)
NOT_NUMBERS = (ast.List, ast.Tuple, ast.JoinedStr, ast.ListComp)
LINES_TO_CHOICE = 15  # within which a loop that stores its values may go on to compare them
NO_PRIORITY_INSIDE = frozenset(["sum", "abs", "len", "range", "print", "str", "any", "all", "sqrt", "format"])
SORTERS = ("min", "max", "sort", "sorted")


def place_of(node: "Any") -> "Dict[str, Any]":
    return {name: getattr(node, name) for name in node._attributes if hasattr(node, name)}


def name(text: str, place: "Dict[str, Any]" = PAST_END) -> "Any":
    return ast.Name(text, LOAD, **place)


def constant(value: "Any") -> "Any":
    return ast.Constant(value, **PAST_END)


def method_call(owner: str, method: str, arguments: "List[Any]", place: "Dict[str, Any]" = PAST_END) -> "Any":
    return ast.Call(ast.Attribute(name(owner, place), method, LOAD, **place), arguments, [], **place)


def call_if_set(owner: str, method: str, *arguments: "Any") -> "Any":
    return ast.BoolOp(ast.And(), [name(owner), method_call(owner, method, list(arguments))], **PAST_END)


def tell(owner: str, method: str, *arguments: "Any") -> "Any":
    return ast.Expr(call_if_set(owner, method, *arguments), **PAST_END)


def assign(target: str, value: "Any", place: "Dict[str, Any]" = PAST_END) -> "Any":
    return ast.Assign([ast.Name(target, ast.Store(), **place)], value, **place)


def finder(text: str) -> "Any":
    fields: Dict[str, Any] = {field: None if field in ("vararg", "kwarg") else [] for field in ast.arguments._fields}
    return ast.Lambda(ast.arguments(**fields), name(text), **PAST_END)


def is_literal(node: "Any") -> bool:
    return type(node).__name__ in ("Constant", "Num", "Str", "Bytes")


def is_sum(node: "Any") -> bool:
    return type(node) is ast.BinOp and type(node.op) is ast.Add


def is_distance(term: "Any") -> bool:
    """Recognises a term of a Manhattan or a Euclidean distance."""
    return type(term) is ast.Call and syntax.called_name(term) == "abs" or type(getattr(term, "op", None)) is ast.Pow


def may_be_priority(node: "Any") -> bool:
    """Reports whether a sum has two terms that are not literals, and none that is plainly no number."""
    terms = []
    while is_sum(node):
        terms.append(node.right)
        node = node.left
    terms.append(node)
    if any(type(term) in NOT_NUMBERS or is_literal(term) and type(getattr(term, term._fields[0])) is str for term in terms):
        return False
    if all(is_distance(term) for term in terms):
        return False
    return len(terms) <= 5 and sum(not is_literal(term) for term in terms) >= 2


class Scope:
    """Where in a function, or in a module, a statement stands."""

    def __init__(self, title: str, nodes: "List[Any]", site: "Optional[calls.Function]") -> None:
        self.title = title
        self.nodes = nodes
        self.site = site
        self.guard: Any = None  # the test of the innermost `if` within the innermost loop
        self.loops: List[Any] = []
        self.runs: List[Tuple[Any, str, Set[str]]] = []  # each enclosing loop that may be a search, its variable, and the names it looks at
        self.changed_elsewhere: List[str] = []
        self.in_choice = False


class Rewriter:
    def __init__(self, file: log.File, module: "Any") -> None:
        self.file = file
        self.functions: List[Tuple[Any, str, str, List[Any]]] = []  # each with its title, the name that refers to it, and its nodes
        self.marked: Set[Tuple[str, str]] = set()  # a run's variable and a name, for each that marks has been given
        self.module_nodes = syntax.walk(module.body)
        self.find_functions(self.module_nodes, "")
        graph: Dict[str, Set[str]] = {}
        for _, _, reference, nodes in self.functions:
            graph.setdefault(reference, set()).update(syntax.references(nodes))
        self.cycles = syntax.cycles(graph)

    def find_functions(self, nodes: "List[Any]", owner: str) -> None:
        for node in nodes:
            if isinstance(node, syntax.DEFINITIONS):
                inner = syntax.walk(node.body)
                if type(node) is ast.FunctionDef:
                    self.functions.append((node, owner + node.name, "." * bool(owner) + node.name, inner))
                self.find_functions(inner, node.name + "." if type(node) is ast.ClassDef else "")

    def rewrite(self, module: "Any") -> None:
        for node, title, reference, nodes in self.functions:
            if not syntax.lists_variables(nodes, ("locals", "vars", "dir")):
                self.rewrite_function(node, title, self.cycles.get(reference, ""), nodes)
        if not syntax.lists_variables(self.module_nodes, ("locals", "vars", "dir", "globals")):
            module.body = self.block(module.body, Scope("", self.module_nodes, None))

    def rewrite_function(self, node: "Any", title: str, cycle: str, nodes: "List[Any]") -> None:
        kinds = set(map(type, nodes))
        if kinds & {ast.Yield, ast.YieldFrom}:  # a generator has no one call and no result
            node.body = self.block(node.body, Scope(title, nodes, None))
            return
        given = node.args
        parameters = [argument.arg for argument in [*getattr(given, "posonlyargs", ()), *given.args, given.vararg, *given.kwonlyargs] if argument]
        flags = "l" * bool(kinds.intersection(syntax.LOOPS + syntax.COMPREHENSIONS))
        flags += "c" * any("cache" in getattr(part, "id", getattr(part, "attr", "")) for part in syntax.walk(node.decorator_list))
        site = calls.Function(self.file, node.lineno, title, parameters, flags, cycle)
        site.boards = syntax.changed_globals(node, nodes) if cycle else []
        has_docstring = type(node.body[0]) is ast.Expr and is_literal(node.body[0].value)
        scope = Scope(title, nodes, site)
        consumed = syntax.consumed_parameters(node, nodes) if cycle else []
        if consumed:
            body = self.followed(loops.Recursion, node, nodes, consumed, scope, lambda: self.block(node.body[has_docstring:], scope))
        else:
            body = self.block(node.body[has_docstring:], scope)
        body.append(tell(CALL, "returns", constant(f"{syntax.last_line(nodes)}\t\t"), constant(None)))
        first = {"lineno": node.body[min(has_docstring, len(node.body) - 1)].lineno, "col_offset": 0}  # where a RecursionError will be
        enter = method_call(site.name, "enter", [name(parameter, first) for parameter in parameters], first)
        node.body[has_docstring:] = [
            assign(CALL, ast.BoolOp(ast.And(), [name(site.name, first), enter], **first), first),
            ast.Try(body, [], [], [tell(CALL, "leave")], **first),
        ]

    def block(self, statements: "List[Any]", scope: Scope) -> "List[Any]":
        return [new for statement in statements for new in self.statement(statement, scope)]

    def statement(self, node: "Any", scope: Scope) -> "List[Any]":
        kind = type(node)
        if isinstance(node, syntax.DEFINITIONS):
            return [node]
        if kind in syntax.LOOPS:
            return self.loop(node, scope)
        if kind is ast.Break and scope.site:
            return [tell(CALL, "breaks", constant(f"{node.lineno}\t{self.guard_names(scope)}")), node]
        if kind is ast.Continue:
            return [tell(variable, "mark", constant("J")) for loop, variable, _ in scope.runs if loop is scope.loops[-1]] + [node]
        if kind in SIMPLE or kind is ast.Return:
            return self.simple_statement(node, scope)
        outer_guard = scope.guard
        if kind is ast.If:
            scope.guard = ast.Tuple([node.test], LOAD)
            node.test = self.expression(node.test) if scope.runs else node.test
        for part in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
            for field in BLOCKS:
                if getattr(part, field, None):
                    setattr(part, field, self.block(getattr(part, field), scope))
        scope.guard = outer_guard
        return [node]

    def guard_names(self, scope: Scope) -> str:
        """Lists the names that the `if` around a statement tests, and "or" if it has alternatives."""
        if not scope.guard or not scope.loops:
            return ""
        alternatives = ["or"] if any(type(node) is ast.Or for node in syntax.walk([scope.guard])) else []
        return ",".join(["if", *sorted(syntax.names_in([scope.guard])), *alternatives])

    def simple_statement(self, node: "Any", scope: Scope) -> "List[Any]":
        nodes = syntax.walk([node])
        changed = self.changed_by(nodes, scope)
        looks = [tell(variable, "look", constant(node.lineno)) for _, variable, names in scope.runs if names.intersection(changed)]
        inner = [part for part in nodes if type(part) in syntax.COMPREHENSIONS]
        repeats = syntax.calls_own_code(syntax.walk(inner)) or syntax.passes_own_function(nodes)
        before = self.choice(nodes, scope) if repeats and not scope.in_choice else []
        if looks and syntax.adds_many(node, nodes):
            before += self.marks(changed, scope)
        if getattr(node, "value", None) and any(type(part) in (ast.BinOp, ast.keyword) for part in nodes):
            node.value = self.expression(node.value)
        if type(node) is not ast.Return:
            return [*before, node, *looks]
        if not scope.site:
            return [*before, node]
        place = f"{node.lineno}\t{'loop' if scope.loops else ''}\t{self.guard_names(scope)}"
        value = node.value or ast.Constant(None, **place_of(node))
        return [*before, assign(RESULT, value, place_of(node)), tell(CALL, "returns", constant(place), name(RESULT)), ast.Return(name(RESULT), **PAST_END)]

    def changed_by(self, nodes: "List[Any]", scope: Scope) -> "List[str]":
        """Returns the followed names that some code may change. Any function may change one that the loop itself does not."""
        if not scope.runs:
            return []
        return syntax.changed_roots(nodes) + (scope.changed_elsewhere if scope.changed_elsewhere and syntax.calls_plain_function(nodes) else [])

    def marks(self, changed: "List[str]", scope: Scope) -> "List[Any]":
        """Returns the statements that say that a turn has come to code which may add entries."""
        variables = [variable for _, variable, names in scope.runs if names.intersection(changed)]
        self.marked.update((variable, name) for variable in variables for name in changed)
        return [tell(variable, "reach", constant(",".join(["", *changed, ""]))) for variable in variables]

    def choice(self, nodes: "List[Any]", scope: Scope) -> "List[Any]":
        """Returns the statement that counts the runs of some code, if that may choose a move at the root of a game tree."""
        if scope.site and scope.site.recursive or not syntax.calls_own_code(nodes) and not syntax.passes_own_function(nodes):
            return []
        keeps = syntax.kept_extreme(nodes)
        if keeps is None and any(type(node) in syntax.COMPREHENSIONS or type(node) is ast.Subscript or getattr(node, "attr", "") == "append" for node in nodes):
            after = range(nodes[0].lineno + 1, syntax.last_line(nodes) + LINES_TO_CHOICE)
            keeps = syntax.kept_extreme([node for node in scope.nodes if getattr(node, "lineno", 0) in after])
        if keeps is None:
            return []
        return [tell(calls.Choice(self.file, range(nodes[0].lineno, syntax.last_line(nodes) + 1), keeps).name, "begin")]

    def loop(self, node: "Any", scope: Scope) -> "List[Any]":
        nodes = syntax.walk([node])
        changed = self.changed_by(nodes, scope)
        before = self.marks(changed, scope) if type(node) is ast.For else []
        looked_at = {name for _, _, names in scope.runs for name in names}
        names = [name for name in syntax.frontier_names(node, nodes) if name not in looked_at or name == "self" and type(node) is ast.While]
        was_in_choice = scope.in_choice
        if type(node) is ast.For and not was_in_choice and not syntax.starts_afresh(node):
            counter = self.choice(nodes, scope)
            before += counter
            scope.in_choice = bool(counter)
        levels = syntax.level_swap(node)
        if levels and not scope.runs:
            statements = self.followed_levels(node, levels, scope)
        elif names:
            statements = self.followed(loops.Loop, node, nodes, names, scope, lambda: self.loop_body(node, scope))
        else:
            self.loop_body(node, scope)
            statements = [node]
        scope.in_choice = was_in_choice
        return before + statements

    def followed(self, kind: "Type[loops.Loop]", node: "Any", nodes: "List[Any]", names: "List[str]", scope: Scope, body: "Callable[[], List[Any]]") -> "List[Any]":
        """Returns the statements that follow the containers of a loop, or of a recursive function. The body rewrites one turn."""
        tables = [name for name in syntax.table_names(nodes) if name not in names]
        site = kind(self.file, node.lineno, scope.title, names + tables, [syntax.loop_flags(name, node, nodes) for name in names] + ["t"] * len(tables))
        variable = f"__frontier_run{site.number}__"
        scope.runs.append((node, variable, set(names)))
        scope.changed_elsewhere += set(names).difference(syntax.changed_roots(nodes))
        turn = body()
        scope.runs.pop()
        site.flags = [flags + "b" * ((variable, name) in self.marked) for name, flags in zip(site.names, site.flags)]
        if kind is loops.Loop:
            node.orelse.insert(0, tell(variable, "mark", constant("A")))
        turn.insert(0, assign(variable, call_if_set(variable, "turn")))
        begin = assign(variable, call_if_set(site.name, "begin", *map(finder, names + tables)))
        return [begin, ast.Try([node] if kind is loops.Loop else turn, [], [], [tell(variable, "end")], **PAST_END)]

    def followed_levels(self, node: "Any", levels: "Tuple[Any, str, str]", scope: Scope) -> "List[Any]":
        """Is followed for a search by levels, whose turns are those of the inner loop."""
        inner, level, following = levels
        flags = syntax.loop_flags(following, inner, syntax.walk([inner])).replace("d", "") + "db"
        site = loops.Levels(self.file, inner.lineno, scope.title, [level, following], [flags])
        variable = f"__frontier_run{site.number}__"
        scope.runs.append((inner, variable, {following}))
        self.loop_body(node, scope)
        scope.runs.pop()
        inner.body.insert(0, tell(variable, "take", name(inner.target.id)))
        node.orelse.insert(0, tell(variable, "mark", constant("A")))
        begin = assign(variable, call_if_set(site.name, "begin", finder(level), finder(following)))
        return [begin, ast.Try([node], [], [], [tell(variable, "end")], **PAST_END)]

    def loop_body(self, node: "Any", scope: Scope) -> "List[Any]":
        outer_guard = scope.guard
        scope.guard = None
        scope.loops.append(node)
        node.body = self.block(node.body, scope)
        scope.loops.pop()
        scope.guard = outer_guard
        node.orelse = self.block(node.orelse, scope)
        return node.body  # type: ignore[no-any-return]

    def expression(self, node: "Any") -> "Any":
        """Returns an expression whose sums and key functions are followed."""
        kind = type(node)
        if kind is ast.Name or kind is ast.Subscript or kind is ast.JoinedStr or kind is ast.Call and syntax.called_name(node) in NO_PRIORITY_INSIDE:
            return node
        if is_sum(node) and may_be_priority(node):
            return self.followed_sum(node)
        for field in node._fields:
            value = getattr(node, field, None)
            if type(value) is list:
                value[:] = [self.expression(item) if isinstance(item, ast.AST) else item for item in value]
            elif isinstance(value, (ast.expr, ast.keyword)):
                setattr(node, field, self.expression(value))
        if kind is ast.Call and syntax.called_name(node) in SORTERS:
            for keyword in node.keywords:
                if keyword.arg == "key":
                    place = place_of(keyword.value)
                    site = loops.Key().name
                    keyword.value = ast.IfExp(name(site, place), method_call(site, "wrap", [keyword.value], place), keyword.value, **place)
        return node

    def followed_sum(self, node: "Any") -> "Any":
        """Returns `SITE.add(a, b) if SITE else a + b`."""
        chain = [node]
        while is_sum(chain[-1].left):
            chain.append(chain[-1].left)
        place = place_of(node)
        total = chain[-1].left
        site = None
        for link in reversed(chain):
            site = sums.Sum(site, link is node)
            total = method_call(site.name, "add", [total, link.right], place)
        assert site is not None
        return ast.IfExp(name(site.name, place), total, node, **place)


def compile_watched(source: "Any", path: str, text: str) -> "Any":
    """Compiles a file's source, or its syntax tree, with the calls of this package in it. The text is what Frontier shows."""
    tree: Any = compile(source, path, "exec", ast.PyCF_ONLY_AST, True)
    file = log.File(path, text)
    PAST_END["lineno"] = file.line_count + 1
    if "numba" in text or "torch.jit" in text:  # they compile a function's code, and would not know ours
        return compile(tree, path, "exec", 0, True)
    try:
        Rewriter(file, tree).rewrite(tree)
        return compile(tree, path, "exec", 0, True)
    except Exception:  # noqa: BLE001 (the file's own SyntaxError is raised again below; for any other reason it just goes unwatched)
        return compile(source, path, "exec", 0, True)
