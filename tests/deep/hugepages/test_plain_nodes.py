"""apply, on nodes that have no Machine Config Operator."""

from tests.lab import objects
from tests.lab.draining import cordoned
from tests.lab.kinds import NODE, POD
from tests.lab.standins import boot_tools
from tests.lab.standins.hugepages_host import G1, MEMORY_MANAGER_STATE, HugepagesHost
from tests.lab.standins.kubelet import Kubelet


def test_a_group_is_brought_to_its_layout_one_node_at_a_time(lab, with_real_grub):
    lab.uninstall(*lab.crds)
    lab.start(Kubelet())
    debian, rhel = HugepagesHost(lab.new_folder()), HugepagesHost(lab.new_folder())
    hosts, out_at_each_reboot = {"debian": with_real_grub(debian), "rhel": boot_tools.install(rhel, "grubby")}, []
    for name, host in hosts.items():
        lab.create(objects.node(name, status=host.status()))
        lab.create(objects.pod(f"app-{name}", name))
        reboot = host.join(lab, name).on_reboot
        host.on_reboot = lambda reboot=reboot: (
            out_at_each_reboot.append([n for n in hosts if cordoned(lab, n)]),
            reboot(),
        )
    hosts["rhel"].run_memory_manager()
    layout = {"nodes": "{{ groups.all }}", "hugepages": {"pages": [{"size": "1Gi", "count": 8}]}}
    own = {"nodecare_node_kernel_arguments": [layout], "nodecare_allow": "reboot", "nodecare_reboot_timeout": 60}
    inventory = {name: host.variables(**own) for name, host in hosts.items()}

    played = lab.playbook("apply", hosts=inventory, variables={"nodecare_areas": "hugepages"})
    assert (played.ids("fixed"), played.ids()) == (["hugepages-node-drift"] * 2, [])
    assert out_at_each_reboot == [["debian"], ["rhel"]] and lab.list(POD) == []
    for name, host in hosts.items():
        assert (host.pages(G1), lab.get(NODE, name)["status"]["capacity"]["hugepages-1Gi"]) == ([2] * 4, "8Gi")
        assert not cordoned(lab, name) and not (host.root / MEMORY_MANAGER_STATE).exists()
