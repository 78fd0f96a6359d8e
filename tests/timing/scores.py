"""How well predictions agree with measurements."""

import itertools
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tests.timing.predict import Prediction, table_of

# Columns that hold results, or that follow from the others.
NOT_SETTINGS = ("cycles", "_ns", "ns_", "runs", "utilization", "noc0", "targets", "case")


def by_table(predictions: Sequence[Prediction]) -> dict[str, list[Prediction]]:
    tables = defaultdict(list)
    for prediction in predictions:
        tables[prediction.row.table].append(prediction)
    return dict(tables)


def variant_pairs(table: Sequence[Prediction]) -> Iterator[tuple[Prediction, Prediction]]:
    """Rows whose settings differ in one column, or in one of the table's `TOGETHER` groups of columns."""
    settings = [name for name in table[0].row.cells if not any(part in name for part in NOT_SETTINGS)]
    for varied in [(name,) for name in settings] + list(getattr(table_of(table[0].row), "TOGETHER", ())):
        groups = defaultdict(list)
        for prediction in table:
            groups[tuple(prediction.row.cells.get(name) for name in settings if name not in varied)].append(prediction)
        for a, b in itertools.chain.from_iterable(itertools.combinations(group, 2) for group in groups.values()):
            differing = sum(a.row.cells.get(name) != b.row.cells.get(name) for name in varied)
            if differing >= min(2, len(varied)):
                yield a, b


def orderings(predictions: Sequence[Prediction]) -> list[bool]:
    """For each pair of variants that differ by more than 10% on the card, whether we order them as it does."""
    verdicts = []
    for table in by_table([prediction for prediction in predictions if prediction.measured]).values():
        for a, b in variant_pairs(table):
            (low, fast), (high, slow) = sorted(((p.measured or 0, p.predicted) for p in (a, b)), key=lambda p: p[0])
            if high > 1.1 * low:
                verdicts.append(fast is not None and slow is not None and fast < slow)
    return verdicts


def median_error(predictions: Sequence[Prediction]) -> str:
    return f"{statistics.median(abs(p.error) for p in predictions):.1%}" if predictions else "-"


def share(verdicts: Sequence[bool]) -> str:
    return f"{sum(verdicts) / len(verdicts):.1%}" if verdicts else "-"


def summary(predictions: Sequence[Prediction]) -> str:
    """A Markdown table."""
    scored = [prediction for prediction in predictions if prediction.scored]
    groups = {f"`{name}`": table for name, table in by_table(scored).items()}
    groups["**All**"] = scored
    groups["One core moving data"] = [prediction for prediction in scored if prediction.alone]
    groups["For trends only, not scored"] = [prediction for prediction in predictions if not prediction.scored]
    lines = [
        "| Table | Rows | Median error | Within 25% | Held out: median | Within 25% | Pairs | In order |",
        "|---|---|---|---|---|---|---|---|",
    ]
    for name, group in groups.items():
        held_out = [prediction for prediction in group if prediction.row.held_out]
        pairs = orderings(group)
        cells = [name, str(len(group))]
        for part in (group, held_out):
            cells += [median_error(part), share([abs(prediction.error) <= 0.25 for prediction in part])]
        lines += ["| " + " | ".join([*cells, str(len(pairs)), share(pairs)]) + " |"] * bool(group)
    return "\n".join(lines)
