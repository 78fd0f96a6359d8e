"""Tilizing and untilizing. Any bytes serve as a row-major band."""

from dataclasses import replace

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Tiles, integers, ordinary
from tests.conformance.probes.data_paths import (
    BF16,
    BFP4,
    BFP8,
    BLOCK_FLOATS,
    DIRECT,
    FLOATS,
    FP32,
    FULL,
    INT32,
    MIXED,
    NARROW,
    SHORT,
    UINT8,
    UINT16,
    Setting,
    each,
)


def tilized(setting: Setting, cb: int) -> Probe:
    """Two bands of four, in reverse, and then bands of one."""
    body = f"""reconfig_data_format_srca({cb}); tilize_init({cb}, 4, 16);
    tilize_block({cb}, 4, 16, 4); tilize_block({cb}, 4, 16, 0, 4); tilize_uninit({cb}, 16);
    tilize_init_short_with_dt({cb}, {cb}, 1, 16);
    tilize_block({cb}, 1, 16, 0, 8); tilize_block({cb}, 1, 16, 3, 9); tilize_uninit({cb}, 16);"""
    return setting.probe(f"tilize_{cb}", body, 10)


def fast_tilized(setting: Setting, cb: int) -> Probe:
    ways = [("init_with_dt", 7, 0), ("init", 3, 3), ("init_skip_remap", 5, 0), ("init_with_dt_skip_remap", 1, 2)]
    body, done = "", 0
    for init, width, first in ways:
        body += f"""fast_tilize_{init}({cb}, {width}, 16); fast_tilize_block({cb}, {width}, 16, {first}, {done});
        fast_tilize_uninit({cb}, 16, {width});"""
        done += width
    return setting.probe(f"fast_tilize_{cb}", body, done)


def untilized_by_packer(setting: Setting, cb: int) -> Probe:
    """Each block of the first band takes the same tiles."""
    body = f"""reconfig_data_format_srca({cb}); cb_reserve_back(16, 18); pack_untilize_init<3, 6>({cb}, 16);
    pack_untilize_block<3, 6>({cb}, 1, 16, 1); pack_untilize_block<3, 6>({cb}, 2, 16); pack_untilize_uninit(16);
    cb_push_back(16, 6);
    pack_untilize_init_skip_remap<4>({cb}, 16); pack_untilize_block<4>({cb}, 1, 16); pack_untilize_uninit(16);
    cb_push_back(16, 4); pack_untilize_dest_init<2, 4>(16);
    {each(f"copy_block({cb}, 4 * t, 0, 4);", "pack_untilize_dest<2, 4>(16, 2, t);", 2)}
    pack_untilize_uninit(16); cb_push_back(16, 8);"""
    return replace(setting.probe(f"pack_untilize_{cb}", "", 18), body=body)


def from_dest(setting: Setting, name: str, init: str, pack: str, tiles: int, cb: int = 0) -> Probe:
    body = f"""reconfig_data_format_srca({cb}); copy_init({cb}); {init};
    {each(f"copy_block({cb}, 0, 0, 4);", pack + ";", 1)} pack_untilize_uninit(16);"""
    return setting.probe(name, body, tiles)


def narrow(setting: Setting, columns: int, cb: int = 0) -> Probe:
    init = f"pack_untilize_dest_init<4, 4, true, {columns}>(16)"
    pack = f"pack_untilize_dest<4, 4, false, true, {columns}>(16)"
    return from_dest(setting, f"narrow_{columns}", init, pack, columns // 8, cb)


def custom(setting: Setting, name: str, template: str, faces: str, tiles: int) -> Probe:
    init = f"pack_untilize_dest_init<1>(16); custom_pack_untilize_dest_init<{template}>(16, {faces})"
    return from_dest(setting, name, init, f"custom_pack_untilize_dest<{template}>(16, {faces})", tiles)


def untilized_by_unpacker(setting: Setting, cb: int) -> Probe:
    body = f"""reconfig_data_format_srca({cb}); untilize_init({cb});
    untilize_block({cb}, 3, 16); untilize_block<4>({cb}, 8, 16); untilize_uninit({cb});"""
    return setting.probe(f"untilize_{cb}", body, 11)


def fast_untilized(setting: Setting, cb: int) -> Probe:
    ways = [("init", 1, 0, 0), ("init", 7, 1, 1), ("init_skip_remap", 3, 4, 8)]
    body = "".join(
        f"""fast_untilize_{init}<{width}>({cb}, 16); fast_untilize_block<{width}>({cb}, 16, {first}, {place});
        fast_untilize_uninit<{width}>(16);"""
        for init, width, first, place in ways
    )
    return setting.probe(f"fast_untilize_{cb}", f"reconfig_data_format_srca({cb}); {body}", 11)


def pooling(pool: str, shape: tuple[int, int]) -> Probe:
    """The first row of each result is untilized, as ttnn's pooling does."""
    fill = "true, true, false, false" if pool == "MAX" else "false, true, false, true"
    reduce = f"""unpack_tilizeA_B_block<{fill}>(0, 1, 4, 0);
        for (uint32_t i = 0; i < 4; ++i) {{
            reduce_tile_math<REDUCE_OP, REDUCE_DIM>(i, {4 if shape[0] == 32 else 2}); }}"""
    body = f"""compute_kernel_hw_startup(0, 1, 16); tilizeA_B_reduce_init(0, 1, 4); pack_untilize_dest_init<4>(16);
    cb_reserve_back(16, 4); {each(reduce, "pack_untilize_dest<4>(16);", 1)} cb_push_back(16, 4);
    pack_untilize_uninit(16); unpack_tilizeA_B_uninit(0);"""
    scaler = Tiles(count=1, styles=(integers(0x3F800000, 0x3F800000),) if pool == "MAX" else ())
    return Probe(
        f"pool_{pool.lower()}",
        ["reduce", "tilize", "pack_untilize"],
        body,
        [Tiles(count=4, styles=(ordinary,), shape=shape), scaler],
        Tiles(count=4, shape=(1, 32)),
        defines={"REDUCE_OP": f"PoolType::{pool}", "REDUCE_DIM": "ReduceDim::REDUCE_COL"},
        alone=True,
    )


ROWS = Probe(
    "pack_rows_to_addr",
    ["experimental/pack_rows_to_addr"],
    f"""compute_kernel_hw_startup(0, 16); copy_init(0); cb_reserve_back(16, 2); uint32_t base = 0;
    PACK(base = get_local_cb_interface(16).fifo_wr_ptr);
    pack_rows_to_addr_init(5); {each("copy_tile(0, t, 1);", "pack_rows_to_addr(1, base + 1 + 13 * t);", 3)}
    pack_rows_to_addr_init(40); {each("copy_tile(0, 3, 0);", "pack_rows_to_addr(0, base + 130);", 1)}
    pack_rows_to_addr_uninit(); cb_push_back(16, 2);""",
    FLOATS[:1],
    Tiles("bfloat16", 2),
    alone=True,
)

PROBES = [
    *(way(NARROW, cb) for way in (tilized, fast_tilized) for cb in (BF16, FP32)),
    *(way(NARROW, cb) for way in (untilized_by_packer, untilized_by_unpacker, fast_untilized) for cb in (BF16, BFP8)),
    untilized_by_packer(NARROW, BFP4),
    narrow(NARROW, 8),
    narrow(NARROW, 16),
    from_dest(
        NARROW,
        "offsets",
        "pack_untilize_dest_init<2>(16)",
        "pack_untilize_dest<2, 2, false, false, 32, 1>(16, 1, 0, 1)",
        2,
    ),
    custom(NARROW, "custom_8_rows", "4", "8, 2", 1),
    custom(NARROW, "custom_one_face", "4", "16, 1", 1),
    *(tilized(FULL, cb) for cb in (FP32, DIRECT)),
    fast_tilized(FULL, DIRECT),
    untilized_by_packer(FULL, DIRECT),
    untilized_by_unpacker(FULL, FP32),
    fast_untilized(FULL, FP32),
    narrow(FULL, 8, DIRECT),
    *(way(s, BF16) for s in (*MIXED, *BLOCK_FLOATS[:2]) for way in (tilized, fast_tilized)),
    fast_untilized(MIXED[1], BF16),
    *(
        way(s, 0)
        for s in (INT32, UINT16, UINT8, SHORT[0], SHORT[1], SHORT[3])
        for way in (tilized, untilized_by_packer)
    ),
    from_dest(
        SHORT[0],
        "dense",
        "reconfig_full_operand_srca(1); copy_init(1); pack_untilize_dest_init<8, 8, false, 32, true>(16)",
        "pack_untilize_dest<8, 8, false, false, 32, 0, true>(16)",
        8,
        1,
    ),
    ROWS,
    pooling("MAX", (4, 32)),
    pooling("AVG", (32, 32)),
]
