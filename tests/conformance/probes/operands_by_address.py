"""The calls of experimental/2_0, which take a format, a shape and an address in place of a CB."""

from typing import Any

from tests.conformance.probe import DEST32, Probe
from tests.conformance.probe_data import Tiles

HEADERS = """hw_startup tile_move_copy pack reconfig_data_format transpose tilize
    reduce matmul eltwise_binary bcast pack_untilize"""
FORMATS = {"bfloat16": "Float16_b", "float32": "Float32", "bfloat8_b": "Bfp8_b"}
OPS = ("add", "sub", "mul")
SUM = "<PoolType::SUM, ReduceDim::REDUCE_COL>"
TO_A, TO_B = (f"<EltwiseBinaryReuseDestType::DEST_TO_SRC{side}>" for side in "AB")

# Each fills slots 0 and 1, and may have something to undo after they are packed.
COPIES = [
    "x::copy_init(a); x::copy_tile(a, 3, 0); x::copy_block(a, 1, 1, 1)",
    "x::transpose_init(a); x::transpose_tile(a, 2, 0); x::transpose_block(a, 1, 1, 1)",
]
ARITHMETIC = [
    *(f"x::{op}_init(a); x::{op}_tiles(a, b, 0, 1, 0); x::{op}_block(a, b, 2, 3, 1, 1)" for op in OPS),
    "x::binary_tiles_init<EltwiseBinaryType::ELWSUB>(a, true); x::sub_block(a, b, 0, 0, 0, 2); "
    "x::sub_tiles(a, b, 4, 5, 1)",
    *(
        f"x::add_init(a); x::add_block(a, b, 0, 4, 0, 2); "
        f"x::{op}_reuse_dest_init{side}(a); x::{op}_reuse_dest_tiles{side}(a, 5, 1)"
        for op, side in zip(OPS, (TO_A, TO_B, TO_B), strict=True)
    ),
    *(
        f"x::bcast_init<EltwiseBinaryType::ELW{op.upper()}, BroadcastType::{way}>(a); "
        f"x::{op}_tiles_bcast<BroadcastType::{way}>(a, b, 0, 4, 0); "
        f"x::any_tiles_bcast<EltwiseBinaryType::ELW{op.upper()}, BroadcastType::{way}>(a, b, 1, 2, 1)"
        for op, way in zip(OPS, ("ROW", "COL", "SCALAR"), strict=True)
    ),
    "x::unary_bcast_init<BroadcastType::COL>(a); x::unary_bcast_tile<BroadcastType::COL>(a, 1)",
    "x::matmul_init(b, a, 1); x::matmul_tiles(b, a, 0, 4, 0); x::matmul_block_init(b, a, 0, 2, 1, 1); "
    "x::matmul_block(b, a, 4, 5, 0, 2, 1, 1)",
]
REDUCE = f"""x::reduce_init{SUM}(a, out(first)); tile_regs_acquire(); x::reduce_block{SUM}(a, b, 0, 4, 0, 2);
    UNPACK((x::reduce_tile{SUM}(a, b, 4, 0, 1))); x::reduce_tile_math{SUM}(1); tile_regs_commit();
    tile_regs_wait(); x::pack_block(out(first), 0, 2); tile_regs_release(); x::reduce_uninit();"""
LAYOUTS = [
    "x::tilize_init(a, 2, out(first)); x::tilize_block(a, 2, out(first)); x::tilize_uninit(a, out(first));",
    "x::pack_untilize_init<2>(a, out(first)); x::pack_untilize_block<2>(a, out(first)); "
    "x::pack_untilize_uninit(out(first));",
    f"""x::pack_untilize_dest_init<2>(out(first)); tile_regs_acquire(); {COPIES[0]}; tile_regs_commit();
    tile_regs_wait(); x::pack_untilize_dest_block<2>(out(first)); tile_regs_release();
    x::pack_untilize_uninit(out(first));""",
]


def packed(steps: str) -> str:
    return f"""tile_regs_acquire(); {steps}; tile_regs_commit();
    tile_regs_wait(); x::pack_tile(out(first), 1, 1); x::pack_block(out(first), 0, 1); tile_regs_release();"""


def probe(name: str, dtype: str, out: str, pieces: list[str], **config: Any) -> Probe:
    def operand(kind: str) -> str:
        return f"x::LLKOperand<DataFormat::{FORMATS[kind]}, DEFAULT_TENSOR_SHAPE>"

    count = 2 * len(pieces)
    body = f"""namespace x = ckernel::experimental;
    uint32_t from_a = 0, from_b = 0, to = 0;
    cb_reserve_back(16, {count});
    UNPACK((from_a = get_local_cb_interface(0).fifo_rd_ptr - 1, from_b = get_local_cb_interface(1).fifo_rd_ptr - 1));
    PACK((to = get_local_cb_interface(16).fifo_wr_ptr - 1));
    const {operand(dtype)} a(from_a), b(from_b);
    const auto out = [&](uint32_t tile) {{
        return {operand(out)}(to + tile * x::tile_stride_words(DataFormat::{FORMATS[out]}, DEFAULT_TENSOR_SHAPE));
    }};
    compute_kernel_hw_startup(a, out(0));
    x::reconfig_data_format_srca(a); x::reconfig_data_format_srcb(b);
    x::pack_reconfig_data_format(out(0)); x::pack_init(out(0));
    """
    body += "".join(f"{{ constexpr uint32_t first = {2 * index}; {piece} }}\n" for index, piece in enumerate(pieces))
    headers = [f"experimental/2_0/{header}" for header in HEADERS.split()]
    body += f"cb_push_back(16, {count});"
    return Probe(name, headers, body, [Tiles(dtype)] * 2, Tiles(out, count), config, alone=True)


FROM_BUFFERS = f"""namespace x = ckernel::experimental;
    using Operand = x::LLKOperand<DataFormat::Float16_b, DEFAULT_TENSOR_SHAPE>;
    DataflowBuffer in(0), to(16);
    in.pop_front(1); to.reserve_back(2);
    const Operand a = in.front<Operand>();
    const auto out = [&](uint32_t) {{ return to.back<Operand>(); }};
    constexpr uint32_t first = 0;
    compute_kernel_hw_startup(a, out(0)); x::pack_init(out(0));
    {packed(COPIES[0])}
    to.push_back(2);"""
WITH_BUFFERS = ["../dataflow/dataflow_buffer", *(f"experimental/2_0/{header}" for header in HEADERS.split()[:3])]

PROBES = [
    Probe("from_buffers", WITH_BUFFERS, FROM_BUFFERS, [Tiles("bfloat16")], Tiles("bfloat16", 2), alone=True),
    probe("bfloat16", "bfloat16", "bfloat16", [*map(packed, COPIES + ARITHMETIC), REDUCE, *LAYOUTS]),
    probe("float32", "float32", "bfloat16", [*map(packed, COPIES), *LAYOUTS], **DEST32),
    probe(
        "bfloat8", "bfloat8_b", "bfloat8_b", [*map(packed, COPIES + ARITHMETIC[:3])], bfp8_pack_precise=True, **DEST32
    ),
]
