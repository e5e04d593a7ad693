"""Whether the control plane outlives the loss of some nodes."""

from __future__ import annotations

from collections.abc import Collection

from ..survey import Survey


def lost_quorum(name: str, lost: Collection[str], survey: Survey) -> str | None:
    """A sentence, if this node is a member and too few stay. Without the role etcd, the control plane runs it."""
    nodes = survey.nodes.values()
    members = [node for node in nodes if "etcd" in node.roles] or [node for node in nodes if node.is_control_plane]
    staying = sum(not node.down and node.name not in lost for node in members)
    if survey.nodes[name] not in members or 2 * staying > len(members):
        return None
    return (
        f"Only {staying} of the {len(members)} control-plane nodes would be left. Where etcd runs on them, "
        "it loses its quorum, and no pod is replaced."
    )
