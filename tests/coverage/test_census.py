"""The census, on a small package that is made here."""

import pytest

from tests.coverage.census import Census, summary

API = """
void noc_async_read_barrier();
void noc_async_read_pcie();
void fancy_call();
namespace ckernel { void tile_regs_acquire(); void mm_init(); void exp_tile(); }
"""
FILES = {
    "tt_metal/hw/inc/api/all.h": API,
    "tt_metal/fabric/hw/inc/fabric.h": "void fabric_send();",
    "ttnn/helpers.hpp": "inline void far() { noc_async_read_pcie(); } inline void outer() { far(); }",
    "ttnn/links.hpp": '#include "tt_metal/fabric/hw/inc/fabric.h"\ninline void send() { fabric_send(); }',
    "ttnn/host.cpp": "void launch() { fancy_call(); }",
}
COMPUTE = '#include "compute_kernel_api/matmul.h"'
# What stands before the entry point, its body, and what the kernel lacks or why it is left out.
KERNELS = {
    "plain": ("", "noc_async_read_barrier(); // fancy_call()", set()),
    "absent": ("", "fancy_call();", {"fancy_call"}),
    "own": ("void fancy_call() {}", "fancy_call();", set()),
    "branches": ("", "\n#ifdef ARCH_QUASAR\nexp_tile();\n#elif MAYBE\nfancy_call();\n#endif\n", {"fancy_call"}),
    "header": ('#include "api/socket_api.h"', "", {"<api/socket_api.h>"}),
    "stub_reached": ('#include "helpers.hpp"', "outer();", {"noc_async_read_pcie"}),
    "stub_not_reached": ('#include "helpers.hpp"', "", set()),
    "older": (COMPUTE, "mm_init(); tile_regs_acquire();", set()),
    "not_included": (COMPUTE, "ckernel::exp_tile();", {"exp_tile"}),
    "sends": ('#include "links.hpp"', "send();", "Ethernet and fabric"),
    "never_sends": ('#include "links.hpp"', "", {"<tt_metal/fabric/hw/inc/fabric.h>", "fabric_send"}),
    "for_quasar": ("", "", "other chips"),
}


@pytest.fixture(scope="module")
def kernels(tmp_path_factory):
    package = tmp_path_factory.mktemp("package")
    texts = {
        f"ttnn/kernels/{name}.cpp": f"{top}\nvoid kernel_main() {{ {body}\n}}"
        for name, (top, body, _) in KERNELS.items()
    }
    for name, text in (FILES | texts).items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)
    return list(Census(package).kernels())


def test_each_kernel_gets_its_verdict(kernels):
    found = {kernel.path.stem: kernel.left_out or kernel.missing for kernel in kernels}
    assert found == {name: verdict for name, (_, _, verdict) in KERNELS.items()}


def test_the_summary_ranks_names_and_says_what_it_is_worth(kernels):
    text = summary(kernels, top=1)
    assert "4 of the other 10 resolve (40.0%)" in text
    assert "     2      2  fancy_call\nand 5 more" in text
    assert "weaker than running" in text
