"""An FPU call under an init that would make the card compute something else is stopped, and its twin is silent."""

import pytest

from tests.support.launch import BARE

HEADERS = "".join(f'#include "api/compute/{name}.h"\n' for name in ("bcast", "reduce", "experimental/matmul_custom"))
START = "compute_kernel_hw_startup(0, 1, 16);\n"
SUM = "<PoolType::SUM, ReduceDim::REDUCE_ROW>"
AVERAGE = SUM.replace("SUM", "AVG")
NO_MACRO = "mm_no_mop_init_short(0, 1)"

# (the call, the init that the message asks for, a wrong init, a legal one)
CALLS = [
    ("sub_tiles(0, 1, 0, 0, 0)", "sub_init", "add_init(0, 1)", "sub_init(0, 1)"),
    ("mul_tiles_bcast_rows(0, 1, 0, 0, 0)", "mul_bcast_rows_init", "mul_init(0, 1)", "mul_bcast_rows_init(0, 1)"),
    ("matmul_tiles(0, 1, 0, 0, 0)", "matmul_init", "matmul_block_init(0, 1, 0, 1, 2)", "matmul_block_init(0, 1, 0, 2)"),
    (
        f"reduce_tile{SUM}(0, 1, 0, 0, 0)",
        "reduce_init",
        f"reduce_init{SUM.replace('ROW', 'COL')}(0, 1, 16)",
        f"reduce_init{AVERAGE}(0, 1, 16)",
    ),
    (
        "mm_no_mop_reinit_short(0, 1)",
        "mm_no_mop_init_short",
        f"{NO_MACRO}; reduce_init{SUM}(0, 1, 16)",
        f"{NO_MACRO}; add_init(0, 1)",
    ),
]


@pytest.mark.parametrize(("call", "needed", "wrong", "legal"), CALLS, ids=[row[1] for row in CALLS])
def test_a_wrong_init_and_its_twin(tensim, sketch, call, needed, wrong, legal):
    case = sketch().add("compute", f"{START}{wrong};\n{call}; // here", HEADERS)
    result = tensim.run(case.save(), *BARE)
    assert (result.diagnostic["kind"], result.places[0]) == ("wrong-init", case.marked("compute")), result.text
    assert f"`{needed}`" in result.text
    assert tensim.run(sketch().add("compute", f"{START}{legal};\n{call};", HEADERS).save(), *BARE).code == 0


def test_a_maximum_with_another_scaler_than_one_is_refused(tensim, sketch):
    form = SUM.replace("SUM", "MAX")
    body = f"{START}reduce_init{form}(0, 1, 16);\nreduce_tile{form}(0, 1, 0, 0, 0);"
    result = tensim.run(sketch().add("compute", body, HEADERS).save(), *BARE)
    assert (result.case["status"], "scaler is not 1.0" in result.text) == ("unsupported", True), result.text


COLUMNS = SUM.replace("ROW", "COL")
REDUCE = f"reduce_init{COLUMNS}(0, 1, 16); reduce_tile{COLUMNS}(0, 1, 0, 0, 0)"
ADD = "add_init(0, 1); add_tiles(0, 1, 0, 0, 1)"
COPY = "copy_init(0); copy_tile(0, 0, 1)"
PACK = "tile_regs_commit(); tile_regs_wait();\npack_tile({}, 16); // here\ntile_regs_release();"


@pytest.mark.parametrize(
    ("steps", "slot", "kinds"),
    [
        (f"{ADD}; {REDUCE}; reduce_uninit()", 0, ["unverified"]),
        (f"{ADD}; {REDUCE}; reduce_uninit()", 1, []),
        (f"{ADD}; {REDUCE}", 0, []),
        (f"{ADD}; {COPY}; {REDUCE}; reduce_uninit()", 0, []),
        (f"reduce_init{COLUMNS}(0, 1, 16); {COPY}", 1, ["wrong-init"]),
        (f"{REDUCE}; {COPY}", 1, []),
    ],
    ids=["stale lanes", "another slot", "masked", "emptied by a copy", "late uninit", "beside a reduction"],
)
def test_what_a_reduction_leaves_behind(tensim, sketch, steps, slot, kinds):
    body = f"{START}cb_reserve_back(16, 1); tile_regs_acquire(); {steps}; {PACK.format(slot)}"
    result = tensim.run(sketch().add("compute", body, HEADERS).save(), *BARE)
    assert [found["kind"] for found in result.case["diagnostics"]] == kinds, result.text


ROW_SUM = "reduce_init<PoolType::SUM, ReduceDim::REDUCE_ROW>(0, 1, 16); reduce_uninit()"


@pytest.mark.parametrize(
    ("inits", "kinds"),
    [
        ("mul_init(0, 1); matmul_init(0, 1)", ["wrong-init"]),
        (ROW_SUM, ["wrong-init"]),
        ("mul_init(0, 1); copy_init(0)", []),
        ("matmul_init(0, 1)", []),
    ],
)
def test_dropout_needs_an_address_mode_that_stays(tensim, sketch, inits, kinds):
    body = f"""compute_kernel_hw_startup(0, 1, 16); {inits};
        tile_regs_acquire(); dropout_kernel_init(1); dropout_tile(0, 1 << 30, 0x40000000); tile_regs_commit();
        tile_regs_wait(); tile_regs_release();"""
    headers = HEADERS + '\n#include "api/compute/eltwise_unary/dropout.h"\n#include "api/compute/matmul.h"'
    result = tensim.run(sketch().add("compute", body, headers).save(), *BARE)
    assert [found["kind"] for found in result.case["diagnostics"]] == kinds, result.text


@pytest.mark.parametrize(
    ("between", "kinds"), [("ema_init(0, 0); ema_clear_previous_output();", ["unverified"]), ("", [])]
)
def test_a_running_sum_loses_its_carry_to_another_routine(tensim, sketch, between, kinds):
    body = f"""compute_kernel_hw_startup(0, 1, 16); tile_regs_acquire();
        cumsum_tile_init(); cumsum_tile(0, true); {between} cumsum_tile_init(); cumsum_tile(1, false);
        tile_regs_commit(); tile_regs_wait(); tile_regs_release();"""
    headers = '#include "api/compute/cumsum.h"\n#include "api/compute/ema.h"'
    result = tensim.run(sketch().add("compute", body, headers).save(), *BARE)
    assert [found["kind"] for found in result.case["diagnostics"]] == kinds, result.text
