"""The incident's lock-out and its repair, on a real API server of its time."""

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab import objects
from tests.lab.api import Rejected
from tests.lab.binaries import conda_programs
from tests.lab.control_plane import ControlPlane
from tests.lab.lab import Lab


class OldApiServer(ControlPlane):
    """Without the controllers and the scheduler, which in 1.18 would listen on every address."""

    def __init__(self, folder):
        super().__init__(folder, ["--insecure-port=0"])
        self.programs = conda_programs("kubernetes-server=1.18.8", "etcd")

    def _start(self, program, *flags):
        if program in ("etcd", "kube-apiserver"):
            super()._start(program, *flags)


def test_removing_the_stale_resource_lets_the_kubelet_report_again():
    lab = Lab()
    lab.control_plane = OldApiServer(lab.folder)
    stale, real = {"hugepages-2Mi": "80Mi"}, {"hugepages-1Gi": "40Gi"}

    def report():
        return lab.patch(NODE, "infra3", {"status": {"capacity": real, "allocatable": real}}, subresource="status")

    with lab:
        lab.create(objects.node("infra3", status={"capacity": stale, "allocatable": stale}))
        with pytest.raises(Rejected, match="may not have pre-allocated hugepages for multiple page sizes"):
            report()
        assert lab.run("node_resources", name="infra3", absent_resources=list(stale))["changed"]
        assert report()["status"]["capacity"]["hugepages-1Gi"] == "40Gi"
