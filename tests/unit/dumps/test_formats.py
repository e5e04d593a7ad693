"""Each tool's layout, as its source writes it, and what is not a dump or is more than one."""

import copy
import json

import pytest
import yaml

from tests.lab.dumps import ago
from tests.lab.faulty_dump import EXPECTED, NODES, OBJECTS, SAVED, as_list, diagnose, found, gaps, tar_of, write
from tests.lab.objects import pod
from tests.lab.running import Playbook

UNCORDONED = EXPECTED[:1]
POD = pod("dns", "b", namespace="kube-system")


def bare(obj):
    """As Go's typed clients give it."""
    return {key: value for key, value in obj.items() if key not in ("kind", "apiVersion")}


def typed_list(kind, items):
    return json.dumps({"kind": f"{kind}List", "apiVersion": "v1", "items": list(map(bare, items))}, indent=4) + "\n"


def old_list(items, **metadata):
    return json.dumps({"metadata": metadata, "items": list(map(bare, items)) or None}, indent=4) + "\n"


def log(text, container="dns", of="kube-system/dns"):
    title = f"logs for container {container} of pod {of} ====\n"
    return f"==== START {title}{text}==== END {title}"


def held(path):
    return diagnose(path)["cluster"]["dump"]


NOISY_LOG = log(f'{{"level": "info"\n{SAVED}==== END of something else\nno newline at the end')
LAYOUTS = {
    "cluster-info dump: one file": {
        "dump.txt": typed_list("Node", NODES) + NOISY_LOG + typed_list("Pod", [POD]) + log("x\n" * 300_000)
    },
    "cluster-info dump: copied from a terminal": {
        "dump.txt": (typed_list("Node", NODES) + typed_list("Pod", [POD]) + NOISY_LOG).replace("\n", "  \r\n")
    },
    "cluster-info dump: one old file": {
        "dump": old_list(NODES, selfLink="/api/v1/nodes")
        + old_list([], selfLink="/api/v1/namespaces/kube-system/replicationcontrollers")
        + old_list([POD], selfLink="/api/v1/namespaces/kube-system/pods")
        + "Cluster info dumped to standard output\n"
    },
    "cluster-info dump: an old folder": {
        "nodes.json": old_list(NODES),
        "kube-system/pods.json": old_list([POD]),
        "kube-system/replication-controllers.json": old_list([]),
        "kube-system/services.json": old_list([{"metadata": {"name": "dns"}}]),
        "kube-system/dns/logs.txt": NOISY_LOG,
    },
    "Insights archive": {
        **{f"config/node/{one['metadata']['name']}.json": json.dumps(bare(one)) for one in NODES},
        "config/pod/kube-system/nodes.json": json.dumps(bare(POD)),
        "config/image.json": json.dumps({"metadata": {"name": "cluster"}}),
        "events/kube-system.json": json.dumps({"items": [{"namespace": "kube-system", "reason": "Failed"}]}),
    },
    "support bundle": {
        "bundle/version.yaml": "apiVersion: troubleshoot.sh/v1beta2\nkind: SupportBundle\n",
        "bundle/cluster-resources/nodes.json": json.dumps({**as_list(NODES), "kind": "NodeList"}),
        "bundle/cluster-resources/pods/kube-system.json": json.dumps({**as_list([POD]), "kind": "PodList"}),
        "bundle/cluster-resources/pods/logs/kube-system/dns/dns.log": yaml.dump(pod("quoted-in-a-log")),
    },
    "support bundle: old": {
        "bundle/cluster-resources/nodes.json": json.dumps(list(map(bare, NODES))),
        "bundle/cluster-resources/pods/kube-system.json": json.dumps([bare(POD)]),
        "bundle/cluster-resources/services/nodes.json": json.dumps([{"metadata": {"name": "web"}}]),
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_tool_s_dump_is_read_and_described(tmp_path, layout):
    write(tmp_path / "folder", LAYOUTS[layout])
    write(tmp_path, {"packed.tgz": tar_of(dict(reversed(LAYOUTS[layout].items())))})
    for dump in (tmp_path / "folder", tmp_path / "packed.tgz"):
        assert (found(dump), gaps(dump)) == (UNCORDONED, [])
        described = [held(dump)[key] for key in ("formats", "objects", "namespaces")]
        assert described == [[layout.split(":")[0]], {"Node": 2, "Pod": 1}, ["kube-system"]]


def test_a_bundle_s_custom_resources_are_read_and_what_it_could_not_collect_is_named(tmp_path):
    more = {
        "custom-resources/machineconfigpools.machineconfiguration.openshift.io.json": json.dumps(OBJECTS[2:]),
        "pod-disruption-budgets-errors.json": '{"default": "forbidden"}',
        "ingress-errors.json": '{"default": "forbidden"}',
    }
    write(write(tmp_path, LAYOUTS["support bundle"]) / "bundle/cluster-resources", more)
    (gap,) = gaps(tmp_path)
    assert found(tmp_path) == EXPECTED and "pod-disruption-budgets was read only in part" in gap


def test_a_log_between_the_lists_reaches_the_check_that_reads_it(tmp_path):
    draining = copy.deepcopy(NODES[0])
    draining["metadata"]["annotations"].update(
        {
            "machineconfiguration.openshift.io/state": "Degraded",
            "machineconfiguration.openshift.io/reason": "failed to drain node: a",
        }
    )
    draining["spec"]["unschedulable"] = True
    line = "node a: Drain failed. Waiting 1 minute then retrying. Error message from drain: the webhook said no\n"
    write(tmp_path, {"dump": typed_list("Node", [draining]) + log(line, "machine-config-controller", "mco/controller")})
    assert "the webhook said no" in json.dumps(diagnose(tmp_path)["findings"])


def test_a_dump_that_ends_within_a_log_keeps_its_lists(tmp_path):
    write(tmp_path, {"dump": typed_list("Node", NODES) + log("one\ntwo\n").partition("two")[0]})
    assert found(tmp_path) == UNCORDONED and "cut short in the log of kube-system/dns" in gaps(tmp_path)[0]


USELESS = {
    "(403 Forbidden)": {"kind": "Status", "apiVersion": "v1", "status": "Failure", "reason": "Forbidden", "code": 403},
    "it is a kubeconfig": {"apiVersion": "v1", "kind": "Config", "users": [{"user": {"token": "secret"}}]},
    "lack their kind": bare(NODES[0]),
    "do not read (Service)": {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}},
    "no Kubernetes objects": as_list([]),
}


@pytest.mark.parametrize("cause", USELESS)
@pytest.mark.parametrize("save", [json.dumps, yaml.dump])
def test_what_shows_nothing_of_a_cluster_fails_with_the_cause(tmp_path, cause, save):
    message = diagnose(write(tmp_path, {"saved": save(USELESS[cause])}) / "saved", fails=True)["msg"]
    assert cause in message and "secret" not in message


def test_a_failed_command_s_file_beside_good_ones_is_named(tmp_path):
    write(tmp_path, {"cluster.yaml": SAVED, "pdb.json": json.dumps(USELESS["(403 Forbidden)"]), "pods.yaml": ""})
    forbidden, empty = gaps(tmp_path)
    assert "pdb.json was left out" in forbidden and "pods.yaml was left out, as it is empty" in empty


def snapshot(cordoned, heartbeat=None, **metadata):
    one = copy.deepcopy(NODES[0])
    one["metadata"].update(metadata)
    one["spec"]["unschedulable"] = cordoned
    one["status"]["conditions"] = [{"type": "Ready", "status": "True", "lastHeartbeatTime": heartbeat}]
    return yaml.dump(one)


AGES = {
    "revision": ({"n.yaml": snapshot(True, resourceVersion="99")}, {"n.yaml": snapshot(False, resourceVersion="100")}),
    "heartbeat": ({"n.yaml": snapshot(True, ago(600))}, {"n.yaml": snapshot(False, ago(5))}),
    "made again": (
        {"n.yaml": snapshot(True, resourceVersion="9", creationTimestamp=ago(9000))},
        {"n.yaml": snapshot(False, resourceVersion="2", creationTimestamp=ago(900))},
    ),
    "timestamp": ({"n.yaml": snapshot(True), "timestamp": ago(600)}, {"n.yaml": snapshot(False), "timestamp": ago(0)}),
}


@pytest.mark.parametrize("measure", AGES)
@pytest.mark.parametrize(("old", "new"), [("before", "after"), ("1", "2")])
def test_the_newer_copy_wins_whatever_its_name(tmp_path, measure, old, new):
    for folder, files in zip((old, new), AGES[measure]):
        write(tmp_path / folder, files)
    assert found(tmp_path) == UNCORDONED
    assert f"The newer was used: for a, {new}/n.yaml and not {old}/n.yaml" in gaps(tmp_path)[0]
    assert [entry["ignored"] for entry in held(tmp_path)["overruled"]] == [f"{old}/n.yaml"]


def test_copies_of_no_known_age_are_named_and_equal_ones_are_not(tmp_path):
    assert gaps(write(tmp_path, {"1.yaml": snapshot(True), "2.yaml": snapshot(True)})) == []
    assert "Nothing tells which is newer" in gaps(write(tmp_path, {"3.yaml": snapshot(False)}))[0]


def test_of_two_captures_of_a_host_the_newer_counts(tmp_path):
    for root, line in (("b/sosreport-a-2026-01-05", "old"), ("a/sosreport-a-2026-02-01", "new")):
        write(tmp_path / root, {"proc/cmdline": line, "etc/hostname": "a"})
    assert "for a, a/sosreport-a-2026-02-01/ and not b/" in gaps(tmp_path)[0]


def test_a_pod_s_own_file_is_passed_over_only_where_its_list_says_the_same(tmp_path):
    same, old = pod("same", namespace="x"), pod("changed", namespace="x", metadata={"resourceVersion": "1"})
    new = pod("changed", "b", namespace="x", metadata={"resourceVersion": "2"})
    own = {f"pods/{one['metadata']['name']}/{one['metadata']['name']}.yaml": one for one in (same, new, POD)}
    files = {"core/pods.yaml": as_list([same, old]), **own}
    write(tmp_path / "namespaces/x", {name: yaml.dump(obj, explicit_start=True) for name, obj in files.items()})
    assert held(tmp_path)["objects"] == {"Pod": 3}
    assert [entry["used"] for entry in held(tmp_path)["overruled"]] == ["namespaces/x/pods/changed/changed.yaml"]
    # A broken list is left out whole, so its pods' own files count.
    write(tmp_path / "namespaces/x", {"core/pods.yaml": yaml.dump(files["core/pods.yaml"]) + "[\n"})
    assert held(tmp_path)["objects"] == {"Pod": 3}


def test_a_gathered_pod_s_managed_fields_are_there_for_a_site_rule(tmp_path):
    owned = pod("owned", namespace="x", metadata={"managedFields": [{"manager": "helm"}]})
    write(tmp_path, {"namespaces/x/core/pods.yaml": yaml.dump(as_list([owned]))})
    rules = [{"id": "site-helm", "kind": "Pod", "condition": "metadata.managedFields", "message": "Helm owns it."}]
    assert held(tmp_path)["objects"] == {"Pod": 1}
    assert [one["subject"]["name"] for one in diagnose(tmp_path, rules=rules)["findings"]] == ["owned"]


def version(cluster_id):
    head = {"apiVersion": "config.openshift.io/v1", "kind": "ClusterVersion", "metadata": {"name": "version"}}
    return yaml.dump({**head, "spec": {"clusterID": cluster_id}})


def kube_system(uid):
    return yaml.dump({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "kube-system", "uid": uid}})


@pytest.mark.parametrize("mark", [version, kube_system])
def test_two_clusters_are_refused_by_name(tmp_path, mark):
    write(tmp_path, {"cluster.yaml": SAVED, "prod/id.yaml": mark("id-1"), "test/id.yaml": mark("id-2")})
    assert "id-1 (in prod/id.yaml) and id-2 (in test/id.yaml)" in diagnose(tmp_path, fails=True)["msg"]


@pytest.mark.parametrize("mark", [version, kube_system])
def test_the_cluster_id_is_compared_with_the_dump_s(tmp_path, mark):
    write(tmp_path, {"pod.yaml": yaml.dump(POD), "id.yaml": mark("id-1")})
    assert gaps(tmp_path, cluster_id="id-1") == []
    assert "of the cluster id-1, not id-2" in diagnose(tmp_path, cluster_id="id-2", fails=True)["msg"]


@pytest.mark.parametrize("more", [{}, {"namespace.yaml": kube_system("not-openshift-s-id")}])
def test_a_dump_that_lacks_its_id_is_read_and_says_so(tmp_path, more):
    assert "may not be of id-1" in gaps(write(tmp_path, {"cluster.yaml": SAVED, **more}), cluster_id="id-1")[0]


def test_an_edited_dump_means_what_it_would_to_kubectl(tmp_path):
    annotations = json.dumps(NODES[0]["metadata"]["annotations"])
    edited = f"""
- &first
  apiVersion: v1
  kind: Node
  metadata: &metadata
    name: a
    labels: {{gpu: no, release: 4.10}}
    annotations: {annotations}
  spec:
    unschedulable: no
  status:
    conditions: [{{type: Ready, status: True}}]
- <<: *first
  metadata:
    name: 7
    <<: *metadata
"""
    assert found(write(tmp_path, {"nodes.yaml": edited})) == [("drain-uncordoned", "7"), ("drain-uncordoned", "a")]
    condition = (
        "metadata.labels.gpu == 'no' && metadata.labels.release == '4.10' && status.conditions[0].status == 'True'"
    )
    rules = [{"id": "site-typed", "kind": "Node", "condition": condition, "message": "As typed."}]
    assert [one["id"] for one in diagnose(tmp_path, rules=rules)["findings"]].count("site-typed") == 2


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"nodecare_fail_on": "drift,error", "nodecare_placement": "{tmp}/empty.yml"}, "names an empty file"),
        ({"nodecare_fail_on": "drift"}, "there is no desired state"),
        ({"nodecare_cluster_id": "id-2"}, "of the cluster id-1, not id-2"),
    ],
)
def test_a_gate_that_would_check_nothing_fails_the_playbook(tmp_path, variables, message):
    write(tmp_path, {"dump/cluster.yaml": SAVED, "dump/id.yaml": version("id-1"), "empty.yml": "---\n# Later.\n"})
    variables = {name: value.format(tmp=tmp_path) for name, value in variables.items()}
    run = Playbook("diagnose", tmp_path, variables={"nodecare_must_gather": tmp_path / "dump", **variables})
    assert message in run.start().finish(fails=True).report["failures"][0]
