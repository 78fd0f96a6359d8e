"""Quotients, remainders and common factors of integers."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import INTEGERS, Tiles, any_bits, any_size, integer_edges, integers
from tests.conformance.probes._variants import at_run_time, with_scalars, word

# The lists differ in length, so that unlike styles meet.
INPUTS = [
    Tiles("int32", 24, INTEGERS),
    Tiles("int32", 24, (integer_edges, any_size, integers(-4, 4), any_bits, integers(-32767, 32767))),
]
HEADERS = "div_int32_sfpu div_int32_floor binary_fmod binary_remainder gcd lcm"
FUNCTIONS = (
    "div_int32",
    "div_int32_floor",
    "div_int32_trunc",
    "fmod_int32",
    "remainder_int32",
    "remainder_uint32",
    "gcd",
    "lcm",
)
DIVISORS = [*map(word, (0, 1, 3, 64, 1000003, 0x7FFFFFFF, 1 << 31, -5)), at_run_time("7")]

PROBES = [
    *(sfpu(op, HEADERS, f"{op}_tile_init()", f"{op}_tile(0, 1, 0)", INPUTS) for op in FUNCTIONS),
    with_scalars(
        "remainder_scalar",
        "eltwise_unary/remainder",
        "remainder_tile_uint32_init()",
        "remainder_tile_uint32",
        DIVISORS,
        Tiles("uint32"),
    ),
]
