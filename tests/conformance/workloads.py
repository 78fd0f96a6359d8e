"""Launch files for the two reference kernels, a matmul and an exponential, in any shape. They need ../shared."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tests.support.launch import ROOT, SHARED, Launch, accessor, address, first_cores

REFERENCE_KERNELS = SHARED / "reference-kernels"
COMPANIONS = SHARED / "conformance" / "kernels"
BENCH_KERNELS = ROOT / "tests" / "bench" / "kernels"
STYLES = ("ordinary", "wide", "any_bits", "edges")


def random_floats(rng: np.random.Generator, shape: tuple[int, ...], dtype: str, style: str) -> NDArray[Any]:
    """An array as a launch file stores it: uint16 for bfloat16, and otherwise float32."""
    bits: NDArray[Any] = rng.integers(0, 1 << 32, shape, dtype=np.uint32)
    if style == "ordinary":
        bits = rng.standard_normal(shape, dtype=np.float32).view(np.uint32)
    elif style == "wide":
        bits = bits & 0x807FFFFF | rng.integers(112, 143, shape, dtype=np.uint32) << 23
    elif style == "edges":
        exponents = np.array([0, 0, 1, 2, 8, 63, 64, 126, 127, 128, 190, 191, 253, 254, 255, 255], np.uint32)
        fractions = np.array([0, 0, 0, 1, 0x8000, 0x10000, 0x400000, 0x7F0000, 0x7FE000, 0x7FFFFF], np.uint32)
        bits = bits & 0x80000000 | rng.choice(exponents, shape) << 23 | rng.choice(fractions, shape)
    return (bits >> 16).astype(np.uint16) if dtype == "bfloat16" else bits.view(np.float32)


def ranges_by_core(bounds: list[int], width: int, scale: int = 1) -> dict[str, list[int]]:
    """Each core's [first, count], from the boundaries between the cores' work."""
    return {
        f"{core % width},{core // width}": [first * scale, (end - first) * scale]
        for core, (first, end) in enumerate(pairwise(bounds))
    }


def add_writer(launch: Launch, cb: int, bounds: list[int], width: int, tiles_per_unit: int) -> None:
    launch.kernel(
        COMPANIONS / "write_tiles.cpp",
        "writer",
        first_cores(len(bounds) - 1, width),
        compile_time_args=[cb, accessor("out")],
        common_runtime_args=[address("out")],
        runtime_args=ranges_by_core(bounds, width, tiles_per_unit),
    )


def scatter_k(
    path: Path, rng: np.random.Generator, *, blocks: int, tiles: int, cores: int, width: int, style: str, stop: int = 0
) -> Path:
    launch = Launch(path)
    names = ["g0", "g1", "g2", "scale"]
    shape = (32 * blocks, 32 * tiles)
    for name in names:
        launch.input(
            name, "bfloat16", random_floats(rng, (shape[0], 1) if name == "scale" else shape, "bfloat16", style)
        )
    launch.output("out", "bfloat16", shape)
    grid = first_cores(cores, width)
    for index, pages in {0: 2 * tiles, 1: 2 * tiles, 2: 2 * tiles, 16: 2 * tiles, 3: 2, 4: tiles, 5: tiles}.items():
        launch.cb(index, pages, cores=grid)
    bounds = [core * blocks // cores for core in range(cores + 1)]
    launch.kernel(
        COMPANIONS / "scatter_k_reader.cpp",
        "reader",
        grid,
        compile_time_args=[tiles, *map(accessor, names)],
        common_runtime_args=[*map(address, names)],
        runtime_args=ranges_by_core(bounds, width),
    )
    launch.kernel(
        REFERENCE_KERNELS / "scatter_k_compute.cpp",
        "compute",
        grid,
        compile_time_args=[tiles, blocks, cores, width],
        defines={"SCATTER_K_STOP": str(stop)} if stop else {},
    )
    add_writer(launch, 16, bounds, width, tiles)
    return launch.save()


def ktile(
    path: Path,
    rng: np.random.Generator,
    *,
    planes: int,
    pixels: int,
    channels: int,
    cores: int,
    width: int,
    dtype: str = "bfloat16",
    margins: tuple[int, int] = (0, 0),
) -> Path:
    launch = Launch(path)
    size = 2 if dtype == "bfloat16" else 4
    stride = pixels + sum(margins)
    row_blocks, tiles = -(-pixels // 32), -(-channels // 32)
    launch.input("map", dtype, random_floats(rng, (1, planes, stride, channels), dtype, "any_bits"), layout="row_major")
    launch.output("out", dtype, (1, planes, 32 * row_blocks, 32 * tiles))
    grid = first_cores(cores, width)
    launch.cb(0, 2 * tiles, dtype, grid)
    launch.cb(1, 1, dtype, grid, page_size=64 * channels * size)
    units = planes * row_blocks
    sizes = [units, cores, width, row_blocks, pixels, channels, size, 8, tiles, margins[0], stride]
    launch.kernel(
        REFERENCE_KERNELS / "ktile_reader.cpp",
        "reader",
        grid,
        compile_time_args=[*sizes, accessor("map")],
        common_runtime_args=[address("map")],
    )
    add_writer(
        launch, 0, [core * (units // cores) + min(core, units % cores) for core in range(cores + 1)], width, tiles
    )
    return launch.save()


def stream(launch: Launch, reader: Path, compute: Path, sizes: list[int], tiles: int, cores: int, width: int) -> Path:
    """Shares the output's tiles among cores, each of which reads every input through a CB of two pages."""
    names = [name for name in launch.spec["tensors"] if name != "out"]
    grid = first_cores(cores, width)
    for index in (*range(len(names)), 16):
        launch.cb(index, 2, cores=grid)
    bounds = [core * tiles // cores for core in range(cores + 1)]
    ranges = ranges_by_core(bounds, width)
    launch.kernel(
        reader,
        "reader",
        grid,
        compile_time_args=[*sizes, *map(accessor, names)],
        common_runtime_args=[*map(address, names)],
        runtime_args=ranges,
    )
    launch.kernel(compute, "compute", grid, compile_time_args=sizes, runtime_args=ranges)
    add_writer(launch, 16, bounds, width, 1)
    return launch.save()


def matmul(path: Path, rng: np.random.Generator, *, m: int, k: int, n: int, cores: int, width: int) -> Path:
    launch = Launch(path)
    launch.input("a", "bfloat16", random_floats(rng, (m, k), "bfloat16", "ordinary"))
    launch.input("b", "bfloat16", random_floats(rng, (k, n), "bfloat16", "ordinary"))
    launch.output("out", "bfloat16", (m, n))
    kernels = BENCH_KERNELS / "matmul_reader.cpp", BENCH_KERNELS / "matmul.cpp"
    return stream(launch, *kernels, [k // 32, n // 32], m * n // 1024, cores, width)


def exp(path: Path, rng: np.random.Generator, *, rows: int, columns: int, cores: int, width: int) -> Path:
    launch = Launch(path)
    launch.input("x", "bfloat16", random_floats(rng, (rows, columns), "bfloat16", "ordinary"))
    launch.output("out", "bfloat16", (rows, columns))
    kernels = COMPANIONS / "read_tiles.cpp", BENCH_KERNELS / "exp.cpp"
    return stream(launch, *kernels, [1], rows * columns // 1024, cores, width)


# Each takes the launch file's path, a source of data, and a multiple of the benchmark's size.
BENCHMARKS: dict[str, Callable[[Path, np.random.Generator, int], Path]] = {
    "scatter_k": lambda path, rng, times: scatter_k(
        path, rng, blocks=1250 * times, tiles=8, cores=110, width=11, style="ordinary"
    ),
    "ktile": lambda path, rng, times: ktile(
        path, rng, planes=200 * times, pixels=200, channels=256, cores=110, width=11
    ),
    "matmul": lambda path, rng, times: matmul(path, rng, m=768 * times, k=768, n=768, cores=64, width=8),
    "exp": lambda path, rng, times: exp(path, rng, rows=4096 * times, columns=4096, cores=64, width=8),
}


def full_size(folder: Path, rng: np.random.Generator) -> dict[str, Path]:
    """Both reference kernels on 110 cores, as the benchmarks run them."""
    return {
        "scatter_k_compute.cpp, 10,000 tiles": BENCHMARKS["scatter_k"](folder / "scatter_k.json", rng, 1),
        "ktile_reader.cpp, 11,200 tiles": BENCHMARKS["ktile"](folder / "ktile.json", rng, 1),
    }
