"""Sums and maxima on the FPU. CB 1 has scalers of any value, and CB 2 a tile of ones."""

from tests.conformance.fpu_probe import Case, Setting, ones
from tests.conformance.probe import DEST32
from tests.conformance.probe_data import Tiles

HEADERS = "reduce reduce_custom"


def reduction(pool: str, dim: str) -> Case:
    """Slot 0 has one tile, slot 1 has two, and slot 2 starts from a copy."""
    form = f"<PoolType::{pool}, ReduceDim::REDUCE_{dim}>"
    scaler, index = (2, "0") if pool == "MAX" else (1, "t")
    formats = f"{scaler}, 0" if dim == "ROW" and pool != "MAX" else f"0, {scaler}"
    steps = f"""reconfig_data_format_srca(0); copy_init(0); copy_tile(0, t ^ 5, 2);
        reconfig_data_format({formats}); reduce_init{form}(0, {scaler}, 16);
        reduce_tile{form}(0, {scaler}, t, {index}, 1); reduce_block{form}(0, {scaler}, t & 4, {index}, 0, 3)"""
    return Case(f"{pool}_{dim}".lower(), "", steps, range(3), uninit="reduce_uninit()")


def row_maximum(name: str, init: str, call: str, uninit: str) -> Case:
    return Case(name, f"reconfig_data_format(0, 2); {init}", call, (1,), 6, uninit)


def block_maxima(faces: int) -> list[Case]:
    form, name = f"<3, false, {faces}>", "reduce_block_max_row"
    fixed = (f"{name}{form}(0, 2, t, 1)", f"{name}_uninit(0)")
    runtime = (f"{name}_runtime(0, 2, t, 1, false, false, {faces})", f"{name}_uninit_runtime(0)")
    again = f"{name}_init{form}(16); {fixed[1]}; "
    again_runtime = f"{name}_init_runtime(16, 2, 0, 2, false, {faces}); {runtime[1]}; "
    return [
        row_maximum("block", f"{name}_init{form}(16)", *fixed),
        row_maximum("block_short", f"{again}{name}_reinit_short<2, false, {faces}>(16)", *fixed),
        row_maximum("block_minimal", f"{again}{name}_reinit_minimal{form}(16)", *fixed),
        row_maximum(
            "block_runtime_short", f"{again_runtime}{name}_reinit_short_runtime(16, 3, false, {faces})", *runtime
        ),
        row_maximum(
            "block_runtime_minimal", f"{again_runtime}{name}_reinit_minimal_runtime(16, 2, false, {faces})", *runtime
        ),
    ]


def unmasked(pool: str, dim: str) -> Case:
    """Packs after the uninit. A copy empties SrcB, so that no lane depends on what earlier operations left there."""
    form = f"<PoolType::{pool}, ReduceDim::REDUCE_{dim}>"
    scaler, index = (2, "0") if pool == "MAX" else (1, "t")
    init = f"copy_init(0); copy_tile(0, t ^ 5, 1); reduce_init{form}(0, {scaler}, 16)"
    steps = [f"{init}; reduce_tile{form}(0, {scaler}, t ^ {slot}, {index}, {slot}); reduce_uninit()" for slot in (0, 1)]
    if dim != "SCALAR":
        steps[1] += (
            f"; reduce_init{form}(0, {scaler}, 16); reduce_tile{form}(0, {scaler}, t, {index}, 0); reduce_uninit()"
        )
    return Case(f"unmasked_{pool}_{dim}".lower(), "", "; ".join(steps), range(2))


UNMASKED_BLOCK = Case(
    "unmasked_block",
    "",
    """copy_init(0); copy_tile(0, t, 0); reduce_block_max_row_init<3>(16); reduce_block_max_row<3>(0, 2, t, 0);
        reduce_block_max_row<3>(0, 2, t ^ 1, 1); reduce_block_max_row_uninit(0)""",
    range(2),
    6,
)
UNMASKED = [
    *(unmasked(pool, dim) for pool in ("SUM", "MAX") for dim in ("ROW", "COL", "SCALAR")),
    unmasked("AVG", "COL"),
    UNMASKED_BLOCK,
]
COLUMN_SUM = "<PoolType::SUM, ReduceDim::REDUCE_COL>"
BY_THREAD = Case(
    "by_thread",
    f"reconfig_data_format(0, 1); reduce_init{COLUMN_SUM}(0, 1, 16)",
    f"UNPACK((reduce_tile{COLUMN_SUM}(0, 1, t, t, 0))); reduce_tile_math{COLUMN_SUM}(0)",
    uninit="reduce_uninit()",
)
SUMS = [reduction("SUM", "ROW"), reduction("AVG", "COL"), reduction("SUM", "SCALAR")]
ALL = [*SUMS, *(reduction("MAX", dim) for dim in ("ROW", "COL", "SCALAR"))]


def setting(name: str, data: str, scaler: str, shape: tuple[int, int] = (32, 32), **config: object) -> Setting:
    inputs = [Tiles(data, shape=shape), Tiles(scaler, shape=shape), Tiles(scaler, 1, (ones,), shape)]
    return Setting(
        name, inputs, Tiles("float32" if config.get("fp32_dest_acc_en") else "bfloat16", shape=shape), config
    )


PROBES = [
    *setting("bfloat16", "bfloat16", "bfloat16").probes(HEADERS, [*ALL, BY_THREAD, *block_maxima(4)]),
    *setting("float32", "float32", "float32", **DEST32).probes(HEADERS, [*ALL, block_maxima(4)[0]]),
    *setting("narrow_scaler", "float32", "bfloat16", **DEST32, math_fidelity="HiFi2").probes(
        HEADERS, [*ALL, block_maxima(4)[0]]
    ),
    *setting("wide_scaler", "bfloat8_b", "float32", **DEST32, math_fidelity="LoFi").probes(HEADERS, ALL),
    *setting("16x32", "bfloat16", "bfloat16", (16, 32)).probes(HEADERS, [*ALL, block_maxima(2)[0]]),
    *setting("4x32", "bfloat16", "bfloat16", (4, 32)).probes(HEADERS, ALL),
    *setting("32x16", "bfloat16", "bfloat16", (32, 16), math_fidelity="HiFi3").probes(HEADERS, ALL),
    *setting("bfloat16", "bfloat16", "bfloat16", dst_full_sync_en=True).probes(HEADERS, UNMASKED),
    *setting("float32", "float32", "float32", **DEST32, dst_full_sync_en=True).probes(HEADERS, UNMASKED),
    *Setting("uint8", [Tiles("uint8")] * 2, Tiles("int32"), DEST32).probes(HEADERS, SUMS[:2]),
]
