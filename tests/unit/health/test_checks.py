"""Each fault gives exactly one finding from all areas together, and its near misses give none."""

from dataclasses import dataclass

import pytest

from tests.lab import machines, objects
from tests.lab.draining import in_update
from tests.lab.dumps import NOW
from tests.lab.standins.autoscaling import status_text, status_yaml
from tests.lab.standins.certificate_requests import CLIENT, SERVING, request_object
from tests.lab.symptoms import (
    DAY,
    aged,
    alarms,
    crashing,
    custom,
    diagnose,
    event,
    failed,
    node,
    not_ready,
    pod,
    running,
    silent,
    since,
    state,
    tainted,
    unschedulable,
    waiting,
    words_of,
)

NO_CNI = "container runtime network not ready: NetworkReady=false reason:NetworkPluginNotReady"
LOW_DISK = "The node was low on resource: ephemeral-storage. Container main was using 9Gi."
NO_IP = "Failed to create pod sandbox: failed to setup network for sandbox: no IP addresses available in range set"
MULTI_ATTACH = 'Multi-Attach error for volume "pvc-1" Volume is already exclusively attached to one node'
MCO, VIRT = "machineconfiguration.openshift.io/v1", "kubevirt.io/v1"
W1, WEB, CORDONED = node(), waiting(20), {"unschedulable": True}
ADDRESSES = {"addresses": [{"type": "Hostname", "address": "w1"}]}
BIG = {"containers": [{"name": "main", "resources": {"requests": {"cpu": "100"}}}]}
CLAIM = {"volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]}


@dataclass
class Fault:
    id: str
    words: str  # Phrases that the finding must have, separated by semicolons.
    objects: list
    near_misses: tuple


FAULTS = {}


def fault(name, finding_id, words, given, *near_misses):
    FAULTS[name] = Fault(finding_id, words, given, near_misses)


def request(minutes, signer, name="w1", approved=False, **more):
    made = aged(request_object(f"csr-{minutes}", name, signer, [name] * (signer == SERVING), **more), minutes)
    return {**made, "status": {"conditions": [{"type": "Approved", "status": "True"}] * approved}}


def lease(minutes, name="w1", stored=None):
    stamps = [{"time": since(minutes if stored is None else stored), "fieldsV1": {"f:spec": {"f:renewTime": {}}}}]
    patch = {"spec": {"renewTime": since(minutes)}, "metadata": {"managedFields": stamps}}
    return custom("coordination.k8s.io/v1", "Lease", name, namespace="kube-node-lease", **patch)


def machine(minutes, phase, *conditions, number=9, error=None, **patch):
    status = {"phase": phase, "nodeRef": None, "errorMessage": error, "conditions": list(conditions)}
    return aged(machines.machine("set", number, status=status, **patch), minutes)


def deleted(minutes, **more):
    return {"deletionTimestamp": since(minutes), **more}


def agents(present):
    status = {"desiredNumberScheduled": 2, "currentNumberScheduled": present, "updatedNumberScheduled": present}
    pods = [running(f"calico-{n}", f"w{n + 1}", owner=("DaemonSet", "calico-node")) for n in range(present)]
    return [aged({**objects.workload("DaemonSet", "calico-node"), "status": status}, DAY), *pods]


def vm(*conditions, phase="Running", age=DAY):
    status = {"phase": phase, "nodeName": None if phase == "Scheduling" else "w1"}
    return custom(VIRT, "VirtualMachineInstance", "db", *conditions, namespace="shop", status=status, age=age)


def migration(minutes, phase, why=None):
    patch = {"spec": {"vmiName": "db"}, "status": {"phase": phase, "migrationState": {"failureReason": why}}}
    return custom(VIRT, "VirtualMachineInstanceMigration", f"move-{minutes}", namespace="shop", age=minutes, **patch)


def guarded(allowed=0, expected=1, closed=60):
    counts = {"expectedPods": expected, "currentHealthy": 1, "desiredHealthy": 1, "disruptionsAllowed": allowed}
    status = {**counts, "conditions": [state("DisruptionAllowed", "False", closed)]}
    return [running(metadata={"labels": {"app": "web"}}), {**objects.budget("web", minAvailable=1), "status": status}]


def autoscaler(text):
    return custom("v1", "ConfigMap", "cluster-autoscaler-status", namespace="kube-system", data={"status": text})


def health_check(minutes):
    stopped = state("RemediationAllowed", "False", minutes, "TooManyUnhealthy")
    status = {"expectedMachines": 5, "currentHealthy": 2}
    return custom(machines.API, "MachineHealthCheck", "workers", stopped, namespace=machines.NAMESPACE, status=status)


def versions(worker):
    master = node("w2", roles=("control-plane",))
    return [master, node(status={"nodeInfo": {"kubeletVersion": worker}})]


def marked(minutes):
    return node(spec=tainted("ToBeDeletedByClusterAutoscaler", str(int(NOW - minutes * 60))))


def drain_marked(minutes):
    return {"taints": [{"key": "node.kubernetes.io/unschedulable", "timeAdded": since(minutes)}], **CORDONED}


# Nodes
fault(
    "dead",
    "health-node-not-ready",
    "for 20 minutes; stopped reporting; shop/web; proven to be powered off",
    [node("w1", silent(20), state("DiskPressure", "Unknown", 20)), running()],
    [node("w1", silent(2))],
    [node("w1", silent(20), spec=CORDONED)],
    [node("w1", silent(20), **in_update("drained", cordoned=True))],
    [node("w1", silent(8), spec=tainted("ToBeDeletedByClusterAutoscaler"))],
)
fault(
    "silent together",
    "health-node-not-ready",
    "2 nodes went silent together; zone=a",
    [node(name, silent(age), labels={"topology.kubernetes.io/zone": "a"}) for name, age in (("w1", 20), ("w3", 21))],
)
fault(
    "never seen before", "health-node-not-ready", "flux capacitor", [node("w1", not_ready(9, "flux capacitor empty"))]
)
fault(
    "no network",
    "health-node-not-ready",
    "no CNI configuration; shop/calico-1 on w1 is in CrashLoopBackOff",
    [node("w1", not_ready(30, NO_CNI)), crashing("calico-1", owner=("DaemonSet", "calico-node"))],
    [node("w1", not_ready(7, NO_CNI), age=7), waiting(7, name="calico-1", owner=("DaemonSet", "calico-node"))],
)
fault(
    "runtime down",
    "health-runtime-down",
    "container runtime is down",
    [node("w1", not_ready(9, "container runtime is down"))],
    [node("w1", not_ready(1, "container runtime status check may not have completed yet"))],
)
fault(
    "pressure",
    "health-node-pressure",
    "DiskPressure; was using 9Gi",
    [node("w1", state("DiskPressure", "True", 30)), failed(10, "Evicted", LOW_DISK)],
    [node("w1", state("DiskPressure", "True", 2))],
    [failed(3 * DAY, "Evicted", LOW_DISK, f"web-{n}") for n in range(5)],
    [failed(5, "Evicted", 'Usage of EmptyDir volume "x" exceeds the limit "1Gi".', f"web-{n}") for n in range(5)],
)
fault(
    "problem detector",
    "health-node-condition",
    "KernelDeadlock=True",
    [node("w1", state("KernelDeadlock", "True", 30, "DockerHung"))],
    [node("w1", state("KernelDeadlock", "False"), state("EtcdIsVoter", "True"), state("SysctlChanged", "True"))],
)
fault(
    "flapping",
    "health-node-flapping",
    "6 times",
    [event(W1, "NodeNotReady", count=6, first=50, kind="Normal")],
    [event(W1, reason, minutes=5, kind="Normal") for reason in ("NodeNotReady", "Rebooted", "NodeReady")],
    [event(W1, reason, "Starting kubelet.", 2, 3, 50, "Normal") for reason in ("Starting", "NodeReady")],
)


def devices(name, usable):
    return [node(status={"capacity": {name: "8"}, "allocatable": {name: usable}})]


fault(
    "lost GPU",
    "health-devices-unhealthy",
    "7 of its 8",
    devices("nvidia.com/gpu", "7"),
    devices("nvidia.com/gpu", "8"),
    devices("devices.kubevirt.io/sev", "0"),
)
UNINITIALIZED = tainted("node.cloudprovider.kubernetes.io/uninitialized")
fault(
    "start-up taint",
    "health-node-tainted",
    "cloud controller manager",
    [node(spec=UNINITIALIZED, age=40)],
    [node(spec=UNINITIALIZED, age=3)],
    [node(spec=tainted("dedicated"))],
)
fault("not removed", "health-node-not-removed", "ToBeDeletedByClusterAutoscaler; 5 hours", [marked(300)], [marked(4)])
fault(
    "out of memory",
    "health-node-complaint",
    "ran out of memory",
    [event(W1, "SystemOOM", "System OOM encountered, victim process: java")],
    [event(W1, "SystemOOM", "System OOM encountered", minutes=50)],
    [event(W1, "InvalidDiskCapacity", "invalid capacity 0 on image filesystem"), event(W1, "ContainerGCFailed")],
)
fault("stale", "health-node-status-stale", "30 minutes", [lease(30), lease(0, "w2")], [lease(0.5), lease(0, "w2")])
fault("clock", "health-clock", "4 minutes behind", [lease(4, stored=0)], [lease(0.05, stored=0)])
fault("skew", "health-version-skew", "1.29", versions("v1.29.1"), versions("v1.31.0"))

# Certificates
fault(
    "expired",
    "health-certificate-expired",
    "csr-5 asks for w1, and passes every check",
    [node("w1", silent(60)), request(20, CLIENT), request(5, CLIENT)],
    [request(0.2, CLIENT, "w3")],
)
fault(
    "serving request",
    "health-csr-pending",
    "logs, exec",
    [node(status=ADDRESSES), request(30, SERVING)],
    [node(status=ADDRESSES), request(1, SERVING)],
    [node(status=ADDRESSES), request(30, SERVING), request(15, SERVING, approved=True)],
    [request(30, "example.com/other")],
)
fault("changed host name", "health-csr-pending", "localhost; do not approve", [request(30, CLIENT, "localhost")])

# Pods
fault(
    "selector and taint",
    "health-pod-unschedulable",
    "w1 lacks the label disk=ssd; w2 has the untolerated taint gpu",
    [
        node("w2", labels={"disk": "ssd"}, spec=tainted("gpu")),
        unschedulable(
            20, "1 node(s) didn't match Pod's node affinity/selector", spec={"nodeSelector": {"disk": "ssd"}}
        ),
    ],
    [unschedulable(2, "2 Insufficient cpu")],
)
fault(
    "too large",
    "health-pod-unschedulable",
    "less than 100 of cpu left",
    [unschedulable(12, "2 Insufficient cpu", spec=BIG)],
    [unschedulable(12, "2 Insufficient cpu", spec=BIG), event(WEB, "TriggeredScaleUp", minutes=11, kind="Normal")],
    [unschedulable(90, "2 Insufficient cpu", spec={**BIG, "priority": -10})],
    [
        node(**in_update("drained", cordoned=True)),
        unschedulable(12, "1 node(s) were unschedulable", spec={"nodeSelector": {"kubernetes.io/hostname": "w1"}}),
    ],
)
ZONED = {
    "required": {"nodeSelectorTerms": [{"matchExpressions": [{"key": "zone", "operator": "In", "values": ["a"]}]}]}
}
fault(
    "volume in another zone",
    "health-pod-unschedulable",
    "w1 and w2 cannot reach the volume pv-a",
    [
        unschedulable(20, "2 node(s) had volume node affinity conflict", spec=CLAIM),
        custom("v1", "PersistentVolumeClaim", "data", namespace="shop", spec={"volumeName": "pv-a"}),
        custom("v1", "PersistentVolume", "pv-a", spec={"nodeAffinity": ZONED}),
    ],
)
fault(
    "no scheduler",
    "health-controller-failing",
    "has not looked at shop/web",
    *(
        [pod("web", None, age, {"phase": "Pending"}, spec={"schedulerName": name})]
        for age, name in ((30, "default-scheduler"), (1, "default-scheduler"), (30, "volcano"))
    ),
)
fault(
    "refused",
    "health-pod-rejected",
    "device plugin",
    [failed(20, "UnexpectedAdmissionError", "Allocate failed due to no healthy devices present")],
    [failed(20, "UnexpectedAdmissionError", ""), running("web-2", minutes=19, owner=("ReplicaSet", "web"))],
    [failed(20, "Terminated", "Pod was terminated in response to imminent node shutdown.")],
    [failed(20, "Error", "")],
)
fault(
    "no sandbox",
    "health-pod-not-starting",
    "no IP address left",
    [WEB, event(WEB, "FailedCreatePodSandBox", NO_IP)],
    [waiting(2), event(WEB, "FailedCreatePodSandBox", NO_IP)],
    [WEB, event(WEB, "FailedCreatePodSandBox", NO_IP, 19), event(WEB, "Pulling", minutes=18, kind="Normal")],
)
fault("unknown Event", "health-pod-not-starting", "gremlins", [WEB, event(WEB, "FailedSomehow", "gremlins")])
fault("no Event", "health-pod-not-starting", "No Event says why", [WEB], [waiting(7)])
fault(
    "registry out of reach",
    "health-pod-not-starting",
    "cannot reach the registry",
    [waiting(20, "ErrImagePull", "dial tcp 192.0.2.7:443: i/o timeout")],
    [waiting(20, "ErrImagePull", "manifest unknown: not found")],
    [waiting(20, "CreateContainerConfigError", 'secret "token" not found')],
)
fault(
    "a pull holds up others",
    "health-pod-not-starting",
    "one image at a time",
    [one for own in (WEB, waiting(19, name="cart")) for one in (own, event(own, "Pulling", minutes=18, kind="Normal"))],
    [WEB, event(WEB, "Pulling", minutes=18, kind="Normal")],
)
fault(
    "the runtime refuses",
    "health-pod-not-starting",
    "subtree_control",
    [crashing("web", ended={"reason": "StartError", "message": "writing file `cgroup.subtree_control`: Invalid"})],
    [crashing("web")],
    [crashing("web", ended={"reason": "OOMKilled", "exitCode": 137})],
    [crashing("web", ended={"reason": "StartError", "message": 'exec: "serve": executable file not found in $PATH'})],
)
HELD = [waiting(20, spec=CLAIM), running("old", "w2", spec=CLAIM), event(WEB, "FailedAttachVolume", MULTI_ATTACH)]
fault(
    "volume held",
    "health-volume-held",
    "w2, which is Ready; shop/old",
    HELD,
    [waiting(0.5, spec=CLAIM), HELD[1], event(WEB, "FailedAttachVolume", MULTI_ATTACH, 0.4)],
)
fault("volume on a dead node", "health-node-not-ready", "w2, which is not Ready", [node("w2", silent(25)), *HELD])
fault(
    "not stopping",
    "health-pod-not-stopping",
    "does not confirm",
    [running(metadata=deleted(40))],
    [running(metadata=deleted(1))],
    [running(metadata=deleted(40, finalizers=["example.com/keep"]))],
)
fault(
    "failing agent",
    "health-daemon-failing",
    "ebs-csi-node; CrashLoopBackOff; shop/web has not started",
    [
        crashing("ebs-1", owner=("DaemonSet", "ebs-csi-node")),
        WEB,
        event(WEB, "FailedMount", "driver name ebs.csi.aws.com not found in the list of registered CSI drivers"),
    ],
    [crashing("fluent-1", owner=("DaemonSet", "fluent-bit")), crashing("b-1", owner=("DaemonSet", "brook-cache"))],
    [crashing("ebs-1", 1, 1, owner=("DaemonSet", "ebs-csi-node"))],
)
fault("missing agent", "health-daemon-failing", "no pod on w2", agents(1), agents(2), [*agents(1), node("w2", age=1)])
NO_VMS = node(labels={"kubevirt.io/schedulable": "false"})
fault(
    "silent virt-handler",
    "health-daemon-failing",
    "takes no VMs",
    [NO_VMS, running("virt-handler-1", owner=("DaemonSet", "virt-handler"))],
    [NO_VMS],
)
fault(
    "crashing controller",
    "health-controller-failing",
    "cannot read its node groups",
    [crashing("cluster-autoscaler", ended={"reason": "Error", "message": "Failed to create AWS Manager: denied"})],
    [crashing("cluster-autoscaler", 1)],
)

# VMs
fault(
    "VM",
    "health-vm-not-starting",
    "no free hugepages",
    [vm(state("Synchronized", "False", 20, message="unable to map backing store for guest RAM"), phase="Scheduled")],
    [vm(state("PodScheduled", "False", 1, "Unschedulable"), phase="Scheduling")],
    [vm(state("Provisioning", "True", 90), phase="Pending")],
)
fault(
    "migration",
    "health-migration-failing",
    "faster than the migration",
    [vm(), migration(20, "Failed", "Live migration is not completed after 900 seconds and has been aborted")],
    [vm(), migration(20, "Failed"), migration(10, "Succeeded")],
    [vm(), migration(40, "Running")],
)

# Machines
fault(
    "failed Machine",
    "health-machine-failed",
    "quota; 1 more",
    [machine(9, "Failed", number=n, error="error launching instance: VcpuLimitExceeded") for n in (1, 2)],
)
fault(
    "Machine without a Node",
    "health-machine-no-node",
    "never became a Node",
    [machine(40, "Provisioned")],
    [machine(8, "Provisioned")],
    [machine(40, "Provisioned", spec={"providerID": "baremetalhost:///a"})],
)
HOOK = {"lifecycleHooks": {"preDrain": [{"name": "EtcdQuorumOperator", "owner": "clusteroperator/etcd"}]}}
fault(
    "held by a hook",
    "health-machine-deleting",
    "Leave the hook",
    [machine(DAY, "Deleting", metadata=deleted(200), spec=HOOK)],
    [machine(DAY, "Deleting", metadata=deleted(45), spec=HOOK)],
    [machine(DAY, "Deleting", metadata=deleted(5))],
)
SHORT = aged(machines.machine_set("set", 3, count=1), DAY)
fault("short set", "health-set-short", "1 of its 3", [SHORT], [SHORT, machine(1, "Provisioning")])
fault("short circuit", "health-remediation-stopped", "3 of 5", [health_check(45)], [health_check(5)])

# Objects that configure nodes
REJECTED, ACCEPTED = state("Failure", "False", 30, message="Error: failSwapOn is not allowed"), state("Success", "True")
fault(
    "KubeletConfig",
    "health-config-rejected",
    "failSwapOn",
    [custom(MCO, "KubeletConfig", "swap", REJECTED)],
    [custom(MCO, "KubeletConfig", "swap", REJECTED, ACCEPTED)],
)
for api, kind, name, bad in (
    ("tuned.openshift.io/v1", "Profile", "w1", "Degraded"),
    (MCO, "MachineOSBuild", "build", "Failed"),
    ("nmstate.io/v1", "NodeNetworkConfigurationPolicy", "bond", "Degraded"),
    ("config.openshift.io/v1", "ClusterOperator", "machine-config", "Degraded"),
):
    fault(
        kind,
        "health-controller-failing" if kind == "ClusterOperator" else "health-config-failing",
        "it went wrong",
        *(
            [custom(api, kind, name, state(bad, *how, message="it went wrong"))]
            for how in (("True", 60), ("True", 1), ("False",))
        ),
    )

# Drains and autoscalers that are not OpenShift's
fault(
    "kubectl drain",
    "drain-blocked",
    "shop/web; never allow",
    [node(spec=drain_marked(60)), *guarded()],
    guarded(),
    [node(spec=drain_marked(2)), *guarded()],
    [node(spec=drain_marked(60)), *guarded(allowed=1, expected=2)],
    [node(spec=drain_marked(60)), *guarded(expected=2, closed=1)],
)
fault("scale-down", "drain-blocked", "never allow; marked for removal", [marked(300), *guarded()])
KARPENTER = {"spec": tainted("karpenter.sh/disrupted")}
PINNED = running(metadata={"annotations": {"karpenter.sh/do-not-disrupt": "true"}})
fault(
    "Karpenter",
    "drain-blocked",
    "do-not-disrupt",
    [node(metadata=deleted(90), **KARPENTER), PINNED],
    [node(metadata=deleted(3), **KARPENTER), PINNED],
)
fault(
    "backoff",
    "autoscaling-group-failing",
    "quota",
    [autoscaler(status_yaml(since(0), {"a": {"scale_up": "Backoff", "backoff": {"errorCode": "QUOTA_EXCEEDED"}}}))],
    [autoscaler(status_yaml(since(0), {"a": {"scale_up": "InProgress"}}))],
    [autoscaler(status_yaml(since(90 * DAY), {"a": {"scale_up": "Backoff"}}))],
)
fault(
    "never registered",
    "autoscaling-group-failing",
    "2 instances that never registered",
    *(
        [autoscaler(status_text(since(0), {"a": {}}).replace("notStarted=0", f"longUnregistered={count}"))]
        for count in (2, 0)
    ),
)

NEAR_MISSES = {f"{name}, {n}": miss for name, one in FAULTS.items() for n, miss in enumerate(one.near_misses, 1)}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gives_one_finding(tmp_path, name):
    expected, found = FAULTS[name], alarms(diagnose(tmp_path, FAULTS[name].objects))
    assert [one["id"] for one in found] == [expected.id], [one["summary"] for one in found]
    assert [words for words in expected.words.split("; ") if words not in words_of(found[0])] == [], words_of(found[0])


@pytest.mark.parametrize("name", NEAR_MISSES)
def test_a_near_miss_is_quiet(tmp_path, name):
    assert [one["summary"] for one in alarms(diagnose(tmp_path, NEAR_MISSES[name]))] == []


def test_a_narrowed_run_reports_its_node_of_those_that_went_silent_together(tmp_path):
    found = alarms(diagnose(tmp_path, FAULTS["silent together"].objects, nodes=["w3"]))
    assert [one["subject"]["name"] for one in found] == ["w3"]
    assert not alarms(diagnose(tmp_path, FAULTS["silent together"].objects, nodes=["w2"]))


def test_the_nodes_are_counted_by_state(tmp_path):
    given = [node("w3", silent(3), **in_update("drained", cordoned=True)), node("w4", spec=CORDONED)]
    states = {"ready": 3, "not_ready": 1, "cordoned": 2, "updating": 1}
    assert diagnose(tmp_path, given)["cluster"]["states"] == states


def test_a_drifted_file_keeps_its_released_finding_and_gains_a_fix(tmp_path):
    reason = 'unexpected on-disk state validating against rendered-1: content mismatch for file "/etc/chrony.conf"'
    marks = {"annotations": {f"{objects.MCO}state": "Degraded", f"{objects.MCO}reason": reason}}
    degraded, fix = diagnose(tmp_path, [node(config="rendered-1", metadata=marks)])["findings"]
    assert (degraded["id"], degraded["severity"]) == ("drain-node-degraded", "error") and "fix_health" in words_of(
        degraded
    )
    assert (fix["id"], fix["severity"], fix["remedy"]["needs"]) == ("health-file-drift", "info", ["restore_file"])
    (alone,) = diagnose(tmp_path, [node(config="rendered-1", metadata=marks)], areas=["health"])["findings"]
    assert alone["severity"] == "error"
