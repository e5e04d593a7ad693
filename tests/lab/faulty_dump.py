"""A small cluster with one faulty node, to save in many ways."""

import io
import tarfile

import yaml

from .draining import NEW, OLD, in_update
from .objects import node, pool
from .running import run_module

NODES = [node("a", **in_update("drained")), node("b", config=OLD)]
OBJECTS = [*NODES, pool(config=NEW)]
EXPECTED = [("drain-uncordoned", "a"), ("drain-pool-updating", "worker")]


def as_list(items):
    return {"apiVersion": "v1", "items": items, "kind": "List"}


SAVED = yaml.dump(as_list(OBJECTS))


def diagnose(path, **options):
    return run_module("diagnosis_info", must_gather=str(path), **{"areas": ["drain"], **options})


def found(path):
    return [(one["id"], one["subject"]["name"]) for one in diagnose(path)["findings"]]


def gaps(path, **options):
    """What the report says was left out or overruled."""
    return [gap["reason"] for gap in diagnose(path, **options)["skipped_checks"] if gap["check"] == "dump"]


def _as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_as_bytes(content))
    return folder


def tar_of(files, mode="w:gz"):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(_as_bytes(content))
            archive.addfile(member, io.BytesIO(_as_bytes(content)))
    return packed.getvalue()
