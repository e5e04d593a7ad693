"""A witness: the fewest Ready pods that an app had at any moment, and the most nodes that were cordoned together."""

from ..kinds import NODE, POD
from .base import StandIn


class Lows(StandIn):
    def __init__(self, app):
        self.app, self.fewest_ready, self.cordoned_together = app, None, set()

    def setup(self):
        self.pods, self.nodes = self.watch(POD, labels=f"app={self.app}"), self.watch(NODE)
        self._watches.after_each_event = self.reconcile

    def reconcile(self):
        running = (pod for pod in self.pods.values() if "deletionTimestamp" not in pod["metadata"])
        conditions = (one for pod in running for one in pod["status"].get("conditions", ()))
        ready = sum((one["type"], one["status"]) == ("Ready", "True") for one in conditions)
        self.fewest_ready = ready if self.fewest_ready is None else min(ready, self.fewest_ready)
        self.cordoned_together.add(
            frozenset(name for name, node in self.nodes.items() if node["spec"].get("unschedulable"))
        )
