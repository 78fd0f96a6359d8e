"""Runs random SFPI routines on the reference stack and on tensim, and compares every bit.

Run it with the Python of the reference stack; docs/testing.md says how.
"""

import argparse
import os
import re
import secrets
import subprocess
import sys
from pathlib import Path

import numpy as np

from tests.conformance.probe_runs import run_on_reference, run_on_tensim
from tests.conformance.probes.custom_sfpi import INPUTS
from tests.conformance.random_vector_code import random_routine
from tests.conformance.vector_probe import MOST_RESULTS, lanewise, routine_of

PRELUDE = """#include <cstdint>
extern volatile unsigned long __instrn_buffer[];
namespace ckernel { constexpr inline volatile unsigned long* instrn_buffer = __instrn_buffer; }
#include "sfpi.h"
using namespace sfpi;
"""
AT_ONCE = 12


def accepted(routines: list[str]) -> list[str]:
    """Those for which the card's compiler neither runs out of registers nor crashes. One would fail a whole kernel."""
    sfpi = Path(os.environ["TT_METAL_HOME"]) / "runtime" / "sfpi"
    flags = "-mcpu=tt-bh-tensix -O3 -std=c++17 -ffast-math -fno-finite-math-only -fsigned-zeros -fno-associative-math"
    command = [str(sfpi / "compiler" / "bin" / "riscv-tt-elf-g++"), *flags.split(), f"-I{sfpi / 'include'}"]
    while routines:
        text = "".join(f"void routine{index}() {{ {routine_of(code, 3)} }}\n" for index, code in enumerate(routines))
        result = subprocess.run(
            [*command, "-xc++", "-S", "-o-", "-"], input=PRELUDE + text, capture_output=True, text=True, check=False
        )
        if result.returncode == 0:
            break
        if not (refused := {int(index) for index in re.findall(r"void routine(\d+)\(\)'", result.stderr)}):
            raise RuntimeError(f"the card's compiler fails:\n{result.stderr}")
        routines = [code for index, code in enumerate(routines) if index not in refused]
    return routines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="routines")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    options = parser.parse_args()
    print(f"seed {options.seed}", flush=True)
    drawn = [random_routine(f"{options.seed} {index}") for index in range(options.count)]
    routines = [code for first in range(0, len(drawn), AT_ONCE) for code in accepted(drawn[first : first + AT_ONCE])]
    probes = lanewise("random", routines, INPUTS)
    wanted = run_on_reference(probes, options.seed)
    found = run_on_tensim([probe for probe in probes if isinstance(wanted[probe.name], bytes)], options.seed)
    agree = differ = 0
    for index, probe in enumerate(probes):
        own = routines[index * MOST_RESULTS : (index + 1) * MOST_RESULTS]
        want, got = wanted[probe.name], found.get(probe.name, "")
        if isinstance(want, str) or isinstance(got, str):
            print(f"{probe.name} does not run: {want if isinstance(want, str) else got!s}")
            differ += len(own) * isinstance(want, bytes)
            continue
        ours, theirs = (np.frombuffer(data, "<u4").reshape(-1, len(own), 1024) for data in (got, want))
        for place, code in enumerate(own):
            wrong = ours[:, place] != theirs[:, place]
            if wrong.any():
                first = f"{ours[:, place][wrong][0]:#x}, expected {theirs[:, place][wrong][0]:#x}"
                print(f"{wrong.sum()} differ, the first {first}: {code}")
            differ += bool(wrong.any())
            agree += not wrong.any()
    print(f"{agree} agree in every bit, {differ} do not, and the reference stack refused {len(drawn) - agree - differ}")
    return 1 if differ or not agree else 0


if __name__ == "__main__":
    sys.exit(main())
