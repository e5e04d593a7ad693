"""Small dumps written from the facts of public reports, which each expect.json names. The labels are model-labelled."""

import json
import re
from pathlib import Path

import pytest

from tests.lab.running import faults_in, run_module

CASES = sorted((Path(__file__).parent / "cases").iterdir())
# The posted text does not name the node that holds the volume.
_POSTED = [case for case in CASES if (case / "as-posted.txt").exists() and case.name != "startup-multi-attach"]


def matching(patterns, value):
    return [pattern for pattern in patterns if re.search(pattern, json.dumps(value), re.IGNORECASE)]


def check(case, entry):
    expected = json.loads((case / "expect.json").read_text())
    result = run_module("diagnosis_info", must_gather=str(case / entry))
    found = result["findings"]
    assert not {one["id"] for one in found} & set(expected["must_not"])
    assert bool(faults_in(result)) != expected["healthy"] or (expected.get("note_is_enough") and found)
    shown = [[one[key] for key in ("subject", "summary", "evidence", "remedy")] for one in found]
    assert matching(expected["must_mention"], shown) == expected["must_mention"]
    # Quoting a line does not explain it.
    said = [[one["summary"], one["remedy"]["summary"], one["remedy"]["command"]] for one in found]
    assert matching(expected.get("cause_must_mention", []), said) == expected.get("cause_must_mention", [])
    assert matching(expected.get("must_not_say", []), said) == []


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
