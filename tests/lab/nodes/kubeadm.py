"""The control plane of the whole nodes, as kubeadm sets it up, with the lab's users and audit log."""

import json

import yaml

from tests.lab.binaries import NEWEST_KUBERNETES, kubernetes_programs
from tests.lab.control_plane import AUDIT_POLICY, Access

from .images import CONTROL_PLANE, REGISTRY
from .network import SERVICES

_LAB = "/etc/kubernetes/lab"
_CHECKS_THAT_NEED_A_MACHINE = "--ignore-preflight-errors=all"


class Kubeadm(Access):
    def __init__(self, folder, node, version):
        super().__init__(folder, f"https://{node.address}:6443", kubernetes_programs(NEWEST_KUBERNETES))
        self._node, self._version = node, version

    @property
    def audit_log(self):
        return self._node.path(f"{_LAB}/audit.log")

    def start(self):
        node = self._node
        self.folder.mkdir()
        node.load_images(*CONTROL_PLANE)
        node.write("/usr/bin/etcd", (self.programs / "etcd").read_bytes())
        node.write(f"{_LAB}/tokens.csv", self.token_file())
        node.write(
            f"{_LAB}/audit.json", json.dumps({**AUDIT_POLICY, "rules": [{"level": "Metadata", "users": ["nodecare"]}]})
        )
        node.write(f"{_LAB}/kubeadm.yml", yaml.safe_dump_all(_configuration(self._version)))
        node.run("chmod +x /usr/bin/etcd; systemctl start etcd")
        node.run(f"kubeadm init --config={_LAB}/kubeadm.yml --skip-phases=addon {_CHECKS_THAT_NEED_A_MACHINE}")
        self.certificate.write_text(node.run("cat /etc/kubernetes/pki/ca.crt"))

    def stop(self):
        """It ends with its node."""

    def join_command(self):
        return f"{self._node.run('kubeadm token create --print-join-command').strip()} {_CHECKS_THAT_NEED_A_MACHINE}"


def _configuration(version):
    def flags(values):
        return [{"name": name, "value": value} for name, value in values.items()]

    server = {
        "token-auth-file": f"{_LAB}/tokens.csv",
        "audit-policy-file": f"{_LAB}/audit.json",
        "audit-log-path": f"{_LAB}/audit.log",
    }
    cluster = {
        "apiVersion": "kubeadm.k8s.io/v1beta4",
        "kind": "ClusterConfiguration",
        "kubernetesVersion": f"v{version}",
        "imageRepository": REGISTRY,
        "networking": {"serviceSubnet": SERVICES},
        "etcd": {"external": {"endpoints": ["http://127.0.0.1:2379"]}},
        "apiServer": {
            "extraArgs": flags(server),
            "extraVolumes": [{"name": "lab", "hostPath": _LAB, "mountPath": _LAB}],
        },
        # A silent node is noticed in half of the usual time, and its Lease is renewed twice as often.
        "controllerManager": {"extraArgs": flags({"leader-elect": "false", "node-monitor-grace-period": "25s"})},
        "scheduler": {"extraArgs": flags({"leader-elect": "false"})},
    }
    kubelet = {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "featureGates": {"KubeletInUserNamespace": True},
        "failSwapOn": False,  # The swap would be this machine's.
        "nodeLeaseDurationSeconds": 20,
        "runtimeRequestTimeout": "30s",  # A frozen runtime would show only after two minutes.
    }
    return [cluster, kubelet]
