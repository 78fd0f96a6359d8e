"""The machine's shortcuts change nothing: rests in polling loops, and runs of reads within one L1."""

import pytest

WORDS = "auto* at(uint32_t address) { return reinterpret_cast<volatile uint32_t*>(address); }"
SIGNAL = "noc_semaphore_inc(get_noc_addr(get_semaphore(0)), 1); noc_async_atomic_barrier();"
PHASES = 24


def waits_of(tensim, case):
    """The cycles of the zone, with the signal later by a cycle or so in each program."""
    program = case.spec["programs"].pop()
    for phase in range(PHASES):
        kernels = [{**kernel, "common_runtime_args": [5000 + phase]} for kernel in program["kernels"]]
        case.spec["programs"].append({**program, "kernels": kernels})
    result = tensim.run(case.save())
    assert result.code == 0, result.text
    return [zone["cycles"] for zone in result.case["zones"]]


@pytest.mark.parametrize(
    ("loop", "signal"),
    [
        ("auto* word = at(get_semaphore(0)); do { TURN; } while (*word == 0);", SIGNAL),
        ("do { TURN; } while (!cb_pages_available_at_front(0, 1));", "cb_reserve_back(0, 1); cb_push_back(0, 1);"),
    ],
)
def test_a_loop_that_rests_ends_when_one_that_flips_a_bit_does(tensim, sketch, loop, signal):
    """They differ only where the write and the load fall in one cycle, which either may win."""
    waits = []
    for step in (0, 1):
        turn = f'#define TURN asm volatile("xori %0, %0, {step}" : "+r"(turns))'
        case = sketch().add("writer", f"riscv_wait(get_common_arg_val<uint32_t>(0)); {signal}")
        case.add("reader", f'DeviceZoneScopedN("wait"); uint32_t turns = 0; {loop}', f"{WORDS}\n{turn}")
        waits.append(waits_of(tensim, case))
    rested, spun = waits
    ends = sorted(set(spun))
    assert len(ends) > 1
    assert sum(a != b for a, b in zip(rested, spun, strict=True)) < len(ends)
    assert all(b - a in (0, ends[1] - ends[0]) for a, b in zip(rested, spun, strict=True))


def test_a_whole_grid_may_poll_for_a_long_time(tensim, sketch):
    """Spinning would take a thousand million turns."""
    everyone = "get_noc_multicast_addr(13, 11, 1, 2, get_semaphore(0))"
    signal = f"{SIGNAL} noc_semaphore_set_multicast(get_semaphore(0), {everyone}, 109); noc_async_write_barrier();"
    case = sketch([[0, 0, 10, 9]]).add("writer", f"riscv_wait(90'000'000); {signal}", cores=[[0, 0, 0, 0]])
    case.add("reader", "auto* word = at(get_semaphore(0)); while (*word == 0) invalidate_l1_cache();", WORDS)
    result = tensim.run(case.save())
    assert (result.code, result.case["diagnostics"]) == (0, []), result.text
    assert 90_000_000 < result.case["cycles"] < 90_001_000


# Argument 0 chooses a fault, which lies at the 41st of 64 reads.
GATHER = """
    const uint32_t fault = get_common_arg_val<uint32_t>(0);
    cb_reserve_back(0, 1);
    cb_reserve_back(1, 1);
    const uint32_t from = get_write_ptr(0);
    const uint32_t to = get_write_ptr(1);
    for (uint32_t word = 0; word < 512; ++word) {
        if (fault != 1 || word / 8 != 40) at(from)[word] = word;
    }
    noc_async_read_one_packet_set_state(get_noc_addr(from), 32);
    const uint32_t shift = fault == 2 ? 4 : fault == 3 ? -to : fault == 4 ? 0x40000 - to : 0;
    #pragma GCC unroll 1
    for (uint32_t row = 0; row < 64; ++row) {
        noc_async_read_one_packet_with_state(from + row * 32, to + (63 - row) * 32 + (row == 40 ? shift : 0)); // read
    }
    if (fault == 5) ASSERT(at(to)[23 * 8] != 1); // load
    if (fault == 6) at(from)[40 * 8] = 0; // store
    noc_async_read_barrier();
    for (uint32_t row = 0; row < 64 && fault != 4; ++row) {
        ASSERT(at(to)[(63 - row) * 8 + 7] == row * 8 + 7); // use
    }
    cb_push_back(1, 1);"""


@pytest.mark.parametrize(
    ("fault", "kind", "marks"),
    [
        (1, "uninit-data", ["use", "read"]),
        (2, "noc-misaligned", ["read"]),
        (3, "wild-address", ["read"]),
        (5, "read-not-landed", ["load", "read"]),
        (6, "source-reused", ["store", "read"]),
    ],
)
def test_a_fault_inside_a_run_of_local_reads_is_named(tensim, sketch, fault, kind, marks):
    case = sketch().add("reader", GATHER, WORDS, common_runtime_args=[fault])
    result = tensim.run(case.save())
    assert result.diagnostic["kind"] == kind, result.text
    assert result.places == [case.marked("reader", f"// {mark}") for mark in marks]
    alone = tensim.run(case.path, "--seed", "1")  # A seed has the reads served one by one.
    assert (alone.diagnostic["message"], alone.places) == (result.diagnostic["message"], result.places)


@pytest.mark.parametrize("fault", [0, 4])
def test_a_run_of_local_reads_takes_the_time_of_single_ones(tensim, sketch, fault):
    path = sketch().add("reader", GATHER, WORDS, common_runtime_args=[fault]).save()
    results = [tensim.run(path, *flags) for flags in ([], ["--no-checks"])]
    assert [(result.code, result.case["cycles"]) for result in results] == [(0, results[0].case["cycles"])] * 2
