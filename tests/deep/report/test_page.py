"""report.html in headless Chromium. Screenshots are left in build/screenshots."""

import json
import shutil

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.report import Report
from ansible_collections.nodecare.core.plugins.plugin_utils._writers.html.page import render_page
from playwright.sync_api import sync_playwright

from tests.lab.incidents import all_incidents, stage_together
from tests.lab.objects import node
from tests.lab.running import CHECKOUT
from tests.lab.scheduling import ZONE

SCREENSHOTS = CHECKOUT / "build/screenshots"
HOSTILE = "</pre></details><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>\"' {{ 6 * 7 }}"
_FLAGS = "gpu quic background-networking component-update sync"


@pytest.fixture(scope="module")
def show(tmp_path_factory):
    def open_page(report, **view):
        path = tmp_path_factory.mktemp("page") / "report.html"
        path.write_text(render_page(Report.from_json(report)))
        page, events = browser.new_page(**{"viewport": {"width": 1100, "height": 900}, **view}), []
        page.on("request", lambda request: events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", events.append)
        page.goto(path.as_uri())
        assert events == [path.as_uri()]
        return page

    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in _FLAGS.split()]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        yield open_page


@pytest.fixture(scope="module")
def reports(running_lab):
    """Of all the incidents: (from diagnose, from a remediate that may not reboot)."""
    hosts = stage_together(running_lab, all_incidents())
    found = running_lab.playbook("diagnose", hosts=hosts)
    fixed = running_lab.playbook("remediate", hosts=hosts, variables={"nodecare_allow": "scale"})
    running_lab.reset()
    return [json.loads(json.dumps(one.report).replace(f"{one.folder}/", "")) for one in (found, fixed)]


def test_worst_first_with_evidence_commands_and_drawings(show, reports):
    page = show(reports[0])
    page.screenshot(path=SCREENSHOTS / "diagnose.png", full_page=True)
    badges = page.locator(".badge").all_text_contents()
    assert badges == sorted(badges, key=["error", "warning", "info"].index)

    def group(finding_id):
        return page.locator("section", has=page.locator("h3", has_text=finding_id))

    assert "nodecare.core.fix_drains" in group("drain-uncordoned").locator("pre").inner_text()
    assert group("hugepages-missing").locator("figure").inner_text().count("0 of 10") == 4
    assert "kubemacpool" in group("placement-not-propagated").locator(".chain .broken").first.inner_text()
    for finding_id in ("startup-volume-backlog", "drain-pool-updating"):
        assert max(bar.bounding_box()["width"] for bar in group(finding_id).locator(".track i").all()) > 100
    assert reports[0]["skipped_checks"][0]["reason"] in page.locator(".skipped.group").inner_text()


def test_what_was_fixed_and_what_remains_on_a_phone_in_the_dark_without_scripts(show, reports):
    page = show(reports[1], viewport={"width": 390, "height": 800}, color_scheme="dark", java_script_enabled=False)
    page.screenshot(path=SCREENSHOTS / "remediate.png", full_page=True)
    assert "drain-uncordoned" in "".join(page.locator(".group.fixed h3").all_inner_texts())
    assert "add reboot to nodecare_allow" in page.locator("main").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_text_from_the_cluster_stays_text(show, reports):
    def poisoned(value, key=None):
        if isinstance(value, dict):
            return {name: poisoned(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [poisoned(inner) for inner in value]
        return value + HOSTILE if isinstance(value, str) and key not in ("type", "purpose") else value

    page = show(poisoned(reports[0]))
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 1, 0]
    assert HOSTILE in page.locator("main").inner_text()


def test_five_thousand_nodes(show, reports):
    one = next(finding for finding in reports[0]["findings"] if finding["id"] == "hugepages-missing")
    findings = [{**one, "subject": {"kind": "Node", "name": f"node-{number}."}} for number in range(5000)]
    page = show({**reports[0], "findings": findings})
    assert page.evaluate("document.documentElement.scrollHeight") < 2500
    page.get_by_label("Filter").fill("node-4321.")
    assert page.locator("details.entry:visible").count() == 1
    page.get_by_text("node-4321.").click()
    assert page.locator("details.entry:visible figure").is_visible()


def test_the_page_opens_with_the_nodes_by_pool_and_zone_and_the_dead_one_is_the_first_finding(show, lab):
    long_name = "ip-10-0-{}.eu-central-1.compute.internal".format
    for number in range(4):
        role, zone = "worker" if number > 1 else "master", f"zone-{number % 2}"
        ready = "Unknown" if number == 3 else "True"
        lab.create(node(long_name(number), roles=(role,), labels={ZONE: zone}, ready=ready))
    rule = {"id": "site-a", "kind": "Node", "condition": "metadata.name", "severity": "error", "message": "It exists."}
    report = lab.playbook("diagnose", variables={"nodecare_rules": [rule]}).report
    assert report["findings"][0]["id"] == "health-node-not-ready"

    places = show(report).locator("#map > div").all()
    rows = [place.bounding_box()["y"] for place in places]
    assert rows[0] == rows[1] < rows[2] == rows[3]
    assert " ".join(places[3].inner_text().split()) == "worker zone-1, 1 node ip-10-0-3 not Ready"


def test_a_failed_run_says_so_before_all_else(show, reports):
    text = show({**reports[0], "failures": ["The firmware is still 2.1."]}).locator("body").inner_text()
    assert text.index("diagnose failed") < text.index("The firmware is still") < text.index("Ready")
