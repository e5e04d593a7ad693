import threading

from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab import crds
from tests.lab.draining import add_budget, add_vm, cordon, deploy_on, in_update
from tests.lab.objects import node
from tests.lab.running import faults_in


def test_a_fresh_request_gets_a_second_look(lab):
    for name in ("prompt", "never"):
        lab.create(node(name, **in_update("draining")))
    threading.Timer(1, cordon, (lab, "prompt")).start()
    assert faults_in(lab.diagnose("drain")) == {("drain-uncordoned", "never")}


def test_the_real_budget_and_a_stuck_vm_are_named(lab, kubelet):
    deploy_on(lab, "a", "db", 1, "StatefulSet")
    add_budget(lab, "db", maxUnavailable=0)
    add_vm(lab, "vm", "a", "LiveMigrate", False)
    lab.patch(NODE, "a", in_update("draining", cordoned=True))
    (finding,) = lab.diagnose("drain")["findings"]
    assert finding["id"] == "drain-blocked"
    assert (
        "shop/db-0: the disruption budget shop/db (maxUnavailable 0) can never allow an eviction"
        in finding["evidence"][0]
    )
    assert "virt-launcher-vm" in " ".join(finding["evidence"][1:])


def test_plain_kubernetes_is_healthy_and_says_what_it_lacks(lab, kubelet):
    lab.uninstall(*lab.crds)
    result = lab.diagnose()
    assert not result["findings"]
    assert any(crds.MACHINE_CONFIG_POOL.name in gap["reason"] for gap in result["skipped_checks"])
