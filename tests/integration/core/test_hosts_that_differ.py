"""Settings, limits and batches, in inventories and plays such as users write."""

import json
import shlex
import subprocess

import pytest

from tests.lab.draining import OLD, cordoned, in_update, pods_on, timed_out
from tests.lab.incidents import hugepages
from tests.lab.kinds import NODE, POD
from tests.lab.objects import MCO, NAMESPACE, node, pod
from tests.lab.standins.kubelet import Kubelet

NODES = ("w1", "w2", "w3")
SCRATCH = {"volumes": [{"name": "scratch", "emptyDir": {}}]}


@pytest.fixture
def cluster(lab):
    lab.start(Kubelet())
    for name in NODES:
        lab.create(node(name, config=OLD))
    lab.create(node("spare", config=OLD))
    return lab


@pytest.fixture
def uncordoned(cluster):
    """Each node has lost the cordon that its update needs, so fix_drains would write to all of them."""
    for name in NODES:
        cluster.patch(NODE, name, in_update("draining", **timed_out(name)))
    cluster.forget_requests()
    return cluster


def inventory(lab, test="", prod=""):
    """w1 is in test, w2 and w3 in prod. The first host has no connection, like a Windows node."""
    path = lab.new_folder() / "hosts.ini"
    groups = f"[test]\nw1\n[prod]\nw2\nw3\n[empty]\n[test:vars]\n{test}\n[prod:vars]\n{prod}\n"
    path.write_text(f"{groups}[all:vars]\nansible_connection=none\n")
    return ["-i", path]


def role(name, **keywords):
    return {"ansible.builtin.include_role": {"name": f"nodecare.core.{name}"}, **keywords}


def play(*tasks, hosts="test:prod", **keywords):
    return [{"hosts": hosts, "gather_facts": False, "tasks": list(tasks), **keywords}]


def out_of_service(lab):
    return [name for name in NODES if cordoned(lab, name)]


def results(played):
    return {one["name"]: one["result"] for one in played.report["nodes"]}


def failures_of(lab, name, cases, **settings):
    """Runs the role once with each set of variables, all in one playbook, and returns what each report says."""
    folders = [lab.new_folder() for _case in cases]
    tasks = [
        {"block": [role(name, vars={**case, "nodecare_report_dir": str(folder)})], "rescue": [{"meta": "noop"}]}
        for case, folder in zip(cases, folders)
    ]
    lab.playbook(play(*tasks, hosts=settings.pop("hosts", "localhost")), report=False, **settings)
    return [" ".join(json.loads((folder / "report.json").read_text())["failures"]) for folder in folders]


def test_an_unclear_variable_changes_nothing_and_the_report_says_why(uncordoned):
    cases = {
        "empty list": {"nodecare_nodes": []},
        "is an empty list": {"nodecare_nodes": "[]"},
        "nodecare_areas is an empty": {"nodecare_areas": []},
        "Did you mean nodecare_nodes": {"nodecare_node": "w1"},
        "Did you mean nodecare_approved": {"nodecare_aproved": ""},
        "Did you mean nodecare_fail_on": {"nodecare_failon": "error"},
        "needs the exact name": {"nodecare_nodes": "w1.other-cluster.example"},
        "not another": {"nodecare_cluster_id": "another"},
        "a dump cannot be changed": {"nodecare_must_gather": "/tmp"},
        "whole seconds": {"nodecare_reboot_timeout": "5m"},
        "true or false": {"nodecare_force": "flase"},
        "not a plan's artifact": {"nodecare_planned": [{"key": "1"}]},
        "nowhere": {"nodecare_kubeconfig": "/nowhere"},
    }
    said = failures_of(uncordoned, "fix_drains", list(cases.values()))
    assert [(text, failure) for text, failure in zip(cases, said) if text not in failure] == []
    assert not uncordoned.writes()


def test_the_limit_that_ansible_rulebook_always_passes_narrows_nothing(uncordoned):
    played = uncordoned.playbook(
        "fix_drains", variables={"nodecare_nodes": "w1"}, options=["-i", "localhost,", "-l", "all"]
    )
    assert [one["subject"]["name"] for one in played.report["fixed"]] == ["w1"]


@pytest.mark.parametrize(
    ("limit", "hosts", "said"),
    [
        ("w1,localhost", "", "--limit w1 matches no node's host"),
        ("empty,localhost", "[empty]", "--limit empty matches no node's host"),
        ("w1,printer", "w1\nprinter", "No single Node has the name or address of the host printer"),
        ("w1.other-cluster.example", "w1.other-cluster.example\nw1.example.com", "or else w1.example.com"),
    ],
)
def test_a_limit_that_matches_nothing_changes_nothing(uncordoned, limit, hosts, said):
    path = uncordoned.new_folder() / "hosts.ini"
    path.write_text(f"{hosts}\n[all:vars]\nansible_connection=none\n")
    sources = ["-i", path] if hosts else []
    played = uncordoned.playbook("fix_drains", options=[*sources, "--limit", limit], fails=True)
    assert said in played.report["failures"][0] and not played.report["diagnosed"] and not uncordoned.writes()


@pytest.mark.parametrize(
    ("test", "prod", "said"),
    [
        ("", "nodecare_cluster_id=another", "not another"),
        ("nodecare_context=a", "nodecare_context=b", "between the hosts w1 (a) and w2 (b)"),
        ("", "nodecare_approved=", None),
    ],
)
def test_a_setting_for_the_run_holds_from_any_group(uncordoned, test, prod, said):
    played = uncordoned.playbook("fix_drains", options=inventory(uncordoned, test, prod), fails=bool(said))
    assert said in played.report["failures"][0] if said else "its key is not approved" in played.stderr
    assert not uncordoned.writes()


def test_each_node_is_drained_with_its_own_host_s_options(cluster):
    for name in ("w1", "w2"):
        cluster.create(pod(f"cache-{name}", name, spec=SCRATCH))
    options = [*inventory(cluster, test="nodecare_delete_emptydir_data=true"), "-e", "nodecare_max_unavailable=2"]
    refused = cluster.playbook("drain_nodes", options=[*options, "--limit", "w1,w2"], fails=True)
    assert "cache-w2" in refused.report["failures"][0] and "cache-w1" not in refused.report["failures"][0]
    assert results(refused) == {"w1": "not_begun", "w2": "not_begun"} and not cluster.writes()

    cluster.delete(POD, "cache-w2", NAMESPACE)
    drained = cluster.playbook("drain_nodes", options=[*options, "--limit", "w1,w2"])
    assert results(drained) == {"w1": "drained", "w2": "drained"} and not pods_on(cluster, "w1")


def cordons_seen(lab):
    """A user's task, which notes the nodes that are cordoned when it runs."""
    path = lab.new_folder() / "seen"
    get = (
        f"{shlex.join(lab.control_plane.kubectl_command())} get nodes -o name --field-selector spec.unschedulable=true"
    )
    task = {
        "ansible.builtin.shell": f"echo {{{{ inventory_hostname }}}} $({get}) >> {path}",
        "delegate_to": "localhost",
    }
    return task, lambda: sorted(path.read_text().replace("node/", "").splitlines())


@pytest.mark.parametrize(
    ("keywords", "when", "options", "expected"),
    [
        (
            {"serial": 2, "vars": {"nodecare_nodes": "{{ inventory_hostname }}", "nodecare_max_unavailable": 2}},
            True,
            [],
            ["w1 w1 w2", "w2 w1 w2", "w3 w3"],
        ),
        ({"serial": 1, "vars": {"nodecare_drain_timeout": ""}}, True, ["--limit", "w1,w2"], ["w1 w1", "w2 w2"]),
        ({"serial": 1, "vars": {"nodecare_nodes": "w1,w3"}}, True, [], ["w1 w1", "w2", "w3 w3"]),
        (
            {"vars": {"nodecare_nodes": "{{ inventory_hostname }}"}},
            "inventory_hostname == 'w2'",
            [],
            ["w1 w2", "w2 w2", "w3 w2"],
        ),
    ],
    ids=["each host names itself", "a limit", "one list for all batches", "a condition"],
)
def test_a_role_works_on_the_hosts_of_its_batch(cluster, keywords, when, options, expected):
    look, seen = cordons_seen(cluster)
    drain = {"ansible.builtin.import_role": {"name": "nodecare.core.drain_nodes"}, "when": when}
    cluster.playbook(
        play(drain, look, role("release_nodes", when=when), **keywords), options=[*inventory(cluster), *options]
    )
    assert seen() == expected and not out_of_service(cluster)


def test_a_repair_in_batches_leaves_the_other_batches_nodes_alone(uncordoned):
    look, seen = cordons_seen(uncordoned)
    uncordoned.playbook(play(role("fix_drains"), look, serial=2), options=inventory(uncordoned))
    assert seen() == ["w1 w1 w2", "w2 w1 w2", "w3 w1 w2 w3"]


def test_a_request_that_is_too_large_is_refused_whole_and_a_selector_says_what_it_left(cluster):
    for number in range(6):
        cluster.create(pod(f"web-{number}", "w1"))
    refused = cluster.playbook("drain_nodes", variables={"nodecare_nodes": "w1,w2"}, fails=True)
    assert "raise nodecare_max_unavailable" in refused.report["failures"][0] and not cluster.writes()
    assert results(refused) == {"w1": "not_begun", "w2": "not_begun"}

    partly = cluster.playbook("drain_nodes", variables={"nodecare_nodes": "w1", "nodecare_pod_selectors": "app=wbe"})
    assert results(partly) == {"w1": "partial"} and "leaves 6 pods running" in partly.stderr
    assert "DRAINED" not in partly.output and "match nothing on w1" in partly.output

    (note,) = cluster.diagnose("drain")["findings"]
    assert (note["id"], note["subject"]["name"]) == ("drain-maintenance-cordon", "w1")
    silent = {"conditions": [{"type": "Ready", "status": "Unknown"}]}
    cluster.patch(NODE, "w1", {"status": silent}, subresource="status")
    released = cluster.playbook("release_nodes", options=shlex.split(note["remedy"]["command"])[2:])
    assert "WARNING  w1: It is not Ready" in released.stderr and released.ids("fixed") == ["drain-maintenance-cordon"]


def test_the_cluster_s_text_cannot_steer_the_terminal_or_forge_a_line(uncordoned):
    forged = "x\nFIXED    drain-uncordoned: w9\x1b[2J"
    record = json.dumps({"version": 1, "owner": forged, "reason": forged, "time": "2026-01-05T09:00:00Z"})
    annotations = {"nodecare.core/cordon": record, f"{MCO}reason": forged}
    uncordoned.patch(
        NODE, "spare", {"metadata": {"annotations": annotations}, "spec": {"unschedulable": True}}, manager="nodecare"
    )
    lift = {"nodecare.core.node_cordon": {"name": "spare", "state": "uncordoned", "owner": "me"}}
    output = uncordoned.playbook([lift, role("diagnose")]).output
    assert "w9" in output and "\x1b" not in output and "\nFIXED" not in output


@pytest.mark.parametrize("source", ["a file", "groups", "a play"])
def test_the_command_for_one_drift_works_when_pasted_and_does_no_more(lab, source):
    hugepages.stage_pool(lab)
    entries = [
        {"name": f"60-{word}", "pool": hugepages.POOL, "arguments": [word], "wait": False}
        for word in ("nosmt", "quiet")
    ]
    desired, folder = {"nodecare_pool_kernel_arguments": entries}, lab.new_folder()
    gate = {"nodecare_fail_on": "drift", "nodecare_areas": "hugepages"}
    if source == "a file":
        found = lab.playbook("diagnose", variables={**desired, **gate}, fails=True)
    elif source == "groups":
        hosts = {"infra1": {"ansible_connection": "none"}}
        hosts |= {
            f"infra{2 + n}": {**hosts["infra1"], "nodecare_pool_kernel_arguments": [one]}
            for n, one in enumerate(entries)
        }
        found = lab.playbook("diagnose", hosts=hosts, variables=gate, fails=True)
    else:
        found = lab.playbook(play(role("diagnose"), hosts="localhost", vars={**desired, **gate}), fails=True)
    first, second = (one for one in found.report["findings"] if one["drift"])
    environment = found.environment
    pasted = subprocess.run(
        first["remedy"]["command"],
        shell=True,
        env=environment,
        cwd=folder,
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
    )
    names = {config["metadata"]["name"] for config in lab.list(hugepages.MACHINE_CONFIG)}
    assert first["subject"]["name"] in names and second["subject"]["name"] not in names, pasted.stdout + pasted.stderr
