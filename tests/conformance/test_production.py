"""ttnn's own kernels, read from the installed package."""

import os

import pytest


@pytest.mark.skipif("TT_METAL_HOME" not in os.environ, reason="TT_METAL_HOME does not name an installed ttnn 0.81.1")
def test_the_shared_cases_pass_with_no_warning(tensim, shared):
    result = tensim.run(shared / "conformance" / "production")
    assert (result.code, len(result.report["cases"])) == (0, 24), result.text
