"""The drawings that a finding can carry into report.html, as plain data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from .data import Json


def wanted_and_present(title: str, rows: Iterable[tuple[str, float, float]]) -> Json:
    """Paired bars. A row is (label, wanted, present)."""
    return {
        "type": "bars",
        "title": title,
        "rows": [{"label": label, "wanted": wanted, "present": present} for label, wanted, present in rows],
    }


def stacked(title: str, unit: str, rows: Iterable[tuple[str, Mapping[str, float]]]) -> Json:
    """One bar for each row, cut into named parts. A row is (label, {part: amount})."""
    return {
        "type": "stacked",
        "title": title,
        "unit": unit,
        "rows": [
            {"label": label, "parts": [{"name": name, "amount": amount} for name, amount in parts.items()]}
            for label, parts in rows
        ],
    }


def numa_nodes(
    title: str, boxes: Iterable[tuple[str, Sequence[str], Iterable[tuple[str, float, float, float]]]]
) -> Json:
    """A box for each NUMA node: (label, notes, bars). A bar is (label, booked, free, total)."""
    fields = ("label", "booked", "free", "total")
    return {
        "type": "numa",
        "title": title,
        "boxes": [
            {"label": label, "notes": list(notes), "bars": [dict(zip(fields, one)) for one in bars]}
            for label, notes, bars in boxes
        ],
    }


def chain(title: str, links: Iterable[tuple[str, str, str]]) -> Json:
    """Boxes joined by arrows. A link is (label, detail, state), the state being ok, broken or unknown."""
    return {
        "type": "chain",
        "title": title,
        "links": [{"label": label, "detail": detail, "state": state} for label, detail, state in links],
    }
