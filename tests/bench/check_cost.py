"""What the checks cost on both reference kernels at 110 cores, as a ratio to `--no-checks`, and their memory.

Times are the least CPU time of several runs, taken in turn. Memory is the peak of one launch and of many.
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np

from tests.bench import usage
from tests.conformance import workloads
from tests.support.launch import ROOT

LAUNCHES = 5


def usage_of(command: list[str]) -> tuple[float, int]:
    """Returns CPU seconds, and the peak of resident memory in bytes."""
    used = usage.of(command)
    return used.cpu, used.peak_bytes


def report(name: str, case: Path, tensim: Path, repeats: int) -> None:
    spec = json.loads(case.read_text())
    del spec["tensors"]["out"]["expect"]
    longer = case.with_suffix(".longer.json")
    case.write_text(json.dumps(spec))
    longer.write_text(json.dumps({**spec, "programs": spec["programs"] * LAUNCHES}))
    run = [str(tensim), "run", "--threads", "1"]
    commands = [[*run, str(path), *flag] for path in (case, longer) for flag in ([], ["--no-checks"])]
    usage_of(commands[0])  # It builds the kernels.
    rounds = [[usage_of(command) for command in commands] for _ in range(repeats)]
    (on, peak), (off, _), (long_on, long_peak), (long_off, _) = map(min, zip(*rounds, strict=True))
    launch = (long_on - on) / (long_off - off)
    print(f"{name:24} {on / off:9.2f}x {launch:15.2f}x {long_peak / peak:25.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--tensim", type=Path, default=ROOT / "build" / "tensim")
    options = parser.parse_args()
    rng = np.random.default_rng(0)
    print(f"{'':24} {'process':>10} {'further launch':>16} {f'memory of {LAUNCHES} launches to 1':>26}")
    with tempfile.TemporaryDirectory() as scratch:
        for name, case in workloads.full_size(Path(scratch), rng).items():
            report(name.split(",")[0], case, options.tensim, options.repeats)


if __name__ == "__main__":
    main()
