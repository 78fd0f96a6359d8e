import ml_dtypes
import numpy as np
import pytest

import tensim
from tensim import ttnn
from tests.python import parity

ONES = np.ones((32, 32), np.float32)


def test_every_answer_is_the_one_that_ttnn_gave():
    assert parity.differences() == []


def test_arrays_of_any_order_and_type_come_back_in_every_bit(device):
    bits = np.arange(65536, dtype=np.uint16).reshape(256, 256).T[::-1]
    tensor = ttnn.from_torch(bits.view(ml_dtypes.bfloat16), layout=ttnn.TILE_LAYOUT, device=device)
    assert np.array_equal(np.asarray(tensor).view(np.uint16), bits)
    for given in (np.array([1.5, -2], ">f4"), np.array([1.5, -2], ml_dtypes.float8_e4m3fn)):
        assert ttnn.from_torch(given, ttnn.float32, device=device).to_list() == [1.5, -2]


def test_a_tensor_keeps_its_own_copy():
    given = ONES.copy()
    tensor = ttnn.from_torch(given)
    given[0, 0] = 2
    tensor.to_numpy()[0, 1] = 3
    assert np.array_equal(tensor.to_numpy(), ONES)


def test_a_tensor_is_freed_with_its_last_reference(device):
    address = ttnn.from_torch(ONES, device=device).buffer_address()
    assert ttnn.from_torch(ONES, device=device).buffer_address() == address


def test_copies_keep_the_address(device):
    target, host = ttnn.zeros([32, 32], ttnn.float32, device=device), ttnn.zeros([32, 32], ttnn.float32)
    address = target.buffer_address()
    ttnn.copy_host_to_device_tensor(ttnn.from_torch(ONES), target)
    ttnn.copy_device_to_host_tensor(target, host)
    assert (target.buffer_address(), host.to_list()) == (address, ONES.tolist())


def test_a_freed_tensor_and_a_closed_device_are_refused(device):
    freed, kept = ttnn.from_torch(ONES, device=device), ttnn.from_torch(ONES, device=device)
    ttnn.deallocate(freed)
    with pytest.raises(tensim.BadInput, match="deallocated"):
        freed.buffer_address()
    ttnn.close_device(device)
    for use in (kept.to_numpy, lambda: ttnn.from_torch(ONES, device=device)):
        with pytest.raises(tensim.BadInput, match="closed"):
            use()


@pytest.mark.parametrize("device_params", [{"l1_small_size": 4096}], indirect=True)
def test_the_small_region_lies_at_the_top_of_l1(device):
    tile = ttnn.empty([32, 32], layout=ttnn.TILE_LAYOUT, device=device, memory_config=ttnn.L1_MEMORY_CONFIG)
    assert tile.buffer_address() == 0x180000 - 4096 - 2048


@pytest.mark.parametrize(
    ("code", "error", "words"),
    [
        ("ttnn.divide(x, x)", tensim.Unsupported, "ttnn.divide is not implemented"),
        ("ttnn.experimental.foo", AttributeError, "ttnn.experimental"),
        ("x / x", NotImplementedError, "__truediv__"),
        ("x == x", tensim.Unsupported, "__eq__"),
        ("ttnn.to_memory_config(x, ttnn.L1_MEMORY_CONFIG, ttnn.bfloat16)", tensim.Unsupported, "another dtype"),
        ("ttnn.from_torch(ONES, tile=ttnn.Tile([16, 32]))", tensim.Unsupported, "32 x 32"),
        ("ttnn.from_torch(ONES, ttnn.fp8_e4m3)", tensim.Unsupported, "fp8_e4m3"),
        ("ttnn.from_torch(ONES, mesh_mapper=1)", tensim.Unsupported, "mesh_mapper"),
        ("ttnn.from_torch(ONES, ttnn.bfloat8_b, layout=ttnn.ROW_MAJOR_LAYOUT)", tensim.BadInput, "TILE_LAYOUT"),
        ("ttnn.from_torch(np.ones(3))", tensim.BadInput, "no dtype for float64"),
        ("ttnn.from_torch([1.0])", TypeError, "not list"),
        ("ttnn.empty([1 << 20, 1 << 20], device=device)", tensim.BadInput, "too large"),
        ("ttnn.from_torch(ONES).buffer_address()", tensim.BadInput, "on the host"),
        ("ttnn.open_device(device_id=1)", tensim.BadInput, "one chip"),
        ("ttnn.CoreRangeSet([ttnn.CoreRange((0, 0), (1, 1))] * 2)", tensim.BadInput, "overlap"),
        ("device.worker_core_from_logical_core((11, 0))", tensim.BadInput, "outside the grid of 11 x 10"),
        ("ttnn.KernelDescriptor().common_runtime_args = [-1]", TypeError, "common_runtime_args: expected integers"),
        ("ttnn.KernelDescriptor('k.cpp')", TypeError, "core_ranges: expected CoreRangeSet"),
        ("ttnn.ComputeConfigDescriptor().enable_trisc2_rvv = True", tensim.Unsupported, "enable_trisc2_rvv"),
        ("ttnn.generic_op([x], ttnn.ProgramDescriptor())", tensim.BadInput, "an input and an output"),
        ("tensim.configure(grid=(14, 1))", tensim.BadInput, "grid: a grid is from"),
        ("tensim.configure(suppress=['no-such'])", tensim.BadInput, "no-such"),
        ("tensim.configure(cheks=False)", TypeError, "no option cheks"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(device, code, error, words):
    with pytest.raises(error, match=words):
        exec(code, globals(), {"device": device, "x": ttnn.from_torch(ONES, device=device)})
