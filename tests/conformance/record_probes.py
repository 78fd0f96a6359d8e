"""Runs probes on the reference stack, records their digests, and shows where tensim differs.

Run it with the Python of the reference stack; docs/testing.md says how.
"""

import argparse
import re
import sys
from collections.abc import Sequence

from tests.conformance.probe import FAMILIES, Probe, digest, probes_of, read_record, record_path
from tests.conformance.probe_runs import Outcomes, describe_difference, run_on_reference, run_on_tensim


def update_record(family: str, probes: Sequence[Probe], wanted: Outcomes) -> None:
    record = read_record(family)
    for probe in probes:
        if isinstance(output := wanted.get(probe.name), bytes):
            record[probe.identity()] = digest(output)
    lines = [f"{p.identity()} {record[p.identity()]} {p.name}\n" for p in probes if p.identity() in record]
    record_path(family).write_text("".join(lines))


def count_failures(probes: Sequence[Probe], seed: int, wanted: Outcomes) -> int:
    """Prints each reason once."""
    found = run_on_tensim([probe for probe in probes if isinstance(wanted[probe.name], bytes)], seed)
    failures: dict[str, list[str]] = {}
    for probe in probes:
        want, got = wanted[probe.name], found.get(probe.name, "")
        if isinstance(want, str) or isinstance(got, str):
            reason = f"on the reference stack: {want}" if isinstance(want, str) else f"on tensim: {got!s}"
            failures.setdefault(reason, []).append(probe.name)
        elif got != want:
            failures.setdefault(describe_difference(probe, seed, got, want), []).append(probe.name)
    for reason, names in failures.items():
        print(f"{', '.join(names)}: {reason}", flush=True)
    return sum(map(len, failures.values()))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", metavar="FAMILY", help="by default, all")
    parser.add_argument("-k", dest="pattern", default="", help="only probes whose name has this regular expression")
    parser.add_argument("--seed", type=int, default=0, help="any but 0 gives fresh inputs, and records nothing")
    options = parser.parse_args()
    total = failed = 0
    for family in options.families or FAMILIES:
        probes = probes_of(family)
        chosen = [probe for probe in probes if re.search(options.pattern, probe.name)]
        wanted = run_on_reference(chosen, options.seed)
        if options.seed == 0:
            update_record(family, probes, wanted)
        total += len(chosen)
        failed += count_failures(chosen, options.seed, wanted)
    print(f"{total - failed} of {total} probes match")
    return 1 if failed or not total else 0


if __name__ == "__main__":
    sys.exit(main())
