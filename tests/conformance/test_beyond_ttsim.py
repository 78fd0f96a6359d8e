"""Routines that ttsim cannot run, against what they are for. The inputs make all the arithmetic exact."""

import numpy as np

from tests.conformance.probe import sfpu
from tests.conformance.probe_data import Tiles, halves, ordinary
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


def test_a_long_sort_runs_down_each_column_in_turn():
    call = "topk_xl_init<2048>(); topk_xl_local_sort<2048>(0, false); topk_xl_local_sort_generic<1024>(2, true)"
    probe = sfpu("long", "experimental/topk_xl", "", call, [Tiles("float32", 1, (ordinary,))] * 3, results=range(3))
    values = np.frombuffer(b"".join(probe.data(0)), "<f4")
    rows = np.frombuffer(run_on_tensim([probe])["long"], "<f4").reshape(-1, 16)
    assert np.array_equal(rows[:128].T.ravel(), np.sort(values[:2048])[::-1])
    assert np.array_equal(rows[128:].T.ravel(), np.sort(values[2048:]))


def test_a_gate_chooses_the_best_experts_of_all():
    ranks = np.arange(1024, dtype=np.uint32) * 91 % 256
    scores = Tiles("bfloat16", 1, (lambda _random, _count: 0x3F00 + ranks << 16,))
    zeros = Tiles("bfloat16", 1, (lambda _random, _count: 0 * ranks,))
    call = "generalized_moe_gate_init(0, 1); generalized_moe_gate<true>(0, 1, 0, 0x3F800000)"
    probe = sfpu("gate", "experimental/generalized_moe_gate", "", call, [scores, zeros], results=[0, 2])
    tiles = np.frombuffer(run_on_tensim([probe])["gate"], "<u2").reshape(2, -1)[:, :8]
    weights, keys = (tiles.astype("<u4") << 16).view("<f4")
    assert list(tiles[1]) == list(range(0x3FFF, 0x3FF7, -1))
    assert np.allclose(weights, keys / keys.sum(), rtol=2**-6)


def test_stochastic_rounding_goes_up_as_often_as_the_lost_bits_say():
    quarter_past_one = Tiles("float32", 8, (lambda _random, count: np.full(count, 0x3F804000, np.uint32),))
    headers = "eltwise_unary/rounding eltwise_unary/rand"
    probe = sfpu("round", headers, "rand_tile_init(12345)", "stochastic_round_tile(0)", [quarter_past_one])
    rounded = np.frombuffer(run_on_tensim([probe])["round"], "<u4")
    assert set(rounded) == {0x3F800000, 0x3F810000}
    assert 0.2 < np.mean(rounded == 0x3F810000) < 0.3
