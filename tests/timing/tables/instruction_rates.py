"""A loop of one instruction, on the math thread alone."""

from pathlib import Path

from tests.timing.experiment import KERNELS, SLOW_DISPATCH, Experiment, Row, new_launch, zone_cycles

MEASURED = "cycles"

# Operands 0 to 3 are registers, 4 is an address in L1, 5 one on the stack, 6 is 0x12345678 and 7 is 3.
# The word at either address points to itself.
REGISTERS = ("%0", "%1", "%2", "%3")
ARITHMETIC = {"addi": "addi {r}, {r}, 1", "mul": "mul {r}, {r}, %7", "add": "add {r}, {r}, %7"}
PROBES = {
    "empty": [""],
    "footprint": [f"addi {r}, {r}, 1" for r in REGISTERS],
    "divu": [f"divu {r}, %6, %7" for r in REGISTERS],
    "l1_load_dependent": ["lw %4, 0(%4)"],
    "l1_load_independent": [f"lw {r}, {16 * i}(%4)" for i, r in enumerate(REGISTERS)],
    "l1_store_spread": [f"sw %6, {16 * i}(%4)" for i in range(4)],
    "l1_store_adjacent": ["sw %6, 0(%4)", "sw %6, 4(%4)"],
    "local_load_dependent": ["lw %5, 0(%5)"],
    "local_load_independent": [f"lw {r}, {4 * i}(%5)" for i, r in enumerate(REGISTERS)],
    "local_store": [f"sw %6, {4 * i}(%5)" for i in range(4)],
    "jump": ["j .+4"],
    "taken": ["beq %7, %7, .+4"],
    "not_taken": ["bne %7, %7, .+4"],
    "branch": ["bne %7, %7, .+4"],
    **{f"{name}_dependent": [form.format(r="%0")] for name, form in ARITHMETIC.items()},
    **{f"{name}_independent": [form.format(r=r) for r in REGISTERS] for name, form in ARITHMETIC.items()},
}
VECTOR_PROBES = {
    "SFPNOP": "TTI_SFPNOP",
    **{name: f"TTI_{name}(0, 1, 2, 3, 0)" for name in ("SFPADD", "SFPMUL", "SFPMAD")},
    **{name: f"TTI_{name}(0, 0, 3, 0)" for name in ("SFPMOV", "SFPABS", "SFPNOT", "SFPLZ", "SFPEXEXP", "SFPEXMAN")},
    **{name: f"TTI_{name}(0, 0, 3, 0)" for name in ("SFPAND", "SFPOR", "SFPXOR", "SFPSHFT", "SFPSETSGN", "SFPSETEXP")},
    "SFPIADD": "TTI_SFPIADD(0, 0, 3, 4)",
    "SFPLOADI": "TTI_SFPLOADI(3, 0, 0)",
    "SFPSETCC": "TTI_SFPSETCC(0, 0, 0, 0)",
}


def instructions_of(probe: str) -> list[str]:
    """Tables spell a probe in several ways, so it is known by its words."""
    words = set(probe.lower().replace("nottaken", "not_taken").replace("untaken", "not_taken").split("_"))
    known = [name for name in PROBES if set(name.split("_")) <= words]
    if not known:
        raise ValueError(f"the probe `{probe}` is not known")
    return PROBES[max(known, key=lambda name: (name.count("_"), name != "branch"))]


def experiment(row: Row, folder: Path) -> Experiment:
    probe, copies = row["probe"], row.number("body_instructions")
    if probe.upper().startswith("SFP"):
        defines = {"VECTOR_BODY": f"{VECTOR_PROBES[row.choice('probe', *VECTOR_PROBES)]};" * copies}
    else:
        group = instructions_of(probe)
        defines = {"BODY": '".rept {}\\n{}\\n.endr"'.format(copies // len(group), "\\n".join(group))}
    launch = new_launch(row, folder)
    launch.cb(0, 1)
    launch.kernel(
        KERNELS / "instruction_rates.cpp", "compute", defines=defines, common_runtime_args=[row.number("iterations")]
    )
    return Experiment(launch, lambda case: zone_cycles(case)[0], SLOW_DISPATCH, timing_only=False)
