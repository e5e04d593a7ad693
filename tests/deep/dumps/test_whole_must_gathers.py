"""Whole must-gathers of working clusters, as they are and with one thing broken. No control plane is needed."""

import json
import shutil
import tarfile

import pytest
import yaml

from tests.lab.running import Playbook, faults_in, run_module

SUMMARY = {"ANSIBLE_STDOUT_CALLBACK": "nodecare.core.summary"}
TRUE_WARNINGS = {"aws-4.8": [], "metal-4.9": [], "gcp-4.18": ["health-config-failing"]}


@pytest.fixture(scope="module", params=TRUE_WARNINGS)
def archive(upstream, request):
    return upstream / f"clusters/whole/{request.param}.tar.xz"


@pytest.fixture(scope="module")
def unpacked(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("must-gather")
    with tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def edit(unpacked):
    """Changes the objects in the files that match, until the test ends."""
    originals = {}

    def change(pattern, how):
        paths = list(unpacked.rglob(pattern))
        assert paths
        for path in paths:
            document = yaml.load(originals.setdefault(path, path.read_bytes()), yaml.CSafeLoader)
            for obj in document.get("items") or [document]:
                how(obj)
            path.write_text(yaml.dump(document, Dumper=yaml.CSafeDumper))

    yield change
    for path, content in originals.items():
        path.write_bytes(content)


def play(playbook, dump, folder, fails=False, **variables):
    variables = {"nodecare_must_gather": dump, "nodecare_fail_on": "error", **variables}
    started = Playbook(playbook, folder, variables=variables, options=["-i", "localhost,"], environment=SUMMARY).start()
    return started.finish(fails)


def upgrade(dump):
    return run_module("drain_forecast_info", must_gather=str(dump), scenario="upgrade")


def test_a_diagnosis_has_only_what_is_true(archive, tmp_path):
    played = play("diagnose", archive, tmp_path)
    assert played.ids() == TRUE_WARNINGS[archive.name.removesuffix(".tar.xz")]
    for finding in played.report["findings"]:
        assert finding["summary"].count("-worker-") == 3 and " logs tuned-" in finding["remedy"]["command"]
        assert "not supported on this virtual machine" in finding["summary"] and finding["cause"]
    gaps = [gap for gap in played.report["skipped_checks"] if gap["cause"] != "not_applicable"]
    assert not [gap for gap in gaps if gap["check"] == "dump" or "subject" in gap or gap["area"] == "autoscaling"]
    assert "become" not in json.dumps(gaps) and "Insights" not in played.stdout


def test_the_plain_forecast_is_of_an_upgrade_and_says_once_what_the_dump_lacks(archive, tmp_path):
    played = play("forecast", archive, tmp_path)
    assert not played.faults() and {node["scenario"] for node in played.report["forecast"]} == {"upgrade"}
    assert {node["verdict"] for node in played.report["forecast"]} == {"unknown"}
    texts = [played.stdout, *((played.folder / name).read_text() for name in ("report.md", "report.html"))]
    assert [" ".join(text.split()).count("holds only some namespaces") for text in texts] == [1, 1, 1]


def test_our_own_drain_of_any_one_node_causes_no_outage(unpacked):
    result = run_module("drain_forecast_info", must_gather=str(unpacked), force=True, delete_emptydir_data=True)
    assert not faults_in(result)


@pytest.mark.parametrize("role", ["master", "worker"])
def test_a_node_that_is_not_ready_is_the_one_fault(unpacked, edit, role):
    nodes = sorted(unpacked.rglob("cluster-scoped-resources/core/nodes/*.yaml"))
    name = [path.stem for path in nodes if f"\n    node-role.kubernetes.io/{role}:" in path.read_text()][-1]
    before = faults_in(run_module("diagnosis_info", must_gather=str(unpacked)))

    def silence(node):
        for entry in node["status"]["conditions"]:
            entry.update(status="Unknown", reason="NodeStatusUnknown", message="Kubelet stopped posting node status.")

    edit(f"core/nodes/{name}.yaml", silence)
    assert faults_in(run_module("diagnosis_info", must_gather=str(unpacked))) - before == {
        ("health-node-not-ready", name)
    }
    result = upgrade(unpacked)
    assert (
        faults_in(result) == {("forecast-pool-held", role)}
        and f"{name} is not Ready" in result["findings"][0]["summary"]
    )


def test_a_budget_that_allows_nothing_is_the_one_fault(unpacked, edit, tmp_path):
    def close(budget):
        budget["spec"]["maxUnavailable"] = 0
        budget["status"].update(desiredHealthy=budget["status"]["expectedPods"], disruptionsAllowed=0)

    edit("openshift-ingress/policy/poddisruptionbudgets.yaml", close)
    assert play("forecast", unpacked, tmp_path, fails=True).faults() == {("forecast-blocked", "router-default")}


def test_an_insights_archive_is_read_where_nothing_outranks_it(upstream, tmp_path):
    with tarfile.open(upstream / "clusters/whole/gcp-4.18.tar.xz") as packed:
        packed.extractall(tmp_path, (one for one in packed if "insights-data/" in one.name), filter="data")
    archives = list(tmp_path.rglob("insights-*.tar.gz"))
    assert len(archives) == 2
    for dump in (tmp_path, *archives):
        assert run_module("diagnosis_info", must_gather=str(dump))["cluster"]["nodes"] >= 3
        assert "forecast-outage" not in {one["id"] for one in upgrade(dump)["findings"]}


def test_what_is_exported_shows_no_drift(archive, tmp_path):
    path = tmp_path / "state.yml"
    run_module("cluster_export", must_gather=str(archive), dest=str(path))
    state = {name.removeprefix("nodecare_"): value for name, value in yaml.safe_load(path.read_text()).items()}
    result = run_module("diagnosis_info", must_gather=str(archive), desired=state, state_name="prod")
    assert "pool_kernel_arguments" in state and [one["summary"] for one in result["findings"] if one["drift"]] == []
