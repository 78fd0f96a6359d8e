"""Elementwise and reducing programs on one core, fused or in stages, with their inputs in L1."""

from pathlib import Path

from tests.timing.experiment import KERNELS, Experiment, Row, new_launch

MEASURED = "cycles_per_pass"
VARIANTS = {
    "sfpu_chain": ("fused", "unfused"),
    "fpu_sfpu": ("dstreuse", "sfpu", "unfused"),
    "fpu_chain": ("dstreuse", "unfused"),
    "reduce_recip": ("fused", "unfused"),
}


def experiment(row: Row, folder: Path) -> Experiment:
    expression = row.choice("expression", *VARIANTS)
    variant = row.choice("variant", *VARIANTS[expression])
    tiles, block, passes = (row.number(name) for name in ("tiles", "block", "passes"))
    if min(tiles, block, passes) < 1:
        raise ValueError("`tiles`, `block` and `passes` should be positive")
    launch = new_launch(row, folder)
    launch.cb(0, tiles)
    formats = launch.program["cbs"][0]["formats"]  # The inputs share their bytes, which leaves room for long rows.
    formats += [{**formats[0], "index": cb} for cb in (1, 2)]
    for cb in (16, 24, 25):
        launch.cb(cb, 1 if expression == "reduce_recip" else tiles)
    launch.kernel(
        KERNELS / "compute_chains.cpp",
        "compute",
        compile_time_args=[tiles, block, passes],
        defines={"CHAIN": f"{expression}_{variant}"},
    )
    return Experiment(launch, lambda case: case["cycles"] / passes)
