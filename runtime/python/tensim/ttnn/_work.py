"""Dealing work to cores, in ttnn's order: column by column, unless `row_wise`."""

import itertools
from typing import Any, overload

from .._diagnostics import BadInput
from ._cores import CoreCoord, CoreRange, CoreRangeSet, Point, points_in, whole_grid
from ._fields import word


def corerange_to_cores(
    core_range_set: CoreRangeSet, max_cores: int | None = None, row_wise: bool = False
) -> list[CoreCoord]:
    cores = [CoreCoord(point) for rectangle in core_range_set.ranges() for point in points_in(rectangle, row_wise)]
    return cores[:max_cores]


@overload
def grid_to_cores(num_cores: int, grid_size_x: int, grid_size_y: int, row_wise: bool = False) -> list[CoreCoord]: ...
@overload
def grid_to_cores(start: CoreCoord, end: CoreCoord, row_wise: bool = False) -> list[CoreCoord]: ...
def grid_to_cores(*arguments: Any, **keywords: Any) -> list[CoreCoord]:
    def by_count(num_cores: int, grid_size_x: int, grid_size_y: int, row_wise: bool = False) -> list[CoreCoord]:
        return corerange_to_cores(
            num_cores_to_corerangeset(num_cores, (grid_size_x, grid_size_y), row_wise), None, row_wise
        )

    def by_corners(start: CoreCoord, end: CoreCoord, row_wise: bool = False) -> list[CoreCoord]:
        return corerange_to_cores(CoreRangeSet([CoreRange(start, end)]), None, row_wise)

    has_corners = "start" in keywords or (bool(arguments) and isinstance(arguments[0], CoreCoord | tuple))
    return by_corners(*arguments, **keywords) if has_corners else by_count(*arguments, **keywords)


def stretch_of(cores: CoreRangeSet, first: int, count: int, row_wise: bool) -> CoreRangeSet:
    """Consecutive cores, as rows or columns, of which those that lie side by side with the same ends are joined."""
    if first + word(count) > cores.num_cores():
        raise BadInput(f"{count} cores are wanted, and there are {cores.num_cores() - first}")
    along, across = (0, 1) if row_wise else (1, 0)
    walk = [(index, point) for index, area in enumerate(cores.ranges()) for point in points_in(area, row_wise)]
    found: list[tuple[Point, Point]] = []
    for _, group in itertools.groupby(walk[first : first + count], lambda step: (step[0], step[1][across])):
        line = [point for _, point in group]
        start, end = line[0], line[-1]
        if found:
            near, far = found[-1]
            if (near[along], far[along], far[across] + 1) == (start[along], end[along], start[across]):
                start = found.pop()[0]
        found.append((start, end))
    return CoreRangeSet([CoreRange(start, end) for start, end in found])


def num_cores_to_corerangeset(
    target_num_cores: int, grid_size: CoreCoord | Point, row_wise: bool = False
) -> CoreRangeSet:
    return stretch_of(whole_grid(CoreCoord(grid_size)), 0, target_num_cores, row_wise)


def num_cores_to_corerangeset_in_subcoregrids(
    start_core: CoreCoord, target_num_cores: int, sub_core_grids: CoreRangeSet, row_wise: bool = False
) -> CoreRangeSet:
    if not sub_core_grids.contains(start_core):
        raise BadInput(f"the start core {start_core} is not in {sub_core_grids}")
    first = corerange_to_cores(sub_core_grids, None, row_wise).index(start_core)
    return stretch_of(sub_core_grids, first, target_num_cores, row_wise)


def split_work_to_cores(
    core_grid: CoreRangeSet | CoreCoord | Point | None = None,
    units_to_divide: int | None = None,
    row_wise: bool = False,
    *,
    grid_size: CoreCoord | None = None,
) -> tuple[int, CoreRangeSet, CoreRangeSet, CoreRangeSet, int, int]:
    """Returns the number of cores, all of them, two groups, and the units for each core of either group."""
    given = grid_size if core_grid is None else core_grid
    if given is None or units_to_divide is None:
        raise TypeError("split_work_to_cores needs the cores and units_to_divide")
    cores = given if isinstance(given, CoreRangeSet) else whole_grid(CoreCoord(given))
    none = CoreRangeSet([])
    if word(units_to_divide) == 0:
        return 0, none, none, none, 0, 0
    if cores.empty():
        raise BadInput("there are no cores to split the work to")
    count = min(units_to_divide, cores.num_cores())
    used = cores if count == cores.num_cores() else stretch_of(cores, 0, count, row_wise)
    share, busier = divmod(units_to_divide, count)
    if busier == 0:
        return count, used, used, none, share, 0
    groups = stretch_of(cores, 0, busier, row_wise), stretch_of(cores, busier, count - busier, row_wise)
    return count, used, *groups, share + 1, share
