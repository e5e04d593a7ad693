"""Dumps as people save and pack them."""

import bz2
import gzip
import io
import json
import lzma
import random
import re
import shutil
import subprocess
import sys
import tarfile
import tracemalloc
import zipfile

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._dump import files
from ansible_collections.nodecare.core.plugins.module_utils._dump.documents import read_objects

from tests.lab.faulty_dump import EXPECTED, NODES, OBJECTS, SAVED, as_list, diagnose, found, gaps, tar_of, write
from tests.lab.objects import pod
from tests.lab.running import CHECKOUT

FORMS = {
    "list": yaml.dump(as_list(OBJECTS)),
    "documents": yaml.dump_all(OBJECTS, explicit_start=True) + "---\n",
    "appended": yaml.dump(as_list(NODES)) + yaml.dump(as_list(OBJECTS[2:])),
    "json": json.dumps(as_list(OBJECTS), indent=4),
    "from a terminal": f"[me@bastion ~]$ oc get nodes,mcp -o yaml\n{SAVED}",
    "kind typed by hand": SAVED.replace("kind: Node\n", "kind: node\n"),
    "kyaml": "---\n" + re.sub(r'(?m)^( *)"(\w+)":', r"\1\2:", json.dumps(as_list(OBJECTS), indent=2)),
    "from a chat": f"```json\n{json.dumps(as_list(OBJECTS), indent=4)}\n```\n",
    "json lines": "\n".join(map(json.dumps, OBJECTS)),
    "raw api": json.dumps({"kind": "NodeList", "apiVersion": "v1", "items": [dict(list(n.items())[2:]) for n in NODES]})
    + json.dumps(OBJECTS[2]),
}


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
        b'{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "c"}, "x": ' + b"[" * 900 + b"]" * 900 + b"}",
        b"apiVersion: v1\nkind: Node\nmetadata:\n  name: c\nx:\n" + b"- " * 900 + b"secret\n",
        b"kind: Node\na: &a " + b"[" * 150 + b"]" * 150 + b"\nb: " + b"[" * 150 + b"*a" + b"]" * 150,
        b"apiVersion: v1\nkind: Node\nmetadata:\n    name: c\n  secret: 1\n",
        b"apiVersion: v1\nkind: Node\nmetadata:\n  <<: secret\n",
    ],
    ids=range(14),
)
def test_a_broken_file_is_named_and_skipped_and_never_quoted(must_gather, content, capfd):
    (must_gather / "image/cluster-scoped-resources/core/nodes/c.yaml").write_bytes(content)
    assert found(must_gather) == EXPECTED
    (gap,) = [gap for gap in diagnose(must_gather)["skipped_checks"] if gap["check"] == "dump"]
    assert "nodes/c.yaml was left out" in gap["reason"] and "secret" not in gap["reason"] + capfd.readouterr().err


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


@pytest.mark.parametrize("form", ["json", "yaml", "yaml with the kind last", "flow"])
def test_a_list_is_streamed(tmp_path, form):
    pods = [pod(f"p{number}", metadata={"annotations": {"bulk": "x" * 50_000}}) for number in range(300)]
    saved = as_list(pods)
    if "last" in form:
        saved = {**as_list([{"metadata": one["metadata"]} for one in pods]), "kind": "PodList"}
    flow = "# A comment\n" * (form == "flow")
    (tmp_path / "pods").write_text(
        yaml.dump(saved, Dumper=yaml.CDumper) if "yaml" in form else flow + json.dumps(saved)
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


def zip_of(contents):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return packed.getvalue()


PLACES = {
    **{f"{name}/cluster.yaml": SAVED for name in ("run", "var", "etc", "monitoring", "var/tmp/dump", "config")},
    "namespaces/x/all.yaml": SAVED,
    "namespaces/x/core/all.yaml": SAVED,
    "namespaces/x/saved.txt": SAVED,
    "run/documents": FORMS["documents"],
    "saved.log": SAVED,
    "cluster.yaml.xz": lzma.compress(SAVED.encode()),
    "cluster.yaml.bz2": bz2.compress(SAVED.encode()),
    "case-123.tar.gz": tar_of({"cluster.yaml": SAVED}),
    "unpacked-by-the-browser.tar.gz": tar_of({"cluster.yaml": SAVED}, "w"),
    "Case 123.ZIP": zip_of({"cluster.yaml": SAVED}),
    "case.tar": tar_of({"inner.zip": zip_of({"cluster.yaml": SAVED})}, "w"),
}


@pytest.mark.parametrize("place", PLACES)
def test_objects_are_found_wherever_they_were_put(tmp_path, place):
    write(tmp_path, {f"folder/{place}": PLACES[place], "all.tgz": tar_of({place: PLACES[place]})})
    for dump in (tmp_path / "folder", tmp_path / "all.tgz", tmp_path / "folder" / place):
        assert (found(dump), gaps(dump)) == (EXPECTED, [])


def test_a_node_s_own_manifests_are_not_the_cluster_s_pods(tmp_path):
    manifest = yaml.dump(pod("etcd"))
    write(
        tmp_path, {"cluster.yaml": SAVED, "sos/etc/kubernetes/manifests/etcd.yaml": manifest, "sos/proc/cmdline": "ro"}
    )
    assert "Pod" not in diagnose(tmp_path)["cluster"]["dump"]["objects"]
    assert "etcd.yaml was left out, as it is a node's own file" in gaps(tmp_path)[0]


def test_links_are_followed_once_and_those_that_are_not_are_named(tmp_path):
    write(tmp_path, {"elsewhere/cluster.yaml": SAVED, "dump/notes.md": "Called at noon."})
    links = {
        "dump/data": "elsewhere",
        "dump/same": "elsewhere",
        "elsewhere/loop": "dump",
        "dump/up": ".",
        "dump/x": "no",
    }
    for link, target in links.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    assert found(tmp_path / "dump") == EXPECTED
    assert [gap.split()[0] for gap in gaps(tmp_path / "dump")] == ["up", "x"]
    held = diagnose(tmp_path / "dump")["cluster"]["dump"]
    assert (held["files"], held["first_unused_files"]) == (2, ["notes.md"])


@pytest.mark.parametrize("into_the_header", [0, 100])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_tar_that_is_cut_at_a_header_is_named(tmp_path, into_the_header, pack):
    whole = tar_of({"b.yaml": yaml.dump(NODES[1]), "a.yaml": yaml.dump(NODES[0])}, "w")
    write(tmp_path, {"cut.tar": pack(whole[: whole.index(b"a.yaml") + into_the_header])})
    assert "cut.tar was read only in part, as the archive is damaged or cut short" in gaps(tmp_path / "cut.tar")[0]


@pytest.mark.parametrize("pack", [tar_of, zip_of, None])
def test_one_log_that_expands_beyond_reason_costs_only_that_log(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(files, "ALWAYS_ALLOWED_BYTES", 2**20)
    monkeypatch.setattr(files, "LARGEST_EXPANSION", 50)
    log = b"The same line again.\n" * 200_000
    content = {"kubelet.log.gz": gzip.compress(log), "z.yaml": SAVED}
    write(tmp_path, {"case.tgz": pack({"kubelet.log": log, "z.yaml": SAVED})} if pack else content)
    assert found(tmp_path) == EXPECTED
    (gap,) = gaps(tmp_path, areas=["startup"])
    assert "kubelet.log" in gap and "was left out, as it expands more than" in gap


def test_an_archive_that_is_not_opened_is_named(tmp_path):
    nested = tar_of({"2.tgz": tar_of({"3.tgz": tar_of({"4.tgz": tar_of({"x.yaml": SAVED})})})})
    write(tmp_path, {"cluster.yaml": SAVED, "1.tgz": nested, "more.7z": b"7z", "torn.zip": zip_of({"x": SAVED})[:200]})
    assert [gap.split()[0] for gap in gaps(tmp_path)] == ["1.tgz/2.tgz/3.tgz/4.tgz", "more.7z", "torn.zip"]


_UNDER_A_CAP = """
import json, resource, sys
from tests.lab.faulty_dump import diagnose
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 250 * 2**20,) * 2)
print(json.dumps(diagnose(sys.argv[1])))
"""


def test_the_limits_hold_under_a_memory_cap(tmp_path):
    head, as_json = "apiVersion: v1\nkind: Node\nx:", '{"kind": "Node", "x": '
    beyond = {
        "long.yaml": f"{head} {'x' * 40 * 2**20}",
        "long.json": f'{as_json}"{"x" * 40 * 2**20}"}}',
        "wide.json": f"{as_json}[{'[],' * 8_000_000}1]}}",
        "deep.yaml": f"{head}\n{'- ' * 100_000}x",
        "deep.json": as_json + "[" * 10**6,
    }
    write(tmp_path, {f"{name}.gz": gzip.compress(text.encode(), 1) for name, text in beyond.items()})
    write(tmp_path, {"z.yaml": SAVED})
    result = json.loads(subprocess.check_output([sys.executable, "-c", _UNDER_A_CAP, tmp_path], cwd=CHECKOUT))
    left_out = {gap["subject"]["name"]: gap["reason"] for gap in result["skipped_checks"] if gap["check"] == "dump"}
    assert len(result["findings"]) == len(EXPECTED) and set(left_out) == {f"{name}.gz" for name in beyond}
    assert "32 MiB" in left_out["long.yaml.gz"] and "32 MiB" in left_out["long.json.gz"]


def test_a_fault_early_in_a_large_json_file_is_named_by_its_line(tmp_path):
    item = json.dumps(pod("p", metadata={"annotations": {"bulk": "x" * 10_000}}))
    lines = [
        '{"apiVersion": "v1", "kind": "List", "items": [',
        *[f"{item},"] * 100,
        '{"a": oops},',
        *[f"{item},"] * 4000,
    ]
    assert "not valid JSON at line 102" in diagnose(write(tmp_path, {"x.json": "\n".join(lines)}), fails=True)["msg"]
