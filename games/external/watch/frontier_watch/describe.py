"""Writes a value as short text, in Python's own syntax, without running any of the program's code.

`…` stands for something left out, `[…40, x]` for 40 items and then x, and `#7` for node 7 of the agent protocol.
"""

from _collections import deque  # type: ignore[import-not-found]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Tuple

    Writer = Callable[[Any, int, int], str]

ATOMS = frozenset([int, float, bool, type(None), str])
ROWS = frozenset([list, tuple])
SHORT = frozenset([float, bool, type(None)])
DEPTH = 4
MAX_ITEMS = 100  # of a sequence that may be a board
FEW_ITEMS = 9  # of a sequence in a value that has proved long
MAX_KEYS = 16  # of a set or a dictionary
MAX_FIELDS = 14
MAX_STRING = 200
MAX_ARRAY = 400
MAX_REMEMBERED = 10_000
MAX_INTEGER = 10**60


def describe(value: "Any", depth: int = DEPTH, most: int = MAX_ITEMS) -> str:
    """Returns the text of a value, to a depth of nesting. Of a sequence with more than `most` items it gives only the last."""
    kind = type(value)
    if kind is int:
        return repr(value) if -MAX_INTEGER < value < MAX_INTEGER else "…"
    if kind in SHORT:
        return repr(value)
    writer = writers.get(kind)
    if writer is None:
        writer = writers[kind] = choose_writer(kind)
    return writer(value, depth, most)


def write_atom(value: "Any", depth: int, most: int) -> str:
    return repr(value)


def write_string(value: str, depth: int, most: int) -> str:
    return str.__repr__(value) if len(value) <= MAX_STRING else str.__repr__(value[:MAX_STRING]) + "…"


def flat_text(value: "Any", depth: int, most: int) -> str:
    """Returns the text of a list or a tuple of short atoms and rows of those, or "". It is much faster than writing each."""
    if len(value) > most:
        return ""
    if not ATOMS.issuperset(map(type, value)):
        for row in value:
            kind = type(row)
            if kind not in ATOMS and (kind not in ROWS or depth < 2 or len(row) > most or not ATOMS.issuperset(map(type, row))):
                return ""
    try:
        text = repr(value)
    except ValueError:  # an integer of thousands of digits
        return ""
    return text if len(text) < 1000 else ""


def write_items(value: "Any", depth: int, most: int) -> str:
    count = len(value)
    if count > most:
        return f"…{count - 1}, {describe(value[-1], min(depth - 1, 1), most)}"
    if depth <= 0 and count:
        return f"…{count}"
    depth -= 1
    return ", ".join([describe(item, depth, most) for item in value])


def write_list(value: "List[Any]", depth: int, most: int) -> str:
    return flat_text(value, depth, most) or f"[{write_items(value, depth, most)}]"


def write_tuple(value: "Tuple[Any, ...]", depth: int, most: int) -> str:
    return flat_text(value, depth, most) or f"({write_items(value, depth, most)})"


def write_deque(value: "Any", depth: int, most: int) -> str:
    return f"[{write_items(value, depth, most)}]" if type(value) is deque else write_list(list(deque.__iter__(value)), depth, most)


def write_set(value: "Any", depth: int, most: int) -> str:
    base: Any = set if issubclass(type(value), set) else frozenset
    count = base.__len__(value)
    if count > MAX_KEYS or count and depth <= 0:
        return f"{{…{count}}}"
    return "{" + ", ".join(sorted([describe(item, depth - 1, most) for item in base.__iter__(value)])) + "}"


def write_dict(value: "Dict[Any, Any]", depth: int, most: int) -> str:
    count = dict.__len__(value)
    if count > MAX_KEYS or count and depth <= 0:
        return f"{{…{count}}}"
    if type(value) is dict and flat_text(list(value), depth, most) and flat_text(list(value.values()), depth, most):
        return repr(value)
    depth -= 1
    return "{" + ", ".join([f"{describe(key, depth, most)}: {describe(item, depth, most)}" for key, item in dict.items(value)]) + "}"


def slot_names(kind: type) -> "List[str]":
    return [name for base in kind.__mro__ for name, member in vars(base).items() if type(member).__name__ == "member_descriptor" and name[:2] != "__"]


slots: "Dict[type, List[str]]" = {}


def fields_of(value: "Any") -> "Dict[str, Any]":
    """Returns an object's attributes. It runs no property. The result must not be changed."""
    kind = type(value)
    names = slots.get(kind)
    if names is None:
        names = slots[kind] = slot_names(kind)
    try:
        fields: Dict[str, Any] = object.__getattribute__(value, "__dict__")
    except (AttributeError, TypeError):
        fields = {}
    if names:
        fields = dict(fields)
        for name in names:
            try:
                fields[name] = object.__getattribute__(value, name)
            except AttributeError:  # it has not been set
                pass
    return fields


def write_fields(kind: type, fields: "Any", depth: int, most: int) -> str:
    """Writes Name(field=value, ...). A field of the same class, such as a node's parent, is left out."""
    name = kind.__name__
    if depth <= 0:
        return name + "(…)"
    depth -= 1
    parts = []
    for field, item in fields:
        if type(item) in SHORT or type(item) is int and -MAX_INTEGER < item < MAX_INTEGER:
            parts.append(f"{field}={item}")
        else:
            parts.append(f"{field}={name}(…)" if type(item) is kind else f"{field}={describe(item, depth, most)}")
    if len(parts) > MAX_FIELDS:
        parts[MAX_FIELDS:] = ["…"]
    return f"{name}({', '.join(parts)})"


def write_object(value: "Any", depth: int, most: int) -> str:
    return write_fields(type(value), fields_of(value).items() if depth > 0 else (), depth, most)


named_tuples: "Dict[int, Tuple[Any, int, str]]" = {}  # by id, those that cannot change: each with a depth and its text


def write_named_tuple(value: "Any", depth: int, most: int) -> str:
    known = named_tuples.get(id(value))
    if known and known[1] == depth:
        return known[2]
    text = write_fields(type(value), zip(type(value)._fields, tuple.__iter__(value)), depth, most)
    if is_frozen(value):
        if len(named_tuples) > MAX_REMEMBERED:
            named_tuples.clear()
        named_tuples[id(value)] = (value, depth, text)
    return text


def is_frozen(value: "Any") -> bool:
    kind = type(value)
    if kind in ATOMS or id(value) in named_tuples or kind is frozenset and len(value) > MAX_KEYS:  # only its length is written
        return True
    return issubclass(kind, tuple) and all(map(is_frozen, tuple.__iter__(value)))


def write_numpy(value: "Any", depth: int, most: int) -> str:
    if value.size > MAX_ARRAY:
        return f"array(shape={value.shape})"
    return describe(value.tolist(), max(depth, 2), MAX_ITEMS)


def write_name(value: "Any", depth: int, most: int) -> str:
    return f"<{type(value).__name__}>"


def write_member(value: "Any", depth: int, most: int) -> str:
    return f"{type(value).__name__}.{fields_of(value).get('_name_')}"


def choose_writer(kind: type) -> "Writer":
    bases = {(base.__module__, base.__name__) for base in kind.__mro__}
    if ("enum", "Enum") in bases:
        return write_member
    if bases & {("numpy", "ndarray"), ("numpy", "generic")}:
        return write_numpy
    if ("fractions", "Fraction") in bases or ("decimal", "Decimal") in bases:
        return lambda value, depth, most: repr(float(value))
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return write_named_tuple
    if issubclass(kind, tuple):
        return lambda value, depth, most: write_tuple(tuple(tuple.__iter__(value)), depth, most)
    if issubclass(kind, list):
        return lambda value, depth, most: write_list(list.copy(value), depth, most)
    for number in int, float:
        if issubclass(kind, number):
            return lambda value, depth, most: repr(number.__pos__(value))
    for base, writer in ((set, frozenset), write_set), (dict, write_dict), (deque, write_deque), (str, write_string):
        if issubclass(kind, base):
            return writer
    if issubclass(kind, type) or kind.__module__ == "builtins" or not (kind.__dictoffset__ or slot_names(kind)):
        return write_name
    return write_object


# A game's stand-in adds its own state class.
writers: "Dict[type, Writer]" = {
    range: write_atom,
    complex: write_atom,
    str: write_string,
    bytes: lambda value, depth, most: repr(value[:MAX_STRING]),
    list: write_list,
    tuple: write_tuple,
}


class Describer:
    """Describes the values of one argument or variable, less deeply if they prove long or never change."""

    __slots__ = ("depth", "last", "longest", "most", "repeats")
    MAX_REPEATS = 40

    def __init__(self, depth: int = DEPTH, longest: int = 1500) -> None:
        self.depth = depth
        self.longest = longest  # characters
        self.most = MAX_ITEMS
        self.last = ""
        self.repeats = 0

    def describe(self, value: "Any") -> str:
        kind = type(value)
        if kind in SHORT or kind is int and -MAX_INTEGER < value < MAX_INTEGER:
            return repr(value)
        text = (writers.get(kind) or describe)(value, self.depth, self.most)
        if len(text) > 80:
            self.repeats = self.repeats + 1 if text == self.last else 0
            self.last = text
            if self.repeats > self.MAX_REPEATS:
                self.depth = 0
            elif len(text) > self.longest and self.most == MAX_ITEMS:
                self.most = FEW_ITEMS
            elif len(text) > self.longest and self.depth > 1:
                self.depth -= 1
        return text
