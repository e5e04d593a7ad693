import calendar
import gzip
import io
import json
import random
import tracemalloc

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.kubelet_log import lines as log_lines
from ansible_collections.nodecare.core.plugins.module_utils._domain.kubelet_log import reader as log_reader
from ansible_collections.nodecare.core.plugins.module_utils._domain.kubelet_log.clock import parse_since
from ansible_collections.nodecare.core.plugins.module_utils._domain.kubelet_log.sources import read_stream

from tests.lab.running import run_module
from tests.lab.standins.kubelet_log import SAVED_AS, STYLES, Log, Pod

WEB, DB = Pod("web-0"), Pod("db-0")


def read(log):
    return read_stream(io.BytesIO((log if isinstance(log, str) else log.text()).encode()))


def waits(facts):
    return [(pod["name"], pod["wait_for_volumes_seconds"], pod["timeouts"]) for pod in facts["pods"]]


def module_facts(**arguments):
    return run_module("pod_startup_facts", **arguments)["ansible_facts"]["nodecare_startup"]


def slow_and_quick(*settings, **named):
    return Log(*settings, **named).pod_start(0, DB).pod_start(10, WEB, wait=379)


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("style", STYLES)
def test_every_format_gives_the_same_timeline(style, saved_as):
    facts = read(slow_and_quick(style, saved_as))
    assert waits(facts) == [("web-0", 379, 2), ("db-0", 0.1, 0)]
    slow, quick = facts["pods"]
    assert (slow["namespace"], slow["uid"], slow["state"]) == ("shop", WEB.uid, "started")
    assert (slow["slow_stage"], quick["slow_stage"]) == ("wait_for_volumes", None)
    later = {"process_volumes": 0, "attach": 0.1, "mount": 0.1, "sandbox": 0.8, "containers": 1}
    assert slow["stages"] == {"wait_for_volumes": 379, **later}
    assert slow["node"] == ("" if saved_as == "plain" else "worker-1")
    assert facts["percentiles"]["wait_for_volumes"] == {"p50": 0.1, "p90": 379, "p99": 379, "max": 379}


SAVINGS = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no last newline": lambda text: text.strip().encode(),
    "quoted in a forum": lambda text: ("Hi!\n> " + text.replace("\n", "\n> ") + "\nAny idea?").encode(),
    "curly quotes": lambda text: text.replace('"', "\u201d").encode(),
    "escapes eaten by markdown": lambda text: text.replace("\\", "").encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_file_as_people_save_it(tmp_path, saving):
    text = slow_and_quick("1.21", "journal").text()
    (tmp_path / "log").write_bytes(SAVINGS[saving](text))
    assert module_facts(path=str(tmp_path / "log"))["pods"] == read(text)["pods"]


def test_lines_are_whole_across_chunks(monkeypatch):
    expected = read(log := slow_and_quick())["pods"]
    monkeypatch.setattr(log_lines, "CHUNK_BYTES", 97)
    assert read(log)["pods"] == expected


@pytest.mark.parametrize("saved_as", ["plain", "journal"])
@pytest.mark.parametrize("eve", [(2024, 12, 31), (2025, 3, 31)])
def test_a_wait_across_midnight_and_new_year(eve, saved_as):
    log = Log("1.21", saved_as, start=calendar.timegm((*eve, 23, 58, 0))).pod_start(0, WEB, wait=379)
    assert waits(read(log)) == [("web-0", 379, 2)]


def test_a_dated_prefix_gives_the_year_and_the_zone():
    text = Log("1.21", "journal-iso", start=calendar.timegm((2022, 1, 20, 18, 0, 0))).pod_start(0, WEB).text()
    assert read(text.replace("+0000", "+0530"))["pods"][0]["seen"] == "2022-01-20T12:30:00Z"


@pytest.mark.parametrize("style", STYLES)
def test_a_pod_that_still_waits_has_waited_until_the_log_ends(style):
    [pod] = read(Log(style).seen(0, WEB).timed_out(123, WEB).say(200, "Something else"))["pods"]
    assert (pod["state"], pod["slow_stage"], pod["wait_for_volumes_seconds"]) == ("waiting", "wait_for_volumes", 200)
    assert pod["first_volume_operation"] is None


def test_silence_is_no_waiting():
    finished, deleted = Pod("job"), Pod("gone")
    log = Log().seen(0, finished, deleted).timed_out(123, deleted).seen(130, deleted, change="DELETE").say(3000, "End")
    [pod] = read(log)["pods"]
    assert (pod["name"], pod["state"], pod["wait_for_volumes_seconds"]) == ("gone", "deleted", 123)


def test_without_an_add_line_the_wait_is_worked_back_from_the_first_timeout():
    [pod] = read(Log().timed_out(123, WEB).verified(200, WEB))["pods"]
    assert (pod["wait_for_volumes_seconds"], pod["seen_is_estimated"]) == (200, True)


@pytest.mark.parametrize("style", STYLES)
def test_a_name_that_is_used_again(style):
    again = Pod("web-0", uid="11111111-2222-3333-4444-555555555555")
    log = Log(style).pod_start(0, WEB).mounted(505, WEB).pod_start(500, again, wait=200)
    assert [(pod["uid"], pod["wait_for_volumes_seconds"]) for pod in read(log)["pods"]] == [
        (again.uid, 200),
        (WEB.uid, 0.1),
    ]


@pytest.mark.parametrize("style", STYLES)
def test_one_name_in_two_namespaces(style):
    log = Log(style).pod_start(0, Pod("web-0", "a"), wait=100).pod_start(20, Pod("web-0", "b"), wait=5)
    assert [(pod["namespace"], pod["wait_for_volumes_seconds"]) for pod in read(log)["pods"]] == [("a", 100), ("b", 5)]


@pytest.mark.parametrize("style", STYLES)
def test_a_restart_neither_doubles_pods_nor_keeps_old_trouble(style):
    held = Pod("held")
    log = Log(style).started_kubelet(0).pod_start(10, WEB, wait=379).seen(400, held).timed_out(523, held)
    log.started_kubelet(600, WEB, held).verified(605, WEB).mounted(606, WEB).after_the_wait(610, held)
    facts = read(log)
    assert waits(facts) == [("web-0", 379, 2), ("held", 210, 1)]
    assert (facts["pod_count"], facts["kubelets"][0]["starts"], facts["kubelets"][0]["recent_pods"]) == (2, 2, [])


def test_a_new_pid_shows_a_restart_that_the_excerpt_left_out():
    log = Log().pod_start(10, WEB, wait=379)
    log.pid += 7
    facts = read(log.seen(600, WEB).verified(601, WEB))
    assert (waits(facts), facts["kubelets"][0]["recent_pods"]) == ([("web-0", 379, 2)], [])


def test_merged_nodes_are_kept_apart():
    one = Log("1.21", "journal", "master-0").pod_start(0, WEB, wait=379)
    other = Log("1.21", "journal", "master-1", pid=7).started_kubelet(100).pod_start(150, Pod("web-0", uid="b"))
    one.entries += other.entries
    facts = read(one)
    assert [(pod["node"], pod["timeouts"]) for pod in facts["pods"]] == [("master-0", 2), ("master-1", 0)]
    assert [len(kubelet["recent_pods"]) for kubelet in facts["kubelets"]] == [1, 0]


def test_remounts_and_unmounts_are_no_steps():
    log = Log().seen(0, WEB).verified(1, WEB).mounting(2, WEB).mounted(3, WEB).mounting(70, WEB).mounted(71, WEB)
    log.say(72, f"operationExecutor.UnmountVolume started {DB.volume('data')}").running(100, WEB)
    [pod] = read(log)["pods"]
    assert (pod["stages"]["mount"], pod["slow_stage"]) == (1, "sandbox")


@pytest.mark.parametrize(("flags", "qps"), [(["5"], None), (["20"], 20), (["deprecated", "5"], 5)])
def test_a_flag_line_counts_only_if_the_flag_was_really_given(flags, qps):
    log = Log("1.18")
    for flag in flags:
        log.say(0, f'FLAG: --kube-api-qps="{flag}"' if flag.isdigit() else "Flag --kube-api-qps has been deprecated")
    assert read(log.started_kubelet(1))["kubelets"][0]["kube_api_qps"] == qps


def test_since(tmp_path):
    (tmp_path / "log").write_text(Log().pod_start(0, WEB).pod_start(3000, DB).text())
    assert waits(module_facts(path=str(tmp_path / "log"), since="30 minutes ago")) == [("db-0", 0.1, 0)]
    assert parse_since("2022-01-20 18:30", 0) == parse_since("2022-01-20T19:30:00+01:00", 0) == 1642703400
    assert (
        "such as 2h" in run_module("pod_startup_facts", path=str(tmp_path / "log"), since="lately", fails=True)["msg"]
    )


def test_bad_files(tmp_path):
    path = tmp_path / "log"
    assert "No such file" in run_module("pod_startup_facts", path=str(path), fails=True)["msg"]
    path.write_bytes(b"\xfd7zXZ\0 and so on")
    assert "Unpack it" in run_module("pod_startup_facts", path=str(path), fails=True)["msg"]
    path.write_text("Dear diary\n")
    assert "no line of a kubelet" in run_module("pod_startup_facts", path=str(path))["warnings"][0]
    assert "No kubelet log" in run_module("pod_startup_facts", root=str(tmp_path), fails=True)["msg"]


def test_a_gzip_that_is_cut_short_gives_what_it_holds(tmp_path):
    (tmp_path / "log").write_bytes(gzip.compress(slow_and_quick().text().encode())[:-12])
    facts = module_facts(path=str(tmp_path / "log"))
    assert (facts["complete"], waits(facts)[0]) == (False, ("web-0", 379, 2))


def test_the_journal_is_read_by_unit(tmp_path, monkeypatch):
    (tmp_path / "var/log/journal").mkdir(parents=True)
    (tmp_path / "entries").write_text(slow_and_quick("1.34", "journal-unix").text())
    (tmp_path / "journalctl").write_text(f'#!/bin/sh\necho "$@" > {tmp_path}/asked\n/bin/cat {tmp_path}/entries\n')
    (tmp_path / "journalctl").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert waits(module_facts(root=str(tmp_path)))[0] == ("web-0", 379, 2)
    assert f"--directory={tmp_path}/var/log/journal --unit=kubelet " in (tmp_path / "asked").read_text()


def test_memory_does_not_grow_with_the_number_of_pods(monkeypatch):
    monkeypatch.setattr(log_reader, "MOST_PODS_FOLLOWED", 50)
    monkeypatch.setattr(log_lines, "CHUNK_BYTES", 2**14)

    def peak(count):
        log = Log().pod_start(0, WEB, wait=379)
        for number in range(count):
            log.pod_start(400 + number, Pod(f"job-{number}", volumes=["v"]))
        stream = io.BytesIO(log.text().encode())
        tracemalloc.start()
        facts = read_stream(stream)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (facts["pod_count"], len(facts["pods"]), waits(facts)[0]) == (count + 1, 50, ("web-0", 379, 2))
        return used

    assert peak(900) < 1.3 * peak(300)


def test_other_lines_are_never_parsed(monkeypatch):
    parsed = []
    monkeypatch.setattr(log_reader, "Entry", lambda line: parsed.append(line) or log_lines.Entry(line))
    log = Log()
    for number in range(2000):
        log.say(number, "Probe succeeded", pod=WEB)
    read(log)
    assert len(parsed) < 10


@pytest.mark.parametrize("seed", range(40))
def test_no_damage_gives_a_traceback(seed):
    chance = random.Random(seed)
    log = slow_and_quick(chance.choice(STYLES), chance.choice(SAVED_AS)).started_kubelet(5, WEB, DB)
    log.failed(20, WEB, "data", "no").seen(30, DB, change="DELETE").continuation(21, "Output: no")
    pieces = [b"9" * 12, b"\xff", b'"', b"\n", b"{", b"[", b"\0", b"99", b"0229", b"null", b""]
    for _round in range(25):
        lines = log.text().encode().splitlines(keepends=True)
        data = bytearray(b"".join(chance.choices(lines, k=60) if chance.random() < 0.5 else lines))
        for _damage in range(chance.randrange(60)):
            place = chance.randrange(len(data))
            data[place : place + chance.randrange(6)] = chance.choice(pieces)
        facts = read_stream(io.BytesIO(data))
        assert all(seconds >= 0 for pod in facts["pods"] for seconds in pod["stages"].values())


def test_json_whose_fields_a_log_shipper_has_sorted_and_respelled():
    entries = [json.loads(line) for line in slow_and_quick("json").text().splitlines()]
    for spell in (str, lambda number: number / 1000, "{:.15e}".format):
        text = "\n".join(json.dumps({**entry, "ts": spell(entry["ts"])}, sort_keys=True) for entry in entries)
        assert waits(read(text)) == [("web-0", 379, 2), ("db-0", 0.1, 0)]
