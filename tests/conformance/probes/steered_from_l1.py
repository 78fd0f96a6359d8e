"""SFPU routines whose steps the processor chooses from a tile in L1."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Random, Tiles, Words, edges, ordinary, small

HEADERS = "reshuffle triangle_solve"
INIT = "triangle_solve_tile_init()"


def row_numbers(random: Random, count: int) -> Words:
    """Some bytes are too large to name a row."""
    return random.words(count) & 0x1F3F1F1F


WIDE = [Tiles("float32", 4), Tiles("float32", 4, (small, small, edges, ordinary)), Tiles("float32", 4, (row_numbers,))]
NARROW = [Tiles("bfloat16", 4), Tiles("bfloat16", 4, (small, ordinary)), Tiles("bfloat16", 4, (row_numbers,))]
RESHUFFLE = ("reshuffle_rows_tile_init()", "reshuffle_rows_tile(0, get_tile_address(2, tile) + 32)")

PROBES = [
    sfpu("reshuffle_float32", HEADERS, *RESHUFFLE, WIDE, results=[0, 1]),
    sfpu("reshuffle_bfloat16", HEADERS, *RESHUFFLE, NARROW, results=[0, 1]),
    sfpu("solve", HEADERS, INIT, "triangle_solve_tile(1, tile, 0, 2)", WIDE, results=[2]),
    sfpu(
        "solve_negated",
        HEADERS,
        INIT,
        "triangle_solve_tile<DataFormat::Float32, true>(1, tile, 0, 2)",
        WIDE,
        results=[2],
    ),
    sfpu(
        "solve_bfloat16",
        HEADERS,
        INIT,
        "triangle_solve_tile<DataFormat::Float16_b, false, false>(1, tile, 0, 2)",
        NARROW,
        out="float32",
        results=[2],
    ),
]
