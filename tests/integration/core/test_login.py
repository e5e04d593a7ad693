import json
import sys

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube import auth

from tests.lab.draining import cordoned
from tests.lab.objects import node
from tests.lab.processes import free_port
from tests.lab.running import run_module


@pytest.fixture(autouse=True)
def one_node(lab, monkeypatch, tmp_path):
    for name in ("KUBERNETES_SERVICE_HOST", *lab.environment()):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "none"))
    lab.create(node("a"))


@pytest.fixture
def kubeconfig(lab):
    return json.loads(lab.control_plane.kubeconfig("nodecare").read_text())


def logs_in(**options):
    return run_module("diagnosis_info", areas=["drain"], **options)["cluster"]["nodes"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_kubeconfig_by_path_by_variable_and_inline(kubeconfig, tmp_path, monkeypatch, encoding):
    (tmp_path / "config").write_bytes(json.dumps(kubeconfig, indent=1).replace("\n", "\r\n").encode(encoding))
    assert logs_in(kubeconfig=str(tmp_path / "config"), context="lab") and logs_in(kubeconfig=kubeconfig)
    monkeypatch.setenv("KUBECONFIG", f"{tmp_path}/config")
    assert logs_in()


def test_several_kubeconfigs_are_merged(lab, tmp_path, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", f"{tmp_path}/none:{lab.control_plane.kubeconfig('nodecare')}")
    assert logs_in()


def test_an_exec_plugin(lab, kubeconfig):
    head = {"apiVersion": "client.authentication.k8s.io/v1"}
    reply = json.dumps({**head, "kind": "ExecCredential", "status": {"token": lab.login()["api_key"]}})
    kubeconfig["users"][0]["user"] = {"exec": {**head, "command": sys.executable, "args": ["-c", f"print({reply!r})"]}}
    assert logs_in(kubeconfig=kubeconfig)
    kubeconfig["users"][0]["user"]["exec"]["args"] = ["-c", "raise SystemExit('session over')"]
    assert "session over" in run_module("diagnosis_info", kubeconfig=kubeconfig, fails=True)["msg"]


def test_a_pod_s_service_account(lab, tmp_path, monkeypatch):
    (tmp_path / "token").write_text(lab.token_allowed({"apiGroups": [""], "resources": ["nodes"], "verbs": ["list"]}))
    (tmp_path / "ca.crt").write_bytes(lab.control_plane.certificate.read_bytes())
    monkeypatch.setattr(auth, "SERVICE_ACCOUNT_FOLDER", str(tmp_path))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(lab.control_plane.port))
    result = run_module("diagnosis_info")
    assert result["cluster"]["nodes"] == 1 and "Not allowed to list machineconfigpools" in json.dumps(
        result["skipped_checks"]
    )


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"api_key": "wrong"}, "rejected the credentials"),
        ({"api_key": "two\nlines"}, "stray character"),
        ({"ca_cert": None}, "is not trusted"),
        ({"ca_cert": "/nowhere.pem"}, "Cannot use the certificate"),
        ({"host": f"https://127.0.0.1:{free_port()}"}, "Cannot reach the API server"),
        ({"host": None, "api_key": None}, "Cannot find the kubeconfig"),
        ({"cluster_id": "another"}, "not another"),
    ],
    ids=range(7),
)
def test_a_bad_login_gets_one_clear_message_and_changes_nothing(lab, options, said):
    message = lab.run("node_cordon", name="a", fails=True, **options)["msg"]
    assert said in message and "\n" not in message and not cordoned(lab, "a")


def test_a_diagnosis_that_may_not_read_nodes_fails(lab):
    token = lab.token_allowed({"apiGroups": [""], "resources": ["pods"], "verbs": ["list"]})
    assert "Not allowed to list nodes" in lab.diagnose(api_key=token, fails=True)["msg"]


def test_a_read_only_context_cannot_write_as_its_administrator(lab, kubeconfig, tmp_path):
    kubeconfig["users"][0]["user"].update({"as": "auditor", "as-groups": ["readers"]})
    (tmp_path / "config").write_text(json.dumps(kubeconfig))
    message = run_module("node_cordon", name="a", kubeconfig=str(tmp_path / "config"), fails=True)["msg"]
    assert 'User "auditor" cannot' in message and not cordoned(lab, "a")
