"""Archives that were joined, renamed or made to do harm. No node may be lost in silence."""

import gzip
import io
import json
import tarfile
import tracemalloc
import zipfile

import pytest
import yaml

from tests.lab.faulty_dump import EXPECTED, NODES, OBJECTS, SAVED, diagnose, found, gaps, tar_of, write
from tests.lab.objects import node

FIRST, SECOND = {"a.yaml": yaml.dump(OBJECTS[0])}, {"b.yaml": yaml.dump_all(OBJECTS[1:])}


def zip_of(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def infrastructure(name):
    head = {"apiVersion": "config.openshift.io/v1", "kind": "Infrastructure", "metadata": {"name": "cluster"}}
    return json.dumps({**head, "status": {"infrastructureName": name}})


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz", "w:bz2"])
def test_tars_that_were_joined_are_both_read(tmp_path, mode):
    dump = write(tmp_path, {"both.tgz": tar_of(FIRST, mode) + tar_of(SECOND, mode)}) / "both.tgz"
    assert found(dump) == EXPECTED and not gaps(dump)


def test_whatever_else_follows_an_archive_is_reported(tmp_path):
    write(tmp_path, {"a.tgz": tar_of({"x.yaml": SAVED}) + gzip.compress(SAVED.encode()), "b.zip": zip_of(FIRST) * 2})
    tar, joined = gaps(tmp_path)
    assert tar.startswith("a.tgz was read only in part") and "several zips joined" in joined


@pytest.mark.parametrize("name", ["attachment", "x.tar (1).gz", "notes.txt", "node.log"])
@pytest.mark.parametrize("inner", [tar_of(SECOND), tar_of(SECOND, "w"), zip_of(SECOND)], ids=["tgz", "tar", "zip"])
def test_an_archive_is_known_by_its_content(tmp_path, name, inner):
    files = {**FIRST, f"ticket/{name}": inner}
    packed = write(tmp_path, {"case.tgz": tar_of(files), "case.zip": zip_of(files)})
    for dump in (write(tmp_path / "folder", files), packed / "case.tgz", packed / "case.zip"):
        assert found(dump) == EXPECTED and not gaps(dump)


@pytest.mark.parametrize(
    ("name", "content"), [("attachment", b"7z\xbc\xaf\x27\x1c" + bytes(99)), ("b.yaml", tar_of(SECOND))]
)
def test_one_that_cannot_be_opened_is_listed(tmp_path, name, content):
    (gap,) = gaps(write(tmp_path, {**FIRST, name: content}))
    assert gap.startswith(f"{name} was left out")


@pytest.mark.parametrize("kind", [tarfile.XHDTYPE, tarfile.XGLTYPE, tarfile.GNUTYPE_LONGNAME, tarfile.REGTYPE])
def test_a_huge_header_or_endless_padding_is_refused_early(tmp_path, kind):
    header = tarfile.TarInfo("huge")
    header.type, header.size = kind, 0 if kind == tarfile.REGTYPE else 3 * 2**30
    start = tar_of({"x.yaml": SAVED}, "w").rstrip(b"\0")
    start += bytes(-len(start) % tarfile.BLOCKSIZE) + header.tobuf(tarfile.GNU_FORMAT)
    write(tmp_path, {"x.tgz": gzip.compress(start) + gzip.compress(bytes(2**24)) * 192})
    found(write(tmp_path / "warm-up", {"x.yaml": SAVED}))
    tracemalloc.start()
    try:
        (gap,) = gaps(tmp_path / "x.tgz")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert ("nothing but zeros" if kind == tarfile.REGTYPE else "header is larger than") in gap and peak < 30 * 2**20


def test_the_insights_archives_in_a_must_gather_add_nothing(tmp_path):
    older = {
        "config/infrastructure.json": infrastructure("xx-xxxxx"),
        "config/node/gone.json": json.dumps(node("gone")),
        "config/node/broken.json": "{",
    }
    files = {"mg/all.yaml": SAVED, "mg/infrastructure.json": infrastructure("ci-2lklf")}
    write(tmp_path, {**files, "mg/insights-data/insights-operator/insights-2026.tar.gz": tar_of(older)})
    result = diagnose(tmp_path, areas=["drain", "autoscaling"])
    assert result["cluster"]["nodes"] == len(NODES) and not gaps(tmp_path)


def test_a_masked_name_is_no_second_cluster_and_another_name_is(tmp_path):
    files = {"all.yaml": SAVED, "one.json": infrastructure("ci-2lklf"), "insights/two.json": infrastructure("xx-xxxxx")}
    assert diagnose(write(tmp_path, files), areas=["autoscaling"])["cluster"]["nodes"] == len(NODES)
    write(tmp_path, {"insights/two.json": infrastructure("ci-other")})
    assert "more than one cluster" in diagnose(tmp_path, areas=["autoscaling"], fails=True)["msg"]
