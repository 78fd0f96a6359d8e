"""The sustained rate of DRAM."""

from pathlib import Path

from tests.timing.experiment import (
    DRAM_BANKS,
    KERNELS,
    SLOW_DISPATCH,
    Experiment,
    Row,
    key_of,
    mover,
    new_launch,
    row_major,
    single,
    zone_cycles,
)

MEASURED = "slowest_cycles"
FIRST_SLICE, SLICES = 0x200000, 16


def alone(row: Row) -> bool:
    return row.number("cores") == 1


def experiment(row: Row, folder: Path) -> Experiment:
    cores = row_major(row.number("cores"), SLOW_DISPATCH)
    banks = 1 if row.choice("banks", "bank0", "core_mod_8") == "bank0" else DRAM_BANKS
    transactions, size = row.number("transactions"), row.number("bytes")
    launch = new_launch(row, folder)
    # All cores start at once here, so they need no rendezvous.
    launch.kernel(
        KERNELS / "dram_stream.cpp",
        mover(0, 0),
        single(cores),
        common_runtime_args=[row.reads, transactions, size],
        runtime_args={
            key_of(core): [index % banks, FIRST_SLICE + index % SLICES * transactions * size]
            for index, core in enumerate(cores)
        },
    )
    return Experiment(launch, lambda case: max(zone_cycles(case)), SLOW_DISPATCH)
