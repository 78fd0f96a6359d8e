"""--timing-only and --threads: the same cycles for less work, or else a clear refusal."""

import json
import shutil

import numpy as np
import pytest

from tests.conformance import workloads
from tests.support.launch import address

# The first argument is the length of a read from DRAM, and the second chooses what is done with the bytes.
READER = """
const uint32_t cb = get_write_ptr(0), use = get_common_arg_val<uint32_t>(1);
auto* words = reinterpret_cast<volatile uint32_t*>(cb);
auto* other = reinterpret_cast<volatile uint32_t*>(get_write_ptr(1));
const uint64_t source = get_noc_addr_from_bank_id<true>(0, get_common_arg_val<uint32_t>(2));
noc_async_read(source, cb, get_common_arg_val<uint32_t>(0));  // read
noc_async_read_barrier();
if (use == 1) { for (uint32_t i = words[0]; i != 0; i = i - 1) { other[0] = i; } }  // branch
if (use == 2) { other[words[0]] = 1; }  // address
if (use == 3) { noc_semaphore_set(other, words[0]); }  // argument
if (use == 4) { noc_semaphore_wait_min(words, 4); }  // wait
if (use == 5) { other[0] = 1000 / words[0]; }  // division
if (use == 6) {
    other[0] = words[0] + 1;
    noc_async_write(get_write_ptr(1), get_noc_addr(get_write_ptr(16)), 4);
    noc_async_write_barrier();
    other[*reinterpret_cast<volatile uint32_t*>(get_write_ptr(16))] = 1;  // carried
}
if (use == 7) { other[0] = words[0] * 3; words[1] = 2; other[words[1]] = 1; }
if (use == 8) {
    for (uint32_t i = 0; i < 8; ++i) { noc_async_read(get_noc_addr(cb + i * 32), get_write_ptr(1) + i * 32, 32); }
    noc_async_read_barrier();
    other[other[56]] = 1;  // rearranged
}
"""
USES = {"branch": 1, "address": 2, "argument": 3, "wait": 4, "division": 5, "carried": 6, "rearranged": 8}


def reading(sketch, size, use):
    case = sketch()
    case.input("t", "uint32", np.full((1, 512), 4, np.uint32), layout="row_major")
    return case.add("reader", READER, common_runtime_args=[size, use, address("t")])


def assert_same_cycles(tensim, path):
    full, timed = tensim.run(path), tensim.run(path, "--timing-only")
    assert (full.code, timed.code) == (0, 0), full.text + timed.text
    assert timed.case["cycles"] == full.case["cycles"]
    return timed


def test_it_counts_the_same_cycles_and_claims_no_bits(tensim, example):
    timed = assert_same_cycles(tensim, example)
    assert timed.case["timing_only"] is True
    assert "timing only (no bits computed or compared)" in timed.text
    assert "equal" not in timed.text


@pytest.mark.parametrize("flags", [("--out", "out"), ("--rounding-summary",), ("--stop-on-nonfinite",)])
def test_what_needs_values_is_refused(tensim, example, flags):
    result = tensim.run(example, "--timing-only", *flags)
    assert (result.code, "timing-only" in result.text) == (2, True)
    assert not (tensim.folder / "out").exists()


@pytest.mark.parametrize("use", USES)
def test_a_use_of_a_bulk_read_is_named_and_one_of_a_small_read_works(tensim, sketch, use):
    assert_same_cycles(tensim, reading(sketch, 512, USES[use]).save())
    case = reading(sketch, 576, USES[use])
    for flags in ((), ("--no-checks",)):
        result = tensim.run(case.save(), "--timing-only", *flags)
        assert (result.code, result.case["status"]) == (2, "unsupported"), result.text
        assert "on data that --timing-only skips" in result.diagnostic["message"]
        assert result.places[0] == case.marked("reader", f"// {use}")
        assert use == "wait" or case.marked("reader", "// read") in result.places


def test_skipped_data_may_be_copied_and_overwritten(tensim, sketch):
    assert assert_same_cycles(tensim, reading(sketch, 2048, 7).save()).case["diagnostics"] == []


def test_a_branch_on_a_packed_tile_is_named(tensim, sketch):
    compute = """compute_kernel_hw_startup(0, 16); cb_reserve_back(16, 1); tile_regs_acquire(); tile_regs_commit();
    tile_regs_wait(); pack_tile(0, 16);  // here
    tile_regs_release(); cb_push_back(16, 1);"""
    writer = "cb_wait_front(16, 1); while (*reinterpret_cast<volatile uint32_t*>(get_read_ptr(16)) != 0) {}  // here"
    case = sketch().add("compute", compute).add("writer", writer)
    result = tensim.run(case.save(), "--timing-only", "--no-checks")
    assert result.places == [case.marked("writer"), case.marked("compute")], result.text


def test_threads_change_nothing_in_a_matmul(tensim, tmp_path):
    case = workloads.matmul(tmp_path / "m.json", np.random.default_rng(1), m=96, k=768, n=128, cores=4, width=2)
    out = tmp_path / json.loads(case.read_text())["tensors"]["out"]["expect"]
    np.save(out, np.zeros((96, 128), np.uint16))
    tensim.run(case, "--threads", "1", "--out", "one")
    shutil.copy(tmp_path / "one" / "m" / "out.npy", out)
    first, *others = (tensim.run(case, "--threads", str(count)) for count in (1, 2, 7))
    assert first.code == 0, first.text
    assert all((other.text, other.report) == (first.text, first.report) for other in others)
