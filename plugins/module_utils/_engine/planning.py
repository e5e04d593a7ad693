"""Choosing which of a diagnosis's changes a run may make."""

from __future__ import annotations

import json
from collections.abc import Sequence

from .._domain.desired_state import LEFT_THE_STATE
from .._model.actions import Change
from .._model.diagnosis import Diagnosis, Reported
from .._model.errors import NodecareError
from .._model.plan import NodeWork, Plan
from .._model.report import Planned
from .._model.settings import Purpose, Settings
from .._model.stages import Step
from .consents import Consents
from .registry import MANIFESTS


def plan(diagnosis: Diagnosis, settings: Settings) -> Plan:
    planner = _Planner(diagnosis, settings)
    fixable = (
        finding
        for finding in diagnosis.findings
        if finding.remedy.changes and not finding.ignored and finding.drift == (settings.purpose is Purpose.APPLY)
    )
    for finding in sorted(fixable, key=lambda finding: MANIFESTS[finding.area].order):
        if planner.is_approved(finding):
            planner.add(finding)
    return planner.plan


def earlier_plan(settings: Settings) -> list[Planned]:
    try:
        return [Planned.from_json(entry) for entry in settings.planned]
    except (KeyError, TypeError):
        raise NodecareError("nodecare_planned is not a plan's artifact. Give it as --check published it.") from None


class _Planner:
    def __init__(self, diagnosis: Diagnosis, settings: Settings) -> None:
        self.plan = Plan()
        self._scope, self._settings = diagnosis.scope, settings
        self._consents = Consents(settings, diagnosis.scope)
        self._doubts_of_the_state = [
            gap.reason
            for gap in diagnosis.skipped_checks
            if gap.check == LEFT_THE_STATE and gap.cause != "not_applicable"
        ]
        self._approved = None if settings.approved is None else set(settings.approved)
        self._earlier_keys = {(one.id, one.subject): one.key for one in earlier_plan(settings)}

    def is_approved(self, finding: Reported) -> bool:
        if self._approved is None or finding.keys & self._approved:
            return True
        self.plan.withheld[finding.identity] = "its key is not approved"
        if self._earlier_keys.get(finding.identity) in self._approved:
            self.plan.withheld[finding.identity] = "its change is no longer the one that was approved"
            self.plan.refused.append(
                f"The fix for {finding.id} on {finding.subject.name} has changed since it was approved, "
                "so it was not made. Plan again."
            )
        return False

    def add(self, finding: Reported) -> None:
        changes = finding.remedy.changes
        obstacle = self._obstacle(finding, [change for change in changes if change.cures])
        if obstacle:
            self.plan.withheld[finding.identity] = obstacle
        elif finding.remedy.automatic:
            self.plan.attempted.append(finding)
        chosen = [change for change in changes if not (obstacle if change.cures else self._obstacle(finding, [change]))]
        if chosen:
            self.plan.planned.append(finding)
        for change in chosen:
            self._add_step(finding, change)

    def _add_step(self, finding: Reported, change: Change) -> None:
        step = Step(change.action, change.arguments, self._consents.of(change, finding.remedy.reach))
        steps = self.plan.cluster
        if change.on_node and change.node:
            action = next(action for action in MANIFESTS[finding.area].actions if change.action == action.NAME)
            work = self.plan.hosts.setdefault(self._scope.reachable[change.node], NodeWork(change.node, step.settings))
            work.takes_node_out |= action.TAKES_NODE_OUT
            work.drains |= action.DRAINS
            steps = work.steps
        steps.setdefault(finding.area, {}).setdefault(json.dumps([step.action, step.arguments], sort_keys=True), step)

    def _why_not_prune(self) -> str | None:
        """What seems to have left the state may be in a part of it that this run does not see."""
        settings = self._settings
        if settings.narrowed or any(host.turn != "now" for host in settings.hosts.values()):
            return "a run on only some of the hosts or nodes never prunes"
        if self._doubts_of_the_state:
            return f"nothing is pruned while the state is in doubt: {self._doubts_of_the_state[0].rstrip('.')}"
        return "a removal has no manifest: delete that file in Git" if settings.manifests_dir else None

    def _obstacle(self, finding: Reported, changes: Sequence[Change]) -> str | None:
        """Why these changes, which go together, cannot be made."""
        settings, scope = self._settings, self._scope
        if any("prune" in change.needs for change in changes) and (why := self._why_not_prune()):
            return why
        # Writing a manifest harms no cluster, so it needs no consent.
        if not settings.manifests_dir and (lacking := self._consents.why_lacking(changes, finding.remedy.reach)):
            return lacking
        for change in changes:
            if not scope.covers(change.node) if change.node else settings.narrowed:
                return "it reaches beyond the nodes that this run is limited to"
            if change.on_node and settings.manifests_dir:
                return "it is made on the node, and has no manifest"
            if change.on_node and change.node not in scope.reachable:
                return f"it is made on {change.node}, which is not a reachable host of the inventory"
        return None
