"""The optional role with which a forecast tries replacements."""

from tests.lab.draining import deploy_on
from tests.lab.examples import GITOPS
from tests.lab.objects import NAMESPACE, node
from tests.lab.processes import eventually
from tests.lab.standins.kubelet import Kubelet


def test_its_account_can_try_a_pod_and_cannot_create_one(lab):
    lab.start(Kubelet())
    for name in "ab":
        lab.create(node(name))
    deploy_on(lab, "a", "web", 1)
    lab.kubectl("apply", *(f"--filename={GITOPS}/rbac/{name}.yml" for name in ("accounts", "diagnose", "dry-run")))
    try:
        token = lab.token_of("diagnose", "nodecare")

        def is_denied():
            command = "run", "real", "--image=x", "-n", NAMESPACE, "--as=system:serviceaccount:nodecare:diagnose"
            said = lab.control_plane.kubectl(*command, capture_output=True, text=True).stderr
            lab.kubectl("delete", "pod", "real", "-n", NAMESPACE, "--ignore-not-found")
            return "only as a dry run" in said

        eventually(is_denied, 60)  # The server compiles a new policy within a second or so.
        result = lab.run("drain_forecast_info", nodes=["a"], api_key=token)
        assert result["nodes"][0]["verdict"] == "safe" and "admission" not in str(result["skipped_checks"])
    finally:
        lab.kubectl("delete", f"--filename={GITOPS}/rbac/dry-run.yml")
