"""The kind of enumeration that MLGame's commands and statuses are."""

from enum import Enum as Enum
from enum import auto as auto
from typing import Any, List


class StringEnum(str, Enum):
    """Its members are strings, and auto() gives each its own name."""

    def _generate_next_value_(name: Any, start: int, count: int, last_values: List[Any]) -> Any:  # type: ignore[override]
        return name

    def __str__(self) -> str:
        return str(self.value)

    def __hash__(self) -> int:
        return hash(self.value)
