"""report.html: one file that needs no network, and reads without scripts too."""

from __future__ import annotations

import base64
import hashlib
from pathlib import Path

import jinja2

from ....module_utils._model.data import Json
from ....module_utils._model.text import counted, listed
from ..summary import grouped, maintenance_lines

_FOLDER = Path(__file__).parent
_COLOURS = 7
# These mean the same in every chart. Any other part takes the next plain colour.
_PART_COLOURS = {"updated": "good", "updating": "c0", "waiting": "idle", "out of service": "warn", "degraded": "bad"}


def render_page(report: Json) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(counted=counted, listed=listed, amount=_amount, place=_place, colours=_colours)
    script = (_FOLDER / "report.js").read_text(encoding="utf-8")
    standing = [finding for finding in report["findings"] if not finding.get("ignored")]
    return environment.get_template("report.html.j2").render(
        report=report,
        standing=standing,
        groups=grouped(standing, "severity", "id"),
        fixed=grouped(report["fixed"], "id"),
        ignored=grouped((finding for finding in report["findings"] if finding.get("ignored")), "id"),
        skipped=grouped(report["skipped_checks"], "reason"),
        planned={entry["key"] for entry in report["planned"]} if report["check_mode"] else set(),
        maintenance=list(maintenance_lines(report)),
        style=(_FOLDER / "report.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _amount(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0")


def _place(subject: Json) -> str:
    return "/".join(filter(None, (subject.get("namespace"), subject["name"])))


def _colours(chart: Json) -> dict[str, str]:
    names = dict.fromkeys(part["name"] for row in chart["rows"] for part in row["parts"])
    return {name: _PART_COLOURS.get(name, f"c{number % _COLOURS}") for number, name in enumerate(names)}
