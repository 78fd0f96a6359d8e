"""Broadcasts in the SFPU."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles

ELEMENTWISE = [
    (f"{op}_{way}", f"sfpu_{op}_bcast_{way}_init()", f"sfpu_{op}_bcast_{way}(0, 1); sfpu_{op}_bcast_{way}(2, 2)")
    for op in ("add", "sub", "mul")
    for way in ("col", "row")
]
GENERIC = [
    (
        f"generic_{way.lower()}",
        f"sfpu_normalize_bcast_scalar_init(); sfpu_bcast_row_init(); sfpu_bcast_init<BroadcastType::{way}>()",
        "; ".join(
            f"sfpu_bcast<BroadcastType::{way}, EltwiseBinaryType::ELW{op}>({slot}, 3)"
            for slot, op in enumerate(("ADD", "SUB", "MUL"))
        ),
    )
    for way in ("COL", "ROW")
]
NORMALIZING = [
    (name, "sfpu_bcast_col_init()", call)
    for name, call in (
        ("normalize", "sfpu_normalize_bcast_col(1, 2, 0)"),
        ("normalize_two", "sfpu_normalize_bcast_col_two_tiles(0, 1, 2, 3)"),
        ("normalize_residual", "sfpu_residual_normalize_bcast_col(0, 1, 2, 3)"),
    )
]

PROBES = [
    sfpu(f"{name}_{dtype}", "sfpu_binary_bcast", init, call, [Tiles(dtype)] * 4, results=[0, 1, 2])
    for dtype in ("bfloat16", "float32")
    for name, init, call in ELEMENTWISE + GENERIC + NORMALIZING
]
