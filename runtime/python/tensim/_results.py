"""What a launch leaves behind, besides its tensors."""

from dataclasses import dataclass
from pathlib import Path

from ._diagnostics import Diagnostic, Json, diagnostics_in


@dataclass(frozen=True)
class Zone:
    """One `DeviceZoneScopedN` that ended."""

    name: str
    core: tuple[int, int]
    processor: str
    cycles: int


@dataclass(frozen=True, eq=False)
class Run:
    """One `generic_op`. `report` has the keys of a case in the JSON report of `tensim run`."""

    report: Json

    @property
    def cycles(self) -> int:
        """From the first kernel's start to the last one's end."""
        return int(self.report["cycles"])

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Errors, warnings and notes."""
        return diagnostics_in(self.report)

    @property
    def zones(self) -> tuple[Zone, ...]:
        return tuple(Zone(z["name"], tuple(z["core"]), z["processor"], z["cycles"]) for z in self.report["zones"])

    @property
    def kernels_built(self) -> int:
        """How many builds were not found in the cache."""
        return int(self.report["kernels_built"])

    @property
    def launch_file(self) -> Path | None:
        """Where the launch was captured, if it was."""
        return Path(self.report["launch_file"]) if "launch_file" in self.report else None

    def __repr__(self) -> str:
        return f"Run(cycles={self.cycles}, diagnostics={list(self.diagnostics)}, {len(self.zones)} zones)"
