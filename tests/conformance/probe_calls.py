"""Short ways to probe an SFPU function that is named by the usual rule: `NAME_tile_init()`, then `NAME_tile(...)`."""

import struct
from dataclasses import replace
from typing import Any

from tests.conformance.probe import Probe, sfpu
from tests.conformance.probe_data import ALL_BFLOAT16, FLOATS, Random, Tiles, Words


def near_round(random: Random, count: int) -> Words:
    """Short numbers and their neighbours, which is where routines change their method."""
    return (random.floats(-2, 3, count) & 0xFFF00000) + random.among([-1, 0, 0, 1], count)


MIXED = {dtype: Tiles(dtype, 18, (*FLOATS, near_round)) for dtype in ("bfloat16", "float32")}
SINGLE = {**MIXED, "bfloat16": ALL_BFLOAT16}
APPROX: dict[str, Any] = {"math_approx_mode": True}
FLOAT32_INPUT: dict[str, Any] = {"defines": {"INP_FLOAT32": "1"}}


def bits(value: float) -> str:
    return hex(struct.unpack("<I", struct.pack("<f", value))[0])


def at_run_time(value: float) -> str:
    """An argument that the card's compiler cannot fold."""
    return f"[] {{ volatile uint32_t word = {bits(value)}; return word; }}()"


def calls(
    header: str,
    function: str,
    *scalars: float | str,
    label: str = "",
    template: str = "",
    init_template: str = "",
    init: str = "",
    slots: tuple[int, ...] = (0,),
    dtypes: tuple[str, ...] = ("bfloat16", "float32"),
    **config: Any,
) -> list[Probe]:
    """One probe for each width of DEST. Of several `slots`, the last takes the result."""
    arguments = ", ".join([*map(str, slots), *(s if isinstance(s, str) else bits(s) for s in scalars)])
    settings = ["approx"] * ("math_approx_mode" in config) + ["inp_float32"] * ("defines" in config)
    return [
        sfpu(
            "_".join(filter(None, [function, label, *settings, dtype])),
            header,
            init or f"{function}_tile_init{init_template}()",
            f"{function}_tile{template}({arguments})",
            [SINGLE[dtype]] if len(slots) == 1 else [MIXED[dtype]] * (len(slots) - 1),
            results=slots[-1:],
            **config,
        )
        for dtype in dtypes
    ]


def on_pack_thread(probe: Probe, function: str) -> Probe:
    """The define keeps it out of a kernel with probes of the math thread, which would race it for the SFPU."""
    call = next(line.strip() for line in probe.body.splitlines() if f"{function}_tile(" in line)
    body = probe.body.replace(call, "").replace("_tile_init(", "_tile_init_pack(")
    body = body.replace("tile_regs_wait();", f"tile_regs_wait(); {call.replace('_tile(', '_tile_pack(')}")
    return replace(probe, name=f"{probe.name}_pack", body=body, defines={"ON_PACK_THREAD": "1"}, routine="")
