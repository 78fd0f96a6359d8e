"""Running means and variances, by Welford's method and in two passes."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles

FIRST = "two_pass_stats_update_shifted_rows<TwoPassAccumulation::ShiftedSum, TwoPassAnchor::Initialise"
SUM = "two_pass_stats_update_shifted_rows<TwoPassAccumulation::ShiftedSum, TwoPassAnchor::Reuse"
SQUARES = "two_pass_stats_update_shifted_rows<TwoPassAccumulation::CentredM2, TwoPassAnchor::Reuse"
TABLE = "std::array<uint32_t, 80> table; for (uint32_t i = 0; i < 80; ++i) table[i] = 0x3F000000 - i * 0x54321"
ONE_45TH = "0x3CB60B61"


def passes(dual: str, retain: str = "false") -> str:
    return f"""{FIRST}, {dual}>(0, tile, 32 - tile); {SUM}, {dual}>(1, 2 * tile + 1, 13);
        two_pass_stats_finish_shifted_mean<{dual}, {retain}>({ONE_45TH});
        two_pass_stats_update_rows<{dual}>(0, 0, 32); {SQUARES}, {dual}>(1, tile, 13);"""


WELFORD = {
    "welford_to_row": """welford_clear(); welford_update<0>(0, 0, {});
        welford_update_rows<0>(1, 32, tile, 3 * tile, {});
        welford_finalize_to_row<0>(0, 31 + 3 * tile, {})""",
    "welford_with_table": f"""{TABLE}; welford_init(); welford_update<80>(0, tile, table); welford_reinit(0);
        copy_tile(0, 1, 2); welford_init<WelfordInitMode::PreserveStats>();
        welford_update_rows<80>(1, 40, 5, 27, table); welford_finalize_to_face<80>(1, 67, table)""",
    "welford_state": """welford_restore_state(1); welford_update<0>(0, 1000 * tile, {}); welford_save_state(1);
        welford_restore_state(0, 15 - tile); welford_update_rows<0>(2, 7, 0, 9, {}); welford_save_state(1, tile + 1);
        welford_finalize_to_face<0>(0, 2 * tile, 15, {})""",
    "welford_across_tiles": "welford_update<0>(0, 32 * tile, {}); welford_save_state(1, tile)",
}
TWO_PASS = {
    "to_row": passes("true") + f"two_pass_stats_finalize_to_row(0, {ONE_45TH})",
    "variance_to_row": passes("false") + f"two_pass_stats_finalize_to_row<false, false>(0, {ONE_45TH})",
    "split_mean": passes("true", "true") + f"two_pass_stats_finalize_split_mean_to_row(1, {ONE_45TH})",
    "to_face": passes("true") + f"two_pass_stats_finalize_to_face(0, tile, {ONE_45TH})",
    "combined": passes("true") + f"two_pass_stats_finalize_and_combine_to_face(0, tile, {ONE_45TH})",
    "combined_sum": passes("false") + f"two_pass_stats_finalize_and_combine_to_face<false, false>(0, 9, {ONE_45TH})",
    "blocks": passes("true", "true")
    + f"""two_pass_stats_save_state(1); two_pass_stats_save_anchor_to_state(1); two_pass_stats_update_rows(0, 3, 7);
        two_pass_stats_combine_block(1, {ONE_45TH}, 0x40E00000); two_pass_stats_restore_anchor(0);
        two_pass_stats_save_anchor(1); two_pass_stats_restore_anchor_from_state(1);
        two_pass_stats_finalize_split_mean_to_row<false>(0, {ONE_45TH})""",
    "single_blocks": passes("false")
    + f"two_pass_stats_combine_block<false>(0, {ONE_45TH}, 0x41880000); two_pass_stats_save_state<false>(1)",
    "groups": f"""two_pass_stats_clear(); {SUM}>(0, 0, 0); {SUM}, false>(0, 1, 30);
        two_pass_stats_switch_group<false>(1, tile, 3); two_pass_stats_update_rows<false>(0, 30, 2);
        two_pass_stats_finalize_to_face<false>(1, 12, {ONE_45TH})""",
}
BODIES = [
    *((name, "welford_init()", call) for name, call in WELFORD.items()),
    *((f"two_pass_{name}", "two_pass_stats_init_shifted()", call) for name, call in TWO_PASS.items()),
]

PROBES = [
    sfpu(
        f"{name}_{dtype}",
        "welford",
        init,
        call,
        [Tiles(dtype)] * 3,
        results=[0, 1, 2],
        defines={"WELFORD_SFPU_LOCAL_COMBINE": "1"},
    )
    for dtype in ("bfloat16", "float32")
    for name, init, call in BODIES
]
