"""Making, moving and freeing tensors. Each call is done when it returns, so queues and `blocking` change nothing."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .._diagnostics import BadInput, Unsupported
from . import _elements, _library
from ._enums import BufferType, DataType, Layout, StorageType
from ._fields import instance
from ._specs import BLOCK_FLOAT_BITS, DRAM_MEMORY_CONFIG, MemoryConfig, Shape, TensorSpec, Tile, spec_of
from ._tensor import Tensor
from .device import Device


def from_torch(
    tensor: Any,
    dtype: DataType | None = None,
    *,
    spec: TensorSpec | None = None,
    tile: Tile | None = None,
    pad_value: float | None = None,
    layout: Layout | None = None,
    device: Device | None = None,
    memory_config: MemoryConfig | None = None,
    mesh_mapper: None = None,
    cq_id: int | None = None,
    preserve_nan_values: bool = False,
    col_tilize: bool = False,
    enable_bfloat_opt: bool = False,
) -> Tensor:
    """Takes a torch tensor or a numpy array, whose type may be one of ml_dtypes'. Gives None for None."""
    if tensor is None:
        return None  # type: ignore[return-value]
    if spec is not None:
        if col_tilize or any(given is not None for given in (dtype, layout, memory_config, tile)):
            raise BadInput("with a spec, from_torch takes no dtype, layout, memory_config, tile or col_tilize")
        if spec.shape != tensor.shape:
            raise BadInput(f"the spec has {spec.shape}, and the tensor has {Shape(tensor.shape)}")
        dtype, layout, memory_config = spec.dtype, spec.layout, spec.memory_config
    flags = (preserve_nan_values, col_tilize, enable_bfloat_opt)
    return Tensor(tensor, dtype, device, layout, memory_config, tile, cq_id, pad_value, mesh_mapper, *flags)


def as_tensor(
    tensor: Any,
    dtype: DataType | None = None,
    *,
    layout: Layout | None = Layout.ROW_MAJOR,
    device: Device | None = None,
    memory_config: MemoryConfig | None = None,
    cache_file_name: None = None,
    preprocess: Callable[[Any], Any] | None = None,
    mesh_mapper: None = None,
) -> Tensor:
    if cache_file_name is not None:
        raise Unsupported("the cache_file_name of ttnn.as_tensor is not implemented")
    if device is not None and memory_config is None:
        raise BadInput("with a device, as_tensor needs a memory_config")
    source = tensor if preprocess is None else preprocess(tensor)
    return Tensor(source, dtype, device, layout, memory_config, mesh_mapper=mesh_mapper)


def to_torch(
    tensor: Tensor,
    dtype: Any = None,
    *,
    torch_rank: int | None = None,
    mesh_composer: None = None,
    device: Device | None = None,
    cq_id: int | None = None,
) -> Any:
    """Gives a torch tensor, or a numpy array if torch is not installed."""
    elements = tensor.to_numpy(mesh_composer)
    if torch_rank is not None and torch_rank < elements.ndim:
        elements = elements.reshape(tensor.shape.to_rank(torch_rank))
    result = _elements.as_torch(elements)
    if dtype is None:
        return result
    return result.astype(dtype) if result is elements else result.to(dtype)


def to_device(
    tensor: Tensor, device: Device, memory_config: MemoryConfig | None = None, *, queue_id: int | None = None
) -> Tensor:
    return tensor.to(instance(Device)(device), memory_config or DRAM_MEMORY_CONFIG)


def from_device(tensor: Tensor, blocking: bool = True, *, queue_id: int | None = None) -> Tensor:
    return tensor.cpu()


def deallocate(tensor: Tensor, force: bool = True) -> None:
    tensor.deallocate(force)


def allocate_tensor_on_device(
    shape: Sequence[int] | TensorSpec | None = None,
    dtype: DataType | Device | None = None,
    layout: Layout | None = None,
    mesh_device: Device | None = None,
    memory_config: MemoryConfig | None = None,
    *,
    tensor_spec: TensorSpec | None = None,
) -> Tensor:
    """Also `(tensor_spec, mesh_device)`. The tensor holds junk until a kernel writes it."""
    spec = tensor_spec or shape
    if isinstance(spec, TensorSpec):
        return Tensor._of(spec, None, instance(Device)(mesh_device or dtype))
    if spec is None or not isinstance(dtype, DataType) or layout is None:
        raise TypeError("allocate_tensor_on_device takes (shape, dtype, layout, mesh_device) or (spec, mesh_device)")
    return Tensor._of(spec_of(spec, dtype, layout, memory_config), None, instance(Device)(mesh_device))


def copy_between(source: Tensor, target: Tensor, target_storage: StorageType) -> None:
    if target.storage_type() != target_storage or source.storage_type() == target_storage:
        raise BadInput("host_tensor must be on the host, and device_tensor on the device")
    if (source.shape, source.dtype, source.layout) != (target.shape, target.dtype, target.layout):
        raise BadInput("the two tensors must have the same shape, dtype and layout")
    target._write(source._read())


def copy_host_to_device_tensor(host_tensor: Tensor, device_tensor: Tensor, cq_id: int | None = None) -> None:
    copy_between(host_tensor, device_tensor, StorageType.DEVICE)


def copy_device_to_host_tensor(
    device_tensor: Tensor, host_tensor: Tensor, blocking: bool = True, cq_id: int | None = None
) -> None:
    copy_between(device_tensor, host_tensor, StorageType.HOST)


def refuse_conversion(operation: str, tensor: Tensor, dtype: DataType | None) -> None:
    if dtype not in (None, tensor.dtype):
        raise Unsupported(f"ttnn.{operation} with another dtype is not implemented; give the dtype to from_torch")


def to_memory_config(tensor: Tensor, memory_config: MemoryConfig, dtype: DataType | None = None) -> Tensor:
    """Moves the stored bytes. It takes no cycles here."""
    refuse_conversion("to_memory_config", tensor, dtype)
    return tensor if memory_config == tensor.memory_config() else tensor._moved(tensor._live().device, memory_config)


def to_layout(
    tensor: Tensor,
    layout: Layout,
    dtype: DataType | None = None,
    memory_config: MemoryConfig | None = None,
    *,
    pad_value: float = 0.0,
) -> Tensor:
    refuse_conversion("to_layout", tensor, dtype)
    return tensor._in_layout(layout, pad_value, memory_config)


def full(
    shape: Sequence[int],
    fill_value: float,
    dtype: DataType | None = None,
    layout: Layout | None = None,
    device: Device | None = None,
    memory_config: MemoryConfig | None = None,
) -> Tensor:
    """On a device, a kernel writes it."""
    if device is None or (memory_config is not None and memory_config.buffer_type == BufferType.L1_SMALL):
        return written_by_host(shape, fill_value, dtype, layout, device, memory_config)
    layout = layout or (Layout.TILE if dtype in BLOCK_FLOAT_BITS else Layout.ROW_MAJOR)
    where = {"layout": layout, "device": device, "memory_config": memory_config}
    return _library.fill(shape, fill_value, dtype or DataType.BFLOAT16, **where)


def written_by_host(
    shape: Sequence[int],
    fill_value: float,
    dtype: DataType | None = None,
    layout: Layout | None = None,
    device: Device | None = None,
    memory_config: MemoryConfig | None = None,
) -> Tensor:
    dtype = dtype or DataType.BFLOAT16
    layout = layout or (Layout.TILE if dtype in BLOCK_FLOAT_BITS else Layout.ROW_MAJOR)
    spec = spec_of(shape, dtype, layout, memory_config)
    exact = isinstance(fill_value, int | np.integer) and _elements.host_type(dtype).kind in "iu"
    values = np.full(spec.shape, fill_value, np.int64 if exact else np.float32)
    padding = None if dtype in BLOCK_FLOAT_BITS else fill_value
    return Tensor._of(spec, _elements.store(values, spec, padding, None if exact else DataType.FLOAT32), device)


def zeros(
    shape: Sequence[int],
    dtype: DataType | None = None,
    layout: Layout | None = None,
    device: Device | None = None,
    memory_config: MemoryConfig | None = None,
) -> Tensor:
    return written_by_host(shape, 0, dtype, layout, device, memory_config)


def ones(
    shape: Sequence[int],
    dtype: DataType | None = None,
    layout: Layout | None = None,
    device: Device | None = None,
    memory_config: MemoryConfig | None = None,
) -> Tensor:
    return written_by_host(shape, 1, dtype, layout, device, memory_config)


def empty(
    shape: Sequence[int],
    dtype: DataType = DataType.BFLOAT16,
    layout: Layout = Layout.ROW_MAJOR,
    device: Device | None = None,
    memory_config: MemoryConfig = DRAM_MEMORY_CONFIG,
) -> Tensor:
    return allocate_tensor_on_device(shape, dtype, layout, device, memory_config)


def like(make: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def make_like(
        tensor: Tensor,
        dtype: DataType | None = None,
        layout: Layout | None = None,
        device: Device | None = None,
        memory_config: MemoryConfig | None = None,
    ) -> Tensor:
        where = device or tensor.device(), memory_config or tensor.memory_config()
        return make(tensor.shape, dtype or tensor.dtype, layout or tensor.layout, *where)

    return make_like


zeros_like = like(zeros)
empty_like = like(empty)


def get_memory_config(tensor: Tensor) -> MemoryConfig:
    return tensor.memory_config()


def is_sharded(tensor: Tensor) -> bool:
    return tensor.is_sharded()


def is_tensor_storage_on_device(tensor: Tensor) -> bool:
    return tensor.storage_type() == StorageType.DEVICE
