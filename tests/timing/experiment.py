"""A row of measurements, and the launch that repeats it."""

import csv
import io
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tests.support.launch import Json, Launch

KERNELS = Path(__file__).parent / "kernels"
# Source A ran with fast dispatch, and source B with slow dispatch.
FAST_DISPATCH = (11, 10)
SLOW_DISPATCH = (12, 10)
DRAM_BANKS = 8
FIDELITIES = ("LoFi", "HiFi2", "HiFi3", "HiFi4")

Core = tuple[int, int]


@dataclass(frozen=True)
class Row:
    table: str
    index: int
    cells: dict[str, str]
    siblings: Sequence["Row"] = field(repr=False)  # Every row of the table.

    def __getitem__(self, column: str) -> str:
        if column not in self.cells:
            raise ValueError(f"there is no column `{column}`")
        return self.cells[column]

    def number(self, column: str) -> int:
        try:
            return int(self[column])
        except ValueError:
            raise ValueError(f"`{column}` is `{self[column]}`, and should be a whole number") from None

    def choice(self, column: str, *allowed: str) -> str:
        for value in allowed:
            if self[column].lower() == value.lower():
                return value
        raise ValueError(f"`{column}` is `{self[column]}`, and should be one of {', '.join(allowed)}")

    def core(self, prefix: str) -> Core:
        return self.number(f"{prefix}_x"), self.number(f"{prefix}_y")

    def rectangle(self, prefix: str) -> list[int]:
        """Inclusive corners, as a launch file has them."""
        x, y = self.core(prefix)
        return [x, y, x + self.number(f"{prefix}_w") - 1, y + self.number(f"{prefix}_h") - 1]

    @property
    def reads(self) -> int:
        return int(self.choice("direction", "read", "write") == "read")

    @property
    def held_out(self) -> bool:
        return self.index % 4 == 3


def read_table(path: Path) -> list[Row]:
    text = path.read_text(encoding="utf-8-sig")
    lines = [[cell.strip() for cell in line] for line in csv.reader(io.StringIO(text)) if any(line)]
    rows: list[Row] = []
    for index, line in enumerate(lines[1:]):
        cells = {name.lower(): cell for name, cell in zip(lines[0], line, strict=False)}
        rows.append(Row(path.stem, index, cells, rows))
    return rows


@dataclass(frozen=True)
class Experiment:
    launch: Launch
    figure: Callable[[Json], float]  # From the case's entry in the report.
    grid: tuple[int, int] = FAST_DISPATCH
    timing_only: bool = True  # False if the kernels steer by data that a transfer brings.


def new_launch(row: Row, folder: Path) -> Launch:
    return Launch(folder / f"{row.table}.{row.index}.json", ", ".join(map(" = ".join, row.cells.items())))


def zone_cycles(case: Json, name: str = "timed") -> list[int]:
    cycles = [zone["cycles"] for zone in case["zones"] if zone["name"] == name]
    if not cycles:
        raise ValueError(f"the run has no zone `{name}`")
    return cycles


def median_zone(case: Json) -> float:
    return statistics.median(zone_cycles(case))


def row_major(count: int, grid: tuple[int, int]) -> list[Core]:
    return [(index % grid[0], index // grid[0]) for index in range(count)]


def cores_of(rectangle: Sequence[int]) -> list[Core]:
    """Column by column."""
    x0, y0, x1, y1 = rectangle
    return [(x, y) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1)]


def single(cores: Sequence[Core]) -> list[list[int]]:
    return [[*core, *core] for core in cores]


def key_of(core: Core) -> str:
    return f"{core[0]},{core[1]}"


def noc_xy(core: Core) -> list[Json]:
    return [{"noc_x": list(core)}, {"noc_y": list(core)}]


def mover(processor: int, noc: int) -> Json:
    """Processor 0 is BRISC."""
    return {"kind": "data_movement", "processor": processor, "noc": noc}
