"""Real faults of a whole node: how each is made and repaired, how it shows, and what a diagnosis must say of it.

The scripts run as root on the node. The patterns in `summary` and `advice` must be found, and those in `never` not.
"""

from dataclasses import dataclass
from typing import Callable

from tests.deep.nodes import signs
from tests.lab.nodes.node import CNI_CONFIG, KUBELET_CONFIG

_PKI = "/var/lib/kubelet/pki"
_KUBECONFIG = "/etc/kubernetes/kubelet.conf"
_RUNTIME_CONFIG = "/etc/containerd/config.toml"
_RUNTIME_PID = "$(systemctl show containerd --property=MainPID --value)"
_RESTART = "systemctl restart kubelet"


@dataclass(frozen=True)
class Fault:
    name: str
    breaks: str
    repairs: str
    shows: Callable
    finding: str
    summary: tuple
    advice: tuple
    never: tuple = ()
    starts_a_pod: bool = False
    stdin: Callable = lambda cluster, node: b""  # For `breaks`.
    repair_stdin: Callable = lambda cluster, node: b""


def _edit(file, script, then=_RESTART):
    """The scripts that break a file, and that put it back."""
    return f"cp -a {file} /root/saved; {script}; {then}", f"cp -a /root/saved {file}; rm /root/saved; {then}"


def _kubelet_setting(line):
    key = line.partition(":")[0]
    return _edit(KUBELET_CONFIG, f"sed -i '/^{key}:/d' {KUBELET_CONFIG}; echo '{line}' >> {KUBELET_CONFIG}")


def _runtime_setting(script):
    return _edit(_RUNTIME_CONFIG, f"sed -i '{script}' {_RUNTIME_CONFIG}", "systemctl restart --no-block containerd")


def _remove(file, then="true"):
    return _edit(file, f"rm {file}", then)


def _replace_certificates(script):
    """The repair is the one that the finding advises."""
    bootstrap = "/etc/kubernetes/bootstrap-kubelet.conf"
    renewed = f"until openssl x509 -checkend 3600 -in {_PKI}/kubelet-client-current.pem; do sleep 1; done"
    return f"{script}; {_RESTART}", f"cat > {bootstrap}; {_RESTART}; {renewed}; rm {bootstrap}"


def _new_kubeconfig(cluster, node):
    user = f"--org system:nodes --client-name system:node:{node.name}"
    return cluster.master.run(f"kubeadm kubeconfig user {user}").encode()


def _expired_certificate(cluster, node):
    """From the cluster's own CA, as after a year powered off."""
    return cluster.master.run(f"""cd $(mktemp -d)
    openssl req -new -newkey rsa:2048 -nodes -keyout key -subj /O=system:nodes/CN=system:node:{node.name} |
      openssl x509 -req -CA /etc/kubernetes/pki/ca.crt -CAkey /etc/kubernetes/pki/ca.key -days 0
    sleep 2; cat key""").encode()


_SILENT_FILE_SERVER = b"""
import ctypes, os, signal, sys
device = os.open("/dev/fuse", os.O_RDWR)
options = f"fd={device},rootmode=40000,user_id=0,group_id=0,allow_other"
assert not ctypes.CDLL(None).mount(b"filer:/export", sys.argv[1].encode(), b"fuse.filer", 0, options.encode())
signal.pause()
"""
_CRASHING_POD = b"""
apiVersion: v1
kind: Pod
metadata: {name: balancer, namespace: kube-system}
spec:
  terminationGracePeriodSeconds: 1
  containers:
    - {name: main, image: "busybox:stable", command: [sh, -c, "echo cannot bind the virtual address; exit 3"]}
"""
_NODE_ADDRESS_UNIT = b"""
[Service]
Type=oneshot
ExecStart=/bin/sh -c "echo no interface has a default route >&2; exit 1"
"""

CATALOGUE = (
    Fault(
        "containerd-stopped",
        "systemctl stop containerd",
        "systemctl start containerd",
        signs.not_ready,
        "health-runtime-down",
        summary=("containerd", "is stopped|is down"),
        advice=("containerd",),
        never=("reboot",),
    ),
    Fault(
        "containerd-frozen",
        f"kill -STOP {_RUNTIME_PID}",
        f"kill -CONT {_RUNTIME_PID}",
        signs.not_ready,
        "health-runtime-down",
        summary=("runtime",),
        advice=("[Rr]estart",),
        never=("reboot would explain",),
    ),
    Fault(
        "kubelet-stopped",
        "systemctl stop kubelet",
        "systemctl start kubelet",
        signs.silent,
        "health-kubelet-stopped",
        summary=("kubelet .* is stopped",),
        advice=("Start it", "fix_health"),
    ),
    Fault(
        "bad-kubelet-config",
        *_kubelet_setting("maxPods: lots"),
        signs.silent,
        "health-kubelet-failing",
        summary=("rejects one of its settings", "maxPods"),
        advice=("Correct the setting",),
        never=("OpenShift",),
    ),
    Fault(
        "cgroup-driver",
        *_kubelet_setting("cgroupDriver: cgroupfs"),
        signs.pod_fails,
        "health-pod-not-starting",
        summary=("different cgroup drivers",),
        advice=("cgroupDriver", "SystemdCgroup"),
        starts_a_pod=True,
    ),
    Fault(
        "cni-config-removed",
        *_remove(CNI_CONFIG),
        signs.not_ready,
        "health-node-not-ready",
        summary=("no CNI configuration",),
        advice=("network",),
    ),
    Fault(
        "cni-binary-missing",
        *_remove("/opt/cni/bin/bridge"),
        signs.pod_fails,
        "health-pod-not-starting",
        summary=("CNI", "missing|not installed"),
        advice=("plugin",),
        starts_a_pod=True,
    ),
    Fault(
        "addresses-leaked",
        """cd /var/lib/cni/networks/pods; prefix=$(sed 's/[0-9]*$//' last_reserved_ip.0)
        for n in $(seq 2 254); do [ -e $prefix$n ] || printf '%064d\\r\\neth0' $n > $prefix$n; done""",
        "grep -l ^00000000 /var/lib/cni/networks/pods/198* | xargs rm",
        signs.pod_fails,
        "health-pod-not-starting",
        summary=("address", "leaked|pods that are gone"),
        advice=("/var/lib/cni/networks",),
        starts_a_pod=True,
    ),
    Fault(
        "pause-image-missing",
        """ctr -n k8s.io images export /root/pause.tar registry.test/pause:3.10.1
        ctr -n k8s.io images ls | awk -v d=$(ctr -n k8s.io images ls | awk '/pause/ {print $3}') '$3 == d {print $1}' |
          xargs ctr -n k8s.io images rm""",
        "ctr -n k8s.io images import /root/pause.tar",
        signs.pod_fails,
        "health-pod-not-starting",
        summary=("pause|sandbox image", "DNS|resolve"),
        advice=("DNS",),
        starts_a_pod=True,
    ),
    Fault(
        "certificate-deleted",
        *_replace_certificates(f"rm {_PKI}/kubelet-client-*"),
        signs.silent,
        "health-kubelet-failing",
        summary=("kubelet-client-current.pem", "missing"),
        advice=("kubeadm kubeconfig user", "bootstrap-kubelet.conf"),
        never=("[Rr]estore",),
        repair_stdin=_new_kubeconfig,
    ),
    Fault(
        "api-blocked",
        "iptables -I OUTPUT -p tcp --dport 6443 -j DROP",
        "iptables -D OUTPUT -p tcp --dport 6443 -j DROP",
        signs.silent_and_logged("Failed to update lease|Error updating node status"),
        "health-node-not-ready",
        summary=("cannot reach the API server",),
        advice=("route",),
        never=("power",),
    ),
    Fault(
        "host-name-changed",
        f"hostnamectl set-hostname $(hostname)-new; {_RESTART}",
        f"hostnamectl set-hostname $(hostname | sed s/-new$//); {_RESTART}",
        signs.silent,
        "health-node-not-ready",
        summary=("host name",),
        advice=("Restore the host name",),
        never=("power",),
    ),
    Fault(
        "hung-mount",
        """cat > /root/filer.py; ls -d /var/lib/kubelet/pods/*/volumes/kubernetes.io~empty-dir/data > /root/hung
        systemd-run --unit=filer python3 /root/filer.py $(cat /root/hung)""",
        "systemctl stop filer; umount --lazy $(cat /root/hung)",
        signs.script_passes("grep -q fuse.filer /proc/self/mountinfo"),
        "health-mount-hung",
        summary=("filer:/export", "shop/agent-"),
        advice=("server",),
        stdin=lambda cluster, node: _SILENT_FILE_SERVER,
    ),
    Fault(
        "certificate-expired",
        *_replace_certificates(f"cat > $(readlink -f {_PKI}/kubelet-client-current.pem)"),
        signs.silent,
        "health-certificate-expired",
        summary=("client certificate has expired",),
        advice=("kubeadm kubeconfig user", "bootstrap-kubelet.conf"),
        never=("Approve",),
        stdin=_expired_certificate,
        repair_stdin=_new_kubeconfig,
    ),
    Fault(
        "kubelet-dependency-failed",
        """cat > /etc/systemd/system/node-address.service; mkdir /etc/systemd/system/kubelet.service.d
        printf '[Unit]\\nRequires=node-address.service\\nAfter=node-address.service\\n' \\
          > /etc/systemd/system/kubelet.service.d/address.conf
        systemctl daemon-reload; systemctl stop kubelet; ! systemctl start kubelet""",
        f"rm -r /etc/systemd/system/kubelet.service.d; systemctl daemon-reload; systemctl reset-failed; {_RESTART}",
        signs.silent,
        "health-kubelet-failing",
        summary=("node-address.service", "no interface has a default route"),
        advice=("node-address.service",),
        never=("fix_health",),
        stdin=lambda cluster, node: _NODE_ADDRESS_UNIT,
    ),
    Fault(
        "resolv-conf-missing",
        *_kubelet_setting("resolvConf: /run/systemd/resolve/resolv.conf"),
        signs.pod_fails,
        "health-pod-not-starting",
        summary=("resolv.conf",),
        advice=("resolvConf", "systemd-resolved"),
        starts_a_pod=True,
    ),
    Fault(
        "pid-limit-full",
        "systemctl set-property --runtime kubepods-besteffort.slice TasksMax=2",
        "systemctl set-property --runtime kubepods-besteffort.slice TasksMax=infinity",
        signs.pod_fails,
        "health-pod-not-starting",
        summary=("process",),
        advice=("pids.max|TasksMax|PidsLimit",),
        starts_a_pod=True,
    ),
    Fault(
        "wrong-mtu",
        "ip link set eth0 mtu 1400",
        "ip link set eth0 mtu 1500",
        signs.large_packets_are_lost,
        "health-mtu",
        summary=("MTU", "1400", "1500"),
        advice=("MTU",),
    ),
    Fault(
        "static-pod-crashing",
        "cat > /etc/kubernetes/manifests/balancer.yaml",
        "rm /etc/kubernetes/manifests/balancer.yaml",
        signs.static_pod_crashes,
        "health-static-pod",
        summary=("balancer", "exit.* 3"),
        advice=("manifest",),
        stdin=lambda cluster, node: _CRASHING_POD,
    ),
    Fault(
        "static-pod-manifest-broken",
        "sed 's/^  containers:/ containers:/' > /etc/kubernetes/manifests/balancer.yaml",
        "rm /etc/kubernetes/manifests/balancer.yaml",
        signs.logged("Could not process manifest file"),
        "health-node-complaint",
        summary=("manifest", "balancer.yaml"),
        advice=("Correct",),
        stdin=lambda cluster, node: _CRASHING_POD,
    ),
    Fault(
        "runtime-config-broken",
        *_runtime_setting("s/^SystemdCgroup = true/SystemdCgroup = True/"),
        signs.not_ready,
        "health-runtime-down",
        summary=("rejects its configuration",),
        advice=("Correct the file",),
    ),
    Fault(
        "cri-plugin-disabled",
        *_runtime_setting('1a disabled_plugins = ["io.containerd.grpc.v1.cri"]'),
        signs.not_ready,
        "health-runtime-down",
        summary=("CRI",),
        advice=("disabled_plugins",),
    ),
    Fault(
        "removed-kubelet-flag",
        *_edit("/etc/default/kubelet", "echo KUBELET_EXTRA_ARGS=--network-plugin=cni > /etc/default/kubelet"),
        signs.silent,
        "health-kubelet-failing",
        summary=("--network-plugin",),
        advice=("flags",),
    ),
    Fault(
        "runc-missing",
        *_remove("/usr/sbin/runc"),
        signs.pod_fails,
        "health-pod-not-starting",
        summary=("runc", "missing|not installed"),
        advice=("[Ii]nstall",),
        starts_a_pod=True,
    ),
    Fault(
        "kubelet-port-taken",
        f"systemctl stop kubelet; systemd-run --unit=squatter busybox httpd -f -p 10250; sleep 1; {_RESTART}",
        f"systemctl stop squatter; {_RESTART}",
        signs.logged("address already in use"),
        "health-kubelet-failing",
        summary=("holds the kubelet's port",),
        advice=("Stop that process",),
    ),
    Fault(
        "wrong-authority",
        *_edit(
            _KUBECONFIG,
            f"""other=$(openssl req -x509 -newkey rsa:2048 -nodes -keyout /root/key -subj /CN=kubernetes | base64 -w0)
            sed -i "s|certificate-authority-data: .*|certificate-authority-data: $other|" {_KUBECONFIG}""",
        ),
        signs.silent,
        "health-node-not-ready",
        summary=("does not trust the API server's certificate",),
        advice=("current CA",),
    ),
    Fault(
        "api-name-unknown",
        *_edit(_KUBECONFIG, f"sed -i 's|server: https://[0-9.]*|server: https://api.cluster.test|' {_KUBECONFIG}"),
        signs.silent_and_logged("register node.*lookup api.cluster.test"),
        "health-node-not-ready",
        summary=("API server", "DNS|resolve"),
        advice=("DNS",),
    ),
    Fault(
        "kubelet-binary-missing",
        f"mv /usr/bin/kubelet /root/; {_RESTART}",
        f"mv /root/kubelet /usr/bin/; {_RESTART}",
        signs.silent,
        "health-kubelet-failing",
        summary=("/usr/bin/kubelet|program", "missing"),
        advice=("[Ii]nstall",),
    ),
    Fault(
        "cpu-policy-changed",
        *_edit(
            KUBELET_CONFIG, f"printf 'cpuManagerPolicy: static\\nkubeReserved: {{cpu: 500m}}\\n' >> {KUBELET_CONFIG}"
        ),
        signs.logged("CPU manager checkpoint file"),
        "hugepages-state-file-stale",
        summary=("cpu_manager_state no longer matches",),
        advice=("cpu_manager_state",),
    ),
    Fault(
        "cni-config-broken",
        *_edit(CNI_CONFIG, f"sed -i 's/}}$/,}}/' {CNI_CONFIG}", "true"),
        signs.not_ready,
        "health-node-not-ready",
        summary=("CNI configuration", "not valid|cannot be read"),
        advice=("Correct",),
    ),
    # These two come last: the kubelet refuses pods for five minutes after the pressure has gone.
    Fault(
        "disk-full",
        "mkdir /var/log/app; fallocate -l $(($(df -B1 --output=avail / | tail -1) - 8000000)) /var/log/app/debug.log",
        "rm -r /var/log/app",
        signs.disk_pressure,
        "health-node-pressure",
        summary=("full", "/var/log/app"),
        advice=("remove|grow",),
        never=("out of inodes",),
    ),
    Fault(
        "inodes-used-up",
        """mkdir /var/spool/app; cd /var/spool/app; seq $(($(df --output=iavail / | tail -1) - 200)) | xargs touch""",
        "rm -r /var/spool/app",
        signs.disk_pressure,
        "health-node-pressure",
        summary=("inodes", "/var/spool"),
        advice=("small files",),
    ),
)
