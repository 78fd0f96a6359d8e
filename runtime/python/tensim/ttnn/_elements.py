"""Between the arrays of torch or numpy and a tensor's stored bytes, with the roundings of ttnn's `from_torch`."""

import importlib
import math
import sys
from typing import Any

import ml_dtypes
import numpy as np

from .._diagnostics import BadInput
from .._native import Array, call
from ._enums import DataType, Layout
from ._specs import BLOCK_FLOAT_BITS, TILE_SIZE, TensorSpec, description_of, padded_shape_of, spec_of, tile_size

BFLOAT16: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
# By the name that numpy and torch share.
SAME_TYPE = {
    name: DataType[name.upper()] for name in ("bfloat16", "float32", "int32", "uint32", "uint16", "uint8", "int8")
} | {"bool": DataType.UINT8}
DEFAULT_TYPE = SAME_TYPE | {"int64": DataType.UINT32, "uint64": DataType.UINT32, "int16": DataType.UINT16}


def host_type(dtype: DataType) -> np.dtype[Any]:
    if dtype == DataType.BFLOAT16:
        return BFLOAT16
    return np.dtype("float32" if dtype in BLOCK_FLOAT_BITS else dtype.name.lower())


def is_torch(source: object) -> bool:
    return "torch" in sys.modules and isinstance(source, getattr(sys.modules["torch"], "Tensor", ()))


def type_name(source: Any) -> str:
    if is_torch(source):
        return str(source.dtype).removeprefix("torch.")
    if not isinstance(source, np.ndarray) or source.dtype.kind not in "biufV" or source.dtype.name.startswith("void"):
        found = f"an array of {source.dtype}" if isinstance(source, np.ndarray) else type(source).__name__
        raise TypeError(f"expected a torch tensor or a numpy array of real numbers, not {found}")
    return str(source.dtype.name)


def default_dtype(source: Any) -> DataType:
    name = type_name(source)
    if name not in DEFAULT_TYPE:
        raise BadInput(f"ttnn has no dtype for {name}; give one, as in dtype=ttnn.bfloat16")
    return DEFAULT_TYPE[name]


def framework_cast(source: Any, dtype: DataType) -> Array:
    """The conversion that ttnn leaves to the array's own library."""
    wanted = host_type(dtype)
    if is_torch(source):
        torch = sys.modules["torch"]
        flat = source.detach().cpu().to(getattr(torch, wanted.name)).resolve_neg().reshape(-1)
        raw = torch.empty(flat.shape, dtype=flat.dtype).copy_(flat).view(torch.uint8).numpy()
        return np.asarray(raw).view(wanted).reshape(tuple(source.shape))
    array = np.asarray(source)
    if array.dtype == wanted:
        return array
    if wanted == BFLOAT16:
        return host_cast(array.astype(np.float32), dtype)
    return (array if wanted.kind == "f" else array.astype(np.int64)).astype(wanted)


def host_cast(array: Array, dtype: DataType) -> Array:
    """The conversion that ttnn makes itself."""
    wanted = host_type(dtype)
    if array.dtype == wanted:
        return array
    if wanted == BFLOAT16:
        floats = array.astype(np.float32, copy=False)
        return np.where(np.isnan(floats), np.uint16(0x7FC0), floats.astype(wanted).view(np.uint16)).view(wanted)
    if wanted.kind == "f" or array.dtype.kind in "iu":
        return array.astype(wanted)
    floats = array.astype(np.float64)
    # What does not fit is undefined in C++. These are the results of x86's scalar instructions.
    limit = 2.0**63 if dtype == DataType.UINT32 else 2.0**31
    whole = np.where(np.abs(floats) < limit, floats, -limit).astype(np.int64)
    saturates = dtype in (DataType.UINT16, DataType.UINT8)
    return np.asarray(np.clip(whole, 0, np.iinfo(wanted).max) if saturates else whole).astype(wanted)


def first_dtype(source: Any, spec: TensorSpec) -> DataType:
    """ttnn goes by way of bfloat16 to a block float if it lacks the source's type, or if the tensor is sharded."""
    same = SAME_TYPE.get(type_name(source))
    if same is None or (spec.memory_config.is_sharded() and tile_size(same) != tile_size(spec.dtype)):
        return DataType.BFLOAT16 if spec.dtype in BLOCK_FLOAT_BITS else spec.dtype
    return same


def empty_store(spec: TensorSpec) -> Array:
    """A host tensor holds the bytes of its tiles, or else its elements."""
    if spec.layout == Layout.ROW_MAJOR:
        return np.empty(spec.shape, host_type(spec.dtype))
    return np.empty(math.prod(padded_shape_of(spec)) // TILE_SIZE**2 * tile_size(spec.dtype), np.uint8)


def convert_tiles(operation: str, spec: TensorSpec, elements: Array, source: Array, target: Array) -> Array:
    if target.size:
        call(operation, source, target, tensor=description_of(spec_of(elements.shape, spec.dtype, spec.layout, None)))
    return target


def store(source: Any, spec: TensorSpec, pad_value: float | None = None, first: DataType | None = None) -> Array:
    first = first or first_dtype(source, spec)
    with np.errstate(all="ignore"):
        elements = framework_cast(source, first)
        padded_shape = padded_shape_of(spec)
        if spec.layout == Layout.TILE and pad_value is not None and padded_shape != spec.shape:
            elements = elements.reshape(spec.shape.to_rank(padded_shape.rank))
            padded = np.full(padded_shape, host_cast(np.array([pad_value], np.float32), first))
            padded[tuple(map(slice, elements.shape))] = elements
            elements = padded
        elements = host_cast(elements, spec.dtype)
    if spec.layout == Layout.ROW_MAJOR:
        return np.array(elements, order="C")
    return convert_tiles("tilize", spec, elements, elements, empty_store(spec))


def elements_in(stored: Array, spec: TensorSpec, padded: bool = False) -> Array:
    if spec.layout == Layout.ROW_MAJOR:
        return stored.copy()
    elements = np.empty(padded_shape_of(spec) if padded else spec.shape, host_type(spec.dtype))
    return convert_tiles("untilize", spec, elements, stored, elements)


def as_torch(elements: Array) -> Any:
    """Without torch, the array itself."""
    try:
        torch = importlib.import_module("torch")
    except ModuleNotFoundError as missing:
        if missing.name != "torch":
            raise
        return elements
    if elements.dtype == BFLOAT16:
        return torch.from_numpy(elements.view(np.int16)).view(torch.bfloat16)
    return torch.from_numpy(elements)
