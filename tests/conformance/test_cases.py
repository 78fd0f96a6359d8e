"""Cases whose expected bits come from the reference stack."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from tests.conformance import workloads
from tests.support.launch import ROOT


@pytest.mark.parametrize("folder", ["examples", "tests/conformance/cases"])
def test_our_recorded_cases_pass(tensim, folder):
    result = tensim.run(ROOT / folder)
    assert result.code == 0, result.text


@pytest.mark.parametrize(
    ("folder", "count"), [("reference", 10), ("dataflow", 51), ("fpu", 99), ("sfpu", 101), ("sfpi", 16)]
)
def test_these_shared_cases_pass_in_silence(tensim, shared, folder, count):
    result = tensim.run(shared / "conformance" / folder)
    assert result.code == 0, result.text
    assert len(result.report["cases"]) == count
    # One case polls by hand, which always gets that note.
    assert {found["kind"] for case in result.report["cases"] for found in case["diagnostics"]} <= {"stale-poll"}

    timed = tensim.run(shared / "conformance" / folder, "--timing-only").report["cases"]
    stopped = [case for case in timed if case["status"] != "passed"]
    assert [Path(case["path"]).stem for case in stopped] == ["compute_branches_on_value"] * (folder == "dataflow")
    for full, case in zip(result.report["cases"], timed, strict=True):
        if case in stopped:
            assert "on data that --timing-only skips" in case["diagnostics"][-1]["message"], case
        else:
            assert (case["cycles"], case["zones"]) == (full["cycles"], full["zones"]), case["path"]


def test_ktile_tilizes_on_the_whole_grid_in_bounded_memory(tensim, shared, tmp_path):
    rng = np.random.default_rng(1)
    case = workloads.ktile(tmp_path / "k.json", rng, planes=40, pixels=200, channels=256, cores=110, width=11)
    tensors = json.loads(case.read_text())["tensors"]
    padded = np.pad(np.load(tmp_path / tensors["map"]["data"]), [(0, 0), (0, 0), (0, 24), (0, 0)])
    np.save(tmp_path / tensors["out"]["expect"], padded)
    assert tensim.run(case).code == 0
    _, status, usage = os.wait4(tensim.start("run", case).pid, 0)
    assert status == 0
    assert usage.ru_maxrss * (1 if os.uname().sysname == "Darwin" else 1024) < 500e6
