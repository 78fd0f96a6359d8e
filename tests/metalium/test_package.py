"""The C++ examples, and the installed CMake package as a project outside the checkout uses it."""

import os
import subprocess

import pytest

from tests.conftest import BUILD
from tests.support.launch import ROOT

PROJECT = f"""cmake_minimum_required(VERSION 3.22)
project(outside CXX)
find_package(TT-Metalium REQUIRED)
find_package(tensim 0.1 REQUIRED)
add_executable(outside "{ROOT}/examples/cpp/reverse_rows.cpp")
target_compile_definitions(outside PRIVATE EXAMPLES="{ROOT}/examples")
target_link_libraries(outside TT::Metalium)
"""


def run(*command, env=None):
    done = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    return done.returncode, " ".join(done.stdout.split())


@pytest.fixture
def prefix(tmp_path):
    assert run("cmake", "--install", BUILD, "--component", "cpp", "--prefix", tmp_path / "first")[0] == 0
    return (tmp_path / "first").rename(tmp_path / "moved")


@pytest.mark.parametrize("name", ["add_multiply", "reverse_rows"])
def test_an_example_passes_and_its_capture_replays(tensim, name):
    code, text = run(BUILD / f"example_{name}", env={**tensim.env, "TENSIM_CAPTURE": str(tensim.folder / "captures")})
    assert code == 0, text
    assert text.startswith("0 of "), text
    replay = tensim.run("captures")
    assert replay.code == 0, replay.text
    assert "equal in every bit" in replay.text, replay.text


def test_a_project_that_asks_for_metalium_gets_the_simulator(tensim, prefix):
    (tensim.folder / "CMakeLists.txt").write_text(PROJECT)
    build = tensim.folder / "build"
    for command in (["-S", tensim.folder, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}"], ["--build", build]):
        code, text = run("cmake", *command)
        assert code == 0, text
    assert run(build / "outside", env=tensim.env) == (0, "0 of 1536 words are wrong")


@pytest.mark.parametrize("source", [ROOT, ROOT / "examples" / "cpp"])
def test_the_p150_target_says_what_it_needs(tmp_path, prefix, source):
    options = ["-DTENSIM_TARGET=p150", f"-DCMAKE_PREFIX_PATH={prefix}"]
    code, text = run("cmake", "-S", source, "-B", tmp_path / "build", *options, env={"PATH": os.environ["PATH"]})
    if code == 0 and "TT-Metalium at" in text:
        pytest.skip("the real TT-Metalium is installed here")
    assert code != 0, text
    assert "needs Tenstorrent's TT-Metalium" in text, text
