"""Reads and writes between L1s, from one pair to all-to-all."""

from pathlib import Path

from tests.timing.experiment import KERNELS, Experiment, Row, cores_of, median_zone, mover, new_launch, noc_xy

MEASURED = "cycles"
TOGETHER = (
    ("direction", "pattern", "noc"),
    ("pattern", *(f"{side}_{part}" for side in ("init", "target") for part in "xywh")),
)


def alone(row: Row) -> bool:
    return len(cores_of(row.rectangle("init"))) == 1


def experiment(row: Row, folder: Path) -> Experiment:
    initiators = cores_of(row.rectangle("init"))
    targets = [core for core in cores_of(row.rectangle("target")) if [core] != initiators] or initiators
    counts = [row.number("stateful"), len(targets), row.number("transactions_per_target"), row.number("bytes")]
    launch = new_launch(row, folder)
    launch.kernel(
        KERNELS / "unicast.cpp",
        mover(row.reads, row.number("noc")),
        [row.rectangle("init")],
        compile_time_args=[row.reads, *counts],
        common_runtime_args=[word for core in targets for word in noc_xy(core)],
    )
    return Experiment(launch, median_zone)
