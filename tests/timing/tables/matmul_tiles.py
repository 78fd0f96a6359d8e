"""A loop of `matmul_tiles` on one core, timed by one thread."""

from pathlib import Path

from tests.support.launch import Json
from tests.timing.experiment import FIDELITIES, KERNELS, SLOW_DISPATCH, Experiment, Row, mover, new_launch

MEASURED = "cycles"
THREADS = {"unpack": "TRISC0", "math": "TRISC1", "pack": "TRISC2"}
BLOCK = 8
# One launch runs these lengths in turn, so each but the first starts with the engine still at work.
LENGTHS = (64, 128, 192, 256)


def experiment(row: Row, folder: Path) -> Experiment:
    calls, processor = row.number("calls"), THREADS[row.choice("thread", *THREADS)]
    if calls <= 0 or calls % BLOCK != 0:
        raise ValueError(f"`calls` is {calls}, and should be a positive multiple of {BLOCK}")
    loops = [length for length in LENGTHS if length < calls] + [calls]
    launch = new_launch(row, folder)
    launch.cb(0, 2 * BLOCK)
    launch.cb(1, 2 * BLOCK)
    launch.cb(16, len(loops))
    launch.kernel(KERNELS / "matmul_tiles_feeder.cpp", mover(0, 0), common_runtime_args=[sum(loops)])
    launch.kernel(
        KERNELS / "matmul_tiles.cpp",
        {"kind": "compute", "math_fidelity": row.choice("fidelity", *FIDELITIES)},
        common_runtime_args=[len(loops), *loops],
    )

    def figure(case: Json) -> float:
        return float(next(zone["cycles"] for zone in case["zones"] if zone["processor"] == processor))

    return Experiment(launch, figure, SLOW_DISPATCH)
