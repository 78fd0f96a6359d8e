"""Runs random compute kernels on the reference stack and on tensim, and compares every bit.

Run it with the Python of the reference stack; docs/testing.md says how.
"""

import argparse
import secrets
import sys

from tests.conformance.probe_runs import run_on_reference
from tests.conformance.random_programs import random_program
from tests.conformance.record_probes import count_failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="programs")
    parser.add_argument("--seed", type=int, default=secrets.randbits(32))
    options = parser.parse_args()
    print(f"seed {options.seed}", flush=True)
    programs = [random_program(f"program_{index}", options.seed) for index in range(options.count)]
    wanted = run_on_reference(programs, options.seed)
    refused = [program for program in programs if isinstance(wanted[program.name], str)]
    for program in refused:
        print(f"{program.name} does not run on the reference stack: {wanted[program.name]!s}")
    compared = [program for program in programs if program not in refused]
    failed = count_failures(compared, options.seed, wanted)
    print(
        f"{len(compared) - failed} agree in every bit, {failed} do not, and the reference stack refused {len(refused)}"
    )
    return 1 if failed or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
