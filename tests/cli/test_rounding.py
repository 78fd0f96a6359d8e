"""`tensim rounding`, and the flags of `tensim run` that watch rounding."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest

from tests.support.explanations import EXAMPLE, bits_of, output_of, recorded, values_of
from tests.support.launch import accessor, address


def rounding(tensim, arguments):
    return output_of(tensim, "rounding", *arguments.split())


def results(text):
    """The bits that each call gives."""
    rows = re.findall(r"^  (?:FPU|SFPU|IEEE) +(.*?) +(0x[0-9a-f]+) ", text, re.MULTILINE)
    return {call: int(bits, 16) for call, bits in rows}


def test_the_add_that_was_reported_from_a_card(tensim):
    # b is 3.5 / 1024, which rounds to 4 / 1024: half of the 1 / 128 between neighbours. The exact sum is 7 / 16 along.
    assert (
        rounding(tensim, "add 1 0.00341796875")
        == """a + b with bfloat16 operands and 16-bit DEST

  a                                    0x3f80  1
  b                                    0x3b60  0.00341796875
  exact                                        1.00341796875

  FPU    add_tiles                     0x3f81  1.0078125      +0.5625 ulp
  SFPU   add_binary_tile               0x3f80  1              -0.4375 ulp
  SFPU   add_binary_tile<NearestEven>  0x3f80  1              -0.4375 ulp
  IEEE   nearest-even                  0x3f80  1              -0.4375 ulp

add_tiles differs from IEEE:
  The smaller operand is first rounded to the larger one's 11 bits, a multiple of 2^-10: 0.00341796875 becomes \
0.00390625.
  1.00390625 lies halfway between 1 and 1.0078125, and the tie goes away from zero, not to even.
"""
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("add 1 2", "All agree."),
        ("add 1 0.005859375", "its store to 16-bit DEST cuts off the rest"),
        ("add 1 0x1p-12 --dest 32", "0.000244140625 becomes 0."),
        ("sub -inf -inf", "The FPU knows no infinity"),
        ("sub inf inf", "The packer would make the result of sub_binary_tile into 0x7f80 (inf)."),
        ("add nan 1", "The FPU knows no NaN"),
        ("add 0x0001 0", "a is denormal"),
        ("mul 0 inf", "the routine gives 0 if either operand is 0"),
        ("mul -.5 0", "The FPU never gives -0"),
        ("mul 508 748", "phase 1 adds 496 * 744, making 369024; DEST keeps 0x48b4 (368640)"),
        ("mul 508 748", "b * a is 0x48ba (380928)"),
        ("mul 508 2 --fidelity lofi", "LoFi multiplies only the top 5 bits of a, which are 496."),
        ("mul 2 748 --fidelity HiFi2", "HiFi2 multiplies only the top 7 bits of b, which are 744."),
        ("mul 508 748 --fidelity HiFi3 --dest 32", "leaves out the product of the low slices, 12 * 4."),
        ("mul 0x1p127 0x1p127", "a later phase shifts DEST's infinity out"),
        ("mul 0x3f800001 1 --format float32 --dest 32", "The unpacker cuts a to 11 bits, which leaves 1."),
        ("add 0.1 1", "note: 0.1 is not a bfloat16; a is the nearest one, 0.10009765625"),
        ("add 1.00390625 0", "a is the nearest one, 1\n"),
        ("add 1.00390625000000000000001 0", "a is the nearest one, 1.0078125"),
        ("add -1e999 0", "a is the nearest one, -inf"),
    ],
)
def test_the_reason_comes_from_the_operands(tensim, arguments, words):
    assert words in rounding(tensim, arguments)


@pytest.mark.parametrize(("operation", "sfpu"), [("add", "add_binary_tile<NearestEven>"), ("mul", "mul_binary_tile")])
def test_it_gives_the_bits_that_ttsim_did(tensim, operation, sfpu):
    a, b, on_fpu, on_sfpu = (recorded(name).ravel() for name in ("a", "b", f"fpu_{operation}", f"sfpu_{operation}"))
    for i in [*range(8), *np.flatnonzero(on_fpu != on_sfpu)[:12]]:
        given = results(rounding(tensim, f"{operation} {a[i]:#06x} {b[i]:#06x}"))
        assert (given[f"{operation}_tiles"], given[sfpu]) == (on_fpu[i], on_sfpu[i])


def test_a_sweep_counts_what_two_roundings_away_from_zero_give(tensim, tmp_path):
    a, b = np.meshgrid(values_of(np.arange(0x3F80, 0x4000)), values_of(np.arange(0x3A00, 0x3F80)))
    step = np.where(a + b < 2, 2.0**-7, 2.0**-6)
    twice = np.floor((a + np.floor(b * 1024 + 0.5) / 1024) / step + 0.5)
    differ = np.count_nonzero(twice != np.rint((a + b) / step))
    text = rounding(tensim, "add 1:2 0x1p-11:1 --svg pictures/add.svg")
    assert f"all {a.size} pairs" in text
    assert re.search(rf"FPU add_tiles +IEEE +{differ} +{differ / a.size:.1%} +{differ} +0 +0 +1 ulp", text)
    assert re.search(r"add_binary_tile<NearestEven> +IEEE +0 ", text)
    assert (
        f"FPU against IEEE: {differ / a.size:.1%} differ"
        in ElementTree.parse(tmp_path / "pictures/add.svg").getroot().itertext()
    )


def test_a_huge_range_is_sampled_and_says_so(tensim):
    assert "all 65536 pairs" in rounding(tensim, "mul -3 all --sweep")
    assert "a sample of 4194304 pairs" in rounding(tensim, "sub --sweep --format float32")


@pytest.mark.parametrize("operation", ["add", "mul"])
def test_the_manuals_pictures_are_current(tensim, tmp_path, operation):
    rounding(tensim, f"{operation} --svg new.svg")
    assert (tmp_path / "new.svg").read_text() == (EXAMPLE.parents[2] / f"docs/rounding-{operation}.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("div 1 2", '"div" is not known'),
        ("add 1", "B: expected a number"),
        ("add one 2", "A: expected a number such as"),
        ("add 0x3f800000 1", "have 4 hex digits"),
        ("add -0x3f80 1", "raw bits take no sign"),
        ("add 1:2 1", "a range needs --sweep"),
        ("add 2:1 1 --sweep", "no bfloat16 lies in"),
        ("add 1:nan 1 --sweep", "cannot end at NaN"),
        ("add 1 2 --dest 8", "--dest"),
        ("add 1 2 --fidelity HiFi5", "--fidelity"),
    ],
)
def test_bad_arguments_exit_with_2(tensim, arguments, words):
    assert words in output_of(tensim, "rounding", *arguments.split(), code=2)


def test_the_summary_counts_what_ttsim_rounded(tensim):
    plain = tensim.run(EXAMPLE)
    result = tensim.run(EXAMPLE, "--rounding-summary")
    assert "rounding" not in plain.case
    assert (result.code, result.case["cycles"]) == (0, plain.case["cycles"])
    a, b = values_of(recorded("a")), values_of(recorded("b"))
    inexact = {
        call: np.count_nonzero(values_of(recorded(tensor)) != exact)
        for call, tensor, exact in [
            ("add_tiles", "fpu_add", a + b),
            ("mul_tiles", "fpu_mul", a * b),
            ("add_binary_tile", "sfpu_add", a + b),
            ("mul_binary_tile", "sfpu_mul", a * b),
        ]
    }
    assert {line["call"]: line["rounded"] for line in result.case["rounding"] if line["rounded"]} == inexact
    assert re.search(rf"compute.cpp:19 +add_tiles +FPU add +1024 +{inexact['add_tiles']} +0 +0 +0\n", result.text)


def one_tile(sketch, pairs, steps):
    """A case that runs `steps` on a tile of each of a and b, which are 1 but for `pairs`."""
    case = sketch()
    for side, name in enumerate("ab"):
        values = np.ones((32, 32))
        values[3, : len(pairs)] = [pair[side] for pair in pairs]
        case.input(name, "bfloat16", bits_of(values))
    reads = """for (uint32_t cb = 0; cb < 2; ++cb) {
        const auto tensor = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(cb));
        cb_reserve_back(cb, 1); noc_async_read_page(0, tensor, get_write_ptr(cb));
        noc_async_read_barrier(); cb_push_back(cb, 1);
    }"""
    case.add("reader", reads, compile_time_args=[accessor("a")], common_runtime_args=[address("a"), address("b")])
    body = f"""compute_kernel_hw_startup(0, 1, 16); cb_wait_front(0, 1); cb_wait_front(1, 1); tile_regs_acquire();
    {steps}
    tile_regs_commit(); tile_regs_wait();
    pack_tile(0, 16);
    tile_regs_release();"""
    return case.add("compute", body, before='#include "api/compute/eltwise_binary_sfpu.h"')


ON_THE_FPU = "mul_init(0, 1);\nmul_tiles(0, 1, 0, 0, 0); // here"
ON_THE_SFPU = (
    "copy_init(0); copy_tile(0, 0, 0); copy_tile(1, 0, 1); mul_binary_tile_init();\nmul_binary_tile(0, 1, 0); // here"
)
HUGE = 2.0**64


@pytest.mark.parametrize("steps", [ON_THE_FPU, ON_THE_SFPU])
def test_the_summary_tells_the_outcomes_apart(tensim, sketch, steps):
    case = one_tile(sketch, [(1 + 2**-7, 1 + 2**-7), *[(2.0**-100, 2.0**-100)] * 2, *[(HUGE, HUGE)] * 3], steps)
    lines = tensim.run(case.save(), "--rounding-summary").case["rounding"]
    (line,) = [line for line in lines if line["call"].startswith("mul") and line["stage"] != "unpack"]
    assert line["line"] == case.marked("compute")[1]
    assert [line[key] for key in ("elements", "rounded", "flushed", "saturated", "special")] == [1024, 1, 2, 3, 0]


@pytest.mark.parametrize("steps", [ON_THE_FPU, ON_THE_SFPU])
def test_a_run_stops_at_a_new_infinity_and_not_at_an_old_one(tensim, sketch, steps):
    case = one_tile(sketch, [(np.inf, 1), (HUGE, -HUGE)], steps)
    result = tensim.run(case.save(), "--stop-on-nonfinite")
    assert (result.code, result.diagnostic["kind"], result.places) == (1, "non-finite", [case.marked("compute")])
    assert "produces 0xff80 (-inf) in DEST slot 0 [3, 1]" in result.text
    assert re.search(r"comes from 0x5f80 \(1.8446744073709552e\+19\) in .* and 0xdf80 ", result.text)
    assert tensim.run(case.save()).code == 0
    assert tensim.run(one_tile(sketch, [(np.inf, 1)], steps).save(), "--stop-on-nonfinite").code == 0


def test_a_run_stops_at_a_nan_that_comes_from_infinities(tensim, sketch):
    case = one_tile(sketch, [(np.inf, np.inf)], ON_THE_SFPU.replace("mul_", "sub_"))
    assert "sub_binary_tile produces 0x7fc0 (nan)" in tensim.run(case.save(), "--stop-on-nonfinite").text
