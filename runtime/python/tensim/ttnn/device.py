"""The one device, a Blackhole p150."""

import contextlib
import itertools
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .. import _options
from .._diagnostics import BadInput, Json
from .._native import call
from .._results import Run
from ._cores import CoreCoord, CoreGrid, Point
from ._enums import Arch, Choice
from ._fields import word

DEFAULT_L1_SMALL_SIZE = 0
DEFAULT_TRACE_REGION_SIZE = 0


class DispatchCoreType(Choice):
    WORKER = 0
    ETH = 1


class DispatchCoreAxis(Choice):
    ROW = 0
    COL = 1


@dataclass
class DispatchCoreConfig:
    """Dispatch is not modelled. The cores that it leaves are those of the option `grid`."""

    type: DispatchCoreType | None = None
    axis: DispatchCoreAxis | None = None


class Device:
    """Comes from `open_device`."""

    def __init__(self, facts: Json) -> None:
        self._handle: int = facts["device"]
        self._grid = CoreCoord(facts["grid"])
        self._dram_banks: int = facts["dram_banks"]
        points = itertools.product(range(self._grid.x), range(self._grid.y))
        self._noc_coords = dict(zip(map(CoreCoord, points), map(CoreCoord, facts["noc_coords"]), strict=True))
        self._is_open = True
        self._launching = threading.Lock()
        self._last_run: Run | None = None

    def _require_open(self) -> None:
        if not self._is_open:
            raise BadInput("the device is closed")

    def _call(self, operation: str, **arguments: Any) -> Json:
        return call(operation, device=self._handle, **arguments)

    def id(self) -> int:
        return 0

    def arch(self) -> Arch:
        return Arch.BLACKHOLE

    def get_num_devices(self) -> int:
        return 1

    def get_device_ids(self) -> list[int]:
        return [0]

    def compute_with_storage_grid_size(self) -> CoreCoord:
        return self._grid

    @property
    def core_grid(self) -> CoreGrid:
        return CoreGrid(x=self._grid.x, y=self._grid.y)

    def dram_grid_size(self) -> CoreCoord:
        return CoreCoord(self._dram_banks, 1)

    def worker_core_from_logical_core(self, logical_core: CoreCoord | Point) -> CoreCoord:
        core = CoreCoord(logical_core)
        if core not in self._noc_coords:
            raise BadInput(f"core ({core.x},{core.y}) is outside the grid of {self._grid.x} x {self._grid.y}")
        return self._noc_coords[core]

    def enable_program_cache(self) -> None:
        """Kernels are always cached by their contents, and no result depends on the cache."""

    clear_program_cache = disable_and_clear_program_cache = enable_program_cache

    def __copy__(self) -> "Device":
        return self

    def __repr__(self) -> str:
        return f"Device(tensim p150, {self._grid.x} x {self._grid.y} cores{'' if self._is_open else ', closed'})"


opening = threading.Lock()
latest: Device | None = None


def open_device(
    *,
    device_id: int,
    l1_small_size: int = DEFAULT_L1_SMALL_SIZE,
    trace_region_size: int = DEFAULT_TRACE_REGION_SIZE,
    num_command_queues: int = 1,
    dispatch_core_config: DispatchCoreConfig | None = None,
    worker_l1_size: int = 0,
) -> Device:
    """Gives the device that is open already, if there is one. Traces, queues and dispatch are not modelled."""
    global latest
    if device_id != 0:
        raise BadInput(f"there is no device {device_id}: tensim models one chip, device 0")
    with opening:
        if latest is None or not latest._is_open:
            sizes: Json = {"l1_small_size": word(l1_small_size), "worker_l1_size": word(worker_l1_size)}
            latest = Device(call("open", options=_options.current, **sizes))
        return latest


def CreateDevice(
    device_id: int,
    num_command_queues: int = 1,
    l1_small_size: int = DEFAULT_L1_SMALL_SIZE,
    trace_region_size: int = DEFAULT_TRACE_REGION_SIZE,
    dispatch_core_config: DispatchCoreConfig | None = None,
    *,
    worker_l1_size: int = 0,
) -> Device:
    return open_device(device_id=device_id, l1_small_size=l1_small_size, worker_l1_size=worker_l1_size)


def close_device(device: Device) -> None:
    """Frees its tensors. Closing it again does nothing."""
    with device._launching:
        device._is_open = False
        device._call("close")


@contextlib.contextmanager
def manage_device(device_id: int) -> Iterator[Device]:
    device = open_device(device_id=device_id)
    try:
        yield device
    finally:
        close_device(device)


def synchronize_device(device: Device, cq_id: int | None = None, sub_device_ids: Sequence[int] = ()) -> None:
    """Waits for a launch on another thread. This thread's have ended already."""
    with device._launching:
        device._require_open()


def get_arch_name() -> str:
    return "blackhole"


def is_blackhole(device: Device | None = None) -> bool:
    return True


def is_wormhole_b0(device: Device | None = None) -> bool:
    return False


def get_num_devices() -> int:
    return 1


def get_dram_alignment() -> int:
    return 64


def get_l1_alignment() -> int:
    return 16


MeshDevice = Device
CloseDevice = close_device
GetNumAvailableDevices = GetNumPCIeDevices = get_num_devices
