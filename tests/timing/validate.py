"""Rebuilds each row of a folder of measurements as kernels, runs them, and compares the cycles. See docs/timing.md."""

import argparse
import json
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))  # It is run by its path, from any folder.

from tests.timing.plot import plot
from tests.timing.predict import Prediction, predict, read_folder
from tests.timing.scores import summary


def settings_of(prediction: Prediction) -> str:
    return ",".join(prediction.row.cells.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the CSV files")
    parser.add_argument("--json", type=Path, help="write the measured and the predicted figure of each row")
    parser.add_argument("--rows", choices=["all", "fit", "held-out"], default="all", help="every fourth is held out")
    parser.add_argument("--match", default="", help="only rows whose `TABLE:INDEX CELL,CELL,...` matches this regex")
    parser.add_argument("--list", action="store_true", help="print each row")
    parser.add_argument("--plot", type=Path, help="draw the rows in this image file; it needs matplotlib")
    parser.add_argument("--keep", type=Path, help="leave the launch files in this folder")
    parser.add_argument("--jobs", type=int, help="rows at a time; by default one for each CPU")
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")
    if options.json:
        options.json.parent.mkdir(parents=True, exist_ok=True)

    rows = [
        row
        for row in read_folder(options.folder)
        if options.rows in ("all", "held-out" if row.held_out else "fit")
        and re.search(options.match, f"{row.table}:{row.index} {','.join(row.cells.values())}")
    ]
    if not rows:
        parser.error(f"{options.folder} has no rows to run")
    predictions = predict(rows, options.jobs, options.keep)

    for p in predictions:
        if p.failure:
            print(f"{p.row.table}.csv, row {p.row.index}: {p.failure}", file=sys.stderr)
        elif options.list:
            print(f"{p.row.table}:{p.row.index} {settings_of(p)} -> {p.predicted:.0f} {p.error:+.1%}")
    if options.json:
        entries = [
            {"table": p.row.table, "row": p.row.index, "measured": p.measured, "predicted": p.predicted}
            for p in predictions
        ]
        options.json.write_text(json.dumps(entries, indent=1) + "\n")
    print(summary(predictions))
    if options.plot:
        plot(predictions, options.plot)


if __name__ == "__main__":
    main()
