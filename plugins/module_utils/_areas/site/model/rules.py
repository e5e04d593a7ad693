"""A team's own checks, written in YAML with a JMESPath condition."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...._model.data import Json
from ...._model.errors import NodecareError, require_packages
from ...._model.findings import SEVERITIES, FindingType
from ...._model.options import checked_entry
from ...._model.text import listed

with contextlib.suppress(ImportError):
    import jmespath

LONGEST_CONDITION = 10_000


@dataclass(frozen=True)
class Rule:
    type: FindingType
    kind: str
    api_version: str | None
    namespace: str | None
    condition: Any

    def holds_for(self, obj: Json) -> bool | None:
        """None where the condition cannot be evaluated, as when a function is given a field that is absent."""
        try:
            value = self.condition.search(obj)
        except (ValueError, TypeError):
            return None
        return value is not False and value not in (None, "", [], {})


def read_rules(entries: Sequence[Json], built_in_ids: Collection[str]) -> list[Rule]:
    rules: dict[str, Rule] = {}
    for number, entry in enumerate(entries, 1):
        label = f"The rule {entry.get('id') or number}"
        required, optional = ("id", "kind", "condition", "message"), ("severity", "remedy", "api_version", "namespace")
        text = {
            key: str(value).strip() for key, value in checked_entry(label, entry, required, optional).items() if value
        }
        if not re.fullmatch(r"[A-Za-z0-9][\w.-]*", text["id"]) or not re.fullmatch(r"[A-Za-z]\w*", text["kind"]):
            raise NodecareError(f"{label} needs an id such as site-no-zone, and a kind such as Node. Correct them.")
        if text["id"] in rules or text["id"] in built_in_ids:
            raise NodecareError(f"{label} has an id that is already in use. Give it one of its own.")
        severity = text.get("severity", "warning").lower()
        if severity not in SEVERITIES:
            raise NodecareError(f"{label} has the severity {severity!r}. Its choices are {listed(SEVERITIES)}.")
        rules[text["id"]] = Rule(
            FindingType(text["id"], severity, text["message"], text.get("remedy", "The rule gives no remedy.")),
            text["kind"],
            text.get("api_version"),
            text.get("namespace"),
            _compiled(label, text["condition"]),
        )
    return list(rules.values())


def _compiled(label: str, condition: str) -> Any:
    require_packages("jmespath")
    if len(condition) > LONGEST_CONDITION:
        raise NodecareError(f"{label} has a condition of more than {LONGEST_CONDITION:,} characters. Split it.")
    try:
        compiled = jmespath.compile(condition)
        parts = list(_parts(compiled.parsed))
    except (ValueError, RecursionError) as error:
        cause = " ".join(str(error).partition("\n")[0].split()).rstrip(":")
        raise NodecareError(
            f"{label} has a condition that is not JMESPath ({cause}). Write keys that hold dots or dashes in "
            "double quotes, text in single quotes, and numbers in backticks."
        ) from None
    for part in parts:
        _vet(label, part)
    return compiled


def _parts(node: Any) -> Iterator[Json]:
    if isinstance(node, dict):
        yield node
        for child in node["children"]:
            yield from _parts(child)


def _vet(label: str, part: Json) -> None:
    """Mistakes that JMESPath accepts, and that would make a rule match the wrong objects or none."""
    if part["type"] == "function_expression" and not hasattr(jmespath.functions.Functions, f"_func_{part['value']}"):
        raise NodecareError(f"{label} calls {part['value']}(), which JMESPath does not have. See jmespath.org.")
    if part["type"] == "comparator":
        for side in part["children"]:
            if side["type"] == "field" and side["value"].lower() in ("true", "false"):
                word = side["value"]
                raise NodecareError(
                    f"{label} compares with {word}, which JMESPath reads as a field's name. Write `{word.lower()}` in "
                    f"backticks for the boolean, or '{word}' in single quotes for text."
                )
