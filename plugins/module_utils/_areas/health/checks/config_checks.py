"""Failing conditions on the objects that configure nodes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...._domain.ages import MINUTE, created, is_false, is_true, quote_condition
from ...._domain.causes.catalogue import recognise
from ...._domain.causes.quoting import excerpt
from ...._domain.observation import Cluster, check
from ...._domain.pools.configs import RELEASE
from ...._domain.pools.generators import PERFORMANCE_PROFILES, holds_up, rejection
from ...._domain.pools.pools import POOLS
from ...._domain.troubles import MOMENT
from ...._kube.objects import name_of, parse_time, subject_of
from ...._model.data import Json, dig
from ...._model.findings import Finding, Link, Remedy, Skipped
from ...._model.text import listed
from .common import being_down, kubectl, links, named_in
from .findings import CONFIG_FAILING, CONFIG_REJECTED, FILE_DRIFT
from .inputs import GENERATING_CONFIGS, NETWORK_POLICIES, OS_BUILDS, TUNED_PROFILES

_GRACE = 5 * MINUTE
_APPLY_GRACE = 30 * MINUTE
_OF_POOLS = (
    "drain-pool-degraded",
    "drain-node-degraded",
    "drain-node-stranded",
    "drain-blocked",
    "drain-uncordoned",
    "hugepages-argument-drift",
    FILE_DRIFT,
)


@check(needs=[POOLS, OS_BUILDS, PERFORMANCE_PROFILES, TUNED_PROFILES, NETWORK_POLICIES, *GENERATING_CONFIGS])
def unread_configs(cluster: Cluster) -> Iterator[Skipped]:
    return cluster.unread(POOLS, *GENERATING_CONFIGS, OS_BUILDS, PERFORMANCE_PROFILES, TUNED_PROFILES, NETWORK_POLICIES)


@check(CONFIG_REJECTED, needs=[RELEASE, POOLS, *GENERATING_CONFIGS, MOMENT])
def rejected_configs(cluster: Cluster) -> Iterator[Finding]:
    release, pools = cluster.optional(RELEASE), cluster.optional(POOLS)
    for config in filter(rejection, (one for wanted in GENERATING_CONFIGS for one in cluster.optional(wanted) or ())):
        last = config["status"]["conditions"][-1]
        held = [pool for pool in (pools or {}).values() if holds_up(config, pool)]
        evidence = [quote_condition(last)]
        if (release is None or release >= (4, 14)) and (held or pools is None):
            which = f"the pool {listed(pool.name for pool in held)}" if held else "its pools"
            evidence.append(
                f"From OpenShift 4.14, nothing is rendered for {which} while it has failed, so every other change "
                "waits too. A pool still says Updated."
            )
        yield CONFIG_REJECTED.about(
            subject_of(config),
            f"The Machine Config Operator has rejected the {config['kind']} {name_of(config)}"
            f"{cluster[MOMENT].lasting(parse_time(last.get('lastTransitionTime')))}: {excerpt(rejection(config))}.",
            evidence=evidence,
            remedy=Remedy(
                "Correct the field that the message is about, or delete the object. Its pools then render again.",
                command=kubectl("describe", config),
            ),
        )


@check(
    CONFIG_FAILING,
    needs=[NETWORK_POLICIES, PERFORMANCE_PROFILES, POOLS, OS_BUILDS, MOMENT, TUNED_PROFILES],
)
def failing_configs(cluster: Cluster) -> Iterator[Finding]:
    builds = list(_builds(cluster))
    yield from builds
    for pool in (cluster.optional(POOLS) or {}).values():
        # The drain area knows Degraded, NodeDegraded and RenderDegraded, and says more of them.
        drain = links(_OF_POOLS, [pool.subject, *(node.subject for node in pool.nodes)])
        failing = _failing(cluster, pool.raw)
        own = [entry for entry in failing if entry["type"] not in ("Degraded", "NodeDegraded", "RenderDegraded")]
        built = links([CONFIG_FAILING], [one.subject for one in builds]) if own and "Build" in own[0]["type"] else []
        yield from _findings(cluster, [pool.raw], own or failing, built if own else drain)
    for policy in cluster.optional(NETWORK_POLICIES) or ():
        yield from _findings(cluster, [policy], _failing(cluster, policy), [])
    tuned = list(_tuned_profiles(cluster))
    yield from tuned
    for profile in cluster.optional(PERFORMANCE_PROFILES) or ():
        failing = _failing(cluster, profile)
        reason = failing[0].get("reason") if failing else None
        named = named_in(failing[0].get("message"), cluster) if reason == "MCPDegraded" else []
        deeper = links((*_OF_POOLS, CONFIG_REJECTED), named)
        deeper += links([CONFIG_FAILING], [one.subject for one in tuned]) if reason == "TunedProfileDegraded" else []
        yield from _findings(cluster, [profile], failing, deeper)


def _builds(cluster: Cluster) -> Iterator[Finding]:
    """Only the last build of each MachineOSConfig counts."""
    builds = sorted(cluster.optional(OS_BUILDS) or (), key=lambda build: created(build) or 0)
    for build in {str(dig(one, "spec", "machineOSConfig", "name")): one for one in builds}.values():
        yield from _findings(cluster, [build], _failing(cluster, build), [])


def _tuned_profiles(cluster: Cluster) -> Iterator[Finding]:
    """There is one for each node, and a mistake in a Tuned shows in all of them."""
    nodes = {node.name: node for node in cluster.nodes}
    alike: dict[object, list[tuple[Json, list[Json]]]] = {}
    for profile in cluster.optional(TUNED_PROFILES) or ():
        if cluster.in_scope(name_of(profile)) and (failing := _failing(cluster, profile)):
            alike.setdefault(failing[0].get("message"), []).append((profile, failing))
    for members in alike.values():
        profiles = [profile for profile, _failing in members]
        down = being_down(nodes[name_of(one)] for one in profiles[:1] if name_of(one) in nodes and len(profiles) == 1)
        yield from _findings(cluster, profiles, members[0][1], down)


def _failing(cluster: Cluster, obj: Json) -> list[Json]:
    def lasted(entry: Json, grace: float) -> bool:
        return cluster[MOMENT].age(parse_time(entry.get("lastTransitionTime"))) >= grace

    found = [
        entry
        for entry in dig(obj, "status", "conditions", default=[])
        if (
            is_true(entry)
            and str(entry.get("type")).endswith(("Degraded", "Failed", "Interrupted"))
            and lasted(entry, _GRACE)
        )
        or (is_false(entry) and entry.get("type") == "Applied" and lasted(entry, _APPLY_GRACE))
    ]
    return sorted(found, key=lambda entry: (not entry.get("message"), entry["type"] == "Applied"))


def _findings(
    cluster: Cluster, objects: Sequence[Json], failing: Sequence[Json], deeper: list[Link]
) -> Iterator[Finding]:
    if not failing:
        return
    obj, entry = objects[0], failing[0]
    known = recognise(entry.get("message"))
    state = "not Applied" if entry["type"] == "Applied" else entry["type"]
    kind = "TuneD Profile" if obj["kind"] == "Profile" else obj["kind"]
    names = listed(map(name_of, objects), 3)
    which = f"The {kind}s {names} have" if len(objects) > 1 else f"The {kind} {names} has"
    # TuneD ends its message with this label also when nothing follows it.
    said = excerpt(entry.get("message") or entry.get("reason"), known).removesuffix(" TuneD stderr:")
    yield CONFIG_FAILING.about(
        subject_of(obj),
        f"{which} been {state}{cluster[MOMENT].lasting(parse_time(entry.get('lastTransitionTime')))}: "
        f"{said or 'it gives no reason'}",
        evidence=[quote_condition(one, known) for one in failing[:3]],
        remedy=Remedy(known.advice if known else CONFIG_FAILING.advice, command=kubectl("describe", obj)),
        cause=known,
    ).linked(also_about=map(subject_of, objects[1:]), follows_from=deeper)
