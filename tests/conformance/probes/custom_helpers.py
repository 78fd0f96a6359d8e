"""The helpers and routines of tt-metal that a kernel's own vector code calls, on the math and the pack thread."""

from dataclasses import replace

from tests.conformance.probe import Probe, sfpu
from tests.conformance.probe_data import Tiles, edges, large, ordinary, wide
from tests.conformance.vector_probe import HEADERS, PLAIN_INIT, lanewise

NAMES = "exp exp2 expm1 recip sigmoid silu tanh gelu log log1p sqrt sqrt_custom softplus binop_with_unary binary"
INCLUDES = [f"ckernel_sfpu_{name}.h" for name in f"{NAMES} copy_dest_values".split()]
INCLUDES += ["sfpu/ckernel_sfpu_rounding_ops.h", "llk_math_eltwise_binary_sfpu_macros.h"]
INCLUDES += ["experimental/llk_sfpu/ckernel_sfpu_sdpa.h"]
PREAMBLE = "#ifndef TRISC_UNPACK\n" + "".join(f'#include "{name}"\n' for name in INCLUDES)
PREAMBLE += "using namespace ckernel::sfpu;\n#endif\n"


def inputs_of(dtype: str) -> list[Tiles]:
    return [Tiles(dtype, 4, (ordinary, edges, large, wide))] * 3


# Each init is followed by the expressions that rely on it. A product goes in and a sum comes out, which may fuse.
ON_VECTORS = {
    "sfpu_reciprocal_init<false>()": [
        *("sfpu_reciprocal_iter<1>(a * b) + c", "sfpu_reciprocal_iter<2, true>(a) * b + c", "sfpu_reciprocal(a)"),
        *("_sfpu_sigmoid_<true>(a * b)", "a * _sfpu_sigmoid_<false>(b) + c", "_sfpu_exp_21f_bf16_<false>(a * b)"),
        *("_sfpu_exp_21f_bf16_unsafe_<true>(a)", "_sfpu_exp_fp32_accurate_(a * b) + c", "_sfpu_exp_(a)"),
        *("_sfpu_exp_fp32_accurate_unsafe_(a)", "_sfpu_exp2_bf16_(a * b)", "_float_to_int32_for_exp_21f_(a)"),
        *("float32_to_bf16_rne(a)", "_calculate_log_body_no_init_(a)", "sfpu_sqrt_custom<false>(a)", "_trunc_body_(a)"),
        *("_floor_body_(a)", "_ceil_body_(a)", "PolynomialEvaluator::eval(a, 1.5f, b, 0.3f)"),
        "vInt k; r = _sfpu_round_to_nearest_int32_(a * b, k); r = setexp(r, k);",
    ],
    "tanh_init<false, true>()": ["_sfpu_tanh_fp32_accurate_(a)"],
    "tanh_init<false, false>()": ["_sfpu_tanh_polynomial_(a)"],
    "expm1_init<false, true>()": ["_sfpu_expm1_<true>(a)"],
    "log_init<false, false, true>()": ["calculate_log_body<false, false, true>(a, 0)", "calculate_log1p_fp32<true>(a)"],
    "sqrt_init<false>()": ["_calculate_sqrt_body_(a)", "_calculate_sqrt_body_<false, true>(a)"],
}
PROBES = [
    probe
    for index, (init, pieces) in enumerate(ON_VECTORS.items())
    for probe in lanewise(
        f"vectors_{index}", pieces, inputs_of("float32"), init=f"{PLAIN_INIT}; MATH({init})", preamble=PREAMBLE
    )
]

WIDE = "DST_ACCUM_MODE"


def unary(routine: str, templates: str, rest: str = "0, VectorMode::C") -> str:
    return f"SFPU_UNARY_CALL(DST_SYNC_MODE, {WIDE}, {routine}, ({templates}), {rest})"


def binary(routine: str, templates: str, rest: str = "0, 1, 0, VectorMode::R") -> str:
    return f"SFPU_BINARY_CALL(DST_SYNC_MODE, {WIDE}, {routine}, ({templates}), {rest})"


RECIPROCAL = "SFPU_UNARY_INIT_FN(reciprocal, sfpu_reciprocal_init, (false))"
SECOND, THIRD = "1, VectorMode::RC", "2, VectorMode::R"
# Each routine of a group has a slot of its own.
ROUTINES = {
    "columns": [RECIPROCAL, unary("calculate_recip_first_column", WIDE),
                unary("calculate_exponential_first_column", f"true, 0x3E80, {WIDE}", SECOND),
                unary("calculate_exponential_first_column", f"false, 0xBF80, {WIDE}", "2, VectorMode::RC")],
    "merge": ["copy_dest_value_init(), "
              + binary("copy_dest_value", "DataFormat::Invalid, false", "2, 3, 0, VectorMode::RC"),
              binary("copy_dest_value", "DataFormat::Invalid, false", "1, 4, 0, VectorMode::RC"),
              unary("calculate_fused_max_sub_exp_add_tile", f"{WIDE}, {WIDE}", "0, VectorMode::C, 0x3F00")],
    "activations": ["SFPU_UNARY_INIT_FN(silu, silu_init, (false))", unary("calculate_silu", f"{WIDE}, 8"),
                    unary("calculate_sigmoid", f"false, {WIDE}, 6", SECOND),
                    unary("calculate_softplus_first_column", WIDE, f"{THIRD}, 0x40000000, 0x3F000000, 0x41A00000")],
    "stepping": [f"SFPU_UNARY_INIT_FN(exponential, exp_init, (false, 0x3F800000, true, {WIDE}))",
                 unary("calculate_exponential", f"false, {WIDE}, {WIDE}, 8", "0, VectorMode::C, 0x3F00"),
                 f"SFPU_UNARY_INIT_FN(reciprocal, recip_init, (false, {WIDE}))",
                 unary("calculate_reciprocal", f"false, {WIDE}", SECOND),
                 f"SFPU_UNARY_INIT_FN(gelu, gelu_init, (true, {WIDE}))",
                 unary("calculate_gelu", f"true, {WIDE}", THIRD)],
    "binary": ["SFPU_BINARY_INIT_FN(unused, sfpu_binary_init, (false, BinaryOp::DIV))",
               binary("calculate_sfpu_binary", f"false, BinaryOp::DIV, 8, {WIDE}", "0, 1, 3, VectorMode::RC"),
               binary("calculate_sfpu_binary", f"false, BinaryOp::MUL, 8, {WIDE}"),
               binary("calculate_sfpu_binary", f"false, BinaryOp::RSUB, 8, {WIDE}", "2, 1, 1, VectorMode::C"),
               unary("calculate_binop_with_scalar", f"false, 4, 8, {WIDE}", f"{THIRD}, 0x3F8CCCCD")],
}  # fmt: skip


def launched(name: str, calls: list[str], dtype: str) -> Probe:
    call = "; ".join(f"MATH({call})" for call in calls)
    results = range(4 if name in ("merge", "binary") else 3)
    return sfpu(f"{name}_{dtype}", HEADERS, PLAIN_INIT, call, inputs_of(dtype), results=results, dst_full_sync_en=True)


def on_pack(dtype: str) -> Probe:
    """The packer must wait for the vector unit, which has run after the commit."""
    calls = "".join(f"PACK({call}); " for call in ROUTINES["activations"] + ROUTINES["binary"][:3])
    wait = f"tile_regs_wait(); {calls} PACK(TTI_STALLWAIT(p_stall::STALL_PACK, p_stall::WAIT_SFPU));"
    probe = sfpu(f"on_pack_{dtype}", HEADERS, "", "", inputs_of(dtype), results=range(4))
    semaphore = "PACK(TTI_SEMWAIT(p_stall::STALL_CFG | p_stall::STALL_SFPU, 2, p_stall::STALL_ON_ZERO));"
    return replace(probe, body=probe.body.replace("tile_regs_wait();", semaphore + wait))


LAUNCHED = [launched(name, calls, dtype) for dtype in ("float32", "bfloat16") for name, calls in ROUTINES.items()]
PROBES += [replace(probe, routine="", preamble=PREAMBLE) for probe in (*LAUNCHED, on_pack("bfloat16"))]
