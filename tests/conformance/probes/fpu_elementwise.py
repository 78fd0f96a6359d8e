"""Add, subtract and multiply on the FPU, with broadcasts and with DEST as an operand."""

from tests.conformance.fpu_probe import TO_A, TO_B, Case, Setting
from tests.conformance.probe import DEST32
from tests.conformance.probe_data import Tiles

HEADERS = "eltwise_binary bcast"
OPS = ("add", "sub", "mul")
DIMS = {"rows": "ROW", "cols": "COL", "scalar": "SCALAR"}
BOTH = "reconfig_data_format(0, 1)"


def kind(op: str) -> str:
    return f"EltwiseBinaryType::ELW{op.upper()}"


def for_ops(name: str, steps: str, init: str = BOTH) -> Case:
    """OP and KIND stand for each operation, and SLOT for its slot."""
    each = (steps.replace("KIND", kind(op)).replace("OP", op).replace("SLOT", str(i)) for i, op in enumerate(OPS))
    return Case(name, init, "; ".join(each), range(3))


def reuse(name: str, to: str, init: str) -> Case:
    load = "reconfig_data_format_srca(0); copy_init(0); copy_tile(0, t, SLOT); reconfig_data_format_srca(1); "
    return for_ops(name, f"{load}OP_reuse_dest_init<{to}>(1); OP_reuse_dest_tiles<{to}>(1, t, SLOT)", init)


PLAIN = for_ops("plain", "OP_init(0, 1); OP_tiles(0, 1, t, t, SLOT)")
ACCUMULATE = for_ops(
    "accumulate",
    "binary_tiles_init<true, KIND>(0, 1, true); OP_tiles(0, 1, t, t, SLOT); "
    "binary_tiles_init<false, KIND>(0, 1, true); OP_block(0, 1, t ^ 4, t, SLOT, 1)",
)
BROADCASTS = [for_ops(dim, f"OP_bcast_{dim}_init(0, 1); OP_tiles_bcast_{dim}(0, 1, t, t, SLOT)") for dim in DIMS]
ROW_INDEX = for_ops(
    "row_index",
    "bcast_init<KIND, BroadcastType::ROW>(0, 1); OP_tiles_bcast<BroadcastType::ROW>(0, 1, t, t, SLOT, 4 * t + SLOT)",
)
OTHER_NAMES = Case(
    "block_and_any",
    BOTH,
    f"sub_init(0, 1); sub_block(0, 1, t, 7 - 2 * t - 1, 0, 2); bcast_init<{kind('mul')}, BroadcastType::COL>(0, 1); "
    f"any_tiles_bcast<{kind('mul')}, BroadcastType::COL>(0, 1, t, t, 1)",
    (0, 1),
    rounds=3,
)
REUSES = [reuse("reuse_a", TO_A, BOTH), reuse("reuse_b", TO_B, BOTH)]
COMMON = [PLAIN, ACCUMULATE, *BROADCASTS, *REUSES]

BF16, FP32 = Tiles("bfloat16"), Tiles("float32")


def tiny(height: int, width: int, fidelity: str) -> Setting:
    tiles = Tiles(shape=(height, width))
    return Setting(f"{height}x{width}", [tiles] * 2, tiles, {"math_fidelity": fidelity})


PROBES = [
    *Setting("bfloat16", [BF16] * 2, BF16).probes(HEADERS, [*COMMON, ROW_INDEX]),
    *Setting("float32", [FP32] * 2, FP32, {**DEST32, "dst_full_sync_en": True}).probes(HEADERS, [*COMMON, ROW_INDEX]),
    *Setting("mixed", [FP32, Tiles("bfloat8_b")], FP32, {**DEST32, "math_fidelity": "HiFi3"}).probes(
        HEADERS, [*COMMON, OTHER_NAMES]
    ),
    *tiny(16, 32, "HiFi2").probes(HEADERS, COMMON),
    *tiny(4, 32, "HiFi4").probes(HEADERS, COMMON),
    *tiny(8, 32, "LoFi").probes(HEADERS, COMMON),
    *tiny(32, 16, "HiFi4").probes(HEADERS, [PLAIN, BROADCASTS[2], *REUSES]),
    *tiny(16, 16, "HiFi4").probes(HEADERS, COMMON),
    *Setting("uint8", [Tiles("uint8")] * 2, Tiles("int32"), DEST32).probes(HEADERS, [PLAIN, ACCUMULATE, *BROADCASTS]),
    *Setting("one_row_broadcast", [BF16, Tiles(shape=(1, 32))], BF16).alone(HEADERS, [BROADCASTS[0], BROADCASTS[2]]),
]
