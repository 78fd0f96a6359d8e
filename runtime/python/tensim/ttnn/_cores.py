"""Cores, rectangles of them, and sets of rectangles. None of these can be changed."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .._diagnostics import BadInput
from ._fields import instance, words

Point = tuple[int, int]


class CoreCoord:
    def __init__(self, x: int | Sequence[int] | CoreCoord, y: int | None = None) -> None:
        given = x._point if isinstance(x, CoreCoord) else x if y is None else (x, y)
        if not isinstance(given, Sequence) or len(given) != 2:
            raise TypeError(f"expected a CoreCoord or (x, y), not {given!r}")
        column, row = words(given)  # type: ignore[arg-type]
        self._point: Point = (column, row)

    @property
    def x(self) -> int:
        return self._point[0]

    @property
    def y(self) -> int:
        return self._point[1]

    def __eq__(self, other: object) -> bool:
        return self._point == (other._point if isinstance(other, CoreCoord) else other)

    def __hash__(self) -> int:
        return hash(self._point)

    def __repr__(self) -> str:
        return f"{self.x}-{self.y}"


@dataclass(frozen=True, kw_only=True)
class CoreGrid:
    x: int
    y: int

    @property
    def num_cores(self) -> int:
        return self.x * self.y


@dataclass(frozen=True)
class CoreRange:
    """Both corners are included."""

    start: CoreCoord
    end: CoreCoord

    def __init__(self, start: CoreCoord | Point, end: CoreCoord | Point) -> None:
        vars(self).update(start=CoreCoord(start), end=CoreCoord(end))
        if self.end.x < self.start.x or self.end.y < self.start.y:
            raise BadInput(f"the core range {self} ends before it starts")

    def grid_size(self) -> CoreCoord:
        return CoreCoord(self.end.x - self.start.x + 1, self.end.y - self.start.y + 1)

    def contains(self, core: CoreCoord | Point | CoreRange | CoreRangeSet) -> bool:
        return CoreRangeSet([self]).contains(core)

    def __repr__(self) -> str:
        return f"[{self.start} - {self.end}]"


def corners(rectangle: CoreRange) -> tuple[int, int, int, int]:
    return (*rectangle.start._point, *rectangle.end._point)


def points_in(rectangle: CoreRange, row_wise: bool = True) -> list[Point]:
    x0, y0, x1, y1 = corners(rectangle)
    columns, rows = range(x0, x1 + 1), range(y0, y1 + 1)
    return [(x, y) for y in rows for x in columns] if row_wise else list(itertools.product(columns, rows))


def outside(rectangle: CoreRange, hole: CoreRange) -> list[CoreRange]:
    """What is left of a rectangle: whole columns on either side of the hole, then the parts above and below it."""
    x0, y0, x1, y1 = corners(rectangle)
    left, top = max(x0, hole.start.x), max(y0, hole.start.y)
    right, bottom = min(x1, hole.end.x), min(y1, hole.end.y)
    if left > right or top > bottom:
        return [rectangle]
    parts = [(x0, y0, left - 1, y1), (right + 1, y0, x1, y1), (left, y0, right, top - 1), (left, bottom + 1, right, y1)]
    return [CoreRange((a, b), (c, d)) for a, b, c, d in parts if a <= c and b <= d]


class CoreRangeSet:
    """A list of rectangles keeps its order, which decides where shards go. A set is sorted."""

    MAX_CORES = 1 << 16

    def __init__(self, core_ranges: Iterable[CoreRange]) -> None:
        ranges = [instance(CoreRange)(rectangle) for rectangle in core_ranges]
        self._ranges = tuple(sorted(ranges, key=corners) if isinstance(core_ranges, set | frozenset) else ranges)
        count = sum(size.x * size.y for size in map(CoreRange.grid_size, ranges))
        if count > self.MAX_CORES:
            raise BadInput(f"{self} has {count} cores, and the limit is {self.MAX_CORES}")
        self._points = frozenset(point for rectangle in ranges for point in points_in(rectangle))
        if len(self._points) != count:
            raise BadInput(f"the core ranges {self} overlap")

    def ranges(self) -> list[CoreRange]:
        return list(self._ranges)

    def num_cores(self) -> int:
        return len(self._points)

    def size(self) -> int:
        """The number of rectangles."""
        return len(self._ranges)

    def empty(self) -> bool:
        return not self._ranges

    def contains(self, core: CoreCoord | Point | CoreRange | CoreRangeSet) -> bool:
        if isinstance(core, CoreRange):
            core = CoreRangeSet([core])
        return core._points <= self._points if isinstance(core, CoreRangeSet) else CoreCoord(core) in self._points

    def bounding_box(self) -> CoreRange:
        if self.empty():
            raise BadInput("an empty CoreRangeSet has no bounding box")
        columns, rows = zip(*self._points, strict=True)
        return CoreRange((min(columns), min(rows)), (max(columns), max(rows)))

    def merge(self, other: CoreRangeSet) -> CoreRangeSet:
        """The union, as the longest runs of each row, where equal runs of adjacent rows are joined."""
        points = self._points | other._points
        top_of: dict[tuple[int, int, int], int] = {}  # By a rectangle's first column, last column and last row.
        for x, y in sorted(point for point in points if (point[0] - 1, point[1]) not in points):
            last = next(column for column in itertools.count(x) if (column + 1, y) not in points)
            top_of[x, last, y] = top_of.pop((x, last, y - 1), y)
        return CoreRangeSet({CoreRange((x, top), (last, y)) for (x, last, y), top in top_of.items()})

    def subtract(self, other: CoreRangeSet) -> CoreRangeSet:
        left = self.merge(self).ranges()
        for hole in other.merge(other).ranges():
            left = [part for rectangle in left for part in outside(rectangle, hole)]
        return CoreRangeSet(left)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CoreRangeSet) and self._ranges == other._ranges

    def __hash__(self) -> int:
        return hash(self._ranges)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self._ranges)) + "}"


def rectangles_of(cores: CoreRangeSet) -> list[tuple[int, int, int, int]]:
    """As a launch file writes them."""
    return [corners(rectangle) for rectangle in cores.ranges()]


def whole_grid(size: CoreCoord | CoreGrid) -> CoreRangeSet:
    return CoreRangeSet([CoreRange((0, 0), (size.x - 1, size.y - 1))])
