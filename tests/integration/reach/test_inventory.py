import json
import subprocess

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab import crds
from tests.lab.draining import cordoned, in_update, timed_out
from tests.lab.objects import node, pool
from tests.lab.running import PROGRAMS, ansible_environment

MACHINE = crds.Crd("Machine", "machine.openshift.io", "v1beta1", namespaced=True)


@pytest.fixture
def cluster(lab):
    lab.install(crds.MACHINE_CONFIG_POOL, MACHINE)
    for name in ("master", "worker", "gpu"):
        lab.create(pool(name))
    owner = {"apiVersion": "machine.openshift.io/v1beta1", "kind": "MachineSet", "name": "gpu-a", "uid": "1"}
    metadata = {"name": "m", "namespace": "machines", "ownerReferences": [{**owner, "controller": True}]}
    lab.create({"apiVersion": owner["apiVersion"], "kind": "Machine", "metadata": metadata, "spec": {}})
    addresses = [{"type": "ExternalIP", "address": "127.0.0.8"}, {"type": "InternalIP", "address": "127.0.0.9"}]
    lab.create(
        node(
            "g1",
            roles=("worker", "gpu"),
            labels={"topology.kubernetes.io/zone": "eu-1a"},
            metadata={"annotations": {"machine.openshift.io/machine": "machines/m", "note": "{{ 6 * 7 }}"}},
            status={"addresses": addresses, "nodeInfo": {"osImage": "Red Hat Enterprise Linux CoreOS 9.6"}},
        )
    )
    lab.create(node("w1", **in_update("draining", cordoned=True)))
    lab.create(node("m1", roles=("master",), ready="False"))
    return lab


def source(folder, **options):
    (folder / "cluster.yml").write_text(yaml.safe_dump({"plugin": "nodecare.core.nodes", **options}))
    return folder / "cluster.yml"


def inventory(lab, path, *options, **login):
    environment = ansible_environment(path.parent, **lab.environment(**login))
    command = [PROGRAMS / "ansible-inventory", "-i", path, "--list", *options]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    listed = json.loads(done.stdout, object_hook=lambda value: value.get("__ansible_unsafe", value))
    groups = {name: sorted(group["hosts"]) for name, group in listed.items() if "hosts" in group}
    return groups, listed["_meta"]["hostvars"], " ".join(done.stderr.split())


def test_groups_and_variables(cluster, tmp_path):
    groups, hosts, _warnings = inventory(cluster, source(tmp_path))
    assert groups == {
        "nodes": ["g1", "m1", "w1"],
        "role_worker": ["g1", "w1"],
        **{name: ["g1"] for name in ("role_gpu", "pool_gpu", "machineset_gpu_a", "zone_eu_1a", "coreos")},
        **{name: ["w1"] for name in ("pool_worker", "cordoned", "updating")},
        **{name: ["m1"] for name in ("role_master", "pool_master", "not_ready")},
    }
    assert hosts["g1"].items() >= {"ansible_host": "127.0.0.9", "ansible_user": "core", "ansible_become": True}.items()
    assert not {"ansible_user", "ansible_connection"} & set(hosts["w1"])


def test_options(cluster, tmp_path):
    path = source(
        tmp_path,
        label_selectors=["node-role.kubernetes.io/worker", "kubernetes.io/hostname in (g1,m1)"],
        address_type="ExternalIP",
        connection="node_debug",
        compose={"region": "nodecare_zone[:-1]"},
        groups={"healthy": "nodecare_ready"},
        keyed_groups=[{"key": "nodecare_node_info.kubeletVersion", "prefix": "at"}],
    )
    groups, hosts, _warnings = inventory(cluster, path)
    assert groups["nodes"] == groups["healthy"] == groups["at_v1_34_3"] == ["g1"]
    wanted = {"ansible_host": "127.0.0.8", "ansible_connection": "nodecare.core.node_debug", "region": "eu-1"}
    assert hosts["g1"].items() >= wanted.items()


def test_a_cached_inventory_sends_no_request_until_flushed(cluster, tmp_path):
    path = source(tmp_path, cache=True, cache_plugin="jsonfile", cache_connection=str(tmp_path / "cache"))
    first = inventory(cluster, path)
    cluster.delete(NODE, "m1")
    cluster.forget_requests()
    assert inventory(cluster, path) == first and not cluster.requests()


def test_an_account_that_may_only_list_nodes_gets_hosts_and_a_warning(cluster, tmp_path):
    token = cluster.token_allowed({"apiGroups": [""], "resources": ["nodes"], "verbs": ["list"]})
    groups, _hosts, warnings = inventory(cluster, source(tmp_path), api_key=token)
    assert len(groups["nodes"]) == 3 and "No host is grouped by its MachineConfigPool" in warnings


def test_tasks_use_the_inventory_s_login_and_its_text_stays_text(cluster, tmp_path):
    cluster.patch(NODE, "w1", in_update("draining", **timed_out("w1")))
    tasks = [{"debug": {"msg": "{{ hostvars.g1.nodecare_annotations.note }}"}}, {"nodecare.core.cordon_guard": {}}]
    played = cluster.playbook(
        tasks,
        options=["-i", source(tmp_path, **cluster.login()), "-vvvv"],
        environment=dict.fromkeys(cluster.environment(), ""),
    )
    assert '"msg": "{ { 6 * 7 }}"' in played.stdout and cordoned(cluster, "w1")
    assert cluster.login()["api_key"] not in played.output
