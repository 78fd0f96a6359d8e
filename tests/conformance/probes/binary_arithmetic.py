"""Arithmetic on two float tiles in the SFPU."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles

EVEN = "<DstRoundingMode::NearestEven>"

PROBES = [
    sfpu(
        f"{op}{'_even' * bool(mode)}_{dtype}",
        "eltwise_binary_sfpu",
        f"{op}_binary_tile_init()",
        f"{op}_binary_tile{mode}(0, 1, 2)",
        [Tiles(dtype)] * 2,
        results=[2],
        unpack_to_dest_fp32=[],
    )
    for dtype in ("bfloat16", "float32")
    for op, mode in (("add", ""), ("add", EVEN), ("sub", ""), ("sub", EVEN), ("mul", ""))
]
