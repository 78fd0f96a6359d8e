"""`tensim explain`."""

import json
import re
from fractions import Fraction

import numpy as np
import pytest

from tests.conformance.probe import FAMILIES, batches, probes_of, write_launch
from tests.conformance.probe_runs import FOLDER
from tests.support.explanations import EXAMPLE, bits_of, output_of, values_of
from tests.support.launch import ROOT, accessor, address

TENSOR = "auto tensor(uint32_t i) { return TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(i)); }"


def explain(tensim, case, arguments, code=0):
    text = output_of(tensim, "explain", case, *arguments.split(), code=code)
    assert "cannot be explained" not in text, text
    return text


def titles(text):
    return [line.split("  ")[0] for line in re.findall(r"^#\d+ +(.*)", text, re.MULTILINE)]


def row(text, label):
    """The last row with that label, without its alignment."""
    return " ".join(re.findall(rf"^      {label} (.*)", text, re.MULTILINE)[-1].split())


def add_mover(case, body, names, kind="reader", **keys):
    arguments = {"compile_time_args": [accessor(names[0])], "common_runtime_args": [address(name) for name in names]}
    return case.add(kind, body, before=TENSOR, **arguments, **keys)


def test_the_whole_story_of_an_add(tensim):
    text = explain(tensim, EXAMPLE, "fpu_add 0 1")
    assert (
        re.sub(r", cycle \d+| at 0x\w+", "", text)
        == """fpu_add[0, 1] = 0x3f81 (1.0078125), as expected

#1    input
      value  0x3f80  1  bfloat16; a[0, 1] in DRAM bank 0

#2    NOC read  mover.cpp:12  core (0,0)
      | noc_async_read_page(0, tensor(cb), get_write_ptr(cb));
      moves #1 to CB 0 in L1 of core (0,0)

#3    unpack  compute.cpp:19  core (0,0)
      | add_tiles(cb_a, cb_b, 0, 0, 0);
      a     0x3f80  1  from #2, in CB 0
      kept  0x3f80  1  exact; bfloat16 in SrcA [0, 1]

#4    input
      value  0x3b60  0.00341796875  bfloat16; b[0, 1] in DRAM bank 0

#5    NOC read  mover.cpp:12  core (0,0)
      | noc_async_read_page(0, tensor(cb), get_write_ptr(cb));
      moves #4 to CB 1 in L1 of core (0,0)

#6    unpack  compute.cpp:19  core (0,0)
      | add_tiles(cb_a, cb_b, 0, 0, 0);
      a     0x3b60  0.00341796875  from #5, in CB 1
      kept  0x3b60  0.00341796875  exact; bfloat16 in SrcB [0, 1]

#7    FPU add  compute.cpp:19  core (0,0)
      a      0x3f80  1              from #3, in SrcA [0, 1]
      b      0x3b60  0.00341796875  from #6, in SrcB [0, 1]
      exact          1.00341796875  a + b
      kept   0x3f81  1.0078125      +0.5625 ulp; bfloat16 in DEST slot 0 [0, 1]
      SFPU   0x3f80  1              -0.4375 ulp; add_binary_tile
      SFPU   0x3f80  1              -0.4375 ulp; add_binary_tile<NearestEven>
      IEEE   0x3f80  1              -0.4375 ulp; nearest-even
      why    The smaller operand is first rounded to the larger one's 11 bits, a multiple of 2^-10: 0.00341796875 \
becomes 0.00390625.
             1.00390625 lies halfway between 1 and 1.0078125, and the tie goes away from zero, not to even.

#8    pack  compute.cpp:38  core (0,0)
      | pack_tile(slot, cb_out);
      a     0x3f81  1.0078125  from #7, in DEST slot 0 [0, 1]
      kept  0x3f81  1.0078125  exact; bfloat16 in CB 16

#9    NOC write  mover.cpp:18  core (0,0)
      | noc_async_write_page(0, tensor(2 + result), get_read_ptr(cb_out));
      moves #8 to fpu_add[0, 1] in DRAM bank 0
"""
    )


def test_each_fidelity_phase_is_shown(tensim):
    # 508 is 496 + 12 and 748 is 744 + 4. A step of DEST is 2,048 here.
    text = explain(tensim, EXAMPLE, "fpu_mul 0 2")
    assert row(text, "phase 1") == "0x48b4 368640 -0.1875 ulp; adds 496 * 744 to make 369024"
    assert row(text, "phase 4") == "0x48b9 378880 -0.02344 ulp; adds 12 * 4 to make 378928"
    assert row(text, "SFPU") == "0x48ba 380928 +0.4609 ulp; mul_binary_tile"


def test_an_sfpu_routine_is_one_stage_until_asked(tensim):
    text = explain(tensim, EXAMPLE, "sfpu_mul 0 2")
    assert titles(text)[-3:] == ["SFPU mul_binary_tile", "pack", "NOC write"]
    assert row(text, "exact") == "379984 a * b"
    assert row(text, "FPU") == "0x48b9 378880 -0.5391 ulp; mul_tiles"
    assert "SFPMUL" not in text
    assert re.search(r"0x48b98a00 +379984 +SFPMUL a, b; exact", explain(tensim, EXAMPLE, "sfpu_mul 0 2 --primitives"))


def test_a_mismatch_is_explained_too(tensim, example):
    expected = np.load(example.with_name("out.npy"))
    got = expected[35, 70]
    expected[35, 70] = 0x3F80
    np.save(example.with_name("out.npy"), expected)
    text = explain(tensim, example.parent, "out 35 70")
    assert re.match(rf"out\[35, 70\] = {got:#06x} \(.*\), but 0x3f80 \(1\) is expected", text)
    assert re.findall(r"; (\w\[.*?\]) in DRAM", text) == ["a[35, 70]", "b[35, 70]", "c[35, 70]"]


def test_an_index_may_be_flat_or_leave_out_leading_ones(tensim, sketch):
    case = sketch().add("reader", "")
    case.input("x", "uint32", np.arange(120, dtype=np.uint32).reshape(1, 1, 3, 40))
    for index in ("0 0 2 5", "0 2 5", "2 5", "85", "2,5", "[2,5]"):
        assert explain(tensim, case.save(), f"x {index}").startswith("x[0, 0, 2, 5] = 0x00000055 (85)\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("fpu_ad 0 0", 'no tensor "fpu_ad"; did you mean'),
        ("a 0 32", 'a has the shape [32, 32], so the index of dimension 1 is from 0 to 31, and cannot be "32"'),
        ("a -1 0", 'cannot be "-1"'),
        ("a 1024", "a flat index is from 0 to 1023"),
        ("a 0 0 0", "needs 2 indices or one flat index, and 3 were given"),
        ("a", "and 0 were given"),
        ("a 0 0 --depth 0", "--depth: expected"),
    ],
)
def test_bad_questions_exit_with_2(tensim, arguments, words):
    assert words in explain(tensim, EXAMPLE, arguments, code=2)


def test_a_case_that_stops_has_no_result(tensim, sketch):
    case = sketch().add("reader", "ASSERT(false);")
    case.input("x", "uint32", np.zeros((1, 8), np.uint32))
    assert re.search("assert-failed.*no result to explain", explain(tensim, case.save(), "x 0", code=1), re.DOTALL)


def test_a_value_is_followed_through_a_multicast_and_two_programs(tensim, sketch):
    case = sketch([[0, 0, 2, 0]])
    case.input("x", "bfloat16", bits_of(np.arange(1024).reshape(32, 32) % 256))
    case.spec["tensors"]["out"] = {"shape": [32, 32], "dtype": "bfloat16"}
    spread = """const uint32_t at = get_write_ptr(0);
    noc_async_read_page(0, tensor(0), at); noc_async_read_barrier();
    noc_async_write_multicast(at, get_noc_multicast_addr(2, 2, 3, 2, at), 2048, 2); // here
    noc_async_write_barrier();"""
    add_mover(case, spread, ["x"], cores=[[0, 0, 0, 0]])
    case.program = {**case.program, "kernels": []}
    case.spec["programs"].append(case.program)
    shift = """noc_async_read(get_noc_addr(get_write_ptr(0) + 32), get_write_ptr(1), 1024); noc_async_read_barrier();
    noc_async_write_page(0, tensor(0), get_write_ptr(1)); noc_async_write_barrier();"""
    add_mover(case, shift, ["out"], "writer", cores=[[2, 0, 2, 0]])
    text = explain(tensim, case.save(), "out 2 5")
    assert titles(text) == ["input", "NOC read", "NOC multicast", "NOC read", "NOC write"]
    assert row(text, "value").startswith("0x42ca 101 bfloat16; x[3, 5] in DRAM")
    assert f"NOC multicast  reader.cpp:{case.marked('reader')[1]}  program 0, core (0,0)" in text
    assert "moves #2 to CB 0 in L1 of core (2,0)" in text
    assert titles(explain(tensim, case.save(), "out 31 31")) == ["never written", "NOC write"]


# Three million stores outgrow one journal, so the first ones are found by a further run.
@pytest.mark.parametrize("stores", [1, 3_000_000])
def test_a_processors_own_stores_are_named(tensim, sketch, stores):
    case = sketch()
    case.input("x", "uint32", np.full((1, 16), 0x11223344, np.uint32), layout="row_major")
    body = f"""const uint32_t at = get_write_ptr(0);
    noc_async_read_page(0, tensor(0), at); noc_async_read_barrier();
    reinterpret_cast<volatile uint8_t*>(at)[5] = 0xAB; // here
    for (uint32_t i = 0; i < {stores}; ++i) reinterpret_cast<volatile uint32_t*>(at)[2] = i;
    noc_async_write_page(0, tensor(0), at); noc_async_write_barrier();"""
    text = explain(tensim, add_mover(case, body, ["x"]).save(), "x 1")
    assert text.startswith("x[0, 1] = 0x1122ab44")
    assert titles(text) == ["input", "NOC read", "RISC-V store", "input", "NOC read", "reinterpretation", "NOC write"]
    assert f"RISC-V store  reader.cpp:{case.marked('reader')[1]} " in text
    assert re.findall(r"bits +(0x\w+)", text) == ["0x44", "0xab", "0x1122"]


def accumulating(sketch, tiles, steps, config=None):
    """Streams a row of tiles of a and a column of b through `steps`, which leave the result in slot 0."""
    rng = np.random.default_rng(1)
    case = sketch()
    a, b = bits_of(rng.normal(size=(32, 32 * tiles))), bits_of(rng.normal(size=(32 * tiles, 32)))
    case.input("a", "bfloat16", a)
    case.input("b", "bfloat16", b)
    case.spec["tensors"]["out"] = {"shape": [32, 32], "dtype": "bfloat16"}
    moves = f"""for (uint32_t i = 0; i < 2 * {tiles}; ++i) {{
        cb_reserve_back(i % 2, 1); noc_async_read_page(i / 2, tensor(i % 2), get_write_ptr(i % 2));
        noc_async_read_barrier(); cb_push_back(i % 2, 1);
    }}
    cb_wait_front(16, 1); noc_async_write_page(0, tensor(2), get_read_ptr(16)); noc_async_write_barrier();"""
    init, step = steps
    body = f"""{init}; tile_regs_acquire();
    for (uint32_t i = 0; i < {tiles}; ++i) {{
        cb_wait_front(0, 1); cb_wait_front(1, 1);
        {step}; // here
        cb_pop_front(0, 1); cb_pop_front(1, 1);
    }}
    cb_reserve_back(16, 1);
    tile_regs_commit(); tile_regs_wait(); pack_tile(0, 16); tile_regs_release(); cb_push_back(16, 1);"""
    return add_mover(case, moves, ["a", "b", "out"]).add("compute", body, config=config), values_of(a), values_of(b)


def test_a_loop_is_folded(tensim, sketch):
    steps = ("compute_kernel_hw_startup(0, 1, 16); add_init(0, 1, true)", "add_tiles(0, 1, 0, 0, 0)")
    case, a, b = accumulating(sketch, 20, steps)
    text = explain(tensim, case.save(), "out 3 17")
    assert titles(text) == ["accumulation", "pack", "NOC write"]
    assert row(text, "inputs") == "20 x some of a[3, 17:626]"
    assert row(text, "stages").startswith(f"20 x FPU add compute.cpp:{case.marked('compute')[1]}")
    assert float(row(text, "exact").split()[0]) == a[3, 17::32].sum() + b[3::32, 17].sum()
    assert titles(explain(tensim, case.save(), "out 3 17 --unfold")).count("FPU add") == 20


def test_a_matmul_is_folded(tensim, sketch):
    steps = ("compute_kernel_hw_startup<SrcOrder::Reverse>(0, 1, 16); matmul_init(0, 1)", "matmul_tiles(0, 1, 0, 0, 0)")
    case, a, b = accumulating(sketch, 3, steps)
    text = explain(tensim, case.save(), "out 3 17")
    assert titles(text) == ["accumulation", "pack", "NOC write"]
    assert "96 x  a[3, 0:96]" in text
    assert "96 x  b[0:96, 17]" in text
    assert float(row(text, "exact").split()[0]) == sum(map(Fraction, a[3] * b[:, 17]))
    assert explain(tensim, case.save(), "out 3 17 --unfold").count("adds slices of products") == 3 * 2 * 4


def test_a_matmul_says_what_its_fidelity_leaves_out(tensim, sketch):
    steps = ("compute_kernel_hw_startup<SrcOrder::Reverse>(0, 1, 16); matmul_init(0, 1)", "matmul_tiles(0, 1, 0, 0, 0)")
    case, a, b = accumulating(sketch, 3, steps, {"math_fidelity": "LoFi"})
    # The first operand goes to SrcB, of which LoFi takes 7 bits, and the second to SrcA, of which it takes 5.
    multiplied = values_of(bits_of(a[3]) & 0xFFFE) @ values_of(bits_of(b[:, 17]) & 0xFFF8)
    why = row(explain(tensim, case.save(), "out 3 17"), "why")
    assert why.startswith(
        f"LoFi leaves out all but the top 5 bits of SrcA and 7 of SrcB. That alone gives {multiplied}, "
    )


def through_dest(sketch, values, calls, dtype="bfloat16", **options):
    """Tile n of `out` is slot 0 after call n, which finds the three tiles of `values` in slots 0 to 2."""
    case = sketch()
    case.program["cbs"] = []
    case.cb(0, 3)
    case.cb(16, 1, dtype)
    case.input("x", "bfloat16", bits_of(values))
    case.spec["tensors"]["out"] = {"shape": [len(calls), 32, 32], "dtype": dtype}
    moves = f"""cb_reserve_back(0, 3);
    for (uint32_t i = 0; i < 3; ++i) noc_async_read_page(i, tensor(0), get_write_ptr(0) + i * 2048);
    noc_async_read_barrier(); cb_push_back(0, 3);
    const auto out = TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<uint32_t>(1), get_tile_size(16));
    for (uint32_t i = 0; i < {len(calls)}; ++i) {{
        cb_wait_front(16, 1); noc_async_write_page(i, out, get_read_ptr(16));
        noc_async_write_barrier(); cb_pop_front(16, 1);
    }}"""
    body = "compute_kernel_hw_startup(0, 16); cb_wait_front(0, 3);\n" + "\n".join(
        f"""copy_init(0); tile_regs_acquire(); copy_block(0, 0, 0, 3); {call}; tile_regs_commit();
        cb_reserve_back(16, 1); tile_regs_wait(); pack_tile(0, 16); tile_regs_release(); cb_push_back(16, 1);"""
        for call in calls
    )
    return add_mover(case, moves, ["x", "out"]).add("compute", body, **options).save()


HALF, TWO, THREE = "0x3f000000", "0x40000000", "0x40400000"
BF16 = "<DataFormat::Float16_b>"
A, B, C = -0.75, 1.25, 2.5
FUNCTIONS = [
    ("exp_tile_init(); exp_tile(0)", np.exp(A)),
    ("exp_tile_init(); exp_tile<false, true>(0, VectorMode::RC, 0x3f00)", np.exp(A / 2)),
    (f"exp_tile_init<true, {TWO}>(); exp_tile<true>(0)", np.exp(2 * A)),
    (f"abs_tile(0); power_tile_init(); power_tile(0, {THREE})", (-A) ** 3),
    (f"rpow_tile_init(); rpow_tile(0, {THREE})", 3**A),
    (f"abs_tile(0); log_with_base_tile_init(); log_with_base_tile(0, {THREE})", 3 * np.log(-A)),
    (f"elu_tile_init(); elu_tile(0, {THREE})", 3 * np.expm1(A)),
    (f"celu_tile_init(); celu_tile(0, {TWO}, {HALF})", 2 * np.expm1(A / 2)),
    (f"selu_tile_init(); selu_tile(0, {TWO}, {THREE})", 6 * np.expm1(A)),
    (f"softplus_tile_init(); softplus_tile(0, {TWO}, {HALF}, {THREE})", np.log1p(np.exp(2 * A)) / 2),
    ("gelu_tanh_tile_init(); gelu_tanh_tile(0)", A * (1 + np.tanh(np.sqrt(2 / np.pi) * (A + 0.044715 * A**3))) / 2),
    ("atan2_binary_tile_init(); atan2_binary_tile(0, 1, 0)", np.arctan2(A, B)),
    ("logaddexp_binary_tile_init(); logaddexp_binary_tile(0, 1, 0)", np.logaddexp(A, B)),
    (f"addcmul_tile_init(); addcmul_tile{BF16}(0, 1, 2, 0, {THREE})", A + 3 * B * C),
    (f"addcdiv_tile_init(); addcdiv_tile{BF16}(0, 1, 2, 0, {THREE})", A + 3 * B / C),
    (f"lerp_tile_init(); lerp_tile{BF16}(0, 1, 2, 0)", A + C * (B - A)),
]
UNARY_HEADERS = ["activations", "addcdiv", "addcmul", "elu", "exp", "gelu", "lerp", "rpow", "selu", "softplus"]
FUNCTION_HEADERS = ["atan2", "compute_kernel_api", "logaddexp", *(f"eltwise_unary/{name}" for name in UNARY_HEADERS)]


@pytest.mark.parametrize("wide", [False, True])
def test_a_routine_is_measured_against_its_function_with_its_scalars(tensim, sketch, wide):
    values = np.repeat([A, B, C], 1024).reshape(3, 32, 32)
    before = "".join(f'#include "api/compute/{name}.h"\n' for name in FUNCTION_HEADERS)
    calls = [call for call, _ in FUNCTIONS]
    path = through_dest(sketch, values, calls, before=before, config={"fp32_dest_acc_en": wide})
    for tile, (call, value) in enumerate(FUNCTIONS):
        text = explain(tensim, path, f"out {tile} 3 17")
        assert float(row(text, "exact").split()[0]) == pytest.approx(value, rel=1e-12), call
        assert float(row(text, "kept").split()[1]) == pytest.approx(value, rel=0.04), call
        assert "exp_tile<true>" not in call or row(text, "why").startswith("The routine approximates")


def test_a_block_float_is_compared_with_nearest_even(tensim, sketch):
    # Beside 1, a step is 2^-6 with eight bits and 2^-2 with four. 0.6875 is 44 of the one, or 2.75 of the other.
    values = np.ones((3, 32, 32))
    values[0, 3, 17] = 0.6875
    text = explain(tensim, through_dest(sketch, values, [""], "bfloat4_b"), "out 3 17")
    assert row(text, "kept").startswith("0x7f:2 0.5 -0.75 ulp")
    assert row(text, "IEEE") == "0x7f:3 0.75 +0.25 ulp; nearest-even, with that exponent"
    assert "For bfloat4_b it then cuts that to a multiple of 2^-2." in text


def test_a_shared_exponent_is_traced_to_the_largest_element(tensim, shared):
    text = explain(tensim, shared / "conformance/fpu/copy_bf16_to_bfp4.json", "out 3 17")
    assert titles(text) == ["input", "NOC read", "unpack", "DEST store", "pack", "NOC write"]
    assert int(row(text, "largest").split()[0], 16) >> 7 & 0xFF == int(row(text, "kept").split()[1])


def test_a_constant_has_the_type_that_it_is_packed_as(tensim, shared):
    text = explain(tensim, shared / "conformance/sfpu/fill_int32.json", "out 3")
    assert re.findall(r"0x89abcdef +(-\S+)", text) == [str(0x89ABCDEF - 2**32)] * 3


def explain_a_sample(tensim, path, elements):
    """The first, and some spread over each output. Every link of a trace is checked against the run."""
    for name, tensor in json.loads(path.read_text())["tensors"].items():
        size = int(np.prod(tensor["shape"]))
        for index in range(elements if "expect" in tensor or "data" not in tensor else 0):
            text = explain(tensim, path, f"{name} {index * 2654435761 % size} --primitives")
            assert ", but 0x" not in text
            assert titles(text)


@pytest.mark.parametrize("path", sorted((ROOT / "tests/conformance/cases").glob("*.json")), ids=lambda path: path.stem)
def test_every_recorded_case_can_be_explained(tensim, path):
    explain_a_sample(tensim, path, 3)
    assert tensim.run(path, "--rounding-summary").case["diagnostics"] == []


@pytest.mark.parametrize("family", FAMILIES)
def test_a_sample_of_each_family_of_probes_can_be_explained(tensim, family):
    groups = batches(probes_of(family), 0)
    for batch in groups[:: -(-len(groups) // 3)]:
        path = write_launch(FOLDER / "tensim", batch, 0, expect=False)
        explain_a_sample(tensim, path, 4)
        result = tensim.run(path, "--rounding-summary")
        assert result.code == 0
        assert "cannot be explained" not in result.text


def test_scatter_k_is_explained_on_many_cores(tensim, shared):
    text = explain(tensim, shared / "conformance/reference/scatter_k_uneven.json", "out 1000")
    assert [title for title in titles(text) if "FPU" in title] == ["FPU add", "FPU add", "SFPU mul_binary_tile"]
    assert "RISC-V store" in titles(text)


def test_a_packers_accumulation_is_one_step(tensim, shared):
    text = explain(tensim, shared / "conformance/fpu/matmul_block_2x8x2_l1_acc.json", "out 0 37")
    assert titles(text) == ["accumulation", "NOC write"]
    assert "256 x  a[0, 0:256]" in text
