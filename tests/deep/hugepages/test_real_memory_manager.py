"""A real kubelet under the Static policy. Its page counters are plain files, so the machine's own never change."""

import json
from pathlib import Path

from tests.lab.processes import eventually
from tests.lab.running import run_module

STATE = "/var/lib/kubelet/memory_manager_state"
STATIC = {
    "memoryManagerPolicy": "Static",
    "reservedMemory": [{"numaNode": 0, "limits": {"memory": "1Mi"}}],
    "topologyManagerPolicy": "single-numa-node",
}
REFUSAL = "static-memory-manager"


def test_the_refused_steps_are_those_that_stop_the_kubelet(new_real_node):
    with new_real_node(settings=STATIC) as node:
        for number, counter in enumerate(Path("/sys/devices/system/node").glob("node*/hugepages/*/nr_hugepages")):
            (node.folder / f"counter-{number}").write_text(counter.read_text())
            node.run("mount", "--bind", node.folder / f"counter-{number}", counter)
        root = str(node.path("/"))
        pages = {"root": root, "size": "2M", "per_node": {0: 8}}

        def numa_facts():
            return run_module("numa_facts", root=root)["ansible_facts"]["nodecare_numa"]

        facts, recorded = numa_facts(), json.loads(node.path(STATE).read_text())["machineState"]["0"]["memoryMap"]
        assert (facts["kubelet"]["memory_policy"], facts["stale_state"]) == ("Static", [])
        assert {one["resource"]: one["free_kb"] * 1024 for one in facts["nodes"][0]["bookings"]} == {
            resource: table["free"] for resource, table in recorded.items()
        }
        assert run_module("node_hugepages", **pages, fails=True)["refusal"] == REFUSAL

        run_module("node_hugepages", **pages, override=[REFUSAL])
        assert [state["file"] for state in numa_facts()["stale_state"]] == [STATE]
        play = {"hosts": "all", "gather_facts": False, "tasks": [{"nodecare.core.node_restart": {"target": "kubelet"}}]}
        assert REFUSAL in node.lab.playbook([play], hosts={node.name: node.variables()}, fails=True).output

        node.run("systemctl", "restart", "kubelet")
        eventually(lambda: "the expected machine state is different from the real one" in node.log(), 120)
        node.path(STATE).unlink()
        eventually(
            lambda: (
                node.path(STATE).exists()
                and any(one["total_kb"] == 8 * 2048 for one in numa_facts()["nodes"][0]["bookings"])
            ),
            120,
        )
        assert numa_facts()["stale_state"] == []
