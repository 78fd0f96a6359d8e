"""Reductions in the SFPU, with what they leave beside their results."""

from tests.conformance.probe import Probe, sfpu
from tests.conformance.probe_data import Tiles, edges, halves, ordinary


def reduction(pool: str, name: str, dtype: str, wide: bool) -> Probe:
    """The columns of slot 0, and the rows of slot 1 and of a block, where there is such a call."""
    kind = f"PoolType::{pool}, DataFormat::{name}"
    call = f"sfpu_reduce<{kind}>(0)"
    if pool != "AVG" and (pool == "SUM" or wide or dtype != "uint16"):
        rows = f"sfpu_reduce<{kind}, ReduceDim::REDUCE_ROW>"
        call += f"; {rows}(1); {rows}(2, 2)" + f"; if (tile == 4 || tile == 0) {rows}(0, 2, 2)" * (pool == "SUM")
    return sfpu(
        f"{pool.lower()}_{dtype}{'_dest32' * wide}",
        "compute_kernel_api",
        f"sfpu_reduce_init<{kind}>()",
        call,
        [Tiles(dtype)] * 4,
        results=[0, 1, 2, 3],
        fp32_dest_acc_en=wide,
    )


def pooling(rows: int, layout: str, accumulate: bool, dtype: str) -> Probe:
    """The indices are random floats too, which come through the unpacker and the packer as they are."""
    return sfpu(
        f"pool_{rows}_{layout.lower()}{'_accumulated' * accumulate}_{dtype}",
        "compute_kernel_api",
        f"max_reduce_with_indices_init<ckernel::DataLayout::{layout}>()",
        f"max_reduce_with_indices<{rows}, ckernel::DataLayout::{layout}, {int(accumulate)}>(0, 2, tile % 3)",
        [Tiles(dtype, 6, (halves, edges))] * 2 + [Tiles(dtype, 6, (ordinary,))] * 2,
        results=[0, 1, 2, 3],
    )


FORMATS = [
    ("Float16_b", "bfloat16", False),
    ("Float16_b", "bfloat16", True),
    ("Float32", "float32", True),
    ("Int32", "int32", True),
    ("UInt32", "uint32", True),
    ("UInt16", "uint16", False),
    ("UInt16", "uint16", True),
]
POOLINGS = [(9, "TILE", False), (4, "ROW_MAJOR", False), (20, "ROW_MAJOR", False), (32, "ROW_MAJOR", True)]

PROBES = [
    *(reduction(pool, *format_) for format_ in FORMATS for pool in ("SUM", "AVG", "MAX", "MIN")),
    *(pooling(*mode, dtype) for dtype in ("bfloat16", "float32") for mode in POOLINGS),
]
