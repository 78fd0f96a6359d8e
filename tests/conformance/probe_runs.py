"""Runs probes on tensim and on the reference stack. Each gives a probe's output, or the reason why there is none."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tests.conformance.probe import Probe, batches, split_output, write_launch
from tests.support.launch import ROOT, SHARED

BUILD = Path(os.environ.get("TENSIM_BUILD", ROOT / "build")).resolve()
# Both stacks cache a kernel by its path, so the folder stays.
FOLDER = BUILD / "probes"
REFERENCE_SECONDS_PER_LAUNCH = 240

Outcomes = dict[str, bytes | str]


def run_on_tensim(probes: Sequence[Probe], seed: int = 0) -> Outcomes:
    """Any diagnostic, other than that a call is unverified or deprecated, counts as a failure."""
    groups = batches(probes, seed)
    paths = [write_launch(FOLDER / "tensim", batch, seed, expect=False) for batch in groups]
    outcomes: Outcomes = {}
    if not paths:
        return outcomes
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch) / "report.json"
        command: list[str | Path] = [BUILD / "tensim", "run", *paths, "--out", scratch, "--report", report]
        environment = {**os.environ, "TENSIM_CACHE_DIR": str(BUILD / "kernel-cache")}
        result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if not report.exists():
            raise RuntimeError(f"tensim ended with status {result.returncode}:\n{result.stdout}{result.stderr}")
        for batch, path, case in zip(groups, paths, json.loads(report.read_text())["cases"], strict=True):
            if problems := [d["message"] for d in case["diagnostics"] if d["kind"] not in ("unverified", "older-api")]:
                outcomes |= dict.fromkeys((p.name for p in batch), f"{problems[0]}\n  in {path}")
            else:
                outputs = split_output(batch, Path(scratch) / path.stem / "out.npy")
                outcomes |= zip((p.name for p in batch), outputs, strict=True)
    return outcomes


def saved_output(probe: Probe, seed: int) -> Path:
    return FOLDER / "outputs" / probe.identity(seed)


def record(paths: Sequence[Path]) -> str:
    command: list[str | Path] = [sys.executable, SHARED / "conformance" / "launch.py", "--record", *paths]
    with tempfile.TemporaryDirectory() as scratch:  # The reference stack leaves files in its working folder.
        try:
            limit = REFERENCE_SECONDS_PER_LAUNCH * (1 + len(paths) / 4)
            output = subprocess.check_output(command, cwd=scratch, stderr=subprocess.STDOUT, timeout=limit)
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            output = error.output + b"\n(it timed out)" * isinstance(error, subprocess.TimeoutExpired)
    return output.decode(errors="replace")


def run_on_reference(probes: Sequence[Probe], seed: int = 0) -> Outcomes:
    """Needs the reference stack's Python. Outputs are kept in the build folder, so only new probes run."""
    outcomes: Outcomes = {}
    waiting = batches([probe for probe in probes if not saved_output(probe, seed).exists()], seed)
    (FOLDER / "outputs").mkdir(parents=True, exist_ok=True)
    while waiting:
        groups, waiting = waiting, []
        paths = [write_launch(FOLDER / "reference", batch, seed, expect=True) for batch in groups]
        log = record(paths)
        if str(paths[0]) not in log:
            raise RuntimeError(f"the reference stack did not start:\n{log}")
        for batch, path in zip(groups, paths, strict=True):
            file = path.parent / "data" / f"{path.stem}.out.expected.npy"
            if file.exists():
                for probe, output in zip(batch, split_output(batch, file), strict=True):
                    saved_output(probe, seed).write_bytes(output)
            elif str(path) not in log:  # An earlier one ended the process.
                waiting.append(batch)
            else:
                own = log.partition(str(path))[2].partition(".json ")[0]
                reason = "\n".join(re.findall(r".*(?:error|ERROR|timed out).*", own)[:3]) or own
                outcomes |= dict.fromkeys((p.name for p in batch), f"{reason[:700]}\n  in {path}")
    return {probe.name: outcomes.get(probe.name) or saved_output(probe, seed).read_bytes() for probe in probes}


def describe_difference(probe: Probe, seed: int, got: bytes, want: bytes) -> str:
    """Shows the inputs at the same place too, where there are as many of them."""
    ours, theirs = (np.frombuffer(data, probe.output.element) for data in (got, want))
    inputs = [np.frombuffer(data, t.element) for data, t in zip(probe.data(seed), probe.inputs, strict=True)]
    wrong = np.flatnonzero(ours != theirs)
    lines = [f"{wrong.size} of {ours.size} differ"]
    for index in wrong[:: -(-wrong.size // 5)]:
        tile, element = divmod(index, ours.size // probe.output.count)
        operands = " ".join(f"{values[index]:#x}" for values in inputs if values.size == ours.size)
        lines.append(f"  tile {tile} element {element}: {ours[index]:#x}, expected {theirs[index]:#x}; from {operands}")
    return "\n".join(lines)
