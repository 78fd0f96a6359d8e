"""The calls below the compute API, alone and mixed with it, and the raw instructions by which threads wait."""

from tests.conformance.fpu_probe import TO_A, TO_B, Case, Setting, ones
from tests.conformance.probe import DEST32, Probe
from tests.conformance.probe_data import Tiles

HEADERS = "bcast eltwise_binary matmul reduce transpose transpose_dest"
WIDE = "DST_ACCUM_MODE"
NONE, ROW, COL, SCALAR = (f"BroadcastType::{name}" for name in ("NONE", "ROW", "COL", "SCALAR"))
NO_REUSE = "EltwiseBinaryReuseDestType::NONE"


def on(thread: str, *calls: str) -> str:
    return "".join(f"{thread}((llk_{call})); " for call in calls)


def copy(name: str, spread: str = NONE, turns: str = "0, 0", then: str = "") -> Case:
    route = "UnpackToDestEn" if spread == NONE else "UnpackToDestDis"
    unpacking = f"<{spread}, false, {NO_REUSE}, {route}>"
    moving = f"DataCopyType::{'A2D' if spread == NONE else 'B2D'}, {WIDE}, {spread}"
    init = on("UNPACK", f"unpack_A_init{unpacking}({turns}, 0)")
    init += on("MATH", f"math_eltwise_unary_datacopy_init<{moving}>(0)")
    steps = on("UNPACK", f"unpack_A{unpacking}(0, t)", f"unpack_A_block{unpacking}(0, t & 3, 2)")
    steps += on("MATH", f"math_eltwise_unary_datacopy<{moving}, {route}>(2, 0)")
    steps += on("MATH", f"math_eltwise_unary_datacopy_block<{moving}, {route}>(0, 2, 0)")
    uninit = on("UNPACK", "unpack_A_uninit()") + on("MATH", "math_eltwise_unary_datacopy_uninit()")
    return Case(name, "reconfig_data_format(0, 0);" + init, steps + then, range(3), uninit=uninit)


def elementwise(name: str, operation: str, spread: str, fidelity: str, accumulate: int = 0) -> Case:
    form = f"EltwiseBinaryType::{operation}, {spread}, %sMathFidelity::{fidelity}"
    init = on("UNPACK", f"unpack_AB_init<{spread}>(0, 1)")
    init += on("MATH", f"math_eltwise_binary_init<{form % ''}>(0, 1, {accumulate})")
    call = f"math_eltwise_binary<{form % f'{WIDE}, '}>"
    steps = on("UNPACK", f"unpack_AB<{spread}>(0, 1, t, t ^ 1)", f"unpack_AB<{spread}>(0, 1, t ^ 2, t, 5)")
    return Case(name, init, steps + on("MATH", f"{call}(0)", f"{call}(0, 1, 0, true)"))


def with_dest(name: str, operation: str, reuse: str) -> Case:
    form = f"EltwiseBinaryType::{operation}, {NONE}, %sMathFidelity::HiFi3, {reuse}"
    steps = "copy_init(0); copy_tile(0, t, 1);"
    steps += on(
        "UNPACK", *(f"unpack_A{call}" % f"<{NONE}, true, {reuse}>" for call in ("_init%s(0, 0, 1)", "%s(1, t)"))
    )
    steps += on("MATH", f"math_eltwise_binary_init<{form % ''}>(1, 1)", f"math_eltwise_binary<{form % f'{WIDE}, '}>(1)")
    return Case(name, "", steps, [1])


def product(name: str, turned: int, columns: int, rows: int, fidelity: str) -> Case:
    init = on("UNPACK", f"unpack_AB_matmul_init(0, 1, {turned}, {columns}, {rows}, 2)")
    init += on("MATH", f"math_matmul_init<MathFidelity::{fidelity}>(0, 1, {turned}, {columns}, {rows})")
    steps = on("UNPACK", f"unpack_AB_matmul(0, 1, t, t + 1, {columns}, {rows}, 2)")
    steps += on("MATH", f"math_matmul<MathFidelity::{fidelity}>(0, {columns}, {rows})")
    return Case(name, init, steps, range(columns * rows), 3)


def reduction(pool: str, dim: str, fidelity: str) -> Case:
    """The scaler of a maximum, in CB 2, is 1."""
    form, scaler = f"PoolType::{pool}, ReduceDim::REDUCE_{dim}", 2 if pool == "MAX" else 1
    full = f"<{form}, {WIDE}, MathFidelity::{fidelity}>"
    init = on("UNPACK", f"unpack_AB_reduce_init<{form}>(0, {scaler})") + on("MATH", f"math_reduce_init{full}(0, 1)")
    init += on("PACK", f"pack_reduce_mask_config<ReduceDim::REDUCE_{dim}>(16)")
    steps = on("UNPACK", *(f"unpack_AB_reduce<{form}>(0, {scaler}, t ^ {bit}, 0)" for bit in (0, 1)))
    steps += on("MATH", f"math_reduce{full}(0, 1, 0)", f"math_reduce{full}(0, DEFAULT_TENSOR_SHAPE)")
    uninit = on("MATH", "math_reduce_uninit()") + on("PACK", "pack_reduce_mask_clear()")
    return Case(f"{pool}_{dim}".lower(), init, steps, uninit=uninit)


TURN = on("UNPACK", "unpack_set_srcb_dummy_valid()") + on("MATH", f"math_transpose_dest<true, {WIDE}>(0)")
COPIES = [
    copy("copy"),
    copy("transposed", turns="1, 1"),
    copy("within_faces", turns="0, 1"),
    copy("column", COL),
    copy("scalar", SCALAR),
    Case(
        "turned_in_dest",
        "",
        f"copy_init(0); copy_tile(0, t, 0); {on('MATH', f'math_transpose_dest_init<true, {WIDE}>()')}{TURN}",
    ),
    Case("after_transpose_init", "transpose_init(0)", copy("").steps, range(3)),
]
ARITHMETIC = [
    elementwise("add", "ELWADD", NONE, "LoFi", 1),
    elementwise("sub_row", "ELWSUB", ROW, "HiFi4"),
    elementwise("mul_column", "ELWMUL", COL, "HiFi2"),
    elementwise("mul_scalar", "ELWMUL", SCALAR, "LoFi"),
    with_dest("sub_from_dest", "ELWSUB", TO_A),
    with_dest("mul_by_dest", "ELWMUL", TO_B),
    product("wide", 0, 2, 2, "HiFi2"),
    product("tall", 1, 1, 2, "LoFi"),
]
REDUCTIONS = [
    reduction("SUM", "ROW", "HiFi2"),
    reduction("AVG", "COL", "LoFi"),
    reduction("SUM", "SCALAR", "HiFi4"),
    reduction("MAX", "ROW", "HiFi4"),
]
OPERANDS = [Tiles("bfloat16"), Tiles("bfloat16"), Tiles("bfloat16", 1, (ones,))]


def joined(setting: Setting, name: str, cases: list[Case]) -> Probe:
    return setting.probe(HEADERS, f"{name}_{setting.name}", cases, "")


def batch(steps: str, packs: str, tiles: int) -> str:
    """One round of the handshakes, with no call of the compute API."""
    return (
        on("MATH", "math_wait_for_dest_available()")
        + steps
        + on("MATH", f"math_dest_section_done<{WIDE}>()")
        + on("PACK", f"wait_for_free_tiles(16, {tiles})", "packer_wait_for_math_done()")
        + packs
        + on("PACK", f"pack_dest_section_done<{WIDE}>()", f"push_tiles(16, {tiles})")
        + "\n"
    )


def start(cb: int) -> str:
    return (
        on("UNPACK", f"unpack_hw_configure<{WIDE}>({cb})")
        + on("MATH", f"math_pack_sync_init<{WIDE}>()", f"math_hw_configure<{WIDE}>({cb}, {cb})")
        + on("PACK", f"pack_hw_configure<{WIDE}>(16)", "pack_init(16)", f"pack_dest_init<{WIDE}>(16)")
    )


def change(suffix: str, cbs: str, target: str = "IGNORE") -> str:
    call = f"reconfig_data_format{suffix}<{WIDE}%s>({cbs})"
    return on("UNPACK", "unpack_" + call % f", p_dim_stride_target::{target}") + on("MATH", "math_" + call % "")


def add(first: int, second: int) -> str:
    steps = f"add_init({first}, {second}); add_tiles({first}, {second}, 0, 1, 0);"
    return batch(steps, on("PACK", f"pack<{WIDE}>(0, 16)"), 1)


FOUR = "copy_init(0); copy_block(0, 0, 0, 4);"
CONFIGURATION = (
    start(0)
    + on("UNPACK", "wait_tiles(0, 8)")
    + (change("_srcb", "0, 1") + add(0, 1) + change("_srca", "2", "FACE_ROW_MAJOR") + add(2, 1))
    + (change("", "2, 1, 1, 2") + add(1, 2) + change("", "0, 0") + change("_srcb", "1") + add(0, 1))
    + on("PACK", f"pack_reconfig_data_format<{WIDE}>(1)", f"pack_reconfig_data_format<{WIDE}>(1, 16)")
    + on("PACK", "pack_relu_config(ReluConfig::max_threshold(0x3F80))")
    + batch(FOUR, on("PACK", f"matmul_pack<{WIDE}>(1, 16, 3)"), 3)
    + on("PACK", f"pack_hw_configure<{WIDE}>(16)")
    + on("UNPACK", "pop_tiles(0, 2)")
    + batch(
        FOUR,
        on("PACK", f"pack<{WIDE}, true>(3, 16, 0)", "pack_reconfig_l1_acc(1)", f"matmul_pack<{WIDE}, true>(0, 16, 3)"),
        1,
    )
    + start(1)
    + on("MATH", "math_reconfig_remap(false)")
    + "enable_fp32_dest_acc(); tensix_sync();"
    + add(1, 1)
)

SEVERAL = "pack_init<PackMode::Default, false, true, true>"
RUNS = (
    "compute_kernel_hw_startup(0, 16);"
    + on("PACK", f"{SEVERAL}(16, 2)")
    + batch(FOUR, on("PACK", f"pack<{WIDE}, true>(0, 16, 2)") + "pack_tile<true>(1, 16, 0);", 4)
    + on("PACK", "pack_init(16, 4)")
    + batch(FOUR, "pack_tile(0, 16);", 4)
    + "pack_init(16);"
    + batch(FOUR, "pack_tile(3, 16);", 1)
)

# Pack writes four tiles, and signals after two and after four. Their maxima are taken with no cb_wait_front.
SIGNAL = "PACK((t6_semaphore_post<p_stall::PACK>(semaphore::%s)));"
TRIGGERED = f"""compute_kernel_hw_startup(0, 1, 16);
    PACK((t6_semaphore_init(semaphore::FPU_SFPU, 0, 1))); PACK(TTI_SEMINIT(1, 0, p_stall::SEMAPHORE_6));
    cb_reserve_back(24, 4);
    for (uint32_t t = 0; t < 4; ++t) {{
        copy_init(0);
        MATH((t6_semaphore_wait_on_max<p_stall::STALL_MATH | p_stall::STALL_SYNC>(semaphore::MATH_PACK)));
        copy_block(0, t, 0, 4); tile_regs_commit();
        PACK(TTI_SEMWAIT(p_stall::STALL_TDMA | p_stall::STALL_CFG, 2, p_stall::STALL_ON_ZERO));
        PACK(TT_SETC16(DEST_TARGET_REG_CFG_MATH_Offset_ADDR32, ckernel::packer::get_packer_dest_offset()));
        PACK(TTI_STALLWAIT(p_stall::STALL_PACK, p_stall::WAIT_SFPU)); TTI_NOP;
        for (uint32_t slot = 0; slot < 4; ++slot) {{
            pack_tile<true>(slot, 24, slot);
            if (slot == 1 && t % 2 == 0) {{ {SIGNAL % "UNPACK_MATH_DONE"} }}
        }}
        tile_regs_release(); {SIGNAL % "FPU_SFPU"}
        tile_regs_acquire();
        if (t == 3) {{
            UNPACK((t6_semaphore_wait_on_zero<p_stall::STALL_UNPACK>(semaphore::FPU_SFPU)));
            reduce_block_max_row_init<4, true>(16); reduce_block_max_row<4, true>(24, 1, 0, 0);
        }} else {{
            reduce_block_max_row_init_runtime(16, 4, 24, 1, true);
            reduce_block_max_row_runtime(24, 1, 0, 0, true, t % 2 == 0);
        }}
        tile_regs_commit(); cb_reserve_back(16, 1); tile_regs_wait(); pack_tile(0, 16); tile_regs_release();
        cb_push_back(16, 1);
        t == 3 ? reduce_block_max_row_uninit<true>(24) : reduce_block_max_row_uninit_runtime(24, true, t % 2 == 0);
        UNPACK(TTI_SEMPOST(p_stall::SEMAPHORE_4));
        PACK((t6_semaphore_wait_on_zero<p_stall::STALL_THREAD>(semaphore::PACK_DONE)));
        if (t % 2 == 0) {{ PACK((t6_semaphore_get(semaphore::PACK_DONE))); }} else {{ PACK(TTI_SEMGET(16)); }}
    }}"""

POOL = "unpack_tilizeA_B_block(0, 1, 2, 0); reduce_tile_math<REDUCE_OP, REDUCE_DIM>(0);"
POOL += on("MATH", f"math_reduce<REDUCE_OP, REDUCE_DIM, {WIDE}, MATH_FIDELITY>(0, 1, 1)")
# The band is first one tile wide, and then two.
POOLED = f"""compute_kernel_hw_startup(0, 1, 16); tilizeA_B_reduce_init(0, 1, 1);
    {on("UNPACK", "unpack_tilizeA_B_init<true, true>(0, 1, 2)")}
    {on("PACK", "pack_reduce_mask_config<REDUCE_DIM>(16)")}
    {batch(POOL, "pack_block(0, 16, 2);", 2)}
    unpack_tilizeA_B_uninit(0);"""
COLUMN_MAXIMUM = {"REDUCE_OP": "PoolType::MAX", "REDUCE_DIM": "ReduceDim::REDUCE_COL"}

NARROW = Setting("dest16", OPERANDS, Tiles("bfloat16"))
DEEP = Setting("dest32", OPERANDS, Tiles("float32"), DEST32)
MIXED = [Tiles("bfloat16"), Tiles("float32", 2), Tiles("bfloat8_b", 2)]
HALF = (16, 32)

PROBES = [
    joined(NARROW, "copies", [*COPIES, copy("row", ROW)]),
    joined(DEEP, "copies", COPIES),
    *(joined(setting, "arithmetic", ARITHMETIC) for setting in (NARROW, DEEP)),
    *(joined(setting, "reductions", REDUCTIONS) for setting in (NARROW, DEEP)),
    Probe("configuration", HEADERS.split(), CONFIGURATION, MIXED, Tiles("bfloat16", 9), DEST32, alone=True),
    Probe("runs", [], RUNS, [Tiles("bfloat16")], Tiles("bfloat16", 9), alone=True),
    Probe("small_runs", [], RUNS, [Tiles("bfloat16", shape=HALF)], Tiles("bfloat16", 9, shape=HALF), alone=True),
    Probe(
        "pooled", ["tilize", "reduce"], POOLED, OPERANDS[::2], Tiles("bfloat16", 2), defines=COLUMN_MAXIMUM, alone=True
    ),
    Probe(
        "triggered",
        ["reduce_custom"],
        TRIGGERED,
        OPERANDS[::2],
        Tiles("bfloat16", 4),
        scratch=[Tiles("bfloat16", 4)],
        alone=True,
    ),
]
