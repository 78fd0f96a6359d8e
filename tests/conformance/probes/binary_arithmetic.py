"""Arithmetic on two or three float tiles in the SFPU."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import FLOATS, Tiles, any_bits, edges, halves, ordinary, positive, wide

EVEN = "<DstRoundingMode::NearestEven>"
HEADERS = "eltwise_binary_sfpu xlogy logaddexp logaddexp2 eltwise_unary/addcdiv"
ROUNDED = [(op, mode) for op in ("add", "sub", "rsub") for mode in ("", EVEN)]
OTHERS = [(op, "") for op in ("mul", "div", "power", "xlogy", "logaddexp", "logaddexp2")]

# After like with like, each edge meets ordinary numbers, and whole exponents meet either sign.
FIRST = (*FLOATS, edges, ordinary, ordinary, edges, any_bits, wide, positive, edges)
SECOND = (*FLOATS, ordinary, edges, halves, halves, edges, ordinary, wide, edges)

PROBES = []
for dtype, data_format in (("bfloat16", "Float16_b"), ("float32", "Float32")):
    inputs = [Tiles(dtype, 16, FIRST), Tiles(dtype, 16, SECOND)]
    calls = {
        f"{op}{'_even' * bool(mode)}": (f"{op}_binary_tile_init()", f"{op}_binary_tile{mode}(0, 1, 2)")
        for op, mode in ROUNDED + OTHERS
    }
    calls["div_other_width"] = ("div_binary_tile_init()", "div_binary_tile<!DST_ACCUM_MODE>(0, 1, 2)")
    PROBES += [sfpu(f"{name}_{dtype}", HEADERS, *call, inputs, results=[2]) for name, call in calls.items()]
    PROBES.append(
        sfpu(f"xlogy_in_place_{dtype}", HEADERS, "xlogy_binary_tile_init()", "xlogy_binary_tile(0, 1, 0)", inputs)
    )
    PROBES += [
        sfpu(
            f"addcdiv_{scalar}_{dtype}",
            HEADERS,
            "addcdiv_tile_init()",
            f"addcdiv_tile<DataFormat::{data_format}>(0, 1, 2, 0, {scalar})",
            [*inputs, Tiles(dtype, 16)],
        )
        for scalar in ("0x3F800000", "0xC0533333", "0")
    ]
