"""TENSIM_CAPTURE, and the launch-file keys that captures use."""

import json
import shutil

import numpy as np
import pytest

from tests.support.launch import ONE_CORE, ROOT, accessor, address

COPY_PAGE = """
const auto in = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(0));
const auto out = TensorAccessor(TensorAccessorArgs<2>(), get_common_arg_val<uint32_t>(1));
noc_async_read_page(0, in, get_write_ptr(0));
noc_async_read_barrier();
noc_async_write_page(0, out, get_write_ptr(0));
noc_async_write_barrier();
"""
COPY_ARGUMENTS = {
    "compile_time_args": [accessor("x"), accessor("y")],
    "common_runtime_args": [address("x"), address("y")],
}


def capture(tensim, case, remove, *flags):
    """Runs the case, removes the folder that it came from, and gives the result and the captures in a new place."""
    tensim.env["TENSIM_CAPTURE"] = "captures"
    result = tensim.run(case, *flags)
    del tensim.env["TENSIM_CAPTURE"]
    if remove:
        shutil.rmtree(remove)
    moved = shutil.move(tensim.folder / "captures", tensim.folder / "elsewhere")
    return result, sorted(moved.glob("*/*.json"))


def test_a_capture_replays_after_it_has_moved(tensim, example):
    expected = np.load(example.with_name("out.npy"))
    first, (launch,) = capture(tensim, example, example.parent)
    tensors = json.loads(launch.read_text())["tensors"]
    assert "data" not in tensors["out"]
    assert np.array_equal(np.load(launch.parent / tensors["out"]["expect"]), expected)
    again = tensim.run(launch)
    assert (again.code, again.case["cycles"]) == (0, first.case["cycles"]), again.text


def test_a_fault_replays_with_the_kernels_own_headers(tensim, tmp_path):
    project = tmp_path / "project"
    for name, text in {
        "kernels/deep/wait.cpp": f'#include "../near.h"\n#include <far/a.h>\n#include "{project}/absolute.h"\n'
        "void kernel_main() { wait(); }\n",
        "kernels/near.h": "#define NEAR 1\n",
        "absolute.h": "inline void wait() { cb_wait_front(0, NEAR + FAR); }\n",
        "include/far/a.h": "#include CHOSEN\n",
        "include/far/b.h": "#define FAR 1\n",
        "include/private.h": "// Not included, so not captured.\n",
    }.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
    kernel = {"source": "kernels/deep/wait.cpp", "cores": ONE_CORE, "config": {"kind": "reader"}}
    kernel |= {"include_paths": ["include"], "defines": {"CHOSEN": '"b.h"'}}
    cb = {"cores": ONE_CORE, "total_size": 64, "formats": [{"index": 0, "dtype": "uint32", "page_size": 32}]}
    case = project / "case.json"
    case.write_text(json.dumps({"format": 1, "tensors": {}, "programs": [{"kernels": [kernel], "cbs": [cb]}]}))
    first, (launch,) = capture(tensim, case, project)
    again = tensim.run(launch)
    assert (again.code, again.diagnostic["kind"], again.places) == (1, "deadlock", first.places)
    assert not list(launch.parent.rglob("private.h"))


def test_a_kernel_that_does_not_compile_is_captured(tensim, sketch):
    case = sketch().add("reader", "no_such_function();").save()
    _, (launch,) = capture(tensim, case, None)
    assert tensim.run(launch).diagnostic["kind"] == "compile-error"


def test_a_capture_keeps_addresses_padding_and_settings(tensim, sketch):
    case = sketch().add("reader", COPY_PAGE, opt_level="Os", **COPY_ARGUMENTS)
    kernel = case.program["kernels"][0]
    kernel["source_code"] = case.path.with_name(kernel.pop("source")).read_text()
    page = np.arange(1024, dtype=np.uint16)
    np.save(case.path.with_name("page.npy"), page.view(np.uint8))
    case.spec["device"] = {"grid": [4, 2], "l1_small_size": 1024}
    case.spec["tensors"]["x"] = {"shape": [3, 3], "dtype": "bfloat16", "stored": "page.npy", "address": 0x200000}
    case.spec["memory"] = [{"core": [3, 1], "address": 0x80000, "size": 2048, "data": "page.npy"}]
    np.save(case.output("y", "uint16", [1, 1024], layout="row_major", memory="l1"), page)
    first, (launch,) = capture(tensim, case.save(), None, "--seed", "7")
    assert first.code == 0, first.text
    written = json.loads(launch.read_text())
    assert written["about"].endswith("Replay it with --seed 7")
    assert written["device"] == case.spec["device"]
    assert written["tensors"]["x"]["address"] == 0x200000
    assert written["programs"][0]["kernels"][0]["opt_level"] == "Os"
    assert [(item["core"], item["address"], item["size"]) for item in written["memory"]] == [([3, 1], 0x80000, 2048)]
    assert np.array_equal(np.load(launch.parent / written["tensors"]["y"]["expect"]).ravel(), page)
    assert tensim.run(launch).code == 0


def test_named_arguments_and_bindings_are_captured(tensim):
    if "TT_METAL_HOME" not in tensim.env:
        pytest.skip("TT_METAL_HOME is not set, so ttnn's own kernels are not captured")
    _, (launch,) = capture(tensim, ROOT / "tests/conformance/stock/pad.json", None, "--no-checks")
    del tensim.env["TT_METAL_HOME"]
    assert tensim.run(launch, "--no-checks").code == 0


def test_a_folder_that_cannot_be_made_is_an_error(tensim, example):
    tensim.env["TENSIM_CAPTURE"] = str(example / "below")
    result = tensim.run(example)
    assert result.code == 2
    assert "cannot capture the launch in" in result.diagnostic["message"]


@pytest.mark.parametrize(
    ("keys", "tensor", "message"),
    [
        ({"device": {"worker_l1_size": 2**21}}, {}, "device.worker_l1_size: 2097152 is more than"),
        ({"device": {"grid": [14, 1]}}, {}, "a grid of 14 x 1 does not exist"),
        ({"memory": [{"bank": 0, "core": [0, 0]}]}, {}, "exactly one of the keys core and bank"),
        ({"memory": [{"core": [0, 0], "address": 0x17FFFF, "size": 2}]}, {}, "reaches past the end"),
        ({}, {"address": 64}, "tensors.x.address: 2048 bytes at 0x40 must be free"),
        ({}, {"memory": "l1_small"}, "holds only sharded tensors"),
        ({}, {"page_width": 4}, "only a row-major tensor"),
        ({}, {"freed": True, "data": "x.npy"}, "a freed tensor cannot have"),
    ],
)
def test_bad_keys_are_named(tensim, tmp_path, keys, tensor, message):
    tensors = {"x": {"shape": [32, 32], "dtype": "bfloat16", **tensor}}
    (tmp_path / "case.json").write_text(json.dumps({"format": 1, "tensors": tensors, "programs": [], **keys}))
    result = tensim.run("case.json")
    assert result.code == 2
    assert message in result.text
