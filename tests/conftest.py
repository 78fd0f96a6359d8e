import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.launch import ONE_CORE, ROOT, SHARED, Launch

BUILD = Path(os.environ.get("TENSIM_BUILD", ROOT / "build")).resolve()
COMPUTE_HEADERS = "".join(
    f'#include "api/compute/{name}.h"\n' for name in ("common", "eltwise_binary", "tile_move_copy", "matmul")
)


@dataclass
class Result:
    code: int
    text: str
    report: dict | None

    @property
    def case(self):
        (case,) = self.report["cases"]
        return case

    @property
    def diagnostic(self):
        (diagnostic,) = self.case["diagnostics"]
        return diagnostic

    @property
    def places(self):
        return [(Path(place["file"]).name, place["line"]) for place in self.diagnostic["locations"]]


class Tensim:
    """Runs the command in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder
        self.program = BUILD / "tensim"
        self.env = {**os.environ, "TENSIM_CACHE_DIR": str(BUILD / "kernel-cache")}

    def start(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
        command = [self.program, *arguments]
        return subprocess.Popen(command, cwd=self.folder, env=self.env, text=True, errors="replace", **options)

    def finish(self, *arguments):
        """The output and the exit status."""
        process = self.start(*arguments)
        return process.communicate(timeout=600)[0], process.returncode

    def run(self, *arguments):
        report = self.folder / ".results" / "report.json"
        report.unlink(missing_ok=True)
        process = self.start("run", *arguments, "--report", report)
        text, _ = process.communicate(timeout=600)
        return Result(process.returncode, text, json.loads(report.read_text()) if report.exists() else None)


class Sketch(Launch):
    """A case made from the bodies of its kernels. CBs 0, 1 and 16 have two tiles, and semaphore 0 exists."""

    def __init__(self, folder, cores=ONE_CORE):
        super().__init__(folder / "case.json")
        self.cores = cores
        for index in (0, 1, 16):
            self.cb(index, 2, cores=cores)
        self.program["semaphores"] = [{"id": 0, "cores": cores}]

    def add(self, kind, body, before="", config=None, **keys):
        source = self.path.with_name(f"{kind}.cpp")
        headers = COMPUTE_HEADERS if kind == "compute" else ""
        source.write_text(f"{headers}{before}\nvoid kernel_main() {{\n{body}\n}}\n")
        self.kernel(source, {"kind": kind, **(config or {})}, keys.pop("cores", self.cores), **keys)
        return self

    def marked(self, kind, mark="// here"):
        """The file and line of the comment."""
        lines = self.path.with_name(f"{kind}.cpp").read_text().splitlines()
        return f"{kind}.cpp", next(number for number, line in enumerate(lines, 1) if mark in line)


@pytest.fixture
def tensim(tmp_path):
    return Tensim(tmp_path)


@pytest.fixture
def sketch(tmp_path):
    return lambda cores=ONE_CORE: Sketch(tmp_path, cores)


@pytest.fixture
def example(tmp_path):
    """A copy of the example that a test may change."""
    return shutil.copytree(ROOT / "examples" / "add_multiply", tmp_path / "example") / "add_multiply.json"


@pytest.fixture
def needs_python_library():
    if "TENSIM_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text():
        pytest.skip("Python cannot load a library that is built with AddressSanitizer")


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("../shared is not there, so its cases are not run")
    return SHARED
