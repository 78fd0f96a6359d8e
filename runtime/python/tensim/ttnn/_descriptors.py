"""The description of a program. A constructor's arguments are ttnn's, in its order."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .._diagnostics import BadInput
from ._cores import CoreCoord, CoreRangeSet, Point
from ._enums import (
    NOC,
    NOC_MODE,
    Choice,
    CoreType,
    DataMovementProcessor,
    DataType,
    KernelBuildOptLevel,
    MathFidelity,
    UnpackToDestMode,
)
from ._fields import Field, Struct, instance, list_of, named, optional, word, words
from ._specs import TILE_SIZE, Tile, shard_of
from ._tensor import Tensor

NO_CORES = CoreRangeSet([])


class RuntimeArgsColProxy:
    """The cores of one column: `arguments[x]`."""

    def __init__(self, by_core: dict[Point, list[int]], x: int) -> None:
        self._by_core = by_core
        self._x = word(x)

    def __getitem__(self, y: int) -> list[int]:
        if (self._x, y) not in self._by_core:
            raise IndexError(f"core ({self._x}, {y}) has no runtime arguments")
        return self._by_core[self._x, y]

    def __setitem__(self, y: int, values: Iterable[int]) -> None:
        self._by_core[self._x, word(y)] = words(values)

    def extend(self, y: int, values: Iterable[int]) -> None:
        self[y].extend(words(values))

    def append(self, y: int, value: int) -> None:
        self.extend(y, [value])


class RuntimeArgs:
    """Each core's arguments, filled as `arguments[x][y] = [...]`."""

    def __init__(self) -> None:
        self._by_core: dict[Point, list[int]] = {}

    def __getitem__(self, x: int) -> RuntimeArgsColProxy:
        return RuntimeArgsColProxy(self._by_core, x)

    def append(self, coord: CoreCoord | Point, values: Iterable[int]) -> None:
        self._by_core[CoreCoord(coord)._point] = words(values)

    def to_list(self) -> list[tuple[CoreCoord, list[int]]]:
        return [(CoreCoord(point), list(values)) for point, values in self._by_core.items()]

    def get(self, idx: int) -> tuple[CoreCoord, list[int]]:
        return self.to_list()[idx]

    def clear(self) -> None:
        self._by_core.clear()

    def __iter__(self) -> Iterator[tuple[CoreCoord, list[int]]]:
        return iter(self.to_list())

    def __len__(self) -> int:
        return len(self._by_core)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, RuntimeArgs) and self._by_core == other._by_core

    def __repr__(self) -> str:
        return f"RuntimeArgs({self._by_core})"


def take_runtime_args(given: Any) -> RuntimeArgs:
    taken = RuntimeArgs()
    for core, values in given._by_core.items() if isinstance(given, RuntimeArgs) else list_of(tuple)(given):
        taken.append(core, values)
    return taken


class TileDescriptor(Struct):
    height = Field(word)
    width = Field(word)
    transpose = Field(bool)

    def __init__(
        self, height: int | Tile | TileDescriptor = TILE_SIZE, width: int = TILE_SIZE, transpose: bool = False
    ) -> None:
        given = height
        if isinstance(given, Tile):
            (height, width), transpose = given.tile_shape, given.transpose_of_faces
        elif isinstance(given, TileDescriptor):
            height, width, transpose = given.height, given.width, given.transpose
        self.height = height
        self.width = width
        self.transpose = transpose


class FaceGeometry(Struct):
    face_r_dim = Field(word)
    num_faces = Field(word)

    def __init__(self, face_r_dim: int = 16, num_faces: int = 4) -> None:
        self.face_r_dim = face_r_dim
        self.num_faces = num_faces


class CBFormatDescriptor(Struct):
    buffer_index = Field(word)
    data_format = Field(instance(DataType))
    page_size = Field(word)
    tile = Field(optional(instance(TileDescriptor)))
    face_geometry = Field(optional(instance(FaceGeometry)))

    def __init__(
        self,
        buffer_index: int = 0,
        data_format: DataType = DataType.FLOAT32,
        page_size: int = 0,
        tile: TileDescriptor | None = None,
    ) -> None:
        self.buffer_index = buffer_index
        self.data_format = data_format
        self.page_size = page_size
        self.tile = tile
        self.face_geometry = None


class CBDescriptor(Struct):
    total_size = Field(word)
    core_ranges = Field(instance(CoreRangeSet))
    format_descriptors = Field(list_of(instance(CBFormatDescriptor)), detached=True)
    address_offset = Field(word)
    _tensor: Field[Tensor | None] = Field(lambda tensor: tensor)

    def __init__(
        self,
        total_size: int = 0,
        core_ranges: CoreRangeSet = NO_CORES,
        format_descriptors: Sequence[CBFormatDescriptor] = (),
    ) -> None:
        self.total_size = total_size
        self.core_ranges = core_ranges
        self.format_descriptors = format_descriptors
        self.address_offset = 0
        self._tensor = None

    def has_buffer(self) -> bool:
        return self._tensor is not None

    def buffer_address(self) -> int | None:
        return None if self._tensor is None else self._tensor.buffer_address()

    def set_buffer_from_cb(self, other: CBDescriptor) -> None:
        self._tensor = other._tensor


def cb_descriptor_from_sharded_tensor(
    cb_index: int, tensor: Tensor, address_offset: int = 0, total_size: int = 0, core_ranges: CoreRangeSet | None = None
) -> CBDescriptor:
    """Lays a CB over each core's shard. A `total_size` of 0 means all of it."""
    shard, shard_bytes = shard_of(tensor.spec), tensor._live().facts["bank_bytes"]
    if shard is None:
        raise BadInput("a CB can lie only over a sharded tensor")
    if address_offset + total_size > shard_bytes:
        raise BadInput(f"address_offset and total_size reach past the {shard_bytes} bytes of a shard")
    page = CBFormatDescriptor(cb_index, tensor.dtype, tensor.buffer_aligned_page_size(), TileDescriptor(tensor.tile))
    cb = CBDescriptor(total_size or shard_bytes, core_ranges or shard.grid, [page])
    cb.address_offset = address_offset
    cb._tensor = tensor
    return cb


def get_cb_address(descriptor: CBDescriptor) -> int:
    return (descriptor.buffer_address() or 0) + descriptor.address_offset


class SemaphoreDescriptor(Struct):
    id = Field(word)
    core_type = Field(instance(CoreType))
    core_ranges = Field(instance(CoreRangeSet))
    initial_value = Field(word)

    def __init__(
        self,
        id: int = 0,
        core_type: CoreType = CoreType.WORKER,
        core_ranges: CoreRangeSet = NO_CORES,
        initial_value: int = 0,
    ) -> None:
        self.id = id
        self.core_type = core_type
        self.core_ranges = core_ranges
        self.initial_value = initial_value


class ReaderConfigDescriptor(Struct):
    """RISCV_1 on NOC 0."""


class WriterConfigDescriptor(Struct):
    """RISCV_0 on NOC 1."""


class DataMovementConfigDescriptor(Struct):
    processor = Field(instance(DataMovementProcessor))
    noc = Field(instance(NOC))
    noc_mode = Field(instance(NOC_MODE))

    def __init__(
        self,
        processor: DataMovementProcessor = DataMovementProcessor.RISCV_0,
        noc: NOC = NOC.RISCV_0_default,
        noc_mode: NOC_MODE = NOC_MODE.DM_DEDICATED_NOC,
    ) -> None:
        self.processor = processor
        self.noc = noc
        self.noc_mode = noc_mode


class ComputeConfigDescriptor(Struct):
    math_fidelity = Field(instance(MathFidelity))
    math_approx_mode = Field(bool)
    fp32_dest_acc_en = Field(bool)
    dst_full_sync_en = Field(bool)
    bfp8_pack_precise = Field(bool)
    unpack_to_dest_mode = Field(list_of(instance(UnpackToDestMode)))

    def __init__(
        self,
        math_fidelity: MathFidelity = MathFidelity.HiFi4,
        math_approx_mode: bool = False,
        fp32_dest_acc_en: bool = False,
        dst_full_sync_en: bool = False,
        bfp8_pack_precise: bool = False,
    ) -> None:
        self.math_fidelity = math_fidelity
        self.math_approx_mode = math_approx_mode
        self.fp32_dest_acc_en = fp32_dest_acc_en
        self.dst_full_sync_en = dst_full_sync_en
        self.bfp8_pack_precise = bfp8_pack_precise
        self.unpack_to_dest_mode = []


Config = ReaderConfigDescriptor | WriterConfigDescriptor | DataMovementConfigDescriptor | ComputeConfigDescriptor


class KernelDescriptor(Struct):
    class SourceType(Choice):
        FILE_PATH = 0
        SOURCE_CODE = 1

    kernel_source: Field[str] = Field(os.fsdecode)
    source_type = Field(instance(SourceType))
    core_ranges = Field(instance(CoreRangeSet))
    compile_time_args = Field(words)
    named_compile_time_args = Field(named(word), detached=True)
    defines = Field(named(instance(str)), detached=True)
    runtime_args = Field(take_runtime_args)
    common_runtime_args = Field(words)
    opt_level = Field(optional(instance(KernelBuildOptLevel)))
    config: Field[Config] = Field(instance(*Config.__args__))
    compiler_include_paths: Field[list[str]] = Field(list_of(os.fsdecode), detached=True)

    def __init__(
        self,
        kernel_source: str | os.PathLike[str] | None = None,
        source_type: SourceType = SourceType.FILE_PATH,
        core_ranges: CoreRangeSet | None = None,
        compile_time_args: Iterable[int] = (),
        named_compile_time_args: Sequence[tuple[str, int]] = (),
        defines: Sequence[tuple[str, str]] = (),
        runtime_args: RuntimeArgs | Sequence[tuple[CoreCoord, Sequence[int]]] = (),
        common_runtime_args: Iterable[int] = (),
        opt_level: KernelBuildOptLevel | None = None,
        config: Config | None = None,
        compiler_include_paths: Sequence[str | os.PathLike[str]] = (),
    ) -> None:
        """`kernel_source`, `core_ranges` and `config` are required, unless all are left to be set afterwards."""
        if kernel_source is None and core_ranges is None and config is None:
            kernel_source, core_ranges, config = "", NO_CORES, ReaderConfigDescriptor()
        self.kernel_source = kernel_source
        self.source_type = source_type
        self.core_ranges = core_ranges
        self.compile_time_args = compile_time_args
        self.named_compile_time_args = named_compile_time_args
        self.defines = defines
        self.runtime_args = runtime_args
        self.common_runtime_args = common_runtime_args
        self.opt_level = opt_level
        self.config = config
        self.compiler_include_paths = compiler_include_paths

    def clear_runtime_args(self) -> None:
        self.runtime_args.clear()

    def extend_runtime_args_uniform(self, values: Sequence[int]) -> None:
        for own in self.runtime_args._by_core.values():
            own.extend(words(values))


class ProgramDescriptor(Struct):
    """Kernels are cached by their contents, so `custom_program_hash` is kept and never needed."""

    kernels = Field(list_of(instance(KernelDescriptor)), detached=True)
    semaphores = Field(list_of(instance(SemaphoreDescriptor)), detached=True)
    cbs = Field(list_of(instance(CBDescriptor)), detached=True)
    custom_program_hash = Field(optional(instance(int)))

    def __init__(
        self,
        kernels: Sequence[KernelDescriptor] = (),
        semaphores: Sequence[SemaphoreDescriptor] = (),
        cbs: Sequence[CBDescriptor] = (),
    ) -> None:
        self.kernels = kernels
        self.semaphores = semaphores
        self.cbs = cbs
        self.custom_program_hash = None
