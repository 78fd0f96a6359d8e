"""Times both reference kernels on 110 cores, on ttsim and on tensim in turn, and checks that the bits agree.

ttsim is timed on a warm `generic_op` alone. tensim is timed as a whole process with its kernels cached, so its time
also holds reading the .npy files, tilizing, and comparing. Run it with the Python of the reference stack.
"""

import argparse
import contextlib
import importlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from tests.conformance import workloads
from tests.support.launch import ROOT, SHARED


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure(case: Path, tensim: Path, ttnn: Any, device: Any, repeats: int) -> tuple[float, float]:
    """Returns the median seconds of ttsim and of tensim."""
    reference = importlib.import_module("launch")
    launch = reference.Launch(ttnn, device, case)
    tensors = list(launch.tensors.values())
    program = launch.program(launch.spec["programs"][0])

    def run_ttsim() -> None:
        ttnn.generic_op(tensors, program)
        ttnn.synchronize_device(device)

    def run_tensim() -> None:
        subprocess.run([tensim, "run", case], check=True, stdout=subprocess.DEVNULL)

    run_ttsim()
    out = launch.spec["tensors"]["out"]
    np.save(launch.path(out["expect"]), reference.to_numpy(ttnn.to_torch(launch.tensors["out"]), out["dtype"]))
    run_tensim()
    theirs, ours = zip(*((seconds_of(run_ttsim), seconds_of(run_tensim)) for _ in range(repeats)), strict=True)
    return statistics.median(theirs), statistics.median(ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--tensim", type=Path, default=ROOT / "build" / "tensim")
    options = parser.parse_args()
    tensim = options.tensim.resolve()
    sys.path.append(str(SHARED / "conformance"))
    rng = np.random.default_rng()
    # The reference stack leaves files in its working folder.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        folder = Path(scratch)
        cases = {
            "scatter_k_compute.cpp, 10,000 tiles": workloads.scatter_k(
                folder / "scatter_k.json", rng, blocks=1250, tiles=8, cores=110, width=11, style="ordinary"
            ),
            "ktile_reader.cpp, 11,200 tiles": workloads.ktile(
                folder / "ktile.json", rng, planes=200, pixels=200, channels=256, cores=110, width=11
            ),
        }
        ttnn = importlib.import_module("ttnn")
        device = ttnn.open_device(device_id=0)
        times = {name: measure(case, tensim, ttnn, device, options.repeats) for name, case in cases.items()}
        ttnn.close_device(device)
    for name, (theirs, ours) in times.items():
        print(f"{name:38} ttsim {theirs:6.3f} s   tensim {ours:6.3f} s   {theirs / ours:5.1f} times as fast, same bits")


if __name__ == "__main__":
    main()
