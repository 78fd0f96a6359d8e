"""A matmul on 11 x 10 cores, with blocks of A multicast along rows and blocks of B along columns."""

import statistics
from dataclasses import dataclass
from pathlib import Path

from tests.support.launch import TILE_BYTES, Json, Launch, accessor, address
from tests.timing.experiment import (
    FAST_DISPATCH,
    FIDELITIES,
    KERNELS,
    Core,
    Experiment,
    Row,
    cores_of,
    key_of,
    mover,
    new_launch,
    noc_xy,
)

MEASURED = "math_kernel_cycles"
TOGETHER = [("format", "fidelity")]
COLUMNS, ROWS = FAST_DISPATCH
GRID = [[0, 0, COLUMNS - 1, ROWS - 1]]
L1_FOR_PROGRAMS = 1_461_120
PARTIAL = "bfloat16"
A, B, SHARD, OUT, SUMS = 0, 1, 2, 16, 24


@dataclass(frozen=True)
class Plan:
    """Sizes are in tiles. Each core makes a share of the output."""

    dtype: str
    sharded: bool
    k: int
    share: tuple[int, int]
    depth: int
    subblock: tuple[int, int]

    def buffers(self, height: int, width: int) -> dict[int, tuple[int, str]]:
        """The tiles and the format of each CB, for an output block of this size."""
        tiles = {A: 2 * height * self.depth, B: 2 * self.depth * width, OUT: height * width}
        if self.sharded:
            tiles |= {SHARD: self.share[0] * self.k // COLUMNS, OUT: self.share[0] * self.share[1]}
        sizes = {cb: (count, self.dtype) for cb, count in tiles.items()}
        in_place = self.dtype == PARTIAL and (height, width) == self.share
        return sizes if in_place else {**sizes, SUMS: (height * width, PARTIAL)}

    def block(self) -> tuple[int, int]:
        """The table does not give it, so it is the largest that fits L1, and then the squarest."""
        heights, widths = (
            [size for size in range(step, whole + 1, step) if whole % size == 0]
            for whole, step in zip(self.share, self.subblock, strict=True)
        )
        fitting = [
            (height, width)
            for height in heights
            for width in widths
            if sum(n * TILE_BYTES[dtype] for n, dtype in self.buffers(height, width).values()) <= L1_FOR_PROGRAMS
        ]
        if not fitting:
            raise ValueError("no block of whole subblocks divides a core's share and fits L1")
        return max(fitting, key=lambda size: (size[0] * size[1], -sum(size)))


def plan_of(row: Row) -> Plan:
    m, k, n, depth, height, width = (
        row.number(name) for name in ("m", "k", "n", "k_block_tiles", "subblock_h", "subblock_w")
    )
    sharded = row.choice("a_and_output", "l1_block_sharded", "dram") != "dram"
    if min(m, k, n, depth, height, width) < 1 or m % (32 * ROWS) or n % (32 * COLUMNS) or height * width > 8:
        raise ValueError(f"the output must be whole tiles on {COLUMNS} x {ROWS} cores, and a subblock must fit DEST")
    if k % (32 * depth * (COLUMNS if sharded else 1)):
        raise ValueError("`k_block_tiles` must divide k, or the width of a shard")
    dtype = row.choice("format", "bfloat16", "bfloat8_b", "bfloat4_b")
    return Plan(dtype, sharded, k // 32, (m // 32 // ROWS, n // 32 // COLUMNS), depth, (height, width))


def add_buffers(launch: Launch, buffers: dict[int, tuple[int, str]]) -> None:
    for cb, (tiles, dtype) in buffers.items():
        launch.cb(cb, tiles, dtype, GRID)
        if cb == OUT and SUMS not in buffers:
            formats = launch.program["cbs"][-1]["formats"]
            formats.append({**formats[0], "index": SUMS})


def line_of(core: Core, cores: list[Core]) -> list[int | Json]:
    return [*core, *(word for other in cores for word in noc_xy(other))]


def math_cycles(case: Json) -> float:
    return statistics.fmean(zone["cycles"] for zone in case["zones"] if zone["processor"] == "TRISC1")


def experiment(row: Row, folder: Path) -> Experiment:
    plan = plan_of(row)
    block = plan.block()
    m, k, n = (row.number(name) for name in "mkn")
    launch = new_launch(row, folder)
    shapes = {"b": [k, n]} if plan.sharded else {"a": [m, k], "b": [k, n], "out": [m, n]}
    launch.spec["tensors"] = {name: {"shape": shape, "dtype": plan.dtype} for name, shape in shapes.items()}
    a, out = (0, 0) if plan.sharded else (address("a"), address("out"))
    add_buffers(launch, plan.buffers(*block))
    launch.program["semaphores"] = [{"id": index, "cores": GRID} for index in range(4)]
    sizes = [plan.k, n // 32, *plan.share, *block, plan.depth, *plan.subblock]
    sizes += [TILE_BYTES[plan.dtype], int(plan.sharded), COLUMNS, ROWS]
    cores = cores_of(GRID[0])
    for source, config, addresses, axis in (
        ("matmul_2d_a.cpp", mover(1, 1), [a], 1),
        ("matmul_2d_b.cpp", mover(0, 0), [address("b"), out], 0),
    ):
        lines = {key_of(core): line_of(core, [c for c in cores if c[axis] == core[axis]]) for core in cores}
        launch.kernel(
            KERNELS / source,
            config,
            GRID,
            compile_time_args=[*sizes, accessor("b")],
            runtime_args=lines,
            common_runtime_args=addresses,
        )
    config = {"kind": "compute", "math_fidelity": row.choice("fidelity", *FIDELITIES)}
    launch.kernel(KERNELS / "matmul_2d.cpp", config, GRID, compile_time_args=sizes)
    return Experiment(launch, math_cycles)
