"""A whole matmul on one core, with both operands in L1."""

from pathlib import Path

from tests.timing.experiment import KERNELS, Experiment, Row, new_launch

MEASURED = "cycles_per_pass"
TOGETHER = [("subblock_h", "subblock_w")]


def experiment(row: Row, folder: Path) -> Experiment:
    sizes = [row.number(name) for name in ("m_tiles", "n_tiles", "k_tiles", "subblock_h", "subblock_w", "passes")]
    m, n, k, height, width, passes = sizes
    if min(sizes) < 1 or m % height != 0 or n % width != 0 or height * width > 8:
        raise ValueError(f"subblocks of {height} x {width} must divide {m} x {n} tiles, and fit DEST")
    launch = new_launch(row, folder)
    launch.cb(0, m * k)
    launch.cb(1, k * n)
    launch.cb(16, m * n)
    config = {"kind": "compute", "math_fidelity": "HiFi2"}
    launch.kernel(KERNELS / "matmul_block.cpp", config, compile_time_args=sizes)
    return Experiment(launch, lambda case: case["cycles"] / passes)
