"""The cluster_dump module."""

from __future__ import annotations

from dataclasses import replace

from .._engine.collecting import collect, destination, findings_that_differ
from .._host.atomic_write import write_atomically
from .._kube.objects import format_time
from .._kube.run import ClusterRun
from .._model.errors import NodecareError
from .._model.text import listed
from .diagnosis_info import settings_of


def save_collection(run: ClusterRun) -> None:
    settings = settings_of(run)
    if settings.must_gather:
        raise NodecareError("nodecare_must_gather is set, but collect reads a live cluster. Unset it, or run diagnose.")
    settings = replace(settings, collect_file=run.params["dest"] or settings.collect_file)
    path = destination(settings, format_time(run.client.now()))
    live, collection = collect(run.client, settings, run.params["node_facts"] or {}, run.progress)
    content = collection.packed()
    if differing := findings_that_differ(live, collection, settings):
        run.warn(
            f"The collection does not give the same findings as the cluster: {listed(differing)}. Please report it."
        )
    if not run.check_mode:
        try:
            write_atomically(path, content, private=True)
        except OSError as error:
            raise NodecareError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
    run.record(path, {}, {"objects": collection.contents["objects"], "hosts": collection.contents["hosts"]})
    run.result.update(live.to_json(), dest=path, size=len(content))
    run.progress(f"{'would save' if run.check_mode else 'saved'} {path} ({len(content) // 1000 + 1:,} kB)")
