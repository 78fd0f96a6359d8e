"""What kernels can observe of the machine. Each asserts for itself."""

import numpy as np
import pytest

from tests.support.launch import accessor, address

RACES = "--no-checks"  # For kernels that break the rules in order to see the timing.
WORDS = "auto* at(uint32_t address) { return reinterpret_cast<volatile uint32_t*>(address); }"


def passes(tensim, case, *flags):
    result = tensim.run(case.save(), *flags)
    assert (result.code, result.case["diagnostics"]) == (0, []), result.text
    return result


@pytest.mark.parametrize("source", ["get_noc_addr(MEM_ZEROS_BASE)", "get_noc_addr(5, 5, MEM_ZEROS_BASE)"])
def test_a_read_lands_after_the_call_and_before_the_barrier_ends(tensim, sketch, source):
    body = f"""
        noc_async_read({source}, 0x20000, 64);
        ASSERT(*at(0x20000) != 0);
        noc_async_read_barrier();
        ASSERT(*at(0x20000) == 0);"""
    passes(tensim, sketch().add("reader", body, WORDS), RACES)


@pytest.mark.parametrize(("flush", "arrives"), [("", 2), ("noc_async_writes_flushed();", 1)])
def test_a_write_reads_its_source_later_than_the_call(tensim, sketch, flush, arrives):
    body = f"""
        *at(0x20000) = 1;
        noc_async_write(0x20000, get_noc_addr(0x30000), 16384);
        {flush}
        *at(0x20000) = 2;
        ASSERT(*at(0x30000) != {arrives});
        noc_async_write_barrier();
        ASSERT(*at(0x30000) == {arrives});"""
    passes(tensim, sketch().add("writer", body, WORDS), RACES)


@pytest.mark.parametrize(
    "wait", ["noc_semaphore_wait(at(get_semaphore(0)), 7);", "while (*at(get_semaphore(0)) != 7) {}"]
)
@pytest.mark.parametrize(
    "signal",
    ["*at(get_semaphore(0)) = 7;", "*at(0x20000) = 7; noc_async_read(get_noc_addr(0x20000), get_semaphore(0), 4);"],
)
@pytest.mark.parametrize("waiter_delay", [0, 200])
def test_a_neighbour_sees_a_write_at_its_cycle(tensim, sketch, wait, signal, waiter_delay):
    """The signalling processor runs far ahead of the clock, which must not let the waiter go early."""
    delay = "for (volatile int i = 0; i < {}; ++i) {{}}".format
    case = sketch()
    case.add("writer", f'{{ DeviceZoneScopedN("work"); {delay(1000)} }} {signal} {delay(1000)}', WORDS)
    case.add("reader", f'DeviceZoneScopedN("wait"); {delay(waiter_delay)} noc_async_read_barrier(); {wait}', WORDS)
    zones = {zone["name"]: zone["cycles"] for zone in passes(tensim, case, RACES).case["zones"]}
    assert zones["work"] < zones["wait"] < zones["work"] + 200


def test_the_atomic_barrier_waits_even_for_a_posted_increment(tensim, sketch):
    body = """
        noc_semaphore_inc<true>(get_noc_addr(get_semaphore(0)), 5);
        noc_async_atomic_barrier();
        ASSERT(*at(get_semaphore(0)) == 5);"""
    passes(tensim, sketch().add("reader", body, WORDS))


def test_a_kernel_that_never_waits_is_held_back(tensim, sketch):
    body = "for (int i = 0; i < 2000; ++i) noc_async_read(get_noc_addr_from_bank_id<true>(0, 0), 0x20000, 16384);"
    assert passes(tensim, sketch().add("reader", body), RACES).case["cycles"] > (2000 - 256) * 16384 / 47.4


def test_a_kernel_may_move_its_own_cb_pointer(tensim, sketch):
    body = """
        const uint32_t start = get_write_ptr(0);
        get_local_cb_interface(0).fifo_wr_ptr += 2048;
        cb_push_back(0, 1);
        ASSERT(start == 0x1B480 && get_write_ptr(0) == start);"""
    passes(tensim, sketch().add("reader", body))


def test_each_compute_thread_has_its_own_globals_and_macros(tensim, sketch, tmp_path):
    (tmp_path / "who.h").write_text(
        "inline int who() { int n = 0; UNPACK(n += 1); MATH(n += 2); PACK(n += 3); return n; }"
    )
    body = 'total += who(); ASSERT(total == 10 + who()); if (who() == 2) { DeviceZoneScopedN("math"); }'
    result = passes(tensim, sketch().add("compute", body, '#include "who.h"\nint total = 10;'))
    assert [zone["processor"] for zone in result.case["zones"]] == ["TRISC1"]


@pytest.mark.parametrize(("grid", "x", "noc_x"), [("13x10", 12, 15), ("12x10", 11, 14), ("2x1", 1, 2)])
def test_the_grid_is_selectable(tensim, sketch, grid, x, noc_x):
    width, height = map(int, grid.split("x"))
    body = f"ASSERT(my_x[1] == {noc_x} && get_absolute_logical_x() == {x} && NUM_L1_BANKS == {width * height});"
    passes(tensim, sketch([[x, 0, x, 0]]).add("reader", body), "--grid", grid)


def test_dram_is_sparse_and_memory_lasts_between_programs(tensim, sketch):
    case = sketch()
    case.spec["tensors"]["huge"] = {"shape": [1 << 16, 1 << 17], "dtype": "bfloat16"}
    keys = {"compile_time_args": [accessor("huge")], "common_runtime_args": [address("huge")]}
    tensor = "const auto huge = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));"
    fill = "for (int i = 0; i < 512; ++i) at(0x20000)[i] = 9;"
    case.add(
        "writer",
        tensor + fill + "noc_async_write_page((1 << 23) - 1, huge, 0x20000); noc_async_write_barrier();",
        WORDS,
        **keys,
    )
    body = "noc_async_read_page((1 << 23) - 1, huge, 0x30000); noc_async_read_barrier(); ASSERT(*at(0x30000) == 9);"
    case.add("reader", tensor + body, WORDS, **keys)
    case.spec["programs"] = [{"kernels": [kernel]} for kernel in case.program["kernels"]]
    passes(tensim, case)


def test_two_runs_agree_in_every_bit_and_cycle_even_with_a_race(tensim, sketch, tmp_path):
    case = sketch([[0, 0, 10, 9]])
    case.spec["tensors"]["out"] = {"shape": [2, 16], "dtype": "uint32", "layout": "row_major"}
    body = "noc_async_write(0x20000, get_noc_addr_from_bank_id<true>(0, get_common_arg_val<uint32_t>(0)), 64);"
    case.add("writer", body + "noc_async_write_barrier();", common_runtime_args=[address("out")])
    first, second = (
        passes(tensim, case, "--out", "1", "--suppress=uninit-data"),
        passes(tensim, case, "--out", "2", "--threads", "1", "--no-checks"),
    )
    assert first.report == second.report
    outputs = [np.load(tmp_path / name / "case" / "out.npy") for name in "12"]
    assert np.array_equal(*outputs)
    assert outputs[0].all()


def test_ordinary_cpp_and_the_cards_macros(tensim, sketch):
    before = """
        #include "tt-metalium/constants.hpp"
        #if NOC_MAX_BURST_SIZE < 8192 || MEM_ZEROS_SIZE != 512 || !defined(DATA_FORMATS_DEFINED)
        #error
        #endif
        constexpr uint32_t y0 = 1, y1 = 2, index = tt::constants::TILE_HW;"""
    body = """
        auto& word = *reinterpret_cast<std::atomic<uint32_t>*>(get_write_ptr(0));
        word = y0;
        ASSERT(word.fetch_add(y1) == 1 && word.exchange(index) == 3);
        std::optional<uint> maybe = my_x[0] ? std::optional<uint>(word) : std::nullopt;
        ASSERT(std::max(maybe.value(), y0) == 1024);"""
    passes(tensim, sketch().add("reader", body, before))


def test_types_are_those_of_the_cards_compiler(tensim, sketch):
    body = """
        static_assert(std::is_same_v<uint32_t, unsigned long> && std::is_same_v<size_t, unsigned>);
        static_assert(std::is_unsigned_v<char> && get_named_compile_time_arg_val("a \\"b") == 0xFFFFFFFF);
        volatile int n = 40;
        uint32_t values[40];
        for (int i = 0; i < n; ++i) values[i] = i * 7 % 40;
        std::sort(values, values + n);
        ASSERT(values[13] == 13 && std::min(values[1], UINT32_MAX) == 1);"""
    passes(tensim, sketch().add("reader", body, named_compile_time_args={'a "b': -1}))
