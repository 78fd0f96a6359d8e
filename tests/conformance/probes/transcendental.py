"""Exponentials, roots, logarithms, sigmoids, GELU and powers of one tile, and what their inits leave."""

from dataclasses import replace
from typing import Any

import numpy as np

from tests.conformance.probe import DEST32, Probe, sfpu
from tests.conformance.probe_data import ALL_BFLOAT16, Tiles
from tests.conformance.probes._variants import at_run_time, in_turn
from tests.conformance.probes._variants import float_bits as bits

UNARY = ("exp", "recip", "sqrt", "rsqrt", "log1p", "gelu", "softplus", "rpow", "rdiv", "cbrt")
HEADERS = " ".join(["compute_kernel_api", "experimental/add_rsqrt", *(f"eltwise_unary/{name}" for name in UNARY)])
BFLOAT16 = Tiles("bfloat16", 8)
FLOAT32 = Tiles("float32", 16)
UNCLAMPED = "InputClamping::None"


def pair(function: str, template: str = "", arguments: str = "", init: str = "") -> tuple[str, str]:
    return f"{function}_tile_init{init}()", f"{function}_tile{template}(0{', ' * bool(arguments)}{arguments})"


def softplus(beta: float, threshold: float) -> tuple[str, str]:
    return pair("softplus", arguments=f"{bits(beta)}, {bits(1 / beta)}, {bits(threshold)}")


def probes(suffix: str, calls: dict[str, tuple[str, str]], tiles: Tiles, **config: Any) -> list[Probe]:
    return [sfpu(f"{name}_{suffix}", HEADERS, *call, [tiles], **config) for name, call in calls.items()]


def on_pack_thread(name: str, init: str, call: str, **config: Any) -> Probe:
    probe = sfpu(f"{name}_pack_thread{'_dest32' * bool(config)}", HEADERS, init, "", [BFLOAT16], **config)
    return replace(probe, body=probe.body.replace("tile_regs_wait();", f"tile_regs_wait(); {call};"))


ROOTS = {
    "sqrt": pair("sqrt"),
    "sqrt_fast": pair("sqrt", "<true>"),
    "rsqrt": pair("rsqrt"),
    "rsqrt_fast": pair("rsqrt", "<RsqrtMode::Fast>"),
    "recip": pair("recip"),
    "rdiv": pair("rdiv", arguments=bits(-3.3)),
    "add_rsqrt": pair("add_rsqrt", arguments=bits(1e-5)),
}

ALGORITHMS = {
    **ROOTS,
    "exp": pair("exp"),
    "exp_scaled": pair("exp", "<false, true>", "VectorMode::RC, 0xBE9A"),
    "exp_approx": pair("exp", "<true>", init="<true>"),
    "exp_unclamped": pair("exp", f"<true, false, {UNCLAMPED}>", init=f"<true, {bits(0.3)}, {UNCLAMPED}>"),
    "exp2": pair("exp2"),
    "expm1": pair("expm1"),
    "cbrt": pair("cbrt"),
    "log": pair("log"),
    "log_fast": pair("log", "<true>", init="<true>"),
    "log10": pair("log_with_base", arguments=bits(0.4342945)),
    "log2": pair("log_with_base", "<false, true>", bits(1.442695)),
    "log1p": pair("log1p"),
    "sigmoid": pair("sigmoid"),
    "sigmoid_approx": pair("sigmoid", "<VectorMode::RC, true>", init="<true>"),
    "silu": pair("silu"),
    "tanh": pair("tanh"),
    "gelu": pair("gelu", "<false>", init="<false>"),
    "gelu_approx": pair("gelu"),
    "gelu_tanh": pair("gelu_tanh"),
    "gelu_tanh_fast": pair("gelu_tanh", "<DST_ACCUM_MODE, true>", init="<true>"),
    "gelu_derivative": pair("gelu_derivative"),
    "gelu_derivative_approx": pair("gelu_derivative", "<true>", init="<true>"),
    "softplus": softplus(1, 20),
    "square": pair("square"),
    "power": pair("power", arguments=bits(2.3)),
    "power_negative": pair("power", arguments=bits(-3)),
    "rpow": pair("rpow", arguments=bits(1.7)),
    "rdiv_truncated": pair("rdiv", "<RoundingMode::Trunc>", bits(77)),
    "rdiv_floored": pair("rdiv", "<RoundingMode::Floor>", bits(77)),
    "power_iterative": pair("power_iterative", arguments="7"),
    "recip_approx": pair("recip", "<ReciprocalDestAcc::BF16, ReciprocalApproxMode::Approximate>"),
}

SCALARS = (0.0, -0.0, 1, 2, -1, -2, 0.5, -7.25, 40001, 1e-40, 3e38, np.inf, -np.inf, np.nan, -np.nan)
OTHER_WIDTH = "!DST_ACCUM_MODE"
OTHER_RECIP = "DST_ACCUM_MODE ? ReciprocalDestAcc::BF16 : ReciprocalDestAcc::FP32"

# Each list is one probe.
VARIANTS = {
    "faces": [
        pair("exp", arguments="VectorMode::R"),
        pair("exp", "<false, false, InputClamping::ClampToNegative, 3>", "VectorMode::C"),
        pair("exp", "<false, false, InputClamping::ClampToNegative, 32>", "VectorMode::None"),
        pair("exp", "<true, true, InputClamping::ClampToNegative, 16>", "VectorMode::C", f"<true, {bits(-0.125)}>"),
        pair("exp", "<false, false, InputClamping::ClampToNegative, 0>"),
        pair("recip", arguments="VectorMode::C"),
        pair("sigmoid", "<VectorMode::R>"),
        pair("rdiv", arguments=f"{bits(2)}, VectorMode::None"),
        pair("add_rsqrt", f"<true, VectorMode::C, 2, true, {bits(0.37)}>", bits(2.1)),
        pair("add_rsqrt", "<false, VectorMode::RC_custom, 1>", bits(-0.0)),
    ],
    "other_width": [
        pair("exp", f"<false, false, {UNCLAMPED}, 8, {OTHER_WIDTH}>", init=f"<false, 0, {UNCLAMPED}, {OTHER_WIDTH}>"),
        pair("recip", f"<{OTHER_RECIP}>"),
        pair("log", f"<false, {OTHER_WIDTH}>", init=f"<false, {OTHER_WIDTH}>"),
        pair("silu", f"<{OTHER_WIDTH}>"),
        pair("square", f"<{OTHER_WIDTH}>"),
    ],
    "wrong_init": [
        ("log_tile_init()", "sigmoid_tile(0)"),
        ("tanh_tile_init()", "expm1_tile(0)"),
        ("exp_tile_init<true>()", "sqrt_tile(0)"),
        ("recip_tile_init()", "square_tile(0)"),
        ("square_tile_init()", "recip_tile(0, VectorMode::R)"),
        ("recip_tile_init(); tanh_tile_init()", "exp_tile(0)"),
    ],
    "softplus_scalars": [softplus(2.5, 3), softplus(-0.3, 20), softplus(1, -1), softplus(1, np.inf)],
    "iterative_scalars": [pair("power_iterative", arguments=f"{n}u") for n in (0, 1, 2, 3, 12, 0xFFFFFFFF)],
}


def each_scalar(function: str, suffix: str, tiles: Tiles) -> Probe:
    """The scalar is not a constant, so that there is one copy of the routine."""
    probe = sfpu(f"{function}_scalars_{suffix}", HEADERS, *pair(function, arguments="scalar"), [tiles])
    body = f"for (uint32_t scalar : {{{', '.join(map(bits, SCALARS))}}}) {{ {probe.body} }}"
    return replace(probe, body=body, output=replace(probe.output, count=tiles.count * len(SCALARS)), routine="")


PACK_THREAD = {
    "exp": pair("exp_packthread"),
    "exp_approx": pair("exp_packthread", "<true>", "VectorMode::C", "<true>"),
    **{
        name: (f"{name}_tile_init_pack()", f"{name}_tile_pack(0)")
        for name in ("sigmoid", "silu", "tanh", "gelu", "gelu_tanh")
    },
    "softplus": ("softplus_tile_init_pack()", f"softplus_tile_pack(0, {bits(2)}, {bits(0.5)}, {bits(9)})"),
}

PRECISE_SOFTPLUS = {"softplus": softplus(1, 20), "softplus_scaled": softplus(-1.7, np.inf)}

PROBES = [
    *probes("bfloat16", ALGORITHMS, ALL_BFLOAT16),
    *probes("float32", ALGORITHMS, FLOAT32),
    *probes("approx_mode_bfloat16", ROOTS, ALL_BFLOAT16, math_approx_mode=True),
    *probes("approx_mode_float32", ROOTS, FLOAT32, math_approx_mode=True),
    *probes("precise_float32", PRECISE_SOFTPLUS, FLOAT32, defines={"INP_FLOAT32": "1"}),
    *(on_pack_thread(name, *call, **config) for config in ({}, DEST32) for name, call in PACK_THREAD.items()),
]
for tiles in (Tiles("bfloat16", 4), Tiles("float32", 4)):
    PROBES += [each_scalar(function, tiles.dtype, tiles) for function in ("power", "rpow", "rdiv")]
for tiles in (Tiles("bfloat16", 3), Tiles("float32", 3)):
    for name, calls in VARIANTS.items():
        PROBES.append(in_turn(f"{name}_{tiles.dtype}", HEADERS, calls, [tiles]))

# Each function comes once in its kernel, so that the card's compiler inlines it and sees the literal.
for name, scalar in {"one": bits(1), "minus_one": bits(-1), "one_at_run_time": at_run_time(bits(1))}.items():
    calls = [
        pair("exp", "<false, true>", f"VectorMode::RC, {scalar} >> 16"),
        pair("rdiv", arguments=scalar),
        pair("log_with_base", arguments=scalar),
        pair("softplus", arguments=f"{scalar}, {scalar}, {bits(20)}"),
    ]
    probe = in_turn(f"scaled_by_{name}", HEADERS, calls, [Tiles("float32", 4)], defines={"SCALAR": name})
    PROBES.append(probe)
