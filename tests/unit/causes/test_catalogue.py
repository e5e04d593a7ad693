"""The catalogue in causes/. Its samples are model-written, after the wording in each program's source."""

import gzip
import random
import re
from pathlib import Path

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.catalogue import CAUSES, recognise
from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.keywords import keywords_of
from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.quoting import plain
from ansible_collections.nodecare.core.plugins.module_utils._domain.distributions import DISTRIBUTIONS
from ansible_collections.nodecare.core.plugins.module_utils._model.cause import Topic

from tests.generate.causes import CHECKOUT, entries
from tests.lab.alternatives import alternatives

SAMPLES = {entry["id"]: entry.get("matches", []) for entry in entries()}
WITH_A_PATTERN = [cause for cause in CAUSES if cause.pattern]


def taken_for(line, cause):
    found = recognise(line, Topic.SLOW_START) if cause.topic is Topic.SLOW_START else recognise(line)
    return found and found.id


def test_each_sample_is_taken_for_its_own_cause():
    taken = [(cause.id, taken_for(line, cause), line) for cause in CAUSES for line in SAMPLES[cause.id]]
    assert [one for one in taken if one[0] != one[1]] == []


def test_each_alternative_of_each_pattern_has_a_sample():
    untried = [
        (cause.id, alternative)
        for cause in WITH_A_PATTERN
        for alternative, alone in alternatives(cause.pattern)
        if not any(re.search(alone, plain(line)) for line in SAMPLES[cause.id])
    ]
    assert untried == []


def test_no_entry_matches_a_line_that_it_must_not():
    pairs = [(entry["id"], line) for entry in entries() for line in entry.get("never_matches", ())]
    assert [(name, line) for name, line in pairs if CAUSES[name].regex.search(plain(line))] == []
    healthy = (Path(__file__).parent / "healthy-lines.txt").read_text().splitlines()
    assert [line for line in healthy if recognise(line)] == []


def test_ids_are_unique_and_all_that_are_named_exist():
    assert len(SAMPLES) == len(entries())
    source = "".join(path.read_text() for path in CHECKOUT.glob("plugins/**/*.py"))
    named = re.findall(r'CAUSES\["([\w-]+)"\]', source)
    assert named and {*named, *(other for cause in CAUSES for other in cause.outranks)} <= set(SAMPLES)
    assert {one.distribution for cause in CAUSES for one in cause.local} <= set(DISTRIBUTIONS)


@pytest.mark.parametrize(
    ("reason", "cause"),
    [
        ("1 cannot allocate all claims", "no-device-claims"),
        (
            "1 node(s) with ReadWriteOncePod access mode already in-use",
            "claim-in-use",
        ),
        ("1 node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)", "volume-gone"),
        ("1 node(s) had no available disk", "disk-conflict"),
    ],
)
def test_a_scheduler_reason_outranks_the_masters_taint_beside_it(reason, cause):
    taint = "3 node(s) had untolerated taint {node-role.kubernetes.io/master: }"
    assert recognise(f"0/4 nodes are available: {taint}, {reason}.").id == cause


@pytest.mark.parametrize("seed", range(5))
def test_keywords_never_hide_a_match(seed):
    chance = random.Random(seed)
    parts = ["a", "b", "ab", "B", " ", "[ab]", ".", r"\.", r"\x61", r"\w", "|", "?", "*", "+", "{0,2}", "(", "(?:"]
    parts += [")", ")", "(?!", "(?<=a)", "(?i:", "^"]
    matched = 0
    for _ in range(4000):
        pattern = "".join(chance.choices(parts, k=chance.randint(1, 9)))
        try:
            regex = re.compile(pattern)
        except re.error:
            continue
        for text in ("".join(chance.choices("abAB .", k=chance.randint(0, 6))) for _ in range(30)):
            if regex.search(text):
                matched += 1
                assert any(word in text.lower() for word in keywords_of(pattern)), (pattern, text)
    assert matched > 1000


@pytest.mark.parametrize("name", ["1.21-healthy", "1.34-healthy"])
def test_no_entry_matches_a_real_healthy_log(upstream, name):
    lines = gzip.decompress((upstream / f"kubelet/{name}.kubelet.log.gz").read_bytes()).decode().splitlines()
    assert len(lines) > 100
    assert {known.id: line for line in lines if (known := recognise(line))} == {}
