"""The summary and the index of many clusters."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import NodecareError
from ansible_collections.nodecare.core.plugins.plugin_utils._clusters.result import (
    ClusterResult,
    FindingGroup,
    why_they_fail,
)
from ansible_collections.nodecare.core.plugins.plugin_utils._writers import index


def result(name, state="ok", failure=None, example="worker-1 is not Ready."):
    groups = [FindingGroup("error", "health-not-ready", 2, example)] if state == "error" else []
    counts = 3, "", 2 * len(groups), 0
    return ClusterResult(name, state, "headline", failure, f"id of {name}", True, "2026-03-02", *counts, groups)


def save(folder, *results):
    for one in results:
        (folder / index.folder_of(one.name)).mkdir(exist_ok=True)
    index.save_index(results, str(folder))


def indexed(folder):
    return [(one["name"], one["state"]) for one in json.loads((folder / "index.json").read_text())["clusters"]]


def test_slices_that_finish_together_share_one_index(tmp_path):
    names = [f"cluster-{number}" for number in range(8)]
    with ThreadPoolExecutor(len(names)) as slices:
        list(slices.map(lambda name: save(tmp_path, result(name)), names))
    assert indexed(tmp_path) == [(name, "ok") for name in names]


def test_a_cluster_keeps_its_latest_result_until_its_folder_is_removed(tmp_path):
    save(tmp_path, result("a"), result("b"), result("c"))
    (tmp_path / "a").rmdir()
    save(tmp_path, result("c", "unread", "No answer."))
    assert indexed(tmp_path) == [("c", "unread"), ("b", "ok")]


@pytest.mark.parametrize("text", ["", "[]", '{"name": "my-site"}', '{"clusters": [{"name": "a"}]}'])
def test_another_program_s_index_is_not_overwritten(tmp_path, text):
    (tmp_path / "index.json").write_text(text)
    with pytest.raises(NodecareError, match="left as it is"):
        save(tmp_path, result("a"))
    assert (tmp_path / "index.json").read_text() == text and not (tmp_path / "index.html").exists()


def test_every_host_has_its_own_folder_inside_the_report_s(tmp_path):
    names = ["prod.example.com", "..", ".", "../x", "a/b", "a%2Fb", "index.html", "index.json", ".index.lock", "東京"]
    save(tmp_path, *map(result, names))
    assert len([path for path in tmp_path.iterdir() if path.is_dir()]) == len(indexed(tmp_path)) == len(names)
    assert (tmp_path / "prod.example.com").is_dir()


def test_names_and_findings_stay_text():
    markup = '"><img src=x>{{ 6 * 7 }}'
    page = index.render_index([result(markup, "error", markup, markup), result("javascript:x", "error")])
    assert "<img" not in page and "{{ 6 * 7 }}" in page and 'href="javascript%3Ax/report.html"' in page


def test_the_summary_of_hundreds_of_clusters_is_short_and_worst_first():
    results = [result(f"{state}-{number}", state) for state in ("ok", "error") for number in range(200)]
    assert why_they_fail(results) is None
    lines = [str(line) for line in index.summary_lines([*results, result("z", "unread", "No answer.")])]
    assert lines[:2] == [
        "nodecare: FAILED. 401 clusters: 1 not read, 200 with errors, 200 with no faults",
        "NOT READ z: No answer.",
    ]
    assert len(lines) < 50 and max(map(len, lines)) < 200
