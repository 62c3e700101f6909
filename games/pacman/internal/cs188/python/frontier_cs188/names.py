"""Editions spell one name in several ways, such as getSuccessors and get_successors."""

from typing import List


def fold(name: str) -> str:
    return name.replace("_", "").lower()


def spellings(owner: object, *names: str) -> List[str]:
    """Returns an object's own spellings of those names that it has, in their order."""
    own = {fold(name): name for name in dir(owner)}
    return [own[fold(name)] for name in names if fold(name) in own]
