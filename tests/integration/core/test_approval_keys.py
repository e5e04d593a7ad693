"""A key that someone approved under a release must approve the same change in every later one.

The exception is a change from one value to another. Its released key did not cover the value before, and must not work.
"""

import hashlib
import json
import re
from pathlib import Path

import pytest

from tests.lab.incidents import all_incidents
from tests.lab.running import run_module

RELEASED = Path(__file__).parents[2] / "unit/release/approvals.json"
UID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
GENERATED_SUFFIX = re.compile(r'(-[b-z2-9]{6,10})-[b-z2-9]{5}"')


def released_key(cluster_id, finding):
    identity = [cluster_id, finding["id"], finding["subject"], finding["remedy"]["changes"]]
    return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:8]


def keyed_parts(finding):
    """All that enters the key, less what the API server makes up again in each cluster."""
    text = json.dumps({"id": finding["id"], "subject": finding["subject"], "changes": finding["remedy"]["changes"]})
    return json.loads(GENERATED_SUFFIX.sub('-POD"', UID.sub("UID", text)))


@pytest.mark.parametrize("incident", all_incidents(), ids=lambda incident: incident.area)
def test_the_incidents_keep_their_keys(lab, incident):
    released = json.loads(RELEASED.read_text())
    hosts = incident.stage(lab)
    facts = {
        name: run_module("node_facts", root=host["nodecare_root"])["ansible_facts"] for name, host in hosts.items()
    }
    desired = {name.removeprefix("nodecare_"): value for name, value in incident.desired.items()}
    result = lab.diagnose(incident.area, node_facts=facts, desired=desired)
    fixable = [finding for finding in result["findings"] if finding["remedy"]["changes"]]
    assert fixable and [keyed_parts(finding) for finding in fixable] == released[incident.area]
    for finding in fixable:
        is_as_released = finding["key"] == released_key(result["cluster"]["id"], finding)
        assert is_as_released == ("edits" not in finding["remedy"]), finding["id"]
