"""Raw instructions of the vector unit, address modes and the replay buffer."""

import re

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Tiles, any_bits, any_size, edges, halves, ordinary
from tests.conformance.vector_probe import FIRST_RESULT, PLAIN_INIT, each_face, vector

INPUTS = [Tiles("float32", 5, (ordinary, halves, edges, any_bits, any_size))] * 3
NARROW = [Tiles("bfloat16", 4)] * 3


def spelt(code: str) -> str:
    """Instructions are written without the `TTI_SFP` or `TTI_` before their names."""
    return re.sub(r"\b([A-Z_][A-Z_0-9]+)\(", lambda m: f"TTI_{'' if 'RWC' in m[1] else 'SFP'}{m[0]}", code)


def raw(name: str, code: str, inputs: list[Tiles] = INPUTS, init: str = "") -> Probe:
    """The inputs are in LREG 0 to 2, and again in 4 to 6. LREG 0 to 4 are the results."""
    mode = 4 if inputs is INPUTS else 0
    loads = "".join(f"LOAD({register}, {mode}, 7, {64 * (register % 4 % 3)}); " for register in range(8))
    stores = "".join(f"STORE({register}, {mode}, 7, {64 * (FIRST_RESULT + register)}); " for register in range(5))
    loop = f"for (int entry = 0; entry < 8; ++entry) {{ {loads} {code}; {stores} INCRWC(0, 2, 0, 0); }}"
    return vector(name, each_face(spelt(loop)), inputs, 5, f"{PLAIN_INIT}; MATH({spelt(init)})")


PROBES = [
    raw(
        "arithmetic",
        "MAD(0, 1, 2, 3, 1); MAD(0, 8, 11, 4, 2); MUL(0, 1, 9, 0, 1); ADD(10, 1, 2, 1, 3); MULI(0x4040, 2, 0); "
        "ADDI(0xBF00, 2, 0)",
    ),
    raw(
        "fields",
        "EXEXP(0, 0, 3, 0); SETEXP(0, 1, 3, 0); EXMAN(0, 1, 4, 0); SETMAN(0, 2, 4, 0); SETEXP(0, 2, 0, 2); "
        "SETSGN(0, 2, 1, 0); DIVP2(0xFFD, 2, 2, 1); SETSGN(1, 2, 2, 1)",
    ),
    raw(
        "integers",
        "IADD(0xF00, 0, 3, 5); IADD(0, 1, 3, 6); SHFT(0, 1, 4, 2); AND(1, 2, 0, 1); OR(0, 15, 0, 0); "
        "NOT(0, 1, 1, 0); SHFT2(1, 2, 1, 5); SHFT(0xFFB, 2, 2, 7); MUL24(2, 5, 9, 2, 1)",
    ),
    raw(
        "conversions",
        "CAST(0, 3, 0); CAST(1, 4, 3); _STOCH_RND(0, 0, 0, 0, 0, 1); _STOCH_RND(0, 0, 1, 1, 1, 7); "
        "ARECIP(0, 2, 2, 0); ABS(0, 2, 2, 1); LOADI(2, 10, 0x1234); ABS(0, 4, 4, 0)",
    ),
    raw(
        "flags",
        "IADD(0, 1, 3, 2); PUSHC(0, 0, 0, 0); EXEXP(0, 2, 4, 10); LOADI(0, 1, 0x3C01); COMPC(0, 0, 0, 0); "
        "LOADI(0, 4, 0xFFF0); POPC(0, 0, 0, 0); GT(0, 5, 6, 1); MOV(0, 2, 1, 1); ENCC(0, 0, 0, 0); "
        "LZ(0, 2, 2, 2); LE(0, 5, 2, 8); MOV(0, 4, 3, 2); SETCC(0, 5, 0, 4); LOADI(3, 8, 7); ENCC(3, 0, 0, 10)",
    ),
    raw(
        "lanes",
        "SWAP(0, 0, 1, 2); SWAP(0, 1, 2, 3); SWAP(0, 10, 3, 9); TRANSP(0, 0, 0, 0); SHFT2(0, 4, 4, 3); "
        "SHFT2(0, 1, 1, 4); SWAP(0, 2, 5, 0)",
    ),
    raw(
        "indexed_swaps",
        "MOV(0, 15, 5, 0); CONFIG(0x104, 15, 1); SWAP(0, 0, 1, 1); CONFIG(4, 15, 1); SWAP(0, 2, 0, 1); "
        "CONFIG(0, 15, 1)",
    ),
    raw(
        "lookups",
        "MOV(0, 13, 1, 0); LUT(7, 4, 0); LUTFP32(4, 2); MOV(0, 7, 0, 0)",
        init="LOADI(0, 10, 0x3A21); LOADI(0, 8, 0x3355); CONFIG(0, 13, 0)",
    ),
    raw(
        "halves",
        "LOAD(3, 6, 7, 64); LOAD(3, 15, 7, 128); STORE(3, 15, 7, 0); STORE(3, 14, 7, 64); LOAD(0, 2, 7, 0); "
        "LOAD(4, 14, 7, 64)",
        NARROW,
    ),
]

MODES = """addr_mod_t{.dest = {.incr = 6}}.set(ADDR_MOD_5); addr_mod_t{.dest = {.incr = 2, .cr = 1}}.set(ADDR_MOD_6)"""
REPLAYED = """lltt::record<lltt::Exec>(2, 5); LOAD(0, 4, 5, 0); LOAD(1, 4, 7, 64); TTI_NOP; IADD(0, 1, 0, 4);
    STORE(0, 4, 6, 186); for (int entry = 1; entry < 8; ++entry) { lltt::replay(2, 5); }
    SETRWC(p_setrwc::CLR_NONE, p_setrwc::CR_D, 0, 0, 0, p_setrwc::SET_D)"""
WHOLE_TILE = "for (int face = 0; face < 4; ++face) { " + spelt(REPLAYED) + "; }"
PROBES.append(
    vector(
        "replayed",
        f"MATH({MODES}; _llk_math_eltwise_unary_sfpu_params_([]() {{ {WHOLE_TILE} }}, 0, VectorMode::RC_custom))",
        INPUTS,
        1,
        f"{PLAIN_INIT}",
        preamble='#include "lltt.h"\n',
    )
)
