"""What an entry keeps, what already holds, and when nothing may be pruned."""

import json

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._engine.planning import plan
from ansible_collections.nodecare.core.plugins.module_utils._model.diagnosis import Diagnosis
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import NodeSettings, Purpose, Settings

from tests.lab.data import merged
from tests.lab.dumps import save_list
from tests.lab.objects import MCO, node, pool
from tests.lab.running import run_module

PAGES = ["default_hugepagesz=1G", "hugepagesz=1G", "hugepages=40"]
FORTY = {"default_size": "1G", "pages": [{"size": "1G", "count": 40}]}
OURS = {"labels": {"nodecare.core/state": "prod"}}


def config(name, arguments, **metadata):
    made = {"apiVersion": f"{MCO}v1", "kind": "MachineConfig", "spec": {"kernelArguments": arguments}}
    return merged({**made, "metadata": {"name": name, "labels": {f"{MCO}role": "worker"}}}, {"metadata": metadata})


def dump(folder, *configs):
    return str(save_list(folder, [node("w1"), pool(), *configs]))


def diagnosis(folder, configs, entries, state_name="prod"):
    desired = {} if entries is None else {"pool_kernel_arguments": entries}
    options = {"areas": ["hugepages"], "desired": desired, "state_name": state_name}
    return run_module("diagnosis_info", must_gather=dump(folder, *configs), **options)


def edits(result):
    return [tuple(edit.values()) for one in result["findings"] for edit in one["remedy"].get("edits", ())]


@pytest.mark.parametrize(
    ("entry", "changes"),
    [
        ({"arguments": ["audit=0", "nosmt"]}, [("arguments", "audit=0", "audit=0 nosmt")]),
        ({"arguments": []}, [("arguments", "audit=0", "none")]),
        ({"hugepages": {"default_size": "1G"}}, []),
        ({"hugepages": {"pages": []}}, [("hugepages", "40 x 1G (default size 1G)", "no hugepages")]),
        (
            {"hugepages": {"pages": [{"size": "1G", "count": 8}]}},
            [("hugepages", "40 x 1G (default size 1G)", "8 x 1G (default size 1G)")],
        ),
        ({"name": "60-other", "hugepages": FORTY, "arguments": ["audit=0"]}, []),
        ({"name": "60-other", "hugepages": FORTY, "arguments": ["nosmt"]}, [("arguments", "none", "nosmt")]),
    ],
)
def test_an_entry_changes_only_what_it_names_and_the_pool_lacks(tmp_path, entry, changes):
    result = diagnosis(
        tmp_path, [config("50-pages", [*PAGES, "audit=0"])], [{"pool": "worker", "name": "50-pages", **entry}]
    )
    assert edits(result) == changes and bool([one for one in result["findings"] if one["drift"]]) == bool(changes)


def pruned(result, **settings):
    consents = NodeSettings(allow=settings.pop("allow", ("roll_pool", "prune")))
    chosen = plan(Diagnosis.from_json(result), Settings(Purpose.APPLY, without_host=consents, **settings))
    return [one.subject.name for one in chosen.planned if one.id == "hugepages-left-state"]


def test_only_what_this_state_made_is_pruned(tmp_path):
    theirs = {"labels": {"nodecare.core/state": "other"}}
    configs = config("50-ours", ["nosmt"], **OURS), config("50-theirs", ["a=1"], **theirs), config("50-hand", ["b=1"])
    assert pruned(diagnosis(tmp_path, configs, [])) == ["50-ours"]
    assert pruned(diagnosis(tmp_path, configs, [], state_name=None)) == []


@pytest.mark.parametrize(
    ("entries", "settings"),
    [
        ([], {"allow": ("roll_pool",)}),
        ([], {"limit": ("w1",)}),
        ([], {"manifests_dir": "manifests"}),
        (None, {}),
        ([{"pool": "wroker", "arguments": ["nosmt"]}], {}),
    ],
    ids=["no consent", "a limit", "manifests", "no variable", "a misspelt pool"],
)
def test_it_is_drift_and_is_not_pruned(tmp_path, entries, settings):
    result = diagnosis(tmp_path, [config("50-ours", ["nosmt"], **OURS)], entries)
    assert "hugepages-left-state" in [one["id"] for one in result["findings"]] and pruned(result, **settings) == []


@pytest.mark.parametrize(
    ("record", "changes"),
    [
        ({"arguments": {"was": ["a=1"], "set": ["nosmt"]}}, [("arguments", "nosmt", "a=1")]),
        ({"arguments": {"was": ["a=1"], "set": ["since", "edited"]}}, []),
        ({"arguments": {"was": 7, "set": ["nosmt"]}}, []),
        ({"arguments": "nonsense"}, []),
    ],
)
def test_a_value_is_put_back_only_if_it_is_still_the_one_that_was_set(tmp_path, record, changes):
    marked = config("50-shared", ["nosmt"], annotations={"state.nodecare.core/prod": json.dumps(record)})
    assert edits(diagnosis(tmp_path, [marked], [])) == changes


def test_an_export_leaves_out_what_others_own_and_every_secret(tmp_path):
    configs = (
        config("50-pages", PAGES),
        config("50-git", ["a=1"], annotations={"argocd.argoproj.io/tracking-id": "infra:x"}),
        config("50-nto-worker", ["b=1"]),
        config("50-iscsi", ["rd.iscsi.password=hunter2hunter2"]),
        config("50-odd", ["x={{ 7 }}"]),
    )
    path = tmp_path / "out/state.yml"
    path.parent.mkdir()
    result = run_module("cluster_export", must_gather=dump(tmp_path, *configs), dest=str(path))
    text = path.read_text()
    entries = [{"pool": "worker", "name": "50-pages", "hugepages": FORTY}]
    assert yaml.safe_load(text)["nodecare_pool_kernel_arguments"] == entries and result["findings"] == []
    assert all(name in text for name in ("50-git", "50-nto-worker", "50-iscsi", "50-odd"))
    assert "hunter2" not in text and "{{" not in text
