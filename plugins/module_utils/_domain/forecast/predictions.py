"""What has been predicted so far for the pods of one drain."""

from __future__ import annotations

from collections.abc import Iterable

from ..._model.data import Json
from ..._model.forecast import VERDICTS, Outcome, Prediction
from ..disruption.holds import Hold, SeveralBudgets
from ..disruption.options import DrainOptions

_GAPS = ("waits", "lost", "stranded", "destroyed")  # No replacement starts while the node is out.


class Predictions:
    """Each pod keeps the worst. Pods are told apart by id(), as a dump may have no UIDs."""

    def __init__(self) -> None:
        self._worst: dict[int, Prediction] = {}
        self._unreplaced: set[int] = set()

    def of(self, pod: Json) -> Prediction:
        return self._worst[id(pod)]

    def is_unreplaced(self, pod: Json) -> bool:
        return id(pod) in self._unreplaced

    def note(self, pod: Json, new: Prediction) -> None:
        if new.outcome in _GAPS:
            self._unreplaced.add(id(pod))
        old = self._worst.get(id(pod))
        if old is None or old.outcome == "moves" or VERDICTS.index(new.verdict) > VERDICTS.index(old.verdict):
            self._worst[id(pod)] = new

    def note_all(self, predictions: Iterable[tuple[Json, Prediction]]) -> None:
        for pod, prediction in predictions:
            self.note(pod, prediction)


def of_a_hold(hold: Hold, options: DrainOptions) -> Prediction:
    outcome: Outcome = "blocked" if hold.course == "lasting" else "unknown"
    refusal = "several-budgets" if isinstance(hold, SeveralBudgets) else None
    return Prediction(outcome, hold.reason(), hold.cure(options), hold.culprit, refusal, hold.course == "passing")
