"""The kernel library on random shapes. Its inputs are small integers or any bits, so numpy gives the exact results."""

import gc
import json
import os

import ml_dtypes
import numpy as np
import pytest

import tensim
import tensim.ttnn as ttnn
from tensim import ops
from tests.ops import stock

TILE, ROWS = ttnn.TILE_LAYOUT, ttnn.ROW_MAJOR_LAYOUT
BFLOAT16 = ml_dtypes.bfloat16
# TENSIM_OPS_ROUNDS=10 makes a longer run, which also varies the dtype, the memory and the timing.
ROUNDS = int(os.environ.get("TENSIM_OPS_ROUNDS", "1"))


@pytest.fixture(params=range(ROUNDS))
def trial(request, device):
    with tensim.options(seed=request.param or None):
        yield Trial(device, request.param)


class Trial:
    def __init__(self, device, seed):
        self.device, self.rng = device, np.random.default_rng(seed)
        self.dtype = ttnn.float32 if seed % 2 else ttnn.bfloat16
        self.memory = ttnn.L1_MEMORY_CONFIG if seed % 3 == 2 else ttnn.DRAM_MEMORY_CONFIG

    def pick(self, *choices):
        return choices[self.rng.integers(len(choices))]

    def shapes(self, count):
        """Ones, primes, whole tiles, very wide and very tall, of rank 1 to 5."""
        yield from ([1], [3001], [2, 64], [1, 4, 64], [1, 4099], [2111, 3])
        for _ in range(count):
            plane = [self.pick(1, 2, 17, 32, 37, 64, 97), self.pick(1, 13, 32, 61, 96, 211, 353)]
            yield [self.pick(1, 2, 3) for _ in range(self.rng.integers(4))] + plane

    def choices(self, most_block):
        return {"cores": self.pick(1, 3, 7, None), "block": self.pick(None, int(self.rng.integers(1, most_block + 1)))}

    def put(self, values, layout=TILE):
        """The padding would spoil any result that it reached."""
        given = {"layout": layout, "pad_value": np.inf if layout == TILE else None, "memory_config": self.memory}
        return ttnn.from_torch(values, self.dtype, device=self.device, **given)

    def any_bits(self, shape):
        bits = self.rng.integers(0, 2**32, shape, np.uint32)
        return bits.view(np.float32) if self.dtype == ttnn.float32 else bits.astype(np.uint16).view(BFLOAT16)

    def integers(self, shape, limit=4):
        return self.rng.integers(-limit, limit + 1, shape).astype(np.float32)


def assert_is(result, expected, bits=False):
    assert not tensim.last_run().diagnostics
    assert list(result.shape) == list(expected.shape)
    got = result.to_numpy()
    assert got.tobytes() == expected.tobytes() if bits else np.array_equal(got, expected), tensim.last_run().plan


@pytest.mark.parametrize("form", ["packer", "movement"])
def test_untilize_keeps_every_bit_under_each_split(trial, form):
    for shape in trial.shapes(12):
        values = trial.any_bits(shape)
        split = trial.pick("height", "width", "both", None)
        result = ops.untilize(
            trial.put(values), form=form, split=split, **trial.choices(4 if trial.dtype == ttnn.float32 else 8)
        )
        assert result.layout == ROWS
        assert_is(result, values, bits=True)


@pytest.mark.parametrize("form", ["packer", "staged", "movement"])
def test_tilize_crops_and_pads(trial, form):
    for shape in trial.shapes(12):
        if form == "staged" and (shape[-1] > 512 or trial.memory != ttnn.DRAM_MEMORY_CONFIG):
            continue
        values = trial.any_bits(shape)
        start = [trial.pick(0, int(trial.rng.integers(extent))) for extent in shape]
        start[-1] -= start[-1] % {"packer": 32, "staged": 8, "movement": 1}[form]
        size = [trial.pick(left, int(trial.rng.integers(1, left + 1))) for left in np.subtract(shape, start)]
        size[-2:] = [extent + trial.pick(0, 0, 40) for extent in size[-2:]]
        pad, split = trial.pick(0, -1.5), trial.pick("height", "width", "both", None)
        result = ops.tilize(
            trial.put(values, ROWS), start=start, shape=size, pad_value=pad, form=form, split=split, **trial.choices(4)
        )
        window = np.atleast_2d(
            values[tuple(slice(first, first + extent) for first, extent in zip(start, size, strict=True))]
        )
        padded = np.full(result.padded_shape, pad, values.dtype)
        padded[tuple(map(slice, window.shape))] = window
        assert list(result.shape) == size
        assert not tensim.last_run().diagnostics
        assert ttnn._elements.elements_in(result._read(), result.spec, padded=True).tobytes() == padded.tobytes()


def test_fill_infers_its_layout(trial):
    for shape in [*trial.shapes(6), [1, 64], [1, 1, 128]]:
        result = ops.fill(
            shape, -2.5, trial.device, dtype=trial.dtype, memory_config=trial.memory, cores=trial.pick(1, 5, None)
        )
        assert result.layout == (TILE if sum(extent > 1 for extent in shape) > 1 else ROWS)
        assert_is(result, np.full(shape, -2.5))


@pytest.mark.parametrize("name", ["sum", "max"])
def test_no_padding_reaches_a_reduction(trial, name):
    for shape in trial.shapes(10):
        dims = trial.pick(None, -1, int(trial.rng.integers(len(shape))), tuple({0, len(shape) - 1}))
        # Few enough ones that each partial sum fits bfloat16, and for a maximum nothing as high as a padding of 0.
        sparse = trial.integers(shape, 1) * (trial.rng.random(shape) < 150 / np.prod(shape))
        values = sparse if name == "sum" else trial.integers(shape, 50) - 60
        keepdim, layout = trial.pick(False, True), trial.pick(TILE, ROWS)
        result = getattr(ops, name)(trial.put(values, layout), dims, keepdim, **trial.choices(3))
        assert_is(result, getattr(np, name)(values, dims, keepdims=keepdim))


def test_a_vector_is_reduced_linearly(trial):
    values = np.tile(np.float32([1, 3, 0, 8]), 2**13)
    assert_is(result := ops.mean(trial.put(values, ROWS), 0), np.float32(3))
    assert result.layout == ROWS
    assert "of a vector" in tensim.last_run().plan


def test_operands_are_broadcast(trial):
    for shape in trial.shapes(10):
        a, b = (
            trial.integers([trial.pick(extent, extent, 1) for extent in shape[skip:]]) for skip in (0, len(shape) // 3)
        )
        name, layout = trial.pick("add", "multiply"), trial.pick(TILE, TILE, ROWS)
        result = getattr(ops, name)(trial.put(a, layout), trial.put(b, layout), **trial.choices(2))
        assert result.layout == layout
        assert_is(result, getattr(np, name)(a, b))
    x = trial.put(a)
    assert_is(2 * (x + x) - 1, 4 * a - 1)


def test_matmul_multicasts(trial):
    for batch, rows, depth, columns in [((), 1, 1, 1), ((2,), 97, 353, 211), ((), 353, 33, 419), ((3,), 37, 64, 70)]:
        a, b = trial.integers([*batch, rows, depth], 1), trial.integers([*trial.pick((), batch), depth, columns], 1)
        assert_is(ops.matmul(trial.put(a), trial.put(b), **trial.choices(8)), a @ b)


def test_scaled_sum_gives_the_bits_of_scatter_k(device, shared):
    folder = shared / "conformance" / "reference"
    for name in ("scatter_k_any_bits", "scatter_k_uneven"):
        tensors = json.loads((folder / f"{name}.json").read_text())["tensors"]

        def load(key, part, tensors=tensors):
            return np.load(folder / tensors[key][part]).view(BFLOAT16).reshape(tensors[key]["shape"])

        operands = (
            ttnn.from_torch(load(key, "data"), layout=TILE, device=device) for key in ("g0", "g1", "g2", "scale")
        )
        assert_is(ops.scaled_sum(*operands), load("out", "expect"), bits=True)


def test_each_step_of_a_scaled_sum_has_its_unit(device):
    # 256 + 1 is a tie in bfloat16. The FPU rounds it away from zero, and the SFPU to even.
    g0, one, zero = (ttnn.full([1], value, layout=TILE, device=device) for value in (256, 1, 0))
    assert ops.scaled_sum(g0, one, zero, 2).item() == 516
    assert ops.scaled_sum(g0, one, zero, 2, units=("sfpu", "fpu", "fpu")).item() == 512


def test_the_stock_operations_give_the_recorded_bits(device):
    assert stock.quick_answers(ttnn, device) == stock.RECORDED.read_text().splitlines()


@pytest.mark.parametrize(
    ("code", "error", "words"),
    [
        ("ops.fill([4, 0], 1, device)", tensim.BadInput, "cannot be 0"),
        ("ops.fill([2**20, 2**20], 1, device)", tensim.BadInput, "too large|room|free"),
        ("ttnn.sum(x, 2)", tensim.BadInput, r"\[3, 40\] has no dimension 2"),
        ("ttnn.sum(x, (0, -2))", tensim.BadInput, "twice"),
        ("ttnn.sum(x.cpu())", tensim.BadInput, "on the host"),
        ("ttnn.max(x, scalar=-1)", tensim.Unsupported, "negative scalar"),
        ("ttnn.mean(x, compute_kernel_config=1)", tensim.Unsupported, "compute_kernel_config"),
        ("ttnn.add(x, ttnn.zeros([2, 40], device=device))", tensim.BadInput, "cannot be broadcast"),
        ("ttnn.add(x, ttnn.zeros([1], ttnn.int32, device=device))", tensim.Unsupported, "integers"),
        ("ttnn.add(x, 'a')", TypeError, "a number"),
        ("ops.untilize(x, block=9)", tensim.BadInput, "block: .* 1 to 8"),
        ("ops.untilize(x, cores=111)", tensim.BadInput, "cores: expected 1 to 110"),
        ("ops.untilize(x, split='hight')", tensim.BadInput, "height"),
        ("ops.tilize(x)", tensim.BadInput, "tiled already"),
        ("ops.tilize(ttnn.zeros([3], device=device), start=[3])", tensim.BadInput, "outside"),
        ("ops.matmul(x, x)", tensim.BadInput, "matmul takes"),
    ],
)
def test_a_refused_call_says_why_and_keeps_no_memory(device, code, error, words):
    x = ttnn.zeros([3, 40], layout=TILE, device=device)
    free = ttnn.zeros([1], device=device).buffer_address()
    with pytest.raises(error, match=words):
        eval(code, globals(), {"x": x, "device": device})
    gc.collect()  # The traceback holds the arguments.
    assert ttnn.zeros([1], device=device).buffer_address() == free


def test_an_operation_is_captured_with_its_kernels_and_tuning_is_not(device, monkeypatch, tmp_path):
    monkeypatch.setenv("TENSIM_CAPTURE", str(tmp_path / "captured"))
    ops.untilize(ttnn.ones([64, 64], layout=TILE, device=device), form="packer", tune=True)
    (step,) = tensim.last_run().report["steps"]
    assert tensim.last_run().cycles == min(plan["simulated"] for plan in step["plans"])
    (launch,) = (tmp_path / "captured").iterdir()
    assert (launch / "kernels" / "untilize_compute.cpp").is_file()
