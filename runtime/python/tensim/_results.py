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


@dataclass(frozen=True)
class Bottleneck:
    """What limits a launch. It prints as its sentence, and its fields are those of the JSON report."""

    sentence: str
    bound: str
    core: tuple[int, int]
    processor: str
    activity: str
    file: str
    line: int
    share: float
    resource: str
    resource_share: float

    def __str__(self) -> str:
        return self.sentence


@dataclass(frozen=True, eq=False)
class Run:
    """One `generic_op`, or one operation. `report` has the keys of a case in the JSON report of `tensim run`."""

    report: Json

    @property
    def cycles(self) -> int:
        """From the first kernel's start to the last one's end."""
        return int(self.report["cycles"])

    @property
    def microseconds(self) -> float:
        return float(self.report["microseconds"])

    @property
    def bottleneck(self) -> Bottleneck | None:
        """None if the launch did not run to its end."""
        found = self.report.get("bottleneck")
        return Bottleneck(**{**found, "core": tuple(found["core"])}) if found else None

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
    def plan(self) -> str | None:
        """How an operation of the kernel library was divided, as `tensim plan` says it."""
        return self.report.get("plan")

    @property
    def launch_file(self) -> Path | None:
        """Where the launch was captured, if it was."""
        return Path(self.report["launch_file"]) if "launch_file" in self.report else None

    def __repr__(self) -> str:
        return f"Run(cycles={self.cycles}, diagnostics={list(self.diagnostics)}, {len(self.zones)} zones)"
