"""The experimental FPU calls: broadcasts over a block, operands from DEST, and sums of DEST."""

from tests.conformance.fpu_probe import TO_B, Case, Setting
from tests.conformance.probe import DEST32
from tests.conformance.probe_data import Tiles, ordinary

NAMES = "sdpa_sub_custom indexer_mul_custom layernorm eltwise_add_scalar eltwise_mul_scalar sum_reduce_scalar rmsnorm"
HEADERS = " ".join(f"experimental/{name}" for name in NAMES.split())
LOFI, HIFI2, HIFI3 = (f"MathFidelity::{name}" for name in ("LoFi", "HiFi2", "HiFi3"))
SUB, MUL = "EltwiseBinaryType::ELWSUB", "EltwiseBinaryType::ELWMUL"
SCALAR = "rmsnorm_bcast_scalar_reuse_tiles"
LOAD = "copy_init(0); copy_tile(0, t, 0); copy_tile(0, t, 1); copy_tile(0, t, 2)"


def case(name: str, *steps: str) -> Case:
    return Case(name, "", "; ".join([LOAD, *steps]), range(3), 7)


def total(name: str, steps: str, slot: int = 0) -> Case:
    return Case(name, "", steps, (slot,), 4, "mul_reduce_scalar_uninit()")


COLUMNS = case(
    "columns",
    "sub_bcast_cols_init_short_custom(0, 1, 2); sub_tiles_bcast_cols_custom(0, 1, t, t, 0, 2)",
    "mul_bcast_cols_init_short_custom(0, 1); mul_tiles_bcast_cols_custom(0, 1, t, t, 1, 2)",
)
COMPENSATED = Case(
    "compensated", "sub_bcast_cols_compensated_init(0, 1)", "sub_bcast_cols_compensated(0, 1, t, 1, 2)", (1, 2), 7
)
BLOCKS = [
    COLUMNS,
    COMPENSATED,
    case(
        "scalars",
        "mul_tiles_bcast_scalar_block_init(0, 1); mul_tiles_bcast_scalar_block(0, 1, t, t, 0, 2)",
        "deepseek_mul_bcast_scalar_init(0, 1); deepseek_mul_tiles_bcast_scalar_init_short(0, 1)",
        "deepseek_mul_tiles_bcast_scalar(0, 1, t, t, 2)",
        f"mul_bcast_scalar_init_fidelity<{HIFI2}>(0, 1); mul_tiles_bcast_scalar_fidelity<{HIFI2}>(0, 1, t, t, 2)",
    ),
    case(
        "reuse",
        "deepseek_binary_dest_reuse_add_tiles_init(1); deepseek_binary_dest_reuse_add_tiles(1, t, 0)",
        "deepseek_binary_dest_reuse_tiles_init(1); deepseek_binary_dest_reuse_tiles(1, t, 1)",
        f"mul_reuse_dest_init_fidelity<{TO_B}, {LOFI}>(1); mul_reuse_dest_tiles_fidelity<{TO_B}, {LOFI}>(1, t, 2)",
    ),
    case(
        "dest_scalar",
        f"{SCALAR}_init<{SUB}, 2>(1); {SCALAR}<{SUB}, 2>(1, t, 0, 0)",
        f"{SCALAR}_init_fidelity<{MUL}, 1, {HIFI2}, true>(1); {SCALAR}_fidelity<{MUL}, 1, {HIFI2}>(1, t, 2, 2)",
    ),
    case(
        "dest_scalar_cleared",
        "rmsnorm_mul_bcast_scalar_reuse_tiles_init<2>(1); rmsnorm_mul_bcast_scalar_reuse_tiles<2, true>(1, t, 1, 1)",
    ),
]
SUMS = [
    total("sum", "sum_reduce_scalar_init(0); sum_reduce_scalar_tile(0, 16, t + 1, 0.3f)"),
    total("product_sum", "mul_reduce_scalar_init(0, 1); mul_reduce_scalar_tile(0, 1, 16, t + 1, -1.7f)"),
    total(
        "product_sum_in_one_slot",
        f"mul_reduce_scalar_init_fidelity<{HIFI3}>(0, 1); "
        f"mul_reduce_scalar_tile_fidelity<{HIFI3}, {LOFI}, true>(0, 1, 16, t + 5)",
    ),
    total(
        "chunked",
        "mul_reduce_scalar_init(0, 1); add_binary_tile_init(); "
        "mul_reduce_scalar_chunked_tile<5, 3>(0, 1, 16, 0.7f + t)",
        slot=2,
    ),
]


def setting(name: str, tiles: Tiles, **config: object) -> Setting:
    return Setting(name, [tiles] * 2, tiles, config)


PROBES = [
    *setting("bfloat16", Tiles()).probes(HEADERS, BLOCKS),
    *setting("float32", Tiles("float32"), **DEST32).probes(HEADERS, BLOCKS),
    *setting("bfloat16", Tiles(styles=(ordinary,))).probes(HEADERS, SUMS),
    *setting("float32", Tiles("float32", styles=(ordinary,)), **DEST32).probes(HEADERS, SUMS),
    *setting("16x32", Tiles(styles=(ordinary,), shape=(16, 32))).probes(HEADERS, [SUMS[1], BLOCKS[5]]),
]
