"""Runs random cases on the reference stack and on tensim, and compares every bit.

Run it with the Python of the reference stack; docs/testing.md says how.
"""

import argparse
import secrets
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.conformance.generators import FAMILIES
from tests.support.launch import ROOT, SHARED


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="cases of each family")
    parser.add_argument("--family", action="append", choices=FAMILIES, help="by default, all")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    parser.add_argument("--keep", type=Path, help="write the cases to this folder, and leave them there")
    parser.add_argument("--tensim", type=Path, default=ROOT / "build" / "tensim")
    options = parser.parse_args()
    print(f"seed {options.seed}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        cases = []
        for family in options.family or FAMILIES:
            for index in range(options.count):
                cases.append(folder / f"{family}_{index:03}.json")
                FAMILIES[family](cases[-1], np.random.default_rng([options.seed, list(FAMILIES).index(family), index]))
        # The reference stack leaves files in its working folder.
        record = [sys.executable, SHARED / "conformance" / "launch.py", "--record", *cases]
        if subprocess.run(record, cwd=scratch, check=False).returncode != 0:
            print("the reference stack did not record every case", file=sys.stderr)
            return 2
        # The address of an interleaved L1 tensor depends on the number of cores, so this is the reference stack's grid.
        return subprocess.run([options.tensim, "run", "--grid", "13x10", *cases], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
