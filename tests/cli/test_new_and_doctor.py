import json
import subprocess

from tests.conftest import BUILD


def test_the_flags_for_clangd_read_each_kernel(tensim):
    assert tensim.finish("new", "deep/my kernels")[1] == 0
    folder = tensim.folder / "deep" / "my kernels"
    assert (folder / "test_my_kernels.py").is_file()
    commands = json.loads((folder / "compile_commands.json").read_text())
    assert [entry["file"] for entry in commands] == [str(folder / f"{n}.cpp") for n in ("reader", "compute", "writer")]
    zig = tensim.finish("doctor")[0].split("kernel compiler")[1].split(", with Zig")[0].strip()
    for entry in commands[:2]:
        subprocess.run([zig, "clang", *entry["arguments"][1:], "-fsyntax-only"], check=True, cwd=BUILD)


def test_new_overwrites_nothing_and_leaves_nothing_after_a_failure(tensim):
    mine = tensim.folder / "old" / "reader.cpp"
    mine.parent.mkdir()
    mine.write_text("mine")
    text, code = tensim.finish("new", "old")
    assert (code, "old exists already" in text, mine.read_text()) == (2, True, "mine")
    tensim.env["TENSIM_CXX"] = "absent"
    assert tensim.finish("new", "fresh")[1] == 2
    assert not (tensim.folder / "fresh").exists()


def test_doctor_fails_only_for_what_kernels_need(tensim):
    tensim.env["TENSIM_PYTHON"] = "false"
    text, code = tensim.finish("doctor")
    assert (code, "ok       a test kernel" in text, "pip install ttnn" in text) == (0, True, True), text
    (tensim.folder / "file").touch()
    tensim.env |= {"TENSIM_CXX": "absent", "TENSIM_CACHE_DIR": "file/cache"}
    text, code = tensim.finish("doctor")
    assert (code, "missing  kernel compiler" in text, "missing  kernel cache" in text) == (2, True, True), text
