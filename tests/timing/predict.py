"""Runs the experiment of each row through `tensim run`."""

import importlib
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from tests.support.launch import ROOT
from tests.timing.experiment import Experiment, Row, read_table

PARAMETERS_ONLY = "llk_cycles_per_tile"
SECONDS_FOR_A_ROW = 600
MOST_CYCLES = 4 * 10**9


@dataclass(frozen=True)
class Prediction:
    row: Row
    measured: float | None
    predicted: float | None
    scored: bool = True
    alone: bool = False  # One core moves data, with no contention.
    failure: str = ""

    @property
    def error(self) -> float:
        """Signed and relative. A row that could not be run is infinitely wrong."""
        return self.predicted / self.measured - 1 if self.predicted is not None and self.measured else float("inf")


def find_tensim() -> Path:
    built = Path(os.environ.get("TENSIM_BUILD", ROOT / "build")) / "tensim"
    found = built if built.exists() else shutil.which("tensim")
    if found is None:
        raise SystemExit(f"{built} is not there, and no tensim is on the PATH; README.md says how to build it")
    return Path(found).resolve()


def read_folder(folder: Path) -> list[Row]:
    paths = [path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".csv" and path.name[0] != "."]
    rows = []
    for path in paths:
        try:
            rows += read_table(path) if path.stem.lower() != PARAMETERS_ONLY else []
        except UnicodeDecodeError as error:
            raise SystemExit(f"{path} is not UTF-8 text: {error}") from None
    return rows


def table_of(row: Row) -> ModuleType:
    name = row.table.lower()
    if not (Path(__file__).parent / "tables" / f"{name}.py").exists():
        raise ValueError("no experiment is known for a table of this name")
    return importlib.import_module(f"tests.timing.tables.{name}")


def run(experiment: Experiment, tensim: Path) -> float:
    case = experiment.launch.save()
    report = case.with_suffix(".report")
    # The experiments reuse addresses with no barrier, and send bytes that nothing has written.
    command = [str(tensim), "run", str(case), "--report", str(report), "--no-checks", "--threads", "1"]
    command += ["--grid", "{}x{}".format(*experiment.grid), "--max-cycles", str(MOST_CYCLES)]
    command += ["--timing-only"] * experiment.timing_only
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=SECONDS_FOR_A_ROW)
    if done.returncode != 0:
        raise ValueError((done.stderr + done.stdout).strip())
    return experiment.figure(json.loads(report.read_text())["cases"][0])


def predict_row(row: Row, folder: Path, tensim: Path) -> Prediction:
    measured, scored, alone = None, True, False
    try:
        table = table_of(row)
        measured = float(row[table.MEASURED])
        scored = not hasattr(table, "for_trends") or not table.for_trends(row)
        alone = hasattr(table, "alone") and table.alone(row)
        return Prediction(row, measured, run(table.experiment(row, folder), tensim), scored, alone)
    except (ValueError, ArithmeticError, LookupError, subprocess.TimeoutExpired) as error:
        return Prediction(row, measured, None, scored, alone, str(error))


def predict(rows: Sequence[Row], jobs: int | None = None, keep: Path | None = None) -> list[Prediction]:
    tensim = find_tensim()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(jobs or os.cpu_count()) as pool:
        try:
            return list(pool.map(lambda row: predict_row(row, keep or Path(scratch), tensim), rows))
        finally:
            pool.shutdown(cancel_futures=True)
