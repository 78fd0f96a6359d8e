"""Running a program, and asking about it afterwards."""

import operator
import os
import shutil
import sys
import tempfile
import warnings
import weakref
from collections.abc import Sequence
from typing import Any

from .. import _options
from .._diagnostics import BadInput, Diagnostic, Json, KernelWarning, error_in
from .._native import call_interruptibly
from .._results import Run
from . import device as devices
from ._descriptors import ProgramDescriptor
from ._program import program_json
from ._tensor import Buffer, Tensor
from .device import Device


def warn(diagnostic: Diagnostic) -> None:
    # Python's filters then work on the kernel's own file and line. With no registry, each launch warns afresh.
    place = diagnostic.locations[0] if diagnostic.locations else None
    warning = KernelWarning(str(diagnostic), diagnostic)
    warnings.warn_explicit(warning, KernelWarning, place.file if place else "<kernel>", place.line if place else 0)


def conclude(reply: Json, interruption: BaseException | None) -> None:
    error = error_in(reply)
    if interruption is not None:
        raise interruption from error
    if error is not None:
        raise error


def launch(device: Device, operation: str, **arguments: Any) -> tuple[Run, BaseException | None]:
    arguments["options"] = dict(_options.current)
    keeps_own_copy = _options.current.get("explainable") and not os.environ.get("TENSIM_CAPTURE")
    if keeps_own_copy:
        arguments["capture"] = tempfile.mkdtemp(prefix="tensim-")
    with device._launching:
        device._last_run = None
        reply, interruption = call_interruptibly(operation, device._handle, **arguments)
        sys.stdout.write(reply.pop("printed", ""))
        run = Run(reply | {"options": arguments["options"]})
        if "cycles" in reply:
            device._last_run = run
    if keeps_own_copy:
        weakref.finalize(run, shutil.rmtree, arguments["capture"], ignore_errors=True)
    return run, interruption


def conclude_run(run: Run, interruption: BaseException | None, buffers: Sequence[Buffer]) -> None:
    conclude(run.report, interruption)
    for buffer in buffers:
        buffer.last_run = run
    for diagnostic in run.diagnostics:
        if diagnostic.severity == "warning":
            warn(diagnostic)


def generic_op(io_tensors: Sequence[Tensor], program_descriptor: ProgramDescriptor) -> Tensor:
    """Runs the program to its end, and returns the last tensor. Kernels get addresses only through arguments."""
    if not all(isinstance(tensor, Tensor) for tensor in io_tensors):
        raise TypeError("io_tensors must be a list of ttnn tensors")
    if len(io_tensors) < 2:
        raise BadInput(f"io_tensors needs an input and an output, as in ttnn, and has {len(io_tensors)} tensors")
    buffers = [tensor._live() for tensor in io_tensors]
    conclude_run(*launch(buffers[0].device, "run", program=program_json(program_descriptor)), buffers)
    return io_tensors[-1]


def last_run(device: Device | None = None) -> Run:
    """The last launch on the device, also if a kernel faulted. By default, on the device that was opened last."""
    device = device or devices.latest
    if device is None or device._last_run is None:
        raise BadInput("no program has run on the device, or the last could not be started")
    return device._last_run


def explain(
    tensor: Tensor, *index: int, run: Run | None = None, depth: int = 1, unfold: bool = False, primitives: bool = False
) -> str:
    """Traces one element back through a launch: by default, the last that had the tensor among its `io_tensors`."""
    buffer = tensor._live()
    run = run or buffer.last_run
    if run is None or run.launch_file is None:
        raise BadInput("no launch of this tensor was kept; run it inside `with tensim.options(explainable=True):`")
    question = {"tensor": buffer.facts["name"], "index": [str(operator.index(i)) for i in index], "depth": depth}
    with buffer.device._launching:
        reply, interruption = call_interruptibly(
            "explain",
            buffer.device._handle,
            case=str(run.launch_file),
            options=run.report["options"],
            unfold=unfold,
            primitives=primitives,
            **question,
        )
    conclude(reply, interruption)
    return str(reply["story"])
