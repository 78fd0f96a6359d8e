"""ttsim cannot run this mode, so the expected bits are worked from the six lines that its init loads."""

import numpy as np

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import ALL_BFLOAT16
from tests.conformance.probe_runs import run_on_tensim

# Slope times |x| plus offset, truncated to bfloat16, with the sign of x.
WORKED = {
    0x3E80: 0x3E76,  # 0.25 * 0.961914 = 0.240479
    0x3F00: 0x3EF6,  # 0.5 * 0.576172 + 0.192871 = 0.480957
    0x3F80: 0x3F44,  # 0.287109 + 0.481934 = 0.769043
    0x3FC0: 0x3F69,  # 1.5 * 0.096436 + 0.768066 = 0.912720
    0xC000: 0xBF76,  # 2 * 0.039063 + 0.882813 = 0.960938
    0xC100: 0xBF80,  # From 3 on it is 1.
}


def test_each_line_gives_the_worked_result():
    probe = sfpu("tanh_approx", "compute_kernel_api", "tanh_tile_init<true>()", "tanh_tile<true>(0)", [ALL_BFLOAT16])
    output = run_on_tensim([probe])[probe.name]
    assert isinstance(output, bytes), output
    results = np.frombuffer(output, "<u2")
    assert {x: results[x] for x in WORKED} == WORKED
