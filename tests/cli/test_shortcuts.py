"""The machine's shortcuts change nothing: rests in polling loops, runs of local reads, and running ahead."""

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


SPIN = 'void spin(uint32_t turns) { while (turns-- != 0) asm volatile("nop"); }'
SFPU_HEADERS = "".join(f'#include "api/compute/eltwise_unary/{name}.h"\n' for name in ("gelu", "recip"))
FEED = "riscv_wait(2000); cb_reserve_back(0, 1); cb_push_back(0, 1);"
COPY = "cb_wait_front(0, 1); tile_regs_acquire(); copy_tile(0, 0, 0);"
DISTURB = "MATH(spin(3000)); recip_tile_init();"


@pytest.mark.parametrize(("between", "after", "kinds"), [(DISTURB, "", ["unverified"]), ("", DISTURB, [])])
def test_sfpu_calls_of_math_and_pack_keep_the_order_of_their_cycles(tensim, sketch, between, after, kinds):
    body = f"""
        compute_kernel_hw_startup(0, 16);
        copy_init(0);
        PACK(spin(100));
        gelu_tile_init_pack();
        {between}
        {COPY} tile_regs_commit(); tile_regs_wait();
        gelu_tile_pack(0);
        tile_regs_release();
        {after}"""
    result = tensim.run(sketch().add("compute", body, SFPU_HEADERS + SPIN).add("reader", FEED).save())
    assert [diagnostic["kind"] for diagnostic in result.case["diagnostics"]] == kinds, result.text


def test_a_pack_into_a_tensor_is_not_seen_early(tensim, sketch):
    """The loop counts its turns, so it never rests."""
    turns = 3000
    case = sketch()
    shard = {"scheme": "height", "cores": case.cores, "shape": [64, 32]}
    case.spec["tensors"]["result"] = {"shape": [64, 32], "dtype": "bfloat16", "memory": "l1", "shard": shard}
    case.program["cbs"][-1]["tensor"] = "result"
    pack = f"""
        compute_kernel_hw_startup(0, 16);
        copy_init(0);
        cb_reserve_back(16, 1);
        {COPY} MATH(spin({turns})); tile_regs_commit(); tile_regs_wait();
        pack_tile(0, 16);
        tile_regs_release();
        cb_push_back(16, 1);"""
    poll = """
        auto* word = at(get_read_ptr(16));
        *word = 1;
        DeviceZoneScopedN("poll");
        for (uint32_t turn = 0; turn < 100000 && *word == 1; ++turn) spin(5);"""
    case.add("compute", pack, SPIN).add("writer", poll, WORDS + SPIN).add("reader", FEED)
    result = tensim.run(case.save(), "--no-checks")
    assert result.code == 0, result.text
    (zone,) = result.case["zones"]
    assert 2000 + 2 * turns < zone["cycles"] < 20 * turns
