"""Random launch files, by family. Each function writes one, with no expected bits yet."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from tests.conformance import workloads
from tests.conformance.workloads import STYLES, random_floats
from tests.support.launch import TILE_BYTES, Json, Launch, accessor, address

KERNELS = Path(__file__).resolve().parent / "kernels"
T = TypeVar("T")
Rng = np.random.Generator


def pick(rng: Rng, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def between(rng: Rng, low: int, high: int) -> int:
    return int(rng.integers(low, high + 1))


def random_grid(rng: Rng) -> dict[str, Any]:
    width = between(rng, 1, 11)
    return {"width": width, "cores": between(rng, 1, 10 * width)}


def scatter_k(path: Path, rng: Rng) -> None:
    shape: dict[str, Any] = {"blocks": between(rng, 1, 130), "tiles": 4 * between(rng, 1, 5), **random_grid(rng)}
    workloads.scatter_k(path, rng, style=pick(rng, STYLES), stop=pick(rng, [0, 0, 0, 1, 2]), **shape)


def ktile(path: Path, rng: Rng) -> None:
    dtype = pick(rng, ["bfloat16", "float32"])
    workloads.ktile(
        path,
        rng,
        planes=between(rng, 1, 40),
        pixels=between(rng, 1, 150),
        channels=(32 if dtype == "bfloat16" else 16) * between(rng, 1, 7),  # The kernel needs rows of 64 bytes.
        dtype=dtype,
        margins=(between(rng, 0, 20), between(rng, 0, 20)),
        **random_grid(rng),
    )


def random_step(rng: Rng, slot: int, written: list[int]) -> str:
    op = pick(rng, ["add", "sub", "mul"])
    unit = pick(rng, ["COPY", "FLUSHING_COPY", "FPU", "FPU"] + ["SFPU", "SFPU", "SFPU_EVEN"] * (len(written) > 1))
    if unit == "FPU":
        return f"FPU({op},{between(rng, 0, 2)},{between(rng, 0, 2)},{pick(rng, ['true', 'false'])},{slot})"
    if unit.startswith("SFPU"):
        a, b = rng.permutation(written)[:2]
        return f"{'SFPU' if op == 'mul' else unit}({op},{a},{b},{slot})"
    return f"{unit}({between(rng, 0, 2)},{slot})"


def write_steps(path: Path, steps: str, config: Json, inputs: list[NDArray[Any]], out: str) -> None:
    launch = Launch(path, steps)
    tiles = inputs[0].size // 1024
    for index, array in enumerate(inputs):
        dtype = "bfloat16" if array.dtype == np.uint16 else "float32"
        launch.input("abc"[index], dtype, array)
        launch.cb(index, 2, dtype)
    launch.output("out", out, inputs[0].shape)
    launch.cb(16, 2, out)
    for kind, names, defines in (("reader", ["a", "b", "c"], {}), ("writer", ["out"], {"WRITER": "1"})):
        launch.kernel(
            KERNELS / "move_pages.cpp",
            kind,
            compile_time_args=[*map(accessor, names)],
            common_runtime_args=[tiles, *map(address, names)],
            defines=defines,
        )
    config = {"kind": "compute", **config}
    launch.kernel(KERNELS / "steps.cpp", config, common_runtime_args=[tiles], defines={"STEPS": steps})
    launch.save()


def elementwise(path: Path, rng: Rng) -> None:
    written: list[int] = []
    steps = []
    for slot in [*(between(rng, 0, 3) for _ in range(between(rng, 0, 4))), 0]:
        steps.append(random_step(rng, slot, written))
        written = sorted({*written, slot})
    config = {
        "math_fidelity": pick(rng, ["LoFi", "HiFi2", "HiFi3", "HiFi4"]),
        "fp32_dest_acc_en": pick(rng, [False, True]),
        "dst_full_sync_en": pick(rng, [False, True]),
    }
    *dtypes, out = (pick(rng, ["bfloat16", "float32"]) for _ in range(4))
    inputs = [np.concatenate([random_floats(rng, (64, 128), dtype, style) for style in STYLES]) for dtype in dtypes]
    write_steps(path, "".join(steps), config, inputs, out)


def random_shard(rng: Rng, rows: int, columns: int, page: tuple[int, int], in_dram: bool) -> Json:
    """`rows` and `columns` count pages."""
    scheme = pick(rng, ["height", "width"] + ["block"] * (not in_dram))
    orientation = pick(rng, ["row_major", "col_major"])
    high = rows if scheme == "width" else -(-rows // between(rng, 1, 4))
    wide = columns if scheme == "height" else -(-columns // between(rng, 1, 4))
    x, y = between(rng, 0, 7), between(rng, 0, 6)
    cores = [[x // 2, 0, x // 2 + 3, 0]] if in_dram else [[x, y, x + 3, y + (3 if scheme == "block" else 1)]]
    return {"scheme": scheme, "cores": cores, "shape": [high * page[0], wide * page[1]], "orientation": orientation}


def layout(path: Path, rng: Rng) -> None:
    """The stored bytes, the accessor's words and the address of a tensor, and its way back to the host."""
    dtype = pick(rng, list(TILE_BYTES))
    tiled = dtype.endswith("_b") or pick(rng, [False, True])
    shape = [between(rng, 1, 2) for _ in range(between(rng, 0, 2))] + [between(rng, 1, 70), 4 * between(rng, 1, 30)]
    keys: Json = {"layout": "tile" if tiled else "row_major", "memory": pick(rng, ["dram", "l1"])}
    page = (32, 32) if tiled else (1, shape[-1])
    rows, columns = math.prod(shape[:-2]) * -(-shape[-2] // page[0]), -(-shape[-1] // page[1])
    if pick(rng, [False, True, True]):
        unit = page if tiled else (1, 4)
        keys["shard"] = random_shard(rng, rows, -(-shape[-1] // unit[1]), unit, keys["memory"] == "dram")
        if not tiled:  # Padding columns of a row-major shard have no defined contents.
            page = (1, keys["shard"]["shape"][1])
            columns = -(-shape[-1] // page[1])
            shape[-1] = columns * page[1]
    if "float" in dtype:
        data = random_floats(rng, tuple(shape), dtype, pick(rng, STYLES))
    else:
        data = rng.integers(0, 1 << 32, shape, dtype=np.uint32).astype(dtype)
    page_bytes = TILE_BYTES[dtype] if tiled else page[1] * data.itemsize
    launch = Launch(path)
    launch.input("x", dtype, data, expect=f"data/{path.stem}.x.expected.npy", **keys)
    launch.output("raw", "uint32", (rows * columns, page_bytes // 4), layout="row_major")
    launch.output("words", "uint32", (1, 64), layout="row_major")
    launch.cb(0, 1, "float32")
    names = ["x", "raw", "words"]
    launch.kernel(
        KERNELS / "dump_pages.cpp",
        "reader",
        compile_time_args=[*map(accessor, names)],
        common_runtime_args=[rows * columns, page_bytes, *map(address, names)],
    )
    launch.save()


def scalar_floats(path: Path, rng: Rng, rows: int = 128) -> None:
    data = np.concatenate([random_floats(rng, (rows // 4, 16), "float32", style) for style in STYLES]).view(np.uint32)
    # Some doubles whose quotient is near the least normal.
    data[::3, 5] = data[::3, 5] & 0x800FFFFF | rng.integers(0, 40, len(data[::3]), dtype=np.uint32) << 20
    data[::3, 7] = data[::3, 7] & 0x800FFFFF | rng.integers(1020, 1080, len(data[::3]), dtype=np.uint32) << 20
    launch = Launch(path)
    launch.input("in", "uint32", data, layout="row_major")
    launch.output("out", "uint32", data.shape, layout="row_major")
    launch.cb(0, 1)
    launch.kernel(
        KERNELS / "scalar_floats.cpp",
        "reader",
        compile_time_args=[accessor("in"), accessor("out")],
        common_runtime_args=[rows, address("in"), address("out")],
    )
    launch.save()


FAMILIES: dict[str, Callable[[Path, Rng], None]] = {
    family.__name__: family for family in (scatter_k, ktile, elementwise, layout, scalar_floats)
}
