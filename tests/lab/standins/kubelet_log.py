"""Writes a kubelet's log as each generation of kubelets words it, and as each tool saves it."""

import json
import time
import uuid

STYLES = ("1.18", "1.21", "1.34", "json")
SAVED_AS = ("plain", "journal", "journal-iso", "journal-unix", "journal-json")
TOKEN = "kube-api-access-x7k2p"


def uid_of(name):
    return str(uuid.uuid5(uuid.NAMESPACE_DNS, name))


class Pod:
    def __init__(self, name, namespace="shop", uid=None, volumes=("data", TOKEN)):
        self.name, self.namespace, self.volumes = name, namespace, volumes
        self.uid = uid or uid_of(f"{name}.{namespace}")
        self.old_reference = f"{name}_{namespace}({self.uid})"

    def volume(self, name):
        unique = f"kubernetes.io/projected/{self.uid}-{name}"
        return f'for volume "{name}" (UniqueName: "{unique}") pod "{self.name}" (UID: "{self.uid}") '


class Log:
    """Times are seconds after `start`, which by default is an hour ago."""

    def __init__(self, style="1.21", saved_as="plain", host="worker-1", start=None, pid=4100):
        self.style, self.saved_as, self.host, self.pid = style, saved_as, host, pid
        self.start = int(time.time()) - 3600 if start is None else start
        self.entries = []

    def text(self):
        return "".join(f"{line}\n" for _moment, line in sorted(self.entries, key=lambda entry: entry[0]))

    def say(self, at, message, level="I", **fields):
        moment = self.start + at
        if self.style == "json":
            fields = {key: _as_object(value) for key, value in fields.items()}
            line = json.dumps({"ts": moment * 1000, "msg": message, **fields}, separators=(",", ":"))
        else:
            pairs = "".join(f" {key}={self._as_text(value)}" for key, value in fields.items())
            body = message if self.style == "1.18" else json.dumps(message) + pairs
            line = f"{level}{_stamp('%m%d %H:%M:%S', moment)} {self.pid:7} kubelet.go:1932] {body}"
        self.entries.append((moment, self._saved(moment, line)))
        return self

    def continuation(self, at, text):
        """A later line of a message of several."""
        self.entries.append((self.start + at, self._saved(self.start + at, text)))
        return self

    def started_kubelet(self, at, *pods):
        self.pid += 1
        return self.say(at, "Started kubelet").seen(at + 1, *pods)

    def seen(self, at, *pods, change="ADD"):
        if self.style == "1.18":
            return self.say(at, f'SyncLoop ({change}, "api"): "{", ".join(pod.old_reference for pod in pods)}"')
        return self.say(at, f"SyncLoop {change}", source="api", pods=list(pods))

    def verified(self, at, pod, *volumes):
        return self._steps(at, pod, volumes, "operationExecutor.VerifyControllerAttachedVolume started")

    def mounting(self, at, pod, *volumes):
        return self._steps(at, pod, volumes, "operationExecutor.MountVolume started")

    def mounted(self, at, pod, *volumes):
        return self._steps(at, pod, volumes, "MountVolume.SetUp succeeded")

    def failed(self, at, pod, volume, reason, operation="MountVolume.SetUp failed"):
        head = f'Operation for "{{volumeName:{volume} podName:{pod.uid} nodeName:}}" failed. No retries permitted until'
        error = f"{operation} {pod.volume(volume)}: {reason}"
        return self.say(at, f"{head} later (durationBeforeRetry 500ms). Error: {error}", "E")

    def timed_out(self, at, pod, *unmounted):
        names = " ".join(unmounted or pod.volumes)
        if self.style in ("1.34", "json"):
            rest = f"unattached volumes=[], failed to process volumes=[{'' if unmounted else names}]"
            error = f"unmounted volumes=[{names}], {rest}: context deadline exceeded"
            return self.say(at, "Error syncing pod, skipping", "E", err=error, pod=pod, podUID=pod.uid)
        rest = f"unattached volumes=[{' '.join(pod.volumes)}]"
        error = f"unmounted volumes=[{names}], {rest}: timed out waiting for the condition"
        if self.style == "1.18":
            self.say(at, f'Unable to attach or mount volumes for pod "{pod.old_reference}": {error}; skipping pod', "E")
            return self.say(at, f'Error syncing pod {pod.uid} ("{pod.old_reference}"), skipping: {error}', "E")
        self.say(at, "Unable to attach or mount volumes for pod; skipping pod", "E", err=error, pod=pod)
        return self.say(at, "Error syncing pod, skipping", "E", err=error, pod=pod, podUID=pod.uid)

    def container_started(self, at, pod):
        event = {"ID": pod.uid, "Type": "ContainerStarted", "Data": "2e4fc08a"}
        if self.style == "1.18":
            shown = f'&pleg.PodLifecycleEvent{{ID:"{pod.uid}", Type:"ContainerStarted", Data:"2e4fc08a"}}'
            return self.say(at, f'SyncLoop (PLEG): "{pod.old_reference}", event: {shown}')
        return self.say(at, "SyncLoop (PLEG): event for pod", pod=pod, event=event)

    def running(self, at, pod):
        return self.container_started(at, pod).container_started(at + 1, pod)

    def pod_start(self, at, pod, wait=0.1):
        """A whole start, with the timeouts that its wait causes."""
        self.seen(at, pod)
        for moment in range(123, int(wait), 134):
            self.timed_out(at + moment, pod)
        return self.after_the_wait(at + wait, pod)

    def after_the_wait(self, at, pod):
        return self.verified(at, pod).mounting(at + 0.1, pod).mounted(at + 0.2, pod).running(at + 1, pod)

    def _steps(self, at, pod, volumes, words):
        for volume in volumes or pod.volumes:
            self.say(at, f"{words} {pod.volume(volume)}", **({"pod": pod} if self.style in ("1.34", "json") else {}))
        return self

    def _as_text(self, value):
        if isinstance(value, list):
            names = [f"{pod.namespace}/{pod.name}" for pod in value]
            return f"[{' '.join(names)}]" if self.style == "1.21" else json.dumps(names, separators=(",", ":"))
        if isinstance(value, dict) and self.style == "1.21":
            return f"&{{{' '.join(f'{key}:{part}' for key, part in value.items())}}}"
        return json.dumps(f"{value.namespace}/{value.name}" if isinstance(value, Pod) else value, separators=(",", ":"))

    def _saved(self, moment, line):
        if self.saved_as == "journal-json":
            fields = {"MESSAGE": line, "_HOSTNAME": self.host, "__REALTIME_TIMESTAMP": str(round(moment * 1e6))}
            return json.dumps({"_SYSTEMD_UNIT": "kubelet.service", **fields}, separators=(",", ":"))
        prefix = {
            "journal": time.strftime("%b %d %H:%M:%S", time.gmtime(moment)),
            "journal-iso": f"{_stamp('%Y-%m-%dT%H:%M:%S', moment)}+0000",
            "journal-unix": f"{moment:.6f}",
        }.get(self.saved_as)
        return f"{prefix} {self.host} kubenswrapper[{self.pid}]: {line}" if prefix else line


def _stamp(pattern, moment):
    seconds, micros = divmod(round(moment * 1e6), 10**6)
    return f"{time.strftime(pattern, time.gmtime(seconds))}.{micros:06}"


def _as_object(value):
    if isinstance(value, list):
        return [_as_object(item) for item in value]
    return {"name": value.name, "namespace": value.namespace} if isinstance(value, Pod) else value
