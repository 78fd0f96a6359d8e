"""The experimental SFPU routines that particular models use."""

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles

HEADERS = " ".join(f"experimental/{name}" for name in ("rope_sfpu", "csa_index_remap"))
FUSED = [
    ("rope_fused", "rope_sfpu_fused_init()", "rope_sfpu_inplace_fused<1, 2, 32, true>()"),
    ("rope_fused_heads", "rope_sfpu_fused_init()", "rope_sfpu_inplace_fused<3, 1, 8>()"),
    (
        "rope_fused_rows",
        "rope_sfpu_fused_init()",
        "rope_sfpu_inplace_fused_rows<2, 2, 4, 32, 132, 8, true, 2>(0xBFC12345)",
    ),
]
NARROW = [
    ("rope", "rope_sfpu_init()", "rope_sfpu_inplace<2, 1>()"),
    ("rope_rows", "rope_sfpu_init()", "rope_sfpu_inplace_rows<2, 2, 0, 32, 128, 196, 32, true>(0x3FC12345)"),
    ("block_max8", "block_max8_init()", "block_max8(0); block_max8(1, 147 * tile); block_max8(2, 1023)"),
]
WIDE = [("csa_index_remap", "csa_index_remap_init()", "csa_index_remap<0>(0); csa_index_remap<0x80000123>(1)")]

PROBES = [
    sfpu(f"{name}_{dtype}", f"{HEADERS} {more}", init, call, [Tiles(dtype)] * 4, results=[0, 1, 2])
    for dtype, more, bodies in (("bfloat16", "experimental/block_max8", FUSED + NARROW), ("float32", "", FUSED + WIDE))
    for name, init, call in bodies
]
