"""One known message: how to tell it, what it means, and what to do."""

from __future__ import annotations

import re
import shlex
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

NODE = "NODE"
POD = "POD"
NAMESPACE = "NAMESPACE"

DESCRIBE_NODE = "kubectl describe node NODE"
DESCRIBE_POD = "kubectl -n NAMESPACE describe pod POD"
PODS_OF_NODE = "kubectl get pods -A -o wide --field-selector spec.nodeName=NODE"
KUBELET_LOG = "ssh NODE sudo journalctl -u kubelet -n 100 --no-pager"
RUNTIME_LOG = "ssh NODE sudo journalctl -u crio -u containerd -n 100 --no-pager"
KERNEL_LOG = "ssh NODE sudo journalctl -k -p warning --no-pager"
DISK_USE = "ssh NODE df -h --output=target,pcent,ipcent /var/lib/kubelet /var"
REQUESTS = "kubectl get csr"


class Topic(Enum):
    """Who says it, and about what."""

    STARTUP = "a kubelet or runtime that cannot start"
    NODE = "a node in trouble"
    KERNEL = "a kernel or hardware fault"
    SANDBOX = "a pod with no sandbox or container"
    VOLUME = "a pod with no volume"
    PULL = "an image that the node cannot pull"
    ADMISSION = "a pod that the kubelet refuses"
    SCHEDULER = "a pod with no node"
    DRAIN = "a drain that cannot end"
    DAEMON = "a node or pool that the Machine Config Operator has degraded"
    MACHINE = "a Machine that does not become a Node"
    AUTOSCALER = "an autoscaler that does not scale"
    MIGRATION = "a VM that cannot move"


@dataclass(frozen=True)
class Known:
    id: str
    topic: Topic
    pattern: str
    meaning: str  # A clause that can follow a colon.
    advice: str
    confirm: str  # A command, in which NODE, POD and NAMESPACE stand for names.
    passing: bool = False  # A healthy node or pod says it too, for a moment.
    vague: bool = False  # A symptom of many causes, so any other message outranks it.
    detail: str = ""  # A pattern whose group is the file, setting or name that this message is about.

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Compiled on first use: a healthy cluster needs none of them."""
        return re.compile(self.pattern)

    def detail_in(self, text: str) -> str | None:
        found = re.search(self.detail, text) if self.detail else None
        return next(filter(None, found.groups())) if found else None

    def meaning_of(self, text: str) -> str:
        detail = self.detail_in(text)
        return f"{self.meaning} ({detail})" if detail else self.meaning

    def command(self, node: str | None = None, pod: str | None = None, namespace: str | None = None) -> str:
        """A name that is not known stays in capitals, for the reader to fill in."""
        names = {NODE: node, POD: pod, NAMESPACE: namespace}

        def filled(word: str) -> str:
            head, sign, last = word.rpartition("=")
            # A name from pasted text must not pass for an option.
            return head + sign + ((names.get(last) or last).lstrip("-") if last in names else last)

        return shlex.join(map(filled, self.confirm.split()))
