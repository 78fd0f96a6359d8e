"""What ttsim cannot run, and the faults of transaction ids, command buffers and mailboxes."""

import pytest

ROW = [[0, 0, 2, 0]]


def test_a_multicast_increment_reaches_each_receiver_and_is_called_unverified(tensim, sketch):
    body = """
        Semaphore<> count(0);
        if (get_absolute_logical_x() == 0) {
            noc_semaphore_inc_multicast(get_noc_multicast_addr(2, 2, 3, 2, get_semaphore(0)), 3, 2);
            count.inc_multicast(Noc(), 2, 2, 3, 2, 4, 2);
            noc_async_atomic_barrier();
            ASSERT(count.value() == 0);
        } else {
            count.wait(7);
        }
    """
    result = tensim.run(sketch(ROW).add("reader", body, '#include "api/semaphore.h"').save())
    assert (result.code, result.diagnostic["kind"]) == (0, "unverified"), result.text


def test_a_barrier_waits_only_for_its_transaction(tensim, sketch):
    body = """
        noc_async_read_set_trid(1);
        noc_async_read(get_noc_addr(2, 2, get_write_ptr(1)), get_write_ptr(0), 16);
        noc_async_read_set_trid(2);
        noc_async_read(get_noc_addr_from_bank_id<true>(0, 0x200000), get_write_ptr(1), 4096);
        ASSERT(!ncrisc_noc_read_with_transaction_id_flushed(0, 1));
        noc_async_read_barrier_with_trid(1);
        ASSERT(ncrisc_noc_read_with_transaction_id_flushed(0, 1) && !ncrisc_noc_read_with_transaction_id_flushed(0, 2));
        noc_async_read_barrier();
    """
    result = tensim.run(sketch(ROW).add("reader", "if (my_x[0] != 1) return;" + body).save())
    assert result.code == 0, result.text


@pytest.mark.parametrize(("reset", "kind"), [("", "deadlock"), ("reset_noc_trid_barrier_counter();", "unverified")])
def test_a_multicast_spoils_its_transaction_until_the_reset(tensim, sketch, reset, kind):
    body = f"""
        noc_async_write_multicast(get_write_ptr(0), get_noc_multicast_addr(2, 2, 3, 2, get_write_ptr(0)), 16, 2);
        noc_async_write_barrier();
        {reset}
        noc_async_write_barrier_with_trid(0);
    """
    assert tensim.run(sketch().add("reader", body).save()).diagnostic["kind"] == kind


@pytest.mark.parametrize(
    ("kernel", "call", "kind", "words"),
    [
        ("reader", "noc_async_read_set_trid(16)", "noc-command", "transaction id 16"),
        ("reader", "noc_async_write_one_packet_with_trid_set_state(0, 4)", "noc-command", "command buffer 4"),
        ("reader", "noc_inline_dw_write_set_state(get_noc_addr(0x20000))", "noc-command", "can hang Blackhole"),
        ("reader", "noc_inline_dw_write(get_noc_addr(0xFFB40000), 1)", "unsupported", "hardware register"),
        ("reader", "NOC_CMD_BUF_WRITE_REG(0, write_cmd_buf, NOC_CTRL, 0)", "unsupported", "NOC_CMD_BUF_WRITE_REG"),
        ("compute", "MATH(mailbox_write(4, 0))", "wild-address", "thread 4"),
        ("compute", "PACK(mailbox_read(ThreadId::MathThreadId))", "deadlock", "waits for a word from math"),
    ],
)
def test_a_bad_call_is_named_at_its_line(tensim, sketch, kernel, call, kind, words):
    case = sketch().add(kernel, f"{call};  // here")
    result = tensim.run(case.save())
    assert (result.diagnostic["kind"], result.places[0]) == (kind, case.marked(kernel))
    assert words in result.text
