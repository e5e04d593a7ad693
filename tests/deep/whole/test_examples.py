"""Each module's EXAMPLES, in check mode, against all the incidents at once."""

import sys

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._ansible.cluster_module import ClusterModule

from tests.lab.incidents import all_incidents, hugepages, stage_together, startup
from tests.lab.kinds import NODE
from tests.lab.manual import public_modules
from tests.lab.objects import node
from tests.lab.running import run_module
from tests.lab.standins.sick_host import SickHost

MODULES = public_modules()
ON_THE_CLUSTER = [name for name, module in MODULES.items() if isinstance(module.MODULE, ClusterModule)]
ON_A_NODE = [name for name in MODULES if name not in ON_THE_CLUSTER]


def examples(name):
    """A failure is printed, and the other modules still get their turn."""
    note = {"debug": {"msg": f"EXAMPLE FAILED in {name}: {{{{ ansible_failed_result.msg }}}}"}}
    return {"block": yaml.safe_load(MODULES[name].EXAMPLES), "rescue": [note]}


def run(lab, plays, hosts):
    lab.forget_requests()
    played = lab.playbook(
        [{"gather_facts": False, **play} for play in plays], hosts=hosts, options=["--check", "--diff"]
    )
    assert [line for line in played.stdout.splitlines() if '"msg": "EXAMPLE FAILED' in line] == []
    assert played.changed and not lab.writes()


@pytest.mark.parametrize("connection", ["local", "bastion"])
def test_cluster_modules(lab, connection):
    stage_together(lab, all_incidents())
    hugepages.stage_profile(lab)
    # A pool with a node that is not Ready takes no new config.
    lab.patch(NODE, hugepages.BROKEN, {"status": node(hugepages.BROKEN)["status"]}, subresource="status")
    hosts = {
        "runner": {"ansible_connection": connection, "ansible_python_interpreter": sys.executable},
        "cnf1": run_module("numa_facts", root=str(lab.tuned_hosts["cnf1"].root))["ansible_facts"],
    }
    run(lab, [{"hosts": "runner", "tasks": list(map(examples, ON_THE_CLUSTER))}], hosts)


def test_node_modules(lab):
    hosts = stage_together(lab, all_incidents())
    defaults = {f"nodecare.core.{name}": {"root": "{{ nodecare_root }}"} for name in ON_A_NODE}
    sick = SickHost(lab.new_folder())
    sick.set_rendered("rendered-worker-1", {"path": "/etc/chrony.conf", "contents": {"source": "data:,pool"}})
    hosts["sick"], about_health = sick.variables(), {"node_kubelet_start", "node_managed_file"}
    about_pods = {"mount_pressure_facts", "node_stale_mounts", "pod_startup_facts", "node_kubelet_config"}
    the_rest = {*ON_A_NODE} - about_pods - about_health
    plays = [
        {"hosts": host, "module_defaults": defaults, "tasks": list(map(examples, sorted(names)))}
        for host, names in ((startup.SLOW, about_pods), ("sick", about_health), (hugepages.BROKEN, the_rest))
    ]
    run(lab, plays, hosts)
