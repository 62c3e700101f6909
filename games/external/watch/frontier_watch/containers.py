"""One container in one run of a loop: its entries as they join, change and leave."""

from _collections import deque  # type: ignore[import-not-found]
from _operator import is_

from . import log, sums
from .describe import ATOMS, MAX_ITEMS, describe, fields_of, write_object, writers
from .mirror import NOTHING, DictMirror, mirror_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Sequence, Tuple

MIN_ITEMS = 10  # of a sequence in an entry. A longer one is a path, unless the first entry had one as long.
MAX_RECHECKED = 300  # up to this length, the entries of a container that the program scans are checked for changes in each turn

count = 0  # of the containers in the log
known_states: "Dict[int, int]" = {}  # a course's number for each state that has no class of its own, by its id


def parts_of(entry: "Any") -> "Sequence[Any]":
    kind = type(entry)
    if kind is tuple or kind is list:
        return entry[:MIN_ITEMS]  # type: ignore[no-any-return]
    if kind in ATOMS:
        return ()
    if issubclass(kind, tuple):
        return tuple(tuple.__iter__(entry))
    if issubclass(kind, dict):
        return list(dict.values(entry))[:MIN_ITEMS]
    return list(fields_of(entry).values()) if writers.get(kind, write_object) is write_object else ()


def known_state_note(entry: "Any") -> str:
    """Names the known state in an entry: the least deeply nested and, of several, the newest."""
    level = [entry]
    for _ in range(4):
        numbers = [known_states[id(part)] for part in level if id(part) in known_states]
        if numbers:
            return f"\t#={max(numbers)}"
        level = [inner for part in level for inner in (part[-MIN_ITEMS:] if type(part) in (list, tuple) else parts_of(part))]
    return ""


def longest_sequence(value: "Any", depth: int = 4) -> int:
    own = len(value) if type(value) in (list, tuple, deque) else 0
    return max([own] + [longest_sequence(part, depth - 1) for part in parts_of(value)]) if depth else own


def hashes_natively(value: "Any") -> bool:
    """Reports whether a value can be looked up in a dictionary without running the program's code."""
    kind = type(value)
    method: Any = kind.__hash__
    if method is None or type(method).__name__ == "function" or type(kind.__eq__).__name__ == "function":
        return False
    return all(map(hashes_natively, value)) if issubclass(kind, (tuple, frozenset)) else True


def compared_fields(entry: "Any") -> "List[str]":
    """Returns the names that an entry's __lt__ mentions, and those of the methods and properties that it uses."""
    names = ["__lt__"]
    for name in names:
        member = next((vars(base)[name] for base in type(entry).__mro__ if name in vars(base)), None)
        code = getattr(member.fget if type(member) is property else member, "__code__", None)
        names += [inner for inner in code.co_names if inner not in names] if code else []
    return names[1:]


def priority_candidates(entry: "Any") -> "List[Any]":
    """Returns the numbers of an entry, or of a key function's result, that may be its priority."""
    if isinstance(entry, sums.NUMBERS):
        return [entry]
    if type(entry) is tuple and len(entry) > 1 and type(entry[0]) in sums.NUMBERS and type(entry[-1]) not in sums.NUMBERS:
        return [entry[0]]
    parts = parts_of(entry)
    if type(entry) is tuple and len(parts) > 2 and type(parts[0]) is tuple:  # a priority of several parts, a counter and an item
        parts = (*parts[0][:1], *parts)
    return [part for part in parts if isinstance(part, sums.NUMBERS)]


class Container:
    """It stays out of the log until an entry has left it, as most never lose one."""

    def __init__(self, find: "Callable[[], Any]", heading: str, line: int, tables: "Dict[str, Any]", in_place: bool) -> None:
        self.find = find
        self.heading = heading  # the fields of its S record
        container = find()
        self.kind = type(container)
        self.mirror = mirror_of(container)
        self.is_dict = type(self.mirror) is DictMirror
        self.root = ""  # the name by which the loop reaches it, between commas
        self.number = 0  # in the log; 0 while it is held back
        self.held: List[str] = []  # the records that are held back, with \0 for that number
        self.identity = id(container)
        self.cursor = 0 if in_place and self.kind is list else -1  # of a list that is read in place: the next entry's index
        self.entries = 0
        self.grows_in_front = False
        self.numbers: Dict[int, List[int]] = {}  # of the entries in it, by their ids
        self.states: Dict[int, Sequence[Any]] = {}  # the parts of each entry that can change, as they were last written
        self.keys: Dict[int, Any] = {}  # the latest result of a key function for each entry, by its number
        self.by_key: Dict[int, Any] = {}  # of a dictionary: each entry by the ids of its key and its value
        self.new: List[Any] = []  # entries of this turn that can change
        self.turn_began = self.last_turn_began = 0
        self.last_entry = -1
        self.adding_lines: Dict[int, bool] = {}  # whether each has ever added several entries at once
        entries = [entry for entry in self.mirror.entries if entry is not None]  # a heap may leave its first place empty
        first = entries[0] if entries else None
        self.most = min(MAX_ITEMS, max(MIN_ITEMS, longest_sequence(first))) if first is not None else MAX_ITEMS
        self.compared = ",".join(compared_fields(first))
        self.tables = self.tables_of(first, tables)
        for entry in entries:
            self.add(entry, line)

    def tables_of(self, entry: "Any", tables: "Dict[str, Any]") -> "Dict[str, Any]":
        """Returns the dictionaries that keep a number for an entry, such as its cost."""
        if entry is None or not tables or not hashes_natively(self.key_of(entry)):
            return {}
        return {name: table for name, table in tables.items() if isinstance(dict.get(table, self.key_of(entry)), sums.NUMBERS)}

    def key_of(self, entry: "Any") -> "Any":
        return entry[0] if self.is_dict else entry

    def write(self, kind: str, fields: str = "") -> None:
        if self.number:
            log.write(f"{kind}\t{self.number}{fields}\n")
        else:
            self.held.append(f"{kind}\t\0{fields}\n")

    def publish(self) -> None:
        global count
        count += 1
        self.number = count
        self.write("S", f"{self.heading}\t{self.identity}\t{self.compared}")
        for record in self.held:
            log.write(record.replace("\0", str(count)))

    def state_of(self, entry: "Any") -> "Sequence[Any]":
        """Returns the parts of an entry that the program could change while it waits, and what tables keep for it."""
        holder = entry[1] if self.is_dict else entry
        parts = () if type(holder) is tuple else parts_of(holder)
        if self.tables:
            return [*parts, *[dict.get(table, self.key_of(entry)) for table in self.tables.values()]]
        return parts

    def text_of(self, entry: "Any", state: "Sequence[Any]") -> str:
        numbers = priority_candidates(entry) + priority_candidates(list(state)) if state else priority_candidates(entry)
        notes = sums.notes_on(numbers, self.turn_began, self.last_entry) if numbers and sums.clock > self.turn_began else ""
        if known_states:
            notes += known_state_note(entry)
        if self.tables:
            notes += "".join([f"\t{name}={describe(value, 0)}" for name, value in zip(self.tables, state[-len(self.tables) :])])
        return describe(entry, 5, self.most) + notes

    def add(self, entry: "Any", line: int) -> None:
        self.numbers.setdefault(id(entry), []).append(self.entries)
        self.entries += 1
        if self.is_dict:
            self.by_key[id(entry[0])] = self.by_key[id(entry[1])] = entry
        state = self.state_of(entry) if type(entry) is not tuple or self.tables or self.is_dict else ()
        if state:
            self.states[id(entry)] = state
            self.new.append(entry)
        self.write("P", f"\t{line}\t{self.text_of(entry, state)}")

    def recheck(self, entry: "Any") -> None:
        before = self.states.get(id(entry))
        if before is None:
            return
        state = self.state_of(entry)
        if len(state) != len(before) or not all(map(is_, state, before)):
            self.states[id(entry)] = state
            self.write("U", f"\t{self.numbers[id(entry)][-1]}\t{self.text_of(entry, state)}")

    def remove_all(self, removed: "Sequence[Any]", added: "Sequence[Any]", line: int) -> None:
        """A dictionary's entry whose key has only been given another value leaves at line 0."""
        replaced = {id(entry[0]) for entry in added} if self.is_dict else ()
        for entry in removed:
            self.remove(entry, 0 if replaced and id(entry[0]) in replaced else line)

    def remove(self, entry: "Any", line: int) -> None:
        if not self.number and line:
            self.publish()
        if not self.tables:  # a table may forget an entry as it leaves
            self.recheck(entry)
        numbers = self.numbers[id(entry)]
        number = numbers.pop(-1 if self.mirror.newest_left and not self.grows_in_front else 0)
        self.keys.pop(number, None)
        if not numbers:
            del self.numbers[id(entry)]
            self.states.pop(id(entry), None)
        for part in entry if self.by_key else ():
            if self.by_key.get(id(part)) is entry:
                del self.by_key[id(part)]
        self.write("O", f"\t{line}\t{number}\t{int(self.mirror.reordered)}")

    def changes(self, line: int) -> "Tuple[Sequence[Any], Sequence[Any]]":
        container = self.find()
        if type(container) is not self.kind:
            return NOTHING
        change = self.mirror.update(container, line)
        if self.mirror.lost:
            raise LookupError
        return change

    def look(self, line: int) -> None:
        """Writes what the statement at a line has done."""
        if line in self.mirror.idle_lines and len(self.find()) == len(self.mirror.entries):
            return
        removed, added = self.changes(line)
        if removed:
            self.remove_all(removed, added, line)
        if added:
            self.add_all(added, line)
        elif self.adding_lines.get(line):
            self.write("M")

    def add_all(self, entries: "Sequence[Any]", line: int) -> None:
        for entry in entries:
            self.add(entry, line)
        self.last_entry = sums.clock
        if self.entries < MAX_RECHECKED and len(self.mirror.entries) > len(entries):
            self.grows_in_front = self.mirror.entries[-1] is not entries[-1] and self.mirror.entries[0] is entries[0]
        if len(entries) > 1:
            self.adding_lines[line] = True
            self.write("M")

    def turn(self, line: int) -> None:
        """Ends a turn of the loop and begins the next. The loop's header may have taken an entry."""
        removed, added = self.changes(line)
        if added:
            self.add_all(added, line)
        if self.states:
            scanned = self.mirror.by_scan or len(self.mirror.entries) < MIN_ITEMS or self.tables
            for entry in self.mirror.entries if scanned and len(self.mirror.entries) <= MAX_RECHECKED else self.new:
                if not any(entry is other for other in removed):
                    self.recheck(entry)
            self.new = []
        self.last_turn_began = self.turn_began
        self.turn_began = sums.clock
        self.last_entry = -1
        self.write("Y")
        if removed:
            self.remove_all(removed, added, line)
            self.cursor = -1
        elif 0 <= self.cursor < len(self.mirror.entries):
            self.remove(self.mirror.entries[self.cursor], line)
            self.cursor += 1

    def note_key(self, item: "Any", key: "Any", since: int) -> None:
        """Writes the key of an item, if it is an entry and the key is new. The sums that led to it came after `since`, if there were any."""
        numbers = self.numbers.get(id(self.by_key.get(id(item), item)))
        if not numbers:
            return
        number = numbers[-1]
        if type(key) in ATOMS and self.keys.get(number, self) == key:
            return
        text = describe(key, 2, MIN_ITEMS)
        if self.keys.get(number) == text:
            return
        self.keys[number] = key if type(key) in ATOMS else text
        began = since if sums.clock > since else self.last_turn_began
        self.write("K", f"\t{number}\t{text}{sums.notes_on(priority_candidates(key)[:1], began, -1)}")
