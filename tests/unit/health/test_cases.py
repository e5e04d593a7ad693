"""Small dumps written from the facts of public reports, which each expect.json names. The labels are model-labelled."""

import json
import re
from pathlib import Path

import pytest

from tests.lab.running import faults_in, run_module

CASES = sorted((Path(__file__).parent / "cases").iterdir())
# The posted text does not name the node that holds the volume.
_POSTED = [case for case in CASES if (case / "as-posted.txt").exists() and case.name != "startup-multi-attach"]


def check(case, entry):
    expected = json.loads((case / "expect.json").read_text())
    result = run_module("diagnosis_info", must_gather=str(case / entry))
    assert not {one["id"] for one in result["findings"]} & set(expected["must_not"])
    assert bool(faults_in(result)) != expected["healthy"]
    text = json.dumps(
        [[one[key] for key in ("subject", "summary", "evidence", "remedy")] for one in result["findings"]]
    )
    assert [pattern for pattern in expected["must_mention"] if not re.search(pattern, text, re.IGNORECASE)] == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_from_its_objects(case):
    check(case, "input")


@pytest.mark.parametrize("case", _POSTED, ids=lambda case: case.name)
def test_as_it_was_posted(case):
    check(case, "as-posted.txt")


def test_a_drain_whose_vm_has_no_target_is_not_waited_for():
    dump = Path(__file__).parent / "cases/migration-has-no-target/input"
    (finding,) = run_module("diagnosis_info", must_gather=str(dump), areas=["drain"])["findings"]
    assert (finding["id"], finding["severity"]) == ("drain-blocked", "error") and "Icelake" in finding["summary"]
