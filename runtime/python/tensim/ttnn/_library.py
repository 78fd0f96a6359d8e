"""Calls the kernel library of runtime/ops, for `tensim.ops` and for the stock operations."""

import numbers
import operator
import struct
from collections.abc import Sequence
from typing import Any

import numpy as np

from .._diagnostics import BadInput, Json, Unsupported
from . import _elements
from ._enums import BufferType, DataType, Layout
from ._fields import instance
from ._launch import conclude_run, launch
from ._specs import BLOCK_FLOAT_BITS, MemoryConfig, description_of, spec_of
from ._tensor import Buffer, Tensor
from .device import Device

Operand = Tensor | float
Dims = int | Sequence[int] | None


def number_bits(value: float) -> int:
    if not isinstance(value, numbers.Real | np.bool_) and getattr(value, "dtype", None) != _elements.BFLOAT16:
        raise TypeError(f"expected a ttnn tensor or a number, not {type(value).__name__}")
    return int.from_bytes(struct.pack("<d", value), "little")


def element_bits(value: float, dtype: DataType) -> int:
    """One element, converted as ttnn converts the value of a fill. Block floats stay float32."""
    number_bits(value)
    exact = isinstance(value, int | np.integer) and _elements.host_type(dtype).kind in "iu"
    with np.errstate(all="ignore"):
        element = _elements.host_cast(np.array([value], np.int64 if exact else np.float32), dtype)
    return int.from_bytes(element.tobytes(), "little")


def dims_of(dim: Dims) -> list[int]:
    dims = [] if dim is None else [operator.index(one) for one in (dim if isinstance(dim, Sequence) else [dim])]
    if any(abs(one) >= 2**31 for one in dims):
        raise BadInput(f"dim: {dim} is out of range")
    return dims


def extents_of(name: str, shape: Sequence[int] | None) -> list[int] | None:
    extents = None if shape is None else [operator.index(extent) for extent in shape]
    if extents and min(extents) < 0:
        raise BadInput(f"{name}: {extents} has a negative number")
    return extents


def device_of(name: str, tensors: Sequence[Tensor]) -> Device:
    if not tensors:
        raise BadInput(f"{name} needs at least one tensor")
    devices = [tensor._live().device for tensor in tensors]
    if any(device is not devices[0] for device in devices):
        raise BadInput(f"the tensors of {name} are on different devices")
    if name not in ("tilize", "untilize") and any(tensor.dtype == DataType.INT8 for tensor in tensors):
        raise Unsupported(f"{name} of int8 is not implemented")
    return devices[0]


def result_of(made: Json, device: Device, dtype: DataType | None, memories: Sequence[MemoryConfig]) -> Tensor:
    buffer = Buffer(device, made["facts"])
    interleaved = MemoryConfig(buffer_type=memories[0].buffer_type if memories else BufferType.DRAM)
    memory = next(memory for memory in memories if memory.is_sharded()) if made["sharded"] else interleaved
    dtype = dtype if dtype == DataType.INT8 else DataType[made["dtype"].upper()]
    layout = Layout.TILE if made["tiled"] else Layout.ROW_MAJOR
    return Tensor._over(spec_of(made["shape"], dtype, layout, memory), buffer)


def operate(
    name: str,
    operands: Sequence[Operand],
    *,
    device: Device | None = None,
    dtype: DataType | None = None,
    layout: Layout | None = None,
    memory_config: MemoryConfig | None = None,
    output_tensor: Tensor | None = None,
    **arguments: Any,
) -> Tensor:
    """Arguments that are None are left to the library."""
    described = [
        {"tensor": one._live().facts["id"]} if isinstance(one, Tensor) else {"number": number_bits(one)}
        for one in operands
    ]
    tensors = [one for one in (*operands, output_tensor) if isinstance(one, Tensor)]
    device = instance(Device)(device or device_of(name, tensors))
    memories = [memory_config] if memory_config else [tensor.memory_config() for tensor in tensors]
    if memories and memories[0].buffer_type == BufferType.L1_SMALL:
        raise Unsupported(f"{name} with a result in L1_SMALL is not implemented; give another memory_config")
    if memory_config is not None:
        arguments["memory_of"] = description_of(spec_of([], DataType.BFLOAT16, Layout.TILE, memory_config))
    if dtype is not None:
        arguments["dtype_of"] = description_of(spec_of([], dtype, Layout.TILE, None))
    if layout is not None:
        arguments["layout"] = instance(Layout)(layout).name.lower()
    if output_tensor is not None:
        arguments["output_tensor"] = instance(Tensor)(output_tensor)._live().facts["id"]
    given = {key: value for key, value in arguments.items() if value is not None}
    run, interruption = launch(device, "operate", name=name, operands=described, **given)
    result = output_tensor
    if (made := run.report.pop("result", None)) and result is None:
        result = result_of(made, device, dtype or (tensors[0].dtype if tensors else None), memories)
    conclude_run(run, interruption, [tensor._live() for tensor in (*tensors, result) if tensor is not None])
    assert result is not None
    return result


def tilize(tensor: Tensor, pad_value: float, **arguments: Any) -> Tensor:
    dtype = instance(Tensor)(tensor).dtype
    return operate("tilize", [tensor], bits=element_bits(pad_value, dtype), **arguments)


def fill(shape: Sequence[int], value: float, dtype: DataType, **arguments: Any) -> Tensor:
    if dtype in BLOCK_FLOAT_BITS:
        arguments["layout"] = arguments.get("layout") or Layout.TILE
    return operate(
        "fill", [], shape=extents_of("shape", shape), bits=element_bits(value, dtype), dtype=dtype, **arguments
    )


def reduce(name: str, tensor: Tensor, dim: Dims, keepdim: bool, scalar: float = 1.0, **arguments: Any) -> Tensor:
    given: dict[str, Any] = {"dim": dims_of(dim), "keepdim": bool(keepdim), "scalar": number_bits(scalar)}
    return operate(name, [instance(Tensor)(tensor)], **given, **arguments)
