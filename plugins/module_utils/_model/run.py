"""One run of a module: its options, what it changed, and its result."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Collection, Iterator, Mapping
from typing import Any, Callable

from .data import Json, without_none
from .errors import NodecareError, Refusal, Refusals
from .text import printable
from .untrusted import cleaned, cleaned_data, words_in

OVERRIDE_OPTION: Json = {"override": {"type": "list", "elements": "str", "default": []}}
_FROM_NODES = ("node_facts", "receipts")  # The options that hold no words of the user.


class Run:
    def __init__(
        self, params: Mapping[str, Any], check_mode: bool, progress: Callable[[str], None] = lambda message: None
    ) -> None:
        self.params = params
        self.check_mode = check_mode
        self.progress: Callable[[str], None] = lambda message: progress(cleaned(message))
        self.result: Json = {}  # Filled as the work goes, so that a failure returns what was done up to then.
        self.changed = False
        self.warnings: list[str] = []
        self._diffs: list[Json] = []
        self._per_node: dict[str, Json] = {}
        self._refusals: dict[str, Refusal] | None = None

    @property
    def change_count(self) -> int:
        return len(self._diffs)

    def warn(self, message: str) -> None:
        if (message := printable(cleaned(message))) not in self.warnings:
            self.warnings.append(message)

    def check_per_node(self, options: Json, names: Collection[str]) -> None:
        """Checks the option per_node, whose entries replace these options, and `override`, for one node each."""
        from .options import checked  # It brings Ansible's validator, which no node module needs from here.

        options = {name: {**option, "default": None} for name, option in {**options, **OVERRIDE_OPTION}.items()}
        for name, own in (self.params["per_node"] or {}).items():
            if name not in names:
                raise NodecareError(f"per_node has {name!r}, which is not in name. Add it there, or remove it.")
            self._per_node[name] = without_none(checked(f"per_node.{name}", own, options))

    def for_node(self, name: str) -> contextlib.AbstractContextManager[None]:
        """Meanwhile, the options and overrides are those of this node."""
        return self.with_options(self._per_node.get(name, {}))

    @contextlib.contextmanager
    def with_options(self, options: Mapping[str, Any]) -> Iterator[None]:
        common = self.params
        self.params = {**common, **options}
        try:
            yield
        finally:
            self.params = common

    def overrides(self, refusal_id: str) -> bool:
        return refusal_id in (self.params.get("override") or ())

    def refuse(self, refusal_id: str, reason: str) -> None:
        """Stops the run, unless the user has overridden this refusal. The reason ends with the safe next step."""
        if self.overrides(refusal_id):
            self.warn(f"Overridden ({refusal_id}): {reason}")
        else:
            self.stop(Refusal(refusal_id, reason))

    def stop(self, refusal: Refusal) -> None:
        if self._refusals is None:
            raise refusal
        self._refusals[str(refusal)] = refusal

    @contextlib.contextmanager
    def refusing_all_at_once(self) -> Iterator[None]:
        """Meanwhile refusals are only noted, so that the user hears of all of them and the next try is the last."""
        if self._refusals is not None:
            yield
            return
        noted: dict[str, Refusal] = {}
        self._refusals = noted
        try:
            yield
        finally:
            self._refusals = None
        if noted:
            raise Refusals(list(noted.values()))

    def record(self, what: str, before: Json, after: Json) -> None:
        """Notes a change that was made or, in check mode, would be."""
        self.changed = True
        self._diffs.append({"before_header": what, "after_header": what, "before": before, "after": after})

    def outcome(self, work: Callable[[Any], None], with_diff: bool) -> Json:
        """Does the work, and returns the task's result. Here our errors are caught, and secrets masked."""
        failure: Json = {}
        try:
            work(self)
        except NodecareError as error:
            failure = {"failed": True, "msg": str(error)}
            if isinstance(error, Refusal):
                failure["refusal"] = error.refusal_id
        diff = {"diff": self._diffs} if with_diff and self._diffs else {}
        # A planned change holds the user's desired state, which must reach its module as it was written.
        own_words = set(words_in({name: value for name, value in self.params.items() if name not in _FROM_NODES}))
        result: Json = cleaned_data({**self.result, "changed": self.changed, **diff, **failure}, own_words)
        if json.dumps(result.get("manifests"), default=str) != json.dumps(self.result.get("manifests"), default=str):
            self.warn("A secret is masked in the returned manifests. To commit them whole, use manifests_dir.")
        return result
