"""Dumps as people save and pack them."""

import gzip
import io
import json
import random
import shutil
import tarfile
import tracemalloc
import zipfile

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._dump.documents import read_objects

from tests.lab.draining import NEW, OLD, in_update
from tests.lab.objects import node, pod, pool
from tests.lab.running import run_module

NODES = [node("a", **in_update("drained")), node("b", config=OLD)]
OBJECTS = [*NODES, pool(config=NEW)]
EXPECTED = [("drain-uncordoned", "a"), ("drain-pool-updating", "worker")]


def as_list(items):
    return {"apiVersion": "v1", "items": items, "kind": "List"}


FORMS = {
    "list": yaml.dump(as_list(OBJECTS)),
    "documents": yaml.dump_all(OBJECTS, explicit_start=True) + "---\n",
    "appended": yaml.dump(as_list(NODES)) + yaml.dump(as_list(OBJECTS[2:])),
    "json": json.dumps(as_list(OBJECTS), indent=4),
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "raw api": json.dumps({"kind": "NodeList", "apiVersion": "v1", "items": [dict(list(n.items())[2:]) for n in NODES]})
    + json.dumps(OBJECTS[2]),
}


def diagnose(path, **options):
    return run_module("diagnosis_info", must_gather=str(path), areas=["drain"], **options)


def found(path):
    return [(one["id"], one["subject"]["name"]) for one in diagnose(path)["findings"]]


@pytest.fixture
def must_gather(tmp_path):
    top = tmp_path / "must-gather.local.1"
    for obj, folder in zip(OBJECTS, ["core/nodes"] * 2 + ["machineconfiguration.openshift.io/machineconfigpools"]):
        path = top / "image" / "cluster-scoped-resources" / folder / f"{obj['metadata']['name']}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(yaml.dump(obj))
    return top


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_way_of_saving_gives_the_same_findings(tmp_path, form, encoding, newline):
    (tmp_path / "saved.txt").write_bytes(FORMS[form].replace("\n", newline).encode(encoding))
    assert found(tmp_path / "saved.txt") == found(tmp_path) == EXPECTED


@pytest.mark.parametrize("packing", ["gztar", "xztar", "tar", "zip"])
def test_an_archive_is_read_without_unpacking(must_gather, tmp_path, packing):
    archive = shutil.make_archive(tmp_path / "packed", packing, must_gather)
    before = sorted(tmp_path.rglob("*"))
    assert found(archive) == found(must_gather) == EXPECTED
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "content",
    [
        b"kind: Node\nmetadata: {name: [secret\n",
        b'{"kind": "List", "items": [{"kind": "Node", "secret',
        b"kind: Node\nx: " + b"[" * 5000,
        b'{"kind": "Node", "x": ' + b"[" * 100_000,
        b"a0: &a0 [1, 1]\n" + b"".join(b"a%d: &a%d [*a%d, *a%d]\n" % (n + 1, n + 1, n, n) for n in range(60)),
        b"apiVersion: v1\nkind: Node\nmetadata: secret\n",
        b"apiVersion: v1\nkind: Node\nmetadata: {name: c, labels: [secret]}\n",
        b"apiVersion: v1\nkind: Node\nmetadata: {name: c}\nstatus: {conditions: secret}\n",
        gzip.compress(b"kind: Node\n" * 100)[:-12],
    ],
    ids=range(9),
)
def test_a_broken_file_is_named_and_skipped_and_never_quoted(must_gather, content):
    (must_gather / "image/cluster-scoped-resources/core/nodes/c.yaml").write_bytes(content)
    assert found(must_gather) == EXPECTED
    (gap,) = [gap for gap in diagnose(must_gather)["skipped_checks"] if gap["check"] == "dump"]
    assert "nodes/c.yaml was left out" in gap["reason"] and "secret" not in gap["reason"]


def test_an_archive_that_is_cut_short_gives_what_it_has(tmp_path):
    with tarfile.open(tmp_path / "whole.tar", "w") as archive:
        for name, content in (("a.yaml", FORMS["list"].encode()), ("b.yaml", b"# padding\n" * 50_000)):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    (tmp_path / "cut.tar").write_bytes((tmp_path / "whole.tar").read_bytes()[:200_000])
    assert found(tmp_path / "cut.tar") == EXPECTED
    assert "cut short" in json.dumps(diagnose(tmp_path / "cut.tar")["skipped_checks"])


def test_an_archive_that_expands_beyond_reason_is_refused(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "large.zip", "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("a.yaml", "w") as file,
    ):
        for _megabyte in range(260):
            file.write(bytes(2**20))
    assert "expands more than 500 times" in diagnose(tmp_path / "large.zip", fails=True)["msg"]


@pytest.mark.parametrize("content", [None, b"", b"NAME STATUS\nworker-1 Ready\n", b"\x00\xff" * 99, b"a: 1\n"])
def test_a_path_that_is_no_dump_says_what_to_give(tmp_path, content):
    if content is not None:
        (tmp_path / "x.yaml").write_bytes(content)
    message = diagnose(tmp_path / "x.yaml", fails=True)["msg"]
    assert "no dump" in message and "Give" in message


@pytest.mark.parametrize("write", [json.dumps, yaml.dump])
def test_a_list_is_streamed(tmp_path, write):
    pods = [pod(f"p{number}", metadata={"annotations": {"bulk": "x" * 50_000}}) for number in range(300)]
    (tmp_path / "pods").write_text(
        write(as_list(pods)) if write is json.dumps else write(as_list(pods), Dumper=yaml.CDumper)
    )
    tracemalloc.start()
    with open(tmp_path / "pods") as text:
        count = sum(obj["kind"] == "Pod" for obj in read_objects(text))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300 and peak < (tmp_path / "pods").stat().st_size / 2


@pytest.mark.parametrize("form", FORMS)
def test_no_damage_to_a_file_gives_a_traceback(tmp_path, form):
    chance, outcomes = random.Random(form), set()
    for _round in range(150):
        content = bytearray(FORMS[form].encode())
        for _edit in range(chance.randint(1, 3)):
            start = chance.randrange(len(content))
            content[start : start + chance.randint(0, 30)] = chance.choice(
                [b"", b"[", b"\n- ", b": 7\n", b"null", b"\xff"]
            )
        (tmp_path / "saved.yaml").write_bytes(content)
        outcomes.add(bool(diagnose(tmp_path, fails=None).get("failed")))
    assert outcomes == {True, False}
