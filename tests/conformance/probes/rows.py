"""SFPU routines that carry a value down a tile, or combine its rows or columns."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles

HEADERS = "compute_kernel_api cumsum ema eltwise_unary/sfpu_int_sum"
FLOATS = [
    ("cumsum", "cumsum_tile_init()", "cumsum_tile(0); cumsum_tile(1, false)"),
    ("cumsum_carried", "cumsum_tile_init()", "cumsum_tile(1, tile % 4 == 0)"),
    ("ema", "ema_init(0x3F666666, 0x3DCCCCCD)", "if (tile % 4 == 0) { ema_clear_previous_output(); } ema_tile(0)"),
    ("tiled_prod", "tiled_prod_tile_init()", "tiled_prod_tile(0)"),
    ("rotate90", "alt_complex_rotate90_tile_init()", "alt_complex_rotate90_tile(1)"),
    ("add_top_row", "sfpu_add_top_row_init()", "sfpu_add_top_row<DataFormat::Float32>(0, 1, 1)"),
]
INTEGERS = [
    ("add_top_row", "sfpu_add_top_row_init()", "sfpu_add_top_row<DataFormat::Int32>(0, 1, 0)"),
    ("add_top_row_unsigned", "sfpu_add_top_row_init()", "sfpu_add_top_row<DataFormat::UInt32>(1, 0, 1)"),
    ("sum_int", "sfpu_sum_int_init()", "sfpu_sum_int_col(0); sfpu_sum_int_row(1)"),
    ("add_int", "sfpu_sum_int_init()", "sfpu_add_int(0); sfpu_add_int(0, 3, 2)"),
]

PROBES = [
    sfpu(f"{name}_{dtype}", HEADERS, init, call, [Tiles(dtype)] * 2, results=[0, 1])
    for dtype, bodies in (("bfloat16", FLOATS), ("float32", FLOATS), ("int32", INTEGERS))
    for name, init, call in bodies
]
