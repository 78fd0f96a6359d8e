"""Prints the model cycles of the kernel library under each strategy. They are simulated, and no card was involved.

PYTHONPATH=build/python python -m tests.bench.operations
"""

import argparse
import json
import math
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

import tensim
import tensim.ttnn as ttnn
from tensim import ops
from tests.conformance import workloads
from tests.support.launch import ROOT, SHARED

Plan = dict[str, Any]

SHAPES = {
    "wide": [(32, 1024), (32, 8192), (64, 16384), (128, 8192), (32, 65536)],
    "tall": [(1024, 32), (8192, 32), (4096, 128), (16384, 64)],
    "square": [(128, 128), (512, 512), (1024, 1024), (2048, 2048)],
    "prime": [(32, 32 * 251), (32 * 13, 32 * 13), (32 * 127, 32 * 11), (32 * 37, 32 * 37), (1009, 997)],
}
# Planes, pixels, channels, the pixels cropped from each end, and dtype.
MAPS = [
    (1, 32, 32, 0, "bfloat16"),
    (5, 50, 64, 0, "bfloat16"),
    (3, 50, 96, 5, "bfloat16"),
    (2, 37, 48, 0, "float32"),
    (61, 45, 32, 0, "bfloat16"),
    (100, 200, 32, 0, "bfloat16"),
    (50, 100, 128, 8, "float32"),
    (200, 200, 256, 0, "bfloat16"),
]


def alternatives(operation: Callable[..., object], *arguments: Any, **keywords: Any) -> tuple[list[Plan], Plan]:
    """Each plan, simulated, and the one that the planner takes without `tune`."""
    operation(*arguments, **keywords)
    chosen = [plan["chosen"] for plan in tensim.last_run().report["steps"][0]["plans"]].index(True)
    operation(*arguments, tune=True, **keywords)
    plans = tensim.last_run().report["steps"][0]["plans"]
    return plans, plans[chosen]


def name_of(plan: Plan) -> str:
    return f"{plan['form']}, {plan['split']}, {plan['parts'][0]}x{plan['parts'][1]}, block {plan['block']}"


def fewest(plans: list[Plan], split: str, blocks: bool | None = None) -> int | None:
    fitting = [p for p in plans if (p["form"], p["split"]) == ("packer", split) and blocks in (None, p["block"] > 1)]
    return min((plan["simulated"] for plan in fitting), default=None)


def show(cells: list[object], last: str = "") -> None:
    print(
        f"{cells[0]:<24}" + "".join(f"{'-' if cell is None else cell:>11}" for cell in cells[1:]) + f"  {last}".rstrip()
    )


def untilize(device: ttnn.Device) -> None:
    print("untilize of bfloat16, in model cycles: each split one tile at a time, and then in blocks")
    show(
        ["shape", "height", "blocks", "width", "blocks", "both", "blocks", "chosen", "predicted", "over best", "h / w"]
    )
    worst = 1.0
    for kind, shapes in SHAPES.items():
        for height, width in shapes:
            plans, chosen = alternatives(
                ops.untilize, ttnn.empty([height, width], layout=ttnn.TILE_LAYOUT, device=device)
            )
            over = chosen["simulated"] / min(plan["simulated"] for plan in plans)
            worst = max(worst, over)
            each = [fewest(plans, split, blocks) for split in ("height", "width", "both") for blocks in (False, True)]
            gain = (fewest(plans, "height") or 0) / (fewest(plans, "width") or 1)
            figures = [chosen["simulated"], chosen["predicted"], f"{over - 1:.1%}", f"{gain:.2f}"]
            show([f"{kind} {height}x{width}", *each, *figures], name_of(chosen))
    print(f"The chosen plan is at most {worst - 1:.1%} over the best.")


def primes(device: ttnn.Device) -> None:
    print("\nuntilize of 512 rows by height, in model cycles, where the width is a prime number of tiles")
    show(["tiles across", "perfect", "with tail", "chosen", "over best"])
    worst = 1.0
    for tiles in (7, 11, 13, 37, 127):
        tensor = ttnn.empty([512, 32 * tiles], layout=ttnn.TILE_LAYOUT, device=device)
        plans, chosen = alternatives(ops.untilize, tensor, split="height", form="packer")
        perfect, tailed = ([plan["simulated"] for plan in plans if bool(plan["tail"]) == has] for has in (False, True))
        over = chosen["simulated"] / min(perfect + tailed)
        worst = max(worst, over)
        figures = [min(perfect), min(tailed, default=None), chosen["simulated"], f"{over - 1:.1%}"]
        show([tiles, *figures], f"block {chosen['block']}, tail {chosen['tail']}")
    print(f"The chosen plan is at most {worst - 1:.1%} over the best.")


def ktile_cycles(command: Path, planes: int, pixels: int, channels: int, margin: int, dtype: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        sizes: dict[str, Any] = {"planes": planes, "pixels": pixels, "channels": channels, "margins": (margin, margin)}
        cores = min(110, planes * math.ceil(pixels / 32))
        case = workloads.ktile(
            Path(folder, "k.json"), np.random.default_rng(0), cores=cores, width=11, dtype=dtype, **sizes
        )
        launch = json.loads(case.read_text())
        del launch["tensors"]["out"]["expect"]
        case.write_text(json.dumps(launch))
        report = Path(folder, "report.json")
        subprocess.run([command, "run", case, "--timing-only", "--report", report], check=True, capture_output=True)
        return int(json.loads(report.read_text())["cases"][0]["cycles"])


def tilize(device: ttnn.Device, command: Path) -> None:
    if not SHARED.is_dir():
        print("\n../shared is not there, so tilize is not compared with ktile_reader.cpp")
        return
    print("\ntilize against ktile_reader.cpp, in model cycles")
    show(["window", "ktile", "packer", "staged", "movement", "chosen", "predicted", "over best", "gain"])
    for planes, pixels, channels, margin, dtype in MAPS:
        rows = ttnn.empty([planes, pixels + 2 * margin, channels], getattr(ttnn, dtype), device=device)
        plans, chosen = alternatives(ops.tilize, rows, start=[0, margin, 0], shape=[planes, pixels, channels])
        theirs = ktile_cycles(command, planes, pixels, channels, margin, dtype)
        forms = [min(p["simulated"] for p in plans if p["form"] == form) for form in ("packer", "staged", "movement")]
        ratios = [f"{chosen['simulated'] / min(forms) - 1:.1%}", f"{theirs / chosen['simulated']:.2f}"]
        show(
            [
                f"{planes}x{pixels}x{channels} {dtype}",
                theirs,
                *forms,
                chosen["simulated"],
                chosen["predicted"],
                *ratios,
            ],
            name_of(chosen),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tensim", type=Path, default=ROOT / "build" / "tensim")
    arguments = parser.parse_args()
    with tensim.options(timing_only=True, checks=False), ttnn.manage_device(0) as device:
        untilize(device)
        primes(device)
        tilize(device, arguments.tensim)


if __name__ == "__main__":
    main()
