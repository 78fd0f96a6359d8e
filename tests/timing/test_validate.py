"""The validator, and one row of each table. The whole folder has its own command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.timing.experiment import read_table
from tests.timing.predict import Prediction
from tests.timing.refit import parameters
from tests.timing.scores import orderings

TABLES = sorted(path.stem for path in (Path(__file__).parent / "tables").glob("*.py"))


def validate(tensim, folder, *options):
    command = [sys.executable, Path(__file__).with_name("validate.py"), folder, "--json", "out.json", *options]
    environment = {**tensim.env, "TENSIM_BUILD": os.fspath(tensim.program.parent)}
    done = subprocess.run(command, cwd=tensim.folder, env=environment, capture_output=True, text=True, check=True)
    return json.loads((tensim.folder / "out.json").read_text()), done.stderr


def test_a_row_that_cannot_run_is_named_and_the_others_are_still_predicted(tensim, tmp_path):
    rows = ["Probe,body_instructions,iterations,cycles", "mul_dependent,64,50,1", "teleport,1,1,7", "jump,x,1,7"]
    rows += ["branch_not_taken,64,50,1", "l1_load_independent,64,50,1"]
    (tmp_path / "instruction_rates.csv").write_bytes("\r\n".join(rows).encode("utf-8-sig"))
    (tmp_path / "llk_cycles_per_tile.csv").write_text("op\nexp\n")
    entries, errors = validate(tensim, tmp_path)
    assert [(e["table"], e["row"], e["measured"]) for e in entries[:2]] == [
        ("instruction_rates", 0, 1),
        ("instruction_rates", 1, 7),
    ]
    # Each turn has two more instructions. A product takes two cycles, and four loads of L1 take seven.
    worked = [50 * (2 * 64 + 2), None, None, 50 * (64 + 2), 50 * (16 * 7 + 2)]
    assert [entry["predicted"] for entry in entries] == [w and pytest.approx(w, rel=0.03) for w in worked]
    assert "row 1: the probe `teleport` is not known" in errors
    assert "row 2: `body_instructions` is `x`" in errors


@pytest.mark.parametrize("table", TABLES)
def test_the_first_row_is_near_the_card(tensim, shared, table):
    ((entry,), _) = validate(tensim, shared / "p150" / "timing", "--match", f"^{table}:0 ")
    assert entry["predicted"] == pytest.approx(entry["measured"], rel=0.25)


def test_only_variants_that_differ_by_a_tenth_are_ordered(tmp_path):
    lines = ["probe,iterations,cycles", "a,1,100", "a,2,105", "a,3,200", "b,4,900"]
    (tmp_path / "instruction_rates.csv").write_text("\n".join(lines))
    rows = read_table(tmp_path / "instruction_rates.csv")
    predictions = [Prediction(row, float(row["cycles"]), ours) for row, ours in zip(rows, (1, 3, 2, 0), strict=True)]
    assert orderings(predictions) == [True, False]


def test_every_fitted_parameter_names_tables_that_exist():
    fitted = list(parameters())
    assert len(fitted) == sum(path.read_text().count("Basis::Fitted") for path in {p.path for p in fitted})
    assert {table for parameter in fitted for table in parameter.tables} <= set(TABLES)
