"""Kernels in the spelling of older releases, each with its twin in that of 0.81.1. Only the twin is recorded."""

from dataclasses import replace

from tests.conformance.probe import DEST32, Probe
from tests.conformance.probe_data import Tiles

# The older lines, and the current ones. `@` stands between what comes before DEST is acquired, within, and after.
Step = tuple[str, str]

ONE_TILE = """{0}; tile_regs_acquire(); {1}; tile_regs_commit(); cb_reserve_back(16, 1); tile_regs_wait();
    pack_tile(0, 16); tile_regs_release(); cb_push_back(16, 1); {2};"""
START = "compute_kernel_hw_startup"
COPY = "copy_init(0) @ copy_tile(0, 0, 0); copy_tile(0, 1, 1);"

# CB 0 holds bfloat16 and CB 1 bfloat8, so that a start-up in mid-kernel has formats to change.
FPU: list[Step] = [
    (
        "binary_op_init_common(0, 1, 16); add_tiles_init(0, 1) @ add_tiles(0, 1, 0, 0, 0)",
        f"{START}(0, 1, 16); add_init(0, 1) @ add_tiles(0, 1, 0, 0, 0)",
    ),
    ("mul_tiles_init(0, 1) @ mul_tiles(0, 1, 1, 0, 0)", "mul_init(0, 1) @ mul_tiles(0, 1, 1, 0, 0)"),
    (
        "binary_op_init_common(1, 0, 16); binary_tiles_init<false, ELWSUB>(1, 0) @ sub_tiles(1, 0, 0, 0, 0)",
        f"{START}(1, 0, 16); sub_init(1, 0) @ sub_tiles(1, 0, 0, 0, 0)",
    ),
    (
        "mm_init(1, 0, 16, 1) @ matmul_tiles(1, 0, 0, 1, 0, false)",
        f"{START}<SrcOrder::Reverse>(1, 0, 16); matmul_init(1, 0, 1) @ matmul_tiles(1, 0, 0, 1, 0)",
    ),
    (
        "mm_block_init_short_with_both_dt(0, 1, 1, 0, 0, 1, 1, 2) @ matmul_block(0, 1, 0, 0, 0, 0, 1, 1, 2)",
        "reconfig_data_format(1, 0); matmul_block_init(0, 1, 0, 1, 1, 2) @ matmul_block(0, 1, 0, 0, 0, 0, 1, 1, 2)",
    ),
    (
        "init_bcast<ELWMUL, COL>(0, 1, 16) @ mul_tiles_bcast<COL>(0, 1, 0, 0, 0)",
        f"{START}(0, 1, 16); mul_bcast_cols_init(0, 1) @ mul_tiles_bcast_cols(0, 1, 0, 0, 0)",
    ),
    (
        "MATH((llk_math_eltwise_binary_init<ELWSUB, ROW, MathFidelity::LoFi>())); "
        "UNPACK((llk_unpack_AB_init<ROW>(0, 1))) @ sub_tiles_bcast<ROW>(0, 1, 0, 0, 0)",
        "sub_bcast_rows_init(0, 1) @ sub_tiles_bcast_rows(0, 1, 0, 0, 0)",
    ),
    (
        "sub_tiles_bcast_scalar_init_short(0, 1) @ sub_tiles_bcast_scalar(0, 1, 0, 0, 0)",
        "sub_bcast_scalar_init(0, 1) @ sub_tiles_bcast_scalar(0, 1, 0, 0, 0)",
    ),
    (
        "reduce_init(0, 1, 16) @ reduce_tile(0, 1, 0, 0, 0) @ reduce_revert_delta(16)",
        "reconfig_data_format(1, 0); reduce_init<REDUCE_OP, REDUCE_DIM>(0, 1, 16) @ "
        "reduce_tile<REDUCE_OP, REDUCE_DIM>(0, 1, 0, 0, 0) @ reduce_uninit(); reconfig_data_format(0, 1)",
    ),
    (
        "add_bcast_rows_init_short(0, 1); pack_relu_config(ZERO_RELU) @ add_tiles_bcast_rows(0, 1, 0, 0, 0)",
        "add_bcast_rows_init(0, 1); pack_relu_config(ReluConfig::zero()) @ add_tiles_bcast_rows(0, 1, 0, 0, 0)",
    ),
    (
        "transpose_wh_init(1, 16) @ transpose_wh_tile(1, 1, 0)",
        f"{START}(1, 16); transpose_init(1) @ transpose_tile(1, 1, 0)",
    ),
    (
        "unary_bcast_init<ROW>(0, 16) @ unary_bcast<ROW>(0, 0, 0)",
        f"{START}(0, 16); unary_bcast_init<BroadcastType::ROW>(0) @ unary_bcast<BroadcastType::ROW>(0, 0, 0)",
    ),
    (
        f"{COPY} binary_dest_reuse_tiles_init<ELWSUB, kToA>(0); binary_dest_reuse_tiles<ELWSUB, kToA>(0, 1, 0)",
        f"{COPY} sub_reuse_dest_init<kToA>(0); sub_reuse_dest_tiles<kToA>(0, 1, 0)",
    ),
]

FLOATS: list[Step] = [
    ("exp_tile_init<true, true>(); exp_tile<true, true>(0)", "exp_tile_init<true>(); exp_tile<true>(0)"),
    (
        "exp_tile_init<true, false>(); exp_tile<true, false, true>(0, (int)VectorMode::C, 0x3F00)",
        "exp_tile_init(); []() __attribute__((flatten)) { exp_tile<false, true>(0, VectorMode::C, 0x3F00); }()",
    ),
    ("recip_tile_init<false>(); recip_tile<false>(0, int{R})", "recip_tile_init(); recip_tile(0, VectorMode::R)"),
    ("rsqrt_tile_init<true>(); rsqrt_tile<true>(0)", "rsqrt_tile_init(); rsqrt_tile(0)"),
    ("sub_binary_tile_init(); sub_binary_tile(0, 1)", "sub_binary_tile_init(); sub_binary_tile(0, 1, 0)"),
    ("max_tile_init(); max_tile(0, 1)", "binary_max_tile_init(); binary_max_tile(0, 1, 0)"),
    ("sigmoid_tile_init(); sigmoid_tile<4>(0)", "sigmoid_tile_init(); sigmoid_tile(0)"),
]

INTEGERS: list[Step] = [
    ("add_int_tile_init(); add_int32_tile(0, 1)", "add_int_tile_init(); add_int_tile<DataFormat::Int32>(0, 1, 0)"),
    (
        "lt_int32_tile_init(); lt_int32_tile(0, 1, 0)",
        "lt_int_tile_init<DataFormat::Int32>(); lt_int_tile<DataFormat::Int32>(0, 1, 0)",
    ),
    (
        "right_shift_tile_init(); right_shift_tile(0, 3)",
        "right_shift_tile_init(); right_shift_tile<DataFormat::Int32>(0, 3)",
    ),
    (
        "typecast_tile_init(); typecast_tile<24, 0>(0)",
        "typecast_tile_init<24, 0>(); typecast_tile<24, 0>(0)",
    ),
]

UNARY = " ".join(f"eltwise_unary/{name}" for name in ("exp", "recip", "rsqrt"))


def pair(name: str, headers: str, steps: list[Step], inputs: list[Tiles], config: dict[str, bool]) -> list[Probe]:
    def body(side: int) -> str:
        lines = [ONE_TILE.format(*f"{step[side]} @".split("@"), "") for step in steps]
        return "\n".join(["constexpr auto kToA = EltwiseBinaryReuseDestType::DEST_TO_SRCA;", *lines])

    defines = {"REDUCE_OP": "PoolType::SUM", "REDUCE_DIM": "ReduceDim::REDUCE_ROW"}
    output = Tiles(inputs[0].dtype, len(steps))
    current = Probe(name, headers.split(), body(1), inputs, output, config, defines=defines, alone=True)
    return [replace(current, body=body(0)), current]


def after_copies(steps: list[Step]) -> list[Step]:
    starts = [f"{START}(0, 16);", *[""] * (len(steps) - 1)]
    return [(f"{start} {COPY} {old}", f"{start} {COPY} {new}") for start, (old, new) in zip(starts, steps, strict=True)]


PAIRS = [
    pair(
        "fpu_and_floats",
        f"eltwise_binary matmul bcast reduce transpose {UNARY} eltwise_binary_sfpu binary_max_min compute_kernel_api",
        FPU + after_copies(FLOATS),
        [Tiles("bfloat16", 2), Tiles("bfloat8_b", 2)],
        {},
    ),
    pair(
        "integers",
        "add_int_sfpu binary_comp eltwise_unary/shift eltwise_unary/typecast",
        after_copies(INTEGERS),
        [Tiles("int32", 2)],
        DEST32,
    ),
]
PROBES = [current for _, current in PAIRS]
