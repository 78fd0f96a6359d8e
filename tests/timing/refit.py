"""Refits the parameters that sim/arch/timing marks as fitted, in place. See docs/timing.md."""

import argparse
import math
import random
import re
import statistics
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tests.support.launch import ROOT
from tests.timing.experiment import Row
from tests.timing.predict import find_tensim, predict, read_folder, table_of

FITTED = (
    r"constexpr (?:Param|Count) (?P<name>{})\{{\s*\{{?(?P<value>\d+)\}}?,\s*Basis::Fitted,\s*\"(?P<tables>[^\"]*)\""
)
# A change must gain this much, so that noise in contended rows does not move a parameter.
LEAST_GAIN = 0.01


@dataclass(frozen=True)
class Parameter:
    path: Path
    name: str
    tables: tuple[str, ...]

    def find(self, text: str) -> re.Match[str]:
        match = re.search(FITTED.format(self.name), text)
        assert match is not None
        return match

    def value(self) -> int:
        return int(self.find(self.path.read_text())["value"])

    def store(self, value: int) -> None:
        text = self.path.read_text()
        start, end = self.find(text).span("value")
        self.path.write_text(f"{text[:start]}{value}{text[end:]}")


def parameters() -> Iterator[Parameter]:
    for path in sorted((ROOT / "sim" / "arch" / "timing").glob("*.cpp")):
        for match in re.finditer(FITTED.format(r"\w+"), path.read_text()):
            yield Parameter(path, match["name"], tuple(match["tables"].split()))


def build() -> None:
    subprocess.run(["cmake", "--build", find_tensim().parent, "--target", "tensim"], check=True, stdout=subprocess.PIPE)


def loss(rows: Sequence[Row]) -> float:
    """The mean error in the logarithm, where one wild row counts for little more than a bad one."""
    build()
    errors = (abs(math.log1p(p.error)) for p in predict(rows))
    return statistics.mean(math.log1p(4 * min(error, 2)) / 4 for error in errors)


def sample(rows: Sequence[Row], table: str, count: int, longest: float) -> list[Row]:
    usable = [
        row
        for row in rows
        if row.table == table
        and not row.held_out
        and float(row[table_of(row).MEASURED]) <= longest
        and not getattr(table_of(row), "for_trends", lambda _: False)(row)
    ]
    return random.Random(0).sample(usable, min(count, len(usable)))


def refit(parameter: Parameter, rows: Sequence[Row]) -> None:
    """Walks downhill, with steps that shrink."""
    first = best = parameter.value()
    losses = {first: loss(rows)}
    try:
        for step in sorted({max(1, first // 8), max(1, first // 64)}, reverse=True):
            for change in (step, -step):
                while (tried := best + change) >= 1 and tried not in losses:
                    parameter.store(tried)
                    losses[tried] = loss(rows)
                    best = tried if losses[tried] < losses[best] * (1 - LEAST_GAIN) else best
    finally:
        parameter.store(best)
    print(f"{parameter.name}: {first} -> {best}, error {losses[first]:.2%} -> {losses[best]:.2%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the CSV files")
    parser.add_argument("--match", default="", help="only parameters whose name matches this regex")
    parser.add_argument("--sample", type=int, default=60, help="rows from each table that decides a parameter")
    parser.add_argument("--longest", type=float, default=1e6, help="leave out rows of more cycles than this")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    rows = read_folder(options.folder)
    for parameter in parameters():
        chosen = [row for table in parameter.tables for row in sample(rows, table, options.sample, options.longest)]
        if chosen and re.search(options.match, parameter.name):
            refit(parameter, chosen)
    build()


if __name__ == "__main__":
    main()
