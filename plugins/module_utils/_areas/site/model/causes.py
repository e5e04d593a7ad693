"""A team's own entries for the catalogue of causes."""

from __future__ import annotations

import re
import warnings
from collections.abc import Collection, Sequence
from typing import Any

from ...._domain.causes.catalogue import CAUSES, is_found_in_time
from ...._domain.causes.quoting import plain
from ...._domain.distributions import DISTRIBUTIONS
from ...._model.cause import ANY_DISTRIBUTION, Cause, as_tuple
from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.options import checked_entry, with_known_keys
from ...._model.text import suggestion

_REQUIRED = ("id", "pattern", "meaning", "advice")
_OPTIONAL = ("command", "source", "versions", "keywords", "outranks", "matches", "never_matches")
_LISTS = ("pattern", "keywords", "outranks", "matches", "never_matches")
_BY_DISTRIBUTION = ("advice", "command")
_REPEATED_GROUP = re.compile(r"\)[*+{]")


def read_causes(entries: Sequence[Json], finding_ids: Collection[str]) -> list[Cause]:
    causes: dict[str, Cause] = {}
    for number, given in enumerate(entries, 1):
        label = f"The cause {given.get('id') or number}"
        checked_entry(label, given, _REQUIRED, _OPTIONAL)
        entry = {key: _as_text(label, key, value) for key, value in given.items() if value not in (None, "")}
        cause = Cause.of({**entry, "meaning": entry["meaning"].removesuffix("."), "pattern": _joined(entry["pattern"])})
        if not re.fullmatch(r"[A-Za-z0-9][\w.-]*", cause.id):
            raise NodecareError(f"{label} needs an id of letters, digits and dashes, such as site-bad-firmware.")
        if cause.id in causes or cause.id in CAUSES.built_in.by_id or cause.id in finding_ids:
            raise NodecareError(f"{label} has an id that is already in use. Give it one of its own.")
        _vet_pattern(label, cause, entry["pattern"])
        _try_samples(label, cause, entry)
        causes[cause.id] = cause
    ids = {*causes, *CAUSES.built_in.by_id}
    for cause in causes.values():
        if unknown := [other for other in cause.outranks if other not in ids]:
            raise NodecareError(
                f"The cause {cause.id} outranks {unknown[0]!r}, which is no cause's id.{suggestion(unknown[0], ids)}"
            )
    return list(causes.values())


def _as_text(label: str, key: str, value: object) -> Any:
    """YAML makes numbers of some texts, and ends a block of text with a newline."""
    if isinstance(value, dict) and key in _BY_DISTRIBUTION:
        with_known_keys(f"The {key} of {label.lower()}", value, [ANY_DISTRIBUTION, *DISTRIBUTIONS])
        if key == "advice" and not value.get(ANY_DISTRIBUTION):
            raise NodecareError(f"{label} has no advice for other distributions. Add that as {ANY_DISTRIBUTION}.")
        return {name: _text(label, key, text) for name, text in value.items()}
    if key in _LISTS:
        return [_text(label, key, text) for text in (value if isinstance(value, list) else [value])]
    return _text(label, key, value)


def _text(label: str, key: str, value: object) -> str:
    if not isinstance(value, (str, int, float)):
        raise NodecareError(f"{label} has {value!r} as its {key}, where text belongs. Put that in single quotes.")
    return str(value).strip()


def _joined(patterns: Sequence[str]) -> str:
    """A flag such as (?i) is allowed only at the very start, so each pattern's own flags get a group."""
    flagged = (re.fullmatch(r"\(\?([aims]+)\)(.*)", pattern, re.DOTALL) or pattern for pattern in patterns)
    return "|".join(one if isinstance(one, str) else f"(?{one[1]}:{one[2]})" for one in flagged)


def _vet_pattern(label: str, cause: Cause, patterns: Sequence[str]) -> None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", FutureWarning)  # Python would misread a class such as [[:digit:]].
            for pattern in (*patterns, cause.pattern):
                re.compile(pattern)
    except (re.error, FutureWarning, OverflowError, RecursionError) as error:
        raise NodecareError(
            f"{label} has a pattern that is not a Python regular expression ({error}). Put a backslash before "
            "brackets, dots and other signs that stand for themselves."
        ) from None
    if is_found_in_time(cause, ""):
        raise NodecareError(f"{label} has a pattern that matches any text. Give words that the message must hold.")
    for pattern in filter(_REPEATED_GROUP.search, patterns):
        # Such a pattern may run away on a long run of one sign, and a run is better ended before it reads a cluster.
        start = re.sub(r"\\(\W)", r"\1", re.split(r"(?<!\\)[(\[]", pattern.removeprefix("(?i)").lstrip("^"))[0])
        for sign in dict.fromkeys(f"a0 {pattern}"):
            is_found_in_time(cause, f"{start}{sign * 48}\x01")


def _try_samples(label: str, cause: Cause, entry: Json) -> None:
    for key, is_wanted in (("matches", True), ("never_matches", False)):
        for line in map(plain, as_tuple(entry.get(key))):
            has_a_keyword = not cause.keywords or any(word.lower() in line.lower() for word in cause.keywords)
            if (has_a_keyword and is_found_in_time(cause, line)) != is_wanted:
                verb = "does not match" if is_wanted else "matches"
                raise NodecareError(f"{label} {verb} {line!r}, which is in its {key}. Correct the pattern or the line.")
