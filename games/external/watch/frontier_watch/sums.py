"""The program's sums, which show whether a priority is g + h."""

from _collections import deque  # type: ignore[import-not-found]

from . import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Iterable, Optional, Tuple

NUMBERS = (int, float)
MAX_UNUSED = 2000  # a sum that is worked out so often without becoming a priority is no longer followed
MAX_TOTALS = 5000
KEPT = 12  # of the sums with one total

clock = 0  # counts the sums
recent: "Dict[float, deque[Tuple[int, Sum, Tuple[float, ...]]]]" = {}  # by total: when, where, and its terms


class Sum(log.Site):
    """One plus sign."""

    def __init__(self, left: "Optional[Sum]", outermost: bool) -> None:
        self.left = left  # in a + b + c, the first plus sign
        self.outermost = outermost
        self.total: Any = None
        self.terms: Tuple[float, ...] = ()
        super().__init__()

    def reset(self) -> None:
        self.unused = 0
        self.per_entry = False  # it is known to be worked out just before each entry is added

    def add(self, left: "Any", right: "Any") -> "Any":
        global clock
        total = left + right
        self.unused += 1
        if self.unused > MAX_UNUSED and self.outermost:  # the program asks only that one whether it is on
            self.switch(False)
        if not isinstance(total, NUMBERS) or not isinstance(left, NUMBERS) or not isinstance(right, NUMBERS):
            return total
        self.terms = self.left.terms + (right,) if self.left and self.left.total is left else (left, right)
        self.total = total
        if self.outermost:
            clock += 1
            if total not in recent:
                if len(recent) > MAX_TOTALS:
                    recent.clear()
                recent[total] = deque(maxlen=KEPT)
            recent[total].append((clock, self, self.terms))
        return total


def notes_on(numbers: "Iterable[Any]", turn_began: int, last_entry: int) -> str:
    """Returns a note +site=a,b for each sum since the turn began that gave one of the numbers.

    Siblings often have the same total from other terms. The latest sum is then taken only if the
    program works out one for each entry in turn, which a sum since the last entry shows.
    """
    found: Dict[Sum, Optional[Tuple[float, ...]]] = {}
    for number in numbers:
        for when, site, terms in reversed(recent.get(number, ())):
            if when <= turn_began:
                break
            if site not in found:
                found[site] = terms
                site.unused = 0
                site.per_entry |= when > last_entry >= turn_began
            elif site.per_entry:
                break
            elif found[site] != terms:
                found[site] = None
    notes = ""
    for site, agreed in found.items():
        if agreed:
            notes += f"\t+{site.number}={','.join(map(str, agreed))}"
    return notes
