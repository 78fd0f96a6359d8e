"""Choosing experts.

ttsim can normalize only where all lanes get one factor, which a huge epsilon brings about. It cannot move single rows
through SrcB, as the generalized gate and its last steps do.
"""

from tests.conformance.probe import Probe
from tests.conformance.probe_data import Tiles, edges, halves, ordinary

TAME = Tiles("bfloat16", 4, (halves, ordinary))
EDGES = Tiles("bfloat16", 4, (edges,))
SCALING = "0x5A123456, 0x5A7EDCBA, 0x3FC12345"


def gate(name: str, header: str, calls: str, tiles: Tiles = TAME) -> Probe:
    """The four slots start with something in them, so that every stray write shows."""
    body = f"""copy_init(0); tile_regs_acquire();
    for (uint32_t slot = 0; slot < 4; ++slot) {{ copy_tile(2, slot, slot); }}
    {calls};
    tile_regs_commit(); cb_reserve_back(16, 4); tile_regs_wait();
    for (uint32_t slot = 0; slot < 4; ++slot) {{ pack_tile(slot, 16); }}
    tile_regs_release(); cb_push_back(16, 4);"""
    return Probe(name, [f"experimental/{header}"], body, [tiles] * 3, Tiles("bfloat16", 4))


def generic(arguments: str, tiles: Tiles = TAME) -> Probe:
    name = "generic_" + arguments.replace(", ", "_")
    call = f"generic_moe_gate<{arguments}>(0, 1, {SCALING})"
    flush = "reconfig_data_format(0, 1);" if tiles == EDGES else ""
    return gate(name, "generic_moe_gate", f"{flush} generic_moe_gate_init(0, 1); {call}", tiles)


PROBES = [
    generic("false"),
    generic("false, 8, 1024, true, true"),
    generic("false, 4, 16"),
    generic("false, 6, 176, true"),
    generic("false, 3, 448, true, false, false"),
    generic("false, 2, 128, false, false, true, false, false, true"),
    generic("false, 16"),
    generic("false, 16, 80, false, true"),
    generic("false, 9, 384, true", EDGES),
    generic("false, 13, 1008, true, false, false", EDGES),
    generic("false, 7, 640", EDGES),
    generic("true, 5, 320"),
    generic("true, 12, 256, false, false, true, true"),
    gate(
        "move_runs",
        "generalized_moe_gate",
        """generalized_moe_gate_combine_init();
        generalized_moe_gate_relocate_run<0, 2, 4, 6>();
        generalized_moe_gate_relocate_run<8, 14, 14, 8>();
        generalized_moe_gate_init(0, 1);
        generalized_moe_gate_place_field_from_interm<0, 0, 2>();
        generalized_moe_gate_place_field_from_interm<1, 16, 22, 4, 10>();
        generalized_moe_gate_place_field_from_interm<2, 10, 12>()""",
        EDGES,
    ),
]
