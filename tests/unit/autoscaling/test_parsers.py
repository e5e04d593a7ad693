import contextlib
import io
import random

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._areas.autoscaling.model import log
from ansible_collections.nodecare.core.plugins.module_utils._areas.autoscaling.model.status import parse_status
from ansible_collections.nodecare.core.plugins.module_utils._kube.quantities import parse_duration
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import Unavailable

from tests.lab.machines import NAMESPACE
from tests.lab.standins.autoscaling import status_text, status_yaml

STAMP = "2026-03-02 13:00:00.5 +0100 CET"
ENTRIES = [
    f"E0629 05:58:58.268468       1 a.go:62] Error while checking node group size {NAMESPACE}/c: group size not found",
    "I0629 05:58:58.269214       1 b.go:776] No candidates for scale down",
    f"W0629 05:59:08.282893       1 c.go:343] Node group MachineSet/{NAMESPACE}/d is not ready for scaleup - backoff",
]


def status_of(text):
    return parse_status({"data": {"status": text}})


def mutated(rng, text):
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(text) + 1)
        piece = rng.choice(
            ["", ":", "\n", "- ", "[", "{", "\0", "&a ", "*a", "9" * 40, "Name:", "\ufeff", text[:start][-30:]]
        )
        text = text[:start] + piece + text[start + rng.choice([0, 1, 20, 500]) :]
    return text


@pytest.mark.parametrize("seed", range(20))
def test_both_status_formats_say_the_same(seed):
    rng = random.Random(seed)
    states = {"health": ["Healthy", "Unhealthy"], "scale_up": ["NoActivity", "Backoff", "InProgress"]}
    groups = {f"set-{n}": {key: rng.choice(values) for key, values in states.items()} for n in range(rng.randint(0, 5))}
    as_text = status_of(status_text(STAMP, groups).replace("\n", rng.choice(["\n", "\r\n"])))
    assert as_text == status_of(status_yaml(STAMP, groups))
    assert {name: one.scale_up for (_, name), one in as_text.groups.items()} == {
        name: one["scale_up"] for name, one in groups.items()
    }
    assert (as_text.updated, as_text.starting) == (1772452800.5, False)


def test_an_autoscaler_that_is_starting_is_not_taken_for_one_without_groups():
    assert status_of(f"Cluster-autoscaler status at {STAMP}:\nInitializing").starting
    assert status_of(f"time: {STAMP}\nautoscalerStatus: Initializing\n").starting
    with pytest.raises(Unavailable, match="neither"):
        status_of("")


def test_damaged_input_gives_a_result_or_a_reason():
    rng, read = random.Random(5), 0
    for _ in range(1500):
        with contextlib.suppress(Unavailable):
            read += bool(status_of(mutated(rng, rng.choice([status_text, status_yaml])(STAMP, {"a": {}}))))
        assert len(log.parse_log(io.StringIO(mutated(rng, "\n".join(ENTRIES)))).seen) <= 8
        assert (parse_duration(mutated(rng, "1h30.5m")) or 0) >= 0
    assert 300 < read < 1500


@pytest.mark.parametrize("separator", ["\n", "\r\n", " "])
@pytest.mark.parametrize("chunk", [7, 100, 2**20])
def test_the_log_reads_the_same_however_it_is_cut(monkeypatch, separator, chunk):
    monkeypatch.setattr(log, "_CHUNK", chunk)
    seen = log.parse_log(io.StringIO(separator.join(ENTRIES * 50))).seen
    assert {key: count for key, (count, _) in seen.items()} == {
        (log.Sign.SIZE_NOT_FOUND, "c"): 50,
        (log.Sign.FAILING, "d"): 50,
    }


def test_a_log_copied_from_a_terminal_or_a_page_reads_the_same():
    copied = (
        ENTRIES[0].replace("node group", "node\u00a0group").replace(NAMESPACE, f"\x1b[1;31m{NAMESPACE}") + "\x1b[0m"
    )
    assert log.parse_log(io.StringIO(copied)) == log.parse_log(io.StringIO(ENTRIES[0]))


@pytest.mark.parametrize("unit", ["Node ", "E0629 05:58:58.268468 ", "x", "\n"])
def test_each_character_of_a_log_is_matched_at_most_once(monkeypatch, unit):
    monkeypatch.setattr(log, "_CHUNK", 1000)
    sizes = [len(entry) for entry in log._entries(io.StringIO(unit * 50_000))]
    assert sum(sizes) <= len(unit) * 50_000 and max(sizes) <= log._LONGEST_ENTRY


@pytest.mark.parametrize(
    ("text", "expected"),
    [("0", 0), ("90s", 90), ("1h30m", 5400), ("1.5h", 5400), (".5s", 0.5), ("+2m", 120)]
    + [(bad, None) for bad in ("", "10", "1d", "5 m", "-1s", "m", "10min", "9999999h")],
)
def test_durations_are_read_as_go_reads_them(text, expected):
    assert parse_duration(text) == expected
