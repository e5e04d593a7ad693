"""The rules of the example roles that follow from the checks' needs."""

import re

from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import load_areas

from tests.lab.running import CHECKOUT

_WRITTEN_PART = re.compile(r"(# From here, `make generated`.*?\n).*?(?= *# Up to here)", re.DOTALL)
# Others of this kind may hold secrets.
_ONLY_NAMED = {"configmaps": "cluster-autoscaler-status, cluster-autoscaler-priority-expander"}


def _rule(group, resources, names=None):
    lines = [f'- apiGroups: ["{group}"]', "  resources:", *(f"    - {one}" for one in sorted(resources))]
    lines += [f"  resourceNames: [{names}]"] if names else []
    return "".join(f"      {line}\n" for line in (*lines, "  verbs: [get, list, watch]"))


def files():
    by_group = {}
    for kind in (kind for area in load_areas() for kind in area.kinds):
        if kind.plural not in _ONLY_NAMED and kind.group != "infrastructure.cluster.x-k8s.io":
            by_group.setdefault(kind.group, set()).add(kind.plural)
    by_group[""] |= {"nodes", "namespaces"}  # The UID of kube-system is the cluster's id.
    by_group["config.openshift.io"].add("clusterversions")
    rules = [_rule(group, by_group[group]) for group in sorted(by_group)]
    rules += [_rule("", [resource], names) for resource, names in _ONLY_NAMED.items()]
    for name in ("diagnose", "remediate"):
        path = CHECKOUT / f"examples/gitops/rbac/{name}.yml"
        yield path, _WRITTEN_PART.sub(lambda found: found[1] + "".join(rules), path.read_text())
