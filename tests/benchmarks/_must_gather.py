"""A healthy must-gather of any size, with pods of 12 KB. As `oc adm inspect` does, it has each pod twice."""

import textwrap

import yaml

from ._fleet import PODS_PER_NODE, fleet_node, fleet_pod

_PODS_PER_NAMESPACE = 50
_NETWORK_STATUS = (
    '[{\n    "name": "ovn-kubernetes",\n    "ips": [\n        "192.0.2.1"\n    ],\n    "default": true\n}]'
)


class _LikeKubectl(yaml.SafeDumper):
    def ignore_aliases(self, data):
        return True


_LikeKubectl.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


def _owned_fields(value):
    if isinstance(value, dict):
        return {".": {}, **{f"f:{key}": _owned_fields(part) for key, part in value.items()}}
    entries = value if isinstance(value, list) and all(isinstance(entry, dict) for entry in value) else []
    return {f'k:{{"name":"{entry.get("name", entry.get("type"))}"}}': _owned_fields(entry) for entry in entries}


def _pod_template():
    pod = fleet_pod(0)
    probe = {"httpGet": {"path": "/ready", "port": 8443, "scheme": "HTTPS"}, "periodSeconds": 10, "timeoutSeconds": 1}
    more = {"readinessProbe": probe, "args": ["--listen=:8443", "--v=2"], "securityContext": {"runAsUser": 1000650000}}
    names = ("main", "proxy", "metrics")
    pod["spec"].update(
        nodeName="node-NODE", containers=[{**pod["spec"]["containers"][0], **more, "name": n} for n in names]
    )
    running = {**pod["status"]["containerStatuses"][0], "imageID": "sha256:DIGEST", "containerID": "cri-o://DIGEST"}
    pod["status"]["containerStatuses"] = [{**running, "name": name} for name in names]
    pod["metadata"].update(
        name="pod-NUMBER",
        namespace="team-SPACE",
        uid="uid-NUMBER",
        resourceVersion="1NUMBER",
        annotations={"k8s.v1.cni.cncf.io/network-status": _NETWORK_STATUS},
        managedFields=[
            {"manager": part, "fieldsV1": {f"f:{part}": _owned_fields(pod[part])}} for part in ("spec", "status")
        ],
    )
    return yaml.dump(pod, Dumper=_LikeKubectl)


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def write_must_gather(folder, pods):
    """Returns the namespaces' lists of pods."""
    top, template, spaces = folder / "quay-io-example", _pod_template(), pods // _PODS_PER_NAMESPACE
    node = yaml.dump(fleet_node(987654))
    for number in range(pods // PODS_PER_NODE):
        _write(top / f"cluster-scoped-resources/core/nodes/node-{number}.yaml", node.replace("987654", str(number)))
    for space in range(spaces):
        items = []
        for number in range(space, pods, spaces):
            text = template.replace("NUMBER", str(number)).replace("NODE", str(number // PODS_PER_NODE))
            text = text.replace("SPACE", str(space)).replace("DIGEST", f"{number:064x}")
            _write(top / f"namespaces/team-{space}/pods/pod-{number}/pod-{number}.yaml", f"---\n{text}")
            items.append(f"- {textwrap.indent(text, '  ')[2:]}")
        _write(
            top / f"namespaces/team-{space}/core/pods.yaml",
            f"---\napiVersion: v1\nitems:\n{''.join(items)}kind: PodList\n",
        )
    return sorted(top.glob("namespaces/*/core/pods.yaml"))
