"""The error, Bessel and gamma functions."""

from math import factorial

from tests.conformance.probe_calls import APPROX, FLOAT32_INPUT, at_run_time, calls

ERF = "eltwise_unary/erf_erfc"
LGAMMA = "eltwise_unary/lgamma"
POLYGAMMA = "eltwise_unary/polygamma"
WIDE = ("float32",)


def scale(order: int) -> int:
    return int((-1) ** (order + 1)) * factorial(order)


PROBES = [
    *calls(ERF, "erf"),
    *calls(ERF, "erf", label="accurate", template="<false>", init_template="<false>"),
    *calls(ERF, "erf", dtypes=WIDE, **FLOAT32_INPUT),
    *calls(ERF, "erf", label="accurate", template="<false>", init_template="<false>", dtypes=WIDE, **FLOAT32_INPUT),
    *calls(ERF, "erfc"),
    *(probe for name in ("erfinv", "i0", "i1", "digamma") for probe in calls(f"eltwise_unary/{name}", name)),
    *(
        probe
        for name in ("i1", "digamma")
        for config in (APPROX, FLOAT32_INPUT)
        for probe in calls(f"eltwise_unary/{name}", name, dtypes=WIDE, **config)
    ),
    *calls(LGAMMA, "lgamma_stirling"),
    *calls(LGAMMA, "lgamma_stirling_float", slots=(0, 1, 2)),
    *calls(LGAMMA, "lgamma_adjusted", slots=(0, 1, 2, 3)),
    *(probe for n in (1, 2, 3, 10) for probe in calls(POLYGAMMA, "polygamma", n, scale(n), label=str(n))),
    *(
        probe
        for n in (1, 4, 7)
        for probe in calls(
            POLYGAMMA, "polygamma", at_run_time(n), at_run_time(scale(n)), label=f"{n}_run_time", dtypes=WIDE
        )
    ),
    *(probe for n in (0, 11, 24) for probe in calls(POLYGAMMA, "polygamma", n, scale(n), label=str(n), dtypes=WIDE)),
    *calls(POLYGAMMA, "polygamma", 5, scale(5), dtypes=WIDE, **APPROX),
]
