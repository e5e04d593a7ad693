"""Alertmanager's payload, posted to a real ansible-rulebook."""

import json
import socket
import time

import pytest
import urllib3
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import NODE

from tests.lab import processes
from tests.lab.draining import cordon, cordoned, in_update, timed_out
from tests.lab.incidents.drain import INCIDENT
from tests.lab.running import PROGRAMS, ansible_environment


def alert(name="MCCDrainError", status="firing", **labels):
    return {"status": status, "labels": {"alertname": name, "severity": "warning", **labels}, "annotations": {}}


def start_rulebook(name, folder, options=(), **environment):
    port = processes.free_port()
    (folder / "vars.json").write_text(json.dumps({"nodecare_webhook_port": port, "nodecare_webhook_token": "t0ken"}))
    (folder / "hosts").write_text("localhost ansible_connection=local\n")
    command = [PROGRAMS / "ansible-rulebook", "-r", f"nodecare.core.{name}", "-i", "hosts", "-e", "vars.json", *options]
    return port, processes.start(command, folder / "log", env=ansible_environment(folder, **environment), cwd=folder)


@pytest.fixture
def post(lab, tmp_path):
    port, rulebook = start_rulebook("alerts", tmp_path, **lab.environment())

    def listening():
        assert rulebook.poll() is None, (tmp_path / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    def send(*alerts, token="t0ken"):
        payload = {"version": "4", "status": "firing", "receiver": "nodecare", "alerts": alerts}
        headers = {"Authorization": f"Bearer {token}"}
        # The port is open well before the rule engine has started, and until then nothing answers.
        url = f"http://127.0.0.1:{port}/alerts"
        return urllib3.request("POST", url, json=payload, headers=headers, timeout=120).status

    try:
        processes.eventually(listening, 120)
        yield send
    finally:
        processes.stop(rulebook)
        print((tmp_path / "log").read_text())


def test_an_alert_recordons_its_own_node_and_is_throttled(lab, post, tmp_path):
    def finished():
        return (tmp_path / "log").read_text().count("PLAY RECAP")

    INCIDENT.stage(lab)
    lab.patch(NODE, "worker-2", in_update("draining", **timed_out("worker-2")))
    assert post(alert(exported_node="worker-2"), token="wrong") == 401
    post(
        alert(exported_node="worker-2", status="resolved"),
        alert(exported_node="{{ 1 }},worker-2"),
        alert(node="worker-2"),
    )
    post(alert(exported_node="worker-3", node="worker-2"))
    processes.eventually(lambda: finished() == 1, 120)
    assert cordoned(lab, "worker-3") and not cordoned(lab, "worker-2")

    cordon(lab, "worker-3", False)
    post(alert(exported_node="worker-3"))
    time.sleep(1)
    post(alert("MCDDrainError", node="worker-2"))
    processes.eventually(lambda: finished() == 2, 120)
    assert cordoned(lab, "worker-2") and not cordoned(lab, "worker-3")


def test_the_rulebook_for_awx_is_valid_as_far_as_it_goes_without_awx(tmp_path):
    _port, rulebook = start_rulebook("alerts_awx", tmp_path)
    rulebook.wait(120)
    assert "needs controller" in (tmp_path / "log").read_text()
