"""Builds the index in docs/refusals.md from the ids in the source, and their rows on the pages of the manual."""

import re
from collections import defaultdict

from tests.lab.refusals import refusal_ids
from tests.lab.running import CHECKOUT

from .findings_page import MARK

PAGE = CHECKOUT / "docs/refusals.md"
_REASON_HEADINGS = ("Reason", "Why", "When")


def _explained(text):
    """Pairs of an id and its reason."""
    for table in re.findall(r"(?m)^\| (?:Id|Refusal) \|.*\n(?:\|.*\n)+", text):
        headings, _rule, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
        for column in (headings.index(one) for one in _REASON_HEADINGS if one in headings):
            yield from ((name, row[column]) for row in rows for name in re.findall(r"`(.*?)`", row[1]))


def page():
    rows = defaultdict(list)
    for path in sorted(set(PAGE.parent.glob("*.md")) - {PAGE}):
        text = path.read_text()
        title = text.partition("\n")[0].removeprefix("# ")
        for name, reason in _explained(text):
            reason = reason.replace("](#", f"]({path.name}#")
            rows[name].append(f"| `{name}` | {reason} | [{title}]({path.name}) |\n")
    ids = sorted(refusal_ids())
    if unexplained := [name for name in ids if name not in rows]:
        raise LookupError(f"No page's table of refusals has {', '.join(unexplained)}.")
    table = "\n| Id | Reason | See |\n|---|---|---|\n" + "".join(row for name in ids for row in rows[name])
    return PAGE.read_text().partition(MARK)[0] + MARK + table


def files():
    yield PAGE, page()
