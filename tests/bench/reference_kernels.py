"""Times both reference kernels on 110 cores, on ttsim and on tensim in turn, and checks that the bits agree.

ttsim is timed on one warm `generic_op`. For tensim there are two figures: what each further launch adds to a run, which
is the same work, and a whole process, which also starts up, reads and tilizes the inputs, and compares the output.
Run it with the Python of the reference stack; docs/testing.md says how.
"""

import argparse
import contextlib
import importlib
import json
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

FURTHER_LAUNCHES = 4


def seconds_of(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure(case: Path, tensim: Path, ttnn: Any, device: Any, repeats: int) -> tuple[float, float, float]:
    """Returns median seconds: of a launch on ttsim, of a launch on tensim, and of a tensim process."""
    reference = importlib.import_module("launch")
    launch = reference.Launch(ttnn, device, case)
    tensors = list(launch.tensors.values())
    program = launch.program(launch.spec["programs"][0])

    def run_ttsim() -> None:
        ttnn.generic_op(tensors, program)
        ttnn.synchronize_device(device)

    def run_tensim(path: Path) -> None:
        subprocess.run([tensim, "run", path], check=True, stdout=subprocess.DEVNULL)

    repeated = case.with_suffix(".repeated.json")
    repeated.write_text(json.dumps({**launch.spec, "programs": launch.spec["programs"] * (1 + FURTHER_LAUNCHES)}))
    run_ttsim()
    out = launch.spec["tensors"]["out"]
    np.save(launch.path(out["expect"]), reference.to_numpy(ttnn.to_torch(launch.tensors["out"]), out["dtype"]))
    run_tensim(case)
    actions = (run_ttsim, lambda: run_tensim(case), lambda: run_tensim(repeated))
    rounds = [[seconds_of(action) for action in actions] for _ in range(repeats)]
    theirs, process, longer = map(statistics.median, zip(*rounds, strict=True))
    return theirs, (longer - process) / FURTHER_LAUNCHES, process


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--tensim", type=Path, default=ROOT / "build" / "tensim")
    options = parser.parse_args()
    tensim = options.tensim.resolve()
    sys.path.append(str(SHARED / "conformance"))
    rng = np.random.default_rng()
    # The reference stack leaves files in its working folder.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        cases = workloads.full_size(Path(scratch), rng)
        ttnn = importlib.import_module("ttnn")
        device = ttnn.open_device(device_id=0)
        times = {name: measure(case, tensim, ttnn, device, options.repeats) for name, case in cases.items()}
        ttnn.close_device(device)
    print(f"{'same bits on both':36} {'ttsim launch':>12} {'tensim launch':>18} {'tensim process':>18}")
    for name, (theirs, *ours) in times.items():
        print(f"{name:36} {theirs:10.3f} s", *(f"{seconds:8.3f} s {theirs / seconds:6.1f}x" for seconds in ours))


if __name__ == "__main__":
    main()
