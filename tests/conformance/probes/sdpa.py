"""The experimental calls of SDPA, on tiles of 8 x 32."""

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

PROBES = [
    *Setting("hifi4", [SMALL, SMALL], SMALL).probes(HEADERS, TWO_WEIGHTS),
    *Setting("lofi", [SMALL, SMALL], SMALL, {"math_fidelity": "LoFi"}).probes(HEADERS, TWO_WEIGHTS[2:]),
    *Setting("hifi4", [WHOLE, SMALL], WHOLE).probes(HEADERS, IN_PLACE),
    tail("tail_by_parts", BY_PARTS, 5),
    tail("tail_untilized", UNTILIZED, 4),
    tail("tail_normalized", "sdpa_tail<false, true, 2, 2, 0x3F000000>(2, 3, 16, 0, 1, 16)", 4),
]
