"""`tensim plan`."""

import re

import pytest


@pytest.mark.parametrize("operation", ["fill", "sum"])
def test_the_layout_is_inferred(tensim, operation):
    for shape, layout in {
        "64": "linear",
        "1x64": "linear",
        "1x1x128": "linear",
        "2x64": "tiled",
        "[1, 4, 64]": "tiled",
    }.items():
        text, status = tensim.finish("plan", operation, shape)
        assert (status, re.findall("layout: .*", text)) == (0, [f"layout: {layout}"])


def test_the_split_follows_the_shape_and_a_prime_gets_a_tail(tensim):
    assert "split: width" in tensim.finish("plan", "untilize", "32x8192")[0]
    assert "split: height" in tensim.finish("plan", "untilize", "8192x32")[0]
    text = tensim.finish("plan", "untilize", f"32x{32 * 13}", "--grid", "1x1")[0]
    assert re.search(r"block: [78], with a tail of [56], in place of 1, the perfect factor of 13", text)


def test_tuning_keeps_the_fewest_simulated_cycles(tensim):
    text, status = tensim.finish("plan", "untilize", "64x512", "--tune")
    rows = re.findall(r"^([* ])  \w.* (\d+)$", text, re.M)
    assert status == 0
    assert len(rows) > 3
    assert [int(cycles) for mark, cycles in rows if mark == "*"] == [min(int(cycles) for _, cycles in rows)]


def test_untilize_simulates_only_the_plans_that_the_formula_cannot_tell_apart(tensim):
    rows = re.findall(r"^([* ])  \w.* (\d+) +(\d+|-)$", tensim.finish("plan", "untilize", "672x512")[0], re.M)
    least = min(int(predicted) for _, predicted, _ in rows)
    assert [simulated != "-" for *_, simulated in rows] == [int(row[1]) <= 1.1 * least for row in rows]
    simulated = [(int(cycles), mark) for mark, _, cycles in rows if cycles != "-"]
    assert 1 < len(simulated) < len(rows)
    assert min(simulated)[1] == "*"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("untilise 32x32", "untilize"),
        ("untilize 32x0", "cannot be 0"),
        ("untilize 32xx4", "expected whole numbers"),
        ("untilize 32x", "expected whole numbers"),
        ("fill 4000000000x4000000000", "too large"),
        ("sum 4x4 --dim 2", "no dimension 2"),
        ("fill 4x4 --dim 0", "only for a reduction"),
        ("matmul 32x32", "MxKxN"),
    ],
)
def test_bad_input_is_named(tensim, arguments, words):
    text, status = tensim.finish("plan", *arguments.split())
    assert status == 2
    assert words in text
