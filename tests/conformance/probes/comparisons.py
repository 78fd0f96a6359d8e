"""Comparisons and classes of floats."""

from math import inf, nan

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import ALL_BFLOAT16, Tiles, any_bits, edges, halves, ordinary
from tests.conformance.probes._variants import FORMATS, RELATIONS, at_run_time, float_bits, in_turn, with_scalars

SCALARS = [*map(float_bits, (-1.5, 0.0, -0.0, 1.0, inf, nan)), *map(at_run_time, (float_bits(0.0), float_bits(0.3)))]
TESTS = [*(f"{op}z" for op in RELATIONS), "isinf", "isposinf", "isneginf", "isnan", "isfinite"]
UNARY = "eltwise_unary/comp eltwise_unary/isinf_isnan eltwise_unary/logical_not"
STYLES = (edges, halves, any_bits, edges, ordinary, edges)
TOLERANCES = [(1e-5, 1e-8), (0.5, 0.25), (0.0, 0.0), (1.0, inf)]

PROBES = []
for tiles in (ALL_BFLOAT16, Tiles("float32")):
    dtype = tiles.dtype
    mixed = Tiles(dtype, len(STYLES), STYLES)
    PROBES += [
        *(sfpu(f"{op}_{dtype}", UNARY, f"{op}_tile_init()", f"{op}_tile(0)", [tiles]) for op in TESTS),
        sfpu(f"not_{dtype}", UNARY, "logical_not_tile_init()", f"logical_not_tile<{FORMATS[dtype]}>(0)", [tiles]),
        *(
            with_scalars(f"unary_{op}_{dtype}", UNARY, f"unary_{op}_tile_init()", f"unary_{op}_tile", SCALARS, mixed)
            for op in RELATIONS
            if dtype == "bfloat16"
        ),
        *(
            sfpu(
                f"{op}_{dtype}",
                "eltwise_binary_sfpu",
                f"{op}_binary_tile_init()",
                f"{op}_binary_tile(0, 1, 0)",
                [mixed] * 2,
            )
            for op in RELATIONS
        ),
        *(
            in_turn(
                f"isclose_{equal_nan}_{dtype}",
                "isclose",
                [
                    (
                        "isclose_binary_tile_init()",
                        f"isclose_binary_tile<{equal_nan}>(0, 1, 0, {float_bits(relative)}, {float_bits(absolute)})",
                    )
                    for relative, absolute in TOLERANCES
                ],
                [mixed] * 2,
            )
            for equal_nan in ("false", "true")
        ),
    ]
PROBES.append(
    in_turn(
        "unary_float32",
        UNARY,
        [(f"unary_{op}_tile_init()", f"unary_{op}_tile(0, {float_bits(1.0000001)})") for op in RELATIONS],
        [Tiles("float32")],
    )
)
