"""Probes whose call is a kernel's own vector code."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tests.conformance.probe import Probe, sfpu
from tests.conformance.probe_data import Tiles

HEADERS = "compute_kernel_api eltwise_binary_sfpu eltwise_unary/exp eltwise_unary/recip"
PLAIN_INIT = "MATH(SFPU_UNARY_INIT(unused))"
# With full sync, 32-bit DEST has three slots for inputs and five for results.
FIRST_RESULT = 3
MOST_RESULTS = 5


def each_face(statements: str) -> str:
    return f"MATH(_llk_math_eltwise_unary_sfpu_params_([]() {{ using namespace sfpi; {statements} }}, 0))"


def vector(name: str, call: str, inputs: Sequence[Tiles], results: int, init: str = PLAIN_INIT, **config: Any) -> Probe:
    """`call` finds its inputs from slot 0 on, and leaves its results from `FIRST_RESULT` on."""
    preamble = config.pop("preamble", "")
    slots = range(FIRST_RESULT, FIRST_RESULT + results)
    probe = sfpu(name, HEADERS, init, call, inputs, results=slots, dst_full_sync_en=True, **config)
    return replace(probe, routine="", preamble=preamble)


def routine_of(piece: str, slot: int) -> str:
    """A piece has the inputs as the floats a, b and c. It is an expression, or statements that change the float r."""
    result = f"vFloat r = c; {piece}" if ";" in piece else f"auto r = {piece};"
    return (
        "for (int entry = 0; entry < 8; ++entry) { "
        "[[maybe_unused]] vFloat a = dst_reg[0], b = dst_reg[32], c = dst_reg[64]; "
        f"{result} dst_reg[{32 * slot}] = r; dst_reg++; }}"
    )


def lanewise(name: str, pieces: Sequence[str], inputs: Sequence[Tiles], **options: Any) -> list[Probe]:
    probes = []
    for first in range(0, len(pieces), MOST_RESULTS):
        some = pieces[first : first + MOST_RESULTS]
        calls = [each_face(routine_of(piece, slot)) for slot, piece in enumerate(some, FIRST_RESULT)]
        probes.append(vector(f"{name}_{first}", ";\n        ".join(calls), inputs, len(some), **options))
    return probes
