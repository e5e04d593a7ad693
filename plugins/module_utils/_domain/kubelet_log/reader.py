"""Following every pod through a kubelet log, in one pass and in bounded memory."""

from __future__ import annotations

import re
import time
from collections import OrderedDict
from typing import BinaryIO

from ..._model.data import Json
from . import symptoms
from .clock import Clock
from .lines import CONTAINER_START, VOLUME_STEP, Entry, chunks, other_places, unquoted
from .summary import KubeletRun, LogSummary
from .symptoms import Timeout, cause_of, quote
from .timeline import MOUNTED, MOUNTING, VERIFIED, Timeline

MOST_PODS_FOLLOWED = 10_000
_MOST_VOLUMES = 2_000
_MOST_NAMESAKES = 200
_MOST_STATIC_PODS = 1_000

_NAME = r"[a-z0-9][a-z0-9.-]{0,252}"
_UID = r"[0-9a-zA-Z-]{1,64}"
_OLD_REFERENCE = re.compile(rf'[" ]({_NAME})_({_NAME})\(({_UID})\)')
_LISTED = re.compile(rf'[\[" ]({_NAME})/({_NAME})')
_REFERENCE = re.compile(rf'pod="?({_NAME})/({_NAME})')
_VOLUME_POD = re.compile(rf'pod "({_NAME})" \(UID: "({_UID})"')
_POD_UID = re.compile(rf"""podUID="?({_UID})|\bID["']?: ?["']?({_UID})|podName:({_UID})|/pods/({_UID})/volumes/""")
_CHANGE = re.compile(r"SyncLoop \(?(ADD|DELETE|REMOVE)")
_VERSION = re.compile(r'(?:kubeletVersion="?|^Version: )(v\d[\w.+-]{1,60})')
_REGISTERED = re.compile(rf'Successfully registered node"? (?:node=")?({_NAME})')
_FLAG = re.compile(r'FLAG: --kube-api-qps="(\d{1,9})"|Flag --kube-api-qps has been')
_SMALL_VOLUME = re.compile(r"kubernetes\.io~(?:configmap|secret|projected|empty-dir|downward-api)/")
_NOT_OF_A_POD = (symptoms.THROTTLE, symptoms.ORPHAN, symptoms.DEAD_SERVER)


class LogReader:
    def __init__(self, since: float | None = None, now: float | None = None) -> None:
        self._clock = Clock(now, since)
        self._summary = LogSummary(self._clock, since)
        self._followed: OrderedDict[Timeline, None] = OrderedDict()
        self._by_uid: dict[bytes, Timeline] = {}
        self._by_name: dict[tuple[str, str], dict[str, Timeline]] = {}  # By host and name, then by namespace.
        self._last_failed: Timeline | None = None
        self._host = ""
        self.complete = True
        self.size = 0

    def read(self, stream: BinaryIO, deadline: float = float("inf")) -> None:
        for chunk in chunks(stream):
            self.size += len(chunk)
            self._scan(chunk)
            self._note_end(chunk)
            if time.monotonic() > deadline:
                self.complete = False
                return

    def facts(self, end: float | None = None) -> Json:
        """`end` is the present, for a log that is known to reach up to it."""
        return {**self._summary.finish(self._followed, end), "complete": self.complete}

    def _scan(self, chunk: bytes) -> None:
        by_uid, others, line_end = self._by_uid, other_places(chunk), 0
        for match in VOLUME_STEP.finditer(chunk):
            place = match.start()
            if others and others[-1] < place:
                line_end = self._take_up_to(place, chunk, others, line_end)
            verified, mounting, volume, name, uid = match.groups()
            pod = by_uid.get(uid)
            step = VERIFIED if verified is not None else MOUNTING if mounting is not None else MOUNTED
            # Secrets and config maps are mounted again at every sync, which is not progress.
            if place < line_end or (pod and (pod.over or pod.volumes.get(volume, 0) >= step)):
                continue
            line_end = chunk.find(b"\n", place)
            line = chunk[chunk.rfind(b"\n", 0, place) + 1 : line_end]
            if pod is None or not pod.volumes:
                pod = self._first_operation(line, unquoted(name), uid.decode(), step)
            if pod and len(pod.volumes) < _MOST_VOLUMES:
                pod.volumes[volume] = step
                pod.last_lines[step] = line
        self._take_up_to(len(chunk), chunk, others, line_end)

    def _take_up_to(self, end: int, chunk: bytes, places: list[int], line_end: int) -> int:
        while places and places[-1] < end:
            place = places.pop()
            if place >= line_end:
                line_end = chunk.find(b"\n", place)
                line = chunk[chunk.rfind(b"\n", 0, place) + 1 : line_end]
                if not (chunk.startswith(b"Started", place) and self._take_start(line)):
                    self._take(line)
        return line_end

    def _take_start(self, line: bytes) -> bool:
        """The short way for a container's start, open to a pod that its UID names beyond doubt."""
        event = CONTAINER_START.search(line)
        pod = self._by_uid.get(event[1]) if event else None
        if pod is None or not pod.namespace or len(self._by_name.get((pod.host, pod.name), ())) > 1:
            return False
        if not pod.over and (moment := self._clock.read(line)) is not None:
            self._summary.run_of(pod.host, moment)
            pod.note_start(moment)
        return True

    def _note_end(self, chunk: bytes) -> None:
        """A pod that still waits has waited up to the kubelet's last line, whatever that says."""
        for line in reversed(chunk[-16384:].split(b"\n")[len(chunk) > 16384 :][-20:]):
            entry = Entry(line)
            if (entry.pid or b'ts"' in line) and (moment := self._clock.read(line)) is not None:
                self._summary.run_of(entry.host, moment)
                return

    def _first_operation(self, line: bytes, name: str, uid: str, step: int) -> Timeline | None:
        moment, entry = self._clock.read(line), Entry(line)
        if moment is None:
            return None
        reference = _REFERENCE.search(entry.text)
        pod = self._pod(self._summary.run_of(entry.host, moment), reference[1] if reference else "", name, uid)
        if step == VERIFIED or pod.seen is not None or pod.cause:
            pod.first_operation = moment
        else:
            pod.first_operation, pod.readded = moment, True  # It may have been running since before the log began.
        return pod

    def _take(self, line: bytes) -> None:
        entry, stamped = Entry(line), self._clock.read(line)
        moment = self._clock.last or 0.0
        # The later lines of a message have no header, and in a plain file no prefix.
        self._host = entry.host if stamped is not None or entry.host else self._host
        text = entry.text
        if stamped is None and self._clock.last is None and not text.startswith("Flag "):
            return
        if "ContainerStarted" in text:
            self._container_started(self._summary.run_of(self._host, moment), text, moment)
        elif change := _CHANGE.search(text):
            self._pods_changed(self._summary.run_of(self._host, moment), change[1], entry, moment)
        elif "volumes=[" in text and "unmounted volumes=[" in text:
            self._timed_out(self._summary.run_of(self._host, moment), text, moment)
        elif cause := cause_of(text):
            self._complaint(self._summary.run_of(self._host, moment), cause, entry, moment)
        elif text.startswith("Output: ") and self._last_failed:
            self._last_failed.message = quote(f"{self._last_failed.message} {text}")
        else:
            self._about_the_kubelet(text, moment)

    def _about_the_kubelet(self, text: str, moment: float) -> None:
        if version := _VERSION.search(text):
            self._summary.run_of(self._host, moment).version = version[1]
        elif registered := _REGISTERED.search(text):
            self._summary.run_of(self._host, moment).node_name = registered[1]
        elif flag := _FLAG.search(text):
            self._summary.run_of(self._host, moment).note_flag(flag[1])
        elif "Started kubelet" in text[:20] and "service" not in text and not text.startswith("Started kubelet:"):
            self._restart(self._summary.run_of(self._host, moment), moment)

    def _restart(self, run: KubeletRun, moment: float) -> None:
        run.begin(moment)
        # A pod that was still waiting goes on waiting. The others are announced again, and start a new timeline.
        for pod in [pod for pod in self._followed if pod.host == run.host and (pod.over or pod.volumes)]:
            self._retire(pod)

    def _pods_changed(self, run: KubeletRun, change: str, entry: Entry, moment: float) -> None:
        text = entry.text
        pods = [(namespace, name, "") for namespace, name in _LISTED.findall(text.partition("pods=")[2])]
        pods = pods or [(namespace, name, uid) for name, namespace, uid in _OLD_REFERENCE.findall(text)]
        from_the_api = '"api"' in text[:60]
        if from_the_api:
            # The API server announces a static pod's mirror under the same name. Nothing starts or stops for it.
            pods = [pod for pod in pods if pod[:2] not in run.static_pods]
        elif len(run.static_pods) < _MOST_STATIC_PODS:
            run.static_pods.update(pod[:2] for pod in pods)
        if change != "ADD":
            for namespace, name, _uid in pods:
                pod = self._by_name.get((run.host, name), {}).get(namespace)
                if pod and not pod.over:
                    pod.deleted, pod.over = moment, True
            return
        if run.is_new_process(entry.pid):
            self._restart(run, moment)
        again = run.announcing
        run.announcing = again and not from_the_api
        for namespace, name, uid in pods:
            known = self._by_name.get((run.host, name), {}).get(namespace)
            still_waits = known and not known.over and known.seen is not None and uid in ("", known.uid)
            if again and known and still_waits and (from_the_api or not known.may_be_a_mirror):
                continue
            if known and not known.over:
                known.deleted, known.over = moment, True
            pod = self._follow(run, namespace, name, uid)
            pod.seen, pod.readded = moment, again
            pod.may_be_a_mirror = from_the_api and run.ends_the_name(name)

    def _container_started(self, run: KubeletRun, text: str, moment: float) -> None:
        namespace, name, uid = _pod_in(text)
        if uid.encode() not in self._by_uid and namespace not in self._by_name.get((run.host, name), ()):
            return
        self._pod(run, namespace, name, uid).note_start(moment)

    def _timed_out(self, run: KubeletRun, text: str, moment: float) -> None:
        timeout, (namespace, name, uid) = Timeout.parse(text), _pod_in(text)
        # The wait also ends this way when its pod is deleted.
        if timeout is None or not (name or uid) or "context canceled" in text:
            return
        pod = self._pod(run, namespace, name, uid)
        if not pod.over:
            if cause := cause_of(text) if "PVC" in text else None:
                run.note_signal(cause, moment, quote(text))
                pod.note_complaint(moment, cause, quote(text[text.find("error processing PVC") :]))
            if cause is None or "timed out waiting" in text:
                pod.note_timeout(moment, timeout)
            pod.run = run.number

    def _complaint(self, run: KubeletRun, cause: str, entry: Entry, moment: float) -> None:
        text = entry.text
        if cause == symptoms.OWNERSHIP and _SMALL_VOLUME.search(text):
            return
        message = quote(text)
        run.note_signal(cause, moment, message)
        if cause in _NOT_OF_A_POD or "UnmountVolume" in text:
            return
        namespace, name, uid = _pod_in(text)
        pod = self._pod(run, namespace, name, uid) if name or uid else None if entry.pid else self._last_failed
        if pod and not pod.over:
            pod.note_complaint(moment, cause, message)
            pod.run = run.number
            self._last_failed = pod

    def _pod(self, run: KubeletRun, namespace: str, name: str, uid: str) -> Timeline:
        """Lines name a pod by any of these. The UID decides, since names are used again."""
        namesakes = self._by_name.get((run.host, name), {})
        pod = self._by_uid.get(uid.encode())
        if pod is None:
            candidates = [namesakes.get(namespace), namesakes.get("")] if namespace else list(namesakes.values())
            pod = next((other for other in candidates if other and not (uid and (other.uid or other.deleted))), None)
        if pod is None:
            return self._follow(run, namespace, name, uid)
        if namespace and pod.namespace not in ("", namespace) and (other := namesakes.get(namespace)):
            pod.trade_identity(other)
            namesakes.update({pod.namespace: pod, other.namespace: other})
        if (uid and not pod.uid) or (namespace and not pod.namespace) or (name and not pod.name):
            self._unlist(pod)
            pod.namespace, pod.name, pod.uid = pod.namespace or namespace, pod.name or name, pod.uid or uid
            self._list(pod)
        return pod

    def _follow(self, run: KubeletRun, namespace: str, name: str, uid: str) -> Timeline:
        pod = Timeline(run.host, run.number, namespace, name, uid)
        self._followed[pod] = None
        self._list(pod)
        if len(self._followed) > MOST_PODS_FOLLOWED:
            oldest = next(iter(self._followed))
            if oldest.timeouts and not oldest.over and run.end - oldest.timed_out < symptoms.RETRY_SECONDS:
                self._followed.move_to_end(oldest)
            self._retire(next(iter(self._followed)))
        return pod

    def _retire(self, pod: Timeline) -> None:
        del self._followed[pod]
        self._unlist(pod)
        pod.over = True
        self._summary.add(pod)

    def _list(self, pod: Timeline) -> None:
        if pod.uid:
            self._by_uid[pod.uid.encode()] = pod
        if pod.name:
            namesakes = self._by_name.setdefault((pod.host, pod.name), {})
            namesakes.pop(pod.namespace, None)
            namesakes[pod.namespace] = pod
            if len(namesakes) > _MOST_NAMESAKES:
                del namesakes[next(iter(namesakes))]

    def _unlist(self, pod: Timeline) -> None:
        if self._by_uid.get(pod.uid.encode()) is pod:
            del self._by_uid[pod.uid.encode()]
        namesakes = self._by_name.get((pod.host, pod.name), {})
        if namesakes.get(pod.namespace) is pod:
            del namesakes[pod.namespace]
            if not namesakes:
                del self._by_name[pod.host, pod.name]


def _pod_in(text: str) -> tuple[str, str, str]:
    """The namespace, name and UID that a message gives, each empty where it does not."""
    reference = _REFERENCE.search(text)
    if not reference and (old := _OLD_REFERENCE.search(text)):
        return old[2], old[1], old[3]
    namespace, name = reference.groups() if reference else ("", "")
    if "(UID: " in text and (of_volume := _VOLUME_POD.search(text)):
        return namespace, of_volume[1], of_volume[2]
    uid = _POD_UID.search(text, max(0, text.find("podUID="), text.find("event=")))
    return namespace, name, next(filter(None, uid.groups())) if uid else ""
