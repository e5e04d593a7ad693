"""The summary, report.md and report.junit.xml."""

import shlex
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.diagnosis import (
    ClusterSummary,
    Reported,
    SkippedCheck,
)
from ansible_collections.nodecare.core.plugins.module_utils._model.findings import FindingType, Remedy, Subject
from ansible_collections.nodecare.core.plugins.module_utils._model.forecast import WorkloadImpact
from ansible_collections.nodecare.core.plugins.module_utils._model.report import Report
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import Purpose
from ansible_collections.nodecare.core.plugins.plugin_utils._terminal import Line
from ansible_collections.nodecare.core.plugins.plugin_utils._writers.junit import render_junit
from ansible_collections.nodecare.core.plugins.plugin_utils._writers.markdown import render_markdown
from ansible_collections.nodecare.core.plugins.plugin_utils._writers.summary import summary_lines
from markdown_it import MarkdownIt

HOSTILE = "<img src=x> ![a](http://x.example) **b** _c_ `d` | ~~e~~ &amp; ]]> \x1b[2J\x00\n# f @team"
CLEAR = Report(Purpose.DIAGNOSE, False, ClusterSummary("id", 3, "2026-03-01T12:00:00Z", True))
NOT_SERVED = SkippedCheck("pools", "drain", "No such API.", cause="not_applicable")
FORBIDDEN = SkippedCheck("pods", "health", "Not allowed to list pods.", cause="forbidden")


def finding(number=0, severity="error", text="It is broken.", command=None):
    kind = FindingType(f"drain-kind{number}", severity, "", "")
    found = kind.about(Subject("Node", f"n{number}"), text, evidence=[text], remedy=Remedy(text, command=command))
    return Reported.of(found, "drain", "id")


@pytest.mark.parametrize(
    ("changes", "outcome", "failed", "headline"),
    [
        ({}, "clear", False, "0 errors, 0 warnings, 0 notes (3"),
        ({"skipped_checks": [NOT_SERVED], "fail_on": ("skipped",)}, "clear", False, "0 errors, 0 warnings, 0 notes (3"),
        ({"skipped_checks": [FORBIDDEN], "fail_on": ("skipped",)}, "clear", True, "FAILED on nodecare_fail_on"),
        ({"findings": [finding()]}, "faults", False, "1 error"),
        ({"findings": [finding()], "fail_on": ("error",)}, "faults", True, "FAILED on nodecare_fail_on: 1 error"),
        ({"failures": ["It hung."], "purpose": Purpose.DRAIN_NODES}, "failed", True, "FAILED to finish drain_nodes (3"),
        ({"failures": ["No login."], "diagnosed": False}, "could_not_run", True, "FAILED before"),
    ],
)
def test_the_headline_and_the_report_say_first_how_the_run_ended(changes, outcome, failed, headline):
    report = replace(CLEAR, **changes)
    assert (report.to_json()["outcome"], report.to_json()["failed"]) == (outcome, failed)
    assert str(next(summary_lines(report))).startswith(f"nodecare: {headline}")
    assert Report.from_json(report.to_json()).to_json() == report.to_json()


def test_a_huge_report_gives_a_short_summary_and_a_comment_that_fits():
    text = "Many words, in \u65e5\u672c\u8a9e too. " * 200
    gaps = [replace(FORBIDDEN, reason=f"{number} {text}") for number in range(50)]
    report = replace(
        CLEAR, findings=[finding(n % 90, text=text) for n in range(900)], skipped_checks=gaps, failures=[text] * 40
    )
    lines = list(summary_lines(report))
    rows = [row for line in lines for row in line.rows(79)]
    assert len(lines) < 120 and max(map(len, rows)) <= 79 and len(list(lines[-1].rows(79))) == 2
    assert len(render_markdown(report).encode()) < 65536 and "The rest is in" in render_markdown(report)


def test_a_wrapped_command_gives_the_shell_the_same_words():
    words = ["printf", "%s\\n", "-e", "a b  c", "--limit", "it's", '{"k": ["v w"]}', *[f"word-{n}" for n in range(20)]]
    rows = list(Line("", shlex.join(words), is_command=True).rows(50))
    pasted = "\n".join(rows).strip().removeprefix("$ ")
    assert len(rows) > 3 and max(map(len, rows)) <= 50
    assert subprocess.check_output(pasted, shell=True, text=True).splitlines() == words[2:]


def test_the_cluster_s_text_stays_text_in_markdown():
    def tokens(text):
        report = replace(CLEAR, findings=[finding(text=text, command="echo '```\n# x'")], failures=[text])
        blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(render_markdown(report))
        return [token for block in blocks for token in (block, *(block.children or ()))]

    assert [token.type for token in tokens(HOSTILE)] == [token.type for token in tokens("plain")]
    for start in ("- a", "1. a", "+ a", "> a", "# a"):
        assert [token.type for token in tokens(start)] == [token.type for token in tokens("plain")]
    shown = " ".join(token.content for token in tokens(HOSTILE) if token.type == "text")
    assert "<img src=x> ![a](http://x.example) **b** _c_ `d` | ~~e~~ &amp;" in shown and "@team" not in shown


def test_junit_has_a_case_for_each_finding_whatever_its_text():
    findings = [finding(0, text=HOSTILE), finding(1, "info"), replace(finding(2), ignored="Known.")]
    report = replace(CLEAR, findings=findings, skipped_checks=[NOT_SERVED, FORBIDDEN], failures=["It hung."])
    (suite,) = ElementTree.fromstring(render_junit(report).encode())
    assert {case.get("name"): case[0].tag for case in suite} == {
        "diagnose": "error",
        "drain-kind0: Node/n0": "failure",
        "drain-kind1: Node/n1": "system-out",
        "drain-kind2: Node/n2": "skipped",
        "pods": "skipped",
    }
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["5", "1", "1", "2"]
    assert "<img src=x>" in suite[1][0].get("message")


def test_only_findings_with_the_same_cause_and_fix_are_folded():
    def blocked(name, why, fix):
        kind = FindingType("forecast-blocked", "error", "", "")
        found = kind.about(Subject("Node", name), f"{name} is held by {why}.", evidence=[], remedy=Remedy(fix))
        return Reported.of(found, "forecast", "id")

    alike = [blocked(f"n{number}", "its emptyDir", "Delete that data.") for number in range(7)]
    others = [blocked("zebra", "a budget", "Add a replica."), blocked("yak", "its emptyDir", "Keep that data.")]
    many = [blocked(f"odd{number}", f"the finalizer f{number}", "Look at it.") for number in range(30)]
    report = replace(CLEAR, findings=[*alike, *others, *many])
    for text in ("\n".join(map(str, summary_lines(report))), render_markdown(report)):
        (same,) = [line for line in text.splitlines() if "The same for" in line]
        assert "n1, n2" in same and not any(name in same for name in ("zebra", "yak", "odd"))
        assert "zebra is held by a budget" in text and "Keep that data" in text and "or other reasons" in text


def test_openshift_s_own_workloads_are_counted_and_get_no_advice_that_their_operators_would_undo():
    moved = [WorkloadImpact("Deployment", name, "app", 1, 0, "interrupted") for name in ("openshift-dns", "shop")]
    for workloads, is_advised in ((moved[:1], False), (moved, True)):
        text = " ".join(map(str, summary_lines(replace(CLEAR, purpose=Purpose.FORECAST, workloads=workloads))))
        assert "1 would be interrupted" in text and "openshift-dns" not in text
        assert ("Run a replica" in text) == is_advised
