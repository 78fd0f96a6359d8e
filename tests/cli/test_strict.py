"""--strict refuses what a card's build would."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.conformance.strict_samples import ACCEPTED, REFUSED, source_of

GCC_FLAGS = (
    "-std=c++17 -ftt-nttp -ftt-constinit -ftt-consteval -ftt-no-dyninit -flto=1 -O2 -mcpu=tt-bh -Wall -Werror "
    "-Wno-unused-variable -Wno-unused-function -Wno-error=deprecated-declarations -Wno-error=parentheses "
    "-Wno-error=unused-but-set-variable -include cstdint -include cstring -include bit -include initializer_list"
)


def test_each_refused_sample_is_named_at_its_line(tensim, sketch):
    case = sketch().add("reader", "", source_of(REFUSED) + "uint32_t arg(int) { return 1; }").save()
    assert tensim.run(case).code == 0
    result = tensim.run(case, "--strict")
    assert (result.code, result.case["status"], result.diagnostic["kind"]) == (2, "invalid", "compile-error")
    assert [sample for line, sample in enumerate(REFUSED, 2) if ("reader.cpp", line) not in result.places] == []


def test_the_accepted_samples_run(tensim, sketch):
    result = tensim.run(sketch().add("reader", "", source_of(ACCEPTED)).save(), "--strict")
    assert (result.code, result.case["diagnostics"]) == (0, [])


def test_the_samples_agree_with_the_cards_compiler(tmp_path):
    gcc = Path(os.environ.get("TT_METAL_HOME", "/")) / "runtime/sfpi/compiler/bin/riscv-tt-elf-g++"
    if not gcc.exists():
        pytest.skip("TT_METAL_HOME has no SFPI compiler, so the samples are not given to it")

    def accepts(samples):
        command = [gcc, *GCC_FLAGS.split(), "-c", "-o", tmp_path / "sample.o", "-x", "c++", "-"]
        return subprocess.run(command, input=source_of(samples), text=True, capture_output=True).returncode == 0

    assert accepts(ACCEPTED)
    assert [sample for sample in REFUSED if accepts([sample])] == []


def test_removed_names_are_errors_and_deprecated_ones_are_not(tensim, sketch):
    body = 'binary_op_init_common(0, 1, 16);  // here\nDPRINT << "a";  // print\nacquire_dst(); release_dst();'
    case = sketch().add("compute", body)
    result = tensim.run(case.save(), "--strict")
    assert (result.code, result.places) == (2, [case.marked("compute"), case.marked("compute", "// print")])
    assert "write `compute_kernel_hw_startup`" in result.diagnostic["message"]
    case = sketch().add("compute", "compute_kernel_hw_startup(0, 16); acquire_dst(); release_dst();")
    assert tensim.run(case.save(), "--strict").code == 0


def test_a_name_needs_the_header_that_declares_it_on_a_card(tensim, sketch):
    case = sketch()
    source = case.path.with_name("compute.cpp")
    source.write_text('#include "api/compute/tile_move_copy.h"\nvoid kernel_main() {\n(void)get_arg_addr(0);\n}\n')
    case.kernel(source, "compute")
    assert tensim.run(case.save()).code == 0
    result = tensim.run(case.save(), "--strict")
    assert result.places == [("compute.cpp", 3)]
    assert '`get_arg_addr` needs #include "api/compute/common.h"' in result.diagnostic["message"]


def test_a_static_variable_needs_a_constant(tensim, sketch):
    case = sketch().add("reader", "static uint32_t first = get_write_ptr(0); cb_reserve_back(0, first != 0);")
    assert "static variable" in tensim.run(case.save(), "--strict").diagnostic["message"]
