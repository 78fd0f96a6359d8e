"""Builds one of ttnn's kernels with made-up settings, to hold the census against the compiler."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from tests.conformance.probe_runs import BUILD
from tests.support.launch import Json, Launch

ABOUT_A_NAME = re.compile(r"(?:undeclared identifier|unknown type name|no \w+ named|function for call to) '(\w+)'")
DEFINES = {"REDUCE_OP": "PoolType::SUM", "REDUCE_DIM": "ReduceDim::REDUCE_COL"}


def settings_for(text: str) -> Json:
    """Every argument is 2, which also describes an interleaved tensor."""

    def named(space: str) -> set[str]:
        return set(re.findall(rf"\b{space}::(?!get_token|AccessPattern)(\w+)", text))

    settings: Json = {"compile_time_args": [2] * 200, "defines": {k: v for k, v in DEFINES.items() if k in text}}
    settings["named_compile_time_args"] = dict.fromkeys(["unused", *named("args")], 2)
    if named("args") or named("dfb"):
        targets = {"dfb": 2, "sem": 0, "tensor": "x", "scratch": {"total_size": 64}}
        settings["bindings"] = {space: dict.fromkeys(named(space), target) for space, target in targets.items()}
    return settings


def trial_build(kernel: Path, compute: bool, text: str, package: Path, api: set[str]) -> tuple[str, str]:
    """The outcome, and the error behind it. `text` is the code of the kernel and its helpers."""
    settings = settings_for(text)
    strings = re.findall(r'get_named_\w+\(\s*"(\w+)"', kernel.read_text())
    settings["named_compile_time_args"] |= dict.fromkeys(strings, 2)
    with tempfile.TemporaryDirectory() as scratch:
        launch = Launch(Path(scratch) / "case.json")
        launch.spec["tensors"]["x"] = {"shape": [32, 32], "dtype": "bfloat16"}
        launch.cb(2, 2)
        launch.program["semaphores"] = [{"id": 0, "cores": [[0, 0, 0, 0]]}]
        launch.kernel(kernel, "compute" if compute else "reader", **settings)
        report = Path(scratch) / "report.json"
        command: list[str | Path] = [BUILD / "tensim", "run", launch.save(), "--max-cycles=1", "--report", report]
        environment = {**os.environ, "TT_METAL_HOME": str(package), "TENSIM_CACHE_DIR": str(BUILD / "kernel-cache")}
        subprocess.run([*command, "--threads=1"], env=environment, capture_output=True, check=False)
        diagnostics = json.loads(report.read_text())["cases"][0]["diagnostics"]
    for diagnostic in diagnostics:
        ran = any("processor" in place for place in diagnostic["locations"])
        if diagnostic["severity"] != "error" or ran or diagnostic["kind"] in ("cycle-limit", "too-big"):
            continue
        errors = re.findall(r"error: (.*)", diagnostic["message"]) or [diagnostic["message"]]
        lacking = [error for error in errors if (name := ABOUT_A_NAME.search(error)) and name[1] in api]
        if lacking or diagnostic["kind"] == "unsupported":
            return "lacks a part of the API", (lacking or errors)[0]
        return "needs its host's own settings", errors[0]
    return "builds", ""
