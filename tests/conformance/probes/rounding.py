"""Rounding to whole numbers and decimals, steps between floats, and float remainders."""

from math import inf

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import ALL_BFLOAT16, Tiles
from tests.conformance.probes._variants import at_run_time, float_bits, in_turn, with_scalars

INIT = "rounding_op_tile_init()"
DECIMALS = ["0", "1", "3", "-2", "38", "39", "-46", at_run_time("0")]
DIVISORS = [(3.0, 1 / 3), (-0.7, -1 / 0.7), (0.001, 1000.0), (2.0, 0.5), (0.0, inf), (inf, 0.0), (1.5, 0.1)]

PROBES = []
for tiles in (ALL_BFLOAT16, Tiles("float32")):
    dtype = tiles.dtype
    binary = ["fmod", "remainder", "nextafter_bf16"] + ["nextafter"] * (dtype == "float32")
    PROBES += [
        *(
            sfpu(f"{op}_{dtype}", "eltwise_unary/rounding", INIT, f"{op}_tile(0)", [tiles])
            for op in ("floor", "ceil", "trunc", "frac")
        ),
        with_scalars(f"round_{dtype}", "eltwise_unary/rounding", INIT, "round_tile", DECIMALS, Tiles(dtype)),
        *(
            in_turn(
                f"{op}_{dtype}",
                f"eltwise_unary/{op}",
                [
                    (f"{op}_tile_init({float_bits(x)}, {float_bits(inverse)})", f"{op}_tile(0)")
                    for x, inverse in DIVISORS
                ],
                [Tiles(dtype)],
            )
            for op in ("fmod", "remainder")
        ),
        *(
            sfpu(
                f"{op}_binary_{dtype}",
                "binary_fmod binary_remainder nextafter",
                f"{op}_binary_tile_init()",
                f"{op}_binary_tile(0, 1, 0)",
                [Tiles(dtype, 32)] * 2,
            )
            for op in binary
        ),
    ]
