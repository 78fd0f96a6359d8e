"""The experimental matmuls of a few rows by whole tiles.

ttsim cannot run `clear_src`, more than one left tile from L1 in a call, or compressed weights of mixed formats.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tests.conformance.fpu_probe import Case, Setting, near_underflow
from tests.conformance.probe import DEST32, Probe
from tests.conformance.probe_data import FLOATS, Random, Tiles, Words, ordinary, small

PLAIN = "experimental/custom_mm experimental/custom_mm_reuse_dest_srcb"
STYLES = (ordinary, small, ordinary, ordinary, *FLOATS, near_underflow)


def flags(*values: int) -> str:
    return ", ".join("true" if value else "false" for value in values)


def block(columns: int, *, turn: int = 0, split: int = 0, dense: int = 0, down: int = 0) -> Case:
    shape = f"1, {columns}"
    steps = f"""custom_mm_block<{flags(0, down)}>(0, 1, t, t, 1, {shape});
        custom_mm_block_unpack<{flags(down)}>(0, 1, 3 * t, 2 * t, {shape}); custom_mm_block_math(0, 1, 1, {shape})"""
    init = f"custom_mm_block_init_short<{flags(turn, split, dense, 0)}>(0, 1, 16, {columns})"
    return Case("", init, steps, range(1 + dense, 1 + dense + columns), 3, f"custom_mm_block_uninit<{flags(dense)}>()")


def chained(rows: int, columns: int, weights: str = "0, 1", start: str = "0, 1, 16") -> Case:
    """The first product stays in DEST as the left operand of the second."""
    steps = f"""custom_mm_block_init_short<false, true, true, false>({start}, 2);
        custom_mm_reuse_dest_srcb_replay_init(); custom_mm_block({weights}, t, t, 0, 1, 2);
        custom_mm_reuse_dest_srcb_block_init_short<false>({weights.replace("a, ", "")}, {columns});
        custom_mm_reuse_dest_srcb_block<{rows}>({weights.replace("a, ", "")}, t, 0, 80, 2, {columns}, 6);
        custom_mm_reuse_dest_srcb_pack_init()"""
    return Case("", "", steps, range(5, 5 + columns), 3, "custom_mm_reuse_dest_srcb_pack_uninit()")


def setting(name: str, rows: int, weights: str = "bfloat16", left: str = "bfloat16", wide: bool = False) -> Setting:
    inputs = [Tiles(left, 16, STYLES, (rows, 32)), Tiles(weights, 16, STYLES)]
    return Setting(name, inputs, Tiles(left, shape=(rows, 32)), DEST32 if wide else {})


def started(setup: Setting, headers: str, startup: str, cases: Sequence[Case]) -> Probe:
    return setup.probe(headers, setup.name, cases, startup)


def blocks(name: str, rows: int, weights: str, wide: bool = False) -> Probe:
    cases = [
        block(1),
        block(3, turn=1, split=1),
        block(3, split=1, dense=1, down=1),
        block(2, dense=1),
        chained(rows, 1),
        chained(rows, 4),
        replace(block(2), init="custom_mm_block_init<false, false, false, DST_ACCUM_MODE, false>(0, 1, 16, 2)"),
    ]
    return started(setting(name, rows, weights, wide=wide), PLAIN, START, cases)


START = "custom_mm_block_init<false, false, false, DST_ACCUM_MODE, false>(0, 1, 16);"


def by_address(weights: str) -> str:
    return f"""uint32_t from_a = 0, from_b = 0;
    UNPACK((from_a = get_local_cb_interface(0).fifo_rd_ptr - 1, from_b = get_local_cb_interface(1).fifo_rd_ptr - 1));
    const experimental::LLKOperand<DataFormat::Float16_b, TensorShape{{4, 16, 1, 2}}> a(from_a);
    const experimental::LLKOperand<DataFormat::{weights}, DEFAULT_TENSOR_SHAPE> b(from_b);"""


def operands_by_address() -> Probe:
    cases = [
        Case("", f"custom_mm_block_init<true, true, false, false, false>({a}, b, 16, 2)", steps, (0, 1), 2)
        for a, steps in (("a", "custom_mm_block(a, b, t, 1, 0, 1, 2)"), ("0", "custom_mm_block(0, b, 2, t, 0, 1, 2)"))
    ]
    headers = "experimental/2_0/custom_mm experimental/2_0/custom_mm_reuse_dest_srcb"
    return started(setting("by_address", 4), headers, by_address("Float16_b"), [*cases, chained(4, 3, "a, b", "a, b")])


def compressed(name: str, rows: int, weights: str, operands: str, headers: str, startup: str) -> Probe:
    """The list of formats is written into CB 24. It has a row of 12 tiles, of which the last is zeros."""
    code = {"bfloat4_b": 2, "bfloat8_b": 3}[weights]
    words = [0b100, code]
    for index in range(11):
        words[index // 10] |= code << (3 + index % 10 * 3)
    startup += f"""
    uint32_t meta = 0;
    UNPACK((meta = get_local_cb_interface(24).fifo_rd_ptr * 16, mailbox_write(ThreadId::MathThreadId, meta)));
    MATH((meta = mailbox_read(ThreadId::UnpackThreadId)));
    if (meta != 0) {{
        reinterpret_cast<volatile uint32_t*>(meta)[0] = {words[0]};
        reinterpret_cast<volatile uint32_t*>(meta)[1] = {words[1]};
    }}"""
    init = "compressed_custom_mm_block_init_short<{}>(" + operands + (", 16)" if operands == "0, 1" else ")")
    whole = (
        f"compressed_custom_mm_block({operands}, meta, 0, 1, 3); compressed_custom_mm_block({operands}, meta, 1, 1, 2)"
    )
    apart = (
        "compressed_custom_mm_block_unpack(0, 1, meta, 1, 12); compressed_custom_mm_block_math(0, 1, meta, 0, 1, 12)"
    )
    cases = [
        Case("", init.format(flags(0, 1, 0, 0)), whole, range(3), 2),
        Case("", init.format(flags(1, 0, 1, 0)), apart, range(12), 1, "compressed_custom_mm_block_uninit<true>()"),
    ]
    inputs = [Tiles(count=4, styles=(ordinary,), shape=(rows, 32)), Tiles(count=6, styles=(packed_weights,))]
    setup = Setting(name, [*inputs, Tiles(weights, 1)], Tiles(shape=(rows, 32)))
    return replace(started(setup, headers, startup, cases), scratch=[Tiles(count=1)])


def packed_weights(random: Random, count: int) -> Words:
    """Any byte will do as an exponent, and as a code."""
    return ((random.words(count) & 0x0F0F0000) + 0x78780000).astype(np.uint32)


def signs(random: Random, count: int) -> Words:
    return (random.words(count) & 0x80000000 | 0x3F800000).astype(np.uint32)


def hadamard(name: str, out: str, scaled: Sequence[int], **config: object) -> Probe:
    face = (16, 16)
    cases = [
        Case(
            "",
            f"hadamard_h128_{init}<{flags(scale)}>(0, 1, 16)",
            f"hadamard_h128_tile<{flags(scale)}>(0, 1, t, 0, 1)",
            (1,),
            13,
            "hadamard_h128_uninit()",
        )
        for init, scale in zip(("init", "init_short"), scaled, strict=True)
    ]
    inputs = [Tiles(count=13, styles=STYLES, shape=face), Tiles(count=1, styles=(signs,), shape=face)]
    return Setting(name, inputs, Tiles(out, shape=face), config).alone("experimental/hadamard", cases)[0]


COMPRESSED_START = "compressed_custom_mm_block_init<false, false, false, false, false>(0, 2, 16);"
# test_custom_matmul.py holds each deep block, which ttsim cannot run, to the bits of its steps.
DEEP_BLOCKS = {
    "custom_mm_block(0, 1, t, 1, 0, 3, 2);": "custom_mm_block<false>(0, 1, t, 1, 0, 1, 2); "
    "custom_mm_block<false>(0, 1, t + 1, 3, 0, 1, 2); custom_mm_block(0, 1, t + 2, 5, 0, 1, 2);",
    "custom_mm_block<false, true>(0, 1, t, 0, 2, 2, 2);": "".join(
        f"custom_mm_block_init_short<false, true, false, false>(0, 1, 16, {columns}); {call}"
        for columns, call in [
            *((1, f"custom_mm_block<false>(0, 1, t + {tile % 2}, {tile}, {2 + tile // 2}, 1);") for tile in range(4)),
            (2, ""),
        ]
    ),
}
IN_STEPS = started(
    setting("in_steps", 8),
    PLAIN,
    START,
    [
        Case(
            "",
            "custom_mm_block_init_short<false, true, false, false>(0, 1, 16, 2)",
            " ".join(DEEP_BLOCKS.values()),
            range(4),
            3,
        )
    ],
)
PROBES = [
    IN_STEPS,
    blocks("one_row", 1, "bfloat4_b"),
    blocks("two_rows_dest32", 2, "bfloat8_b", wide=True),
    blocks("eight_rows", 8, "bfloat16"),
    started(setting("float32", 4, "float32", "float32", True), PLAIN, START, [block(2, split=1), block(3)]),
    operands_by_address(),
    compressed("compressed", 8, "bfloat8_b", "0, 1", "experimental/compressed_custom_mm", COMPRESSED_START),
    compressed(
        "compressed_by_address",
        4,
        "bfloat4_b",
        "a, b",
        "experimental/compressed_custom_mm experimental/2_0/compressed_custom_mm",
        by_address("Bfp4_b") + COMPRESSED_START,
    ),
    hadamard("hadamard", "bfloat16", (1, 0)),
    hadamard("hadamard_lofi", "bfloat8_b", (0, 1), math_fidelity="LoFi"),
    hadamard("hadamard_dest32", "float32", (0, 0), **DEST32),
]
