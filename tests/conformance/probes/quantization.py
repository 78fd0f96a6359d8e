"""Conversions between floats and integers of 8 bits. The results are packed as whole words."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles, integers

BYTES = Tiles("int32", styles=(integers(0, 255), integers(-300, 300)))
# The init, the call and its input.
CONVERSIONS = [
    ("quant", "quant", Tiles("float32")),
    ("quant_uint8", "quant", Tiles("float32")),
    ("quant_int8", "quant_int8", Tiles("float32")),
    ("requant", "requant", Tiles("int32")),
    ("requant_uint8", "requant", Tiles("int32")),
    ("requant_int8", "requant_int8", Tiles("int32")),
    ("dequant", "dequant", Tiles("int32")),
    ("requant_int8_in", "requant_int8_in", BYTES),
    ("requant_int8_in_uint8_out", "requant_int8_in", BYTES),
    ("requant_int8_in_int8_out", "requant_int8_in_int8_out", BYTES),
    ("dequant_int8", "dequant_int8", BYTES),
]

PROBES = [
    sfpu(
        init,
        "quantization",
        "",
        f"""{init}_tile_init(0xC0600000); {call}_tile(0, 1, 2); {call}_tile(0, 1, 3);
        {init}_tile_init(0x42C80000 + tile); {call}_tile(0, 1, 0)""",
        [tiles, Tiles("float32")],
        out="int32",
        results=[0, 3],
    )
    for init, call, tiles in CONVERSIONS
]
