"""Times four workloads on tensim, and on ttsim in turn if this is the Python of the reference stack.

Every round has fresh data, and the command fails if a bit differs: from ttsim's, or without ttsim from those of tensim
with one thread and no checks. docs/performance.md gives the method.
"""

import argparse
import contextlib
import json
import math
import statistics
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from tests.bench import peer, usage
from tests.conformance.workloads import BENCHMARKS
from tests.support.launch import ROOT, SHARED, Json

FURTHER_LAUNCHES = 4
LARGER = 10
SMALL_CASE = SHARED / "conformance" / "reference" / "scatter_k_one_core.json"


def medians(rounds: Iterable[Iterable[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def row(name: str, *cells: str) -> None:
    print(f"{name:22}", *(f"{cell:>20}" for cell in cells), flush=True)


def against(seconds: float, theirs: float) -> str:
    """`theirs` is NaN where the peer is absent."""
    return f"{seconds:.3f} s" + ("" if math.isnan(theirs) else f" {theirs / seconds:6.1f}x")


def peer_cell(seconds: float) -> str:
    return "absent" if math.isnan(seconds) else f"{seconds:.3f} s"


def variant(case: Path, tag: str, change: Callable[[Json], object]) -> Path:
    spec = json.loads(case.read_text())
    change(spec)
    path = case.with_suffix(f".{tag}.json")
    path.write_text(json.dumps(spec))
    return path


def expected_file(case: Path) -> Path:
    return case.parent / str(json.loads(case.read_text())["tensors"]["out"]["expect"])


def tensor_bytes(case: Path) -> int:
    """Every tensor of the four workloads is bfloat16. Tiles count with their padding."""
    total = 0
    for tensor in json.loads(case.read_text())["tensors"].values():
        *outer, rows, columns = tensor["shape"]
        step = 1 if tensor.get("layout") == "row_major" else 32
        total += 2 * math.prod(outer) * math.ceil(rows / step) * math.ceil(columns / step) * step * step
    return total


class Benchmark:
    def __init__(self, options: argparse.Namespace, folder: Path, ttsim: peer.Ttsim | None) -> None:
        self.options, self.folder, self.ttsim = options, folder, ttsim
        self.rounds = range(options.repeats)
        self.rng = np.random.default_rng()

    def seconds(self, used: usage.Usage) -> float:
        return used.cpu if self.options.clock == "cpu" else used.wall

    def run(self, case: Path, *flags: str | Path) -> usage.Usage:
        return usage.of([self.options.tensim, "run", case, *flags])

    def fresh(self, name: str, times: int = 1, on_ttsim: bool = True) -> tuple[Path, float]:
        """Writes a case with new data and its expected bits. Also returns ttsim's time, or NaN."""
        case = BENCHMARKS[name](self.folder / f"{name}{'' if times == 1 else f'_x{times}'}.json", self.rng, times)
        if self.ttsim and on_ttsim:
            theirs = self.seconds(self.ttsim.launch(case, expected_file(case)))
            self.run(case)  # It builds the kernels.
            return case, theirs
        bare = variant(case, "bare", lambda spec: spec["tensors"]["out"].pop("expect"))
        self.run(bare, "--no-checks", "--threads", "1", "--out", self.folder)
        (self.folder / bare.stem / "out.npy").replace(expected_file(case))
        (self.folder / bare.stem).rmdir()
        bare.unlink()
        return case, math.nan

    def launch_and_process(self, case: Path, threads: int) -> tuple[float, float]:
        """What each further launch adds to a run, and a whole run of one launch."""
        longer = variant(case, "longer", lambda spec: spec.update(programs=spec["programs"] * (1 + FURTHER_LAUNCHES)))
        one, many = (self.seconds(self.run(path, "--threads", str(threads))) for path in (case, longer))
        return (many - one) / FURTHER_LAUNCHES, one

    def speed(self) -> None:
        row("one thread", "ttsim launch", "tensim launch", "tensim process")
        table = []
        for name in self.options.workloads:
            cases = (self.fresh(name) for _ in self.rounds)
            theirs, *ours = medians((theirs, *self.launch_and_process(case, 1)) for case, theirs in cases)
            row(name, peer_cell(theirs), *(against(seconds, theirs) for seconds in ours))
            table.append((theirs, *ours))
        theirs, *ours = (math.prod(column) ** (1 / len(column)) for column in zip(*table, strict=True))
        row("geometric mean", peer_cell(theirs), *(against(seconds, theirs) for seconds in ours))

    def threads(self) -> None:
        row("two threads to one", "launch", "process")
        for name in self.options.workloads:
            cases = (self.fresh(name, on_ttsim=False)[0] for _ in self.rounds)
            times = medians(self.launch_and_process(case, 1) + self.launch_and_process(case, 2) for case in cases)
            row(name, against(times[2], times[0]), against(times[3], times[1]))

    def process(self) -> None:
        spec = json.loads(SMALL_CASE.read_text())
        kernels = spec["programs"][0]["kernels"]
        for entry in (*spec["tensors"].values(), *kernels):
            entry.update({key: str(SMALL_CASE.parent / entry[key]) for key in {"data", "expect", "source"} & {*entry}})
        compute = next(kernel for kernel in kernels if kernel["config"]["kind"] == "compute")
        text = Path(compute["source"]).read_text()
        source, case = self.folder / "edited.cpp", self.folder / SMALL_CASE.name
        compute["source"] = str(source)
        case.write_text(json.dumps(spec))

        def both(edit: bool) -> tuple[float, float]:
            if edit:
                source.write_text(f"{text}\nstatic_assert({self.rng.integers(1, 1 << 62)} != 0);\n")
            return self.seconds(peer.process(case)) if self.ttsim else math.nan, self.seconds(self.run(case))

        both(edit=True)
        row(SMALL_CASE.stem, "ttsim process", "tensim process")
        for name, edit in (("cached", False), ("after an edit", True)):
            theirs, ours = medians(both(edit) for _ in self.rounds)
            row(name, peer_cell(theirs), against(ours, theirs))

    def scale(self) -> None:
        row(f"{LARGER} times the size", "process", "tensors, MB", "peak memory, MB")
        for name in self.options.workloads:
            cases = [self.fresh(name, times, on_ttsim=False)[0] for times in (1, LARGER)]
            rounds = [[self.run(case, "--threads", "1") for case in cases] for _ in self.rounds]
            small, large = medians(map(self.seconds, runs) for runs in rounds)
            row(
                name,
                f"{large:.3f} s {large / small:6.1f}x",
                " to ".join(f"{tensor_bytes(case) / 1e6:.0f}" for case in cases),
                " to ".join(f"{used.peak_bytes / 1e6:.0f}" for used in rounds[-1]),
            )
            for file in (self.folder / "data").iterdir():
                file.unlink()


PARTS = {"speed": Benchmark.speed, "threads": Benchmark.threads, "process": Benchmark.process, "scale": Benchmark.scale}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=list(PARTS), default=list(PARTS))
    parser.add_argument("--workloads", nargs="+", choices=list(BENCHMARKS), default=list(BENCHMARKS))
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall", help="cpu is steadier on a busy machine")
    parser.add_argument("--no-ttsim", action="store_true", help="leave ttsim out even if it is present")
    parser.add_argument("--write", type=Path, metavar="FOLDER", help="only write the cases, with their expected bits")
    parser.add_argument("--tensim", type=Path, default=ROOT / "build" / "tensim")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not SMALL_CASE.exists():
        parser.error(f"the benchmark needs the kernels in {SHARED}")
    options.tensim = options.tensim.resolve()
    kept = options.write.resolve() if options.write else None
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch), contextlib.ExitStack() as stack:
        present = peer.is_present() and not options.no_ttsim
        ttsim = stack.enter_context(contextlib.closing(peer.Ttsim())) if present else None
        benchmark = Benchmark(options, kept or Path(scratch).resolve(), ttsim)
        if kept:
            for name in options.workloads:
                case, theirs = benchmark.fresh(name)
                print(f"{case}, ttsim: {peer_cell(theirs)}", flush=True)
        else:
            for part in options.parts:
                print()
                PARTS[part](benchmark)
    print("\nThe bits are ttsim's." if present else "\nWithout ttsim, the bits were compared only with tensim's own.")


if __name__ == "__main__":
    main()
