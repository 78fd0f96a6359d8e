"""The kernel library, with its choices open. Tensors are those of `tensim.ttnn`, and must be on the device.

`tensim.last_run()` then has the cycles of all the launches of a call, and `plan`, which says how each was divided.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypedDict

from .ttnn import _library
from .ttnn._enums import DataType, Layout, MathFidelity
from .ttnn._fields import instance
from .ttnn._library import Dims, Operand
from .ttnn._specs import MemoryConfig
from .ttnn._tensor import Tensor
from .ttnn.device import Device

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["add", "fill", "matmul", "max", "mean", "multiply", "scaled_sum", "subtract", "sum", "tilize", "untilize"]

Unit = Literal["fpu", "sfpu"]
Form = Literal["packer", "staged", "movement"]


class Choices(TypedDict, total=False):
    """What every operation takes. The planner decides whatever is not given."""

    memory_config: MemoryConfig | None
    split: Literal["height", "width", "both"] | None
    block: int | None
    cores: int | None
    tune: bool


def _checked(choices: Choices) -> Choices:
    if unknown := choices.keys() - Choices.__annotations__.keys():
        raise TypeError(f"there is no argument {min(unknown)}; the choices are {', '.join(Choices.__annotations__)}")
    return choices


def tilize(
    tensor: Tensor,
    *,
    start: Sequence[int] | None = None,
    shape: Sequence[int] | None = None,
    pad_value: float = 0,
    form: Form | None = None,
    **choices: "Unpack[Choices]",
) -> Tensor:
    """Tilizes the window of `shape` from `start`, whose last two dimensions may reach past the tensor."""
    start, shape = _library.extents_of("start", start), _library.extents_of("shape", shape)
    return _library.tilize(tensor, pad_value, start=start, shape=shape, form=form, **_checked(choices))


def untilize(tensor: Tensor, *, form: Form | None = None, **choices: "Unpack[Choices]") -> Tensor:
    """Drops the padding. No bit changes, except that block floats become bfloat16."""
    return _library.operate("untilize", [instance(Tensor)(tensor)], form=form, **_checked(choices))


def fill(
    shape: Sequence[int],
    value: float,
    device: Device,
    *,
    dtype: DataType = DataType.BFLOAT16,
    layout: Layout | None = None,
    **choices: "Unpack[Choices]",
) -> Tensor:
    """Without a `layout`, a vector is row-major and anything else is tiled."""
    return _library.fill(shape, value, dtype, device=instance(Device)(device), layout=layout, **_checked(choices))


def sum(
    tensor: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    layout: Layout | None = None,
    **choices: "Unpack[Choices]",
) -> Tensor:
    """Without a `layout`, the result's is inferred from its shape."""
    return _library.reduce("sum", tensor, dim, keepdim, layout=layout, **_checked(choices))


def mean(
    tensor: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    layout: Layout | None = None,
    **choices: "Unpack[Choices]",
) -> Tensor:
    return _library.reduce("mean", tensor, dim, keepdim, layout=layout, **_checked(choices))


def max(
    tensor: Tensor,
    dim: Dims = None,
    keepdim: bool = False,
    *,
    layout: Layout | None = None,
    **choices: "Unpack[Choices]",
) -> Tensor:
    return _library.reduce("max", tensor, dim, keepdim, layout=layout, **_checked(choices))


def add(
    a: Operand, b: Operand, *, unit: Unit | None = None, dtype: DataType | None = None, **choices: "Unpack[Choices]"
) -> Tensor:
    """The operands are broadcast. Without a `unit`, it is the one that ttnn takes."""
    return _library.operate("add", [a, b], unit=unit, dtype=dtype, **_checked(choices))


def subtract(
    a: Operand, b: Operand, *, unit: Unit | None = None, dtype: DataType | None = None, **choices: "Unpack[Choices]"
) -> Tensor:
    return _library.operate("subtract", [a, b], unit=unit, dtype=dtype, **_checked(choices))


def multiply(
    a: Operand, b: Operand, *, unit: Unit | None = None, dtype: DataType | None = None, **choices: "Unpack[Choices]"
) -> Tensor:
    return _library.operate("multiply", [a, b], unit=unit, dtype=dtype, **_checked(choices))


def scaled_sum(
    g0: Operand,
    g1: Operand,
    g2: Operand,
    scale: Operand,
    *,
    units: Sequence[Unit] = ("fpu", "fpu", "sfpu"),
    dtype: DataType | None = None,
    **choices: "Unpack[Choices]",
) -> Tensor:
    """`(g0 + g1 + g2) * scale` in one launch, with each step on its unit and rounded to the result's dtype."""
    return _library.operate("scaled_sum", [g0, g1, g2, scale], units=list(units), dtype=dtype, **_checked(choices))


def matmul(
    a: Tensor,
    b: Tensor,
    *,
    math_fidelity: MathFidelity = MathFidelity.HiFi4,
    fp32_dest_acc_en: bool = True,
    dtype: DataType | None = None,
    **choices: "Unpack[Choices]",
) -> Tensor:
    """`[..., M, K]` times `[K, N]` or `[..., K, N]`, each of which is multicast along a line of cores."""
    operands = [instance(Tensor)(a), instance(Tensor)(b)]
    fidelity, wide = instance(MathFidelity)(math_fidelity).value, bool(fp32_dest_acc_en)
    return _library.operate("matmul", operands, fidelity=fidelity, fp32_dest=wide, dtype=dtype, **_checked(choices))
