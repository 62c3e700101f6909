"""The containers and small functions that the course gives its students."""

import heapq
import random
from typing import Any, Callable, Dict, List, Sequence, Tuple

_Items = List[Any]


class _Line:
    """Items in a list, whose last one leaves first."""

    def __init__(self) -> None:
        self.list: _Items = []

    def pop(self) -> Any:
        return self.list.pop()

    def isEmpty(self) -> bool:
        return not self.list


class Stack(_Line):
    """Last in, first out."""

    def push(self, item: Any) -> None:
        self.list.append(item)


class Queue(_Line):
    """First in, first out."""

    def push(self, item: Any) -> None:
        self.list.insert(0, item)


class PriorityQueue:
    """The lowest priority leaves first, and of equals the oldest. Items are never compared."""

    def __init__(self) -> None:
        self.heap: List[Tuple[Any, int, Any]] = []
        self.count = 0

    def push(self, item: Any, priority: Any) -> None:
        heapq.heappush(self.heap, (priority, self.count, item))
        self.count += 1

    def pop(self) -> Tuple[Any, Any]:
        """Returns (priority, item)."""
        priority, _, item = heapq.heappop(self.heap)
        return priority, item

    def isEmpty(self) -> bool:
        return not self.heap

    def update(self, item: Any, priority: Any) -> None:
        """Lowers the priority of an equal item, or pushes the item if there is none."""
        for index, (old_priority, age, old) in enumerate(self.heap):
            if old == item:
                if priority < old_priority:
                    self.heap[index] = (priority, age, item)
                    heapq.heapify(self.heap)
                return
        PriorityQueue.push(self, item, priority)


class PriorityQueueWithFunction(PriorityQueue):
    """A PriorityQueue that works out each item's priority."""

    def __init__(self, priorityFunction: Callable[[Any], Any]) -> None:
        super().__init__()
        self.priorityFunction = priorityFunction

    def push(self, item: Any) -> None:  # type: ignore[override]
        super().push(item, self.priorityFunction(item))


class Counter(Dict[Any, Any]):
    """A dict in which a missing key reads as 0."""

    def __missing__(self, key: Any) -> int:
        self[key] = 0
        return 0

    def totalCount(self) -> Any:
        return sum(self.values())

    def normalize(self) -> None:
        total = self.totalCount()
        if total != 0:
            self.divideAll(total)

    def divideAll(self, divisor: float) -> None:
        for key in self:
            self[key] /= float(divisor)

    def incrementAll(self, keys: Sequence[Any], count: Any) -> None:
        for key in keys:
            self[key] += count

    def argMax(self) -> Any:
        return max(self, key=self.__getitem__, default=None)

    def sortedKeys(self) -> List[Any]:
        return sorted(self, key=lambda key: -self[key])

    def copy(self) -> "Counter":
        return Counter(self)

    def __add__(self, other: Dict[Any, Any]) -> "Counter":
        return Counter({key: self.get(key, 0) + other.get(key, 0) for key in [*self, *other]})

    def __sub__(self, other: Dict[Any, Any]) -> "Counter":
        return Counter({key: self.get(key, 0) - other.get(key, 0) for key in [*self, *other]})

    def __mul__(self, other: Dict[Any, Any]) -> Any:
        """Returns the dot product."""
        return sum(value * other[key] for key, value in self.items() if key in other)


def manhattanDistance(xy1: Sequence[Any], xy2: Sequence[Any]) -> Any:
    return abs(xy1[0] - xy2[0]) + abs(xy1[1] - xy2[1])


def nearestPoint(pos: Sequence[float]) -> Tuple[int, int]:
    return int(pos[0] + 0.5), int(pos[1] + 0.5)


def sign(x: float) -> int:
    return 1 if x >= 0 else -1


def arrayInvert(array: Sequence[Sequence[Any]]) -> List[List[Any]]:
    """Returns the transpose."""
    return [list(row) for row in zip(*array)]


def matrixAsList(matrix: Sequence[Sequence[Any]], value: Any = True) -> List[Tuple[int, int]]:
    return [(i, j) for i, row in enumerate(matrix) for j, cell in enumerate(row) if cell == value]


def normalize(vectorOrCounter: Any) -> Any:
    """Returns a Counter or a list scaled to a sum of 1, or the argument itself if its sum is 0."""
    if isinstance(vectorOrCounter, Counter):
        scaled = vectorOrCounter.copy()
        scaled.normalize()
        return scaled
    total = float(sum(vectorOrCounter))
    return [weight / total for weight in vectorOrCounter] if total else vectorOrCounter


def nSample(distribution: Sequence[float], values: Sequence[Any], n: int) -> List[Any]:
    """Draws n values by their weights, and lists them in the order of values."""
    return [values[i] for i in sorted(random.choices(range(len(distribution)), distribution, k=n))]


def sample(distribution: Any, values: Any = None) -> Any:
    return chooseFromDistribution(distribution) if isinstance(distribution, dict) else nSample(distribution, values, 1)[0]


def sampleFromCounter(ctr: Dict[Any, Any]) -> Any:
    return sample(ctr)


def getProbability(value: Any, distribution: Sequence[float], values: Sequence[Any]) -> float:
    return float(sum(chance for chance, other in zip(distribution, values) if other == value))


def flipCoin(p: float) -> bool:
    return random.random() < p


def chooseFromDistribution(distribution: Any) -> Any:
    """Draws a key of a Counter by its weight, or an element from a list of (probability, element)."""
    if isinstance(distribution, dict):
        return random.choices(list(distribution), list(distribution.values()))[0]
    weights, elements = zip(*distribution)
    return random.choices(elements, weights)[0]


def raiseNotDefined() -> None:
    raise NotImplementedError("this method has not been written yet")
