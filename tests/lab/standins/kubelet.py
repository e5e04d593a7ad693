"""A stand-in for every node's kubelet: it reports pods as running, and finishes their deletion."""

from concurrent.futures import ThreadPoolExecutor

from ..kinds import POD
from .base import StandIn

# A pod's value for this label: "unready" runs but is never Ready, "untouched" is left to the test.
BEHAVIOUR = "lab/kubelet"
_JOB_TRACKING = "batch.kubernetes.io/job-tracking"


class Kubelet(StandIn):
    def __init__(self, stop_seconds=0.0):
        self.stop_seconds = stop_seconds
        self.dead_nodes, self.unready_apps = set(), set()

    def setup(self):
        self.pods = self.watch(POD, fields="spec.nodeName!=")
        self._done = set()
        self._senders = ThreadPoolExecutor(4)

    def reconcile(self):
        for pod in self.pods.values():
            metadata = pod["metadata"]
            behaviour = metadata.get("labels", {}).get(BEHAVIOUR)
            if pod["spec"]["nodeName"] in self.dead_nodes or behaviour == "untouched":
                continue
            if "deletionTimestamp" in metadata:
                if _JOB_TRACKING in metadata.get("finalizers", ()) and pod["status"]["phase"] != "Failed":
                    self._once("PATCH", pod, "status", _terminated(pod))
                elif self.due(metadata["uid"], self.stop_seconds):
                    self._once("DELETE", pod, "", {"gracePeriodSeconds": 0, "preconditions": {"uid": metadata["uid"]}})
            elif pod["status"]["phase"] == "Pending":
                is_failing = behaviour == "unready" or metadata.get("labels", {}).get("app") in self.unready_apps
                ready = "False" if is_failing else "True"
                conditions = [{"type": name, "status": ready} for name in ("ContainersReady", "Ready")]
                conditions += [{"type": name, "status": "True"} for name in ("PodScheduled", "Initialized")]
                status = {"phase": "Running", "conditions": conditions}
                self._once("PATCH", pod, "status", {"metadata": {"uid": metadata["uid"]}, "status": status})

    def stop(self):
        super().stop()
        self._senders.shutdown(cancel_futures=True)

    def _once(self, method, pod, subresource, body):
        metadata = pod["metadata"]
        step = method, metadata["uid"], "deletionTimestamp" in metadata
        if step not in self._done:
            self._done.add(step)
            path = self.lab.path(POD, metadata["namespace"], metadata["name"], subresource)
            self._senders.submit(self.lab.request, method, path, body, "kubelet", (404, 409, 422))


def _terminated(pod):
    """The Job controller waits for this: containers that SIGTERM has ended."""
    ended = {"ready": False, "restartCount": 0, "imageID": "", "state": {"terminated": {"exitCode": 143}}}
    statuses = [{"name": one["name"], "image": one["image"], **ended} for one in pod["spec"]["containers"]]
    return {"metadata": {"uid": pod["metadata"]["uid"]}, "status": {"phase": "Failed", "containerStatuses": statuses}}
