"""report.junit.xml: a test case for each finding, for the test view of a CI system."""

from __future__ import annotations

from collections.abc import Iterable
from xml.etree import ElementTree

from ...module_utils._model.diagnosis import Reported
from ...module_utils._model.report import Report
from ...module_utils._model.text import printable
from .summary import grouped

_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def render_junit(report: Report) -> str:
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=f"nodecare.{report.purpose.value}")

    def case(area: str, name: str, result: str | None, message: str = "", details: Iterable[str] = ()) -> None:
        element = ElementTree.SubElement(suite, "testcase", classname=f"nodecare.{area}", name=printable(name))
        attributes = {"message": printable(message)} if result else {}
        # printable also drops what XML cannot hold.
        text = "\n".join(map(printable, filter(None, (message, *details))))
        ElementTree.SubElement(element, result or "system-out", attributes).text = text

    # With no case at all, CI systems report that no test was found.
    case("run", report.purpose.value, "error" if report.failures else None, " ".join(report.failures))
    for finding in report.findings:
        result = "skipped" if finding.ignored else None if finding.severity == "info" else "failure"
        details = (*finding.evidence, finding.remedy.summary, finding.remedy.command or "", finding.ignored or "")
        case(finding.area, _name(finding), result, finding.summary, details)
    for finding in report.fixed:
        case(finding.area, _name(finding), None, f"Fixed: {finding.summary}")
    for gaps in grouped(report.gaps, lambda gap: (gap.area, gap.check)):
        result = "failure" if "skipped" in report.fail_on else "skipped"
        case(gaps[0].area, gaps[0].check, result, gaps[0].reason, dict.fromkeys(gap.reason for gap in gaps[1:]))
    counts = {"tests": len(suite), **{name: len(suite.findall(f"*/{tag}")) for name, tag in _TOTALS.items()}}
    suite.attrib.update({name: str(count) for name, count in counts.items()}, timestamp=report.cluster.observed_at)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document.decode()


def _name(finding: Reported) -> str:
    subject = finding.subject
    return f"{finding.id}: {'/'.join(filter(None, (subject.kind, subject.namespace, subject.name)))}"
