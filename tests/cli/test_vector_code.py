"""A kernel's own vector code: what ttsim cannot run, older names, faults, and explanations."""

import numpy as np
import pytest

from tests.conformance.probe import write_launch
from tests.conformance.probe_data import Tiles, ordinary, positive
from tests.conformance.probe_runs import run_on_tensim
from tests.conformance.vector_probe import lanewise
from tests.conftest import Sketch

INPUTS = [Tiles("float32", 1, (style,)) for style in (ordinary, positive, ordinary)]
HEADER = '#include "api/compute/compute_kernel_api.h"\n#ifdef TRISC_MATH\nusing namespace sfpi;\n#endif'


def results_of(pieces):
    probes = lanewise("pieces", pieces, INPUTS)
    outputs = run_on_tensim(probes)
    assert all(isinstance(output, bytes) for output in outputs.values()), outputs
    words = np.frombuffer(b"".join(outputs[probe.name] for probe in probes), "<u4").reshape(-1, 1024)
    return np.frombuffer(probes[0].data(0)[0], "<u4"), words


def test_what_ttsim_cannot_run_follows_the_manual():
    a, (to_zero, half, at_random, narrowed, floats3, halves3, whole, random_whole, drawn, _) = results_of(
        [
            "vFloat(convert<vFloat16b>(a, RoundMode::Zero))",
            "vFloat(convert<vFloat16a>(a, RoundMode::Nearest))",
            "vFloat(convert<vFloat16b>(a))",
            "int32_to_uint8(exman(a), 14, RoundMode::Nearest)",
            "lut(a, vLut32si(0.0f, 1.0f), vLut32si(2.0f, 0.0f), vLut32si(0.0f, -3.0f), LutSign::Update)",
            "lut(a, vLut16si(0.0f, 1.0f), vLut16si(2.0f, 0.0f), vLut16si(0.0f, -3.0f))",
            "vUInt(convert<vUInt16>(a, RoundMode::Zero))",
            "convert<vFloat>(exman(a))",
            "sfpi::rand()",
            "a",
        ]
    )
    size = np.abs(a.view("<f4"))
    lines = np.select([size < 1, size < 2], [1, 2 * size], -3).astype("<f4")
    assert np.array_equal(to_zero, a & 0xFFFF0000) or set(a[to_zero != a & 0xFFFF0000] & 0xFFFF) == {0xFFFF}
    assert np.array_equal(half, (a + 0x1000) & 0xFFFFE000)
    assert set(at_random - (a & 0xFFFF0000)) == {0, 0x10000}
    assert np.array_equal(narrowed, np.minimum(((a & 0x7FFFFF) + (1 << 13)) >> 14, 255))
    assert np.array_equal(floats3.view("<f4"), lines)
    assert np.array_equal(halves3.view("<f4"), np.copysign(lines, a.view("<f4")))
    assert np.array_equal(whole, size.astype(int))
    assert np.array_equal(random_whole.view("<f4"), a & 0x7FFFFF)
    assert len(set(drawn)) > 16


OLDER = {
    "reinterpret<vFloat>(float_to_fp16b(a, 0))": "vFloat(convert<vFloat16b>(a, RoundMode::Nearest))",
    "int32_to_float(float_to_int16(a * s2vFloat16b(9.01f), 0), 0)": (
        "convert<vFloat>(convert<vSMag16>(a * 9.0f, RoundMode::Nearest), RoundMode::Nearest)"
    ),
    "setsgn(setman(b, a), c) * vConstNeg1 + vConst0p8373 * s2vFloat16a(1.5f)": (
        "-copysgn(copyman(b, a), c) + vFloat(0.8373f) * 1.5f"
    ),
    "exman8(a) + exexp_nodebias(b) + lz_nosgn(a)": (
        "exman(a, MantissaMode::WithUnitBit) + exexp(b, ExponentMode::Biased) + lz(as<vInt>(a), LZMode::IgnoreSign)"
    ),
    "vec_min_max(a, b); vec_swap(b, r); r = r - a + dst_reg[0] * vConst1;": "max(a, b) - min(a, b) + a",
}


def test_older_names_give_the_bits_of_todays(tensim, tmp_path):
    outputs = []
    for name, pieces in (("older", list(OLDER)), ("today", list(OLDER.values()))):
        case = write_launch(tmp_path, lanewise(name, pieces, INPUTS), 0, expect=False)
        result = tensim.run(case, "--out", tmp_path / "out")
        assert result.code == 0, result.text
        outputs.append(np.load(tmp_path / "out" / case.stem / "out.npy"))
    assert np.array_equal(*outputs)


# One kernel has them all, and its argument chooses.
CASES = [
    ("vInt i = dst_reg[0]; dst_reg[1] = as<vFloat>(i);", "unsupported", "32 bits without fp32_dest_acc_en"),
    ("vConstFloatPrgm0 = vFloat(dst_reg[0]);", "unsupported", "sets a programmable constant from data"),
    ("TTI_SFPLOADMACRO(0, 0, 7, 0);", "unsupported", "SFPLOADMACRO"),
    ("TTI_SFPPOPC(0, 0, 0, 0);", "unsupported", "pops an empty stack"),
    ("TTI_SFPLOAD(0, 0, ADDR_MOD_1, 0);", "unsupported", "address mode 1"),
    ("TTI_INSN(0x26000000);", "unsupported", "instruction 0x26000000"),
    ("lltt::replay(0, 3);", "unsupported", "has not recorded"),
    ("dst_reg[0] = approx_exp(dst_reg[0]);", "unsupported", "`approx_exp`"),
    ("dst_reg++; abs_tile(0);", "unsupported", "left DEST's counter moved"),
    ("TTI_SFPSETCC(0, 0, 0, 0); abs_tile(0);", "unsupported", "lane flags"),
    ("dst_reg[0] = vConstFloatPrgm1;", "wrong-init", "no init has loaded"),
    ("dst_reg[0] = convert<vFloat16b>(vFloat(dst_reg[0]));", "unverified", "stochastic rounding"),
    ("vFloat p = vFloat(dst_reg[0]) * 3.3f; tensix_sync(); dst_reg[0] = p + 1.0f;", "unverified", "does not fuse"),
    ("TTI_SFPSTORE(2, 0, 7, 0);", "unverified", "other code may have changed"),
    ("for (vFloat x = 1.0f;;) { x = x * x + vFloat(dst_reg[0]); }", "cycle-limit", "still running"),
]


@pytest.mark.parametrize("chosen", range(len(CASES)))
def test_vector_code_is_judged_at_its_line(tensim, tmp_path_factory, chosen):
    folder = tmp_path_factory.getbasetemp() / "vector_code"
    folder.mkdir(exist_ok=True)
    arms = "".join(f"case {index}: {{ {code} }} break; // arm {index}.\n" for index, (code, _, _) in enumerate(CASES))
    body = f"""compute_kernel_hw_startup(0, 16); tile_regs_acquire();
#ifdef TRISC_MATH
_llk_math_eltwise_sfpu_start_(0); switch (get_arg_val<uint32_t>(0)) {{\n{arms}}} _llk_math_eltwise_sfpu_done_();
#endif
tile_regs_commit(); tile_regs_wait(); tile_regs_release();"""
    case = Sketch(folder).add("compute", body, HEADER, runtime_args={"0,0": [chosen]})
    result = tensim.run(case.save(), "--max-cycles", "200000")
    _, kind, words = CASES[chosen]
    (diagnostic,) = [each for each in result.case["diagnostics"] if each["kind"] == kind and words in each["message"]]
    assert case.marked("compute", f"// arm {chosen}.")[1] in [place["line"] for place in diagnostic["locations"]]


TWO_STORES = """MATH(SFPU_UNARY_INIT(unused)); compute_kernel_hw_startup(0, 16); tile_regs_acquire();
MATH(_llk_math_eltwise_sfpu_start_(0));
for (int entry = 0; entry < 32; ++entry) {
    MATH(dst_reg[entry] = vFloat(1.5f) * 2.5f + 0.25f); // exact
    MATH(dst_reg[32 + entry] = vFloat(dst_reg[entry]) * 1.1f); // rounds
}
MATH(_llk_math_eltwise_sfpu_done_());
tile_regs_commit(); tile_regs_wait(); tile_regs_release();"""


def test_the_rounding_summary_has_a_row_for_each_store(tensim, sketch):
    case = sketch().add("compute", TWO_STORES, HEADER)
    rows = tensim.run(case.save(), "--rounding-summary").case["rounding"]
    assert {row["line"]: (row["call"], row["elements"], row["rounded"]) for row in rows} == {
        case.marked("compute", "// exact")[1]: ("custom vector code", 1024, 0),
        case.marked("compute", "// rounds")[1]: ("custom vector code", 1024, 1024),
    }


def test_an_explanation_names_the_store_and_its_instructions(tensim, shared):
    text, status = tensim.finish("explain", shared / "conformance/sfpi/mad_fused.json", "out", "3", "5", "--primitives")
    assert status == 0
    assert "| dst_reg[3 * kTile] = a * b + c;" in text
    assert "SFPMAD a, b, c" in text
