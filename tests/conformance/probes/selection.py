"""Routines that fill, copy or choose, and compute nothing."""

from math import inf, nan

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Tiles
from tests.conformance.probes._variants import FORMATS, float_bits, in_turn, word

HEADERS = "eltwise_unary/fill eltwise_unary/where eltwise_unary/identity mask copy_dest_values binary_max_min"
HEADERS += " compute_kernel_api"
FLOATS = [*map(float_bits, (-0.7, 0.0, -0.0, 1e-40, -inf, nan))]
WORDS = [*map(word, (3, 0, -2, 1 << 31, 0x7FFFFFFF, 0x12345))]


def probe(name: str, dtype: str, *steps: tuple[str, str]) -> Probe:
    return in_turn(f"{name}_{dtype}", HEADERS, steps, [Tiles(dtype, 4)] * 3)


def named(function: str, arguments: str) -> tuple[str, str]:
    return f"{function}_init()", f"{function}({arguments})"


def copy(template: str) -> tuple[str, str]:
    return "copy_dest_values_init()", f"copy_dest_values{template}(1, 3); copy_dest_values{template}(3, 0)"


def where(dtype: str) -> tuple[str, str]:
    return "where_tile_init()", f"where_tile<{FORMATS[dtype]}>(1, 2, 0, 0)"


def fill(function: str, values: list[str]) -> list[tuple[str, str]]:
    return [("fill_tile_init()", f"{function}(0, {value})") for value in values]


def masks(*calls: str) -> list[tuple[str, str]]:
    return [("mask_tile_init()", call) for call in calls]


PROBES = []
for dtype in ("bfloat16", "float32"):
    PROBES += [
        probe("fill", dtype, *fill("fill_tile", ["0.7f", "-3"]), *fill("fill_tile_bitcast", FLOATS)),
        probe("where", dtype, where(dtype)),
        probe(
            "copy", dtype, named("identity_tile", "0"), *map(copy, (f"<{FORMATS[dtype]}>", "", "<DataFormat::Bfp8_b>"))
        ),
        probe("mask", dtype, *masks("mask_tile(0, 1)", "mask_posinf_tile(0, 1)")),
        # The mask is always the next slot, and no other format is masked at all.
        probe("mask_ignores", dtype, *masks("mask_tile(0, 2)", "mask_tile(0, 1, DataFormat::Float32)")),
        probe(
            "max_min",
            dtype,
            *(
                named(f"binary_{op}_tile", f"1, 2, 0{mode}")
                for op in ("max", "min")
                for mode in ("", ", VectorMode::R", ", VectorMode::C", ", VectorMode::None")
            ),
        ),
        probe(
            "scalar_max_min", dtype, *(named(f"unary_{op}_tile", f"0, {x}") for op in ("max", "min") for x in FLOATS)
        ),
    ]
PROBES += [
    probe(
        "fill",
        "int32",
        *fill("fill_tile_int<DataFormat::Int32>", WORDS),
        *fill("fill_tile_int<DataFormat::UInt32>", ["7"]),
    ),
    probe("where", "int32", where("int32"), where("uint32")),
    probe(
        "copy",
        "int32",
        ("identity_tile_init()", "identity_tile_uint32(0)"),
        copy("<DataFormat::Int32>"),
        copy("<DataFormat::UInt32>"),
    ),
    probe("mask", "int32", *masks("mask_tile(0, 1, DataFormat::Int32)")),
    probe(
        "max_min",
        "int32",
        *(named(f"binary_{op}_{t}_tile", "1, 2, 0") for op in ("max", "min") for t in ("int32", "uint32")),
    ),
    *(
        probe(
            f"scalar_max_min_as_{t}",
            "int32",
            *(named(f"unary_{op}_{t}_tile", f"0, {x}") for op in ("max", "min") for x in WORDS),
        )
        for t in ("int32", "uint32")
    ),
    in_turn(
        "fill_copy_uint16",
        HEADERS,
        [*fill("fill_tile_int<DataFormat::UInt16>", WORDS), copy("<DataFormat::UInt16>")],
        [Tiles("uint16")] * 2,
    ),
]
