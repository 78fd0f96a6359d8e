"""ttnn's own Metal 2.0 kernels, against the results of its operations on the reference stack."""

import os

import pytest

from tests.support.launch import ROOT


@pytest.mark.skipif("TT_METAL_HOME" not in os.environ, reason="TT_METAL_HOME does not name an installed ttnn 0.81.1")
@pytest.mark.parametrize("case", sorted((ROOT / "tests/conformance/stock").glob("*.json")), ids=lambda path: path.stem)
def test_the_kernels_give_the_bits_of_the_stock_operation(tensim, case):
    result = tensim.run(case)
    assert (result.code, result.case["diagnostics"]) == (0, []), result.text
