"""Calls below the compute API: where they are declared, what they refuse, and how their semaphores block."""

import pytest

from tests.support.launch import BARE

START = "compute_kernel_hw_startup(0, 1, 16);\n"
HEADERS = "".join(f'#include "api/compute/{name}.h"\n' for name in ("eltwise_binary", "experimental/sdpa"))
WAIT = "t6_semaphore_wait_on_zero<p_stall::STALL_SYNC>(semaphore::{})"


def on(thread, steps):
    """Unlike `PACK()`, this needs one build for the three threads."""
    return f"if (tensim::runs_on(tensim::Processor::{thread})) {{ {steps}; }}"


def outcome(tensim, sketch, body):
    case = sketch().add("compute", START + body, HEADERS)
    result = tensim.run(case.save(), *BARE)
    assert result.places[0] == case.marked("compute"), result.text
    return result


def test_a_call_is_declared_only_on_its_thread(tensim, sketch):
    result = outcome(tensim, sketch, "MATH((llk_pack_reconfig_l1_acc(1))); // here")
    assert result.diagnostic["kind"] == "compile-error"
    assert "call it inside `PACK(...)`" in result.text


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("PACK((llk_pack_rows_init(1)));", "`llk_pack_rows_init` is not modelled"),
        ("TT_SETC16(7, 0);", "`TT_SETC16` of register 7"),
        ("t6_semaphore_post(semaphore::MATH_PACK);", "the library's own semaphore MATH_PACK"),
        ("t6_semaphore_get(200);", "not one of the eight"),
        (
            "copy_init(0); UNPACK((llk_unpack_A(0, 0))); MATH((add_init(0, 1), llk_math_eltwise_binary<"
            "EltwiseBinaryType::ELWADD, BroadcastType::NONE, false, MathFidelity::LoFi>(0)));",
            "sources that the unpack thread has filled for another operation",
        ),
    ],
    ids=["name", "register", "semaphore", "index", "halves"],
)
def test_what_has_no_model_is_refused_at_its_line(tensim, sketch, body, words):
    result = outcome(tensim, sketch, f"{body} // here")
    assert (result.case["status"], words in result.text) == ("unsupported", True), result.text


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (
            f"t6_semaphore_post(4); t6_semaphore_get(4);\n{WAIT.format('PACK_DONE')}; // here\n",
            "pack waits for a post to the Tensix semaphore PACK_DONE, which is 0",
        ),
        (
            "t6_semaphore_init(0, 2, 2);\nt6_semaphore_wait_on_max<p_stall::STALL_SYNC>(0); // here\n",
            "pack waits for the Tensix semaphore FPU_SFPU to fall below its maximum of 2, and it is 2",
        ),
        (
            "\nTTI_SEMWAIT(p_stall::STALL_TDMA, p_stall::SEMAPHORE_1, p_stall::STALL_ON_ZERO); // here\n",
            "pack waits for DEST to be committed by math, which has finished",
        ),
    ],
    ids=["zero", "maximum", "dest"],
)
def test_a_wait_that_never_ends_is_a_deadlock(tensim, sketch, steps, message):
    diagnostic = outcome(tensim, sketch, on("Pack", steps)).diagnostic
    kind = "dest-handshake" if "DEST" in message else "deadlock"
    assert (diagnostic["kind"], diagnostic["message"]) == (kind, message)


def test_a_wait_lasts_until_the_post(tensim, sketch):
    body = on("Pack", "riscv_wait(5000); t6_semaphore_post(semaphore::PACK_DONE)")
    body += on("Unpack", f"{WAIT.format('PACK_DONE')}; riscv_wait(5000)")
    result = tensim.run(sketch().add("compute", body).save())
    assert (result.case["diagnostics"], result.case["cycles"] >= 10000) == ([], True), result.text


def test_the_attention_matmul_signals_once_for_each_group_of_tiles(tensim, sketch):
    """Four tiles in groups of two give two posts, so it is the third wait that never ends."""
    take = f"{WAIT.format('FPU_SFPU')}; t6_semaphore_get(semaphore::FPU_SFPU);"
    body = f"""deepseek_compute_kernel_init<false>(); sdpa_custom_mm_block_init(2, 3, 2, 4);
        cb_wait_front(2, 1); cb_wait_front(3, 4); tile_regs_acquire();
        sdpa_custom_mm_block<false, 2>(2, 3, 0, 0, 0, 0, 1, 4); tile_regs_commit();
        {on("Pack", take * 2)}
        {on("Pack", take)} // here"""
    fill = "cb_reserve_back(2, 1); cb_push_back(2, 1); cb_reserve_back(3, 4); cb_push_back(3, 4);"
    case = sketch().add("compute", body, HEADERS).add("reader", fill)
    case.cb(2, 1, page_size=512)
    case.program["cbs"][-1]["formats"][0]["tile"] = [8, 32]
    case.cb(3, 4)
    result = tensim.run(case.save())
    assert (result.diagnostic["kind"], result.places[0]) == ("deadlock", case.marked("compute")), result.text


@pytest.mark.parametrize(("source", "kinds"), [(2, []), (0, ["format-mismatch"])], ids=["half", "whole"])
def test_half_a_tile_may_be_packed_into_a_whole_page(tensim, sketch, source, kinds):
    """The decoding attention kernel does so. Of a whole tile, half would be lost."""
    body = f"""compute_kernel_hw_startup({source}, 2); copy_init({source}); cb_wait_front({source}, 1);
        tile_regs_acquire(); copy_tile({source}, 0, 0); tile_regs_commit();
        cb_reserve_back(16, 1); tile_regs_wait(); pack_tile(0, 16); tile_regs_release();"""
    case = sketch().add("compute", body).add("reader", f"cb_reserve_back({source}, 1); cb_push_back({source}, 1);")
    case.cb(2, 1, page_size=1024)
    case.program["cbs"][-1]["formats"][0]["tile"] = [16, 32]
    assert [found["kind"] for found in tensim.run(case.save()).case["diagnostics"]] == kinds
