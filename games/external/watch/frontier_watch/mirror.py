"""Finds what a statement has done to a container, by keeping a copy of it.

Comparing the two takes time in proportion to their length. So the usual operations on a stack, a queue and a heap
are recognised from a few items, and the whole is compared only until a statement has earned trust, and now and then.
"""

from _collections import deque  # type: ignore[import-not-found]
from _operator import is_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Sequence, Set, Tuple

    Change = Tuple[Sequence[Any], Sequence[Any]]  # the entries that left, and those that joined
    Guess = Callable[[Any, Any], Optional[Change]]

TRUSTED = 20  # right guesses, after which those at a line are no longer checked
TELLING_LENGTH = 6  # in a shorter container, a heap's operations may look like a queue's
MAX_REPLACED = 2000  # up to this length, a line that has ever changed the container is checked for a replaced entry
NOTHING: "Change" = ((), ())


def same(first: "Any", second: "Any") -> bool:
    return len(first) == len(second) and all(map(is_, first, second))


def difference(before: "Any", after: "Any") -> "Change":
    """Compares by identity. An object may be in a container more than once."""
    old = set(map(id, before))
    new = set(map(id, after))
    if len(old) == len(before) and len(new) == len(after):
        return picked(before, old - new), picked(after, new - old)
    return surplus(before, after), surplus(after[::-1], before)[::-1] if type(after) is list else surplus(list(after), before)


def picked(entries: "Any", ids: "Any") -> "List[Any]":
    return [entry for entry in entries if id(entry) in ids] if ids else []


def surplus(entries: "Any", others: "Any") -> "List[Any]":
    counts: Dict[int, int] = {}
    for other in others:
        counts[id(other)] = counts.get(id(other), 0) + 1
    extra = []
    for entry in entries:
        counts[id(entry)] = counts.get(id(entry), 0) - 1
        if counts[id(entry)] < 0:
            extra.append(entry)
    return extra


class Mirror:
    """The copy of a set."""

    def __init__(self, container: "Any") -> None:
        self.entries: Any = list(container)
        self.reordered = False  # it has been changed other than at its ends
        self.newest_left = False  # entries leave from the back
        self.lost = False  # a comparison has shown that an earlier guess was wrong
        self.idle_lines: Set[int] = set()  # those that are trusted to change nothing unless the length changes
        self.by_scan = True  # the program may have looked at every entry to choose the last one

    def update(self, container: "Any", line: int) -> "Change":
        if same(self.entries, container):
            return NOTHING
        before = self.entries
        self.entries = list(container)
        return difference(before, self.entries)


class DictMirror(Mirror):
    """The copy of a dictionary, whose entries are pairs of a key and a value."""

    def __init__(self, container: "Any") -> None:
        super().__init__(dict.items(container))
        self.keys = list(dict.keys(container))
        self.values = list(dict.values(container))

    def update(self, container: "Any", line: int) -> "Change":
        if same(self.keys, dict.keys(container)) and same(self.values, dict.values(container)):
            return NOTHING
        pairs = dict(zip(map(id, self.keys), self.entries))
        before = self.entries
        self.keys = list(dict.keys(container))
        self.values = list(dict.values(container))
        kept = map(pairs.get, map(id, self.keys))
        self.entries = [pair if pair and pair[1] is value else (key, value) for pair, key, value in zip(kept, self.keys, self.values)]
        return difference(before, self.entries)


class AdditionsMirror(Mirror):
    """Tells only what is added to a container, which is replaced by an empty one now and then."""

    def __init__(self, first: "Any") -> None:
        super().__init__(first)
        self.container = first
        self.levels = [first, []]  # the last ones, which keep their entries alive

    def update(self, container: "Any", line: int) -> "Change":
        if container is not self.container:
            self.container = container
            self.levels = [self.levels[-1], container]
            self.entries = []
        if len(container) == len(self.entries):
            return NOTHING
        added = difference(self.entries, container)[1] if type(container) is set else [container[i] for i in range(len(self.entries), len(container))]
        self.entries += added
        return (), added


def at_ends(entries: "Any", container: "Any") -> "Optional[Change]":
    """Applies to the copy what a stack or a queue would have done, if the container's ends fit that, and returns the change."""
    count = len(entries)
    grown = len(container) - count
    if grown > 0 and (not count or container[0] is entries[0] and container[count - 1] is entries[-1]):
        if count and type(entries) is list and container[(count - 1) >> 1] is not entries[(count - 1) >> 1]:  # a heap has moved a parent down
            return None
        added = [container[-1]] if grown == 1 else [container[index] for index in range(count, count + grown)]
        entries.extend(added)
        return (), added
    if grown > 0 and container[-1] is entries[-1] and container[grown] is entries[0]:
        added = [container[index] for index in range(grown)]
        for entry in reversed(added):
            entries.insert(0, entry)
        return (), added
    if grown == -1 and (count == 1 or container[0] is entries[1] and container[-1] is entries[-1]):
        removed = entries[0]
        del entries[0]
        return (removed,), ()
    if grown == -1 and container[0] is entries[0] and container[-1] is entries[-2]:
        return (entries.pop(),), ()
    return None


def as_heap(entries: "Any", heap: "Any") -> "Optional[Change]":
    """The same for a binary heap, whose push and pop change only one path."""
    count = len(heap)
    if count == len(entries) + 1:
        index = count - 1
        entries.append(heap[index])
        while index and heap[(index - 1) >> 1] is not entries[(index - 1) >> 1]:
            index = (index - 1) >> 1
            entries[index] = heap[index]
        return (), (heap[index],)
    if count != len(entries) - 1:
        return None
    removed = entries[0]
    entries.pop()
    index = 0
    while index < count:
        entries[index] = heap[index]
        index = 2 * index + 1
        if index < count and heap[index] is entries[index]:
            index += 1
            if index < count and heap[index] is entries[index]:
                break
    return (removed,), ()


class Line:
    """What a line of the program has been seen to do to a container."""

    def __init__(self, number: int, guesses: "List[Guess]") -> None:
        self.number = number
        self.guesses = guesses  # those that have always been right
        self.checks = 0  # on a container long enough to tell them apart
        self.changes = False


class SequenceMirror(Mirror):
    """The copy of a list or a deque."""

    def __init__(self, container: "Any") -> None:
        super().__init__(container)
        self.copy: Any = deque if isinstance(container, deque) else list
        self.entries = self.copy(container)
        self.lines: Dict[int, Line] = {}
        self.unchecked = 0

    def update(self, container: "Any", number: int) -> "Change":
        line = self.lines.get(number)
        if line is None:
            line = self.lines[number] = Line(number, [at_ends] if self.copy is deque else [at_ends, as_heap])
        count = len(container)
        self.unchecked += 1
        if line.checks >= TRUSTED and self.unchecked <= count + TRUSTED:
            if count == len(self.entries):
                if not line.changes or count > MAX_REPLACED:
                    return NOTHING
            elif line.changes and line.guesses:
                change = line.guesses[0](self.entries, container)
                if change is not None:
                    return change
        return self.compare(container, line)

    def compare(self, container: "Any", line: Line) -> "Change":
        guessed = self.unchecked > 1
        self.unchecked = 0
        before = self.entries
        if same(before, container):
            line.checks += not line.changes
            if line.checks >= TRUSTED and not line.changes:
                self.idle_lines.add(line.number)
            return NOTHING
        if not line.changes:
            line.changes = True
            self.idle_lines.discard(line.number)
            line.checks = 0
        self.entries = self.copy(container)
        change = difference(before, container)
        right = []
        for guess in line.guesses if len(before) != len(container) else ():
            trial = self.copy(before)
            found = guess(trial, container)
            if found is not None and same(trial, container) and all(sorted(map(id, a)) == sorted(map(id, b)) for a, b in zip(found, change)):
                right.append(guess)
                change = found if len(right) == 1 else change  # it knows in which order entries that are one object came
        self.lost = guessed and len(change[0]) > 1 and len(change[1]) > 1
        if len(before) != len(container):
            line.guesses = right
            line.checks += len(before) >= TELLING_LENGTH
        self.by_scan = not right
        self.reordered = self.reordered or at_ends not in right and not only_at_ends(list(before), list(container), change)
        self.newest_left = self.newest_left if not change[0] or len(before) < 3 else right == [at_ends] and before[0] is container[0]
        return change


def only_at_ends(before: "List[Any]", after: "List[Any]", change: "Change") -> bool:
    """Reports whether a change took one entry from an end, and added some at an end."""
    kept = len(before) - 1
    return len(change[0]) == 1 and any(same(rest, part) for rest in (before[1:], before[:-1]) for part in (after[:kept], after[len(after) - kept :]))


def mirror_of(container: "Any") -> Mirror:
    if isinstance(container, dict):
        return DictMirror(container)
    return Mirror(container) if isinstance(container, set) else SequenceMirror(container)
