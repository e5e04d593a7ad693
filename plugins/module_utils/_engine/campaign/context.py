"""What every step of a campaign works with: the cluster, the settings, and the nodes' records."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Callable

from ..._domain.campaigns.record import PREFIX, CampaignRecord, campaign_record, taints_with
from ..._domain.scheduling.constraints import is_label_value
from ..._kube.kinds import NODE
from ..._kube.lookup import named_nodes
from ..._kube.nodes import Node
from ..._kube.run import ClusterRun
from ..._model.campaign import Batch, Step
from ..._model.data import Json
from ..._model.errors import NodecareError
from ..._model.settings import NodeSettings, Settings
from ..._model.window import Window


def vet_settings(settings: Settings) -> None:
    if not settings.campaign:
        raise NodecareError("nodecare_campaign is not set. Name this piece of work, such as firmware-2027-01.")
    if not is_label_value(settings.campaign):
        like = re.sub(r"[^A-Za-z0-9_.]+", "-", settings.campaign)[:63].strip("-_.") or "firmware-2027-01"
        raise NodecareError(
            f"nodecare_campaign is {settings.campaign!r}. Use up to 63 letters, digits and dashes, such as {like}."
        )
    if settings.window:
        Window.parse(settings.window)


class Context:
    def __init__(self, run: ClusterRun) -> None:
        self.run, self.client = run, run.client
        self.settings = Settings.from_json(run.params["settings_from"])
        self.name = str(self.settings.campaign)

    @property
    def batch(self) -> Batch:
        return Batch(**self.run.params["batch"])

    @property
    def window_is_open(self) -> bool:
        return not self.settings.window or Window.parse(self.settings.window).is_open(self.client.now())

    def own(self, node_name: str) -> NodeSettings:
        return self.settings.of_host(self.batch.hosts[node_name])

    def read(self, names: Iterable[str]) -> list[Node]:
        return named_nodes(self.client, names)

    def record(self, node: Node) -> CampaignRecord | None:
        return campaign_record(node, self.name)

    def is_half_done(self, node: Node) -> bool:
        """One that was begun and never cordoned is as good as new."""
        record = self.record(node)
        return record is not None and record.step != "done" and (node.cordoned or record.step != "begun")

    def write(self, node: Node, change: Callable[[CampaignRecord], CampaignRecord]) -> CampaignRecord:
        def decide(raw: Json) -> Json:
            record = self.record(Node(raw))
            if record is None:
                raise NodecareError(f"Someone has released {node.name} from the campaign. Run again to start it again.")
            return self.patch_for(Node(raw), change(record))

        written = self.record(Node(self.run.update(NODE, node.name, decide, known=node.raw)))
        return written or CampaignRecord({})

    def mark(self, node: Node, step: Step) -> CampaignRecord:
        return self.write(node, lambda record: record.at(step, self.client.now()))

    def patch_for(self, node: Node, record: CampaignRecord) -> Json:
        annotations = {PREFIX + self.name: record.to_annotation()}
        return {"metadata": {"annotations": annotations}, **taints_with(node, self.name, awaited=False)}

    def set_awaited(self, node: Node, awaited: bool) -> None:
        self.run.update(NODE, node.name, lambda raw: taints_with(Node(raw), self.name, awaited), known=node.raw)

    def say(self, names: Iterable[str], doing: str) -> None:
        batch = self.batch
        self.run.progress(f"{', '.join(names)}: {doing} (batch {batch.number}, {batch.remaining} more to do after it)")
