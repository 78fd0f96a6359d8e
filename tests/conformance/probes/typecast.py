"""Every pair of formats, at each width of DEST that its routine works in."""

from tests.conformance.probe import DEST32, Probe
from tests.conformance.probe_data import Tiles
from tests.conformance.probes._variants import FORMATS

NARROW = ("bfloat16", "bfloat8_b", "bfloat4_b", "uint16")
# No CB holds Int8, so its bytes travel as uint8.
CARRIERS = {**{dtype: dtype for dtype in FORMATS}, "int8": "uint8"}
NAMES = {**FORMATS, "int8": "DataFormat::Int8"}
COUNT = 8


def cast(source: str, target: str, wide: bool) -> Probe:
    """All the formats wait in their CBs, so that the casts to one format share a kernel."""
    dtypes = list(FORMATS if wide else NARROW)
    cb = dtypes.index(CARRIERS[source])
    pair = f"<(uint32_t){NAMES[source]}, (uint32_t){NAMES[target]}>"
    # A copy to 32-bit DEST is a sum, whose sources must both be bytes or both be floats.
    second = cb if CARRIERS[source] == "uint8" else 0
    reconfig = f"reconfig_data_format({cb}, {second})" if wide else f"reconfig_data_format_srca({cb})"
    body = f"""{reconfig}; copy_init({cb});
    typecast_tile_init{pair}();
    for (uint32_t tile = 0; tile < {COUNT}; ++tile) {{
        tile_regs_acquire(); copy_tile({cb}, tile, 0);
        typecast_tile{pair}(0);
        tile_regs_commit(); cb_reserve_back(16, 1);
        tile_regs_wait(); pack_tile(0, 16);
        tile_regs_release(); cb_push_back(16, 1);
    }}"""
    return Probe(
        f"{source}_to_{target}_dest{32 if wide else 16}",
        ["eltwise_unary/typecast"],
        body,
        [Tiles(dtype, COUNT) for dtype in dtypes],
        Tiles(CARRIERS[target], COUNT),
        {**DEST32, "unpack_to_dest_fp32": [dtypes.index("float32")]} if wide else {},
    )


PROBES = [
    *(cast(source, target, wide=False) for target in NARROW for source in NARROW if source != target),
    *(
        cast(source, target, wide=True)
        for target in NAMES
        for source in NAMES
        if source != target and not (source == "uint16" and target in NARROW)
    ),
]
