"""Random integer C++ gives the same results on the interpreter as on the host."""

import os
import random
import subprocess

import numpy as np
import pytest

from tests.support.launch import accessor, address

FORMS = [
    *(f"({{0}} {op} {{1}})" for op in "+-*&|^"),
    *(f"u32({{0}} {op} {{1}})" for op in ("<", ">=", "==")),
    "({0} / ({1} | 1))",
    "({0} % ({1} >> 9 | 1))",
    "u32(i32({0}) / i32({1} & ~1u | 2))",
    "u32(i32({0}) % i32({1} >> 20 | 1))",
    "u32(i32({0}) < i32({1}))",
    "({0} << ({1} & 31))",
    "({0} >> ({1} & 31))",
    "u32(i32({0}) >> ({1} & 31))",
    "u32(u64({0}) * {1} >> 32)",
    "u32(i64(i32({0})) * i32({1}) >> 32)",
    "u32(i64(i32({0})) * i64({1}) >> 32)",
    "u32((u64({0}) << 32 | 5) / ({1} | 1))",
    "(({0} << 2) + {1})",
    "({0} & ~{1})",
    "std::min<u32>({0}, {1})",
    "u32(std::max<i32>({0}, {1}))",
    "std::rotl<u32>({0}, {1} & 31)",
    "u32(std::countl_zero<u32>({0}) + std::countr_zero<u32>({1}))",
    "u32(std::popcount<u32>({0}) + __builtin_bswap32({1}))",
    "u32(int8_t({0}) + int16_t({1}))",
    "u32(bytes[{0} % 64] + halves[{1} % 32])",
]
TYPES = "#include <algorithm>\n#include <bit>\n#include <cstdint>\n"
TYPES += "using u32 = uint32_t; using i32 = int32_t; using u64 = uint64_t; using i64 = int64_t;\n"


def expression(rng, depth):
    if depth == 0:
        constant = rng.choice([0, 1, 31, 0x80000000, 0xFFFFFFFF, rng.getrandbits(32)])
        return f"v[{rng.randrange(16)}]" if rng.random() < 0.85 else f"u32({constant})"
    return rng.choice(FORMS).format(expression(rng, depth - 1), expression(rng, rng.randrange(depth)))


def statement(rng):
    target, value = f"v[{rng.randrange(16)}]", expression(rng, 3)
    return rng.choice(
        [
            f"{target} += {value};",
            f"if ({expression(rng, 1)} & 4) {target} ^= {value};",
            f"for (u32 n = v[0] % 3; n-- != 0;) {target} -= {value};",
            f"bytes[{target} % 64] = {value}; halves[{target} % 32] ^= v[1];",
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_arithmetic(tensim, sketch, tmp_path, seed):
    rng = random.Random(seed)
    program = (
        f"{TYPES}void mix(volatile u32* out) {{\n"
        f"u32 v[16] = {{{', '.join(str(rng.getrandbits(32)) for _ in range(16))}}};\n"
        "int8_t bytes[64] = {}; uint16_t halves[32] = {};\n"
        "for (int turn = 0; turn < 32; ++turn) {\n"
        + "\n".join(statement(rng) for _ in range(120))
        + "\nfor (u32 value : v) *out++ = value;\n}}\n"
    )
    main = "#include <cstdio>\nint main() { u32 out[512]; mix(out); fwrite(out, 4, 512, stdout); }"
    compiler = [os.environ.get("CXX", "c++"), "-std=c++20", "-w", "-x", "c++", "-", "-o", tmp_path / "host"]
    subprocess.run(compiler, input=program + main, text=True, check=True)
    expected = np.frombuffer(subprocess.check_output([tmp_path / "host"]), np.uint32)
    assert len(set(expected)) > 256, "the program must not collapse to constants"

    case = sketch()
    np.save(case.output("out", "uint32", [1, 512], layout="row_major"), expected)
    body = """
        mix(reinterpret_cast<volatile u32*>(get_write_ptr(0)));
        noc_async_write_page(0, TensorAccessor(TensorAccessorArgs<0>(), get_common_arg_val<u32>(0)), get_write_ptr(0));
        noc_async_write_barrier();"""
    case.add("writer", body, program, compile_time_args=[accessor("out")], common_runtime_args=[address("out")])
    result = tensim.run(case.save())
    assert result.code == 0, result.text
