"""The command line, its output and its report."""

import json
import shutil

import numpy as np
import pytest


def test_the_report_has_the_promised_keys(tensim, example):
    result = tensim.run("example/add_multiply.json")
    cycles = result.case["cycles"]
    assert result.text == (
        f"passed      example/add_multiply.json  {cycles} cycles, 1 tensor equal in every bit\n"
        f"            {result.case.pop('microseconds'):.2f} µs; {result.case.pop('bottleneck')['sentence']}\n"
    )
    case = {"path": "example/add_multiply.json", "status": "passed", "cycles": cycles}
    assert result.report == {"format": 1, "cases": [{**case, "diagnostics": [], "mismatches": [], "zones": []}]}


def test_cycles_add_up_over_programs(tensim, example):
    once = tensim.run(example).case["cycles"]
    spec = json.loads(example.read_text())
    example.write_text(json.dumps({**spec, "programs": spec["programs"] * 3}))
    assert tensim.run(example).case["cycles"] == 3 * once > 0


def test_a_mismatch_shows_place_bits_and_numbers_and_is_still_written_out(tensim, example, tmp_path):
    right = np.load(example.with_name("out.npy"))
    wrong = right.copy()
    wrong[35, 70] = 0x3FC0
    wrong[63] ^= 1
    np.save(example.with_name("out.npy"), wrong)
    result = tensim.run(example, "--out", "results")
    assert (result.code, result.case["status"]) == (1, "mismatch")
    assert "out: 161 of 10240 elements differ" in result.text
    assert f"[35, 70] tile 7, row 3, column 6: got {right[35, 70]:#06x} (" in result.text
    assert "expected 0x3fc0 (1.5)" in result.text
    (written,) = (tmp_path / "results").rglob("*.*")
    assert written == tmp_path / "results" / "add_multiply" / "out.npy"
    assert (np.load(written).dtype, np.load(written).tolist()) == (np.uint16, right.tolist())


@pytest.mark.parametrize(("dtype", "stored"), [("uint8", "u1"), ("int32", "i4"), ("bfloat8_b", "f4"), ("uint16", "u2")])
@pytest.mark.parametrize("shape", [(), (5,), (2, 3, 40)])
def test_out_has_the_tensors_shape_and_type(tensim, sketch, tmp_path, dtype, stored, shape):
    case = sketch()
    array = (np.arange(np.prod(shape)).reshape(shape) % 100).astype(stored)
    case.input("x", dtype, array, expect="data/case.x.npy")
    assert tensim.run(case.save(), "--out", ".").code == 0
    np.testing.assert_array_equal(np.load(tmp_path / "case" / "x.npy"), array, strict=True)


def test_a_folder_runs_every_case_whatever_came_before(tensim, example, sketch, tmp_path):
    sketch().add("reader", "cb_wait_front(0, 1);").save()
    (tmp_path / "broken.JSON").write_text("{")
    (tmp_path / ".hidden").mkdir()
    for ignored in (".hidden/a.json", "compile_commands.json", "._case.json"):
        (tmp_path / ignored).write_text("[]")
    result = tensim.run(".")
    assert [case["status"] for case in result.report["cases"]] == ["invalid", "fault", "passed"]
    assert result.code == 2
    assert result.text.endswith("3 cases: 1 passed, 1 fault, 1 invalid\n")


def test_a_report_beside_the_cases_is_not_one_and_never_replaces_one(tensim, example):
    before = example.read_bytes()
    assert [tensim.start("run", "example", "--report", "example/report.json").wait() for _ in range(2)] == [0, 0]
    assert [tensim.start("run", case, "--report", example).wait() for case in ("example", example)] == [2, 2]
    assert example.read_bytes() == before


def test_out_loses_nothing(tensim, example, tmp_path):
    shutil.copytree(example.parent, tmp_path / "add_multiply")
    assert "same folder" in tensim.run("example", "add_multiply", "--out", "results").text
    assert "would overwrite" in tensim.run("add_multiply", "--out", ".").text
    example.write_text(example.read_text().replace('"out"', '"../out"'))
    assert "slash" in tensim.run("example", "--out", "results").text
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run example --trace example", "--trace: example is a folder"),
        ("run example --trace t.json --report t.json", "--report names the same file"),
        ("run example --backend ttnn --trace t.json", "--trace: this works only with --backend sim"),
        ("run example --backend ttnn --max-cycles 5", "--max-cycles: this works only with --backend sim"),
        ("run example --timeout 5", "--timeout: this works only with --backend ttnn"),
        ("profile example --backend ttnn", "--backend"),
        ("run example --backend card", "expected sim or ttnn"),
        ("run example --grid 14x10", "--grid: expected WIDTHxHEIGHT"),
        ("run example --grid 1x1", "outside the 1 x 1 grid"),
        ("run example --threads 0", "--threads: expected"),
        ("run example --max-cycles=-5", "--max-cycles: expected"),
        ("run example --nonsense", "--nonsense"),
        ("run example --report example", "is a folder"),
        ("run absent.json", "absent.json does not exist"),
        ("run empty", "no case was found"),
        ("run", "CASE is required"),
    ],
)
def test_refusals_exit_with_2(tensim, example, tmp_path, arguments, words):
    (tmp_path / "empty").mkdir()
    process = tensim.start(*arguments.split())
    assert words in process.communicate()[0]
    assert process.returncode == 2


def test_a_users_text_cannot_drive_the_terminal(tensim, sketch):
    result = tensim.run(sketch().add("reader", "ASSERT(false); // \x1b[2J").save())
    assert "\x1b" not in result.text
    assert "\\x1b[2J" in result.text


def test_cases_that_run_at_once_give_the_output_of_one_thread(tensim, example):
    spec = json.loads(example.read_text())
    example.with_name("a_slow.json").write_text(json.dumps({**spec, "programs": spec["programs"] * 20}))
    example.with_name("broken.json").write_text("{")
    spec["tensors"]["out"]["expect"] = "a.npy"
    for number in range(6):
        example.with_name(f"wrong{number}.json").write_text(json.dumps(spec))
    alone, together = (tensim.run("example", "--threads", threads) for threads in ("1", "4"))
    assert "9 cases: 2 passed, 6 mismatch, 1 invalid" in alone.text
    assert together == alone


@pytest.mark.parametrize("stale", [False, True])
def test_a_case_may_read_what_an_earlier_one_writes_out(tensim, example, tmp_path, stale):
    spec = json.loads(example.read_text())
    example.write_text(json.dumps({**spec, "programs": spec["programs"] * 20}))
    spec["tensors"]["out"]["expect"] = "../results/add_multiply/out.npy"
    example.with_name("second.json").write_text(json.dumps(spec))
    if stale:
        (tmp_path / "results" / "add_multiply").mkdir(parents=True)
        shutil.copy(example.with_name("a.npy"), tmp_path / "results" / "add_multiply" / "out.npy")
    assert "2 cases: 2 passed" in tensim.run("example", "--threads", "2", "--out", "results").text
