"""Routines that draw from the SFPU's random number generator."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles

HEADERS = "eltwise_unary/rand eltwise_unary/dropout quantization"
DROPOUT = [
    ("dropout", "dropout_kernel_init(12345)", "dropout_tile(0, 0x20000000, 0x3FAAAAAB)"),
    ("dropout_extremes", "dropout_kernel_init()", "dropout_tile(0, tile * 0x24924924, 0xC0000000)"),
]
UNIFORM = [
    ("rand", "rand_tile_init()", "rand_tile(0, 0, 0x3F800000)"),
    ("rand_stream", "rand_tile_init(77, 5)", "rand_tile(0, 0xC0490FDB, 0x40C90FDB)"),
    ("rand_all_ones", "rand_tile_init(0xFFFFFFFF)", "rand_tile(0, 0x80000000, (28 + tile) << 23 | 0x80123456)"),
    ("rand_infinite", "rand_tile_init(3)", "rand_tile(0, 0x3F800000, 0x7F000000 + (tile << 21))"),
    ("rand_then_dropout", "rand_tile_init(9)", "rand_tile(0, 0, 0x3F800000); dropout_tile(0, 1 << 30, 0x40000000)"),
    (
        "rand_after_rounding",
        "rand_tile_init(4)",
        "quant_tile_init(0); quant_tile(0, 0, 1); rand_tile(0, 0, 0x3F800000)",
    ),
]

PROBES = [
    sfpu(f"{name}_{dtype}", HEADERS, init, call, [Tiles(dtype)])
    for dtype, bodies in (("bfloat16", DROPOUT), ("float32", DROPOUT + UNIFORM))
    for name, init, call in bodies
]
