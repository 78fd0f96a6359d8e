"""The kernel compiler and its cache."""

import shlex
import shutil

import pytest

from tests.conftest import Sketch
from tests.support.launch import ROOT


def value_seen(tensim, case):
    """The kernel's zone is named by the macro VALUE."""
    result = tensim.run(case.save())
    assert result.code == 0, result.text
    return result.case["zones"][0]["name"]


def test_a_compile_error_is_the_compilers_own_at_the_users_line(tensim, sketch):
    case = sketch().add("reader", "int x = 1;\nx += nonsense; // here")
    result = tensim.run(case.save())
    assert (result.code, result.case["status"], result.places) == (2, "invalid", [case.marked("reader")])
    assert "reader.cpp:4:6: error: use of undeclared identifier 'nonsense'" in result.text
    assert "warning" not in result.text


@pytest.mark.parametrize(
    ("body", "before", "words"),
    [
        ("missing(); // here", "void missing();", "undefined symbol: missing()"),
        ("", '#include "api/compute/common.h" // here', "configured for data movement"),
        ("", '#include "absent.h" // here', "'absent.h' file not found"),
    ],
)
def test_an_error_outside_the_kernels_file_leads_back_to_it(tensim, sketch, body, before, words):
    case = sketch().add("reader", body, before)
    result = tensim.run(case.save())
    assert (result.code, result.diagnostic["kind"], result.places) == (2, "compile-error", [case.marked("reader")])
    assert words in result.text


def test_the_cache_notices_every_change_to_what_is_included(tensim, tmp_path):
    folder = tmp_path / "a b $c #d 'é'"
    for name in ("first", "second"):
        (folder / name).mkdir(parents=True)
    case = Sketch(folder)
    case.add("reader", "DeviceZoneScopedN(VALUE);", '#include "outer.h"', include_paths=["first", "second"])
    (folder / "outer.h").write_text("#pragma GCC system_header\n#include <inner.h>\n")
    for name, value in [("second", "a"), ("second", "b"), ("first", "c"), (".", "d")]:
        (folder / name / "inner.h").write_text(f'#define VALUE "{value}"\n')
        assert [value_seen(tensim, case), value_seen(tensim, case)] == [value, value]


def test_a_header_replaced_during_the_build_is_not_cached_as_built(tensim, sketch, tmp_path):
    for name, value in (("value.h", "old"), ("next.h", "new")):
        (tmp_path / name).write_text(f'#define VALUE "{value}"\n')
    zig = shlex.quote(str(ROOT / "build" / "toolchain" / "ziglang" / "zig"))
    compiler = tmp_path / "compiler"
    compiler.write_text(
        f'#!/bin/sh\n{zig} clang "$@" || exit\ncase "$*" in *reader.cpp*) mv next.h value.h; esac\nexit 0\n'
    )
    compiler.chmod(0o755)
    tensim.env.update(TENSIM_CXX=str(compiler), TENSIM_CACHE_DIR=str(tmp_path / "cache"))
    case = sketch().add("reader", "DeviceZoneScopedN(VALUE);", '#include "value.h"')
    assert [value_seen(tensim, case), value_seen(tensim, case)] == ["old", "new"]


def test_a_header_that_appears_is_noticed_by_has_include(tensim, sketch, tmp_path):
    choice = '#if __has_include("extra.h")\n#define VALUE "with"\n#else\n#define VALUE "without"\n#endif'
    case = sketch().add("reader", "DeviceZoneScopedN(VALUE);", choice)
    assert value_seen(tensim, case) == "without"
    (tmp_path / "extra.h").touch()
    assert value_seen(tensim, case) == "with"


def test_a_define_reaches_the_compiler_as_written(tensim, sketch):
    case = sketch().add("reader", "DeviceZoneScopedN(VALUE);", defines={"VALUE": "\"$(x) `y`; 'z'\""})
    assert value_seen(tensim, case) == "$(x) `y`; 'z'"


def test_a_kernel_with_a_bom_and_crlf_keeps_its_lines(tensim, sketch, tmp_path):
    case = sketch().add("reader", "\nASSERT(false); // here")
    source = tmp_path / "reader.cpp"
    source.write_bytes(b"\xef\xbb\xbf" + source.read_bytes().replace(b"\n", b"\r\n"))
    result = tensim.run(case.save())
    assert result.places == [case.marked("reader")]
    assert "// here\n" in result.text


def test_processes_share_a_new_cache_and_mend_a_damaged_one(tensim, example, tmp_path):
    cache = tmp_path / "cache"
    tensim.env["TENSIM_CACHE_DIR"] = str(cache)
    processes = [tensim.start("run", example) for _ in range(4)]
    outputs = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0] * 4, outputs

    def files():
        return {path: path.stat().st_mtime_ns for path in cache.rglob("*") if path.is_file()}

    before = files()
    assert tensim.run(example).code == 0
    assert files() == before, "a second run builds nothing"
    for part in ("files", "entries", ""):
        for path in files():
            if path.is_relative_to(cache / part):
                path.write_bytes(path.read_bytes()[:50])
        assert tensim.run(example).code == 0


@pytest.mark.parametrize(("name", "words"), [("TENSIM_CXX", "not a program"), ("TENSIM_CACHE_DIR", "TENSIM_CACHE_DIR")])
def test_a_bad_setting_is_named(tensim, example, name, words):
    tensim.env[name] = str(example)
    result = tensim.run(example)
    assert (result.code, result.diagnostic["kind"]) == (2, "environment")
    assert words in result.text


@pytest.mark.skipif(not shutil.which("clang-19"), reason="clang-19 is not installed, so TENSIM_CXX is not tried")
def test_another_clang_can_build_the_kernels(tensim, example):
    tensim.env["TENSIM_CXX"] = "clang-19"
    result = tensim.run(example)
    assert result.code == 0, result.text
