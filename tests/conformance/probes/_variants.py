"""Several calls in one probe, so that few kernels cover many arguments."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tests.conformance.probe import Probe, sfpu
from tests.conformance.probe_data import Tiles

FORMATS = {
    "bfloat16": "DataFormat::Float16_b",
    "float32": "DataFormat::Float32",
    "bfloat8_b": "DataFormat::Bfp8_b",
    "bfloat4_b": "DataFormat::Bfp4_b",
    "int32": "DataFormat::Int32",
    "uint32": "DataFormat::UInt32",
    "uint16": "DataFormat::UInt16",
    "uint8": "DataFormat::UInt8",
}
RELATIONS = ("eq", "ne", "lt", "gt", "le", "ge")


def float_bits(value: float) -> str:
    return f"{int(np.float32(value).view(np.uint32)):#x}u"


def word(value: int) -> str:
    return f"{value & 0xFFFFFFFF:#x}u"


def at_run_time(argument: str) -> str:
    """The card's compiler picks other instructions for a constant."""
    return f"[] {{ volatile uint32_t hidden = {argument}; return hidden; }}()"


def in_turn(
    name: str, headers: str, steps: Iterable[tuple[str, str]], inputs: Sequence[Tiles], **settings: Any
) -> Probe:
    """Runs each init and call over all the inputs. Their outputs follow one another."""
    parts = [sfpu(name, headers, init, call, inputs, **settings) for init, call in steps]
    output = replace(parts[0].output, count=sum(part.output.count for part in parts))
    return replace(parts[0], body="\n    ".join(part.body for part in parts), output=output)


def with_scalars(
    name: str, headers: str, init: str, function: str, scalars: Iterable[str], tiles: Tiles, **settings: Any
) -> Probe:
    return in_turn(name, headers, [(init, f"{function}(0, {scalar})") for scalar in scalars], [tiles], **settings)
