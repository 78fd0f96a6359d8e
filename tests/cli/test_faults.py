"""A kernel that goes wrong is stopped at its own line, and its nearest legal neighbour is silent."""

import os
import pty
import signal

import pytest

from tests.support.launch import BARE

WORD = "volatile uint32_t*"
START = "compute_kernel_hw_startup(0, 1, 16);\n"
SEM = f"({WORD})get_semaphore(0)"

# (kind, kernel, part of the message, body, what is faulty in it, what would be legal there)
FAULTS = [
    (
        "wild-address",
        "writer",
        "does not have",
        "noc_async_write(get_read_ptr(5), get_noc_addr(0x20000), 16); // here",
        "5",
        "0",
    ),
    ("deadlock", "reader", "1 page in CB 0", "while (!cb_pages_available_at_front(0, 1)) {} // here", "0, 1", "0, 0"),
    (
        "deadlock",
        "reader",
        "nothing has reserved",
        "if (my_x[0] == 9) {\ncb_wait_front(0, 1);\ncb_pop_front(0, 1);\n} else {\ncb_wait_front(0, 1); // here\n}",
        "if",
        "cb_push_back(0, 1); if",
    ),
    ("wild-address", "reader", "0x180000", f"*({WORD})0x180000 = 1; // here", "0x180000", "0x17FFFC"),
    ("wild-address", "reader", "load from", f"(void)*({WORD})0xFFB02000; // here", "0xFFB02000", "0xFFB01FFC"),
    ("wild-address", "reader", "firmware", f"*({WORD})nullptr = 1; // here", "nullptr", "get_write_ptr(0)"),
    (
        "wild-address",
        "reader",
        "multiple",
        f"volatile int n = 2;\n*({WORD})(0x20000 + n) = 1; // here",
        "n = 2",
        "n = 4",
    ),
    (
        "wild-address",
        "reader",
        "jump",
        "void (*volatile f)() = (void (*)())64;\nf(); // here",
        "(void (*)())64",
        "[] {}",
    ),
    ("wild-address", "reader", "store to", "volatile int n = 99;\nmemset((void*)0x17FFF0, 0, n); // here", "99", "16"),
    ("wild-address", "reader", "store to", f"std::fill_n(({WORD})0x17FFF0, 5, 0); // here", "5", "4"),
    (
        "wild-address",
        "reader",
        "4096 bytes",
        "noc_async_read(get_noc_addr(0x20000), 0x17F800, 4096); // here",
        "4096",
        "2048",
    ),
    (
        "wild-address",
        "writer",
        "stack",
        "int x[4];\nnoc_async_write((uint32_t)x, get_noc_addr(0x20000), 4); // here",
        "(uint32_t)x",
        "0x30000",
    ),
    (
        "wild-address",
        "reader",
        "DRAM bank 1",
        "noc_async_read(get_noc_addr_from_bank_id<true>(1, 0xFF000000), 0x20000, 64); // here",
        "FF000000",
        "FEFFFFC0",
    ),
    ("illegal-instruction", "reader", "0xffffffff", 'asm volatile(".word 0xffffffff"); // here', "0xffffffff", "0x13"),
    ("illegal-instruction", "compute", "trap", "if (true) __builtin_trap(); // here", "true", "false"),
    (
        "assert-failed",
        "compute",
        "ASSERT(get_absolute_logical_x() == 1)",
        "ASSERT(get_absolute_logical_x() == 1); // here",
        "== 1",
        "== 0",
    ),
    ("too-big", "reader", "estimated", "volatile char a[9000]; a[my_x[0]] = 1;", "9000", "4000"),
    ("cb-not-held", "reader", "CB 5", "cb_reserve_back(5, 1); // here", "5", "0"),
    (
        "noc-bad-target",
        "reader",
        "(1,2)",
        "noc_async_read(get_noc_addr(0, 0, 0x20000), 0x30000, 64); // here",
        "0, 0,",
        "1, 2,",
    ),
    (
        "noc-misaligned",
        "reader",
        "modulo 64",
        "noc_async_read(get_noc_addr_from_bank_id<true>(0, 32), 0x20000, 32); // here",
        "0x20000",
        "0x20020",
    ),
    (
        "noc-command",
        "reader",
        "16400",
        "noc_async_read_one_packet(get_noc_addr(0x20000), 0x30000, 16400); // here",
        "16400",
        "16384",
    ),
    ("noc-command", "reader", "zero", "noc_async_read(get_noc_addr(0x20000), 0x30000, 0); // here", " 0)", " 1)"),
    (
        "noc-command",
        "reader",
        "no state",
        "/**/\nnoc_async_read_with_state(0x20000, 0x30000, 32); // here",
        "/**/",
        "noc_async_read_set_state(get_noc_addr(0));",
    ),
    (
        "mcast-mismatch",
        "reader",
        "has 2",
        "noc_async_write_multicast(0x20000, get_noc_multicast_addr(1, 2, 3, 2, 0x20000), 64, 3); // here",
        "64, 3",
        "64, 2",
    ),
    ("wrong-init", "compute", "hw_startup", "/**/ copy_init(0);\ncopy_tile(0, 0, 0); // here", "/**/", START),
    (
        "wrong-init",
        "compute",
        "add_init",
        START + "copy_init(0);\nadd_tiles(0, 1, 0, 0, 0); // here",
        "copy_init(0)",
        "add_init(0, 1)",
    ),
    ("dest-index", "compute", "slot 8", START + "copy_init(0);\ncopy_tile(0, 0, 8); // here", "8", "7"),
    ("deadlock", "reader", "holds only 2", "cb_reserve_back(0, 3); // here", "3", "2"),
    (
        "deadlock",
        "reader",
        "semaphore 0 to equal 1, and it is 0",
        f"noc_semaphore_wait({SEM}, 1); // here",
        ", 1",
        ", 0",
    ),
    (
        "deadlock",
        "reader",
        "polls semaphore 0",
        f"auto* word = {SEM};\nwhile (*word == 0) {{}} // here",
        "== 0",
        "== 1",
    ),
    ("cycle-limit", "reader", "100000 cycles", "for (volatile int i = 0; i >= 0; i = i | 0) {} // here", "| 0", "- 1"),
]


@pytest.mark.parametrize(
    ("kind", "kernel", "words", "body", "faulty", "legal"), FAULTS, ids=[f"{f[0]} {f[2]}" for f in FAULTS]
)
def test_a_fault_and_its_twin(tensim, sketch, kind, kernel, words, body, faulty, legal):
    case = sketch().add(kernel, body)
    flags = () if kind == "cb-not-held" else (*BARE, "--suppress", "exit-in-flight")
    result = tensim.run(case.save(), "--max-cycles", "100000", *flags)
    assert (result.code, result.case["status"], result.diagnostic["kind"]) == (1, "fault", kind), result.text
    assert words in result.text
    # A stack frame is made where its function begins.
    assert result.places[0] == case.marked(kernel, "kernel_main" if kind == "too-big" else "// here")

    twin = tensim.run(sketch().add(kernel, body.replace(faulty, legal, 1)).save(), *flags)
    assert (twin.code, twin.case["diagnostics"]) == (0, []), twin.text


def test_a_format_mismatch_names_the_call_to_add(tensim, sketch):
    case = sketch()
    case.cb(2, 1, "float32")
    result = tensim.run(case.add("compute", START + "pack_tile(0, 2);").save())
    assert result.diagnostic["kind"] == "format-mismatch"
    assert "pack_reconfig_data_format(2)" in result.text
    assert tensim.run(case.path, "--no-checks").code == 0


def test_the_earliest_fault_is_reported_though_another_processor_ran_ahead(tensim, sketch):
    case = sketch().add("writer", "for (volatile int i = 0; i < 10; ++i) {}\nASSERT(false); // here")
    case.add("reader", "for (volatile int i = 0; i < 900; ++i) {}\nnoc_async_read(get_noc_addr(4), 0x20000, 32);")
    result = tensim.run(case.save())
    assert result.places == [case.marked("writer")]
    assert result.case["cycles"] == result.diagnostic["locations"][0]["cycle"]


def test_a_line_that_the_optimiser_lost_is_not_given_as_certain(tensim, sketch):
    body = "auto* p = (const uint32_t*)(my_x[0] << 24);\n"
    body += f"for (uint32_t i = 0; i < my_y[0] * 99u; ++i) {{\n*({WORD})0x20000 = __builtin_popcount(*p); // here\n}}"
    case = sketch().add("reader", body)
    result = tensim.run(case.save())
    assert result.places == [case.marked("reader")] or "only near here" in result.text


def test_globals_that_do_not_fit(tensim, sketch):
    result = tensim.run(sketch().add("compute", "table[0] = 1;", "volatile int table[2000];").save())
    assert (result.diagnostic["kind"], result.places) == ("too-big", [("compute.cpp", 5)])


@pytest.mark.parametrize("attribute", ["noinline", "always_inline"])
def test_a_fault_in_a_helper_has_its_callers(tensim, sketch, attribute):
    helper = f"[[gnu::{attribute}]] inline void take(int pages) {{\ncb_reserve_back(0, pages); // here\n}}"
    case = sketch().add("reader", "take(1);\ntake(3); // caller\ntake(1);", helper)
    assert tensim.run(case.save()).places == [case.marked("reader"), case.marked("reader", "// caller")]


def test_a_deadlock_on_four_cores_is_one_message_with_the_root_first(tensim, example):
    reader = example.with_name("reader.cpp")
    reader.write_text(reader.read_text().replace("cb_push_back(1, 1);", "if (tile == first) cb_push_back(1, 1);"))
    result = tensim.run(example)
    assert result.code == 1
    assert result.diagnostic["message"] == (
        "unpack waits for 1 page in CB 1, which has 0 (1 pushed, 1 popped, room for 2); "
        "the producer is NCRISC, which has finished"
    )
    assert result.places == [("compute.cpp", 18), ("compute.cpp", 23), ("compute.cpp", 35), ("writer.cpp", 13)]
    assert [len(place["cores"]) for place in result.diagnostic["locations"]] == [4] * 4
    assert "   18 |         cb_wait_front(cb_b, 1);\n" in result.text


@pytest.mark.parametrize(
    ("kernel", "body", "name"),
    [
        ("compute", "add_tiles<true>(0, 1, 0, 0, 0); // here", "DEST width"),
        ("compute", "TTI_MVMUL(0, 0, 0, 0); // here", "`TTI_MVMUL`"),
        ("reader", "volatile float x = 2; x = __builtin_tanhf(x); // here", "`tanhf`"),
        ("reader", "noc_async_read_pcie(0, 0, 0); // here", "`noc_async_read_pcie`"),
        ("reader", '#include "api/socket_api.h" // here', "`api/socket_api.h`"),
        ("reader", f"(void)*({WORD})0xFFB121F0; // here", "hardware register"),
    ],
)
def test_what_is_not_modelled_fails_by_name(tensim, sketch, kernel, body, name):
    case = sketch().add(kernel, body)
    result = tensim.run(case.save())
    assert (result.code, result.case["status"], result.places) == (2, "unsupported", [case.marked(kernel)])
    assert name in result.diagnostic["message"]


def test_an_unmodelled_call_that_is_never_reached_does_no_harm(tensim, sketch):
    assert (
        tensim.run(sketch().add("compute", "if (get_absolute_logical_x()) add_tiles<true>(0, 1, 0, 0, 0);").save()).code
        == 0
    )


@pytest.mark.parametrize(
    ("changes", "code", "status"),
    [
        ({}, 0, "passed"),
        ({"lines": [1]}, 1, "fault"),
        ({"file": "eader.cpp"}, 1, "fault"),
        ({"kind": "sem-race"}, 1, "fault"),
        ({"kind": "rounding"}, 2, "unsupported"),
    ],
)
def test_declared_diagnostics(tensim, sketch, changes, code, status):
    case = sketch().add("reader", "cb_wait_front(0, 1);")
    case.spec["diagnostics"] = [
        {"kind": "deadlock", "severity": "error", "file": "reader.cpp", "lines": [2, 3], **changes}
    ]
    result = tensim.run(case.save())
    assert (result.code, result.case["status"]) == (code, status)


def test_a_terminal_shows_progress_and_ctrl_c_says_where(tensim, sketch):
    case = sketch().add("reader", "for (;;) {} // here").add("writer", "cb_wait_front(0, 1); // here")
    terminal, far_end = pty.openpty()
    process = tensim.start("run", case.save(), case.path, "--max-cycles", str(10**15), stderr=far_end)
    os.close(far_end)
    text = ""

    def read_until(words):
        nonlocal text
        while words not in text:
            text += os.read(terminal, 4096).decode()

    read_until("[1/2] case.json: cycle ")
    process.send_signal(signal.SIGINT)
    read_until("{}:{}".format(*case.marked("writer")))
    assert process.wait(timeout=60) == 130
    assert "{}:{}".format(*case.marked("reader")) in text
    assert process.stdout.read().count("case.json") == 1
    os.close(terminal)
