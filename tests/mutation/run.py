"""Mutates the kernels of the examples and the shared conformance cases, and counts the faulty mutants that are named.

Whether a mutant is faulty is decided with the checks off, from what it does under several timings.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tests.mutation.operators import Mutation, mutations_of
from tests.support.launch import ROOT, SHARED, Json

TENSIM = Path(os.environ.get("TENSIM_BUILD", ROOT / "build")) / "tensim"
TIMINGS: tuple[list[str], ...] = ([], ["--seed", "1"], ["--seed", "2"], ["--seed", "3"])
NO_NAME = {"cycle-limit", "unsupported", "internal"}

STOPS = "stops or hangs"
VARIES = "depends on timing"
WRONG = "always the same wrong bits"
HARMLESS = "right bits"


@dataclass(frozen=True)
class Mutant:
    case: Path
    kernel: Path
    mutation: Mutation

    def __str__(self) -> str:
        text = self.kernel.read_text()
        line = self.mutation.line(text)
        shown = self.mutation.apply(text) if self.mutation.operator.startswith("shift") else text
        source = shown.splitlines()[line - 1].strip()
        return f"{self.mutation.operator}: {self.kernel.name}:{line} in {self.case.stem}: {source}"


@dataclass
class Verdict:
    mutant: Mutant
    behaviour: str
    kinds: list[str]

    @property
    def misbehaves(self) -> bool:
        return self.behaviour != HARMLESS

    @property
    def faulty(self) -> bool:
        """A shifted number that only gives other bits may make a legal program that computes something else."""
        return self.misbehaves and (self.behaviour != WRONG or self.mutant.mutation.operator.startswith("drop"))


def path_in(case: Path, path: str) -> Path:
    return (case.parent / os.path.expandvars(path)).resolve()


def kernels_of(spec: Json) -> Iterator[Json]:
    for program in spec["programs"]:
        yield from program["kernels"]


def run(case: Path, folder: Path, *flags: str) -> Json:
    report = folder / "report.json"
    report.unlink(missing_ok=True)
    subprocess.run(
        [TENSIM, "run", case, "--threads", "1", "--report", report, *flags], capture_output=True, check=False
    )
    result: Json = json.loads(report.read_text())["cases"][0]
    return result


def write_case(mutant: Mutant, folder: Path) -> Path:
    source = folder / mutant.kernel.name
    source.write_text(mutant.mutation.apply(mutant.kernel.read_text()))
    spec = json.loads(mutant.case.read_text())
    for tensor in spec["tensors"].values():
        tensor.update({key: str(path_in(mutant.case, tensor[key])) for key in ("data", "expect") if key in tensor})
    for kernel in kernels_of(spec):
        kernel["source"] = str(path_in(mutant.case, kernel["source"]))
        kernel["include_paths"] = [str(path_in(mutant.case, path)) for path in kernel.get("include_paths", [])]
        if kernel["source"] == str(mutant.kernel):
            kernel["source"] = str(source)
            kernel["include_paths"].insert(0, str(mutant.kernel.parent))
    case = folder / "mutant.json"
    case.write_text(json.dumps(spec))
    return case


def judge(mutant: Mutant, folder: Path, cycles: int) -> Verdict | None:
    """None if the mutant does not compile, or needs something that is not modelled."""
    case = write_case(mutant, folder)
    limit = ["--max-cycles", str(100 * cycles + 1_000_000)]
    outcomes = set()
    behaviour = None
    for timing in TIMINGS:
        result = run(case, folder, "--no-checks", *limit, *timing)
        if result["status"] in ("invalid", "unsupported"):
            return None
        outcomes.add(json.dumps(result["mismatches"]))
        if result["status"] == "fault" or len(outcomes) > 1:
            behaviour = STOPS if result["status"] == "fault" else VARIES
            break
    found = run(case, folder, *limit)["diagnostics"]
    kinds = [one["kind"] for one in found if one["severity"] != "note" and one["kind"] not in NO_NAME]
    return Verdict(mutant, behaviour or (HARMLESS if outcomes == {"[]"} else WRONG), kinds)


def mutants_of(cases: list[Path], rng: random.Random) -> Iterator[Mutant]:
    """Each kernel is as likely as any other, and then each kind of change, until all are used up."""
    users = defaultdict(list)
    for case in cases:
        for kernel in kernels_of(json.loads(case.read_text())):
            users[path_in(case, kernel["source"])].append(case)
    left = {kernel: found for kernel in users if kernel.is_file() and (found := mutations_of(kernel.read_text()))}
    while left:
        source = rng.choice(list(left))
        operator = rng.choice(sorted({mutation.operator for mutation in left[source]}))
        mutation = rng.choice([mutation for mutation in left[source] if mutation.operator == operator])
        left[source].remove(mutation)
        if not left[source]:
            del left[source]
        yield Mutant(rng.choice(users[source]), source, mutation)


def share(verdicts: list[Verdict]) -> str:
    named = sum(bool(verdict.kinds) for verdict in verdicts)
    return f"{named} of {len(verdicts)}" + (f" ({100 * named / len(verdicts):.1f}%)" if verdicts else "")


def summarise(verdicts: list[Verdict]) -> None:
    for title, wanted in (("Survivors", True), ("Not named, and perhaps legal programs", False)):
        print(f"\n{title}:")
        for verdict in verdicts:
            if verdict.misbehaves and not verdict.kinds and verdict.faulty == wanted:
                print(f"  [{verdict.behaviour}] {verdict.mutant}")
    print("\nNamed, by what the mutant does with the checks off:")
    for behaviour in (STOPS, VARIES, WRONG, HARMLESS):
        print(f"  {behaviour}: {share([verdict for verdict in verdicts if verdict.behaviour == behaviour])}")
    faulty = [verdict for verdict in verdicts if verdict.faulty]
    print("Faulty mutants named, by change:")
    for operator in sorted({verdict.mutant.mutation.operator for verdict in faulty}):
        print(f"  {operator}: {share([one for one in faulty if one.mutant.mutation.operator == operator])}")
    kinds = Counter(verdict.kinds[-1] for verdict in verdicts if verdict.kinds)
    print("Kinds: " + ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()))
    print(f"All that misbehave: {share([verdict for verdict in verdicts if verdict.misbehaves])}")
    print(f"Faulty: {share(faulty)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[ROOT / "examples", SHARED / "conformance"])
    parser.add_argument("--count", type=int, default=300, help="how many mutants to judge")
    parser.add_argument("--seed", type=int, default=1, help="chooses the mutants")
    parser.add_argument("--verbose", action="store_true", help="print each mutant's verdict")
    options = parser.parse_args()
    cases = sorted(case for folder in options.folders for case in folder.resolve().rglob("*.json"))
    originals: dict[Path, Json] = {}
    verdicts: list[Verdict] = []
    with tempfile.TemporaryDirectory() as scratch:
        for mutant in mutants_of(cases, random.Random(options.seed)):
            if len(verdicts) >= options.count:
                break
            if mutant.case not in originals:
                originals[mutant.case] = run(mutant.case, Path(scratch))
            original = originals[mutant.case]
            if original["status"] == "passed" and (verdict := judge(mutant, Path(scratch), original["cycles"])):
                verdicts.append(verdict)
                if options.verbose:
                    print(f"[{verdict.behaviour}] {verdict.kinds} {mutant}", flush=True)
    for case, original in originals.items():
        if original["status"] != "passed":
            print(f"left out, as it does not pass unchanged: {case.name} ({original['status']})")
    summarise(verdicts)
    faulty = [verdict for verdict in verdicts if verdict.faulty]
    return 0 if faulty and sum(bool(verdict.kinds) for verdict in faulty) >= 0.95 * len(faulty) else 1


if __name__ == "__main__":
    sys.exit(main())
