"""Compute calls in a loop run at the rate that the hardware's documents and published figures give."""

import pytest

from tests.support.launch import Launch

HEADERS = """common compute_kernel_api tile_move_copy eltwise_binary bcast matmul reduce transpose tilize untilize
pack_untilize experimental/fast_untilize eltwise_binary_sfpu eltwise_unary/exp eltwise_unary/gelu eltwise_unary/sqrt
eltwise_unary/rsqrt eltwise_unary/recip eltwise_unary/rounding"""
TURNS = 32
# CBs 0 and 16 hold bfloat16, 1 and 17 bfloat8_b, and 2 and 18 float32.
FORMATS = ("bfloat16", "bfloat8_b", "float32")
ROW_MAXIMUM = "<PoolType::MAX, ReduceDim::REDUCE_ROW>"


def in_dest(init, call, undo=""):
    return f"{init}; tile_regs_acquire()", call, f"tile_regs_commit(); tile_regs_wait(); tile_regs_release(); {undo}"


def routine(name, template=""):
    return in_dest(f"{name}_tile_init{template}()", f"{name}_tile{template}(0)")


def packing(cb, accumulate=0):
    start = f"pack_reconfig_data_format({cb}); pack_reconfig_l1_acc({accumulate});"
    start += "tile_regs_acquire(); tile_regs_commit(); tile_regs_wait()"
    end = "tile_regs_release(); pack_reconfig_l1_acc(0); pack_reconfig_data_format(16)"
    return start, f"pack_tile<true>(0, {cb}, 0)", end


def copying(cb):
    init = f"reconfig_data_format_srca({cb}); copy_init({cb})"
    return in_dest(init, f"copy_tile({cb}, 0, 0)", "reconfig_data_format_srca(0)")


def product(cb, width):
    init = f"reconfig_data_format({cb}, {cb}); matmul_block_init({cb}, {cb}, 0, {width}, 1, 1)"
    return in_dest(init, f"matmul_block({cb}, {cb}, 0, 0, 0, 0, {width}, 1, 1)", "reconfig_data_format(0, 0)")


def untilizing(width):
    block = f"pack_untilize_block<{width}>(0, 1, 16)"
    return f"pack_untilize_init<{width}>(0, 16)", block, "pack_untilize_uninit(16)"


# The code before, in and after the loop, and the least that a turn can take. Overheads may add a quarter.
LOOPS = {
    "copy of bfloat16": (copying(0), 2048 / 64),
    "copy of float32": (copying(2), 4096 / 64),
    "transpose": (in_dest("transpose_init(0)", "transpose_tile(0, 0, 0)"), 2048 / 64),
    "sum, with both unpackers at once": (in_dest("add_init(0, 0)", "add_tiles(0, 0, 0, 0, 0)"), 2048 / 64),
    "broadcast": (in_dest("add_bcast_rows_init(0, 0)", "add_tiles_bcast_rows(0, 0, 0, 0, 0)"), 2048 / 64),
    "row maximum": (
        in_dest(f"reduce_init{ROW_MAXIMUM}(0, 0, 16)", f"reduce_tile{ROW_MAXIMUM}(0, 0, 0, 0, 0)", "reduce_uninit()"),
        97,
    ),
    "matmul bound by the unpacker": (product(0, 8), 8 * 2048 / 64),
    "matmul bound by math": (product(1, 8), 8 * 16),
    "pack of bfloat16": (packing(16), 32),
    "pack of float32": (packing(18), 64),
    "pack with L1 accumulation": (packing(16, 1), 64),
    "tilize": (("tilize_init(0, 8, 16)", "tilize_block(0, 8, 16)", "tilize_uninit(0, 16)"), 8 * 50),
    "fast tilize": (
        ("fast_tilize_init(0, 8, 16)", "fast_tilize_block(0, 8, 16)", "fast_tilize_uninit(0, 16, 8)"),
        8 * 32,
    ),
    "fast untilize": (
        ("fast_untilize_init<8>(0, 16)", "fast_untilize_block<8>(0, 16)", "fast_untilize_uninit<8>(16)"),
        8 * 32,
    ),
    "untilize by the unpacker": (("untilize_init(0)", "untilize_block(0, 8, 16)", "untilize_uninit(0)"), 8 * 270),
    **{f"untilize of {width} by the packer": (untilizing(width), 64 * width + 192) for width in (1, 8)},
}
# These are published, or counted on ttsim, and hold to 3%.
ROUTINES = {
    "abs": (routine("abs"), 146),
    "floor": (in_dest("rounding_op_tile_init()", "floor_tile(0)"), 476),
    "approximate exp": (routine("exp", "<true>"), 94),
    "accurate gelu": (routine("gelu", "<false>"), 2848),
    "approximate gelu": (routine("gelu", "<true>"), 222),
    "sigmoid": (routine("sigmoid"), 1247),
    "recip": (routine("recip"), 279),
    "rsqrt": (routine("rsqrt"), 1074),
    "sqrt": (routine("sqrt"), 1018),
    "exp of two faces": (in_dest("exp_tile_init()", "exp_tile(0, VectorMode::R)"), 306),
}


def test_calls_run_at_their_rates(tensim):
    source = "".join(f'#include "api/compute/{name}.h"\n' for name in HEADERS.split())
    source += '#include "tools/profiler/kernel_profiler.hpp"\nvoid kernel_main() {\n'
    source += "compute_kernel_hw_startup(0, 0, 16);\n"
    for name, ((before, turn, after), _) in (LOOPS | ROUTINES).items():
        source += f"""tensim::meet_other_threads(); {before}; {turn}; tensim::meet_other_threads();
        {{ DeviceZoneScopedN("{name}");
           _Pragma("GCC unroll 1") for (int i = 0; i < {TURNS}; ++i) {{ {turn}; }}
           tensix_sync(); }}
        {after};\n"""
    launch = Launch(tensim.folder / "rates.json")
    (tensim.folder / "rates.cpp").write_text(source + "}\n")
    for index, dtype in enumerate(FORMATS):
        launch.cb(index, 8, dtype)
        launch.cb(16 + index, 8, dtype)
    launch.kernel(tensim.folder / "rates.cpp", {"kind": "compute", "math_fidelity": "LoFi"})
    result = tensim.run(launch.save(), "--no-checks", "--timing-only")
    assert result.code == 0, result.text

    def turn_of(name):
        return max(zone["cycles"] for zone in result.case["zones"] if zone["name"] == name) / TURNS

    assert not {name: turn_of(name) for name, (_, least) in LOOPS.items() if not 1 <= turn_of(name) / least <= 1.25}
    assert {name: turn_of(name) for name in ROUTINES} == pytest.approx(
        {name: cycles for name, (_, cycles) in ROUTINES.items()}, rel=0.03
    )
