"""Pods' volumes whose server has stopped answering."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.observation import PODS_BY_NODE, Cluster, check
from ...._kube.objects import full_name, subject_of, uid_of
from ...._model.data import Json
from ...._model.findings import Finding, Remedy
from ...._model.text import counted, listed
from .common import links, on_node
from .findings import MOUNT_HUNG, NOT_STARTING, NOT_STOPPING
from .inputs import HOSTS


@check(MOUNT_HUNG, needs=[HOSTS, PODS_BY_NODE])
def hung_mounts(cluster: Cluster) -> Iterator[Finding]:
    for host in cluster[HOSTS].values():
        node = host.node
        by_server: dict[str, list[Json]] = {}
        for mount in host.fact.get("hung_mounts") or ():
            by_server.setdefault(mount["source"].partition(":/")[0], []).append(mount)
        for number, mounts in enumerate(by_server.values()):
            first, uids = mounts[0], {uid for mount in mounts for uid in mount["pod_uids"]}
            pods = [pod for pod in (cluster.optional(PODS_BY_NODE) or {}).get(node.name, ()) if uid_of(pod) in uids]
            users = listed(map(full_name, pods), 4) or counted(len(uids), "pod")
            more = f", and so for {counted(len(mounts) - 1, 'more mount')} of that server" if mounts[1:] else ""
            subjects = [*map(subject_of, pods)]
            yield MOUNT_HUNG.about(
                subjects[0] if number and subjects else node.subject,
                f"On {node.name}, the {first['type']} mount of {first['source']} {first['fault']}{more}. "
                f"It is a volume of {users}.",
                evidence=[f"{one['source']} is mounted at {one['path']}, and {one['fault']}." for one in mounts[:5]],
                remedy=Remedy(MOUNT_HUNG.advice, command=on_node(node, "findmnt", "--source", first["source"])),
            ).linked(
                follows_from=links(["startup-sync-loop-blocked"], [node.subject]),
                explains=links([NOT_STARTING, NOT_STOPPING], subjects),
            )
