"""The reference stack, as the benchmark times it."""

import importlib
import importlib.util
import os
import sys
import time
from pathlib import Path

import numpy as np

from tests.bench import usage
from tests.support.launch import SHARED

DRIVER = SHARED / "conformance" / "launch.py"


def is_present() -> bool:
    return "TT_METAL_SIMULATOR" in os.environ and importlib.util.find_spec("ttnn") is not None


def process(case: Path) -> usage.Usage:
    """A whole process, which checks the case's bits."""
    return usage.of([sys.executable, DRIVER, case])


class Ttsim:
    """One open device. It leaves files in the working folder."""

    def __init__(self) -> None:
        os.environ.setdefault("TT_LOGGER_LEVEL", "error")  # Its log would break into the tables.
        os.environ.setdefault("LOGURU_LEVEL", "ERROR")
        sys.path.append(str(DRIVER.parent))
        self.driver = importlib.import_module(DRIVER.stem)
        self.ttnn = importlib.import_module("ttnn")
        self.device = self.ttnn.open_device(device_id=0)
        self.warm: set[Path] = set()

    def close(self) -> None:
        self.ttnn.close_device(self.device)

    def launch(self, case: Path, expected: Path) -> usage.Usage:
        """Times one `generic_op`, with its kernels built and its tensors on the device, and saves the output."""
        launch = self.driver.Launch(self.ttnn, self.device, case)
        tensors = list(launch.tensors.values())
        program = launch.program(launch.spec["programs"][0])
        for _ in range(1 if case in self.warm else 2):
            wall, cpu = time.perf_counter(), time.process_time()
            self.ttnn.generic_op(tensors, program)
            self.ttnn.synchronize_device(self.device)
            used = usage.Usage(time.perf_counter() - wall, time.process_time() - cpu, 0)
        self.warm.add(case)
        out = self.ttnn.to_torch(launch.tensors["out"])
        np.save(expected, self.driver.to_numpy(out, launch.spec["tensors"]["out"]["dtype"]))
        for tensor in tensors:
            self.ttnn.deallocate(tensor)
        return used
