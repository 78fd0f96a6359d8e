"""Copies, format changes, transposes and the packer's modes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tests.conformance.probe import DEST32, Probe
from tests.conformance.probe_data import Tiles

HEADERS = [
    "transpose",
    "transpose_dest",
    "bcast",
    "tilize",
    "untilize",
    "pack_untilize",
    "eltwise_unary/eltwise_unary",
    "experimental/reg_api",
    "experimental/pack_block",
    "experimental/fast_untilize",
    "experimental/custom_pack_untilize",
    "experimental/tile_move_copy_custom",
]
FLOATS = [Tiles("bfloat16"), Tiles("float32"), Tiles("bfloat8_b"), Tiles("bfloat4_b"), Tiles("float32")]
BF16, FP32, BFP8, BFP4, DIRECT = range(5)
WIDE = {**DEST32, "unpack_to_dest_fp32": [DIRECT]}


@dataclass(frozen=True)
class Setting:
    """Probes of one setting share kernels, so each must leave the packer as it found it."""

    name: str
    inputs: Sequence[Tiles]
    out: str
    config: dict[str, Any] = field(default_factory=dict)
    shape: tuple[int, int] = (32, 32)

    def probe(self, name: str, body: str, tiles: int, alone: bool = False) -> Probe:
        body = f"cb_reserve_back(16, {tiles}); {body} cb_push_back(16, {tiles});"
        output = Tiles(self.out, tiles, shape=self.shape)
        return Probe(f"{name}_{self.name}", HEADERS, body, self.inputs, output, self.config, alone=alone)


def each(math: str, pack: str = "pack_tile(0, 16);", count: int = 8) -> str:
    return f"""for (uint32_t t = 0; t < {count}; ++t) {{
        tile_regs_acquire(); {math} tile_regs_commit(); tile_regs_wait(); {pack} tile_regs_release();
    }}"""


def copied(cb: int, pack: str = "pack_tile(0, 16);") -> str:
    return f"reconfig_data_format_srca({cb}); copy_init({cb}); " + each(f"copy_tile({cb}, t, 0);", pack)


def copies(setting: Setting, cbs: Sequence[int]) -> Probe:
    return setting.probe("copy", "".join(map(copied, cbs)), 8 * len(cbs))


def relus(setting: Setting, cb: int) -> Probe:
    modes = ["zero()", "min_threshold(0x3FC0)", "max_threshold(0x3FC0)", "max_threshold(0)", "from_packed(0x7F800002)"]
    body = "".join(f"pack_relu_config(ReluConfig::{mode}); {copied(cb)}" for mode in modes)
    return setting.probe("relu", body + "pack_relu_config(ReluConfig::none());", 8 * len(modes))


def accumulation(setting: Setting, cb: int) -> Probe:
    """Every kind of tile is added to every kind."""
    first = copied(cb, "for (uint32_t i = 0; i < 8; ++i) { pack_tile<true>(0, 16, 8 * t + i); }")
    second = copied(cb, "for (uint32_t i = 0; i < 8; ++i) { pack_tile<true>(0, 16, 8 * i + t); }")
    again = copied(FP32, "pack_tile<true>(0, 16, 8 * t + 1); pack_tile<true>(0, 16, 9 * t);")
    return setting.probe("l1_acc", f"{first} pack_reconfig_l1_acc(1); {second} {again} pack_reconfig_l1_acc(0);", 64)


def transposes(setting: Setting, cbs: Sequence[int]) -> Probe:
    body = "".join(
        f"reconfig_data_format_srca({cb}); transpose_init({cb});"
        + each(f"transpose_tile({cb}, t, 1);", "pack_tile(1, 16);", 4)
        + each(f"transpose_block({cb}, 4, 0, 4);", "pack_block(0, 16, 4);", 1)
        for cb in cbs
    )
    return setting.probe("transpose", body, 8 * len(cbs))


def transposing_copies(setting: Setting, cb: int, modes: Sequence[str] = ("1, 0", "0, 1", "1, 1")) -> Probe:
    body = "".join(f"copy_tile_to_dst_init_short({cb}, {mode});" + each(f"copy_tile({cb}, t, 0);") for mode in modes)
    return setting.probe(f"copy_transposed_{cb}", f"reconfig_data_format_srca({cb}); {body}", 8 * len(modes))


def dest_transposes(setting: Setting, cb: int, modes: Sequence[str]) -> Probe:
    body = "".join(
        each(
            f"copy_init({cb}); copy_tile({cb}, t, 2); transpose_dest_init<{mode}>(); transpose_dest<{mode}>(2);",
            "pack_tile(2, 16);",
        )
        for mode in modes
    )
    return setting.probe(f"transpose_dest_{cb}", f"reconfig_data_format({cb}, {cb}); {body}", 8 * len(modes))


def spreads(setting: Setting, cb: int, kinds: Sequence[str] = ("NONE", "ROW", "COL", "SCALAR")) -> Probe:
    body = "".join(
        f"unary_bcast_init<BroadcastType::{kind}>({cb});"
        + each(f"unary_bcast<BroadcastType::{kind}>({cb}, t, 1);", "pack_tile(1, 16);")
        + f"unary_bcast_uninit<BroadcastType::{kind}>({cb});"
        for kind in kinds
    )
    return setting.probe(f"unary_bcast_{cb}", f"reconfig_data_format({cb}, {cb}); {body}", 8 * len(kinds))


def reconfigurations(setting: Setting) -> Probe:
    """Each call is followed by a tile through SrcA and one through SrcB."""
    steps = [
        ("reconfig_data_format(0, 0)", 0, 0),
        ("reconfig_data_format<SrcOrder::Reverse>(0, 1, 0, 2)", 2, 1),
        ("reconfig_data_format_srca(2, 3); reconfig_data_format_srcb(1, 0)", 3, 0),
        ("reconfig_data_format_srca(1, 1); reconfig_data_format_srcb(2)", 3, 2),
        ("reconfig_data_format_skip_int8(1, 3)", 1, 3),
        ("reconfig_data_format_srca_skip_int8(1, 0); reconfig_data_format_srcb_skip_int8(1)", 0, 1),
        ("reconfig_full_operand<SrcOrder::Reverse>(0, 2)", 2, 0),
        ("reconfig_full_operand_srca(1, 1); reconfig_full_operand_srcb(3, 3)", 1, 3),
        ("reconfig_tile_shape(0, 0); reconfig_tile_shape_srca(0, 2); reconfig_tile_shape_srcb(2)", 1, 3),
    ]
    body = "".join(
        f"{call}; copy_init({a});"
        + each(f"copy_tile({a}, 0, 0);", count=1)
        + f"unary_bcast_init<BroadcastType::COL>({b});"
        + each(f"unary_bcast<BroadcastType::COL>({b}, 0, 0);", count=1)
        for call, a, b in steps
    )
    return setting.probe("reconfig", body, 2 * len(steps))


def older_names(setting: Setting) -> Probe:
    body = f"""unary_op_init_common(1, 16); acquire_dst(); copy_block(1, 2, 1, 3); release_dst();
    init_sfpu(0, 16); dummy_pack(16); pack_init(16); {each("copy_tile(0, t, 0);", count=2)}
    copy_tile_to_dst_init_short_with_dt(0, 2); {each("copy_block(2, 2, 1, 3);", "pack_block(0, 16, 4);", 1)}
    reconfig_data_format_srca(2, 0); copy_tile_init(0); {each("copy_tile(0, t, 0);", count=2)}"""
    return setting.probe("older_names", body, 8)


def helpers(setting: Setting) -> Probe:
    """Functions of constants choose the tiles."""
    formats = ["Float16_b", "Float32", "Bfp8_b", "Int32", "UInt32", "UInt16", "UInt8"]
    tiles = [f"sfpu_reduce_format_supported(DataFormat::{name})" for name in formats]
    tiles += [f"uint32_t(topk_tie_order_from_global_direction({flag}))" for flag in ("false", "true")]
    body = "reconfig_data_format_srca(0); copy_init(0);" + "".join(
        each(f"copy_tile(0, {tile}, 0);", count=1) for tile in tiles
    )
    probe = setting.probe("helpers", body, len(tiles))
    return replace(probe, headers=["compute_kernel_api", "topk"])


def cleared_by_math(setting: Setting) -> Probe:
    """Slot 1 shows what the last user of the section left."""
    body = """reconfig_data_format_srca(0); copy_init(0);
    for (uint32_t t = 0; t < 8; ++t) {
        if (t < 2 || t > 5) { tile_regs_acquire_math_clear(); } else { tile_regs_acquire(); }
        copy_tile(0, t, t < 2); tile_regs_commit(); tile_regs_wait(); pack_block(0, 16, 2);
        if (t < 6) { tile_regs_release_math_clear(); } else { tile_regs_release(); }
    }"""
    return setting.probe("math_clear", body, 16)


def contiguous(setting: Setting) -> Probe:
    blocks = each("copy_block(0, 3 * t, 1, 3);", "pack_block_contiguous(1, 16, 3);", 2)
    body = f"reconfig_data_format_srca(0); copy_init(0); pack_block_contiguous_init(16); {blocks} pack_init(16);"
    return setting.probe("contiguous", body, 6)


def custom_copy(setting: Setting, cb: int) -> Probe:
    body = f"reconfig_data_format_srca({cb}); copy_init({cb});" + each(f"copy_tile_custom({cb}, t, 0);")
    return setting.probe("custom_copy", body, 8)


def short_tiles(dtype: str, shape: tuple[int, int], **config: Any) -> Setting:
    name = f"{dtype}_{shape[0]}x{shape[1]}{'_dest32' if config else ''}"
    return Setting(name, [Tiles(dtype, shape=shape), Tiles("bfloat16")], dtype, config, shape)


def cut_from_whole(setting: Setting) -> Probe:
    body = "reconfig_data_format_srca(0, 1); copy_init(1);" + each("copy_tile(1, t, 0);")
    return setting.probe("cut", body + "reconfig_full_operand_srca(0);", 8)


def integers(dtype: str, config: dict[str, Any] = DEST32) -> Setting:
    return Setting(dtype + ("_dest32" if config else ""), [Tiles(dtype)], dtype, config)


NARROW = Setting("bf16", FLOATS, "bfloat16")
FULL = Setting("fp32_dest32", FLOATS, "float32", WIDE)
MIXED = [
    Setting("fp32", FLOATS, "float32"),
    Setting("bf16_dest32", FLOATS, "bfloat16", {**WIDE, "dst_full_sync_en": True}),
]
BLOCK_FLOATS = [
    Setting("bfp8", FLOATS, "bfloat8_b"),
    Setting("bfp8_dest32", FLOATS, "bfloat8_b", WIDE),
    Setting("bfp4_precise", FLOATS, "bfloat4_b", {"bfp8_pack_precise": True}),
    Setting("bfp4_precise_dest32", FLOATS, "bfloat4_b", {**WIDE, "bfp8_pack_precise": True}),
]
INT32, UINT16, UINT8 = integers("int32"), integers("uint16", {}), integers("uint8")
SHORT = [short_tiles("bfloat16", shape) for shape in [(16, 32), (1, 32), (32, 16)]] + [
    short_tiles("float32", (4, 32), **DEST32, unpack_to_dest_fp32=[0]),
    short_tiles("bfloat8_b", (8, 32)),
    short_tiles("bfloat4_b", (16, 16)),
]


def finest(setting: Setting) -> int:
    return DIRECT if setting.config.get("fp32_dest_acc_en") else FP32


PROBES = [
    *(copies(s, sorted({BF16, FP32, BFP8, BFP4, finest(s)})) for s in [NARROW, FULL, *MIXED, *BLOCK_FLOATS]),
    *(relus(s, finest(s)) for s in [NARROW, FULL, *MIXED, *BLOCK_FLOATS]),
    *(accumulation(s, finest(s)) for s in [NARROW, FULL, *MIXED]),
    transposes(NARROW, [BF16, FP32, BFP8, BFP4]),
    transposing_copies(NARROW, BF16),
    dest_transposes(NARROW, BF16, ["false"]),
    spreads(NARROW, BF16),
    spreads(NARROW, BFP8),
    reconfigurations(NARROW),
    older_names(NARROW),
    helpers(NARROW),
    cleared_by_math(NARROW),
    contiguous(NARROW),
    custom_copy(NARROW, BF16),
    transposes(FULL, [BF16, FP32, DIRECT]),
    transposing_copies(FULL, DIRECT, ["1, 0"]),
    dest_transposes(FULL, DIRECT, ["true", "true, false"]),
    dest_transposes(FULL, FP32, ["false"]),
    spreads(FULL, FP32),
    spreads(FULL, BF16, ["COL", "SCALAR"]),
    custom_copy(FULL, FP32),
    *(transposes(s, [0]) for s in [INT32, UINT16, UINT8, SHORT[0], SHORT[2]]),
    dest_transposes(INT32, 0, ["true"]),
    INT32.probe("relu", f"pack_relu_config(ReluConfig::zero()); {copied(0)} pack_relu_config(ReluConfig::none());", 8),
    spreads(UINT16, 0),
    spreads(integers("uint16"), 0),
    spreads(UINT8, 0, ["NONE", "COL", "SCALAR"]),
    copies(Setting("int32_to_uint8", [Tiles("int32")], "uint8", DEST32), [0]),
    copies(Setting("uint16_to_uint32", [Tiles("uint16")], "uint32", DEST32), [0]),
    INT32.probe("kept_width", "enable_fp32_dest_acc(); set_fp32_dest_acc<true>();" + copied(0), 8),
    *(copies(s, [0]) for s in SHORT),
    *(cut_from_whole(s) for s in SHORT),
    spreads(SHORT[0], 0, ["ROW", "SCALAR"]),
    contiguous(SHORT[1]),
]
