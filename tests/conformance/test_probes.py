"""Every probe gives the bits that the reference stack gave."""

import pytest

from tests.conformance.probe import FAMILIES, digest, probes_of, read_record
from tests.conformance.probe_runs import run_on_tensim


@pytest.mark.parametrize("family", FAMILIES)
def test_the_probes_match_their_record(family):
    probes = probes_of(family)
    record = read_record(family)
    outcomes = run_on_tensim(probes)
    found = {name: digest(outcome) if isinstance(outcome, bytes) else outcome for name, outcome in outcomes.items()}
    assert found == {probe.name: record.get(probe.identity(), "not recorded") for probe in probes}
