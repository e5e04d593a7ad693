"""The node_kubelet_config module."""

from __future__ import annotations

import contextlib
import os
import shutil

from ...._domain.kubelet_config.kubelet_process import Kubelet, edited_since_start, find_kubelet
from ...._domain.kubelet_config.node_edits import Edits, same_flag
from ...._domain.kubelet_config.node_settings import OPENSHIFT_CONFIG
from ...._domain.kubelet_config.rollback import BACKUP, STEADY_SECONDS, Rollback, change_is_pending, mark_pending
from ...._domain.kubelet_config.settings import checked_settings, flag_of
from ...._host.atomic_write import write_atomically
from ...._host.files import RootFiles
from ...._host.programs import Programs
from ...._model.data import Json
from ...._model.errors import NodecareError
from ...._model.run import Run
from ...._model.text import duration, listed
from ...._model.waiting import Waiter

_LOOK_EVERY_SECONDS = 0.5


def set_node_kubelet_config(run: Run) -> None:
    settings, files = checked_settings(run), RootFiles(run.params["root"])
    if run.params["rollback_after"] < STEADY_SECONDS + 5:
        raise NodecareError(f"rollback_after is too short to judge a kubelet. Give at least {STEADY_SECONDS + 5}.")
    if run.params["state"] == "confirmed":
        _confirm(run, files, settings)
        return
    kubelet = find_kubelet(files)
    _refuse_if_not_ours(run, files, kubelet)
    edits = _plan(run, files, kubelet, settings)
    edits.vet()
    for path in edits.differences:
        _require_under_root(files, path)
    if edits.differences and not Rollback(files, run.params["service"]).possible:
        run.refuse(
            "no-rollback",
            f"systemd runs no {run.params['service']} here, so nothing would restore the old settings if the kubelet "
            "did not start with the new ones. Set service to the unit that runs it.",
        )
    pending = change_is_pending(files, kubelet)
    edited = any(edited_since_start(files, kubelet, path) for path in edits.places.values())
    outstanding = bool(edits.differences or pending or edited or _flags_behind(kubelet, edits, settings))
    run.result.update(
        restart_required=outstanding,
        files=edits.places,
        backups=[path + BACKUP for path in edits.differences],
    )
    if outstanding and not run.check_mode:
        try:
            _apply(run, files, kubelet, edits, pending)
        except OSError as error:
            raise NodecareError(
                f"Cannot write {error.filename}: {error.strerror}. Use become, or free space."
            ) from None
    for path, (before, after) in edits.differences.items():
        run.record(path, before, after)


def _refuse_if_not_ours(run: Run, files: RootFiles, kubelet: Kubelet | None) -> None:
    managed = "KubeletConfiguration" in (files.read(OPENSHIFT_CONFIG) or "")
    if managed or files.names_in("etc/machine-config-daemon"):
        run.refuse(
            "managed-by-mco",
            "The Machine Config Operator owns this node's kubelet settings, and marks a node whose files differ as "
            "degraded. Use nodecare.core.pool_kubelet_config.",
        )
    if kubelet and kubelet.embedded and not run.params["path"]:
        raise NodecareError("This kubelet is built into k3s or MicroK8s. Set it there, as with kubelet-arg in k3s.")


def _require_under_root(files: RootFiles, path: str) -> None:
    """Under another root, an absolute link leads to this machine's files and not to the node's."""
    root, real = os.path.realpath(files.root), os.path.realpath(files.locate(path))
    if os.path.commonpath([root, real]) != root:
        raise NodecareError(f"{path} leads out of {files.root}, to {real}. Give the file that it links to as path.")


def _plan(run: Run, files: RootFiles, kubelet: Kubelet | None, settings: Json) -> Edits:
    edits = Edits(run, files, kubelet)
    for field, value in settings.items():
        edits.set(field, value)
    return edits


def _flags_behind(kubelet: Kubelet | None, edits: Edits, settings: Json) -> list[str]:
    """The settings that are written as flags, and that the running kubelet does not have."""
    return [
        field
        for field, path in edits.places.items()
        if kubelet and path not in edits.config_paths
        if not same_flag(settings[field], kubelet.flags.get(flag_of(field), ""))
    ]


def _apply(run: Run, files: RootFiles, kubelet: Kubelet | None, edits: Edits, pending: bool) -> None:
    """Backups, then the watchdog, then the files: wherever this is killed, the node can still get back."""
    for path in edits.paths:
        backup = os.path.realpath(files.locate(path)) + BACKUP
        if not pending and os.path.lexists(backup):
            os.unlink(backup)
        # While a restart is outstanding, a backup holds what the kubelet is known to run with.
        if path in edits.differences and not os.path.exists(backup):
            shutil.copy2(files.locate(path), f"{backup}.draft")
            os.replace(f"{backup}.draft", backup)
    saved = [path for path in edits.paths if os.path.exists(os.path.realpath(files.locate(path)) + BACKUP)]
    rollback = Rollback(files, run.params["service"])
    run.result["rollback_armed"] = bool(saved) and rollback.possible
    if not saved:
        run.warn("No rollback is armed for the kubelet's next restart, as the old settings are not known.")
    elif run.result["rollback_armed"] and (edits.differences or not rollback.armed):
        rollback.arm(saved, run.params["rollback_after"], _health_url(files, kubelet, edits))
    if kubelet:
        mark_pending(files, kubelet)
    with contextlib.ExitStack() as undo:
        for path in edits.differences:
            write_atomically(files.locate(path), edits.new(path))
            undo.callback(write_atomically, files.locate(path), edits.old(path))
        undo.pop_all()
    if run.result["rollback_armed"] and any("/systemd/" in path for path in saved):
        Programs(files).run("systemctl", "daemon-reload")


def _health_url(files: RootFiles, kubelet: Kubelet | None, edits: Edits) -> str:
    def setting(field: str, default: object) -> str:
        value = (kubelet.flags.get(flag_of(field)) if kubelet else None) or edits.configured(field)
        return str(default if value is None else value)

    port, address = setting("healthzPort", 10248), setting("healthzBindAddress", "127.0.0.1")
    if not files.live or port == "0":
        return ""
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{address}]:{port}/healthz" if ":" in address else f"http://{address}:{port}/healthz"


def _confirm(run: Run, files: RootFiles, settings: Json) -> None:
    run.result["restart_required"] = False
    if run.check_mode:
        return
    rollback, timeout = Rollback(files, run.params["service"]), run.params["timeout"]
    watched = rollback.possible
    for _look in Waiter(timeout, every=_LOOK_EVERY_SECONDS):
        judging = watched and rollback.armed
        kubelet = find_kubelet(files)
        if kubelet and not judging and not change_is_pending(files, kubelet):
            break
    else:
        state = "is not running" if not kubelet else "has not been restarted, or is not yet steady"
        raise NodecareError(f"After {duration(timeout)}, the kubelet {state}. See: journalctl -u kubelet")
    edits = _plan(run, files, kubelet, settings)
    if edits.differences:
        raise NodecareError(
            f"{listed(edits.differences)} does not hold the settings. If they were written, the kubelet did not come "
            "back with them, and the old ones were restored. See why: journalctl -u kubelet"
        )
    if behind := _flags_behind(kubelet, edits, settings):
        raise NodecareError(f"The kubelet did not pick up {listed(behind)} from its flags. See: systemctl cat kubelet")
