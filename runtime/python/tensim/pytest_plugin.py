"""The `device` fixture. pytest loads this wherever tensim is installed, and a conftest.py's own `device` wins."""

from collections.abc import Iterator
from typing import Any

import pytest

from . import ttnn


@pytest.fixture
def device_params(request: pytest.FixtureRequest) -> dict[str, Any]:
    """Arguments for `open_device`. Set them with `parametrize("device_params", [...], indirect=True)`."""
    return dict(getattr(request, "param", {}))


@pytest.fixture
def device(device_params: dict[str, Any]) -> Iterator[ttnn.Device]:
    """A fresh p150 for each test. Each pytest-xdist worker has its own."""
    opened = ttnn.open_device(device_id=0, **device_params)
    yield opened
    ttnn.close_device(opened)
