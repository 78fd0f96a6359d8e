"""Integer arithmetic, logic and comparisons. 32-bit words pass through DEST alike, whether signed or not."""

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Tiles
from tests.conformance.probes._variants import FORMATS, RELATIONS, at_run_time, in_turn, word

BINARY = "add_int_sfpu sub_int_sfpu mul_int_sfpu binary_bitwise_sfpu binary_shift binary_comp"
UNARY = " ".join(
    f"eltwise_unary/{header}"
    for header in ("rsub", "negative", "comp", "logical_not", "bitwise", "bitwise_not", "shift")
)
SCALARS = [*map(word, (0, 3, -2, 1 << 31, 0x7FFFFFFF, 0x10001)), at_run_time("0"), at_run_time(word(-1))]
COUNTS = ["0", "1", "15", "31", "32", word(-1), at_run_time("5")]
LOGIC = ("and", "or", "xor")
Steps = list[tuple[str, str]]


def probe(name: str, dtype: str, steps: Steps) -> Probe:
    tiles = Tiles("uint16" if dtype == "uint16" else "int32")
    return in_turn(f"{name}_{dtype}", f"{BINARY} {UNARY} compute_kernel_api", steps, [tiles] * 2)


def of_any_format(dtype: str) -> list[Probe]:
    of = f"<{FORMATS[dtype]}>"
    scalars = SCALARS[2:3] if dtype == "uint32" else SCALARS[1:4]
    steps = {
        "arithmetic": [
            *((f"{op}_int_tile_init()", f"{op}_int_tile{of}(0, 1, 0)") for op in ("add", "sub", "rsub")),
            (f"mul_int_tile_init{of}()", f"mul_int_tile{of}(0, 1, 0)"),
        ],
        "logic": [
            *(("binary_bitwise_tile_init()", f"bitwise_{op}_binary_tile{of}(0, 1, 0)") for op in LOGIC),
            *((f"bitwise_{op}_tile_init()", f"bitwise_{op}_tile{of}(0, {x})") for op in LOGIC for x in scalars),
            ("logical_not_tile_init()", f"logical_not_tile{of}(0)"),
        ],
        "shifts": [
            ("binary_shift_tile_init()", f"binary_{op}_shift_tile{of}(0, 1, 0)")
            for op in ("left", "right", "logical_right")
        ],
        "scalar_shifts": [
            (f"{op}_shift_tile_init()", f"{op}_shift_tile{of}(0, {count})")
            for op in ("left", "right")
            for count in COUNTS
        ],
        "compare": [(f"{op}_int_tile_init{of}()", f"{op}_int_tile{of}(0, 1, 0)") for op in RELATIONS],
        "compare_zero": [
            (f"{op}z_tile_init()", f"{op}z_tile_{dtype}(0)") for op in (RELATIONS if dtype == "int32" else ("eq", "ne"))
        ],
    }
    return [probe(name, dtype, some) for name, some in steps.items()]


PROBES = [
    *(probe for dtype in ("int32", "uint32", "uint16") for probe in of_any_format(dtype)),
    *(
        probe(f"unary_{op}", "int32", [(f"unary_{op}_tile_init()", f"unary_{op}_tile_int32(0, {x})") for x in SCALARS])
        for op in RELATIONS
    ),
    probe(
        "scalar_arithmetic",
        "int32",
        [
            *(
                ("binop_with_scalar_tile_init()", f"{op}_unary_tile_int32(0, {x})")
                for op in ("add", "sub")
                for x in SCALARS[1:4]
            ),
            *(("rsub_unary_int32_tile_init()", f"rsub_unary_int32_tile(0, {x})") for x in SCALARS[:3]),
        ],
    ),
    probe(
        "signs",
        "int32",
        [
            *((f"{op}_tile_init()", f"{op}_tile_int32(0)") for op in ("negative", "abs")),
            ("signbit_tile_int32_init()", "signbit_tile_int32(0)"),
            ("bitwise_not_tile_init()", "bitwise_not_tile(0)"),
        ],
    ),
]
