"""The cost of issuing reads."""

from pathlib import Path

from tests.timing.experiment import (
    KERNELS,
    SLOW_DISPATCH,
    Experiment,
    Row,
    median_zone,
    mover,
    new_launch,
    noc_xy,
    row_major,
)

MEASURED = "cycles"
TOGETHER = (("source_x", "source_y"),)
FROM, TO, SPAN = 0xC0000, 0x40000, 0x40000


def alone(_row: Row) -> bool:
    return True


def experiment(row: Row, folder: Path) -> Experiment:
    count = row.number("sources")
    sources = [row.core("source")] if count == 1 else row_major(count + 1, SLOW_DISPATCH)[1:]
    counts = [row.number(column) for column in ("transactions", "bytes", "src_stride", "dst_stride")]
    launch = new_launch(row, folder)
    launch.kernel(
        KERNELS / "read_issue.cpp",
        mover(0, 0),
        compile_time_args=[row.number("stateful")],
        runtime_args={"0,0": [*counts, count, FROM, TO, SPAN, *(word for core in sources for word in noc_xy(core))]},
    )
    return Experiment(launch, median_zone, SLOW_DISPATCH)
