"""How the stand-in for the Machine Config Operator counts and picks nodes: layered_node_state.go and node/."""

from ..data import annotations_of, dig, name_of
from ..objects import MCO
from .machine_configs import picks

_HEALTHY = {"Ready": "True", "DiskPressure": "False", "NetworkUnavailable": "False"}


def noted(node, name):
    return annotations_of(node).get(MCO + name, "")


def target_of(pool):
    return dig(pool, "spec", "configuration", "name")


def members(name, pools, nodes):
    """GetPoolsForNode: master beats a custom pool, which beats worker. A node in two custom pools has none."""

    def primary(node):
        names = [name_of(pool) for pool in pools if picks(pool["spec"].get("nodeSelector"), node)]
        custom = [other for other in names if other not in ("master", "worker")]
        return None if len(custom) > 1 else "master" if "master" in names else next(iter(custom + names), None)

    return sorted((node for node in nodes if primary(node) == name), key=name_of)


def is_ready(node):
    conditions = dig(node, "status", "conditions", default=[])
    healthy = all(_HEALTHY.get(entry["type"], entry["status"]) == entry["status"] for entry in conditions)
    return healthy and not node["spec"].get("unschedulable")


def is_done(node):
    return noted(node, "currentConfig") == noted(node, "desiredConfig") != "" and noted(node, "state") == "Done"


def is_degraded(node):
    return noted(node, "state") in ("Degraded", "Unreconcilable")


def is_failing(node):
    return is_degraded(node) and noted(node, "currentConfig") != noted(node, "desiredConfig")


def is_unavailable(node):
    return not is_ready(node) or not (is_done(node) or is_failing(node))


def candidates(pool, nodes):
    """getAllCandidateMachines. A cordoned node is never one, whatever config it is aimed at."""
    limit = pool["spec"].get("maxUnavailable", 1)
    limit = max(1, len(nodes) * int(limit[:-1]) // 100 if isinstance(limit, str) else limit)
    aimed = [node for node in nodes if noted(node, "desiredConfig") == target_of(pool)]
    room = limit - sum(map(is_unavailable, nodes)) - sum(map(is_failing, aimed))
    free = [node for node in nodes if node not in aimed and is_ready(node)]
    return [] if pool["spec"].get("paused") else free[: max(0, room)]


def pool_status(pool, nodes):
    updated = [node for node in nodes if is_done(node) and noted(node, "currentConfig") == target_of(pool)]
    ready, degraded = list(filter(is_ready, updated)), list(filter(is_degraded, nodes))
    done = len(ready) == len(nodes)
    updating = not done and not pool["spec"].get("paused")
    states = {"Updated": done, "Updating": updating, "NodeDegraded": degraded, "Degraded": degraded}
    return {
        "observedGeneration": pool["metadata"]["generation"],
        "machineCount": len(nodes),
        "updatedMachineCount": len(updated),
        "readyMachineCount": len(ready),
        "unavailableMachineCount": sum(map(is_unavailable, nodes)),
        "degradedMachineCount": len(degraded),
        "conditions": [{"type": name, "status": str(bool(state))} for name, state in states.items()],
        **({"configuration": pool["spec"]["configuration"]} if done else {}),
    }
