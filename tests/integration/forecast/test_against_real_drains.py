"""A sample of `make bench ONLY=accuracy`."""

import pytest

from tests.lab.blind_drains import lab_for_drains, trial

SEEDS = range(6)


@pytest.mark.timeout(900)
def test_no_safe_drain_strands_or_blocks_and_refusals_are_borne_out():
    with lab_for_drains() as lab:
        trials = [trial(lab, seed) for seed in SEEDS]
    assert [one for one in trials if one.is_wrongly_safe] == []
    # The scheduler breaks ties at random, so a seed is not the same cluster each time.
    assert sum(one.is_a_false_refusal for one in trials) <= 1, trials
    assert sum(one.verdict == "safe" or one.refuses for one in trials) >= 2, trials
