"""Circular and hyperbolic functions, and their inverses."""

from tests.conformance.probe_calls import APPROX, calls

HEADER = "eltwise_unary/trigonometry"
FUNCTIONS = ("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "asinh", "acosh", "atanh")

PROBES = [
    *(probe for function in FUNCTIONS for probe in calls(HEADER, function)),
    *calls(HEADER, "sin", label="after_tan_init", init="tan_tile_init()"),
    *calls(HEADER, "cosh", label="after_sinh_init", init="sinh_tile_init()"),
    # The template argument chooses the method, whatever the width of DEST.
    *calls(HEADER, "asinh", label="fine", template="<true>", init_template="<true>", dtypes=("bfloat16",)),
    *(
        probe
        for function in ("asin", "atan", "sinh")
        for probe in calls(
            HEADER, function, label="coarse", template="<false>", init_template="<false>", dtypes=("float32",)
        )
    ),
    *calls("atan2", "atan2_binary", slots=(0, 1, 2)),
    *calls("atan2", "atan2_binary", slots=(0, 1, 2), dtypes=("float32",), **APPROX),
    *calls("eltwise_unary/snake_beta", "snake_beta", template="<DataFormat::Float16_b>", slots=(0, 1, 2, 3)),
]
