"""Top-k over 512 to 2,048 values. ttsim cannot run a whole local sort, whose directions differ from lane to lane."""

from tests.conformance.probe import DEST32, Probe, sfpu
from tests.conformance.probe_data import Tiles, any_bits, edges, halves, ordinary

HEADER = "experimental/topk_xl"
SIZES = (512, 1024, 2048)
EIGHT = [Tiles("float32", 4, (halves, edges, any_bits, ordinary))] * 8


def whole_dest(name: str, *calls: str) -> Probe:
    body = "; ".join(f"topk_xl_{call}" for call in calls)
    return sfpu(name, HEADER, "", body, EIGHT, results=range(8), dst_full_sync_en=True)


def copy(name: str, tiles: Tiles, **config: object) -> Probe:
    body = """topk_xl_copy_tile_init(0);
    for (uint32_t count : {512, 16, 304, 1, 37, 511}) {
        tile_regs_acquire();
        topk_xl_copy_tile<512>(0, 0, count % 3, count);
        topk_xl_copy_tile<1024>(0, 1, 2, 2 * count);
        topk_xl_copy_tile_init_short(0);
        topk_xl_copy_tile<2048>(0, 2, count % 2, 4 * count);
        tile_regs_commit(); cb_reserve_back(16, 4); tile_regs_wait();
        for (uint32_t slot = 0; slot < 4; ++slot) { pack_tile(slot, 16); }
        tile_regs_release(); cb_push_back(16, 4);
    }"""
    return Probe(name, [HEADER], body, [tiles], Tiles("float32", 24), {**DEST32, **config})


SEPARATE = "separate_indices_row_major"
# The order of ttnn's own calls, with a rebuild where it sorts.
CHUNKS = f"""tile_regs_acquire(); topk_xl_{SEPARATE}_init_static<0, 0>();
    for (uint32_t chunk = 0; chunk < 3; ++chunk) {{
        const uint32_t slot = chunk == 0 ? 0 : 2;
        topk_xl_copy_tile_init(0); topk_xl_copy_tile<1024>(0, slot, chunk, 1024 - 100 * chunk);
        topk_xl_add_lsb_indices_init(); topk_xl_add_lsb_indices<1024, 0>(slot);
        topk_xl_init<1024>(); topk_xl_rebuild<1024>(slot, chunk > 0);
        topk_xl_{SEPARATE}_reinit(); topk_xl_{SEPARATE}<1024>(slot); topk_xl_{SEPARATE}_advance_chunk_base<1024>();
        if (chunk > 0) {{
            topk_xl_init<1024, false>(); topk_xl_merge<1024, false>(0); topk_xl_rebuild<1024, false>(0, false);
        }}
    }}
    tile_regs_commit(); cb_reserve_back(16, 2); tile_regs_wait(); pack_tile(0, 16); pack_tile(1, 16);
    tile_regs_release(); cb_push_back(16, 2);"""
PROBES = [
    Probe("chunks", [HEADER], CHUNKS, [Tiles("bfloat16", 3, (halves,))], Tiles("uint32", 2), DEST32),
    whole_dest(
        "merge_fused",
        "init<512>()",
        "merge<512>(0)",
        "merge<1024>(2)",
        "reinit_mop_after_copy()",
        "merge<2048>(4)",
    ),
    whole_dest("merge_apart", "init<512, false>()", "merge<512, false>(0)", "merge<1024, false>(4)"),
    whole_dest("merge_apart_2048", "init<2048, false>()", "reinit_mop_after_copy<false>()", "merge<2048, false>(0)"),
    whole_dest(
        "sort_columns",
        "init<1024>()",
        "local_sort_generic<1024, true>(0, true)",
        "local_sort_generic<1024, true>(1, false)",
        "local_sort_generic<2048, true>(2, true)",
        "local_sort_generic<2048, true>(5, false)",
    ),
    whole_dest(
        "add_indices",
        "add_lsb_indices_init()",
        "add_lsb_indices<512, 3>(0)",
        "add_lsb_indices<2048, 31>(1)",
        "add_lsb_indices<2048, 45, true>(3)",
        "add_lsb_indices_rt<1024>(5, 30 + tile)",
        "add_lsb_indices<512, 1, true>(6)",
    ),
    whole_dest(
        "separate",
        "separate_indices_init(17)",
        "separate_indices<512, 5>(0)",
        "separate_indices<1024, 0xABCD>(2)",
        "separate_indices<2048, 1>(4)",
    ),
    whole_dest(
        "separate_by_rows",
        f"{SEPARATE}_init(0x12345001)",
        f"{SEPARATE}<512>(0)",
        f"{SEPARATE}_init_upper<7>(0x1F800)",
        f"{SEPARATE}_advance_chunk_base<1024>()",
        f"{SEPARATE}<1024>(2)",
        f"{SEPARATE}_init_static<0x8001, 0xF800>()",
        f"{SEPARATE}_advance_chunk_base<2048>()",
        f"{SEPARATE}_reinit()",
        f"{SEPARATE}<2048>(4)",
    ),
    whole_dest(
        "separate_with_chunks",
        f"{SEPARATE}_global_init()",
        f"{SEPARATE}_global<512>(0)",
        f"{SEPARATE}_global_base<1024>(2, tile << 15)",
        f"{SEPARATE}_global<2048>(4)",
    ),
    *(
        whole_dest(
            f"rebuild_fused_{k}", f"init<{k}>()", f"rebuild<{k}>(0, true)", f"rebuild<{k}>(3, false)", f"merge<{k}>(3)"
        )
        for k in SIZES
    ),
    *(
        whole_dest(
            f"rebuild_apart_{k}",
            f"init<{k}, false>()",
            f"rebuild<{k}, false>(0, true)",
            "reinit_unfused_rebuild_after_copy()",
            f"rebuild<{k}, false>(4, false)",
        )
        for k in SIZES
    ),
    *(
        Probe(
            f"remove_values_{k}",
            [HEADER],
            f"""copy_init(0); tile_regs_acquire();
            for (uint32_t slot = 0; slot < 4; ++slot) {{ copy_tile(0, slot, slot); }}
            tile_regs_commit(); cb_reserve_back(16, 4); tile_regs_wait();
            topk_xl_remove_msb_values_init(); topk_xl_remove_msb_values<{k}>({slot});
            for (uint32_t slot = 0; slot < 4; ++slot) {{ pack_tile(slot, 16); }}
            tile_regs_release(); cb_push_back(16, 4);""",
            [Tiles("uint32", 4, (any_bits,))],
            Tiles("uint32", 4),
            {**DEST32, "dst_full_sync_en": True},
        )
        for k, slot in ((512, 0), (1024, 4), (2048, 0))
    ),
    copy("copy_bfloat16", Tiles("bfloat16", 3)),
    copy("copy_float32", Tiles("float32", 3), unpack_to_dest_fp32=[0]),
]
