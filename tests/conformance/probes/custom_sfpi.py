"""Kernels' own SFPI code: what the card's compiler combines, predication, and each function."""

from tests.conformance.probe_data import Random, Tiles, Words, any_size, edges, halves, ordinary, wide
from tests.conformance.vector_probe import PLAIN_INIT, each_face, lanewise, vector


def few(random: Random, count: int) -> Words:
    """Sums and products of these often cancel, which shows the sign of a zero."""
    return random.among([0, 1 << 31, 0x3F800000, 0xBF800000, 0x40000000, 0xC0000000, 0x40800000, 0xFFC00000, 1], count)


INPUTS = [Tiles("float32", 5, (ordinary, few, edges, last, any_size)) for last in (wide, halves, ordinary)]
NARROW = [Tiles("bfloat16", 4, (ordinary, few, edges, wide))] * 3

COMBINED = [
    *("a * 1.0f", "a * -1.0f", "-(a * b)", "-(a + b)", "-(a * b + c)", "-(a * 2.0f)", "-(a - 2.0f)", "-(a + 1.0f)"),
    *("a * b - b * c", "a * b - c * 2.0f", "a * 1.1f - c * 1.3f", "-(a * 2.0f) - b * 3.0f", "c - (a + b)"),
    *("a * b * 1.0f + c", "1.5f - a * 0.75f", "-(a * sFloat16a(0x4000))", "a * -1.0f + b * c", "-(2.0f - a)"),
    "polynomial(a, 0.5f, b, 1.1f, 0.3f)",
    "vFloat(__builtin_rvtt_sfpmad(a.get(), b.get(), c.get(), 0))",
    "vFloat t = a * b; r = t + t * c;",
    "vFloat t = a * b; [[maybe_unused]] vFloat unused = t * c; r = t + c;",
    "vFloat t = a * b; r = t + c; vFloat replaced = t * c; replaced = a; r += replaced;",
    "r = a * b; swap(r, c); r = c + a;",
    "r = a; for (int i = 0; i < 3; ++i) { r *= b; r += c; }",
]

PREDICATED = [
    "vFloat t = a * b; v_if(a < 0) { c = b; } v_endif; r = t + c;",
    "v_if(a < 0) { r = a * b; r += c; r *= a; r -= b; } v_endif;",
    "v_if(a < 0) { r = a * b; r = (r + c) * a; } v_endif;",
    "v_if(a < 0) { b = a * b; r = (b + c) * a; } v_endif;",
    "v_if(a < 0) { b = a * b; r = b + c; } v_else { r = b; } v_endif;",
    "vFloat t; v_if(a < 0) { t = a * b; r = t + c; } v_else { t = a * c; r = t + b; } v_endif;",
    "v_if(a < 0) { r = 1.0f; r = r * b; } v_endif;",
    "vFloat t = a * b; v_block { r = t + c; v_and(a > b); r = r * r; v_and(r < 9.0f); r += a; } v_endblock;",
    "vFloat t = a * b; v_if(a < 0 && t + c < b) { r = b; } v_elseif(a * c + b > 0 || c == 1.0f) { r = a; } v_endif;",
    "v_if(is_nan(a)) { r = 1; } v_elseif(is_inf(a)) { r = 2; } v_elseif(is_subnormal(a)) { r = 3; } "
    "v_elseif(is_zero(a)) { r = 4; } v_elseif(is_normal(b)) { r = 5; } v_elseif(is_neg(b)) { r = 6; } v_endif;",
    "vInt i = as<vInt>(a), j = as<vInt>(b); r = 0; v_if(i > j) { r += 1; } v_endif; v_if(i <= 5) { r += 2; } v_endif; "
    "v_if(as<vUInt>(i) >= 7u) { r += 4; } v_endif; v_if(j & 1) { r += 8; } v_endif; v_if(i > 0) { r += 16; } v_endif;",
    "v_if(a <= b) { v_if(b != c) { dst_reg[0] = b; } v_endif; r = dst_reg[0]; } v_endif;",
    # Random routines found these. The handle of `t` is still in a register when the routine ends.
    "v_if(b <= 1.0f) { r = (b + b) * (r - a); r -= c * 0.8373f; r -= c * -0.5f + c; } v_endif;",
    "r = (a * c + b) * -c; [[maybe_unused]] vFloat t = as<vFloat>(as<vUInt>(r) >> 12); r += c + c;",
]

FUNCTIONS = [
    *("ldexp(a, 3)", "ldexp(a, exexp(b) >> 2)", "ldexp(a, exexp(b), LdexpMode::Fast)", "copyexp(a, b)"),
    *("copyman(a, b)", "setman(a, 0x12345)", "setsgn2(a, as<vInt>(b))", "exsgn(a)", "symmetric_clamp(a, 1.5f)"),
    *(
        "clamp(a, -1.0f, 2.0f)",
        "rectified_linear_unit(a)",
        "min_max(a, b, 0x3).first",
        "min_max(a, b, 0xFF00FF00).second",
    ),
    *("min(as<vUInt>(a), 1000u)", "max(as<vUInt>(a), 0xC0000000u)", "clamp(as<vUInt>(a), 5u, 0x90000000u)"),
    *("lz(as<vInt>(a))", "abs(as<vSMag>(a))", "fractional_mul(a, b, FractionalHalf::High)"),
    *("convert<vInt>(as<vSMag>(a))", "convert<vSMag>(as<vInt>(a))", "convert<vFloat>(as<vInt>(a), RoundMode::Nearest)"),
    *("shft(as<vInt>(a), -3, ShiftMode::Logical)", "as<vInt>(a) >> (as<vUInt>(b) & 15)", "(exman(a) & 0xFF0) >> 4"),
    *("(as<vInt>(a) & as<vUInt>(b)) >> 3", "(exman(a) - as<vInt>(b)) >> 3", "5 - ~as<vInt>(a)"),
    "vInt(dst_reg[32].mode<sfpi::DataLayout::SM32>())",
    "vInt i = as<vInt>(a); i++; i <<= 3; i ^= as<vInt>(b); --i; i >>= 2; r = as<vFloat>(i & 0x7FFFFFFF);",
]

PROBES = lanewise("combined", COMBINED, INPUTS) + lanewise("predicated", PREDICATED, INPUTS)
PROBES += lanewise("functions", FUNCTIONS, INPUTS)

# A sum that lives in a register while the API copies tiles, and a loop too long for one recording.
CARRIED = """MATH(_llk_math_eltwise_sfpu_start_(0); sum = sum * 0.5f + sfpi::vFloat(sfpi::dst_reg[tile]);
    for (int entry = 0; entry < 32; ++entry) { sfpi::dst_reg[96 + entry] = sum; } _llk_math_eltwise_sfpu_done_())"""
LONG = """vFloat x = dst_reg[0], y = dst_reg[32]; x = setexp(x, 126);
    v_if(y > 0) { for (uint32_t turn = 0; turn < 3000; ++turn) { x = x * x - 1.7f;
    dst_reg[96] = x; dst_reg += 0; } } v_endif;
    for (int entry = 0; entry < 8; ++entry) { dst_reg[96 + entry] = x; }"""
TABLE = (
    """l_reg[LRegs::LReg0] = vUInt(0x1DFF); l_reg[LRegs::LReg1] = vUInt(0x481A); l_reg[LRegs::LReg2] = vUInt(0xFF00);"""
)
LOOKUP = """vLut8si l0 = l_reg[LRegs::LReg0], l1 = l_reg[LRegs::LReg1], l2 = l_reg[LRegs::LReg2];
    for (int entry = 0; entry < 8; ++entry) { dst_reg[96] = lut(dst_reg[0], l0, l1, l2); dst_reg++; }
    l_reg[LRegs::LReg0] = l0; l_reg[LRegs::LReg1] = l1; l_reg[LRegs::LReg2] = l2;"""
PROBES += [
    vector("carried", CARRIED, INPUTS, 1, f"{PLAIN_INIT}; MATH(sfpi::vFloat sum = 1.0f)"),
    vector("long_loop", each_face(LONG), INPUTS, 1),
    vector(
        "table_in_registers", each_face(LOOKUP), INPUTS, 1, f"{PLAIN_INIT}; MATH({{ using namespace sfpi; {TABLE} }})"
    ),
]

PROBES += lanewise(
    "narrow",
    [
        "a * b + c",
        "convert<vFloat16b>(a * b + c, RoundMode::Nearest)",
        "convert<vUInt16>(a * 100.0f, RoundMode::Nearest)",
        "vUInt u = dst_reg[32].mode<sfpi::DataLayout::U16>(); dst_reg[64] = as<vUInt16>(u + 3); r = dst_reg[64];",
        "v_if(a > b) { r = a * 1.1f; } v_endif;",
    ],
    NARROW,
)
