"""Whole programs that read, write or copy an interleaved tensor."""

from pathlib import Path

from tests.support.launch import accessor, address
from tests.timing.experiment import KERNELS, Core, Experiment, Row, key_of, mover, new_launch, row_major, single

MEASURED = "cycles"
TOGETHER = (("source", "destination"), ("op", "source", "destination"))


def alone(row: Row) -> bool:
    return row.number("cores") == 1 and row["op"].lower() != "copy"


def placed_cores(row: Row, grid: Core) -> list[Core]:
    placement = row.choice("placement", "row", "column", "diagonal", "grid")
    if placement == "grid":
        return row_major(row.number("cores"), grid)
    return [(i * (placement != "column"), i * (placement != "row")) for i in range(row.number("cores"))]


def experiment(row: Row, folder: Path) -> Experiment:
    width, height = map(int, row["card_grid"].lower().split("x"))
    cores, tiles, block = placed_cores(row, (width, height)), row.number("tiles"), row.number("block")
    each, rest = divmod(tiles, len(cores))
    bounds = [index * each + min(index, rest) for index in range(len(cores) + 1)]
    op, noc = row.choice("op", "read", "write", "copy"), row.number("noc")
    sides = {
        "read": [("source", noc)],
        "write": [("destination", noc)],
        "copy": [("source", noc), ("destination", 1 - noc)],
    }

    launch = new_launch(row, folder)
    launch.cb(0, 2 * block, cores=single(cores))
    for side, its_noc in sides[op]:
        reads = int(side == "source")
        memory = row.choice(side, "dram", "l1")
        launch.spec["tensors"][side] = {"shape": [32 * tiles, 32], "dtype": "bfloat16", "memory": memory}
        launch.kernel(
            KERNELS / "copy_pages.cpp",
            mover(reads, its_noc),
            single(cores),
            compile_time_args=[reads, int(op != "copy"), block, accessor(side)],
            common_runtime_args=[address(side), row.number("passes")],
            runtime_args={key_of(core): bounds[index : index + 2] for index, core in enumerate(cores)},
        )
    return Experiment(launch, lambda case: case["cycles"], (width, height))
