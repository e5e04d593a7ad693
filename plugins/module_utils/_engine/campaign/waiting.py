"""Waiting until nothing is amiss, that has held for a while, and each kubelet has been heard since."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Callable

from ..._model.errors import NodecareError
from ..._model.text import duration, listed
from .guards import LostClaim
from .world import Pulse, World

_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0
_LAST_CHECK_EVERY_SECONDS = 10
_SAY_EVERY_SECONDS = 10


@dataclass(frozen=True)
class Problem:
    text: str  # A clause.
    node: str | None = None  # If it concerns only one node of the batch.


Problems = Callable[[], Sequence[Problem]]


def is_heard(world: World, name: str, earlier: Pulse) -> bool:
    """A Node stays Ready for most of a minute after its kubelet has died, so only a new sign of life counts."""
    return not earlier.signs or world.pulse(name).signs != earlier.signs


class Vigil:
    def __init__(
        self,
        world: World,
        say: Callable[[str], None],
        amiss: Problems,
        settle: float = 0,
        kubelets: Sequence[str] = (),
        last_check: Problems = tuple,
    ) -> None:
        self._world, self._say, self._amiss, self._last_check = world, say, amiss, last_check
        self._settle, self._kubelets = settle, kubelets
        self._well_since: float | None = None
        self._pulses: dict[str, Pulse] | None = None
        self._heard_by = self._next_last_check = self._said_at = float("-inf")
        self._said = ""

    def keep(self, timeout: float) -> Sequence[Problem]:
        """Gives what is still amiss after the timeout. That never cuts short a good spell."""
        world, pause = self._world, _SHORTEST_PAUSE
        deadline = world.now() + timeout
        while True:
            try:
                problems = self._look()
            except LostClaim:
                raise
            except NodecareError as error:
                problems = self._start_again([Problem(f"it could not be checked ({str(error).rstrip('.')})")])
            if problems is not None and (not problems or world.now() >= deadline):
                return problems
            if problems:
                self._report(f"waiting, as {listed((one.text for one in problems), 2)}")
            world.pause(pause)
            pause = min(pause * 1.3, _LONGEST_PAUSE)

    def _look(self) -> Sequence[Problem] | None:
        """None while all is well, and it is too early to say so."""
        world = self._world
        # The pulses first: what is read after them is at least as new.
        unheard = [name for name, pulse in (self._pulses or {}).items() if not is_heard(world, name, pulse)]
        if problems := self._amiss():
            return self._start_again(problems)
        if self._well_since is None:
            self._well_since = world.now()
            if self._settle:
                self._say(f"all is well, and must stay so for {duration(self._settle)}")
        if world.now() < max(self._well_since + self._settle, self._next_last_check):
            return None
        if self._pulses is None and self._kubelets:
            self._pulses = {name: world.pulse(name) for name in self._kubelets}
            self._heard_by = world.now() + max(pulse.patience for pulse in self._pulses.values())
            return None
        if unheard and world.now() < self._heard_by:
            return None
        if unheard:
            return [Problem(f"the kubelet of {name} has given no sign of life", name) for name in unheard]
        if problems := self._last_check():
            self._next_last_check = world.now() + _LAST_CHECK_EVERY_SECONDS
            return self._start_again(problems)
        return ()

    def _start_again(self, problems: Sequence[Problem]) -> Sequence[Problem]:
        self._well_since = self._pulses = None
        return problems

    def _report(self, sentence: str) -> None:
        if sentence != self._said and self._world.now() - self._said_at >= _SAY_EVERY_SECONDS:
            self._said, self._said_at = sentence, self._world.now()
            self._say(sentence)
