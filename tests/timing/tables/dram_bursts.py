"""Bursts to and from the same few DRAM addresses."""

from pathlib import Path

from tests.support.launch import Json, accessor, address
from tests.timing.experiment import (
    DRAM_BANKS,
    FAST_DISPATCH,
    KERNELS,
    Experiment,
    Row,
    key_of,
    mover,
    new_launch,
    noc_xy,
    row_major,
    single,
    zone_cycles,
)

MEASURED = "cycles"


def alone(row: Row) -> bool:
    return row.number("cores") == 1


def span(case: Json) -> float:
    """From the first core's start to the last one's end. docs/timing.md says why this is not the median."""
    starts = zone_cycles(case, "meeting")
    return max(start + cycles for start, cycles in zip(starts, zone_cycles(case), strict=True)) - min(starts)


def experiment(row: Row, folder: Path) -> Experiment:
    cores, size = row_major(row.number("cores"), FAST_DISPATCH), row.number("bytes")
    moves_on = row.choice("banks", "one_bank", "interleaved") == "interleaved"
    launch = new_launch(row, folder)
    launch.spec["tensors"]["pages"] = {"shape": [DRAM_BANKS, size // 2], "dtype": "bfloat16", "layout": "row_major"}
    launch.program["semaphores"] = [{"id": 0, "cores": single(cores)}]
    launch.kernel(
        KERNELS / "dram_burst.cpp",
        mover(row.reads, row.number("noc")),
        single(cores),
        compile_time_args=[row.reads, int(moves_on), row.number("transactions"), size, accessor("pages")],
        common_runtime_args=[address("pages"), *noc_xy((0, 0)), len(cores)],
        runtime_args={key_of(core): [index % DRAM_BANKS] for index, core in enumerate(cores)},
    )
    return Experiment(launch, span)
