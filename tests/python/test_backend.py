"""`--backend ttnn` and `tensim compare`, against a package named ttnn that is tensim's own with a fault put in."""

import sys

import numpy as np
import pytest

from tests.conftest import BUILD
from tests.support.launch import address

STAND_IN = """import os, time
import tensim.ttnn
from tensim.ttnn import *
{}
"""
FLIP = "def to_torch(t): a = t.to_numpy(); a[0, 1] ^= 1; return a"
SHARD = {"scheme": "height", "cores": [[0, 0, 0, 0]], "shape": [1, 16]}


@pytest.fixture
def vendor(tensim):
    def install(fault=""):
        package = tensim.folder / "vendor" / "ttnn"
        package.mkdir(parents=True)
        (package / "__init__.py").write_text(STAND_IN.format(fault))
        tensim.env |= {"TENSIM_PYTHON": sys.executable, "PYTHONPATH": f"{package.parent}:{BUILD / 'python'}"}

    return install


@pytest.fixture
def case(sketch):
    """It adds 1 to an element of `x`, and writes only the first word of `partial`."""
    words = "(volatile uint32_t*)get_common_arg_val<uint32_t>"
    body = f"*{words}(0) = *{words}(0) + 1; *{words}(1) = 2;"
    made = sketch().add("reader", body, common_runtime_args=[address("x"), address("partial")])
    values = np.arange(16, dtype=np.uint32).reshape(1, 16)
    made.input("x", "uint32", values, layout="row_major", memory="l1", shard=SHARD, expect="expect.npy")
    made.spec["tensors"]["partial"] = {
        "shape": [1, 16],
        "dtype": "uint32",
        "layout": "row_major",
        "memory": "l1",
        "shard": SHARD,
    }
    np.save(made.path.with_name("expect.npy"), np.maximum(values, 1))
    return made


def test_both_commands_pass_when_the_bits_agree(tensim, vendor, case):
    vendor()
    result = tensim.run(case.save(), "--backend", "ttnn", "--out", "out")
    assert (result.code, result.case["backend"]) == (0, "ttnn"), result.text
    assert "on ttnn, 1 tensor equal in every bit" in result.text
    assert np.load(tensim.folder / "out" / "case" / "partial.npy")[0, 0] == 2
    assert tensim.finish("compare", "case.json") == (
        "same        case.json  2 tensors equal in every bit on tensim and ttnn\n",
        0,
    )


def test_both_commands_show_the_first_difference(tensim, vendor, case):
    vendor(FLIP)
    result = tensim.run(case.save(), "--backend", "ttnn")
    assert (result.code, result.case["mismatches"][0]["first"][0]["index"]) == (1, [0, 1])
    text, code = tensim.finish("compare", "case.json")
    assert code == 1
    assert "x: 1 of 16 elements differ\n    [0, 1] page 0, column 1: tensim 0x00000001 (1), ttnn 0x00000000 (0)" in text


@pytest.mark.parametrize(
    ("fault", "code", "words"),
    [
        (
            "def open_device(**k): raise RuntimeError('no chips')",
            2,
            "ttnn cannot open a device: RuntimeError: no chips",
        ),
        ("def open_device(**k): os._exit(1)", 2, "ttnn ended before it had opened a device"),
        ("def generic_op(*a): raise RuntimeError('ncrisc build failed')", 2, "error[compile-error]"),
        ("def generic_op(*a): print('bad opcode', flush=True); os._exit(0)", 1, "before the case did:\nbad opcode"),
        ("def generic_op(*a): time.sleep(600)", 1, "ttnn had not ended after 1 s"),
    ],
)
def test_a_failure_of_ttnn_is_told(tensim, vendor, case, fault, code, words):
    vendor(fault)
    result = tensim.run(case.save(), "--backend", "ttnn", "--timeout", "1" if "sleep" in fault else "600")
    assert (result.code, words in result.text) == (code, True), result.text


def test_what_ttnn_cannot_run_is_not_sent(tensim, vendor, case):
    vendor("def open_device(**k): os._exit(1)")
    case.program["kernels"][0]["bindings"] = {}
    result = tensim.run(case.save(), "--backend", "ttnn")
    assert (result.case["status"], "kernels[0].bindings" in result.text) == ("unsupported", True)
    case.spec["diagnostics"] = [{"kind": "deadlock", "severity": "error"}]
    assert "could hang a card" in tensim.run(case.save(), "--backend", "ttnn").text


def test_without_ttnn_both_commands_say_how_to_get_it(tensim, case):
    tensim.env["TENSIM_PYTHON"] = "false"
    result = tensim.run(case.save(), "--backend", "ttnn")
    assert (result.text, result.code) == tensim.finish("compare", "case.json")
    assert (result.code, "ttnn is not installed" in result.text, "pip install ttnn" in result.text) == (2, True, True)
