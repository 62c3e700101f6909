"""Stands in for SnakePVP's module of helpers."""

import copy
import functools
import itertools
import math
import random
from typing import Any, Callable, Iterable, Iterator, List, Sequence, Tuple


def foldr(f: Callable[[Any, Any], Any], a: Any, xs: Iterable[Any]) -> Any:
    """Folds from the left, whatever its name says."""
    return functools.reduce(f, xs, a)


def foldr1(f: Callable[[Any, Any], Any], xs: Sequence[Any]) -> Any:
    return functools.reduce(f, xs[1:], xs[0])


def fmap(f: Callable[[Any], Any], xs: Iterable[Any]) -> List[Any]:
    return list(map(f, xs))


def flatten(nested: Iterable[Iterable[Any]]) -> Iterator[Any]:
    return itertools.chain.from_iterable(nested)


def shuffled(xs: List[Any]) -> List[Any]:
    """Returns a copy in random order."""
    result = copy.copy(xs)
    random.shuffle(result)
    return result


def bump(r: float) -> float:
    """Returns the standard bump function, which falls smoothly to 0 at 1."""
    if r >= 1:
        return 0
    return math.exp(1 / (r**2 - 1))


def pop_split(xs: List[Any], i: int) -> Tuple[Any, List[Any]]:
    """Removes an item, and returns it with the list."""
    return xs.pop(i), xs
