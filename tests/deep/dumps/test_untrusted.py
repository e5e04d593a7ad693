"""Nothing that a cluster says is a secret or a template in any output. NODECARE_FAULT_SEED tries others."""

import json
import os
import random
from pathlib import Path

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._dump.redaction import redacted
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import NAMES
from ansible_collections.nodecare.core.plugins.module_utils._engine.verification import verify
from ansible_collections.nodecare.core.plugins.module_utils._kube.run import ClusterRun
from ansible_collections.nodecare.core.plugins.module_utils._model.commands import playbook_command
from ansible_collections.nodecare.core.plugins.module_utils._model.diagnosis import Diagnosis
from ansible_collections.nodecare.core.plugins.module_utils._model.plan import Plan
from ansible_collections.nodecare.core.plugins.module_utils._model.secrets import masked
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import Settings
from ansible_collections.nodecare.core.plugins.module_utils._model.untrusted import shortened
from ansible_collections.nodecare.core.plugins.plugin_utils._task_failure import describe_failure
from ansible_collections.nodecare.core.plugins.plugin_utils._writers.files import WRITERS
from ansible_collections.nodecare.core.plugins.plugin_utils._writers.summary import summary_lines

from tests.generate.causes import entries
from tests.lab.data import merged
from tests.lab.dumps import ago, save_list
from tests.lab.objects import node, workload
from tests.lab.planting import SHAPES, TEMPLATES, Planter
from tests.lab.running import run_module

SEED = os.environ.get("NODECARE_FAULT_SEED", "0")
HEALTH = Path(__file__).parents[2] / "unit/health"
_DICE = random.Random(SEED)
CASES = _DICE.sample(sorted(HEALTH.glob("cases/*/input/cluster.yaml")), 25)
EVERY_MESSAGE = [line for entry in entries() for line in entry.get("matches", ())]
MESSAGES = _DICE.sample(EVERY_MESSAGE, 200)
# With another kind, the object would not be read at all.
_UNTOUCHED = ("kind", "apiVersion")


def objects_of(path):
    documents = json.loads(json.dumps(list(yaml.load_all(path.read_text(), yaml.CSafeLoader)), default=str))
    return [obj for document in documents if document for obj in document.get("items", [document])]


def text_fields(value, path=()):
    """The path and the value of each string, with lists left out of the path."""
    if isinstance(value, str):
        yield path, value
    for key, part in value.items() if isinstance(value, dict) else ():
        yield from text_fields(part, (*path, key))
    for part in value if isinstance(value, list) else ():
        yield from text_fields(part, path)


def with_texts(value, change, path=()):
    if isinstance(value, dict):
        return {key: with_texts(part, change, (*path, key)) for key, part in value.items()}
    if isinstance(value, list):
        return [with_texts(part, change, path) for part in value]
    return change(path, value) if isinstance(value, str) and path[0] not in _UNTOUCHED else value


def every_output(folder):
    """The module's result and, unless the dump was refused, the terminal's lines and the four reports."""
    result = run_module("diagnosis_info", must_gather=str(folder), areas=list(NAMES), fails=None, may_have_defects=True)
    if result.get("failed"):
        return json.dumps(result)
    report = verify(Settings(), Diagnosis.from_json(result), Plan()).cleaned()
    files = {name: render(report) for name, render in WRITERS.items()} if report.findings else {}
    body = files.pop("report.html", "").partition("<body>")[2].partition("<script>")[0]
    return "\n".join([json.dumps(result, indent=1), body, *files.values(), *map(str, summary_lines(report))])


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.parts[-3])
def test_in_every_field_of_a_faulty_cluster(case, tmp_path):
    planter, objects = Planter(random.Random(f"{SEED} {case.parts[-3]}")), objects_of(case)
    fields = {
        (obj["kind"], path): None for obj in objects for path, _text in text_fields(obj) if path[0] not in _UNTOUCHED
    }
    quoted = 0
    for kind, field in fields:
        old = {text for obj in objects if obj["kind"] == kind for path, text in text_fields(obj) if path == field}
        # Whatever refers to a name gets the same new one, so that the fault is still there.
        new = {text: f"{text} {planter.text()}" for text in sorted(old)}
        is_a_name = field[-1] in ("name", "namespace")
        planted = [
            with_texts(obj, lambda path, text: new.get(text, text) if is_a_name or path == field else text)  # noqa: B023
            for obj in objects
        ]
        (tmp_path / "cluster.json").write_text(json.dumps({"apiVersion": "v1", "kind": "List", "items": planted}))
        output = every_output(tmp_path)
        assert planter.leaks(output + json.dumps(redacted(planted), indent=1)) == [], (kind, field)
        quoted += "REDACTED" in output
    assert quoted


def test_in_known_messages_of_a_log_or_a_pasted_text(tmp_path):
    planter, quoted = Planter(random.Random(SEED)), 0
    for message in MESSAGES:
        line = f"{message} {planter.text()}".replace("\n", " ")
        journal = f"Sep 15 09:00:00.000000 w1 kubelet[7]: E0915 09:00:00.000000 7 kubelet.go:1] {line}\n"
        (tmp_path / "w1.kubelet.log").write_text(journal * 3)
        (tmp_path / "pasted.txt").write_text(line)
        output = every_output(tmp_path)
        assert planter.leaks(output) == [], line
        quoted += "REDACTED" in output
    assert quoted > len(MESSAGES) / 2


@pytest.mark.parametrize("shape", SHAPES)
def test_a_secret_is_masked_wherever_the_text_is_cut(shape):
    planter = Planter(random.Random(SEED))
    text = f"it failed: {planter.secret(shape)} and was tried again"
    assert planter.leaks(text) and masked(masked(text)) == masked(text)
    assert masked(text).startswith("it failed: ") and masked(text).endswith(" and was tried again")
    assert not planter.leaks(" ".join(shortened(text, most) for most in range(2, len(text))))
    assert not planter.leaks(describe_failure({"msg": text, "stderr": f"{text} {'x ' * 185}"}))


@pytest.mark.parametrize(
    "text",
    [
        'MountVolume.SetUp failed for volume "serving-cert" : secret "serving-cert" not found',
        'failed to fetch token: Post "https://api.example.com:6443/api/v1/serviceaccounts/default/token": EOF',
        'failed to fetch token: serviceaccounts "builder" not found',
        'err="failed to sync secret cache: timed out" secret="openshift-dns/metrics-tls"',
        "pull-secret: no such file",
        "registry.example.com:5000/app:v1@sha256:" + "0123456789abcdef" * 4,
        "docker://nginx@sha256:" + "0123456789abcdef" * 4,
        "automountServiceAccountToken=false --rotate-certificates --tls-private-key-file=/etc/a.key",
        "ip-10-0-187-218.ec2.internal:/export on /var/lib/kubelet/pods/1/volumes/kubernetes.io~secret/certs",
        '{"spec":{"paused":false}} default_hugepagesz=1G hugepages=0:4,1:4 bypass=on',
    ],
)
def test_what_is_no_secret_stays(text):
    assert masked(text) == text


def test_no_known_message_is_taken_for_a_secret():
    assert [line for line in EVERY_MESSAGE if masked(line) != line] == []


@pytest.mark.parametrize("name", [*TEMPLATES, "a b", "a;b", "$(id)", "a\nb", "a'b"])
def test_no_playbook_is_offered_for_a_name_that_is_not_plain(name):
    assert playbook_command("release_nodes", nodes=f"a,{name}") is None


def test_what_the_user_gave_reaches_a_planned_change_unmasked_and_a_node_s_words_do_not():
    own, theirs = "rd.iscsi.password=mine", "rd.iscsi.password=theirs"
    run = ClusterRun({"desired": {"arguments": [own]}, "node_facts": {"cmdline": theirs}}, check_mode=True)
    result = run.outcome(lambda run: run.result.update(changes=[own, theirs], manifests=[{"a": theirs}]), False)
    assert result["changes"] == [own, "rd.iscsi.password=REDACTED"] and "manifests_dir" in run.warnings[0]


def test_in_every_field_of_our_own_records(tmp_path):
    planter, time = Planter(random.Random(SEED)), ago(7200)
    shared = {"version": 1, "owner": "maintenance", "time": time}
    records = {
        "nodecare.core/cordon": {**shared, "reason": "fan"},
        "nodecare.core/protection": {**shared, "replaced": {"cluster.x-k8s.io/paused": "x"}, "nodes": ["a"]},
        "nodecare.core/surge": {**shared, "field": "replicas", "before": 1, "during": 2, "nodes": ["a"]},
        "campaign.nodecare.core/x": {"version": 1, "times": {"begun": time}, "before": {"daemon_sets": ["a/b"]}},
    }
    for key, record in records.items():
        for field in dict(text_fields(record)):
            planted = with_texts(record, lambda path, text: planter.text() if path == field else text)  # noqa: B023
            marks = {"metadata": {"labels": {key: "1"}, "annotations": {key: json.dumps(planted)}}}
            save_list(
                tmp_path,
                [
                    merged(one, marks)
                    for one in (node("a", spec={"unschedulable": True}), workload("Deployment", "web", 2))
                ],
            )
            output = every_output(tmp_path)
            assert '"id": "drain-' in output and planter.leaks(output) == [], (key, field)
