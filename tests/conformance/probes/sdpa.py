"""The experimental calls of SDPA, on tiles of 8 x 32."""

import numpy as np

from tests.conformance.fpu_probe import Case, Setting
from tests.conformance.probe import Probe
from tests.conformance.probe_data import Random, Tiles, Words

HEADERS = "experimental/sdpa"
SHORT = (8, 32)
COPIES = "copy_init(0); copy_tile(0, t, 0); copy_tile(0, t ^ 1, 1); copy_tile(0, t ^ 2, 2); copy_tile(0, t ^ 4, 3)"


def moderate(random: Random, count: int) -> Words:
    return random.floats(-4, 4, count)


def two_weights(name: str, stem: str, form: str, clear: str) -> Case:
    steps = f"""{COPIES}; {stem}_reuse_tiles_init<{form}2>(1); sdpa_bcast_col_reuse_preamble<{clear}>();
        {stem}_reuse_tiles<{form}2>(1, 0, t & 5, 1); {stem}_reuse_tiles<{form}2>(0, 1, t & 3, 3);
        sdpa_bcast_col_reuse_postamble()"""
    return Case(name, "", steps, range(5))


def in_place(name: str, init: str, call: str, source_row: int = 192, clear: str = "false") -> Case:
    steps = f"{COPIES}; {init}(1); sdpa_bcast_col_srca_srcb_reuse_preamble<{clear}>({source_row}); {call}"
    return Case(name, "", steps, range(4))


TWO_WEIGHTS = [
    two_weights("add", "sdpa_bcast_col", "EltwiseBinaryType::ELWADD, ", "false"),
    two_weights("sub", "sdpa_bcast_col", "EltwiseBinaryType::ELWSUB, ", "true"),
    two_weights("mul", "sdpa_mul_bcast_col", "", "false"),
    two_weights("mul_cleared", "sdpa_mul_bcast_col", "", "true"),
]
ANY, SUB, MUL = (f"sdpa_{op}bcast_col_srca_srcb_reuse_tiles" for op in ("", "sub_", "mul_"))
ADD, HIFI2 = "EltwiseBinaryType::ELWADD", "sdpa_fidelity_from_sel<2>()"
IN_PLACE = [
    in_place("add_in_place", f"{ANY}_init<{ADD}, 4>", f"{ANY}<{ADD}, 4, true, 1>(64)"),
    in_place("add_to_cleared", f"{ANY}_init<{ADD}, 2>", f"{ANY}<{ADD}, 2, true, 1>(0)", clear="true"),
    in_place("sub_in_place", f"{SUB}_init<7>", f"{SUB}<7, true, 1>(0)", 136),
    in_place("mul_in_place", f"{MUL}_init<6>", f"{MUL}<6, true, 2>(48)", 64),
    in_place("mul_hifi2", f"{MUL}_init_fidelity<{HIFI2}, 3>", f"{MUL}_fidelity<{HIFI2}, 3, true, 1>(32)"),
]


def tail(name: str, body: str, output_tiles: int) -> Probe:
    """CBs 0 and 1 have two blocks of two tiles, and CBs 2 and 3 their maxima and sums."""
    inputs = [Tiles("bfloat16", count, (moderate,), SHORT) for count in (4, 4, 1, 1)]
    output = Tiles("bfloat16", output_tiles, shape=SHORT)
    return Probe(
        name,
        [HEADERS, "eltwise_unary/exp"],
        f"compute_kernel_hw_startup(0, 16); exp_tile_init(); {body};",
        inputs,
        output,
        alone=True,
    )


BY_PARTS = """sdpa_tail_ms_reduce<false, false, 2, 0x3E350000>(2, 3, 16, 0); pack_block_contiguous_init(16);
    sdpa_tail_l_block<2, 2, false, false, true>(0, 1, 16, 0, 0, true);
    cb_reserve_back(16, 2); sdpa_tail_l_block<2, 2>(0, 1, 16, 0, 1, true); cb_push_back(16, 2);
    sdpa_tail_finalize(2, 3)"""
UNTILIZED = """pack_untilize_dest_init<2, 4>(16);
    sdpa_tail<false, true, 2, 2, 0x3F800000, VectorMode::C, false, true>(2, 3, 16, 0, 1, 16)"""
SMALL = Tiles("bfloat16", shape=SHORT)
WHOLE = Tiles("bfloat16")


def eight_weights(random: Random, count: int) -> Words:
    return np.where(np.arange(count) % 32 < 8, moderate(random, count), 0).astype(np.uint32)


def product(init: str, form: str, row: int, columns: int, before: str = "") -> Case:
    """ttsim allows only one signal after each startup, and only one left tile in a call."""
    steps = f"{before}; sdpa_custom_mm_block<{form}, {columns}>(0, 1, 0, {columns}, 2, {row}, 1, {columns})"
    slots = range(row // 16, row // 16 + columns)
    return Case("", f"deepseek_compute_kernel_init<false>(); {init}", steps, slots, 1, "sdpa_custom_mm_block_uninit()")


def products(name: str, cases: list[Case], more: str = "", tiles: int = 0) -> Probe:
    inputs = [SMALL, WHOLE, Tiles("bfloat16", 1, (eight_weights,), (1, 32))]
    output = Tiles("bfloat16", sum(len(case.slots) for case in cases) + tiles, shape=SHORT)
    body = "\n    ".join(case.body() for case in cases) + more
    return Probe(name, [HEADERS, "experimental/sdpa_weighted_reduce"], body, inputs, output, alone=True)


FULL_INIT = "sdpa_custom_mm_block_init<{}>(0, 1, 16, {})"
SHORT_INIT = "sdpa_custom_mm_block_init_short<false, false>(0, 1, 16, 4); sdpa_custom_mm_block_init_pack_short()"
PRODUCTS = [
    product(FULL_INIT.format("false", 1), "false", 0, 1),
    product(FULL_INIT.format("true", 5), "true", 48, 5),
    product(f"{FULL_INIT.format('true', 1)}; {SHORT_INIT}", "false", 64, 4),
]
WEIGHTED = f"""
    deepseek_compute_kernel_init<false>(); {FULL_INIT.format("true", 2)};
    weighted_reduce_addrmod_init(); weighted_reduce_init_short(2, 0, 16); cb_reserve_back(16, 1);
    for (uint32_t t = 0; t < 8; ++t) {{
        tile_regs_acquire(); weighted_reduce(2, 0, t, t); weighted_reduce(2, 0, t / 2, t); tile_regs_commit();
        tile_regs_wait(); weighted_reduce_pack(16, t, t); tile_regs_release();
    }}
    cb_push_back(16, 1); weighted_reduce_uninit(0, 1);
    {Case("", "", "sdpa_custom_mm_block<false, 2>(0, 1, 0, 1, 1, 0, 1, 2)", range(2), 1).body()}"""

PROBES = [
    products("products", PRODUCTS),
    products("weighted", [], WEIGHTED, 3),
    *Setting("hifi4", [SMALL, SMALL], SMALL).probes(HEADERS, TWO_WEIGHTS),
    *Setting("lofi", [SMALL, SMALL], SMALL, {"math_fidelity": "LoFi"}).probes(HEADERS, TWO_WEIGHTS[2:]),
    *Setting("hifi4", [WHOLE, SMALL], WHOLE).probes(HEADERS, IN_PLACE),
    tail("tail_by_parts", BY_PARTS, 5),
    tail("tail_untilized", UNTILIZED, 4),
    tail("tail_normalized", "sdpa_tail<false, true, 2, 2, 0x3F000000>(2, 3, 16, 0, 1, 16)", 4),
]
