"""kernels/api.txt claims no more than the cases prove, and docs/coverage.md says the same."""

import os
from pathlib import Path

import pytest

from tests.coverage.api_table import PAGE, STATUSES, launch_file_calls, page_text, read_table, with_proof
from tests.coverage.cpp_text import code_for_blackhole
from tests.coverage.public_functions import functions_in, public_functions


def functions():
    return [(header, function) for header, listed in read_table().items() for function in listed]


def test_the_table_agrees_with_the_probes():
    assert [function for header, function in functions() if with_proof(header, function) != function] == []
    assert {(function.status, bool(function.case)) for _, function in functions()} <= {
        (status, status == "exact") for status in STATUSES
    }


def test_the_page_agrees_with_the_table():
    assert PAGE.read_text() == page_text(read_table())


def proved_by_launch_files(outside):
    return [f for _, f in functions() if f.case.endswith(".json") and f.case.startswith("../") == outside]


def test_our_launch_files_call_what_they_prove():
    assert [f for f in proved_by_launch_files(outside=False) if not launch_file_calls(f.case, f.name)] == []


def test_the_shared_launch_files_call_what_they_prove(shared):
    assert [f for f in proved_by_launch_files(outside=True) if not launch_file_calls(f.case, f.name)] == []


def test_the_table_lists_the_functions_of_ttnn():
    if "TT_METAL_HOME" not in os.environ:
        pytest.skip("TT_METAL_HOME is not set, so the table is not compared with ttnn's headers")
    listed = {header: [function.name for function in functions] for header, functions in read_table().items()}
    assert listed == public_functions(Path(os.environ["TT_METAL_HOME"]))


def test_only_public_functions_of_blackhole_are_listed():
    header = """
    namespace ckernel {
    namespace detail { inline void hidden() {} }
    enum class Mode { A = f(1) };
    template <bool b = (1 > 0), Mode m = Mode::A>
    [[deprecated("use g() {")]] ALWI void shown(int a = {}) { if (a) { inner(); } }  // commented() {}
    #if defined(ARCH_QUASAR) || defined(ARCH_WORMHOLE)
    void other_chip() {}
    #elif !defined(ARCH_WORMHOLE) && defined(TRISC_MATH)
    void one_thread() {}
    #endif
    class Noc { void secret(); public: Noc(); void read() const {} bool operator==(Noc) {} };
    }"""
    assert list(functions_in(code_for_blackhole(header))) == ["shown", "one_thread", "Noc::read"]
