"""Captures every launch of each operation, and replays them with `tensim run --backend ttnn`.

    python -m tests.ops.backend [--tensim PATH] [-k REGEX]

Each capture expects the model's bits, so a pass shows that the library's kernels give the same on ttnn. It needs the
reference stack and takes minutes, so it is not in CI.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import tensim
import tensim.ttnn as ttnn
from tensim import ops
from tests.support.launch import ROOT


def cases(device: ttnn.Device) -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(1)

    def tiles(*shape: int, dtype: Any = ttnn.bfloat16, layout: Any = ttnn.TILE_LAYOUT) -> ttnn.Tensor:
        return ttnn.from_torch(rng.standard_normal(shape, np.float32), dtype, layout=layout, device=device)

    def rows(*shape: int, dtype: Any = ttnn.bfloat16) -> ttnn.Tensor:
        return tiles(*shape, dtype=dtype, layout=ttnn.ROW_MAJOR_LAYOUT)

    return {
        "tilize packer": lambda: ops.tilize(rows(2, 50, 200), form="packer", block=4, cores=2, pad_value=1.5),
        "tilize staged": lambda: ops.tilize(
            rows(3, 70, 48, dtype=ttnn.float32), start=[1, 5, 4], form="staged", cores=2
        ),
        "tilize movement": lambda: ops.tilize(rows(2, 50, 90), start=[0, 3, 5], form="movement"),
        "untilize packer": lambda: ops.untilize(tiles(70, 400), form="packer", split="both", block=4, cores=4),
        "untilize float32": lambda: ops.untilize(tiles(40, 200, dtype=ttnn.float32), form="packer", split="height"),
        "untilize movement": lambda: ops.untilize(tiles(40, 70), form="movement", split="width"),
        "fill": lambda: (ops.fill([5000], 2.5, device), ops.fill([2, 64], -1, device)),
        "fill block float": lambda: ops.fill([40, 41], 7.03, device, dtype=ttnn.bfloat8_b),
        "sum": lambda: ttnn.sum(tiles(2, 3, 40, 70), (1, 3)),
        "sum linear": lambda: ops.sum(rows(5000)),
        "mean": lambda: ttnn.mean(rows(400, 40, dtype=ttnn.float32), 0),
        "max": lambda: ttnn.max(tiles(40, 70), 0),
        "add": lambda: ttnn.add(tiles(40, 70), tiles(1, 70)),
        "subtract": lambda: ttnn.subtract(tiles(40, 70, dtype=ttnn.float32), 0.3),
        "multiply": lambda: ttnn.multiply(tiles(40, 70), tiles(40, 1)),
        "scaled sum": lambda: ops.scaled_sum(tiles(64, 160), tiles(64, 160), tiles(64, 160), tiles(64, 1), cores=2),
        "matmul": lambda: ops.matmul(tiles(200, 300), tiles(300, 230), cores=6),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tensim", type=Path, default=ROOT / "build" / "tensim")
    parser.add_argument("-k", default="", metavar="REGEX")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with tensim.options(grid=(13, 10)), ttnn.manage_device(0) as device:
            for name, run in cases(device).items():
                if re.search(arguments.k, name):
                    os.environ["TENSIM_CAPTURE"] = str(Path(folder, name.replace(" ", "_")))
                    run()
        os.environ.pop("TENSIM_CAPTURE", None)
        return subprocess.call([arguments.tensim, "run", folder, "--backend", "ttnn", "--grid", "13x10"])


if __name__ == "__main__":
    sys.exit(main())
