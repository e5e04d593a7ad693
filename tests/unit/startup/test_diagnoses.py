"""Each row of the decision table, through diagnosis_info on a folder of files."""

import gzip
import json
import shutil
import tarfile
import time

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.objects import format_time

from tests.lab import objects
from tests.lab.running import run_module
from tests.lab.standins.kubelet_host import mount_table, pod_path
from tests.lab.standins.kubelet_log import STYLES, TOKEN, Log, Pod, uid_of

WEB, NOW = Pod("web-0"), int(time.time())
BACKLOG = "startup-volume-backlog"
LIVE, GONE = uid_of("live"), uid_of("gone")


def diagnose_path(path, **arguments):
    return run_module("diagnosis_info", must_gather=str(path), areas=["startup"], **arguments)


def verdicts(result):
    return [(one["id"].removeprefix("startup-"), one["severity"], one["confidence"]) for one in result["findings"]]


@pytest.fixture
def diagnose(tmp_path):
    def diagnose(*items, version="v1.21.2", **files):
        status = {"nodeInfo": {"kubeletVersion": version}}
        node = objects.node("worker-1", status=status)
        node["status"]["conditions"][0]["lastHeartbeatTime"] = format_time(NOW)
        files["objects"] = {"apiVersion": "v1", "kind": "List", "items": [node, *items]}
        for name, content in files.items():
            text = content.text() if isinstance(content, Log) else content
            (tmp_path / name).write_text(text if isinstance(text, str) else json.dumps(text))
        return diagnose_path(tmp_path)

    return diagnose


def claims(count, name="c{}"):
    return [{"name": f"v{n}", "persistentVolumeClaim": {"claimName": name.format(n)}} for n in range(count)]


def loaded(references, phase="Running"):
    return objects.pod(
        "load", "worker-1", metadata={"uid": LIVE}, spec={"volumes": claims(references)}, status={"phase": phase}
    )


def pending(name="web-0", age=300, acknowledged=True, **patch):
    since = format_time(NOW - age)
    status = {
        "phase": "Pending",
        "conditions": [{"type": "PodScheduled", "status": "True", "lastTransitionTime": since}],
    }
    if acknowledged:
        status.update(startTime=since, containerStatuses=[{"state": {"waiting": {"reason": "ContainerCreating"}}}])
    patch["metadata"] = {"uid": Pod(name).uid, **patch.get("metadata", {})}
    return objects.pod(name, "worker-1", status=status, **patch)


def event(message, age=30, reason="FailedMount", uid=WEB.uid):
    head = {"apiVersion": "v1", "kind": "Event", "metadata": {"name": uid_of(message), "namespace": "shop"}}
    about = {"kind": "Pod", "uid": uid, "name": "web-0", "namespace": "shop"}
    told = {
        "reason": reason,
        "message": message,
        "lastTimestamp": format_time(NOW - age),
        "source": {"host": "worker-1"},
    }
    return {**head, "type": "Normal" if reason == "Killing" else "Warning", "involvedObject": about, **told}


def configz(qps, **more):
    return {"kubeletconfig": {"kubeAPIQPS": qps, **more}}


def goroutines(*frames, state="select"):
    return f"goroutine 7 [{state}]:\n" + "\n".join(frames) + "\n\ngoroutine 8 [select]:\nmain.main()\n"


POPULATOR = "populator.(*desiredStateOfWorldPopulator).findAndAddNewPods(0xc0)"
THROTTLED = goroutines("rest.(*Request).tryThrottle(...)", POPULATOR)
RETRYING = goroutines("time.Sleep(0x3b9aca00)", "rest.(*Request).request(0xc0)", POPULATOR)
ALL_UNMOUNTED = (
    f"Unable to attach or mount volumes: unmounted volumes=[data {TOKEN}], unattached volumes=[data {TOKEN}]"
)


def starved(style="1.21"):
    return Log(style).pod_start(0, WEB, wait=379)


def mounting(style="1.21"):
    return Log(style).seen(0, WEB).verified(1, WEB).mounting(2, WEB).mounted(2, WEB, TOKEN)


def test_an_excerpt_alone_gives_the_likely_cause_and_what_to_collect(tmp_path):
    log = Log("1.21", "journal", "AKS-0F").seen(0, WEB).timed_out(123, WEB).timed_out(257, WEB).verified(378.9, WEB)
    later = "Jan 21 04:15:07 AKS-0F containerd[21]: ExecSync"
    (tmp_path / "thread.txt").write_text(f"Hi! mount | wc -l gives 2700.\n\n{log.text()}\nLook:\n{later}\n")
    result = diagnose_path(tmp_path / "thread.txt")
    [finding] = result["findings"]
    assert (verdicts(result), finding["subject"]["name"]) == ([("volume-backlog", "error", "likely")], "aks-0f")
    assert "379 s" in finding["summary"]
    assert "474 or more" in finding["evidence"][-2] and "proxy/configz" in finding["evidence"][-1]
    assert not finding["remedy"]["automatic"]


@pytest.mark.parametrize(
    ("pod", "settings", "expected"),
    [
        (loaded(120), {}, "warning"),
        (loaded(119), {}, None),
        (loaded(960, "Succeeded"), {}, None),
        (loaded(960), {"version": "v1.27.0"}, None),
        (loaded(960), {"configz": configz(50)}, None),
        (loaded(960), {"version": "v1.34.3", "configz": configz(5)}, "warning"),
        (loaded(130), {"configz": configz(5, syncFrequency="5m0s")}, None),
    ],
)
def test_the_numbers_warn_before_any_pod_is_slow(diagnose, pod, settings, expected):
    assert verdicts(diagnose(pod, **settings)) == ([("volume-backlog", expected, "likely")] if expected else [])


@pytest.mark.parametrize(
    ("references", "qps"), [(120, 50), (600, 50), (601, 100), (960, 100), (9000, 500), (20000, None)]
)
def test_the_qps_that_is_planned(diagnose, references, qps):
    [finding] = diagnose(loaded(references))["findings"]
    planned = [change["arguments"]["settings"] for change in finding["remedy"]["changes"] if change["cures"]]
    assert planned == ([{"kubeAPIQPS": qps, "kubeAPIBurst": 2 * qps}] if qps else [])


def test_what_confirms_a_backlog(diagnose):
    assert verdicts(diagnose(loaded(960), log=starved())) == [("volume-backlog", "error", "likely")]
    assert verdicts(diagnose(loaded(960), stacks=THROTTLED)) == [("volume-backlog", "error", "confirmed")]
    assert verdicts(diagnose(loaded(960), stacks="", z=configz(5))) == [("volume-backlog", "error", "confirmed")]


def test_the_api_alone_shows_a_backlog(diagnose):
    assert verdicts(diagnose(pending())) == []
    assert verdicts(diagnose(pending(), event(ALL_UNMOUNTED, age=2000))) == []
    assert verdicts(diagnose(pending(), event(ALL_UNMOUNTED))) == [("volume-backlog", "error", "likely")]
    assert verdicts(diagnose(pending(), loaded(960), z=configz(5))) == [("volume-backlog", "error", "confirmed")]


def test_events_without_their_pods_still_show_it(diagnose):
    result = diagnose(event(ALL_UNMOUNTED))
    assert verdicts(result) == [("volume-backlog", "error", "likely")]
    assert "123 s" in result["findings"][0]["summary"]


def test_a_backlog_that_has_passed(diagnose):
    log = starved()
    for number in range(3):
        log.pod_start(500 + number, Pod(f"later-{number}"))
    assert verdicts(diagnose(loaded(0), log=log)) == [("volume-backlog", "info", "likely")]
    restarted = starved().started_kubelet(500, WEB)
    assert verdicts(diagnose(loaded(960), log=restarted, z=configz(100))) == []
    assert verdicts(diagnose(loaded(960), log=restarted, z=configz(5))) == [("volume-backlog", "warning", "likely")]


def metrics(limiter, request):
    sums = {"rate_limiter": limiter, "request": request}
    lines = [
        f'rest_client_{name}_duration_seconds_{part}{{host="a",verb="GET"}} {value}'
        for name, mean in sums.items()
        for part, value in (("sum", mean * 1000), ("count", 1000))
    ]
    return "\n".join(["# HELP x", 'kubelet_node_name{node="worker-1"} 1', *lines])


@pytest.mark.parametrize("files", [{"stacks": RETRYING}, {"metrics": metrics(0.0001, 0.9)}])
def test_a_slow_api_server_gets_no_advice_to_raise_the_qps(diagnose, files):
    result = diagnose(loaded(960), log=starved(), z=configz(200), **files)
    assert verdicts(result) == [("api-slow", "error", "likely")]
    assert not result["findings"][0]["remedy"]["changes"]


def ownership(log, plugin="csi"):
    return log.say(3, f"Setting volume ownership for {pod_path(WEB.uid, 'pv/mount', plugin)} and fsGroup set.", "W")


def not_attached(style):
    log = Log(style).seen(0, WEB).verified(1, WEB).mounting(2, WEB, TOKEN).mounted(2, WEB, TOKEN)
    return log.failed(100, WEB, "data", "", "Volume not attached according to node status")


def reserved(style):
    log = mounting(style).mounted(3, WEB).container_started(4, WEB)
    error = (
        'failed to "StartContainer" for "main" with CreateContainerError: "error reserving ctr name: name is reserved"'
    )
    if style == "1.18":
        return log.say(130, f'Error syncing pod {WEB.uid} ("{WEB.old_reference}"), skipping: {error}', "E")
    return log.say(130, "Error syncing pod, skipping", "E", err=error, pod=WEB, podUID=WEB.uid)


def scope_timeout(style):
    log = mounting(style).failed(30, WEB, "data", "mount failed: exit status 1")
    return log.continuation(30, "Output: Failed to start transient scope unit: Connection timed out")


def inconsistent(style, count):
    log = Log(style)
    for moment in range(count):
        log.say(moment, "error cleaning subPath mounts: could not get consistent content of /proc/mounts", "E")
    return log


def failing(style, reason):
    return mounting(style).failed(100, WEB, "data", reason).timed_out(123, WEB, "data")


def claim_error(style, reason):
    error = f"error processing PVC shop/data: failed to fetch PVC from API server: {reason}"
    log = Log(style).seen(0, WEB).verified(1, WEB, TOKEN).mounted(2, WEB, TOKEN)
    error = f"unmounted volumes=[data], unattached volumes=[data {TOKEN}]: {error}"
    if style == "1.18":
        return log.say(90, f'Error syncing pod {WEB.uid} ("{WEB.old_reference}"), skipping: {error}', "E")
    return log.say(90, "Error syncing pod, skipping", "E", err=error, pod=WEB, podUID=WEB.uid)


def slice_timeout(style):
    log = Log(style)
    for moment in range(3):
        log.say(moment, "failed to ensure that the pod: x cgroups exist and are correctly applied: Timed out", "E")
    return log


LOGS = {
    "claim is missing": (lambda s: claim_error(s, "not found"), ("volume-error", "warning", "confirmed")),
    "claim is out of reach": (lambda s: claim_error(s, "dial tcp: i/o timeout"), ("api-slow", "error", "likely")),
    "systemd makes no slice": (slice_timeout, ("systemd-overload", "warning", "confirmed")),
    "attach": (lambda s: not_attached(s).timed_out(123, WEB, "data"), ("volume-attach", "warning", "confirmed")),
    "attach in time": (lambda s: Log(s).seen(0, WEB).verified(1, WEB).mounting(20, WEB).running(21, WEB), None),
    "chown": (
        lambda s: ownership(mounting(s)).timed_out(123, WEB, "data"),
        ("volume-ownership", "warning", "confirmed"),
    ),
    "quick chown": (lambda s: ownership(mounting(s)).mounted(4, WEB).running(5, WEB), None),
    "chown of a config map": (
        lambda s: ownership(mounting(s), "configmap").timed_out(123, WEB, "data"),
        ("volume-stuck", "warning", "likely"),
    ),
    "error": (lambda s: failing(s, 'secret "tls" not found'), ("volume-error", "warning", "confirmed")),
    "young error": (lambda s: mounting(s).failed(3, WEB, "data", "not found"), ("volume-error", "info", "confirmed")),
    "fixed error": (lambda s: failing(s, "not found").mounted(130, WEB).running(131, WEB), None),
    "systemd": (scope_timeout, ("systemd-overload", "warning", "confirmed")),
    "churn": (lambda s: inconsistent(s, 3), ("mount-table-churn", "warning", "confirmed")),
    "churn once": (lambda s: inconsistent(s, 1), ("mount-table-churn", "info", "likely")),
    "relabel": (reserved, ("container-create", "warning", "likely")),
    "slow image": (lambda s: mounting(s).mounted(3, WEB).container_started(4, WEB).container_started(400, WEB), None),
    "no mounts left": (
        lambda s: failing(s, "mount failed: No space left on device"),
        ("mount-limit", "warning", "likely"),
    ),
    "orphan": (
        lambda s: Log(s).say(0, f'Orphaned pod "{GONE}" found, but volume paths are still present on disk', "E"),
        ("orphan-directories", "info", "confirmed"),
    ),
    "excerpt with one volume": (lambda s: Log(s).timed_out(0, WEB, "data"), ("volume-stuck", "warning", "likely")),
    "excerpt with the token": (lambda s: Log(s).timed_out(0, WEB), ("volume-backlog", "error", "likely")),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("case", LOGS)
def test_each_cause_in_a_log_gives_its_one_finding(diagnose, case, style):
    write, expected = LOGS[case]
    assert verdicts(diagnose(**{"kubelet.log": write(style)})) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ('AttachVolume.Attach failed for volume "pv" : timed out', "volume-attach"),
        ("Setting volume ownership for x is taking longer than expected", "volume-ownership"),
        ('MountVolume.SetUp failed for volume "cfg" : configmap "nope" not found', "volume-error"),
        ("Error: name is reserved", "container-create"),
        ("Back-off pulling image", None),
    ],
)
def test_each_cause_in_an_event(diagnose, message, expected):
    assert [verdict[0] for verdict in verdicts(diagnose(pending(), event(message)))] == ([expected] if expected else [])


def test_a_workload_gets_one_finding_with_the_exact_change(diagnose):
    owner = {"kind": "ReplicaSet", "name": "harbor-5d4f", "controller": True}
    metadata = {"ownerReferences": [owner], "labels": {"pod-template-hash": "5d4f"}}
    pods = [pending(name, metadata=metadata, spec={"securityContext": {"fsGroup": 1}}) for name in ("web-0", "web-1")]
    events = [
        event(f"Setting volume ownership for {pod['metadata']['uid']}", uid=pod["metadata"]["uid"]) for pod in pods
    ]
    [finding] = diagnose(*pods, *events)["findings"]
    patch = '{"spec": {"template": {"spec": {"securityContext": {"fsGroupChangePolicy": "OnRootMismatch"}}}}}'
    assert finding["remedy"]["command"] == f"kubectl -n shop patch deployment/harbor --type=merge -p '{patch}'"


@pytest.mark.parametrize(("handles", "found"), [("aa", True), ("ab", False)])
def test_two_volumes_that_are_the_same_storage(diagnose, handles, found):
    assert verdicts(diagnose(pending(spec={"volumes": claims(2, "same")})))[0][0] == "volume-duplicate"
    storage = []
    for number, handle in enumerate(handles):
        claim = {"metadata": {"name": f"c{number}", "namespace": "shop"}, "spec": {"volumeName": f"pv{number}"}}
        volume = {"metadata": {"name": f"pv{number}"}, "spec": {"csi": {"driver": "d", "volumeHandle": handle}}}
        storage += [{"apiVersion": "v1", "kind": "PersistentVolumeClaim", **claim}]
        storage += [{"apiVersion": "v1", "kind": "PersistentVolume", **volume}]
    assert bool(diagnose(pending(spec={"volumes": claims(2)}), *storage)["findings"]) == found


@pytest.mark.parametrize(
    ("mounts", "expected"),
    [
        (["/a"] * 6, None),
        (["/a"] * 7, ("mount-leak", "warning", "confirmed")),
        (["/a"] * 1023, ("mount-leak", "error", "confirmed")),
        ([f"/{n}" for n in range(27000)], ("many-mounts", "info", "confirmed")),
        ([pod_path(LIVE), pod_path(GONE)], ("mount-leak", "warning", "likely")),
        ([pod_path(LIVE), pod_path("0123456789abcdef0123456789abcdef")], None),
        ([pod_path(uid_of("other")), pod_path(GONE)], None),
    ],
)
def test_mount_tables(diagnose, mounts, expected):
    assert verdicts(diagnose(loaded(0), table=mount_table(*mounts))) == ([expected] if expected else [])


def test_no_pod_is_an_orphan_while_the_pods_are_unknown_or_it_has_only_just_gone(diagnose):
    table = mount_table(pod_path(LIVE), pod_path(GONE))
    result = diagnose(table=table)
    assert not result["findings"]
    assert any("list of its pods is unknown" in gap["reason"] for gap in result["skipped_checks"])
    assert not diagnose(loaded(0), event("Stopping", reason="Killing", uid=GONE), table=table)["findings"]


def test_a_dead_mount_blocks_the_sync_loop(diagnose):
    assert verdicts(diagnose(pending(acknowledged=False))) == [("sync-loop-blocked", "info", "likely")]
    table = mount_table(pod_path(LIVE), (pod_path(GONE, "share", "nfs"), "nfs4", "dead:/"))
    result = diagnose(loaded(0), pending(acknowledged=False), table=table)
    assert verdicts(result) == [("sync-loop-blocked", "error", "likely")]
    assert result["findings"][0]["remedy"]["changes"][0]["arguments"] == {"uids": [GONE]}
    assert verdicts(diagnose(loaded(0), pending(age=20, acknowledged=False)))[0][0] == "mount-leak"
    hung = goroutines("os.Stat()", "kubelet.HandlePodCleanups()", "kubelet.syncLoop()", state="syscall, 939 minutes")
    assert verdicts(diagnose(loaded(0), stacks=hung)) == [("sync-loop-blocked", "error", "confirmed")]


def write(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())


def subjects(result):
    return [(finding["id"], finding["subject"]["name"]) for finding in result["findings"]]


def test_a_must_gathers_logs_are_found(tmp_path):
    merged = Log("1.34", "journal", "master-0").pod_start(0, Pod("etcd"))
    merged.entries += Log("1.34", "journal", "master-1").pod_start(0, Pod("dns"), wait=379).entries
    nodes = {
        f"image/cluster-scoped-resources/core/nodes/{name}.yaml": json.dumps(objects.node(name))
        for name in ("master-0.lab", "master-1.lab", "worker-1.lab")
    }
    logs = {
        "image/host_service_logs/masters/kubelet_service.log": merged.text(),
        "image/nodes/worker-1.lab/worker-1.lab_logs_kubelet.gz": gzip.compress(starved().text().encode()),
    }
    write(tmp_path, {**nodes, **logs})
    assert subjects(diagnose_path(tmp_path)) == [(BACKLOG, "master-1.lab"), (BACKLOG, "worker-1.lab")]
    assert subjects(diagnose_path(tmp_path, nodes=["worker-1"])) == [(BACKLOG, "worker-1.lab")]


def test_a_sosreports_log_and_mount_table_are_found(tmp_path):
    files = {
        "sos_commands/host/hostname": "worker-9",
        "sos_commands/openshift/journalctl_--no-pager_--unit_kubelet": starved().text(),
        "proc/1/mountinfo": mount_table(*["/leak"] * 15),
        "proc/sys/fs/mount-max": "100000",
    }
    write(tmp_path / "in", files)
    with tarfile.open(tmp_path / "sosreport-worker-9.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "in", "sosreport-worker-9")
    result = diagnose_path(tmp_path / "sosreport-worker-9.tar.xz")
    assert subjects(result) == [(BACKLOG, "worker-9"), ("startup-mount-leak", "worker-9")]


def test_a_node_near_its_mount_limit(tmp_path):
    for limit, expected in ((12, [("mount-limit", "warning", "confirmed")]), (14, [])):
        table = mount_table(*(f"/{n}" for n in range(9)))
        write(tmp_path, {"proc/1/mountinfo": table, "proc/sys/fs/mount-max": str(limit)})
        assert verdicts(diagnose_path(tmp_path)) == expected


CAPTURES = {
    "1.18-healthy-and-missing-configmap": [("volume-error", "warning", "confirmed")],
    "1.21-bidirectional-leak": [("mount-leak", "warning", "confirmed")],
    "1.21-healthy": [],
    "1.21-hung-orphan": [("sync-loop-blocked", "error", "confirmed")],
    "1.21-pvc-starved": [("volume-backlog", "warning", "likely")],
    "1.21-pvc960-qps5": [("volume-backlog", "error", "confirmed")],
    "1.21-restart-json": [],
    "1.34-healthy": [],
    "1.34-pvc-starved": [("volume-backlog", "warning", "likely")],
    "1.34-pvc960-qps5-json": [("volume-backlog", "error", "confirmed")],
}


@pytest.mark.parametrize("name", CAPTURES)
def test_the_captures_of_real_kubelets(upstream, tmp_path, name):
    for file in (upstream / "kubelet").glob(f"{name}.*"):
        shutil.copy(file, tmp_path)
    assert verdicts(diagnose_path(tmp_path)) == CAPTURES[name]


def test_the_waits_that_were_measured_on_a_real_kubelet(upstream):
    path = upstream / "kubelet/1.21-pvc960-qps5.kubelet.log.gz"
    pods = run_module("pod_startup_facts", path=str(path))["ansible_facts"]["nodecare_startup"]["pods"]
    waits = {pod["name"]: round(pod["wait_for_volumes_seconds"]) for pod in pods}
    assert [waits[f"probe-{number}"] for number in range(1, 7)] == [408, 649, 579, 489, 379, 368]


@pytest.mark.parametrize("name", ["stuck-drains", "paused-pool", "single-node", "must-gather.bare-metal"])
def test_real_clusters_without_this_fault_raise_no_alarm(upstream, name):
    assert diagnose_path(next((upstream / "clusters").glob(f"{name}*")))["findings"] == []


@pytest.mark.parametrize("stage", ["wait_for_volumes", "volumes", None])
@pytest.mark.parametrize(("seconds", "expected"), [(379, [BACKLOG]), (2, [])])
def test_a_fact_with_only_the_documented_fields_is_judged_by_its_wait(diagnose, tmp_path, stage, seconds, expected):
    diagnose()
    pod = {"namespace": "shop", "name": "web-0", "uid": WEB.uid, "wait_for_volumes_seconds": seconds, "timeouts": 0}
    facts = {"worker-1": {"nodecare_startup": {"pods": [{**pod, "slow_stage": stage if expected else None}]}}}
    assert [one["id"] for one in diagnose_path(tmp_path, node_facts=facts)["findings"]] == expected


def test_a_backlog_on_a_hosted_cluster_is_pointed_to_its_node_pool(tmp_path):
    labels = {"hypershift.openshift.io/nodePool": "blue"}
    node = objects.node("worker-1", labels=labels, status={"nodeInfo": {"kubeletVersion": "v1.21.2"}})
    (tmp_path / "objects").write_text(json.dumps([node, loaded(960)]))
    (tmp_path / "stacks").write_text(THROTTLED)
    [finding] = diagnose_path(tmp_path)["findings"]
    assert "NodePool blue" in finding["remedy"]["summary"] and not finding["remedy"]["automatic"]


def test_a_backlog_that_the_node_s_few_claims_refute_is_not_claimed(diagnose):
    result = diagnose(pending(), loaded(2), event(ALL_UNMOUNTED))
    assert verdicts(result) == [("unexplained-wait", "warning", "likely")]
    assert "would not help" in result["findings"][0]["remedy"]["summary"]
    assert verdicts(diagnose(pending(), loaded(200), event(ALL_UNMOUNTED))) == [("volume-backlog", "error", "likely")]


def journal(*lines):
    """Each is the minute, the host and the message."""
    return "".join(
        f"Sep 15 09:{minute:02}:00.000000 {host} kubelet[7]: I0915 09:{minute:02}:00.000000 7 kubelet.go:1] {text}\n"
        for minute, host, text in lines
    )


def announced(source, name):
    return f'"SyncLoop ADD" source="{source}" pods=["etcd/{name}"]'


@pytest.mark.parametrize(
    "lines",
    [
        [(0, "m0", announced("file", "etcd-x")), (9, "m0", announced("api", "etcd-x")), (11, "m0", "up")],
        [(9, "m0", announced("api", "etcd-m0.example.com")), (11, "m0", "up")],
        [(0, "m0", announced("api", "web")), (2, "m0", announced("api", "next")), (50, "m1", "up")],
    ],
    ids=["a mirror pod", "one whose static pod is older than the log", "a host that is not the last to log"],
)
def test_a_pod_that_only_was_announced_has_not_waited(tmp_path, lines):
    (tmp_path / "kubelet.log").write_text(journal(*lines))
    assert verdicts(diagnose_path(tmp_path)) == []
    (tmp_path / "kubelet.log").write_text(journal((9, "m0", announced("api", "web")), (11, "m1", "up")))
    assert [verdict[0] for verdict in verdicts(diagnose_path(tmp_path))] == ["volume-backlog"]
