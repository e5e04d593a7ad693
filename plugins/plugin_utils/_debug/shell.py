"""Running a command on the host exactly once, though a kubelet restart may cut the stream at any point."""

from __future__ import annotations

import contextlib
import re
import secrets
import time
from dataclasses import dataclass

from ...module_utils._kube.client import Client
from ...module_utils._kube.kinds import POD
from ...module_utils._kube.objects import name_of, namespace_of, uid_of
from ...module_utils._model.data import Json
from ...module_utils._model.errors import NodecareError
from ...module_utils._model.untrusted import shortened
from .pod import has_ended
from .stream import Cut, Stream

# The command comes through stdin, since the arguments of an exec go into the audit log. It runs in the background and
# leaves its results in the pod's memory, so a second call with the same id collects them instead of running it again.
_SCRIPT = r"""
job=/dev/shm/$1 sent=/dev/shm/$1.$$
head -c "$3" >"$sent"
[ "$(wc -c <"$sent")" -eq "$3" ] || { rm -f "$sent"; exit 1; }
if mkdir "$job" 2>/dev/null; then
  mv "$sent" "$job/in"
  (
    tail -c +"$(($2 + 1))" "$job/in" | env -i HOME=/root LANG=C.UTF-8 \
      PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
      "$(command -v chroot)" /proc/1/root nsenter -t 1 -m -u -i sh -c "$(head -c "$2" "$job/in")" \
      >"$job/out" 2>"$job/err"
    echo $? >"$job/ended"
    mv "$job/ended" "$job/status" || : >"$job/status"
  ) </dev/null >/dev/null 2>&1 &
  wait
fi
rm -f "$sent"
while [ ! -e "$job/status" ]; do [ -d "$job" ] || exit 1; sleep 1; done
[ -s "$job/status" ] || { rm -rf "$job"; exit 1; }
echo $(cat "$job/status") $(wc -c <"$job/out") $(wc -c <"$job/err")
cat "$job/out" "$job/err" && read -r received && rm -rf "$job"
"""
_REPORTED_WITHIN_SECONDS = 10
_HEAD = re.compile(rb"(\d+) (\d+) (\d+)\n")


@dataclass(frozen=True)
class Outcome:
    status: int
    stdout: bytes
    stderr: bytes


def run_on_host(client: Client, pod: Json, command: bytes, stdin: bytes, patience: float) -> Outcome:
    sent = command + stdin
    arguments = ["sh", "-c", _SCRIPT, "sh", secrets.token_hex(8), str(len(command)), str(len(sent))]
    node, deadline = pod["spec"]["nodeName"], None
    while True:
        started = time.monotonic()
        try:
            return _try_once(client, pod, arguments, sent)
        except Cut as cut:
            if deadline is None or time.monotonic() - started > patience:
                deadline = time.monotonic() + patience
            _require_running(client, pod)
            if time.monotonic() > deadline:
                raise NodecareError(
                    f"The kubelet of {node} has not answered for {patience:.0f} s ({cut}). Use SSH or a console."
                ) from None
        time.sleep(0.5)


def _require_running(client: Client, pod: Json, seconds: float = 0) -> None:
    deadline = time.monotonic() + seconds
    while (
        (now := client.get(POD, name_of(pod), namespace_of(pod))) and not has_ended(now) and uid_of(now) == uid_of(pod)
    ):
        if time.monotonic() >= deadline:
            return
        time.sleep(0.25)
    raise NodecareError(
        f"The debug pod on {pod['spec']['nodeName']} ended, as in a reboot, and the command's result is lost. "
        "Run again."
    ) from None


def _try_once(client: Client, pod: Json, arguments: list[str], sent: bytes) -> Outcome:
    with Stream(client, pod, arguments) as stream:
        stream.send(sent)
        while not (outcome := _whole(stream.stdout)):
            if not stream.receive():
                # The kubelet takes a moment to report an end, and until then the next task would use this pod too.
                _require_running(client, pod, 0 if stream.stderr else _REPORTED_WITHIN_SECONDS)
                said = shortened(stream.stderr.decode(errors="replace"), 300) or "it ended early"
                raise NodecareError(
                    f"The debug pod on {pod['spec']['nodeName']} could not run the command: {said}. "
                    "Its image needs sh, chroot and the basic file tools, and no output may exceed 60 MiB."
                )
        # Only now may the pod forget the results.
        with contextlib.suppress(Cut):
            stream.send(b"\n")
            while stream.receive():
                pass
    return outcome


def _whole(received: bytearray) -> Outcome | None:
    head = _HEAD.match(received)
    if not head or len(received) < head.end() + int(head[2]) + int(head[3]):
        return None
    split = head.end() + int(head[2])
    return Outcome(int(head[1]), bytes(received[head.end() : split]), bytes(received[split:]))
