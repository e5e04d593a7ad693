# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: node_debug
short_description: Run tasks on a Node through a privileged pod
version_added: 0.1.0
author: nodecare contributors (!UNKNOWN)
description:
  - Like C(oc debug node), with no SSH and no C(oc). Tasks run as root in the host's own namespaces.
  - A run has one pod on each node, which is removed when the run ends and expires if the run is killed.
  - A command outlives a restart of the kubelet, and its result is collected afterwards. A reboot ends the pod, and the
    next task starts another.
  - It logs in as the modules do, with the C(K8S_AUTH_) variables, a kubeconfig, or the login of the inventory plugin.
requirements:
  - websocket-client >= 1.6
options:
  node:
    description: The Node's name, short name or address.
    type: str
    vars:
      - name: inventory_hostname
      - name: ansible_host
      - name: nodecare_node_name
  namespace:
    description: Where the pod is made. It must admit privileged pods.
    type: str
    default: default
    vars:
      - name: nodecare_debug_namespace
    env:
      - name: NODECARE_DEBUG_NAMESPACE
  image:
    description:
      - The pod's image, which needs C(sh), C(chroot) and the basic file tools.
      - By default that of OpenShift's machine-config-daemon, which every node already has, else that of the image
        stream C(openshift/tools), else C(busybox:stable).
    type: str
    vars:
      - name: nodecare_debug_image
    env:
      - name: NODECARE_DEBUG_IMAGE
  start_timeout:
    description: Seconds to wait for the pod to start, or for the kubelet to come back.
    type: int
    default: 90
    vars:
      - name: nodecare_debug_start_timeout
  lifetime:
    description: Seconds after which the pod ends by itself. A single task can count on half of this.
    type: int
    default: 3600
    vars:
      - name: nodecare_debug_lifetime
  kubeconfig:
    description: The path of a kubeconfig, or its content.
    type: raw
    vars:
      - name: nodecare_kubeconfig
  context:
    description: The kubeconfig's context.
    type: str
    vars:
      - name: nodecare_context
  cluster_id:
    description: No pod is made unless the cluster has this id.
    type: str
    vars:
      - name: nodecare_cluster_id
  inventory:
    description: Set by the inventory plugin, to say which cluster the host is from.
    type: dict
    vars:
      - name: nodecare_inventory
  pipelining:
    description: Whether modules are sent on stdin instead of being copied first.
    type: bool
    default: true
    vars:
      - name: ansible_pipelining
"""

import contextlib
import itertools
import shlex
from collections.abc import Iterator

from ansible.errors import AnsibleConnectionFailure, AnsibleError, AnsibleFileNotFound
from ansible.plugins.connection import ConnectionBase

from ..module_utils._kube.run import ClusterRun
from ..module_utils._model.errors import NodecareError
from ..plugin_utils._controller import plain
from ..plugin_utils._debug.cleanup import arrange_cleanup
from ..plugin_utils._debug.pod import PodSettings, find_node, running_pod
from ..plugin_utils._debug.shell import run_on_host
from ..plugin_utils._login import with_inventory_login
from ..plugin_utils._playbook_process import RUN_TOKEN

# A file passes through the pod's shared memory, of which there are 64 MiB.
_PIECE_BYTES = 8 * 2**20


class Connection(ConnectionBase):
    transport = "nodecare.core.node_debug"
    has_pipelining = True
    default_user = "root"
    _connected: bool

    def _connect(self) -> Connection:
        if self._connected:
            return self
        named = {name: plain(self.get_option(name)) for name in ("kubeconfig", "context", "cluster_id")}
        login = with_inventory_login(named, plain(self.get_option("inventory")))
        settings = PodSettings(
            RUN_TOKEN,
            str(self.get_option("namespace") or "default"),
            plain(self.get_option("image")),
            self.get_option("lifetime"),
            self.get_option("start_timeout"),
        )
        with self._unreachable_on_error():
            self._client = ClusterRun(login, False).client
            node = find_node(self._client, str(self.get_option("node")))
            arrange_cleanup(login, self._client.transport.host, settings.namespace)
            self._pod = running_pod(self._client, node, settings)
        self._connected = True
        return self

    def exec_command(self, cmd: str, in_data: bytes | None = None, sudoable: bool = True) -> tuple[int, bytes, bytes]:
        self._connect()
        with self._unreachable_on_error():
            command = cmd.encode(errors="surrogateescape")
            done = run_on_host(self._client, self._pod, command, in_data or b"", self.get_option("start_timeout"))
        return done.status, done.stdout, done.stderr

    def put_file(self, in_path: str, out_path: str) -> None:
        try:
            with open(in_path, "rb") as file:
                self._transfer(f"cat >{shlex.quote(out_path)}", file.read(_PIECE_BYTES))
                while piece := file.read(_PIECE_BYTES):
                    self._transfer(f"cat >>{shlex.quote(out_path)}", piece)
        except FileNotFoundError:
            raise AnsibleFileNotFound(f"There is no file {in_path} to send.") from None

    def fetch_file(self, in_path: str, out_path: str) -> None:
        reads = (
            f"dd if={shlex.quote(in_path)} bs={_PIECE_BYTES} skip={n} count=1 iflag=fullblock"
            for n in itertools.count()
        )
        piece = self._transfer(next(reads))
        with open(out_path, "wb") as file:
            while file.write(piece) == _PIECE_BYTES:
                piece = self._transfer(next(reads))

    def reset(self) -> None:
        self.close()

    def close(self) -> None:
        if self._connected:
            self._client.transport.close()
        self._connected = False

    def _transfer(self, command: str, content: bytes = b"") -> bytes:
        status, stdout, stderr = self.exec_command(command, content)
        if status:
            raise AnsibleError(f"Could not copy the file: {stderr.decode(errors='replace').strip()}")
        return stdout

    @contextlib.contextmanager
    def _unreachable_on_error(self) -> Iterator[None]:
        try:
            yield
        except NodecareError as error:
            self.close()
            raise AnsibleConnectionFailure(str(error)) from None
