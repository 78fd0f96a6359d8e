import os
import sys

import pytest

from tests.conftest import BUILD

os.environ["TENSIM_CACHE_DIR"] = str(BUILD / "kernel-cache")
sys.path.insert(0, str(BUILD / "python"))

from tensim.pytest_plugin import device, device_params  # noqa: F401


@pytest.fixture(autouse=True)
def library(needs_python_library):
    """Every test here loads it."""


@pytest.fixture
def python(tensim):
    """Starts Python in the scratch folder, with the package on its path."""
    runner = type(tensim)(tensim.folder)
    runner.program = sys.executable
    runner.env["PYTHONPATH"] = str(BUILD / "python")
    return runner
