"""Routines that ttsim cannot run, against what they are for. The inputs make all the arithmetic exact."""

import numpy as np

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles, halves
from tests.conformance.probe_runs import run_on_tensim

HEADERS = "topk sfpu_binary_bcast"
VALUES = Tiles("float32", 1, (halves,))


def as_rows(data):
    return np.frombuffer(data, "<f4").reshape(-1, 2, 16, 16).transpose(0, 2, 1, 3).reshape(-1, 32)


def row_numbers(first):
    rows = as_rows(np.arange(1024, dtype="<f4").tobytes()).astype(int)
    tile = np.empty(1024, "<f4")
    tile[rows] = np.arange(first, first + 32)[:, None]
    return Tiles("float32", 1, (lambda _random, _count: tile.view("<u4"),))


def stable_sort(order):
    call = f"topk_local_sort<true, true, false, false, TopkTieOrder::{order}>(0, {int(order == 'Ascending')}, 5)"
    inputs = [VALUES, VALUES, row_numbers(0), row_numbers(32)]
    return sfpu(order, HEADERS, "topk_tile_init()", call, inputs, results=[2, 3])


def test_a_stable_sort_keeps_ties_in_order():
    probes = [stable_sort("Ascending"), stable_sort("Descending")]
    values = as_rows(b"".join(probes[0].data(0)[:2]))
    outputs = run_on_tensim(probes)
    assert np.array_equal(as_rows(outputs["Ascending"]), np.argsort(values, axis=0, kind="stable"))
    assert np.array_equal(as_rows(outputs["Descending"]), np.argsort(-values, axis=0, kind="stable"))


def test_normalizing_by_scalars_takes_the_first_elements():
    init, call = "sfpu_normalize_bcast_scalar_init()", "sfpu_normalize_bcast_scalar(0, 1, 2)"
    probe = sfpu("scalars", HEADERS, init, call, [VALUES] * 3)
    data, mean, scale = map(as_rows, probe.data(0))
    assert mean[0, 0] != 0
    assert scale[0, 0] not in (0, 1)
    assert np.array_equal(as_rows(run_on_tensim([probe])["scalars"]), (data - mean[0, 0]) * scale[0, 0])
