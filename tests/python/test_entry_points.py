import re
import subprocess

import pytest

from tests.support.launch import ROOT

SCRIPT = """import subprocess, sys
import ttnn
from ttnn.device import is_blackhole
grid = ttnn.open_device(device_id=0).compute_with_storage_grid_size()
print(__name__, sys.argv, ttnn.__name__, is_blackhole(), grid, flush=True)
subprocess.run([sys.executable, "-c", "import ttnn; print(ttnn.open_device(device_id=0).core_grid.x)"])
sys.exit(7)
"""


@pytest.fixture
def project(tensim):
    assert tensim.finish("new", "demo")[1] == 0
    return tensim.folder / "demo"


def test_a_script_that_imports_ttnn_runs_unedited_and_so_do_its_children(python):
    (python.folder / "s.py").write_text(SCRIPT)
    outcome = python.finish("-m", "tensim", "--grid", "13x10", "s.py", "--grid", "-m", "x")
    assert outcome == ("__main__ ['s.py', '--grid', '-m', 'x'] tensim.ttnn True 13-10\n13\n", 7)
    text, code = python.finish("-m", "tensim", "absent.py")
    assert (code, "there is no script absent.py" in text) == (2, True)


def test_a_new_project_passes_its_launch_file_and_its_test_under_xdist(tensim, python, project):
    assert tensim.run("demo").case["status"] == "passed"
    source = (project / "test_demo.py").read_text()
    (project / "test_unedited.py").write_text(source.replace("import tensim.ttnn as ttnn", "import ttnn"))
    text, code = python.finish("-m", "tensim", "-m", "pytest", "-p", "tensim.pytest_plugin", "-n", "2", "demo")
    assert (code, "2 passed" in text) == (0, True), text


def test_the_readme_prints_what_it_says(python, project):
    code, shown = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S).groups()
    assert len(code.splitlines()) <= 10
    text, status = python.finish("-c", code)
    assert (status, text) == (0, shown)


def test_a_type_checker_sees_what_is_there_and_what_is_not(python):
    (python.folder / "s.py").write_text(
        "import tensim.ttnn as ttnn\nttnn.divide\nx: str = ttnn.CBDescriptor().total_size\n"
    )
    python.env["MYPYPATH"] = python.env.pop("PYTHONPATH")
    cache = f"--cache-dir={ROOT / '.mypy_cache' / 'user'}"
    process = python.start(
        "-m", "mypy", cache, "--no-site-packages", "--follow-imports=silent", "s.py", stderr=subprocess.PIPE
    )
    errors = re.findall(r"^s\.py:(\d+): error: .*\[(.*)\]$", process.communicate(timeout=600)[0], re.M)
    assert errors == [("2", "attr-defined"), ("3", "assignment")]
