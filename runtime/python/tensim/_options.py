"""The settings that ttnn has no argument for. They hold for the whole process."""

import contextlib
import json
import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

from ._native import call

if TYPE_CHECKING:
    from typing_extensions import Unpack

# How `python -m tensim` reaches the processes that its script starts.
INHERITED = "TENSIM_PYTHON_OPTIONS"


class Options(TypedDict, total=False):
    """docs/python.md says what each does. None puts one back to its default."""

    grid: Sequence[int] | None
    checks: bool | None
    seed: int | None
    suppress: Sequence[str] | None
    error: Sequence[str] | None
    strict: bool | None
    max_cycles: int | None
    rounding_summary: bool | None
    stop_on_nonfinite: bool | None
    timing_only: bool | None
    threads: int | None
    explainable: bool | None


current: dict[str, Any] = json.loads(os.environ.get(INHERITED) or "{}")


def configure(**settings: "Unpack[Options]") -> None:
    """Changes settings from now on. `grid` is read when a device is opened, and the others at each launch."""
    if unknown := settings.keys() - Options.__annotations__.keys():
        raise TypeError(f"there is no option {min(unknown)}; they are {', '.join(Options.__annotations__)}")
    wanted = {name: value for name, value in {**current, **settings}.items() if value is not None}
    call("check_options", options=wanted)
    current.clear()
    current.update(wanted)


@contextlib.contextmanager
def options(**settings: "Unpack[Options]") -> Iterator[None]:
    """The same as `configure`, until the `with` block ends."""
    before = dict(current)
    configure(**settings)
    try:
        yield
    finally:
        current.clear()
        current.update(before)
