"""The cluster_export module."""

from __future__ import annotations

import os
import re
from dataclasses import replace

from .._engine.diagnosis import diagnose, open_dump
from .._engine.exporting import EXPORTING_AREAS, as_file, export
from .._host.atomic_write import write_atomically
from .._kube.objects import format_time
from .._kube.run import ClusterRun
from .._model.errors import NodecareError
from .._model.settings import PREFIX, Settings


def save_export(run: ClusterRun) -> None:
    params = run.params
    settings = Settings(areas=EXPORTING_AREAS, must_gather=params["must_gather"], cluster_id=params["cluster_id"])
    if isinstance(params["settings_from"], dict):
        settings = Settings.from_json(params["settings_from"])
    source = open_dump(settings.must_gather, settings, run.progress) if settings.must_gather else run.client
    found = export(source, settings.areas)
    if not found.variables:
        reasons = " ".join(found.left_out) or "It has no pools, Machine API or OpenShift Virtualization."
        raise NodecareError(f"Nothing of this cluster can be written as desired state. {reasons}")
    name = f"desired-state-{re.sub('[-:]', '', format_time(source.now()))}.yml"
    path = params["dest"] or settings.export_file or settings.report_dir or os.getcwd()
    if os.path.isdir(path) or path == settings.report_dir:
        path = os.path.join(path, name)
    _save(run, path, as_file(found))
    # It is checked as a user would check it, and only drift from it is reported.
    checked = diagnose(source, replace(settings, desired=found.variables, state_name=None))
    checked = replace(checked, findings=[one for one in checked.findings if one.drift], skipped_checks=[])
    desired = {PREFIX + variable: value for variable, value in found.variables.items()}
    run.result.update(checked.to_json(), dest=path, desired=desired, left_out=found.left_out)
    for sentence in found.left_out:
        run.progress(sentence)
    run.progress(f"{'would save' if run.check_mode else 'saved'} {path}")


def _save(run: ClusterRun, path: str, text: str) -> None:
    try:
        if os.path.exists(path):
            with open(path, "rb") as file:
                if file.read() == text.encode():
                    return
        if not run.check_mode:
            write_atomically(path, text.encode())
    except OSError as error:
        raise NodecareError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
    run.record(path, {}, {"content": text})
