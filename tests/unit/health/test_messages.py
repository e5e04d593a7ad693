"""Text that a person has pasted."""

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.catalogue import CAUSES
from ansible_collections.nodecare.core.plugins.module_utils._domain.causes.quoting import excerpt

from tests.lab.running import run_module
from tests.lab.symptoms import alarms

NODES = "NAME   STATUS     ROLES    AGE   VERSION\nw1     Ready      worker   9d    v1.30.1\n"
DESCRIBED = """Name:               w1
Roles:              worker
Conditions:
  Type                 Status  Reason        Message
  NetworkUnavailable   False   RouteCreated  openshift-sdn cleared kubelet-set NoRouteCreated
  Ready                {ready}
Events:
  Normal   NodeNotReady  9m  kubelet  Node w1 status is now: NodeNotReady
  Warning  InvalidDiskCapacity  9m  kubelet  invalid capacity 0 on image filesystem
"""
TICKET = """Hugepages are set with this:

apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig

But one node does not register: it says
Apr 19 15:24:52 infra3 hyperkube[70]: E0419 15:24:52.920376  70 kubelet_node_status.go:402] Error updating node \
status, will retry: Node "infra3" is invalid: may not have pre-allocated hugepages for multiple page sizes
"""


def pasted(tmp_path, text, encoding="utf-8", **arguments):
    (tmp_path / "ticket.txt").write_bytes(text.encode(encoding))
    return run_module("diagnosis_info", must_gather=str(tmp_path / "ticket.txt"), **arguments)


def test_a_name_from_pasted_text_stays_a_name_in_a_command():
    assert CAUSES["silent"].command("-oProxyCommand=a;b").startswith("ssh 'oProxyCommand=a;b' ")


def test_a_quoted_container_spec_loses_its_environment():
    line = "container &Container{Name:a,Env:[]EnvVar{EnvVar{Name:K,Value:hunter2,},},Resources:{}} failed"
    assert "hunter2" not in excerpt(line) + excerpt(line[:70]) and excerpt(line).endswith("failed")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TICKET, "stale size"),
        ("We see `Error while checking node group size api/set-c: group size not found` a lot.", "no spec.replicas"),
        (NODES + "w2     NotReady   worker   9d    v1.30.1\n", "w2 is not Ready, and the input does not say why"),
        (
            NODES.replace("NAME", "\x1b[1mNAME\x1b[0m") + "w2     \x1b[31mNotReady\x1b[0m   worker   9d    v1.30.1\n",
            "w2",
        ),
        (DESCRIBED.format(ready="False  KubeletNotReady  container runtime is down"), "runtime is down"),
        ("NAME  READY  STATUS  RESTARTS  AGE\nvirt-handler-7c  0/1  Init:CrashLoopBackOff  9 (2m ago)  1h\n", "Crash"),
    ],
)
@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_pasted_text_gives_one_likely_finding_and_a_command(tmp_path, text, words, newline, encoding):
    (finding,) = alarms(pasted(tmp_path, text.replace("\n", newline), encoding))
    assert words in finding["summary"] and finding["confidence"] == "likely" and finding["remedy"]["command"]


@pytest.mark.parametrize(
    "text",
    [
        NODES,
        DESCRIBED.format(ready="True   KubeletReady  kubelet is posting ready status"),
        "NAME  READY  STATUS  RESTARTS  AGE\nweb-1  0/1  CrashLoopBackOff  9  1h\nweb-2  0/1  Pending  0  4s\n",
    ],
)
def test_healthy_output_is_judged_and_quiet(tmp_path, text):
    assert pasted(tmp_path, text)["findings"] == []


@pytest.mark.parametrize(
    "text",
    [
        "Our nodes are slow today.\n",
        "The controller said only this:\nI0814 15:08:25.279721       1 controller.go:153] starting\n",
        "apiVersion: v1\nkind: Service\nmetadata: {name: web, namespace: shop}\n",
    ],
)
def test_input_from_which_nothing_can_be_judged_fails_and_says_what_to_collect(tmp_path, text):
    assert "get nodes" in pasted(tmp_path, text, fails=True)["msg"]
