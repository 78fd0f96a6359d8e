"""Arithmetic on a float tile and a scalar, and the routines that read or change a sign."""

from math import inf

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import ALL_BFLOAT16, Tiles
from tests.conformance.probes._variants import at_run_time, float_bits, with_scalars

SCALARS = [*map(float_bits, (-0.7, 0.0, -0.0, 1.0, -1.0, inf)), *(at_run_time(float_bits(x)) for x in (3.3, -1.0))]
SCALAR_FUNCTIONS = [
    *(
        (f"{op}_unary_tile", "eltwise_unary/binop_with_scalar", "binop_with_scalar_tile_init()")
        for op in ("add", "sub", "mul", "div", "rsub")
    ),
    ("rsub_tile", "eltwise_unary/rsub", "rsub_tile_init()"),
]
SIGNS = "eltwise_unary/negative compute_kernel_api"

PROBES = [
    *(
        with_scalars(f"{function}_{dtype}", header, init, function, SCALARS, Tiles(dtype, 4))
        for dtype in ("bfloat16", "float32")
        for function, header, init in SCALAR_FUNCTIONS
    ),
    *(
        sfpu(f"{op}_{tiles.dtype}", SIGNS, f"{op}_tile_init()", f"{op}_tile(0)", [tiles])
        for tiles in (ALL_BFLOAT16, Tiles("float32"))
        for op in ("negative", "abs", "sign", "signbit")
    ),
]
