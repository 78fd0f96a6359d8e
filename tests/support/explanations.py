"""What the tests of `tensim explain` and `tensim rounding` share."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tests.support.launch import ROOT

EXAMPLE = ROOT / "examples" / "rounding" / "rounding.json"


def recorded(tensor: str) -> NDArray[Any]:
    """The example's inputs, and what ttsim made of them."""
    return np.asarray(np.load(EXAMPLE.with_name(f"{tensor}.npy")))


def values_of(bfloat16: ArrayLike) -> NDArray[np.float64]:
    return (np.asarray(bfloat16).astype(np.uint32) << 16).view(np.float32).astype(np.float64)


def bits_of(values: ArrayLike) -> NDArray[np.uint16]:
    """Cut to bfloat16."""
    return (np.asarray(values, np.float32).view(np.uint32) >> 16).astype(np.uint16)


def output_of(tensim: Any, *arguments: str | Path, code: int = 0) -> str:
    process = tensim.start(*arguments)
    text: str = process.communicate(timeout=600)[0]
    if process.returncode != code:
        raise AssertionError(f"exit status {process.returncode}:\n{text}")
    return text
