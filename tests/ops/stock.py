"""Holds the stock operations of tensim.ttnn to ttnn's own. This needs the reference stack, so it is not in CI.

python -m tests.ops.stock [--seed N] [-k REGEX]     compares the two, on fresh inputs
python -m tests.ops.stock --record                  keeps digests of the QUICK cases, for the tests
"""

import argparse
import hashlib
import importlib
import re
import sys
import zlib
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np

from tests.conformance.workloads import random_floats

RECORDED = Path(__file__).with_name("stock.txt")
STYLES = ("ordinary", "wide", "edges")

# In a case, `t` is a tiled tensor of bfloat16 and `r` a row-major one. `f` and `fr` are the same of float32.
# The quick cases, which the tests run, come before the empty line.
QUICK, MORE = (part.split() for part in Path(__file__).with_name("stock_cases.txt").read_text().split("\n\n"))


def answer(ttnn: Any, device: Any, case: str, style: str, seed: int = 0) -> str:
    """The description and a digest of the result."""
    rng = np.random.default_rng(zlib.crc32(case.encode()) + seed)
    torch = None if ttnn.__name__.startswith("tensim") else importlib.import_module("torch")

    def make(*shape: int, dt: Any = ttnn.bfloat16, layout: Any = ttnn.TILE_LAYOUT, m: Any = None) -> Any:
        limits = {ttnn.int32: 2**30, ttnn.uint32: 2**30, ttnn.uint16: 2**16, ttnn.uint8: 256}
        values: Any
        if dt in limits:
            values = rng.integers(-limits[dt] if dt == ttnn.int32 else 0, limits[dt], shape).astype(np.int32)
        else:
            values = random_floats(rng, shape, "bfloat16" if dt == ttnn.bfloat16 else "float32", style)
        if dt == ttnn.bfloat16:
            values = (
                torch.from_numpy(values.view(np.int16)).view(torch.bfloat16)
                if torch
                else values.view(ml_dtypes.bfloat16)
            )
        elif torch:
            values = torch.from_numpy(values)
        return ttnn.from_torch(values, dt, layout=layout, device=device, memory_config=m)

    rows = ttnn.ROW_MAJOR_LAYOUT
    names = {name: getattr(ttnn, name) for name in re.findall(r"[a-z]\w\w+", case) if hasattr(ttnn, name)}
    names |= {"d": device, "RM": rows, "TILE": ttnn.TILE_LAYOUT, "F": ttnn.float32, "B8": ttnn.bfloat8_b}
    names |= {"L1": ttnn.L1_MEMORY_CONFIG, "t": make, "r": lambda *shape, **given: make(*shape, layout=rows, **given)}
    names |= {
        "f": lambda *shape: make(*shape, dt=ttnn.float32),
        "fr": lambda *shape: make(*shape, dt=ttnn.float32, layout=rows),
    }
    result = eval(case, names)
    if torch:
        flat = ttnn.to_torch(result).contiguous().reshape(-1)
        elements = (flat.view(torch.int16) if flat.dtype == torch.bfloat16 else flat).numpy()
    else:
        elements = result.to_numpy().reshape(-1)
    if result.dtype in (ttnn.bfloat16, ttnn.float32, ttnn.bfloat8_b):
        elements = elements.view(f"u{elements.itemsize}")
    described = (
        f"{list(result.shape)} {result.dtype.name} {result.layout.name} {result.memory_config().buffer_type.name}"
    )
    return f"{described} {hashlib.sha256(elements.astype(np.uint32).tobytes()).hexdigest()[:12]}"


def quick_answers(ttnn: Any, device: Any) -> list[str]:
    return [f"{case} {style}: {answer(ttnn, device, case, style)}" for case in QUICK for style in STYLES]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("-k", default="", metavar="REGEX")
    arguments = parser.parse_args()
    ttnn, ours = importlib.import_module("ttnn"), importlib.import_module("tensim.ttnn")
    with ttnn.manage_device(0) as device, ours.manage_device(0) as model:
        if arguments.record:
            RECORDED.write_text("\n".join(quick_answers(ttnn, device)) + "\n")
            return 0
        different = 0
        cases = [(case, style) for case in QUICK + MORE if re.search(arguments.k, case) for style in STYLES]
        for case, style in cases:
            theirs, mine = (
                answer(ttnn, device, case, style, arguments.seed),
                answer(ours, model, case, style, arguments.seed),
            )
            if theirs != mine:
                different += 1
                print(f"{case} {style}: ttnn {theirs}, tensim {mine}")
    print(f"{len(cases) - different} of {len(cases)} agree in every bit")
    return 1 if different else 0


if __name__ == "__main__":
    sys.exit(main())
