"""Label selectors, as objects and as the text that kubectl takes."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .._model.data import Json
from .._model.errors import NodecareError

_KEY = r"[A-Za-z0-9][-A-Za-z0-9_./]*"
_TERM = re.compile(
    rf"\s*(?:!\s*(?P<absent>{_KEY})|(?P<key>{_KEY})"
    r"(?:\s*(?P<sign>==|=|!=)\s*(?P<value>[-A-Za-z0-9_.]*)|\s+(?P<word>in|notin)\s*\((?P<values>[^()]*)\))?)"
    r"\s*(?:,|$)"
)


def requirement_holds(requirement: Json, labels: Mapping[str, str]) -> bool:
    key, operator, values = requirement.get("key", ""), requirement.get("operator"), requirement.get("values") or []
    if operator == "In":
        return key in labels and labels[key] in values
    if operator == "NotIn":
        return key not in labels or labels[key] not in values
    if operator == "Exists":
        return key in labels
    return operator == "DoesNotExist" and key not in labels


def selects(selector: Json | None, labels: Mapping[str, str]) -> bool:
    """As in Kubernetes, an empty selector matches everything and a null one nothing."""
    if selector is None:
        return False
    return all(labels.get(key) == value for key, value in (selector.get("matchLabels") or {}).items()) and all(
        requirement_holds(requirement, labels) for requirement in selector.get("matchExpressions") or []
    )


def parse_selector(text: str) -> Json:
    """'app=web,tier in (a,b),!canary' as a selector object."""
    requirements = []
    position, text = 0, text.strip()
    while position < len(text):
        term = _TERM.match(text, position)
        if not term:
            raise NodecareError(f"{text!r} is not a label selector. Write it like app=web,tier in (a,b),!canary.")
        requirements.append(_requirement(term))
        position = term.end()
    return {"matchExpressions": requirements}


def _requirement(term: re.Match[str]) -> Json:
    if term["absent"]:
        return {"key": term["absent"], "operator": "DoesNotExist"}
    if not term["sign"] and not term["word"]:
        return {"key": term["key"], "operator": "Exists"}
    values = [term["value"]] if term["sign"] else [value.strip() for value in term["values"].split(",")]
    negated = term["sign"] == "!=" or term["word"] == "notin"
    return {"key": term["key"], "operator": "NotIn" if negated else "In", "values": values}
