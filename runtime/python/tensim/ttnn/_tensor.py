"""A tensor, on the host or on the device."""

from __future__ import annotations

import math
import weakref
from typing import Any

import numpy as np

from .._diagnostics import BadInput, Json, MissingName, Unsupported
from .._native import Array, call
from .._results import Run
from . import _elements
from ._enums import DataType, Layout, StorageType
from ._fields import instance
from ._specs import (
    BLOCK_FLOAT_BITS,
    MemoryConfig,
    Shape,
    TensorSpec,
    Tile,
    description_of,
    element_size,
    padded_shape_of,
    spec_of,
)
from .device import Device


def missing_operation(name: str) -> MissingName:
    return MissingName(
        f"{name} is not implemented in tensim, which runs your own kernels through generic_op and has few stock "
        "operations. It never puts torch's arithmetic in their place, since the bits would not be the card's."
    )


def refuse_mesh(name: str, value: object) -> None:
    if value is not None:
        raise Unsupported(f"{name} is not implemented: tensim models one chip")


class Buffer:
    """A tensor's place on the device. It is freed with its last reference."""

    def __init__(self, device: Device, facts: Json) -> None:
        self.device = device
        self.facts = facts
        self.free = weakref.finalize(self, call, "free", device=device._handle, tensor=self.facts["id"])
        self.free.atexit = False  # type: ignore[misc]
        self.last_run: Run | None = None


class Tensor:
    def __init__(
        self,
        tensor: Any,
        data_type: DataType | None = None,
        device: Device | None = None,
        layout: Layout | None = None,
        mem_config: MemoryConfig | None = None,
        tile: Tile | None = None,
        cq_id: int | None = None,
        pad_value: float | None = None,
        mesh_mapper: None = None,
        preserve_nan_values: bool = False,
        col_tilize: bool = False,
        enable_bfloat_opt: bool = False,
    ) -> None:
        """ttnn 0.81.1 converts on the host whatever `preserve_nan_values` and `enable_bfloat_opt` say, as here."""
        refuse_mesh("mesh_mapper", mesh_mapper)
        tensor = np.asarray(tensor) if isinstance(tensor, np.generic) else tensor
        _elements.type_name(tensor)
        dtype = _elements.default_dtype(tensor) if data_type is None else instance(DataType)(data_type)
        layout = layout or (Layout.TILE if dtype in BLOCK_FLOAT_BITS else Layout.ROW_MAJOR)
        if col_tilize:
            if dtype not in BLOCK_FLOAT_BITS or tensor.ndim < 2:
                raise BadInput("col_tilize needs bfloat8_b or bfloat4_b, and at least two dimensions")
            tensor = tensor.swapaxes(-1, -2)
        spec = spec_of(tensor.shape, dtype, layout, mem_config, tile)
        if pad_value and layout == Layout.ROW_MAJOR and padded_shape_of(spec) != spec.shape:
            raise Unsupported("pad_value is not implemented for the partial shards of a row-major tensor")
        self._hold(spec, _elements.store(tensor, spec, pad_value, DataType.FLOAT32 if col_tilize else None), device)

    def _hold(self, spec: TensorSpec, stored: Array | None, device: Device | None) -> None:
        self._spec = spec
        self._buffer = None
        if device is not None:
            self._buffer = Buffer(device, instance(Device)(device)._call("allocate", tensor=description_of(spec)))
        self._stored: Array | None = None
        if stored is not None:
            self._write(stored)

    @classmethod
    def _of(cls, spec: TensorSpec, stored: Array | None, device: Device | None) -> Tensor:
        tensor = cls.__new__(cls)
        tensor._hold(spec, stored, device)
        return tensor

    @classmethod
    def _over(cls, spec: TensorSpec, buffer: Buffer) -> Tensor:
        tensor = cls._of(spec, None, None)
        tensor._buffer = buffer
        return tensor

    def _live(self) -> Buffer:
        if self._buffer is None:
            raise BadInput("the tensor is on the host; give from_torch a device, or call to_device")
        if not self.is_allocated():
            raise BadInput("the tensor is not allocated: it was deallocated, or its device was closed")
        return self._buffer

    def _write(self, stored: Array) -> None:
        if self._buffer is None:
            self._stored = stored  # It is never changed in place, so tensors may share it.
        else:
            self._live().device._call("write", source=stored, tensor=self._buffer.facts["id"])

    def _read(self) -> Array:
        if self._stored is not None:
            return self._stored
        buffer, stored = self._live(), _elements.empty_store(self._spec)
        buffer.device._call("read", target=stored, tensor=buffer.facts["id"])
        return stored

    def _moved(self, device: Device | None, memory: MemoryConfig | None) -> Tensor:
        return Tensor._of(spec_of(self.shape, self.dtype, self.layout, memory), self._read(), device)

    def _in_layout(self, layout: Layout, pad_value: float | None = None, memory: MemoryConfig | None = None) -> Tensor:
        if instance(Layout)(layout) == self.layout:
            return self
        if self._buffer is None:
            spec = spec_of(self.shape, self.dtype, layout, self.memory_config())
            return Tensor._of(spec, _elements.store(self.to_numpy(), spec, pad_value), None)
        from . import _library  # It needs this module.

        if layout == Layout.TILE:
            return _library.tilize(self, pad_value or 0, memory_config=memory, as_ttnn=True)
        return _library.operate("untilize", [self], memory_config=memory, as_ttnn=True)

    def _combined(self, name: str, other: Tensor | float) -> Tensor:
        from . import _stock  # It needs this module.

        return getattr(_stock, name)(self, other)  # type: ignore[no-any-return]

    def __add__(self, other: Tensor | float) -> Tensor:
        return self._combined("add", other)

    def __sub__(self, other: Tensor | float) -> Tensor:
        return self._combined("subtract", other)

    def __mul__(self, other: Tensor | float) -> Tensor:
        return self._combined("multiply", other)

    __radd__ = __add__
    __rmul__ = __mul__
    __array_priority__ = 100  # Or a number of numpy's on the left would do the arithmetic on the host.

    @property
    def spec(self) -> TensorSpec:
        return self._spec

    @property
    def shape(self) -> Shape:
        return self._spec.shape

    @property
    def padded_shape(self) -> Shape:
        return padded_shape_of(self._spec)

    @property
    def dtype(self) -> DataType:
        return self._spec.dtype

    @property
    def layout(self) -> Layout:
        return self._spec.layout

    @property
    def tile(self) -> Tile:
        return self._spec.tile

    def get_dtype(self) -> DataType:
        return self.dtype

    def get_layout(self) -> Layout:
        return self.layout

    def get_tile(self) -> Tile:
        return self.tile

    def memory_config(self) -> MemoryConfig:
        return self._spec.memory_config

    def volume(self) -> int:
        """With the padding."""
        return math.prod(self.padded_shape)

    def logical_volume(self) -> int:
        return math.prod(self.shape)

    def element_size(self) -> int:
        return element_size(self.dtype)

    def device(self) -> Device | None:
        return None if self._buffer is None else self._buffer.device

    def storage_type(self) -> StorageType:
        return StorageType.HOST if self._buffer is None else StorageType.DEVICE

    def is_sharded(self) -> bool:
        return self._buffer is not None and self.memory_config().is_sharded()

    def is_allocated(self) -> bool:
        return self._buffer is None or (self._buffer.free.alive and self._buffer.device._is_open)

    def buffer_address(self) -> int:
        return int(self._live().facts["address"])

    def buffer_page_size(self) -> int:
        return int(self._live().facts["page_bytes"])

    def buffer_aligned_page_size(self) -> int:
        return int(self._live().facts["page_stride"])

    def buffer_num_pages(self) -> int:
        return int(self._live().facts["pages"])

    def deallocate(self, force: bool = False) -> None:
        """No two tensors share a buffer here, so `force` makes no difference."""
        if self._buffer is not None:
            self._buffer.free()

    def to(self, device: Device | Layout, mem_config: MemoryConfig | None = None, cq_id: int | None = None) -> Tensor:
        if isinstance(device, Layout):
            return self._in_layout(device)
        return self if self._buffer is not None else self._moved(device, mem_config or self.memory_config())

    def cpu(self, blocking: bool = True, cq_id: int | None = None) -> Tensor:
        return self if self._buffer is None else self._moved(None, self.memory_config())

    def to_numpy(self, mesh_composer: None = None) -> Array:
        """bfloat16 comes as that of ml_dtypes, and block floats as float32."""
        refuse_mesh("mesh_composer", mesh_composer)
        return _elements.elements_in(self._read(), self._spec)

    def to_torch(self, mesh_composer: None = None) -> Any:
        return _elements.as_torch(self.to_numpy(mesh_composer))

    def to_torch_with_padded_shape(self) -> Any:
        if self.layout == Layout.ROW_MAJOR and self.padded_shape != self.shape:
            raise Unsupported("the padding of a row-major tensor's partial shards cannot be read")
        return _elements.as_torch(_elements.elements_in(self._read(), self._spec, padded=True))

    def to_list(self) -> Any:
        elements = self.to_numpy()
        return (elements.astype(np.float32) if self.dtype == DataType.BFLOAT16 else elements).tolist()

    def item(self) -> Any:
        if self.logical_volume() != 1:
            raise BadInput(f"item() needs a tensor of one element, and this has {self.logical_volume()}")
        return np.array(self.to_list()).item()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.asarray(self.to_numpy(), dtype)

    def __repr__(self) -> str:
        values = np.array2string(self.to_numpy(), prefix="ttnn.Tensor(") if self.is_allocated() else "<deallocated>"
        return f"ttnn.Tensor({values}, shape={self.shape}, dtype={self.dtype}, layout={self.layout})"

    def __hash__(self) -> int:
        return id(self)


def refuse_operators() -> None:
    def refusal(name: str) -> Any:
        def refuse(*arguments: object) -> None:
            raise missing_operation(f"ttnn.Tensor.{name}")

        return refuse

    binary = [side + name for name in ("truediv", "matmul", "pow") for side in ("", "r")]
    for name in (*binary, "rsub", "neg", "eq", "ne", "lt", "le", "gt", "ge", "getitem"):
        setattr(Tensor, f"__{name}__", refusal(f"__{name}__"))


refuse_operators()


class TensorAccessorArgs:
    def __init__(self, tensor: Tensor) -> None:
        self._words: list[int] = tensor._live().facts["accessor"]

    def get_compile_time_args(self) -> list[int]:
        return list(self._words)

    def get_common_runtime_args(self) -> list[int]:
        """Python has no way to move any of the words to run time."""
        return []
