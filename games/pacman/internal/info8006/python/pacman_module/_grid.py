"""Grids of truth values, indexed [x][y]."""

from typing import Any, Iterator, List, Tuple

MAX_WRITTEN_CELLS = 16


class Grid:
    """A grid whose columns are lists. Its hash is that of its cells as the bits of an integer."""

    def __init__(self, width: int, height: int, initialValue: bool = False) -> None:
        self.width, self.height = width, height
        self.data = [[initialValue] * height for _ in range(width)]

    def __getitem__(self, x: int) -> List[bool]:
        return self.data[x]

    def __setitem__(self, x: int, column: List[bool]) -> None:
        self.data[x] = column

    def __iter__(self) -> Iterator[List[bool]]:
        return iter(self.data)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Grid) and self.data == other.data

    def __hash__(self) -> int:
        return hash(sum(1 << x * self.height + y for x, y in self.asList()))

    def __str__(self) -> str:
        return "\n".join("".join(str(column[y])[0] for column in self.data) for y in reversed(range(self.height)))

    def _with(self, data: List[List[bool]]) -> "Grid":
        grid = Grid(0, self.height)
        grid.width = self.width
        grid.data = data
        return grid

    def copy(self) -> "Grid":
        return self._with([column[:] for column in self.data])

    def deepCopy(self) -> "Grid":
        return self.copy()

    def shallowCopy(self) -> "Grid":
        return self._with(self.data)

    def count(self, item: bool = True) -> int:
        return sum(column.count(item) for column in self.data)

    def asList(self, key: bool = True) -> List[Tuple[int, int]]:
        return [(x, y) for x, column in enumerate(self.data) for y, cell in enumerate(column) if cell == key]


class Column(List[bool]):
    """A column of a BitGrid, which tells it of any change."""

    __slots__ = ("grid",)
    grid: "BitGrid"

    def __setitem__(self, y: Any, value: Any) -> None:
        self.grid.changed = True
        super().__setitem__(y, value)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return list, (self[:],)


class BitGrid(Grid):
    """The grid that a state hands out. A search hashes and compares thousands of them, so it
    answers from its bits, and makes its columns only when they are asked for. The rules read
    the bits alone: an agent that changes the cells changes nothing else."""

    def __init__(self, width: int, height: int, bits: int) -> None:
        self.width = width
        self.height = height
        self.bits = bits
        self.changed = False

    def __getattr__(self, name: str) -> Any:
        if name != "data":
            raise AttributeError(f"'Grid' object has no attribute {name!r}")
        self.data = []
        for x in range(self.width):
            bits = self.bits >> x * self.height
            column = Column([bits >> y & 1 == 1 for y in range(self.height)])
            column.grid = self
            self.data.append(column)
        return self.data

    def __setitem__(self, x: int, column: List[bool]) -> None:
        self.changed = True
        self.data[x] = column

    def __eq__(self, other: object) -> bool:
        if isinstance(other, BitGrid) and not (self.changed or other.changed):
            return self.bits == other.bits
        return super().__eq__(other)

    def __hash__(self) -> int:
        return super().__hash__() if self.changed else hash(self.bits)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return BitGrid, (self.width, self.height, self.bits), {"changed": True, "data": self.copy().data} if self.changed else None

    def count(self, item: bool = True) -> int:
        return bin(self.bits).count("1") if item is True and not self.changed else super().count(item)

    def asList(self, key: bool = True) -> List[Tuple[int, int]]:
        if key is not True or self.changed:
            return super().asList(key)
        cells = []
        rest = self.bits
        while rest:
            cells.append(divmod((rest & -rest).bit_length() - 1, self.height))
            rest &= rest - 1
        return cells


def write_grid(grid: Grid, depth: int, most: int) -> str:
    """Returns the text of a grid for the variables pane: its true cells, or their number if they are many or lie deep in a value."""
    count = grid.count()
    if count > (MAX_WRITTEN_CELLS if depth > 0 else 2):
        return f"Grid(…{count})"
    return f"Grid({', '.join(map(str, grid.asList()))})"
