"""The examples' manifests and commands, against the lab. Argo CD, GitHub Actions and the image are not run."""

import shlex
import shutil
import subprocess

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import load_areas
from ansible_collections.nodecare.core.plugins.module_utils._model.data import dig

from tests.lab import processes
from tests.lab.draining import cordon, cordoned
from tests.lab.examples import GITOPS, documents, rules_of
from tests.lab.incidents import all_incidents, drain, stage_together
from tests.lab.running import ansible_environment


@pytest.fixture
def checkout(lab, tmp_path):
    lab.request("POST", "/api/v1/namespaces", {"metadata": {"name": "openshift-machine-api"}}, allow=(409,))
    names = ("accounts", "diagnose", "remediate", "autoscaler-log")
    lab.kubectl("apply", *(f"--filename={GITOPS}/rbac/{name}.yml" for name in names))
    return shutil.copytree(GITOPS, tmp_path / "checkout")


def workload(name):
    """(its account, its command), with the ConfigMap's files in the working folder."""
    spec = documents(GITOPS / f"workloads/{name}.yml")[0]["spec"]
    pod = dig(spec, "jobTemplate", "spec", default=spec)["template"]["spec"]
    return pod["serviceAccountName"], [word.replace("/etc/nodecare/", "") for word in pod["containers"][0]["command"]]


def check(name):
    steps = documents(GITOPS / f"ci/{name}.yml")[0]["jobs"]["check"]["steps"]
    return "diagnose", shlex.split(next(step["run"] for step in steps if "run" in step))


def environment(lab, account):
    return ansible_environment(lab.folder, **lab.environment(api_key=lab.token_of(account, "nodecare")))


def run(lab, checkout, account, command, fails=False):
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(command, cwd=checkout, env=environment(lab, account), **options)
    assert bool(done.returncode) == fails, done.stdout[-5000:]
    return done.stdout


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

    assert "nodecare_fail_on has drift" in run(lab, checkout, *check("nightly"), fails=True)
    plan = run(lab, checkout, *check("pull-request"))
    assert "hugepages=48" in plan and "Would fix" in plan and (checkout / "report/report.html").exists()

    wanted = (checkout / "desired-state.yml").read_text()
    (checkout / "desired-state.yml").write_text(wanted.replace("count: 48", "count: 4800"))
    assert "too-little-memory" in run(lab, checkout, *check("pull-request"), fails=True)
    (checkout / "desired-state.yml").write_text(wanted)

    account, apply = workload("apply-hook")
    run(lab, checkout, "diagnose", [*apply, "-e", "nodecare_manifests_dir=manifests"])
    written = {yaml.safe_load(path.read_text())["kind"] for path in (checkout / "manifests").rglob("*.y*ml")}
    assert written >= {"MachineConfig", "ClusterAutoscaler", "MachineAutoscaler"}
    assert not lab.writes()

    run(lab, checkout, account, apply)
    assert "Not allowed" not in run(lab, checkout, *workload("drift-cronjob"))


def test_the_guard_s_deployment_keeps_watch(lab, checkout):
    drain.INCIDENT.stage(lab)
    account, command = workload("cordon-guard")
    guard = processes.start(command, checkout / "log", env=environment(lab, account))
    try:
        for _round in range(2):
            processes.eventually(lambda: cordoned(lab, "worker-3"), 60)
            cordon(lab, "worker-3", False)
    finally:
        processes.stop(guard)
