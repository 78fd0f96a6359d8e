"""Asks ttnn and tensim.ttnn the same questions. parity.txt holds digests of the real ttnn's answers.

On the reference stack, `python -m tests.python.parity --record` writes that file. Without `--record`, and with
build/python on PYTHONPATH, it holds tensim to it with torch tensors, as the tests do with numpy arrays.
"""

import hashlib
import importlib
import itertools
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

RECORDED = Path(__file__).with_suffix(".txt")
FLOATS = ("bfloat16", "float32", "bfloat8_b", "bfloat4_b")
INTEGERS = ("int32", "uint32", "uint16", "uint8", "int8")
Answers = Iterator[tuple[str, object]]


def noise(shape: tuple[int, ...]) -> NDArray[np.uint32]:
    count = int(np.prod(shape))
    return np.frombuffer(hashlib.shake_128(b"parity").digest(4 * count), np.uint32).reshape(shape).copy()


def sources(shape: tuple[int, ...]) -> Iterator[tuple[str, NDArray[Any], tuple[str, ...]]]:
    """With the dtypes to which each has a defined conversion."""
    bits = noise(shape)
    moderate = bits.view(np.int32) / 2.0**24
    yield "any float32", bits.view(np.float32), FLOATS
    yield "any bfloat16", bits.astype(np.uint16).view(ml_dtypes.bfloat16), FLOATS
    for name in ("float64", "float32", "float16"):
        yield name, moderate.astype(name), FLOATS + INTEGERS
    yield "large float32", (moderate * 1000).astype(np.float32), INTEGERS[:-1]
    yield "bfloat16", moderate.astype(np.float32).astype(ml_dtypes.bfloat16), FLOATS + INTEGERS
    for name in ("int64", "int32", "int16", "int8", "uint32", "uint16", "uint8"):
        yield name, bits.view(np.int32).astype(name), FLOATS + INTEGERS
    yield "bool", bits % 2 == 0, FLOATS + INTEGERS


class Questions:
    def __init__(self, ttnn: Any, device: Any, torch: Any = None) -> None:
        self.ttnn, self.device, self.torch = ttnn, device, torch

    def given(self, array: NDArray[Any]) -> Any:
        if self.torch is None:
            return array
        if array.dtype == ml_dtypes.bfloat16:
            return self.torch.from_numpy(array.view(np.int16)).view(self.torch.bfloat16)
        return self.torch.from_numpy(array)

    def contents(self, tensor: Any, padded: bool = False) -> object:
        values = tensor.cpu().to_torch_with_padded_shape() if padded else self.ttnn.to_torch(tensor)
        name = str(values.dtype).removeprefix("torch.")
        if not isinstance(values, np.ndarray):
            values = values.view(sys.modules["torch"].int16) if name == "bfloat16" else values
        return name, tuple(values.shape), tensor.dtype, tensor.layout, np.asarray(values).tobytes()

    def cores(self, *boxes: tuple[int, ...]) -> Any:
        return self.ttnn.CoreRangeSet([self.ttnn.CoreRange(box[:2], box[2:]) for box in boxes])

    def sharded(self, scheme: str, shape: list[int], *boxes: tuple[int, ...], order: str = "ROW_MAJOR") -> Any:
        ttnn = self.ttnn
        shard = ttnn.ShardSpec(self.cores(*boxes), shape, getattr(ttnn.ShardOrientation, order))
        return ttnn.MemoryConfig(getattr(ttnn.TensorMemoryLayout, f"{scheme}_SHARDED"), ttnn.BufferType.L1, shard)

    def conversions(self) -> Answers:
        ttnn = self.ttnn
        sharded = {"device": self.device, "memory_config": self.sharded("HEIGHT", [64, 64], (0, 0, 1, 0))}
        ways: dict[str, dict[str, Any]] = {
            "on the host": {},
            "padded": {"layout": ttnn.TILE_LAYOUT, "pad_value": 100.3, "device": self.device},
            "sharded": {"layout": ttnn.TILE_LAYOUT, **sharded},
        }
        for (name, array, dtypes), (way, keywords) in itertools.product(sources((2, 35, 40)), ways.items()):
            if way == "sharded" and array.dtype == np.float32:  # torch rounds these, and its NaN depends on the CPU.
                array = np.where(np.isnan(array), np.float32(1), array)
            made = [ttnn.from_torch(self.given(array), getattr(ttnn, dtype), **keywords) for dtype in dtypes]
            yield f"{name} {way}", [(self.contents(tensor), self.contents(tensor, padded=True)) for tensor in made]
        for name, array, _ in sources((3,)):
            if name not in ("float64", "float16"):
                yield f"{name} with no dtype", self.contents(ttnn.from_torch(self.given(array)))
        wide = self.given(noise((40, 70)) / 3.0)
        yield "col_tilize", self.contents(ttnn.from_torch(wide, ttnn.bfloat8_b, col_tilize=True))

    def placement(self) -> Answers:
        ttnn = self.ttnn
        memories = {
            "dram": ttnn.DRAM_MEMORY_CONFIG,
            "l1": ttnn.L1_MEMORY_CONFIG,
            "width": self.sharded("WIDTH", [192, 32], (2, 1, 2, 2), (0, 0, 0, 0)),
            "block": self.sharded("BLOCK", [64, 64], (1, 1, 3, 2), order="COL_MAJOR"),
        }
        for (name, memory), layout in itertools.product(memories.items(), (ttnn.TILE_LAYOUT, ttnn.ROW_MAJOR_LAYOUT)):
            array = self.given(noise((2, 96, 80)).astype(np.uint16))
            first, second = (
                ttnn.from_torch(array, layout=layout, device=self.device, memory_config=memory) for _ in "ab"
            )
            addresses = [first.buffer_address(), second.buffer_address()]
            ttnn.deallocate(first)
            third = ttnn.allocate_tensor_on_device(second.spec, self.device)
            sizes = third.buffer_page_size(), third.buffer_aligned_page_size(), third.buffer_num_pages(), third.volume()
            accessor = list(ttnn.TensorAccessorArgs(third).get_compile_time_args())
            facts = addresses, third.buffer_address(), third.padded_shape, sizes, accessor, third.is_sharded()
            yield f"{name} {layout}", (facts, first.is_allocated(), self.contents(second))
            if third.is_sharded():
                cb = ttnn.cb_descriptor_from_sharded_tensor(3, third)
                yield f"CB over {name} {layout}", (cb.total_size, cb.core_ranges, cb.format_descriptors[0].page_size)
            for tensor in (second, third):
                ttnn.deallocate(tensor)

    def moves(self) -> Answers:
        ttnn = self.ttnn
        values = noise((40, 64))
        infinite = np.where(values % 50 == 0, np.inf, values.view(np.int32) / 7.0)
        arrays = {"bfloat16": infinite, "float32": values.view(np.float32), "int32": values, "uint32": values}
        for (dtype, array), device in itertools.product(arrays.items(), (None, self.device)):
            rows = ttnn.from_torch(self.given(array), getattr(ttnn, dtype), device=device)
            tiles = ttnn.to_layout(rows, ttnn.TILE_LAYOUT)
            back = ttnn.to_layout(tiles, ttnn.ROW_MAJOR_LAYOUT)
            yield f"to_layout {dtype} {rows.storage_type()}", (self.contents(tiles, padded=True), self.contents(back))
        tiles = ttnn.from_torch(self.given(values), ttnn.bfloat8_b, device=self.device)
        moved = ttnn.to_memory_config(tiles, self.sharded("HEIGHT", [32, 64], (0, 0, 1, 0)))
        yield "to_memory_config", self.contents(ttnn.to_memory_config(moved, ttnn.L1_MEMORY_CONFIG), padded=True)
        for dtype in ("bfloat16", "float32", "bfloat8_b", "uint32"):
            filled = ttnn.full([3, 40], 7.03, getattr(ttnn, dtype), ttnn.TILE_LAYOUT, self.device)
            yield f"full {dtype}", self.contents(filled, padded=True)
        yield "zeros and ones", [self.contents(make([2, 3])) for make in (ttnn.zeros, ttnn.ones)]
        for shape in ((), (5,)):
            small = ttnn.from_torch(self.given(noise(shape)), layout=ttnn.TILE_LAYOUT, device=self.device)
            yield f"rank {len(shape)}", (small.padded_shape, self.contents(small))

    def work(self) -> Answers:
        ttnn = self.ttnn
        scattered = self.cores((1, 1, 3, 2), (5, 0, 5, 4), (1, 3, 3, 3))
        for grid, row_wise in itertools.product((ttnn.CoreCoord(4, 3), scattered), (False, True)):
            yield f"split {grid} {row_wise}", [ttnn.split_work_to_cores(grid, n, row_wise) for n in range(40)]
            yield (
                f"cores {grid} {row_wise}",
                (
                    ttnn.corerange_to_cores(scattered, 9, row_wise),
                    ttnn.grid_to_cores(7, 4, 3, row_wise),
                    ttnn.grid_to_cores(ttnn.CoreCoord(1, 2), ttnn.CoreCoord(3, 4), row_wise),
                    [ttnn.num_cores_to_corerangeset(n, ttnn.CoreCoord(4, 3), row_wise) for n in range(1, 13)],
                    ttnn.num_cores_to_corerangeset_in_subcoregrids(ttnn.CoreCoord(2, 1), 9, scattered, row_wise),
                ),
            )
        draw = random.Random(1).random
        pairs = [
            [self.cores(*[(x, y, x, y) for x in range(5) for y in range(4) if draw() < share]) for share in (0.8, 0.3)]
            for _ in range(40)
        ]
        yield "sets", [(a.merge(b), a.subtract(b), a.contains(b), a.bounding_box(), a.num_cores()) for a, b in pairs]
        for strategy, order, direct in itertools.product(ttnn.ShardStrategy, ("ROW_MAJOR", "COL_MAJOR"), (False, True)):
            orientation = getattr(ttnn.ShardOrientation, order)
            made = ttnn.create_sharded_memory_config(
                [2, 256, 768], ttnn.CoreGrid(x=4, y=2), strategy, orientation, direct
            )
            shard = made.shard_spec
            yield f"{strategy} {order} {direct}", (made.memory_layout, shard.grid, list(shard.shape), shard.orientation)

    def descriptors(self) -> Answers:
        ttnn = self.ttnn
        compute, movement = ttnn.ComputeConfigDescriptor(), ttnn.DataMovementConfigDescriptor()
        flags = [
            compute.math_approx_mode,
            compute.fp32_dest_acc_en,
            compute.dst_full_sync_en,
            compute.bfp8_pack_precise,
        ]
        yield "configs", (compute.math_fidelity, flags, movement.processor, movement.noc.value, movement.noc_mode)
        words, own = [1], ttnn.RuntimeArgs()
        own[0][0] = words
        kernel = ttnn.KernelDescriptor(
            "k.cpp", core_ranges=self.cores(), config=compute, common_runtime_args=words, runtime_args=own
        )
        program = ttnn.ProgramDescriptor(kernels=[kernel])
        words.append(2)
        own[0][0].append(3)
        kernel.common_runtime_args.append(4)
        compute.fp32_dest_acc_en = True
        program.kernels.append(kernel)
        program.kernels[0].common_runtime_args.append(5)
        program.kernels[0].runtime_args[0][0][0] = 6
        program.kernels[0].defines.append(("A", "1"))
        program.kernels[0].config.dst_full_sync_en = True
        seen = [
            (
                list(k.common_runtime_args),
                list(k.runtime_args[0][0]),
                k.defines,
                k.config.fp32_dest_acc_en,
                k.config.dst_full_sync_en,
            )
            for k in (kernel, *program.kernels)
        ]
        yield "what is copied", (seen, list(own[0][0]), program.custom_program_hash)
        tiles = [ttnn.Tile(shape) for shape in ([32, 32], [16, 32], [4, 32], [1, 32], [32, 16])]
        sizes = [[tile.get_tile_size(getattr(ttnn, dtype)) for dtype in FLOATS + INTEGERS] for tile in tiles]
        yield "tiles", (sizes, [(list(tile.face_shape), tile.num_faces) for tile in tiles])
        workers = [self.device.worker_core_from_logical_core(ttnn.CoreCoord(x, x % 10)) for x in range(13)]
        yield "device", (workers, self.device.dram_grid_size(), ttnn.get_dram_alignment(), ttnn.get_l1_alignment())

    def digests(self) -> dict[str, str]:
        topics: list[Callable[[], Answers]] = [
            self.placement,
            self.conversions,
            self.moves,
            self.work,
            self.descriptors,
        ]
        return {
            name: hashlib.sha256(repr(answer).encode()).hexdigest()[:12] for topic in topics for name, answer in topic()
        }


def differences(torch: Any = None) -> list[str]:
    """The questions that tensim answers otherwise."""
    tensim = importlib.import_module("tensim")
    with tensim.options(grid=(13, 10)), tensim.ttnn.manage_device(0) as device:
        ours = Questions(tensim.ttnn, device, torch).digests()
    recorded = {name: digest for digest, name in (line.split(" ", 1) for line in RECORDED.read_text().splitlines())}
    return sorted(name for name in ours.keys() | recorded.keys() if ours.get(name) != recorded.get(name))


def main() -> int:
    torch = importlib.import_module("torch")
    if sys.argv[1:] != ["--record"]:
        different = differences(torch)
        print("\n".join(different) or "tensim gives every recorded answer")
        return 1 if different else 0
    ttnn = importlib.import_module("ttnn")
    with ttnn.manage_device(0) as device:
        digests = Questions(ttnn, device, torch).digests()
    RECORDED.write_text("".join(f"{digest} {name}\n" for name, digest in digests.items()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
