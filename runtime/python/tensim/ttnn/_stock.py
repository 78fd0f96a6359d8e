"""ttnn's stock arithmetic, on the kernel library. Each call gives ttnn's bits, or says that it cannot."""

from typing import Any, Protocol

import numpy as np

from .._diagnostics import BadInput, Unsupported
from . import _elements, _library
from ._enums import DataType, Layout
from ._library import Dims, Operand
from ._specs import MemoryConfig
from ._tensor import Tensor


def refuse_given(name: str, **arguments: object) -> None:
    for key, value in arguments.items():
        if value is not None and value not in ((), []):
            raise Unsupported(f"ttnn.{name} with {key} is not implemented")


class Reduction(Protocol):
    def __call__(
        self,
        input_tensor: Tensor,
        dim: Dims = None,
        keepdim: bool = False,
        memory_config: MemoryConfig | None = None,
        compute_kernel_config: None = None,
        scalar: float = 1.0,
        correction: bool | None = None,
        sub_core_grids: None = None,
        fast_and_approximate_mode: bool = False,
        output_layout: Layout | None = None,
    ) -> Tensor: ...


def reduction(name: str) -> Reduction:
    def reduce(
        input_tensor: Tensor,
        dim: Dims = None,
        keepdim: bool = False,
        memory_config: MemoryConfig | None = None,
        compute_kernel_config: None = None,
        scalar: float = 1.0,
        correction: bool | None = None,
        sub_core_grids: None = None,
        fast_and_approximate_mode: bool = False,
        output_layout: Layout | None = None,
    ) -> Tensor:
        """As in ttnn, `correction` has no effect."""
        refuse_given(name, compute_kernel_config=compute_kernel_config, sub_core_grids=sub_core_grids)
        settings = {"memory_config": memory_config, "layout": output_layout, "fast": bool(fast_and_approximate_mode)}
        return _library.reduce(name, input_tensor, dim, keepdim, scalar, as_ttnn=True, **settings)

    reduce.__name__ = reduce.__qualname__ = name
    return reduce


class Arithmetic(Protocol):
    def __call__(
        self,
        input_tensor_a: Operand,
        input_tensor_b: Operand,
        *,
        dtype: DataType | None = None,
        memory_config: MemoryConfig | None = None,
        output_tensor: Tensor | None = None,
        fast_and_approximate_mode: bool | None = None,
        **others: Any,
    ) -> Tensor: ...


UNMODELLED = (
    "activations",
    "input_tensor_a_activations",
    "input_tensor_b_activations",
    "sub_core_grids",
    "sub_device_id",
)


def arithmetic(name: str) -> Arithmetic:
    def combine(
        input_tensor_a: Operand,
        input_tensor_b: Operand,
        *,
        dtype: DataType | None = None,
        memory_config: MemoryConfig | None = None,
        output_tensor: Tensor | None = None,
        fast_and_approximate_mode: bool | None = None,
        **others: Any,
    ) -> Tensor:
        if unknown := others.keys() - set(UNMODELLED):
            raise TypeError(f"ttnn.{name} has no argument {min(unknown)}")
        refuse_given(name, **others)
        operands = (input_tensor_a, input_tensor_b)
        dtypes = [tensor.dtype for tensor in (output_tensor, *operands) if isinstance(tensor, Tensor)]
        if name == "multiply":
            counts = any(_elements.host_type(one).kind in "iu" for one in dtypes)
            if counts and any(isinstance(one, float | np.floating) for one in operands):
                raise Unsupported("ttnn.multiply of integers by a float, which makes float32, is not implemented")
        elif fast_and_approximate_mode is False and dtypes and (dtype or dtypes[0]) != DataType.BFLOAT16:
            raise BadInput(f"as in ttnn, {name} takes fast_and_approximate_mode=False only for a bfloat16 result")
        where = {"dtype": dtype, "memory_config": memory_config, "output_tensor": output_tensor}
        return _library.operate(name, operands, fast=fast_and_approximate_mode, **where)  # type: ignore[arg-type]

    combine.__name__ = combine.__qualname__ = name
    return combine


sum = reduction("sum")
mean = reduction("mean")
max = reduction("max")
add = arithmetic("add")
subtract = sub = arithmetic("subtract")
multiply = mul = arithmetic("multiply")
