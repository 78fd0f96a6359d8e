"""Metal 2.0 kernels, and where headers come from."""

import numpy as np
import pytest

TWO_CORES = [[0, 0, 1, 0]]


def test_a_binding_gives_the_type_of_its_operand(tensim, sketch):
    body = """using Wanted = ckernel::experimental::LLKOperand<DataFormat::Float16_b, DEFAULT_TENSOR_SHAPE>;
        static_assert(std::is_same_v<LLKOperandFrom<dfb::in>, Wanted>);"""
    case = sketch().add("compute", body, '#include "api/llk_operand_from_tokens.h"', bindings={"dfb": {"in": 0}})
    result = tensim.run(case.save())
    assert result.code == 0, result.text


def test_every_kind_of_name_reaches_the_kernel(tensim, sketch):
    body = """
        static_assert(get_arg(args::fixed) == 3 && get_compile_time_vararg<0>() == 8);
        static_assert(get_num_compile_time_varargs() == 1);
        static_assert(dfb::get_token_if_present<"absent">() == nullptr && *dfb::get_token_if_present<"out">() == 16);
        ASSERT(get_arg(args::own) == 10 + get_absolute_logical_x() && get_arg(args::also) == 4 && get_vararg(0) == 5);
        ASSERT(get_arg(args::shared) == 6 && get_common_vararg(0) == 7);
        Semaphore flag(sem::flag);
        flag.wait(0);
        Scratchpad<uint32_t> pad(scratch::pad);
        ASSERT(pad.size() == 16 && pad.get_base_address() >= DataflowBuffer(dfb::out).get_write_ptr() + 4096);
        Noc noc;
        noc.async_read(std::get<1>(make_tensor_accessors(tensor::both)), pad, 64, {.page_id = 1}, {});
        noc.async_read_barrier();
        ASSERT(pad[2] == 118 && LocalTensorAccessor<uint32_t>(tensor::near)[1] == 1 + 16 * get_absolute_logical_x());
    """
    case = sketch(TWO_CORES)
    words = np.arange(32, dtype=np.uint32).reshape(2, 16)
    shard = {"scheme": "height", "cores": TWO_CORES, "shape": [1, 16]}
    case.input("a", "uint32", words, layout="row_major", memory="l1", shard=shard)
    case.input("b", "uint32", words + 100, layout="row_major")
    case.add(
        "reader",
        body,
        '#include "api/semaphore.h"\n#include "api/tensor/local_tensor_accessor.h"',
        compile_time_args=[8],
        named_compile_time_args={"fixed": 3},
        runtime_args={"0,0": [5], "1,0": [5]},
        named_runtime_args={"0,0": {"own": 10, "also": 4}, "1,0": {"also": 4, "own": 11}},
        common_runtime_args=[7],
        named_common_runtime_args={"shared": 6},
        bindings={
            "dfb": {"out": 16},
            "sem": {"flag": 0},
            "tensor": {"both": {"list": ["near", "far"]}, "near": "a", "far": "b"},
            "scratch": {"pad": {"total_size": 64}},
        },
    )
    result = tensim.run(case.save())
    assert (result.code, result.case["diagnostics"]) == (0, []), result.text


def test_an_entry_point_takes_the_arguments_by_name(tensim, sketch, tmp_path):
    source = tmp_path / "entry.cpp"
    source.write_text(
        "// TT_KERNEL marks it.\ntemplate <uint32_t b, uint32_t a>\n"
        "TT_KERNEL void run(uint32_t d, /* , */ uint32_t c) {\n"
        "    ASSERT(a != 1 || b != 2 || c != 3 || d != 4);\n}\n"
    )
    case = sketch()
    keys = {"named_compile_time_args": {"a": 1, "b": 2}, "named_common_runtime_args": {"c": 3}}
    case.kernel(source, "compute", named_runtime_args={"0,0": {"d": 4}}, **keys)
    result = tensim.run(case.save())
    assert (result.diagnostic["kind"], result.places[0]) == ("assert-failed", ("entry.cpp", 4)), result.text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"bindings": {"dfb": {"x": 5}}}, "bindings.dfb.x: CB 5 is declared on none"),
        ({"bindings": {"dfb": {"x": 64}}}, "bindings.dfb.x: CB 64 is declared on none"),
        ({"bindings": {"sem": {"x": 1}}}, "bindings.sem.x: the program declares no semaphore 1"),
        ({"bindings": {"dfb": {"a b": 0}}}, '"a b" is not a name'),
        ({"bindings": {"tensor": {"x": "y"}}}, "bindings.tensor.x"),
        ({"bindings": {"tensor": {"x": {"list": ["y"]}}}}, '"y" is not the name of one'),
        ({"bindings": {"scratch": {"x": {"total_size": 2**32 - 1}}}}, "overflow L1"),
        ({"bindings": {"cb": {}}}, "cb"),
        ({"named_runtime_args": {"0,0": {"n": 1}}}, 'core (1,0) has no value for "n"'),
        ({"named_compile_time_args": {"n": 1}, "named_common_runtime_args": {"n": 1}}, '"n" is already in'),
    ],
)
def test_a_bad_name_is_refused_at_its_key(tensim, sketch, keys, words):
    result = tensim.run(sketch(TWO_CORES).add("reader", "", **keys).save())
    assert result.diagnostic["kind"] == ("too-big" if "overflow" in words else "bad-input")
    assert words in result.diagnostic["message"]


def test_a_name_that_is_not_given_points_to_the_launch_file(tensim, sketch):
    result = tensim.run(sketch().add("reader", "DataflowBuffer in(dfb::in);", bindings={}).save())
    assert result.diagnostic["kind"] == "compile-error"
    assert "`bindings`" in result.diagnostic["help"]


def test_helpers_come_from_tt_metal_home_and_the_api_never_does(tensim, sketch, tmp_path):
    headers = {
        "ttnn/cpp/ttnn/helper.hpp": '#include "tt_metal/hw/inc/api/dataflow/noc.h"\nconstexpr int kHelped = 1;',
        "tt_metal/hw/inc/api/dataflow/noc.h": "#error not ours",
        "tt_metal/hw/inc/other.h": "",
    }
    for name, text in headers.items():
        (tmp_path / "home" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "home" / name).write_text(text + "\n")
    helped = sketch().add("reader", "static_assert(kHelped); Noc noc;", '#include "ttnn/helper.hpp"').save()
    tensim.env.pop("TT_METAL_HOME", None)
    assert "TT_METAL_HOME" in tensim.run(helped).diagnostic["help"]
    tensim.env["TT_METAL_HOME"] = str(tmp_path / "home")
    assert tensim.run(helped).code == 0
    result = tensim.run(sketch().add("reader", "", '#include "tt_metal/hw/inc/other.h"').save())
    assert result.diagnostic["kind"] == "unsupported"
    assert "other.h" in result.diagnostic["message"]
