"""A real gdb, through `tensim debug`."""

import json
import re

import numpy as np
import pytest

from tests.debug.conftest import grid, line_of

FOUR_CORES = [[0, 0, 1, 1]]
TWO_CORES = [[0, 0, 1, 0]]
HELPERS = """
uint32_t total = 7;
uint32_t twice(uint32_t value) {
    const uint32_t doubled = value * 2;
    total += doubled;
    return doubled;
}"""
COUNTING = """
    const uint32_t x = get_absolute_logical_x();
    for (uint32_t turn = 0; turn < 5; ++turn) {
        const uint32_t seen = twice(turn + x); // call
        *reinterpret_cast<volatile uint32_t*>(0x30000) = seen; // store
    }
    cb_reserve_back(0, 1);
    cb_push_back(0, 1);"""


def at(case, kind, mark):
    return "{}:{}".format(*case.marked(kind, f"// {mark}"))


def number(case, kind, mark):
    return case.marked(kind, f"// {mark}")[1]


def cycles(text):
    return re.search(r"passed .* (\d+) cycles", text)[1]


@pytest.fixture
def counting(sketch):
    case = sketch(FOUR_CORES).add("reader", COUNTING, HELPERS)
    body = "cb_wait_front(0, 1); // blocks\ntotal += 1; // after\ncb_pop_front(0, 1);"
    case.add("writer", body, "volatile uint32_t total = 1000;").save()
    return case


def test_breakpoints_steps_and_variables(gdb, counting):
    call = at(counting, "reader", "call")
    run = gdb(counting.path, ["info threads", "next", "next", "print total"], "--core", "1,1")
    threads, _, blocked, own = run.answers
    assert "kernel_main" in run.greeting, run
    assert re.findall(r'"(.*)"', threads) == ["(1,1) writer", "(1,1) reader"], run
    assert line_of(blocked) == number(counting, "writer", "after"), run
    assert "= 1000" in own, run
    assert run.code == 0

    commands = [f"break {call} if turn == 3", "continue", "info locals", "step", "backtrace", "print total", "finish"]
    run = gdb(counting.path, [*commands, "delete", "break twice", "continue", "delete", "continue"], "--core", "1,1")
    _, hit, local, step, frames, total, finish, _, _, function, _, end = run.answers
    assert '"(1,1) reader" hit Breakpoint' in hit, run
    assert {"turn = 3", "x = 1"} <= set(local.splitlines()), run
    assert "twice (value=4)" in step, run
    assert re.search(rf"#0 .*twice.*\n#1 .*kernel_main.*{call}", frames), run
    assert f"= {7 + 2 * (1 + 2 + 3)}" in total, run
    assert "= 8" in finish, run
    assert "twice (value=5)" in function, run
    assert "exited normally" in end, run


def test_focus_narrows_breakpoints(gdb, counting):
    commands = [f"break {at(counting, 'writer', 'after')}", "info threads", "continue", "focus 0,1 writer"]
    run = gdb(counting.path, [*commands, "continue", "continue"])
    _, threads, first, focus, second, end = run.answers
    assert threads.count("Thread ") == 8, run
    assert '"(1,1) writer" hit Breakpoint' in first, run
    assert "1 of 8 threads" in focus, run
    assert '"(0,1) writer"' in focus, run
    assert '"(0,1) writer" hit Breakpoint' in second, run
    assert "exited normally" in end, run


def test_watching_a_store_forwards_and_backwards(gdb, counting):
    commands = ["watch *(unsigned*)0x30000", "continue", "continue", "reverse-continue", "print turn", "delete"]
    commands += ["reverse-next", "reverse-next", "reverse-step", "reverse-continue", "continue"]
    run = gdb(counting.path, commands, "--core", "1,0")
    _, first, second, back, turn, _, *steps, start, end = run.answers
    assert "New value = 2" in first, run
    assert "L1 0x30000 of core (1,0) is changed by a store" in second, run
    assert "Old value = 2\nNew value = 4" in second, run
    assert "Old value = 4\nNew value = 2" in back, run
    assert line_of(back) == number(counting, "reader", "store"), run
    assert "= 1" in turn, run
    assert number(counting, "reader", "call") in [line_of(step) for step in steps], run
    assert "No more reverse-execution history" in start, run
    assert "exited normally" in end, run


def test_running_back_to_a_writer_on_another_core(gdb, sketch):
    body = """
        auto* word = reinterpret_cast<volatile uint32_t*>(0x30000);
        auto* flag = reinterpret_cast<volatile uint32_t*>(get_semaphore(0));
        if (get_absolute_logical_x() == 0) {
            noc_semaphore_wait(flag, 1);
            word[4] = word[0]; // damaged
        } else {
            word[16] = 666;
            noc_async_write(0x30040, get_noc_addr(my_x[0] - 1, my_y[0], 0x30000), 4); // guilty
            noc_async_write_barrier(); // waits
            noc_semaphore_inc(get_noc_addr(my_x[0] - 1, my_y[0], get_semaphore(0)), 1);
            noc_async_atomic_barrier();
        }"""
    case = sketch(TWO_CORES).add("writer", body)
    commands = [f"break {at(case, 'writer', 'damaged')}", "continue", "watch *(unsigned*)0x30000", "reverse-continue"]
    commands += ["next", "transfers", "semaphores all", "waits all", "thread 1", "print word[0]", "continue"]
    run = gdb(case.save(), commands, "--core", "0,0")
    _, _, _, back, _, transfers, semaphores, waits, _, own, forward = run.answers
    assert f"changed by a NOC write\n  on (1,0) writer, at {at(case, 'writer', 'guilty')}" in back, run
    assert "Old value = 666" in back, run
    assert line_of(back) == number(case, "writer", "guilty"), run
    assert re.search(r"\(1,0\) writer .* write +4 +\(1,0\) 0x30040 +\(0,0\) 0x30000 +not landed", transfers), run
    assert re.search(r"\(0,0\) +0 +0x\w+ +0 +writer for 1", semaphores), run
    assert "waits for semaphore 0 to equal 1" in waits, run
    junk = re.search(r"New value = (\d+)", back)[1]
    assert f"Old value = {junk}\nNew value = 666" in forward, run
    assert f"= {junk}" in own, run


def tile_of(example, name, page):
    return np.load(example.with_name(f"{name}.npy"))[page // 5 * 32 :, page % 5 * 32 :][:32, :32]


def bits(text):
    return np.array([[int(cell, 16) for cell in row] for row in grid(text)])


@pytest.mark.parametrize("thread", ["unpack", "math", "pack"])
def test_each_compute_thread_shows_the_effect_of_its_line(gdb, example, thread):
    commands = [f"focus 1,0 {thread}", "break compute.cpp:27 if tile == 1", "continue", "dest 1 bits"]
    commands += ["tile cb_c 0 bits", "next", "dest 0 bits", "until 36", "next", "tile cb_out 0 bits", "thread"]
    run = gdb(example, commands)
    _, _, _, operand, waited, step, product, _, _, packed, current = run.answers
    assert line_of(step) == 28, run
    for shown, name in ((operand, "c"), (waited, "c"), (product, "out"), (packed, "out")):
        assert np.array_equal(bits(shown), tile_of(example, name, 4)), run
    assert f"(1,0) {thread}" in run.answers[2], run
    assert "Switching" not in "".join(run.answers[3:]) + current, run
    assert run.code == 0


def test_breaking_on_events(gdb, example):
    commands = ["break-on cycle 300", "continue", "cycle", "break-on call mul_binary_tile", "continue", "cbs"]
    commands += ["break-on nothing", "break-on cb 16 push", "continue", "break-on nothing", "break-on page out 4"]
    commands += ["continue", "page out 4 bits", "break-on end", "continue", "tensors", "break-on call noc_async_red"]
    run = gdb(example, [*commands, "dest 9", "page a 0 rows=40"], "--core", "1,0")
    _, _, cycle, _, call, cbs, _, _, push, _, _, page, shown, _, end, tensors, *wrong = run.answers
    assert 300 <= max(map(int, re.findall(r"\d\d+", cycle))) < 400, run
    assert '"(1,0) math" stopped' in call, run
    assert line_of(call) == 27, run
    assert re.search(r"16 +bfloat16 .* 2 x 2048 B +0 +0 +0 +pack +writer +writer for 1 page", cbs), run
    assert "CB 16 has a push of 1 page\n  on (1,0) pack, at compute.cpp:38" in push, run
    assert "page 4 of out is changed by a NOC write\n  on (1,0) writer, at writer.cpp:14" in page, run
    assert np.array_equal(bits(shown), tile_of(example, "out", 4)), run
    assert "the program has ended" in end, run
    assert "[64, 160]" in tensors, run
    assert [text.splitlines()[0] for text in wrong[1:]] == [
        'error: expected a slot from 0 to 7, found "9"',
        'error: expected rows=FIRST:END within 0:32, found "40"',
    ], run
    assert "it has noc_async_read" in wrong[0], run


def test_the_packer_meets_a_watchpoint_and_a_nan_stops_the_run(gdb, example):
    values = np.load(example.with_name("c.npy"))
    values[0, 32] = 0x7FC0
    np.save(example.with_name("c.npy"), values)
    address = re.search(r" 16 +bfloat16 +(\w+)", gdb(example, ["cbs"]).answers[0])[1]
    run = gdb(example, [f"watch *(int*){address}", "continue", "break-on nan", "continue"], "--core", "0,0")
    assert "changed by pack_tile\n  on (0,0) pack, at compute.cpp:36" in run.answers[1], run
    assert "copy_tile puts a NaN in 1 of the elements of DEST slot 1" in run.answers[3], run
    assert run.code == 1


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("wild-address", "*reinterpret_cast<volatile uint32_t*>(0x900000) = turn;"),
        ("deadlock", "cb_wait_front(0, 1);"),
        ("cb-not-held", "cb_reserve_back(0, 1); cb_push_back(0, 2);"),
    ],
)
@pytest.mark.parametrize("go", ["continue", "next 20"])
def test_a_fault_stops_at_its_line(gdb, sketch, kind, line, go):
    body = f"""for (uint32_t turn = 0; turn < 9; ++turn) {{
        *reinterpret_cast<volatile uint32_t*>(0x30000) = turn;
        if (turn == 4 + get_absolute_logical_x()) {{
            {line} // here
        }}}}"""
    case = sketch(TWO_CORES).add("reader", body + "cb_reserve_back(1, 1); cb_push_back(1, 1);")
    case.add("writer", "cb_wait_front(1, 1);")  # So the step is another thread's, and never ends.
    run = gdb(case.save(), [go, "print turn", "print *(int*)0x30000", "reverse-next", "continue", "continue"])
    assert f"error[{kind}]" in run.answers[0], run
    assert '"(0,0) reader"' in run.answers[0], run
    assert line_of(run.answers[0]) == case.marked("reader")[1], run
    assert [answer.split(" = ")[1] for answer in run.answers[1:3]] == ["4\n", "4\n"], run
    assert "exited with code 01" in "".join(run.answers[4:]), run
    assert run.code == 1


def test_another_threads_fault_while_gdb_leaves_a_breakpoint(gdb, sketch):
    case = sketch().add("writer", "cb_wait_front(0, 1);").add("reader", "cb_reserve_back(1, 1); cb_push_back(1, 2);")
    run = gdb(case.save(), ["break-on call cb_wait_front", "continue", "break *$pc", "continue", "continue"])
    assert "error[cb-not-held]" in str(run), run
    assert "internal-error" not in str(run), run
    assert run.code == 1


@pytest.mark.parametrize("flags", [[], ["--optimised"]])
def test_debugging_changes_no_bit_and_no_reported_cycle(tensim, gdb, example, flags):
    commands = ["break reader.cpp:22", "continue", "next", "reverse-continue", "next", "delete", "break-on end"]
    run = gdb(example, [*commands, "continue", "waits", "continue"], *flags)
    plain = tensim.run(example)
    assert cycles(str(run)) == cycles(plain.text), run
    last = max(int(cycle) for cycle in re.findall(r"(\d+) +\w+\.cpp", run.answers[-2]))
    assert (last == plain.case["cycles"]) == bool(flags), run


def test_an_edit_is_replayed_and_a_breakpoint_reaches_a_later_program(gdb, sketch):
    body = "volatile uint32_t seed = 1;\nseed = seed + 1; // first\nseed = seed + 1; // second\nseed = 0; // third"
    case = sketch().add("reader", body)
    later = json.loads(json.dumps(case.program))
    later["kernels"][0]["defines"] = {"LATER": "1"}
    case.spec["programs"].append(later)
    commands = [f"break {at(case, 'reader', 'first')}", "continue", "set var seed = 50", "next", "next", "reverse-next"]
    run = gdb(case.save(), [*commands, "print seed", "set var seed = 9", "continue", "print seed"])
    assert "= 51" in run.answers[6], run
    assert "Cannot access memory" in run.answers[7], run
    assert "Breakpoint 1" in run.answers[8], run
    assert "= 1\n" in run.answers[9], run


def test_the_product_in_the_reference_kernel(gdb, shared):
    commands = ["break scatter_k_compute.cpp:70", "continue", "dest 2*i bits", "dest 2*i+1 bits", "next", "dest 0 bits"]
    run = gdb(shared / "conformance/reference/scatter_k_uneven.json", commands, "--core", "1,0")
    a, b, product = ((bits(run.answers[i]).astype(np.uint32) << 16).view(np.float32) for i in (2, 3, 5))
    exact = (a * b).view(np.uint32)  # Two bfloat16 significands fit a float32.
    assert np.any(a * b != 0), run
    assert np.array_equal(product.view(np.uint32) >> 16, exact + 0x7FFF + (exact >> 16 & 1) >> 16), run
    assert run.code == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--core", "9,9"], "no kernel runs on that core"),
        (["--core", "40,0"], "outside the 11 x 10 grid"),
        (["--core", "left"], "expected a core such as 3,1"),
        (["--listen", "70000"], "expected a port from 0 to 65535"),
    ],
)
def test_bad_flags(tensim, example, flags, message):
    text, code = tensim.finish("debug", example, *flags)
    assert (code, message in text) == (2, True), text
