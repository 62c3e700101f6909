"""Finds what a statement has done to a container, by keeping a copy of it.

Comparing the two takes time in proportion to their length. So the usual operations on a stack, a queue and a heap
are recognised from a few items, and the whole is compared only until a statement has earned trust, and now and then.
"""

from _collections import deque  # type: ignore[import-not-found]
from _operator import is_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Sequence, Tuple

    Change = Tuple[Sequence[Any], Sequence[Any]]  # the entries that left, and those that joined

TRUSTED = 20  # right guesses, after which those at a line are no longer checked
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
        self.newest_left = False  # of two entries that are one object, the later one has just left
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


class SequenceMirror(Mirror):
    """The copy of a list or a deque."""

    def __init__(self, container: "Any") -> None:
        super().__init__(container)
        self.copy: Any = deque if isinstance(container, deque) else list
        self.entries = self.copy(container)
        self.trust: Dict[int, int] = {}  # by line; negative after a wrong guess
        self.changing_lines = {0}
        self.unchecked = 0
        self.at_ends = True  # of the last guess
        self.added_in_front = False

    def update(self, container: "Any", line: int) -> "Change":
        grown = len(container) - len(self.entries)
        trust = self.trust.get(line, 0)
        self.unchecked += 1
        due = self.unchecked > len(container) or not grown and line in self.changing_lines and len(container) < MAX_REPLACED
        if trust >= TRUSTED and not due:
            change = self.guess(container, grown) if grown else NOTHING
            if change is not None:
                return change
        self.unchecked = 0
        if not grown and same(self.entries, container):
            self.trust[line] = trust + (trust >= 0)
            return NOTHING
        before = self.copy(self.entries)
        change = self.guess(container, grown) if grown else None
        if change is not None and same(self.entries, container):
            self.trust[line] = trust + (trust >= 0)
        else:
            self.entries = self.copy(container)
            change = difference(before, container)
            if len(change[0]) != 1 or not change[1] or self.moves_others(before, change):
                self.reordered = self.by_scan = True
            self.trust[line] = -1 if grown else min(trust, 0)
        self.changing_lines.add(line)
        return change

    def moves_others(self, before: "Any", change: "Change") -> bool:
        """Reports whether a change was more than to take an entry from one end and to add some at an end."""
        kept = len(before) - 1
        now = list(self.entries)
        old = list(before)
        return not any(same(rest, part) for rest in (old[1:], old[:-1]) for part in (now[:kept], now[len(now) - kept :]))

    def guess(self, container: "Any", grown: int) -> "Optional[Change]":
        """Applies to the copy the usual operation that fits the container's ends, and returns its change."""
        entries = self.entries
        count = len(entries)
        if grown > 0 and (not count or container[0] is entries[0] and container[count - 1] is entries[-1]):
            if grown > 1 or self.copy is deque or count == 0 or container[(count - 1) >> 1] is entries[(count - 1) >> 1]:
                added = [container[index] for index in range(count, count + grown)]
                entries.extend(added)
                return (), added
        elif grown > 0 and container[-1] is entries[-1] and container[grown] is entries[0]:
            added = [container[index] for index in range(grown)]
            for entry in reversed(added):
                entries.insert(0, entry)
            self.added_in_front = True
            return (), added
        elif grown == -1 and (count == 1 or container[0] is entries[1] and container[-1] is entries[-1]):
            self.newest_left = self.added_in_front
            self.by_scan = False
            removed = entries[0]
            del entries[0]
            return (removed,), ()
        elif grown == -1 and container[0] is entries[0] and container[-1] is entries[-2]:
            self.newest_left = not self.added_in_front
            self.by_scan = False
            return (entries.pop(),), ()
        if self.copy is deque or abs(grown) != 1:
            return None
        self.reordered = True
        self.newest_left = self.by_scan = False
        return self.heap_push(container) if grown == 1 else self.heap_pop(container)

    def heap_push(self, heap: "List[Any]") -> "Change":
        entries = self.entries
        index = len(entries)
        entries.append(heap[index])
        while index and heap[(index - 1) >> 1] is not entries[(index - 1) >> 1]:
            index = (index - 1) >> 1
            entries[index] = heap[index]
        return (), (heap[index],)

    def heap_pop(self, heap: "List[Any]") -> "Change":
        entries = self.entries
        removed = entries[0]
        entries.pop()
        count = len(entries)
        index = 0
        while index < count:
            entries[index] = heap[index]
            index = 2 * index + 1
            if index < count and heap[index] is entries[index]:
                index += 1
                if index < count and heap[index] is entries[index]:
                    break
        return (removed,), ()


def mirror_of(container: "Any") -> Mirror:
    if isinstance(container, dict):
        return DictMirror(container)
    return Mirror(container) if isinstance(container, set) else SequenceMirror(container)
