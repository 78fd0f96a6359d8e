"""The rules of docs/faults.md that need no ordering, and what a user can do about a diagnostic."""

import json
import re
from pathlib import Path

import pytest

from tests.cli import rule_scenes
from tests.conftest import Tensim
from tests.support.launch import ROOT

MESSAGES = Path(__file__).with_name("rule_messages.txt")
GRID = [[0, 0, 10, 9]]


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scenes")
    rule_scenes.write_kernels(folder)
    # One scene has older names, and a suppressed fault may leave a loop with no end.
    common = ("--suppress", "older-api", "--max-cycles", "300000")
    return lambda scene, *flags: Tensim(folder).run(rule_scenes.write_case(scene, folder).name, *common, *flags)


def scene_named(name):
    return next(scene for scene in rule_scenes.SCENES if scene.name == name)


def without_dispatch(text):
    return re.sub(r"note: called from here\n.*\n.*kScenes.*\n", "", text).partition("fault       scene.json")[0]


def steady(text):
    """Without the numbers that change when a scene is added, or with the timing or the layout."""
    text = re.sub(r"(?m)^ *\d+ \| ", "  | ", re.sub(r"\.cpp:\d+", ".cpp", without_dispatch(text)))
    return re.sub(r"(cycle |estimated |scene_)\d+", r"\1N", text)


@pytest.mark.parametrize("scene", rule_scenes.FAULTY, ids=lambda scene: scene.name)
def test_a_fault_is_named_once_at_its_line(play, scene):
    result = play(scene)
    assert (result.code, result.diagnostic["kind"]) == (1, scene.kind), result.text
    assert scene.kind == "too-big" or result.text.splitlines()[2].endswith("// here"), result.text
    expected = dict(part.split("\n", 1) for part in MESSAGES.read_text().split("== ")[1:])
    assert steady(result.text) == expected[scene.name]


@pytest.mark.parametrize("scene", rule_scenes.LEGAL, ids=lambda scene: scene.name)
def test_a_legal_neighbour_is_silent(play, scene):
    result = play(scene)
    assert (result.code, result.case["diagnostics"]) == (0, []), result.text
    assert play(scene, "--no-checks").case["cycles"] == result.case["cycles"]


@pytest.mark.parametrize("scene", rule_scenes.FAULTY, ids=lambda scene: scene.name)
def test_a_suppressed_fault_is_passed_or_says_why_not(play, scene):
    result = play(scene, "--suppress", scene.kind)
    if scene.kind == "deadlock":
        assert (result.code, result.report) == (2, None)
        return
    assert result.code in (0, 1), result.text
    assert all(
        "cannot be suppressed" in one["notes"][-1] for one in result.case["diagnostics"] if one["kind"] == scene.kind
    )


@pytest.mark.parametrize("seed", ["0", "7"])
@pytest.mark.parametrize("name", ["cb-not-held: third tile", "cb-not-held: surplus pop", "dest-handshake: no wait"])
def test_timing_does_not_hide_a_fault(play, name, seed):
    assert play(scene_named(name), "--seed", seed).places[0] == play(scene_named(name)).places[0]


def test_a_seed_changes_the_cycles_and_no_bit_and_repeats(tensim):
    example = ROOT / "examples" / "add_multiply"
    runs = [tensim.run(example, *flags).case for flags in ([], ["--seed", "1"], ["--seed", "2"], ["--seed", "1"])]
    assert [(run["status"], run["diagnostics"]) for run in runs] == [("passed", [])] * 4
    assert len({run["cycles"] for run in runs}) == 3
    assert runs[1] == runs[3] == tensim.run(example, "--seed", "1", "--no-checks").case


SURPLUS = """[[gnu::noinline]] void overfill(uint32_t cb) { cb_push_back(cb, 2); asm(""); }
void kernel_main() {
    cb_reserve_back(0, 1); cb_reserve_back(1, 1); cb_reserve_back(4, 1); cb_reserve_back(16, 1);
    switch (get_common_arg_val<uint32_t>(0)) {
    case 0: cb_push_back(0, 2);  // tensim: suppress(sem-race, cb-not-held)
        break;
    case 1:
        // tensim: suppress(cb-not-held)
        cb_push_back(1, 2);
        break;
    case 2: overfill(0); /* tensim: suppress(cb-not-held) */ riscv_wait(9);
        break;
    case 3: riscv_wait(my_x[0]);  // tensim: suppress(cb-not-held)
        overfill(1); riscv_wait(19);
        break;
    case 4: cb_push_back(16, 2);  // tensim: suppress(cb-not-hold)
        break;
    case 5: cb_push_back(4, 2);  // tensim: error(cb-not-held)
        break;
    case 6: noc_async_read(get_noc_addr(MEM_ZEROS_BASE), get_write_ptr(0), 64);
    }
}"""


def test_a_kind_is_suppressed_or_made_an_error_for_a_line_or_a_run(tensim, sketch):
    case = sketch(GRID).add("reader", "")
    case.cb(4, 2, cores=GRID)
    case.path.with_name("reader.cpp").write_text(SURPLUS)

    def run(branch, *flags):
        case.program["kernels"][0]["common_runtime_args"] = [branch]
        return tensim.run(case.save(), *flags)

    assert [run(branch).code for branch in range(5)] == [0, 0, 0, 1, 1]
    assert 'did you mean "cb-not-held"' in run(4).text
    assert run(3, "--suppress", "sem-race", "--suppress", "cb-not-held,too-big").code == 0
    assert run(5, "--suppress", "cb-not-held").code == 1
    assert run(0, "--error", "cb-not-held").code == 0
    for flags, severity in (([], "warning"), (["--error", "exit-in-flight"], "error")):
        diagnostic = run(6, *flags).diagnostic
        assert (diagnostic["severity"], len(diagnostic["locations"][0]["cores"])) == (severity, 110)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--suppress", "cb-not-hold"], "did you mean"),
        (["--error", ""], "--error"),
        (["--suppress", "sem-race", "--error", "sem-race"], "also suppressed"),
        (["--seed", "-1"], "whole number"),
    ],
)
def test_bad_flags(tensim, flags, words):
    result = tensim.run(ROOT / "examples" / "add_multiply", *flags)
    assert (result.code, result.report) == (2, None)
    assert words in result.text


def test_only_the_cores_that_lack_an_argument_are_listed(tensim, sketch):
    given = {"0,0": [1, 2, 3, 4, 5], "1,0": [1, 2, 3, 4], "2,0": [1, 2, 3, 4, 5], "3,0": [1, 2, 3, 4]}
    body = "riscv_wait(my_x[0] * 2000);\nriscv_wait(get_arg_val<uint32_t>(4)); // here"
    case = sketch([[0, 0, 3, 0]]).add("reader", body, runtime_args=given, common_runtime_args=[9])
    result = tensim.run(case.save())
    assert result.diagnostic["message"] == "the kernel reads per-core runtime argument 4, and this core was given 4"
    assert result.diagnostic["locations"][0]["cores"] == [[1, 0], [3, 0]]


@pytest.mark.parametrize(
    ("before", "body", "words", "runs_unchecked"),
    [
        ("volatile int table[3000]; // here", "table[0] = 1;", "`table` takes 12000 bytes", False),
        ("const int table[3000] = {1, 2}; // here", "riscv_wait(table[my_x[0]]);", "globals and constants", True),
        ('[[gnu::noinline]] void big() { asm(".rept 18000\\nnop\\n.endr"); } // here', "big();", "are 70656", True),
    ],
)
def test_what_a_card_would_not_load(tensim, sketch, before, body, words, runs_unchecked):
    case = sketch().add("reader", body, before)
    result = tensim.run(case.save())
    assert (result.code, result.diagnostic["kind"], result.places) == (1, "too-big", [case.marked("reader")])
    assert words in result.text
    assert "estimated" in result.text
    assert (tensim.run(case.path, "--suppress", "too-big").code == 0) == runs_unchecked


def test_faults_that_keep_a_program_from_starting_can_be_declared(tensim, sketch):
    case = sketch().add("reader", "get_compile_time_arg_val(3); // here", compile_time_args=[1, 2])
    result = tensim.run(case.save())
    assert (result.code, result.diagnostic["kind"], result.places) == (2, "arg-range", [case.marked("reader")])
    assert "argument 3, and it was given 2" in result.text
    case.spec["diagnostics"] = [{"kind": "arg-range", "severity": "error", "file": "reader.cpp", "lines": [3]}]
    assert tensim.run(case.save()).code == 0
    case.cb(2, 800)
    assert tensim.run(case.save()).diagnostic["kind"] == "too-big"
    case.spec["diagnostics"] = [{"kind": "too-big", "severity": "error"}]
    assert tensim.run(case.save()).code == 0


def test_the_manual_shows_every_kind():
    manual = (ROOT / "docs" / "faults.md").read_text()
    kinds = re.findall(r"(?m)^### `(.*)`", manual)
    assert len(kinds) == 22
    assert [kind for kind in kinds if f"[{kind}]: " not in manual] == []


def test_the_shared_faults_give_just_their_kind_and_line(tensim, shared):
    result = tensim.run(shared / "faults")
    assert result.code == 0, result.text
    for case in result.report["cases"]:
        declared = json.loads(Path(case["path"]).read_text()).get("diagnostics", [])
        found = [one for one in case["diagnostics"] if one["severity"] != "note"]
        assert [one["kind"] for one in found] == [one["kind"] for one in declared], case["path"]
