"""Activations that are built on the exponential or the hyperbolic tangent."""

from tests.conformance.probe_calls import APPROX, FLOAT32_INPUT, at_run_time, calls, on_pack_thread

ACTIVATIONS = "eltwise_unary/activations"
ELU = "eltwise_unary/elu"
MISH = "eltwise_unary/mish"
SELU = calls("eltwise_unary/selu", "selu", 1.0507, 1.67326)
WIDE = ("float32",)

PROBES = [
    *SELU,
    on_pack_thread(SELU[0], "selu"),
    *calls("eltwise_unary/selu", "selu", at_run_time(-0.3), at_run_time(7.1), label="run_time"),
    *calls("eltwise_unary/selu", "selu", 1.0, 1.0, label="one", dtypes=WIDE),
    *calls(ELU, "elu", 1.0),
    *calls(ELU, "elu", -0.7, label="negative"),
    *calls(ACTIVATIONS, "celu", 0.7, 1 / 0.7),
    *calls(ACTIVATIONS, "celu", 1.0, 1.0, label="one", dtypes=WIDE),
    *calls(ACTIVATIONS, "celu", -1.0, -1.0, label="negative", dtypes=WIDE),
    *calls(ELU, "elu", 0.7, dtypes=WIDE, **FLOAT32_INPUT),
    *calls(ACTIVATIONS, "celu", 0.7, 1 / 0.7, dtypes=WIDE, **FLOAT32_INPUT),
    *calls("eltwise_unary/selu", "selu", 1.0507, 1.67326, dtypes=WIDE, **FLOAT32_INPUT),
    *calls(ACTIVATIONS, "softsign"),
    *calls(ACTIVATIONS, "softsign", dtypes=WIDE, **APPROX),
    *calls(MISH, "mish", template="<false>", init_template="<false>"),
    *calls(MISH, "mish", label="fast", template="<true>", init_template="<true>"),
    *calls("eltwise_unary/xielu", "xielu", 0.8, 0.6),
    *calls("eltwise_unary/xielu", "xielu", 1.0, 1.0, label="one", dtypes=WIDE),
    *calls("eltwise_unary/xielu", "xielu", -1.0, -1.0, label="minus_one", dtypes=WIDE),
    *calls("eltwise_unary/xielu", "xielu", 0.0, 0.0, label="zero", dtypes=WIDE),
    *calls(ELU, "elu", -1.0, label="minus_one", dtypes=WIDE),
    *calls("eltwise_unary/selu", "selu", 2.0, -0.5, label="product_minus_one", dtypes=WIDE),
    *calls("eltwise_unary/softcap", "softcap", 30.0, 1 / 30),
    *calls("eltwise_unary/softcap", "softcap", 1.0, 1.0, label="one", dtypes=WIDE),
    *calls("eltwise_unary/tanhshrink", "tanhshrink"),
    *calls("eltwise_unary/tanh_derivative", "tanh_derivative"),
    *calls("logsigmoid", "logsigmoid", slots=(0, 1, 2)),
    *calls("situ_glu", "situ_glu", slots=(0, 1, 2)),
    *calls("situ_glu", "situ_glu", "VectorMode::C", label="column", slots=(0, 1, 0)),
    *calls("clamped_silu_glu", "clamped_silu_glu", slots=(0, 1, 2)),
    *calls("clamped_silu_glu", "clamped_silu_glu", "VectorMode::R", label="row", slots=(0, 1, 1)),
]
