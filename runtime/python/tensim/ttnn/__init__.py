"""ttnn's interface for launching your own kernels, on a model of a Blackhole p150."""

from ._names import *  # noqa: F403
from ._names import __all__ as __all__
from ._tensor import missing_operation as _missing_operation


def __getattr__(name: str) -> object:
    raise _missing_operation(f"ttnn.{name}")
