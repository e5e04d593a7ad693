"""A team's own entries."""

import pytest

from tests.lab.dumps import NOW
from tests.lab.running import run_module
from tests.lab.symptoms import alarms, diagnose, event, node, not_ready, waiting

FIRMWARE = {
    "id": "site-nic-firmware",
    "pattern": r"(?i)ice \S+ firmware recovery mode",
    "meaning": "its network card is in recovery mode.\n",
    "advice": {"default": "Flash the card.", "k3s": "Ask the edge team about NODE."},
    "command": "ssh NODE sudo ethtool -i eth0 | grep firmware",
    "source": "https://wiki.example.invalid/nic",
    "matches": ["ice 0000:3b:00.0: Firmware recovery mode detected"],
    "never_matches": "ice 0000:3b:00.0: firmware is current",
}
SAID = "container runtime is down: ice 0000:3b:00.0: Firmware recovery mode detected"


def test_it_outranks_ours_and_the_finding_names_it(tmp_path):
    down = [node("w1", not_ready(30, SAID))]
    (ours,) = alarms(diagnose(tmp_path, down))
    (theirs,) = alarms(diagnose(tmp_path, down, causes=[FIRMWARE]))
    assert ours["cause"] == {"id": "runtime-down", "source": None}
    assert theirs["cause"] == {"id": "site-nic-firmware", "source": "https://wiki.example.invalid/nic"}
    assert theirs["summary"].endswith(": its network card is in recovery mode.")
    assert theirs["remedy"]["summary"] == "Flash the card."
    assert theirs["remedy"]["command"] == "ssh w1 sudo ethtool -i eth0 | grep firmware"
    assert alarms(diagnose(tmp_path, down)) == [ours]


def test_its_advice_follows_the_distribution(tmp_path):
    k3s = node("w1", not_ready(30, SAID), status={"nodeInfo": {"kubeletVersion": "v1.31.2+k3s1"}})
    (finding,) = alarms(diagnose(tmp_path, [k3s], causes=[FIRMWARE]))
    assert finding["remedy"]["summary"] == "Ask the edge team about w1."


def test_it_is_found_in_an_event_in_pasted_text_and_in_a_nodes_own_log(tmp_path):
    pod, line = waiting(20), "ice 0000:3b:00.0: firmware recovery mode"
    said = {"id": None, "line": line, "count": 9, "first": NOW - 900, "last": NOW, "seconds_ago": 5}
    (tmp_path / "ticket").mkdir()
    (tmp_path / "ticket/text").write_text(f"It says {line}")
    results = [run_module("diagnosis_info", must_gather=str(tmp_path / "ticket/text"), causes=[FIRMWARE])]
    (tmp_path / "ticket/text").unlink()
    results.append(diagnose(tmp_path, [pod, event(pod, "FailedCreatePodSandBox", line)], causes=[FIRMWARE]))
    for fact in ({"logs": {"kubelet": {"ends": NOW, "other_complaints": [said]}}}, {"kernel_lines": [said]}):
        results.append(diagnose(tmp_path, [], causes=[FIRMWARE], node_facts={"w1": {"nodecare_health": fact}}))
    assert [[one["cause"]["id"] for one in alarms(result)] for result in results] == [["site-nic-firmware"]] * 4


def test_a_causes_id_can_be_ignored(tmp_path):
    pleg = "PLEG is not healthy: pleg was last seen active 9m ago"
    down = [node("w1", not_ready(30, "container runtime is down")), node("w2", not_ready(30, pleg))]
    result = diagnose(tmp_path, down, ignore=[{"id": "pleg", "reason": "known"}])
    assert {one["cause"]["id"]: one.get("ignored") for one in alarms(result)} == {"runtime-down": None, "pleg": "known"}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"pattern": "ice ("}, "not a Python regular expression"),
        ({"pattern": "[[:digit:]] errors"}, "not a Python regular expression"),
        ({"pattern": ".*"}, "matches any text"),
        ({"pattern": "(a+)+$"}, "runs away"),
        ({"pattern": r"error: (\w+\s?)+$"}, "runs away"),
        ({"pattern": ".*.*.*.*.*.*.*.*.*[XZ]", "matches": None, "never_matches": None}, "runs away"),
        ({"pattern": {"failed": "x"}}, "single quotes"),
        ({"pattern": "another"}, "does not match"),
        ({"keywords": ["absent"]}, "does not match"),
        ({"id": "swap"}, "already in use"),
        ({"id": "health-node-not-ready"}, "already in use"),
        ({"advice": ""}, "has no advice"),
        ({"advice": {"k3s": "x"}}, "other distributions"),
        ({"command": {"openshfit": "x"}}, "Did you mean openshift?"),
        ({"outranks": ["swp"]}, "Did you mean swap?"),
        ({"patern": "x"}, "Did you mean pattern?"),
    ],
)
def test_a_bad_entry_is_named_with_the_next_step(tmp_path, change, said):
    result = diagnose(tmp_path, [node("w1", not_ready(30, SAID))], causes=[{**FIRMWARE, **change}], fails=True)
    assert said in result["msg"] and "cause" in result["msg"].lower()
