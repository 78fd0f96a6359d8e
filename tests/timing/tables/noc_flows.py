"""Flows between given cores, which run together."""

from pathlib import Path

from tests.support.launch import Json
from tests.timing.experiment import KERNELS, SLOW_DISPATCH, Experiment, Row, key_of, mover, new_launch, noc_xy, single

MEASURED = "cycles"
TOGETHER = (("init_x", "init_y", "target_x", "target_y"),)
HERE, THERE = 0x40000, 0xC0000


def alone(row: Row) -> bool:
    return row.number("flows") == 1


def arguments_of(flow: Row) -> list[int | Json]:
    counts = [flow.number(column) for column in ("write_vc", "transactions", "bytes")]
    return [flow.reads, *counts, HERE, *noc_xy(flow.core("target")), THERE]


def experiment(row: Row, folder: Path) -> Experiment:
    flows = {flow.core("init"): flow for flow in row.siblings if flow["case"] == row["case"]}
    if len(flows) != row.number("flows"):
        raise ValueError(f"the table has {len(flows)} of this case's {row['flows']} flows")
    launch = new_launch(row, folder)
    # All cores start at once here, so they need no rendezvous.
    launch.kernel(
        KERNELS / "flow.cpp",
        mover(0, 0),
        single(list(flows)),
        runtime_args={key_of(core): arguments_of(flow) for core, flow in flows.items()},
    )

    def figure(case: Json) -> float:
        return float(next(zone["cycles"] for zone in case["zones"] if tuple(zone["core"]) == row.core("init")))

    return Experiment(launch, figure, SLOW_DISPATCH)
