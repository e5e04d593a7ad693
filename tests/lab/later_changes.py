"""What can change in a cluster after its pods have started, and shows only when one must be replaced."""

from .kinds import DISRUPTION_BUDGET, POD
from .kinds import NAMESPACE as NAMESPACE_KIND
from .objects import NAMESPACE
from .processes import eventually

_ENFORCE = "pod-security.kubernetes.io/enforce"


def change_something(lab, dice, workloads):
    stateful = [one for one in workloads if one["kind"] == "StatefulSet"]
    changes = [(_quota, workloads), (_dead_webhook, workloads), (_pod_security, workloads)]
    changes += [(_new_template, stateful), (_new_template, workloads), (_first_pod_unready, stateful)]
    change, candidates = dice.choice(changes)
    if candidates and dice.random() < 0.5:
        change(lab, dice, dice.choice(candidates))


def undo_changes(lab):
    lab.request(
        "PATCH", lab.path(NAMESPACE_KIND, None, NAMESPACE), {"metadata": {"labels": {_ENFORCE: None}}}, allow=(404,)
    )


def limit_pods(lab, count):
    metadata = {"name": "limits", "namespace": NAMESPACE}
    quota = {"apiVersion": "v1", "kind": "ResourceQuota", "metadata": metadata, "spec": {"hard": {"pods": str(count)}}}
    lab.create(quota)
    eventually(lambda: lab.get(lab.kind_of(quota), "limits", NAMESPACE)["status"].get("used"), 120)


def enforce(lab, level):
    lab.patch(NAMESPACE_KIND, NAMESPACE, {"metadata": {"labels": {_ENFORCE: level}}})


def _quota(lab, dice, _workload):
    limit_pods(lab, len(lab.list(POD, NAMESPACE)) + dice.choice([-1, 0, 0, 5]))


def _pod_security(lab, dice, _workload):
    enforce(lab, dice.choice(["baseline", "baseline", "restricted"]))


def _dead_webhook(lab, dice, workload):
    rule = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["CREATE"]}
    hook = {
        "name": "policy.example.com",
        "rules": [{**rule, "resources": [dice.choice(["pods", "pods", "pods/eviction"])]}],
        "clientConfig": {"service": {"namespace": NAMESPACE, "name": "gone"}},
        "failurePolicy": dice.choice(["Fail", "Fail", "Ignore"]),
        "objectSelector": dice.choice([{}, {"matchLabels": {"app": workload["metadata"]["name"]}}]),
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    head = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration"}
    lab.create({**head, "metadata": {"name": "policy"}, "webhooks": [hook]})


def _new_template(lab, dice, workload):
    """No pod is replaced for it: the StatefulSets update on deletion, and a Deployment is paused."""
    if workload["kind"] == "Job":
        return
    (main,) = workload["spec"]["template"]["spec"]["containers"]
    requests = {**main["resources"]["requests"], "cpu": dice.choice(["200m", "3", "100"])}
    larger = {"containers": [{**main, "resources": {**main["resources"], "requests": requests}}]}
    spec = {"template": {"spec": dice.choice([larger, larger, {"nodeSelector": {"disk": "hdd"}}])}}
    kind, name = lab.kind_of(workload), workload["metadata"]["name"]
    paused = {"paused": True} if workload["kind"] == "Deployment" else {}
    generation = lab.patch(kind, name, {"spec": {**spec, **paused}}, NAMESPACE)["metadata"]["generation"]
    eventually(lambda: lab.get(kind, name, NAMESPACE)["status"]["observedGeneration"] == generation, 120)


def _first_pod_unready(lab, _dice, workload):
    name = workload["metadata"]["name"]
    status = {"conditions": [{"type": "Ready", "status": "False"}]}
    lab.patch(POD, f"{name}-0", {"status": status}, NAMESPACE, subresource="status")
    if lab.get(DISRUPTION_BUDGET, name, NAMESPACE):
        eventually(lambda: _counts_one_as_unhealthy(lab.get(DISRUPTION_BUDGET, name, NAMESPACE)["status"]), 120)


def _counts_one_as_unhealthy(status):
    return status["currentHealthy"] < status["expectedPods"]
