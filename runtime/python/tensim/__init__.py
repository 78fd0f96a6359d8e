"""Runs Tenstorrent kernels on a model of a Blackhole p150. `tensim.ttnn` stands in for ttnn; this is what it adds."""

from . import ops, ttnn
from ._diagnostics import BadInput, CompileError, Diagnostic, Error, KernelFault, KernelWarning, Location, Unsupported
from ._options import configure, options
from ._results import Bottleneck, Run, Zone
from .ttnn._launch import explain, last_run

__all__ = [
    "BadInput",
    "Bottleneck",
    "CompileError",
    "Diagnostic",
    "Error",
    "KernelFault",
    "KernelWarning",
    "Location",
    "Run",
    "Unsupported",
    "Zone",
    "configure",
    "explain",
    "last_run",
    "ops",
    "options",
    "ttnn",
]
