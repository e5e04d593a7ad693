"""The node_kubelet_start module: starting a kubelet that is stopped and did not die."""

from __future__ import annotations

import time

from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.data import Json, dig
from ...._model.errors import NodecareError
from ...._model.run import Run
from ...._model.text import duration
from ...._model.waiting import Waiter
from ..model.service_facts import exits, is_stopped, read_logs, unit_states

_STEADY_SECONDS = 3  # A kubelet that rejects its settings has exited by then.


def start_kubelet(run: Run) -> None:
    files, timeout = RootFiles(run.params["root"]), run.params["timeout"]
    service, programs = run.params["service"].removesuffix(".service"), Programs(files)
    if timeout < 1:
        raise NodecareError(f"timeout is {timeout}. Give at least 1 second.")
    programs.require("systemctl")
    unit = _unit(files, service)
    if unit["load"] == "masked":
        raise NodecareError(f"{service}.service is masked, so someone stopped it on purpose. Ask, then unmask it.")
    if not is_stopped(unit) and not exits(unit):
        return
    if (fatal := _last_words(files)) or exits(unit):
        run.refuse(
            "kubelet-fatal",
            f"The kubelet ended with an error, and would again: {fatal or 'see journalctl -u ' + service}. Fix that.",
        )
    if not run.check_mode:
        programs.run("systemctl", "start", "--no-block", "--", f"{service}.service")
    run.record(f"{service}.service", {"state": unit["state"]}, {"state": "active"})
    if not run.check_mode:
        _wait_until_steady(files, service, timeout)


def _unit(files: RootFiles, service: str) -> Json:
    unit = unit_states(files, service).get(service)
    if unit is None:
        raise NodecareError(f"This node has no {service} service. Set service to the unit that runs its kubelet.")
    return unit


def _last_words(files: RootFiles) -> str:
    return str(dig(read_logs(files), "kubelet", "fatal", "line", default=""))


def _wait_until_steady(files: RootFiles, service: str, timeout: float) -> None:
    active_since = None
    for _look in Waiter(timeout):
        unit, now = _unit(files, service), time.monotonic()
        active_since = (active_since or now) if unit["state"] == "active" else None
        if exits(unit) or (active_since and now - active_since >= _STEADY_SECONDS):
            break
    if not active_since:
        how = "it exits" if exits(unit) else f"it is {unit['state']} after {duration(timeout)}"
        raise NodecareError(f"The kubelet was started, but {how}. {_last_words(files) or 'See its journal.'}")
