"""Launch files and .npy files: as people save them, and as they get them wrong."""

import json

import numpy as np
import pytest

DELETE = object()
KERNEL = "programs.0.kernels.0"
CB = "programs.0.cbs.0"


def shard(**changes):
    return {"scheme": "height", "cores": [[0, 0, 1, 0]], "shape": [32, 160], **changes}


def edit(example, path, value):
    spec = json.loads(example.read_text())
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    target = spec
    for part in parents:
        target = target[part]
    if value is DELETE:
        del target[last]
    else:
        target[last] = value
    example.write_text(json.dumps(spec))


def refusal(tensim, example, kind="bad-input"):
    result = tensim.run(example)
    assert (result.code, result.case["status"], result.diagnostic["kind"]) == (2, "invalid", kind), result.text
    assert example.name in result.diagnostic["message"]
    return result.diagnostic["message"]


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", 2, "format: format 2 is unknown"),
        ("format", DELETE, 'the key "format" is missing'),
        ("tensor", {}, 'unknown key "tensor"; did you mean "tensors"?'),
        ("tensors.a.dtype", "BFloat16", 'tensors.a.dtype: unknown dtype "BFloat16"; did you mean "bfloat16"?'),
        ("tensors.a.dtype", "int32", "its dtype is uint16, and a int32 tensor needs int32"),
        ("tensors.a.shape", [64, 161], "its shape [64, 160] does not have the 10304 elements"),
        ("tensors.a.shape", [64, -1], "tensors.a.shape[1]: expected an integer from 0"),
        ("tensors.a.shape", [64, 0], "tensors.a.shape: a dimension cannot be 0"),
        ("tensors.a.shape", [64, 160.0], "found 160.0"),
        ("tensors.a.shape", [1 << 31] * 4, "tensors.a.shape: [2147483648, "),
        ("tensors.a.shape", [1 << 20, 1 << 20], "tensors.a.shape: the tensor is too large"),
        ("tensors.a.shape", [1] * 33, "33 dimensions"),
        ("tensors.a.data", "A.npy", 'does not exist; there is "a.npy", in other letter case'),
        ("tensors.a.data", ".\\a.npy", "not a backslash"),
        ("tensors.a.data", "/dev/zero", "not an ordinary file"),
        ("tensors.a.data", "reader.cpp", "it is not a .npy file"),
        ("tensors.a.data", "${TENSIM_UNSET}/a.npy", "tensors.a.data: the environment variable TENSIM_UNSET is not set"),
        ("tensors.out.expect", "none.npy", "tensors.out.expect: the file example/none.npy does not exist"),
        ("tensors.a.shard", shard(shape=[32, 128]), "tensors.a.shard.shape: a height shard must be as wide"),
        ("tensors.a.shard", shard(shape=[16, 160]), "whole tiles"),
        ("tensors.a.shard", shard(cores=[[0, 0, 0, 0]]), "tensors.a.shard.cores: the tensor has 2 shards"),
        ("tensors.a.shard", shard(cores=[[0, 0, 0, 1]]), "in DRAM these name the banks"),
        (f"{KERNEL}.source", "gone.cpp", "programs[0].kernels[0].source: the file example/gone.cpp does not exist"),
        (f"{KERNEL}.cores", [[0, 0, 11, 0]], "kernels[0].cores: core (11,0) is outside the 11 x 10 grid"),
        (f"{KERNEL}.cores", [0, 0, 1, 1], "cores[0]: expected a rectangle [x0, y0, x1, y1], found 0"),
        (f"{KERNEL}.cores", [[1, 1, 0, 0]], "ends before it starts"),
        (f"{KERNEL}.cores", [[0, 0, 1, 1], [1, 1, 2, 2]], "core (1,1) is in two of the rectangles"),
        (f"{KERNEL}.config", {"kind": "writer"}, "kernels[2].config: core (0,0) already has a kernel for BRISC"),
        (f"{KERNEL}.config", {"kind": "reader", "noc": 1}, 'config: unknown key "noc"'),
        (f"{KERNEL}.config", {"knd": "reader"}, 'did you mean "kind"?'),
        (
            f"{KERNEL}.config",
            {"kind": "data_movement", "processor": 2, "noc": 0},
            "processor: expected an integer from 0 to 1",
        ),
        (f"{KERNEL}.compile_time_args", [{"accessor": "aa"}], 'unknown tensor "aa"'),
        (f"{KERNEL}.compile_time_args", [True], "compile_time_args[0]: expected an integer"),
        (f"{KERNEL}.compile_time_args", [{"noc_x": [0, 10]}], "noc_x: core (0,10) is outside"),
        (f"{KERNEL}.runtime_args", {"0;0": []}, 'written "x,y"'),
        (f"{KERNEL}.runtime_args", {"5,5": []}, "the kernel does not run on core (5,5)"),
        (f"{KERNEL}.runtime_args", {"0,0": [0] * 4092}, "4095 runtime argument words"),
        (f"{KERNEL}.defines", {"N": 4}, "defines.N: expected a string, found 4"),
        (f"{KERNEL}.defines", {"N": "1\n2"}, "a define must be one line"),
        (f"{KERNEL}.include_paths", ["nowhere"], "include_paths[0]: the folder example/nowhere does not exist"),
        (f"{CB}.total_size", 2048 * 714, "cbs[0].total_size: the CBs overflow L1 on core (0,0)"),
        (f"{CB}.total_size", 3000, "formats[0].page_size: 2048 does not divide"),
        (f"{CB}.formats.0.index", 64, "64 is not a CB index"),
        (f"{CB}.formats.0.index", 1, "cbs[1].formats[0].index: CB 1 is declared twice"),
        (f"{CB}.tensor", "a", "sharded in L1"),
        ("tensors.big", {"shape": [110 * 712, 32, 32], "dtype": "bfloat16", "memory": "l1"}, "overflow L1"),
        ("programs.0.semaphores", [{"id": 16, "cores": [[0, 0, 0, 0]]}], "semaphores[0].id: 16 is not a semaphore id"),
        ("diagnostics", [{"kind": "dedlock", "severity": "error"}], 'did you mean "deadlock"?'),
    ],
)
def test_a_bad_value_names_its_key_and_cause(tensim, example, path, value, message):
    edit(example, path, value)
    assert message in refusal(tensim, example, "too-big" if "overflow L1" in message else "bad-input")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace(b'"format": 1,', b'"format": 1'), "line 3"),
        (lambda text: text.replace(b'"b": {', b'"a": {'), "tensors.a: this key appears twice"),
        (lambda text: text.decode().encode("utf-16"), "save it as UTF-8"),
        (lambda text: text.replace(b"ttsim", b"\xe9"), "UTF-8"),
        (lambda text: b"", "not valid JSON"),
        (lambda text: b"[]", "expected an object"),
        (lambda text: b"[" * 1_000_000, "nested more than 32"),
        (lambda text: text + b" " * (32 << 20), "the limit is 32 MiB"),
    ],
)
def test_a_bad_file(tensim, example, change, message):
    example.write_bytes(change(example.read_bytes()))
    assert message in refusal(tensim, example)


def test_a_bom_crlf_and_variables_work(tensim, example):
    tensim.env["INPUTS"] = str(example.parent)
    text = example.read_bytes().replace(b"\n", b"\r\n").replace(b'"a.npy', b'"$INPUTS/a.npy')
    example.write_bytes(b"\xef\xbb\xbf" + text)
    assert tensim.run(example).code == 0


def nearly(bits):
    """float32 values that round to these bfloat16 bits, and would not truncate to them."""
    return ((bits.astype(np.uint32) << 16) - np.minimum(bits & 0x7FFF, 1) * 0x7FFF).view(np.float32)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ravel,
        lambda a: a.astype(">u2"),
        lambda a: a.view("V2"),
        nearly,
        lambda a: np.asfortranarray(nearly(a).reshape(4, 1, 16, 160).astype(">f4")),
    ],
)
def test_npy_files_as_numpy_writes_them(tensim, example, form, version):
    for name in ("a.npy", "out.npy"):
        array = form(np.load(example.with_name(name)))
        with example.with_name(name).open("wb") as file:
            np.lib.format.write_array(file, array, version)
    result = tensim.run(example)
    assert result.code == 0, result.text


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-1]), "20479 bytes of data"),
        (lambda path: path.write_bytes(b""), "not a .npy file"),
        (lambda path: np.save(path, np.zeros((64, 160))), "its dtype is float64"),
        (lambda path: np.save(path, np.array([None])), 'its dtype is "O"'),
        (lambda path: np.save(path, np.zeros(1, "i4,f4")), "structured"),
        (lambda path: (np.savez(path, [1]), path.with_suffix(".npy.npz").rename(path)), ".npz"),
    ],
)
def test_a_bad_npy_file(tensim, example, write, message):
    write(example.with_name("a.npy"))
    text = refusal(tensim, example)
    assert "tensors.a.data: cannot use example/a.npy" in text
    assert message in text
