"""Activations that are made of straight lines, and bounds on integers."""

from math import inf, nan

from tests.conformance.probe import sfpu
from tests.conformance.probe_calls import at_run_time, calls, on_pack_thread
from tests.conformance.probe_data import ALL_UINT16, Tiles

RELU = "eltwise_unary/relu"
ACTIVATIONS = "eltwise_unary/activations"
CLAMP = "eltwise_unary/clamp"
HARDTANH = "eltwise_unary/hardtanh"

PACKABLE = {
    "relu_max": calls(RELU, "relu_max", 6.1),
    "hardsigmoid": calls(ACTIVATIONS, "hardsigmoid"),
    "hardtanh": calls(HARDTANH, "hardtanh", -1.3, 2.6),
}

PROBES = [
    *(probe for probes in PACKABLE.values() for probe in probes),
    *(on_pack_thread(probes[0], function) for function, probes in PACKABLE.items()),
    *calls(RELU, "relu"),
    *calls(RELU, "relu_min", -1.3),
    *calls(RELU, "relu_min", -0.0, label="minus_zero", dtypes=("float32",)),
    *calls("eltwise_unary/threshold", "threshold", -0.0, nan, label="minus_zero", dtypes=("float32",)),
    *calls(RELU, "leaky_relu", at_run_time(1.0), label="one_at_run_time", dtypes=("float32",)),
    *calls(RELU, "relu_max", -2.0, label="negative"),
    *calls(RELU, "leaky_relu", 0.01),
    *calls(RELU, "leaky_relu", label="default"),
    *calls(RELU, "leaky_relu", 1.0, label="one", dtypes=("float32",)),
    *calls(RELU, "leaky_relu", -1.0, label="minus_one", dtypes=("float32",)),
    *calls("eltwise_unary/prelu", "prelu", at_run_time(-0.3)),
    *calls("eltwise_unary/prelu", "prelu", 1.0, label="one", dtypes=("float32",)),
    *calls(ACTIVATIONS, "softshrink", 0.3),
    *calls(ACTIVATIONS, "softshrink", 0.0, label="zero"),
    *calls(ACTIVATIONS, "softshrink", -1.0, label="negative"),
    *calls(ACTIVATIONS, "hardshrink", 0.5),
    *calls(ACTIVATIONS, "hardshrink", -0.0, label="minus_zero"),
    *calls(CLAMP, "clamp", -1.3, 2.6),
    *calls(CLAMP, "clamp", 1.303, 1.301, label="crossed"),
    *calls(CLAMP, "clamp", -inf, nan, label="unbounded"),
    *calls(HARDTANH, "hardtanh", 1.5, -0.7, label="crossed"),
    *calls("eltwise_unary/hardmish", "hardmish"),
    *calls("eltwise_unary/threshold", "threshold", 0.5, -7.3),
    *calls("eltwise_unary/threshold", "threshold", 0.0, 1.0, label="zero"),
    *calls("compute_kernel_api", "heaviside", 0.3),
    # Both load a programmable constant, in place of one of hardsigmoid's.
    *(
        sfpu(
            f"hardsigmoid_after_{name}",
            f"{ACTIVATIONS} {RELU} {CLAMP}",
            "hardsigmoid_tile_init()",
            f"{call}; hardsigmoid_tile(0)",
            [Tiles("float32")],
        )
        for name, call in (("relu_max", "relu_max_tile(0, 0x3f400000)"), ("clamp", "clamp_tile(0, 0, 0x3f400000)"))
    ),
    sfpu("relu_int32", RELU, "relu_tile_init()", "relu_tile_int32(0)", [Tiles("int32")]),
    *(
        sfpu(
            f"relu_{side}_{tiles.dtype}_{bound:x}",
            RELU,
            f"relu_{side}_tile_init()",
            f"relu_{side}_tile_{tiles.dtype}(0, {bound:#x})",
            [tiles],
        )
        for tiles, bounds in (
            (Tiles("int32"), (0, 37, 0xFFFFFF00, 0x80000000)),
            (Tiles("uint32"), (0, 37, 0x80000000, 0xFFFFFF00)),
            (ALL_UINT16, (40000, 0x10025, 0x80000100, 0xFFFFFF00)),
        )
        for bound in bounds
        for side in ("min", "max")
    ),
    *(
        sfpu(
            f"clamp_int32_{low}_{high}",
            CLAMP,
            "clamp_tile_init()",
            f"clamp_tile_int32(0, {low}, {high})",
            [Tiles("int32")],
        )
        for low, high in ((-5, 70), (-300, -2), (0, 2147483647), (40, 3), (-2147483648, -1))
    ),
]
