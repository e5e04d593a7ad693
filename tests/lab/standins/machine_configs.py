"""What the stand-in for the Machine Config Operator makes of objects. Paths are in that operator's pkg/controller."""

import base64
import hashlib
import json
from urllib.parse import unquote

from ..data import dig, labels_of, merged, name_of
from ..objects import MCO

KUBELET_CONF, NODE_SIZING = "/etc/kubernetes/kubelet.conf", "/etc/node-sizing-enabled.env"
TEMPLATE = {
    "kind": "KubeletConfiguration",
    "maxPods": 250,
    "kubeAPIQPS": 50,
    "kubeAPIBurst": 100,
    "podPidsLimit": 4096,
    "enableSystemLogQuery": True,
    "protectKernelDefaults": True,
    "rotateCertificates": True,
    "serverTLSBootstrap": True,
    "systemCgroups": "/system.slice",
}
_SIZING = {"memory": ("MEMORY", "1Gi"), "cpu": ("CPU", "500m"), "ephemeral-storage": ("ES", "1Gi")}
_GENERATED = {"annotations": {f"{MCO}generated-by-controller-version": "stand-in"}}


def machine_config(name, role, arguments=(), **patch):
    base = {
        "apiVersion": f"{MCO}v1",
        "kind": "MachineConfig",
        "metadata": {"name": name, "labels": {f"{MCO}role": role}},
        "spec": {"kernelArguments": list(arguments)},
    }
    return merged(base, patch)


def with_files(files):
    """The spec of a MachineConfig that writes these texts, by path."""
    entries = [
        {"path": path, "contents": {"source": f"data:text/plain;base64,{base64.b64encode(text.encode()).decode()}"}}
        for path, text in files.items()
    ]
    return {"config": {"ignition": {"version": "3.2.0"}, "storage": {"files": entries}}}


def file_in(config, path):
    """The text that a MachineConfig writes to a path, or None."""
    for file in dig(config, "spec", "config", "storage", "files", default=[]):
        if file["path"] == path:
            head, _comma, data = file["contents"]["source"].partition(",")
            return base64.b64decode(data).decode() if head.endswith("base64") else unquote(data)
    return None


def matches(selector, obj):
    """As in Kubernetes: no selector matches nothing, and an empty one everything."""
    labels = labels_of(obj)

    def holds(term):
        found = labels.get(term["key"]) in term["values"] if "values" in term else term["key"] in labels
        return found == (term["operator"] in ("In", "Exists"))

    return (
        selector is not None
        and dig(selector, "matchLabels", default={}).items() <= labels.items()
        and all(map(holds, dig(selector, "matchExpressions", default=[])))
    )


def picks(selector, obj):
    """The operator's rule for nodes and pools: an empty selector matches nothing either."""
    return any((selector or {}).values()) and matches(selector, obj)


def node_config(pool_name, release):
    """kubelet-config/kubelet_config_nodes.go writes one for every pool, with cgroup arguments in the built-in ones."""
    arguments = []
    if pool_name in ("worker", "master", "arbiter") and release >= (4, 14):
        arguments = ["systemd.unified_cgroup_hierarchy=1", 'cgroup_no_v1="all"']
        arguments += ["psi=1"] if release <= (4, 15) else ["psi=0"] if release <= (4, 20) else []
    spec = with_files({KUBELET_CONF: json.dumps(TEMPLATE, sort_keys=True)})
    return machine_config(f"97-{pool_name}-generated-kubelet", pool_name, arguments, metadata=_GENERATED, spec=spec)


def why_invalid(config, release):
    """validateUserKubeletConfig, and its twin for the container runtime."""
    if config["kind"] == "ContainerRuntimeConfig":
        return (
            "invalid PidsLimit"
            if 0 < dig(config, "spec", "containerRuntimeConfig", "pidsLimit", default=0) < 20
            else None
        )
    settings = dig(config, "spec", "kubeletConfig", default={})
    fields = ("cgroupDriver", "clusterDNS", "clusterDomain", "featureGates", "staticPodPath")
    banned = [field for field in fields if settings.get(field)]
    if release >= (4, 21):
        banned += ["failSwapOn"] * ("failSwapOn" in settings)
        banned += ["swapBehavior"] * bool(dig(settings, "memorySwap", "swapBehavior"))
    if banned:
        return f"KubeletConfiguration: {banned[0]} is not allowed to be set"
    if settings.get("systemReserved") and config["spec"].get("autoSizingReserved"):
        return "KubeletConfiguration: autoSizingReserved and systemdReserved cannot be set together"
    return None


def generated_config(kubelet_config, pool_name, suffix):
    """generateKubeletIgnFiles: a whole kubelet.conf, so of several for one pool only the last takes effect."""
    settings = dict(dig(kubelet_config, "spec", "kubeletConfig", default={}))
    reserved = settings.pop("systemReserved", {})
    if rest := {key: value for key, value in reserved.items() if key not in _SIZING}:
        settings["systemReserved"] = rest
    # The merge takes a zero for a field that was not set. Only protectKernelDefaults has a way around that.
    dropped = {field for field in TEMPLATE if not settings.get(field) and field != "protectKernelDefaults"}
    conf = {**TEMPLATE, **{field: value for field, value in settings.items() if field not in dropped}}
    files = {KUBELET_CONF: json.dumps(conf, sort_keys=True)}
    automatic = kubelet_config["spec"].get("autoSizingReserved")
    if reserved.keys() & _SIZING.keys() or automatic is not None:
        lines = [f"SYSTEM_RESERVED_{name}={reserved.get(key, usual)}\n" for key, (name, usual) in _SIZING.items()]
        files[NODE_SIZING] = f"NODE_SIZING_ENABLED={str(bool(automatic)).lower()}\n{''.join(lines)}"
    name = f"99-{pool_name}-generated-kubelet{suffix and '-'}{suffix}"
    metadata = {**_GENERATED, "ownerReferences": [_reference(kubelet_config)]}
    return machine_config(name, pool_name, metadata=metadata, spec=with_files(files))


def holds_up_rendering(config, pool):
    """AreMCGeneratingSubControllersCompletedForPool. Here an empty selector does match every pool."""
    last = [entry["type"] for entry in dig(config, "status", "conditions", default=[])][-1:]
    judged = dig(config, "status", "observedGeneration") == config["metadata"]["generation"]
    return matches(config["spec"].get("machineConfigPoolSelector"), pool) and not (judged and last == ["Success"])


def render(pool, configs, release):
    """MergeMachineConfigs: the rendered config, and the pool's spec.configuration for it."""
    chosen = sorted(
        (config for config in configs if matches(pool["spec"]["machineConfigSelector"], config)), key=name_of
    )
    ordered = chosen
    if release >= (4, 15):
        ordered = sorted(chosen, key=lambda config: labels_of(config).get(f"{MCO}role") != "worker")

    def all_of(*path):
        return [entry for config in ordered for entry in dig(config, "spec", *path, default=[])]

    arguments = all_of("kernelArguments")
    spec = {
        "kernelArguments": list(dict.fromkeys(arguments)) if release in ((4, 12), (4, 13)) else arguments,
        "config": {
            "ignition": {"version": "3.2.0"},
            "storage": {"files": list({file["path"]: file for file in all_of("config", "storage", "files")}.values())},
            "systemd": {"units": list({unit["name"]: unit for unit in all_of("config", "systemd", "units")}.values())},
        },
    }
    name = f"rendered-{name_of(pool)}-{hashlib.sha256(json.dumps(spec, sort_keys=True).encode()).hexdigest()[:32]}"
    head = {"apiVersion": f"{MCO}v1", "kind": "MachineConfig"}
    rendered = {**head, "metadata": {"name": name, "ownerReferences": [_reference(pool)]}, "spec": spec}
    return rendered, {"name": name, "source": [{**head, "name": name_of(config)} for config in chosen]}


def _reference(owner):
    identity = {"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": name_of(owner)}
    return {**identity, "uid": owner["metadata"]["uid"], "controller": True}
