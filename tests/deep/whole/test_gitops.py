"""The examples' manifests and commands, against the lab. Argo CD, GitHub Actions and the image are not run.

Each command runs in a stand-in for its container, with only the mounts and variables that its own file gives it.
"""

import json
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import playwright
import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import load_areas
from ansible_collections.nodecare.core.plugins.module_utils._model.data import dig

from tests.deep.container import ENTRYPOINT, in_container
from tests.lab import processes
from tests.lab.campaigns import Fleet
from tests.lab.draining import add_budget, cordon, cordoned
from tests.lab.examples import GITOPS, documents, rules_of
from tests.lab.incidents import all_incidents, drain, stage_together

pytestmark = pytest.mark.usefixtures("namespaces")

# A stand-in for what actions/github-script gives its script. It prints the calls that write.
GITHUB = """
const [script, existing] = process.argv.slice(1);
const note = (call) => async (options) => console.log(JSON.stringify({call, ...options}));
const listComments = async () => ({data: JSON.parse(existing)});
const github = {
  rest: {issues: {listComments, createComment: note('create'), updateComment: note('update')}},
  paginate: async (list, options) => (await list(options)).data,
};
const context = {repo: {owner: 'platform', repo: 'cluster'}, issue: {number: 7}};
new (async () => {}).constructor('github', 'context', 'require', script)(github, context, require);
"""


@pytest.fixture
def checkout(lab, tmp_path):
    lab.request("POST", "/api/v1/namespaces", {"metadata": {"name": "openshift-machine-api"}}, allow=(409,))
    names = ("accounts", "diagnose", "remediate", "autoscaler-log")
    lab.kubectl("apply", *(f"--filename={GITOPS}/rbac/{name}.yml" for name in names))
    return shutil.copytree(GITOPS, open_folder(lab), dirs_exist_ok=True, copy_function=shutil.copyfile)


def open_folder(lab, files=()):
    folder = lab.new_folder()
    for name, text in dict(files).items():
        (folder / name).write_text(text)
    folder.chmod(0o777)
    return folder


def workload(lab, checkout, name, *more, account=None, writable=None):
    """The command line of its pod, which logs in with its mounted ServiceAccount token."""
    spec = documents(GITOPS / f"workloads/{name}.yml")[0]["spec"]
    pod = dig(spec, "jobTemplate", "spec", default=spec)["template"]["spec"]
    (container,) = pod["containers"]
    assert container["securityContext"]["readOnlyRootFilesystem"]
    empty = {volume["name"] for volume in pod["volumes"] if "emptyDir" in volume}
    mounts = {mount["mountPath"]: mount["name"] in empty for mount in container["volumeMounts"]}
    token, server = lab.token_of(account or pod["serviceAccountName"], "nodecare"), urlsplit(lab.control_plane.url)
    login = open_folder(lab, {"token": token, "ca.crt": lab.control_plane.certificate.read_text()})
    return in_container(
        lab.new_folder(),
        [*container.get("command", ENTRYPOINT), *container.get("args", ()), *more],
        {
            "KUBERNETES_SERVICE_HOST": server.hostname,
            "KUBERNETES_SERVICE_PORT": server.port,
            **{one["name"]: one["value"] for one in container.get("env", ())},
        },
        {**{path: open_folder(lab) for path, is_empty in mounts.items() if is_empty}, **(writable or {})},
        {
            "/var/run/secrets/kubernetes.io/serviceaccount": login,
            **{path: checkout for path, is_empty in mounts.items() if not is_empty},
        },
    )


def run(command):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.run(command, **options)


def succeed(command):
    done = run(command)
    assert not done.returncode, done.stdout[-5000:]
    return done.stdout


def job_of(name):
    return documents(GITOPS / f"ci/{name}.yml")[0]["jobs"]["check"]


def check(lab, checkout, name, fails=False, ca=None):
    """The output of a workflow's shell steps. As on GitHub, the image's entrypoint is not used."""
    stored = {
        "vars.CLUSTER_URL": lab.control_plane.url,
        "vars.CLUSTER_CA": lab.control_plane.certificate.read_text() if ca is None else ca,
        "secrets.NODECARE_DIAGNOSE_TOKEN": lab.token_of("diagnose", "nodecare"),
    }
    shutil.rmtree(checkout / "report", ignore_errors=True)
    checkout.chmod(0o777)
    job, mounts, output, failed = job_of(name), {"/tmp": open_folder(lab), "/workspace": checkout}, "", False
    for step in (step for step in job["steps"] if "run" in step):
        if not ((checkout / "report/report.md").exists() if "if" in step else not failed):
            continue
        given = {"GITHUB_STEP_SUMMARY": "/workspace/summary.md", **job["env"], **step.get("env", {})}
        variables = {key: re.sub(r"\$\{\{ (.*?) }}", lambda use: stored[use[1]], text) for key, text in given.items()}
        done = run(in_container(lab.new_folder(), ["sh", "-ec", step["run"]], variables, mounts, {}, "/workspace"))
        output, failed = output + done.stdout, failed or bool(done.returncode)
    assert failed == fails, output[-5000:]
    return output


def posted(checkout, comments):
    (script,) = (step["with"]["script"] for step in job_of("pull-request")["steps"] if "script" in step.get("with", ()))
    node = Path(playwright.__file__).parent / "driver/node"
    return json.loads(subprocess.check_output([node, "-e", GITHUB, script, json.dumps(comments)], cwd=checkout))


def test_the_stand_in_has_no_account_and_no_writable_home(lab):
    output = run(in_container(lab.new_folder(), ["sh", "-c", "whoami; mkdir ~/.ansible"], {}, {}, {})).stdout
    assert "cannot find name for user ID" in output and "Read-only file system" in output


def test_the_server_accepts_every_manifest(lab, checkout):
    lab.kubectl("label", "--overwrite", "namespace", "nodecare", "pod-security.kubernetes.io/warn=restricted")
    for source in (f"--kustomize={checkout}", f"--filename={checkout}/rbac"):
        done = lab.kubectl("apply", "--dry-run=server", "--validate=strict", source)
        assert "PodSecurity" not in done.stderr and "nodecare-remediate" in done.stdout


def test_the_diagnose_role_reads_every_kind_and_can_write_nothing(lab, checkout):
    rules = rules_of("diagnose")
    readable = {(group, resource) for rule in rules for group in rule["apiGroups"] for resource in rule["resources"]}
    kinds = [kind for area in load_areas() for kind in area.kinds]
    assert not [kind.resource for kind in kinds if not {(kind.group, kind.plural), (kind.group, "*")} & readable]
    assert rules_of("remediate")[: len(rules)] == rules

    granted = lab.kubectl("auth", "can-i", "--list", "--no-headers", "--as=system:serviceaccount:nodecare:diagnose")
    verbs = {
        verb
        for line in granted.stdout.splitlines()
        if "selfsubject" not in line
        for verb in line.rpartition("[")[2].strip("] ").split()
    }
    assert verbs == {"get", "list", "watch"}


def test_from_pull_request_to_no_drift(lab, checkout):
    stage_together(lab, [incident for incident in all_incidents() if incident.desired])
    lab.playbook(
        "fix_hugepages",
        hosts={name: host.variables() for name, host in lab.hugepages_hosts.items()},
        variables={"nodecare_allow": "allocate_memory,restart_kubelet"},
    )
    for incident in all_incidents():
        if incident.by_hand:
            incident.by_hand(lab)
    lab.forget_requests()

    assert "nodecare_fail_on has drift" in check(lab, checkout, "nightly", fails=True)
    assert "hugepages=48" in check(lab, checkout, "pull-request") and (checkout / "report/report.html").exists()
    first = posted(checkout, [])
    assert (first["call"], first["issue_number"]) == ("create", 7)
    assert first["body"].endswith((checkout / "report/report.md").read_text())

    wanted = (checkout / "desired-state.yml").read_text()
    (checkout / "desired-state.yml").write_text(wanted.replace("count: 48", "count: 4800"))
    assert "too-little-memory" in check(lab, checkout, "pull-request", fails=True)
    (checkout / "desired-state.yml").write_text(wanted)
    comments = [{"id": id_, "user": {"type": by}, "body": first["body"]} for id_, by in ((1, "User"), (2, "Bot"))]
    second = posted(checkout, comments)
    assert (second["call"], second["comment_id"]) == ("update", 2) and second["body"] != first["body"]

    manifests = open_folder(lab)
    saving = {"account": "diagnose", "writable": {"/manifests": manifests}}
    succeed(workload(lab, checkout, "apply-hook", "-e", "nodecare_manifests_dir=/manifests", **saving))
    written = {yaml.safe_load(path.read_text())["kind"] for path in manifests.rglob("*.y*ml")}
    assert written >= {"MachineConfig", "ClusterAutoscaler", "MachineAutoscaler"}
    assert not lab.writes()

    succeed(workload(lab, checkout, "apply-hook"))
    assert "Not allowed" not in succeed(workload(lab, checkout, "drift-cronjob"))


def test_the_gate_opens_until_a_budget_would_block_the_upgrade(lab, checkout):
    Fleet(lab, {"worker-1": "a", "worker-2": "b"}, replicas=2)
    check(lab, checkout, "pre-upgrade")
    add_budget(lab, "second", "web", minAvailable=2)
    check(lab, checkout, "pre-upgrade", fails=True)
    assert "blocked" in {
        node["verdict"] for node in json.loads((checkout / "report/report.json").read_text())["forecast"]
    }
    assert (checkout / "summary.md").read_text().endswith((checkout / "report/report.md").read_text())


@pytest.mark.parametrize("name", ["nightly", "pre-upgrade", "pull-request"])
def test_a_missing_ca_is_named(lab, checkout, name):
    assert "CLUSTER_CA: is empty" in check(lab, checkout, name, fails=True, ca="")


def test_the_guard_s_deployment_keeps_watch(lab, checkout):
    drain.INCIDENT.stage(lab)
    guard = processes.start(workload(lab, checkout, "cordon-guard"), checkout / "log")
    try:
        for _round in range(2):
            processes.eventually(lambda: cordoned(lab, "worker-3"), 60)
            cordon(lab, "worker-3", False)
    finally:
        processes.stop(guard)
