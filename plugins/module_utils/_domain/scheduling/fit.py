"""Whether pods find nodes in every order in which the scheduler may place them, in some orders, or in none."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from .bounds import Competition, cannot_all_fit
from .demands import Demand
from .no_node import why_no_node
from .occupancy import Resident
from .trial import Filters, Trial

_NODES_COMPARED = 4
_MOST_PODS_SEARCHED = 200


class Fits(Enum):
    ALWAYS = "always"
    SOMETIMES = "sometimes"
    NEVER = "never"
    UNDECIDED = "undecided"


@dataclass
class Fit:
    fits: Fits = Fits.ALWAYS
    landing: dict[Resident, str] = field(default_factory=dict)  # One way in which it may go, the largest pods first.
    unplaced: dict[Resident, str] = field(default_factory=dict)  # Those left over in that order, and why.
    doubtful: Collection[Demand] = ()  # Those that some order may leave without a node.


class _OutOfSteps(Exception):
    pass


def fit(trial: Trial, pods: Sequence[Resident], rivals: Sequence[Demand], steps: int) -> Fit:
    """`rivals` may take room too, and need not get any. `steps` bounds the search where counting settles nothing."""
    needed = Counter(pod.demand for pod in pods)
    everyone = needed + Counter(rivals)
    competition = Competition(trial, everyone)
    result = Fit(doubtful={demand for demand in needed if not competition.leaves_a_node_for(demand)})
    _land(trial, pods, result)
    if not result.doubtful:
        return result
    if result.unplaced and cannot_all_fit(trial, {demand: needed[demand] for demand in result.doubtful}):
        result.fits = Fits.NEVER
        return result
    if result.unplaced and _fit_when_packed(trial, needed, result.doubtful):
        result.fits = Fits.SOMETIMES
        return result
    search = _Search(trial, needed, everyone, result.doubtful, steps if len(pods) <= _MOST_PODS_SEARCHED else 0)
    if result.unplaced:
        result.fits = search.best_case()
    elif search.may_strand():
        result.fits = Fits.SOMETIMES
    else:
        result.doubtful = ()
    return result


def _land(trial: Trial, pods: Sequence[Resident], result: Fit) -> None:
    def choice_then_size(pod: Resident) -> tuple[int, ...]:
        sizes = (-pod.demand.requests.get(resource, 0) for resource in ("memory", "cpu"))
        return pod.demand not in result.doubtful, len(trial.occupancy.with_room(pod.demand)), *sizes

    waiting, before = sorted(pods, key=choice_then_size), -1
    # A pod that has been placed may draw another to it, or even out a spread.
    while waiting and len(result.landing) > before:
        before, full = len(result.landing), set()
        for pod in waiting:
            nodes = () if pod.demand in full else itertools.islice(trial.filters(pod.demand).nodes(), _NODES_COMPARED)
            if name := max(nodes, key=lambda one: trial.occupancy.share_free(one, trial.free(one)), default=None):
                trial.place(pod.demand, name)
                result.landing[pod] = name
            else:
                full.add(pod.demand)
        waiting = [pod for pod in waiting if pod not in result.landing]
    reasons = {demand: why_no_node(trial, demand) for demand in {pod.demand for pod in waiting}}
    result.unplaced = {pod: reasons[pod.demand] for pod in waiting}
    for _pod in result.landing:
        trial.take_back()


def _fit_when_packed(trial: Trial, needed: Counter[Demand], doubtful: Collection[Demand]) -> bool:
    """Tries one more order: the largest pods first, each on the fullest node that takes it."""
    waiting = [demand for demand in needed.elements() if demand in doubtful]
    waiting.sort(key=lambda one: (len(trial.occupancy.with_room(one)), -one.requests.get("cpu", 0)))
    for demand in waiting:
        nodes = itertools.islice(Filters(trial, demand).nodes(), _MOST_PODS_SEARCHED)
        if name := min(nodes, key=lambda one: trial.occupancy.share_free(one, trial.free(one)), default=None):
            trial.place(demand, name)
    all_fit = len(trial.placed) == len(waiting)
    while trial.placed:
        trial.take_back()
    return all_fit


class _Search:
    def __init__(
        self, trial: Trial, needed: Counter[Demand], everyone: Counter[Demand], doubtful: Collection[Demand], steps: int
    ) -> None:
        self._trial, self._needed, self._everyone, self._doubtful = trial, needed, everyone, doubtful
        self._steps = steps
        self._seen: set[frozenset[tuple[tuple[Demand, str], int]]] = set()
        self._order_matters = any(demand.affinity or demand.spreads for demand in doubtful)

    def best_case(self) -> Fits:
        # A pod that finds a node whatever happens can go last, unless its place may open one for another.
        relevant = {demand: count for demand, count in self._everyone.items() if self._matters(demand)}
        try:
            return Fits.SOMETIMES if self._can_finish(Counter(relevant)) else Fits.NEVER
        except _OutOfSteps:
            return Fits.UNDECIDED

    def may_strand(self) -> bool:
        try:
            return self._can_strand(Counter(self._everyone))
        except _OutOfSteps:
            return True

    def _matters(self, demand: Demand) -> bool:
        helps = (
            other.is_drawn_to(demand) or any(spread.term.selects(demand) for spread in other.spreads)
            for other in self._everyone
        )
        return demand in self._doubtful or (self._order_matters and any(helps))

    def _unplaced(self, waiting: Mapping[Demand, int]) -> list[Demand]:
        return [one for one in self._needed if one in self._doubtful and self._is_short(one, waiting)]

    def _is_short(self, demand: Demand, waiting: Mapping[Demand, int]) -> bool:
        return self._everyone[demand] - waiting[demand] < self._needed[demand]

    def _can_finish(self, waiting: Counter[Demand]) -> bool:
        if not (unplaced := self._unplaced(waiting)):
            return True
        if not self._is_new():
            return False
        largest = max(unplaced, key=lambda one: (one.requests.get("memory", 0), one.requests.get("cpu", 0)))
        turns = [demand for demand in waiting if waiting[demand]] if self._order_matters else [largest]
        return any(self._after(demand, name, waiting, True) for demand, name in self._moves(turns))

    def _can_strand(self, waiting: Counter[Demand]) -> bool:
        if not self._is_new():
            return False
        competition = Competition(self._trial, waiting)
        self._steps -= len(waiting) // 5
        if all(competition.leaves_a_node_for(demand) for demand in self._unplaced(waiting)):
            return False
        turns = [demand for demand in waiting if waiting[demand]]
        short = (demand for demand in turns if self._is_short(demand, waiting))
        if not any(any(Filters(self._trial, demand).nodes()) for demand in short):
            return True
        return any(self._after(demand, name, waiting, False) for demand, name in self._moves(turns))

    def _moves(self, demands: Sequence[Demand]) -> Iterator[tuple[Demand, str]]:
        return ((demand, name) for demand in demands for name in Filters(self._trial, demand, hopeful=True).nodes())

    def _after(self, demand: Demand, name: str, waiting: Counter[Demand], finishing: bool) -> bool:
        self._trial.place(demand, name)
        waiting[demand] -= 1
        try:
            return self._can_finish(waiting) if finishing else self._can_strand(waiting)
        finally:
            waiting[demand] += 1
            self._trial.take_back()

    def _is_new(self) -> bool:
        state = frozenset(Counter(self._trial.placed).items())
        if state in self._seen:
            return False
        self._seen.add(state)
        self._steps -= 1
        if self._steps < 0:
            raise _OutOfSteps
        return True
