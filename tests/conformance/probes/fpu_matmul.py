"""Matmul of tiles and blocks."""

from tests.conformance.fpu_probe import Case, Setting, near_underflow
from tests.conformance.probe import DEST32
from tests.conformance.probe_data import FLOATS, Tiles

HEADERS = "matmul experimental/matmul_custom"
BOTH = "reconfig_data_format(1, 0)"
REVERSE = "<SrcOrder::Reverse>(0, 1, 16)"


def tiles(name: str, transpose: int) -> Case:
    steps = "matmul_tiles(0, 1, t, t, 0); matmul_tiles(0, 1, t, t, 1); matmul_tiles(0, 1, t ^ 4, t ^ 5, 1)"
    return Case(name, f"{BOTH}; matmul_init(0, 1, {transpose})", steps, (0, 1), 10, "mm_uninit(0, 1)")


def block(name: str, init: str, call: str, columns: int, rows: int, transpose: str = "false", more: str = "") -> Case:
    shape = f"{transpose}, {columns}, {rows}, 2"
    steps = f"{call}(0, 1, t, t, 0, {shape}); {call}(0, 1, t + 1, t + {columns}, 0, {shape})"
    return Case(name, f"{BOTH}; {init}(0, 1, {shape}); {more}", steps, range(columns * rows), 2)


HIFI2 = "<MathFidelity::HiFi2>"
TILES = tiles("tiles", 0)
TRANSPOSED = tiles("transposed", 1)
WIDE = block("wide", "matmul_block_init", "matmul_block", 2, 2)
TALL = block("tall", "matmul_block_init", "matmul_block", 1, 3)
NO_MACRO = block(
    "no_macro", "mm_no_mop_init_short", "matmul_block_no_mop", 3, 1, more="mm_no_mop_reinit_short(0, 1, true, 3, 1, 2)"
)
OWN_FIDELITY = block(
    "own_fidelity",
    f"mm_no_mop_init_short_fidelity{HIFI2}",
    f"matmul_block_no_mop_fidelity{HIFI2}",
    1,
    2,
    more=f"mm_no_mop_reinit_short_fidelity{HIFI2}(0, 1, false, 1, 2, 2)",
)
STRIDED = Case(
    "strided",
    f"{BOTH}; matmul_block_init(0, 1, 0, 3, 1, 1); matmul_set_in1_column_stride(1, 3)",
    "matmul_block(0, 1, t, t, 0, 0, 3, 1, 1)",
    range(3),
    2,
    "matmul_set_in1_column_stride(1, 1)",
)
BY_THREAD = Case(
    "by_thread",
    f"{BOTH}; matmul_block_init(0, 1, 0, 2, 1, 1)",
    "UNPACK((matmul_block(0, 1, t, t, 0, 0, 2, 1, 1))); MATH((matmul_block_math_dynamic_throttle(0, 1, 0, 0, 2, 1)))",
    (0, 1),
    2,
)


def operand(dtype: str = "bfloat16", shape: tuple[int, int] = (32, 32)) -> Tiles:
    return Tiles(dtype, 16, (*FLOATS, near_underflow) if "float" in dtype else (), shape)


def tiny(first: tuple[int, int], second: tuple[int, int], fidelity: str, dtype: str = "bfloat16") -> Setting:
    name = "{}x{}_by_{}x{}".format(*first, *second)
    output = Tiles(shape=(first[0], second[1]))
    return Setting(name, [operand(shape=first), operand(dtype, second)], output, {"math_fidelity": fidelity})


BF16, FP32 = operand(), operand("float32")
PROBES = [
    *Setting("bfloat16", [BF16] * 2, BF16).probes(
        HEADERS, [TILES, TRANSPOSED, WIDE, TALL, NO_MACRO, OWN_FIDELITY, STRIDED, BY_THREAD]
    ),
    *Setting("float32", [FP32] * 2, FP32, DEST32, {"MM_THROTTLE": "5"}).probes(
        HEADERS, [TILES, TRANSPOSED, WIDE, TALL]
    ),
    *Setting("mixed", [FP32, operand("bfloat8_b")], BF16, {"math_fidelity": "HiFi3"}, {"MM_THROTTLE": "2"}).probes(
        HEADERS, [TILES, WIDE, NO_MACRO]
    ),
    *Setting("uint8", [operand("uint8")] * 2, Tiles("int32"), DEST32).probes(HEADERS, [TILES, TRANSPOSED]),
    *tiny((1, 32), (32, 32), "HiFi4").alone(HEADERS, [TILES, TRANSPOSED, WIDE, TALL], REVERSE),
    *tiny((16, 32), (32, 32), "LoFi", "bfloat8_b").alone(HEADERS, [TILES, TRANSPOSED, WIDE, TALL], REVERSE),
    *tiny((8, 32), (32, 16), "HiFi2").alone(HEADERS, [TILES, WIDE, TALL], REVERSE),
    *tiny((32, 32), (32, 16), "HiFi4").alone(HEADERS, [TILES, WIDE], REVERSE),
    *tiny((32, 16), (16, 32), "HiFi4").alone(HEADERS, [TILES, WIDE], REVERSE),
]
