"""Draws predicted against measured cycles. It needs matplotlib."""

import importlib
from collections.abc import Sequence
from pathlib import Path

from tests.timing.predict import Prediction
from tests.timing.scores import by_table


def plot(predictions: Sequence[Prediction], path: Path) -> None:
    figure = importlib.import_module("matplotlib.figure").Figure(figsize=(8, 7), layout="constrained")
    axes = figure.subplots()
    shown = [p for p in predictions if p.scored and p.predicted and p.measured]
    ends = [bound(p.measured or 1 for p in shown) * margin for bound, margin in ((min, 0.7), (max, 1.4))]
    axes.fill_between(ends, [0.75 * x for x in ends], [1.25 * x for x in ends], color="0.88", label="within 25%")
    for index, (name, table) in enumerate(sorted(by_table(shown).items(), key=lambda item: -len(item[1]))):
        points = [p.measured for p in table], [p.predicted for p in table]
        axes.scatter(*points, s=11, marker="o^"[index // 10 % 2], linewidths=0, alpha=0.8, label=name)
    axes.set(xscale="log", yscale="log", xlabel="Cycles measured on a card", ylabel="Cycles predicted")
    axes.legend(markerscale=2)
    figure.savefig(path, dpi=100)
