"""What describes a tensor: its shape, its tile, and where it lies."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from .._diagnostics import BadInput, Json, Unsupported
from ._cores import CoreGrid, CoreRangeSet, rectangles_of, whole_grid
from ._enums import BufferType, DataType, Layout, ShardOrientation, ShardStrategy, TensorMemoryLayout
from ._fields import Field, Struct, instance, optional, words

TILE_SIZE = 32
FACE_SIZE = 16
BLOCK_FLOAT_BITS = {DataType.BFLOAT8_B: 8, DataType.BFLOAT4_B: 4}
ELEMENT_BYTES = {
    **dict.fromkeys([DataType.FLOAT32, DataType.INT32, DataType.UINT32], 4),
    **dict.fromkeys([DataType.BFLOAT16, DataType.UINT16], 2),
    **dict.fromkeys([DataType.UINT8, DataType.INT8, DataType.FP8_E4M3], 1),
}


def round_up(value: int, unit: int) -> int:
    return -(-value // unit) * unit


class Shape(tuple[int, ...]):
    def __new__(cls, shape: Iterable[int]) -> Shape:
        return super().__new__(cls, words(shape))

    @property
    def rank(self) -> int:
        return len(self)

    def to_rank(self, rank: int) -> Shape:
        dropped = max(len(self) - rank, 0)
        if math.prod(self[:dropped]) != 1:
            raise BadInput(f"{self} does not fit in {rank} dimensions")
        return Shape((1,) * (rank - len(self)) + self[dropped:])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | list) and tuple(self) == tuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return f"Shape({list(self)})"


class Tile(Struct):
    tile_shape = Field(words, detached=True)
    transpose_of_faces = Field(bool)

    def __init__(self, tile_shape: Sequence[int], transpose_tile: bool = False) -> None:
        self.tile_shape = tile_shape
        self.transpose_of_faces = transpose_tile
        if len(tile_shape) != 2 or tile_shape[0] not in (1, 2, 4, 8, 16, 32) or tile_shape[1] not in (16, 32):
            raise BadInput("a tile is 1, 2, 4, 8, 16 or 32 high, and 16 or 32 wide")

    @property
    def face_shape(self) -> list[int]:
        return [min(self.tile_shape[0], FACE_SIZE), FACE_SIZE]

    @property
    def num_faces(self) -> int:
        return math.prod(self.tile_shape) // math.prod(self.face_shape)

    def get_tile_size(self, dtype: DataType) -> int:
        elements = math.prod(self.tile_shape)
        if dtype in BLOCK_FLOAT_BITS:  # Each row of a face has a byte of exponent.
            return round_up(elements // FACE_SIZE, 16) + elements * BLOCK_FLOAT_BITS[dtype] // 8
        return elements * element_size(dtype)


def tile_size(dtype: DataType) -> int:
    return Tile([TILE_SIZE, TILE_SIZE]).get_tile_size(dtype)


def element_size(dtype: DataType) -> int:
    if dtype not in ELEMENT_BYTES:
        raise ValueError(f"an element of {dtype} has no size of its own")
    return ELEMENT_BYTES[dtype]


class ShardSpec(Struct):
    grid = Field(instance(CoreRangeSet))
    shape = Field(words, detached=True)
    orientation = Field(instance(ShardOrientation))

    def __init__(self, grid: CoreRangeSet, shard_shape: Sequence[int], shard_orientation: ShardOrientation) -> None:
        self.grid = grid
        self.shape = shard_shape
        self.orientation = shard_orientation
        if len(self.shape) != 2:
            raise TypeError(f"the shape of a shard is [height, width], not {self.shape}")

    def num_cores(self) -> int:
        return self.grid.num_cores()

    def __hash__(self) -> int:
        return hash((self.grid, *self.shape, self.orientation))


@dataclass(frozen=True)
class MemoryConfig:
    memory_layout: TensorMemoryLayout = TensorMemoryLayout.INTERLEAVED
    buffer_type: BufferType = BufferType.DRAM
    shard_spec: ShardSpec | None = None

    def __post_init__(self) -> None:
        instance(TensorMemoryLayout)(self.memory_layout)
        instance(BufferType)(self.buffer_type)
        vars(self)["shard_spec"] = optional(instance(ShardSpec))(self.shard_spec)

    @property
    def interleaved(self) -> bool:
        return self.memory_layout == TensorMemoryLayout.INTERLEAVED

    def is_sharded(self) -> bool:
        return not self.interleaved


DRAM_MEMORY_CONFIG = MemoryConfig()
L1_MEMORY_CONFIG = MemoryConfig(buffer_type=BufferType.L1)
L1_HEIGHT_SHARDED_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.HEIGHT_SHARDED, BufferType.L1)
L1_WIDTH_SHARDED_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.WIDTH_SHARDED, BufferType.L1)
L1_BLOCK_SHARDED_MEMORY_CONFIG = MemoryConfig(TensorMemoryLayout.BLOCK_SHARDED, BufferType.L1)


def create_sharded_memory_config(
    shape: Sequence[int],
    core_grid: CoreGrid | CoreRangeSet,
    strategy: ShardStrategy,
    orientation: ShardOrientation | None = None,
    use_height_and_width_as_shard_shape: bool = False,
) -> MemoryConfig:
    orientation = orientation or ShardOrientation.ROW_MAJOR
    order = 1 if orientation == ShardOrientation.ROW_MAJOR else -1
    if use_height_and_width_as_shard_shape:
        shard = list(shape[-2:])[::order]
    elif isinstance(core_grid, CoreGrid):
        whole = [math.prod(shape[:-1]), shape[-1]]
        pieces = {
            ShardStrategy.HEIGHT: [core_grid.num_cores, 1],
            ShardStrategy.WIDTH: [1, core_grid.num_cores],
            ShardStrategy.BLOCK: [core_grid.y, core_grid.x][::order],
        }[strategy]
        shard = [extent // count for extent, count in zip(whole, pieces, strict=True)]
        if math.prod(shard) * core_grid.num_cores != math.prod(whole):
            raise BadInput(f"{whole[0]} x {whole[1]} elements do not divide into {pieces[0]} x {pieces[1]} shards")
    else:
        raise BadInput("unless core_grid is a CoreGrid, use_height_and_width_as_shard_shape must be set")
    cores = whole_grid(core_grid) if isinstance(core_grid, CoreGrid) else core_grid
    layout = TensorMemoryLayout[f"{strategy.name}_SHARDED"]
    return MemoryConfig(layout, BufferType.L1, ShardSpec(cores, shard, orientation))


@dataclass(frozen=True)
class TensorSpec:
    shape: Shape
    dtype: DataType
    layout: Layout
    memory_config: MemoryConfig

    def __init__(self, shape: Sequence[int], dtype: DataType, layout: Layout, *where: Any, **keywords: Any) -> None:
        """The rest is `buffer_type, tile`, or `memory_layout, shard_spec, buffer_type, tile`."""
        sharded = bool(where) and isinstance(where[0], TensorMemoryLayout)
        names = ("memory_layout", "shard_spec") * sharded + ("buffer_type", "tile")
        given = dict(zip(names[: len(where)], where, strict=True), **keywords)
        tile = given.pop("tile", None)
        if tile is not None and tile != self.tile:
            raise Unsupported("a tensor's tile must be 32 x 32 and not transposed; only CBs may have another")
        memory = MemoryConfig(**given)
        if instance(DataType)(dtype) == DataType.FP8_E4M3:
            raise Unsupported("tensors of fp8_e4m3 are not modelled")
        if instance(Layout)(layout) != Layout.TILE and dtype in BLOCK_FLOAT_BITS:
            raise BadInput(f"{dtype} exists only in TILE_LAYOUT")
        if memory.is_sharded() and memory.shard_spec is None:
            raise BadInput("a sharded memory_config needs a shard_spec")
        vars(self).update(shape=Shape(shape), dtype=dtype, layout=layout, memory_config=memory)

    @property
    def tile(self) -> Tile:
        return Tile([TILE_SIZE, TILE_SIZE])


def spec_of(
    shape: Sequence[int], dtype: DataType, layout: Layout, memory: MemoryConfig | None, tile: Tile | None = None
) -> TensorSpec:
    return TensorSpec(shape, dtype, layout, tile=tile, **vars(instance(MemoryConfig)(memory or DRAM_MEMORY_CONFIG)))


def shard_of(spec: TensorSpec) -> ShardSpec | None:
    return copy.copy(spec.memory_config.shard_spec) if spec.memory_config.is_sharded() else None


def padded_shape_of(spec: TensorSpec) -> Shape:
    if spec.layout == Layout.TILE:
        *planes, height, width = spec.shape.to_rank(max(spec.shape.rank, 2))
        return Shape([*planes, round_up(height, TILE_SIZE), round_up(width, TILE_SIZE)])
    if (shard := shard_of(spec)) and spec.shape:
        return Shape([*spec.shape[:-1], round_up(spec.shape[-1], max(shard.shape[1], 1))])
    return spec.shape


def description_of(spec: TensorSpec) -> Json:
    """As a launch file writes it. The device moves the bytes of int8 as it does those of uint8."""
    description: Json = {
        "shape": spec.shape,
        "dtype": "uint8" if spec.dtype == DataType.INT8 else spec.dtype.name.lower(),
        "layout": spec.layout.name.lower(),
        "memory": spec.memory_config.buffer_type.name.lower(),
    }
    if shard := shard_of(spec):
        description["shard"] = {
            "scheme": spec.memory_config.memory_layout.name.removesuffix("_SHARDED").lower(),
            "cores": rectangles_of(shard.grid),
            "shape": shard.shape,
            "orientation": shard.orientation.name.lower(),
        }
    return description
