"""Multicast writes."""

from pathlib import Path

from tests.timing.experiment import KERNELS, Experiment, Row, cores_of, key_of, median_zone, mover, new_launch, noc_xy

MEASURED = "cycles"
TOGETHER = (
    ("pattern", *(f"{side}_{part}" for side in ("init", "target") for part in "xywh")),
    ("loopback", "init_x", "init_y"),
)


def for_trends(row: Row) -> bool:
    return row["pattern"].lower() in ("row_to_row", "column_to_column")


def alone(row: Row) -> bool:
    return len(cores_of(row.rectangle("init"))) == 1


def experiment(row: Row, folder: Path) -> Experiment:
    x0, y0, x1, y1 = row.rectangle("target")
    noc, loopback = row.number("noc"), row.number("loopback")
    start, end = ((x0, y0), (x1, y1)) if noc == 0 else ((x1, y1), (x0, y0))
    receivers = cores_of([x0, y0, x1, y1])
    launch = new_launch(row, folder)
    launch.kernel(
        KERNELS / "multicast.cpp",
        mover(0, noc),
        [row.rectangle("init")],
        compile_time_args=[row.number("linked"), loopback, row.number("transactions"), row.number("bytes")],
        runtime_args={
            key_of(core): [*noc_xy(start), *noc_xy(end), len(receivers) - (core in receivers and not loopback)]
            for core in cores_of(row.rectangle("init"))
        },
    )
    return Experiment(launch, median_zone)
