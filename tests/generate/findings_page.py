"""Builds the list in docs/findings.md from the finding types."""

import textwrap

from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import load_areas

from tests.lab.running import CHECKOUT

PAGE = CHECKOUT / "docs/findings.md"
MARK = "<!-- From here on, `make generated` writes this page. -->\n"


def page():
    paragraphs = []
    for area in load_areas():
        paragraphs.append(f"## Area `{area.name}`")
        for finding in area.findings:
            grade = f"{finding.severity.capitalize()}{', drift' if finding.drift else ''}."
            paragraphs += [f"### {finding.id}", f"*{grade}* {finding.meaning}", finding.advice]
    wrapped = (textwrap.fill(text, 120, break_on_hyphens=False, break_long_words=False) for text in paragraphs)
    return PAGE.read_text().partition(MARK)[0] + MARK + "".join(f"\n{text}\n" for text in wrapped)


def files():
    yield PAGE, page()
