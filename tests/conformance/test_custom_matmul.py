"""What ttsim cannot run of the custom matmul is held to what it can."""

from dataclasses import replace

from tests.conformance.probe import digest, read_record
from tests.conformance.probe_runs import run_on_tensim
from tests.conformance.probes.custom_matmul import DEEP_BLOCKS, IN_STEPS


def test_a_deep_block_gives_the_bits_of_its_steps():
    body = IN_STEPS.body
    for block, steps in DEEP_BLOCKS.items():
        assert steps in body
        body = body.replace(steps, block)
    output = run_on_tensim([replace(IN_STEPS, body=body)])[IN_STEPS.name]
    assert isinstance(output, bytes), output
    assert digest(output) == read_record("custom_matmul")[IN_STEPS.identity()]
