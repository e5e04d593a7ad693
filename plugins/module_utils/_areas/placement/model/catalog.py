"""What each Deployment and DaemonSet follows. Its labels name only its operator, so this goes by name."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any, Optional

from ...._model.errors import NodecareError
from ...._model.text import listed, suggestion
from .kinds import COMPUTE, INFRA, MIGRATION, NETWORK, OPERANDS, QUOTA, STORAGE, TEMPLATES, WORKLOADS, Operand

SUBSCRIBED, NOTHING, UNCLASSIFIED = "subscription", "nothing", "unclassified"
CLASSES = (INFRA, WORKLOADS, SUBSCRIBED, NOTHING)
HANDLER = "virt-handler"

Version = Optional[tuple[int, ...]]


def parse_version(text: object) -> Version:
    found = re.search(r"(?<![0-9])([0-9]{1,4})\.([0-9]{1,4})\.([0-9]{1,4})", str(text))
    return tuple(map(int, found.groups())) if found else None


@dataclass(frozen=True)
class Versions:
    operator: Version = None  # 4.N is the product, and 1.(N-4) the same release upstream.
    network: Version = None  # Upstream's are 0.N. The product may report its own version instead.

    @property
    def upstream(self) -> Version:
        if self.operator and self.operator[0] == 4:
            return 1, self.operator[1] - 4, self.operator[2]
        return self.operator

    @property
    def network_upstream(self) -> Version:
        return self.network if self.network and self.network[0] == 0 else None


@dataclass(frozen=True)
class Defect:
    what: str
    product_fix: tuple[int, ...]
    upstream_fix: tuple[int, ...]
    network_fix: Version = None

    @property
    def fixed_in(self) -> str:
        product, upstream, network = (
            ".".join(map(str, one or ())) for one in (self.product_fix, self.upstream_fix, self.network_fix)
        )
        where = f"cluster-network-addons-operator {network}" if network else f"the HyperConverged operator {upstream}"
        return f"OpenShift Virtualization {product} (upstream: {where})"

    def affects(self, versions: Versions) -> bool | None:
        if self.network_fix and versions.network_upstream:
            return versions.network_upstream < self.network_fix
        if versions.operator:
            return versions.operator < (self.product_fix if versions.operator[0] == 4 else self.upstream_fix)
        return None


@dataclass(frozen=True)
class Rule:
    follows: str
    operand: Operand | None = None
    ignores: tuple[str, ...] = ()
    defect: Defect | None = None
    formerly: str | None = None  # What it followed before the network operator's 0.97.3 and 0.98.2.
    before_1_16: Rule | None = None  # Its rule while another operator deployed it.


_CERT_MANAGER = Defect(
    "The network operator's template for it has no placement fields", (4, 13, 1), (1, 9, 0), (0, 85, 1)
)
_CONSOLE_PLUGIN = Defect(
    "The operator does not pass placement, or changes to it, to the plugin", (4, 15, 0), (1, 11, 0)
)

_NAMES: Mapping[Rule, str] = {
    Rule(INFRA, COMPUTE): """virt-api virt-controller virt-exportproxy virt-synchronization-controller
        virt-template-apiserver virt-template-controller""",
    Rule(WORKLOADS, COMPUTE): HANDLER,
    Rule(INFRA, STORAGE): "cdi-apiserver cdi-deployment cdi-uploadproxy",
    Rule(INFRA, NETWORK): "kubemacpool-mac-controller-manager",
    Rule(INFRA, NETWORK, defect=_CERT_MANAGER): "kubemacpool-cert-manager",
    Rule(INFRA, NETWORK, formerly=WORKLOADS): "kubevirt-ipam-controller-manager secondary-dns",
    Rule(WORKLOADS, NETWORK): "bridge-marker kube-cni-linux-bridge-plugin ovs-cni-amd64 macvtap-cni multus",
    Rule(WORKLOADS, NETWORK, ignores=("nodeSelector",)): "dynamic-networks-controller-ds",
    Rule(INFRA, TEMPLATES): "virt-template-validator",
    Rule(INFRA, QUOTA): "aaq-server aaq-controller",
    Rule(INFRA, MIGRATION): "kubevirt-migration-controller",
    Rule(INFRA, defect=_CONSOLE_PLUGIN): "kubevirt-console-plugin",
    Rule(INFRA): "kubevirt-apiserver-proxy wasp-agent",
    Rule(INFRA, before_1_16=Rule(WORKLOADS, NETWORK)): "passt-binding-cni",
    Rule(NOTHING): """vm-console-proxy virt-network-resources-injector kubevirt-aie-webhook
        virt-observability-controller hostpath-provisioner hostpath-provisioner-csi hpp-pool-*""",
    Rule(SUBSCRIBED): """hco-operator hco-webhook hyperconverged-cluster-cli-download virt-operator cdi-operator
        cluster-network-addons-operator ssp-operator hostpath-provisioner-operator aaq-operator
        kubevirt-migration-operator inflightoperations-controller-manager virt-platform-autopilot
        vm-file-restore-operator-controller-manager""",
}
RULES = {name: rule for rule, names in _NAMES.items() for name in names.split()}


def rule_for(name: str, additions: Mapping[str, Rule]) -> Rule | None:
    """The user's table comes first, and in each table an exact name before a pattern."""
    for table in (additions, RULES):
        if found := table.get(name) or next((rule for key, rule in table.items() if fnmatchcase(name, key)), None):
            return found
    return None


def candidates(rule: Rule, versions: Versions) -> list[Rule]:
    """The rule as it is in this release, or both of its forms where the release does not tell."""
    if rule.before_1_16:
        if versions.upstream:
            return [rule] if versions.upstream >= (1, 16) else [rule.before_1_16]
        return [rule, rule.before_1_16]
    if not rule.formerly:
        return [rule]
    old, network, release = replace(rule, follows=rule.formerly), versions.network_upstream, versions.upstream
    if network:
        return [rule] if (0, 97, 3) <= network < (0, 98, 0) or network >= (0, 98, 2) else [old]
    if release and release[:2] not in ((1, 14), (1, 15)):
        return [rule] if release >= (1, 16) else [old]
    return [rule, old]


def read_additions(variable: str, table: Mapping[str, Any] | None) -> dict[str, Rule]:
    """Each value is a class, or {follows: class, through: the kind of an operand}."""
    operands = {operand.kind.kind: operand for operand in OPERANDS}
    additions = {}
    for name, value in (table or {}).items():
        entry = value if isinstance(value, dict) else {"follows": value}
        follows, through = str(entry.get("follows")).lower(), entry.get("through")
        if follows not in CLASSES or set(entry) - {"follows", "through"}:
            raise NodecareError(
                f"{variable} has {value!r} for {name}.{suggestion(follows, CLASSES)} "
                f"Give one of {listed(CLASSES)}, or a mapping with follows and through."
            )
        operand = operands.get(str(through)) if through else (rule_for(name, {}) or Rule(follows)).operand
        if operand is None or follows not in operand.paths:
            if through:
                able = [kind for kind, one in operands.items() if follows in one.paths]
                raise NodecareError(
                    f"{variable}: {follows} cannot reach {name} through {through}. Those that carry it: "
                    f"{listed(able) or 'none'}."
                )
            operand = None
        additions[name] = Rule(follows, operand)
    return additions
