"""Probes of the FPU, whose operands are in CBs 0 and 1."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Random, Tiles, Words

TO_A = "EltwiseBinaryReuseDestType::DEST_TO_SRCA"
TO_B = "EltwiseBinaryReuseDestType::DEST_TO_SRCB"


def ones(_: Random, count: int) -> Words:
    return np.full(count, 0x3F800000, np.uint32)


def near_underflow(random: Random, count: int) -> Words:
    return random.floats(-66, -56, count)


@dataclass(frozen=True)
class Case:
    """`steps` runs between acquire and commit for `t` from 0 to `rounds`, and `slots` are packed each time."""

    name: str
    init: str
    steps: str
    slots: Sequence[int] = (0,)
    rounds: int = 8
    uninit: str = ""

    def body(self) -> str:
        packs = "".join(f"pack_tile({slot}, 16); " for slot in self.slots)
        return f"""{self.init};
    for (uint32_t t = 0; t < {self.rounds}; ++t) {{
        tile_regs_acquire(); {self.steps}; tile_regs_commit();
        cb_reserve_back(16, {len(self.slots)});
        tile_regs_wait(); {packs}tile_regs_release();
        cb_push_back(16, {len(self.slots)});
    }}
    {self.uninit};"""


@dataclass(frozen=True)
class Setting:
    name: str
    inputs: Sequence[Tiles]
    output: Tiles
    config: Mapping[str, Any] = field(default_factory=dict)
    defines: Mapping[str, str] = field(default_factory=dict)

    def probes(self, headers: str, cases: Iterable[Case]) -> list[Probe]:
        return [self.probe(headers, f"{case.name}_{self.name}", [case], "") for case in cases]

    def alone(self, headers: str, cases: Sequence[Case], startup: str = "(0, 1, 16)") -> list[Probe]:
        """One probe for all the cases, for operands of different shapes, which need their own startup."""
        return [self.probe(headers, self.name, cases, f"compute_kernel_hw_startup{startup};")]

    def probe(self, headers: str, name: str, cases: Sequence[Case], startup: str) -> Probe:
        body = startup + "\n    ".join(case.body() for case in cases)
        output = Tiles(self.output.dtype, sum(case.rounds * len(case.slots) for case in cases), shape=self.output.shape)
        return Probe(name, headers.split(), body, self.inputs, output, self.config, (), self.defines, bool(startup))
