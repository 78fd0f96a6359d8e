"""Arithmetic on three float tiles."""

from tests.conformance.probe_calls import at_run_time, calls

FORMAT = "<DataFormat::Float16_b>"
ADDCMUL = "eltwise_unary/addcmul"

PROBES = [
    *calls("eltwise_unary/lerp", "lerp", template=FORMAT, slots=(0, 1, 2, 3)),
    *calls("eltwise_unary/mac", "mac", template=FORMAT, init_template=FORMAT, slots=(0, 1, 2, 0)),
    *calls("eltwise_unary/mac", "mac", label="other_slots", template=FORMAT, init_template=FORMAT, slots=(2, 0, 1, 0)),
    *calls(ADDCMUL, "addcmul", 0.6, template=FORMAT, slots=(0, 1, 2, 3)),
    *calls(ADDCMUL, "addcmul", 1.0, label="one", template=FORMAT, slots=(0, 1, 2, 0)),
    *calls(ADDCMUL, "addcmul", -1.0, label="minus_one", template=FORMAT, slots=(0, 1, 2, 0)),
    *calls(ADDCMUL, "addcmul", 0.0, label="zero", template=FORMAT, slots=(0, 1, 2, 0)),
    *calls(
        ADDCMUL, "addcmul", at_run_time(-2.5), label="run_time", template="<DataFormat::Float32>", slots=(2, 0, 1, 1)
    ),
]
