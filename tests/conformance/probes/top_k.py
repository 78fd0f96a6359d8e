"""Bitonic sorting. The values have many ties, and the indices are floats that seldom repeat."""

from tests.conformance.probe import Probe, sfpu
from tests.conformance.probe_data import Tiles, any_bits, edges, halves, ordinary

FUSED = "false, true, true"
STAMPED = "false, true, false, true"
UNSET = "TopkTieOrder::Unset"


def sorting(name: str, call: str, dtype: str, init: str = "", count: int = 8) -> Probe:
    values = Tiles(dtype, count, (halves, halves, halves, edges, halves))
    indices = Tiles(dtype, count, (ordinary,))
    inputs = [values, values, indices, indices]
    return sfpu(f"{name}_{dtype}", "topk", f"topk_tile_init<{init}>()", call, inputs, results=[0, 1, 2, 3])


# Tile by tile these go through k = 4 to 64, rounds 0 to 3 and both directions.
SWEEP = "const int log_k = 2 + tile % 5, k = 1 << log_k, round = tile / 5 % 4; const bool other = tile / 20 % 2;"
SWEEPS = {
    "merge": f"{SWEEP} other ? topk_merge<true>(0, round, k) : topk_merge(0, round, k)",
    "rebuild": f"{SWEEP} topk_tile_init(); topk_rebuild(0, other, round, k, log_k, false)",
    "rebuild_first": f"{SWEEP} topk_tile_init(); topk_rebuild(0, other, round, k, log_k, true)",
}
PLAIN = {
    "descending": "topk_local_sort(0, 0, tile)",
    "ascending": "topk_local_sort(0, 1, 7 - tile)",
    "steps": "topk_local_sort(0, 0, 0); topk_local_sort(0, tile % 2, 4 + tile / 4, 4 + tile / 4, 3 + tile / 2 % 2, 6)",
    "later_phases": "topk_local_sort(0, 0, 0); topk_local_sort(0, tile % 2, 5, 1 + tile / 2)",
    "top_32": """topk_canonicalize_negzero_values(0); topk_uint16_prepare_value_tile_for_pack(0);
        topk_local_sort(0, tile % 2, 4); topk_merge(0, 0, 32); topk_rebuild(0, tile % 2, 0, 32, 5, true)""",
}
TAGGED = [
    ("fuse", "true", "tile % 2 ? topk_fuse_tile<true>(0) : topk_fuse_tile<false>(0)"),
    ("defuse", "true", "tile % 2 ? topk_defuse_tile<true>(0, 1) : topk_defuse_tile<false>(0, 2)"),
    (
        "fused",
        "true",
        f"""topk_fuse_tile<true>(0); topk_local_sort<{FUSED}>(0, tile % 2, 4); topk_merge<false, {FUSED}>(0, 0, 32);
        topk_rebuild<{FUSED}>(0, tile % 2, 0, 32, 5, true); topk_defuse_tile<true>(0, 2)""",
    ),
    ("stamp", "false, true", f"topk_stamp_local_positions<true>(0); topk_local_sort<{STAMPED}>(0, tile % 2, 5)"),
    (
        "stamp_range",
        "false, true, 8",
        "topk_stamp_tile_rank_range<false, 8>(0, tile % 2, 32 * tile); topk_strip_rank_tags<8>(1 - tile % 2)",
    ),
    (
        "stamped_merge",
        "false, true",
        f"topk_merge<false, {STAMPED}>(0, tile / 4, 8); topk_merge<false, {STAMPED}>(0, 0, 64)",
    ),
    ("stamped_merge_least", "false, true, 7", f"topk_merge<true, {STAMPED}, {UNSET}, 7>(0, 0, 32)"),
    ("uint16_indices", "", "topk_finalize_uint16_indices(2); topk_uint16_move_dest_tile_to_pack_half(tile % 2 * 3)"),
]

PROBES = [
    *(sorting(name, call, "bfloat16", count=40) for name, call in SWEEPS.items()),
    *(sorting(name, call, dtype) for dtype in ("bfloat16", "float32") for name, call in PLAIN.items()),
    *(sorting(name, call, "float32", init) for name, init, call in TAGGED),
    sfpu(
        "uint16_values",
        "topk",
        "topk_tile_init()",
        """topk_canonicalize_negzero_values(0); topk_local_sort(0, tile % 2, 4); topk_merge(0, 0, 32);
        topk_rebuild(0, false, 0, 32, 5, true); topk_uint16_prepare_value_tile_for_pack(tile / 2)""",
        [Tiles("uint32", 4, (any_bits,))] * 4,
        results=[0, 1, 2, 3],
        defines={"TOPK_UINT16_FP32_DEST": "1"},
    ),
]
