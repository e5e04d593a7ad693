"""The start-up facts on a huge mount table and on huge logs. The mounts are real, in a private namespace."""

import ctypes
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.lab.running import CHECKOUT, PROGRAMS, ansible_environment, run_module
from tests.lab.standins.kubelet_host import pod_path
from tests.lab.standins.kubelet_log import Log, Pod, uid_of

from . import Row, faster

MOUNTS = 27_000
LOG_BYTES = 10**9
_PEER_PATIENCE = 300
_MS_BIND = 4096
# What a kubelet at -v=2 writes between starts.
_CHATTER = (
    ("SyncLoop (probe)", {"probe": "readiness", "status": "ready"}),
    ("SyncLoop UPDATE", {"source": "api"}),
    ("Probe failed", {"probeType": "Readiness", "output": 'Get "http://10.0.3.7:8080/": connection refused'}),
    ("RemoveContainer", {"containerID": "2e4fc08a63a3db562dd03140f43cc944d2613cbc586addb65900349ca1c07b8c"}),
    ("Error syncing pod, skipping", {"err": 'failed to "StartContainer" for "app" with CrashLoopBackOff: back-off 5m'}),
)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        yield from _mount_rows(folder)
        for style, saved_as, target in (("1.34", "journal", 50), ("json", "plain", 25), ("1.34", "journal-json", 25)):
            yield from _log_rows(Path(folder, "log"), style, saved_as, chatter=80, size=LOG_BYTES, target=target)
        yield from _log_rows(Path(folder, "log"), "1.34", "journal", chatter=0, size=LOG_BYTES // 10)


def _in_child(*arguments, wrapper=()):
    command = [*wrapper, sys.executable, "-m", __name__, *map(str, arguments)]
    return json.loads(subprocess.check_output(command, cwd=CHECKOUT))


def _mount_rows(folder):
    as_root = () if os.geteuid() == 0 else ("--user", "--map-root-user")
    private = ("unshare", *as_root, "--mount", "--propagation=private", "--pid", "--fork", "--mount-proc")
    found = _in_child("mounts", folder, wrapper=private)
    ours, ping, case = found["ours"], found["ping"], f"{found['total']:,} mounts"
    yield Row(
        case, f"{ours:.2f} s against {ping:.2f} s for ping: {ours / ping:.2f}x", "at most 1.5x", ours <= 1.5 * ping
    )
    if found["peer"]:
        yield faster(case, ours, "mount_facts" + (", stopped" if found["stopped"] else ""), found["peer"], 20)
    yield Row(f"{case}: the result", f"{found['bytes'] / 1024:.0f} KB", "under 64 KB", found["bytes"] < 64 * 1024)


def _time_mounts(folder):
    """Runs as process 1 of new namespaces. Half the mounts are tmpfs and half are binds, over 250 pods."""
    assert os.getpid() == 1
    mount = ctypes.CDLL(None).mount
    assert not mount(b"none", folder.encode(), b"tmpfs", 0, None)
    os.mkdir(source := f"{folder}/source")
    for number in range(MOUNTS):
        os.makedirs(path := pod_path(uid_of(str(number % 250)), f"v{number}", root=f"{folder}/kubelet"))
        what = (source.encode(), path.encode(), None, _MS_BIND) if number % 2 else (b"none", path.encode(), b"tmpfs", 0)
        assert not mount(*what, None)

    def task(module, patience=None):
        command = [PROGRAMS / "ansible", "localhost", "-m", module]
        began = time.monotonic()
        try:
            done = subprocess.run(
                command,
                env=ansible_environment(folder),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=patience,
            )
        except subprocess.TimeoutExpired:
            return patience, b""
        return (None if done.returncode else time.monotonic() - began), done.stdout

    rounds = [(task("ansible.builtin.ping"), task("nodecare.core.mount_pressure_facts")) for _round in range(7)]
    output = rounds[0][1][1]
    peer, peer_output = task("ansible.builtin.mount_facts", _PEER_PATIENCE)  # It came with ansible-core 2.18.
    return {
        "ping": statistics.median(ping[0] for ping, _ours in rounds),
        "ours": statistics.median(ours[0] for _ping, ours in rounds),
        "total": json.loads(output[output.index(b"{") :])["ansible_facts"]["nodecare_mounts"]["total"],
        "bytes": len(output),
        "peer": peer,
        "stopped": not peer_output,
    }


def _log_rows(path, style, saved_as, chatter, size, target=None):
    pods = _write_log(path, style, saved_as, chatter, size)
    found = _in_child("log", path)
    assert found["pods"] == pods, (found, pods)
    speed = path.stat().st_size / 1e6 / found["seconds"]
    share = 15 / (15 + chatter)
    case = f"{size / 1e9:g} GB of {'JSON' if style == 'json' else 'klog'} as {saved_as}, {share:.0%} start-up lines"
    yield Row(
        case, f"{speed:.0f} MB/s of CPU time", f"at least {target} MB/s" if target else "", speed >= (target or 0)
    )
    yield Row(f"{case}: memory", f"{found['megabytes']:.0f} MB", "under 150 MB", found["megabytes"] < 150)


def _write_log(path, style, saved_as, chatter, size):
    """Each pod's start is 15 lines, among `chatter` others. Returns the number of pods, which are all distinct."""
    log, chance, batch = Log(style, saved_as), random.Random(1), 200
    for number in range(batch):
        pod = Pod(f"job-BATCH-{number}", uid=f"BATCH000{uid_of(str(number))[8:]}", volumes=("a", "b", "c", "token"))
        log.pod_start(number * 5, pod)
        for message, fields in chance.choices(_CHATTER, k=chatter):
            log.say(number * 5 + chance.random() * 5, message, pod=pod, **fields)
    template = log.text().encode()
    batches = -(-size // len(template))
    with open(path, "wb") as file:
        for number in range(batches):
            file.write(template.replace(b"BATCH", b"%05d" % number))
    return batches * batch


def _time_log(path):
    began = time.process_time()  # The file was just written, so it is cached, and one core does all the work.
    facts = run_module("pod_startup_facts", path=path, timeout=3600)["ansible_facts"]["nodecare_startup"]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"seconds": time.process_time() - began, "megabytes": megabytes, "pods": facts["pod_count"]}


if __name__ == "__main__":
    print(json.dumps({"mounts": _time_mounts, "log": _time_log}[sys.argv[1]](sys.argv[2])))
