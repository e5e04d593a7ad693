import random
import shutil
import tarfile
from pathlib import Path

import pytest

from tests.lab.running import run_module

DATA = Path(__file__).parent / "data"


def facts(root):
    found = {}
    for module in ("hugepages_facts", "numa_facts"):
        found.update(run_module(module, root=str(root))["ansible_facts"])
    return found["nodecare_hugepages"], found["nodecare_numa"]["nodes"]


@pytest.fixture
def tree(tmp_path):
    with tarfile.open(DATA / "two-sizes.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def test_every_size_on_every_numa_node_of_a_real_tree(tree):
    pages, nodes = facts(tree)
    assert (pages["default_size_kb"], pages["kernel"][:5], pages["complete"]) == (1048576, "6.12.", True)
    assert pages["cmdline"].endswith("hugepagesz=2M hugepages=40")
    totals = {
        size["size_kb"]: (size["total"], size["free"], [n["total"] for n in size["per_node"]])
        for size in pages["sizes"]
    }
    assert totals == {2048: (40, 40, [16, 8, 8, 8]), 1048576: (4, 4, [1, 1, 1, 1])}
    assert pages["transparent"]["enabled"] == "always"
    assert (nodes[0]["cpus"], nodes[0]["distances"]) == ([0], [10, 20, 20, 20])
    assert 0 < nodes[0]["fragmentation"] < 0.1
    assert facts(DATA / "two-sizes.tar.gz") == (pages, nodes)


def test_a_memoryless_node_is_listed():
    nodes = facts(DATA / "memoryless.tar.gz")[1]
    assert [bool(node["memory_kb"]) for node in nodes] == [True, True, False, True]
    assert (nodes[2]["memory_kb"], nodes[2]["fragmentation"]) == (0, None)


def test_a_capture_without_sysfs_gives_the_default_size_and_says_so(tree):
    shutil.rmtree(tree / "sys")
    pages = run_module("hugepages_facts", root=str(tree))["ansible_facts"]["nodecare_hugepages"]
    assert ([(size["size_kb"], size["total"]) for size in pages["sizes"]], pages["complete"]) == ([(1048576, 4)], False)
    assert "has no sys/devices/system/node" in run_module("numa_facts", root=str(tree), fails=True)["msg"]


def test_a_wrong_root_is_an_error(tmp_path):
    assert "Set root" in run_module("hugepages_facts", root=str(tmp_path), fails=True)["msg"]
    assert "is not a folder" in run_module("numa_facts", root=str(tmp_path / "none"), fails=True)["msg"]
    (tmp_path / "sysinfo.tgz").write_bytes((DATA / "two-sizes.tar.gz").read_bytes()[:900])
    assert "Gather it again" in run_module("hugepages_facts", root=str(tmp_path / "sysinfo.tgz"), fails=True)["msg"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_on_windows_read_the_same(tree, encoding):
    clean = facts(tree)
    for file in (file for file in tree.rglob("*") if file.is_file()):
        file.write_bytes(file.read_text().replace("\n", "\r\n").encode(encoding))
    assert facts(tree) == clean


def test_no_damage_to_a_capture_breaks_the_readers_or_the_checks(tree):
    chance, files = random.Random(2), sorted(file for file in tree.rglob("*") if file.is_file())
    files = [file for file in files if "transparent" not in str(file)]
    for _round in range(40):
        for file in chance.sample(files, 6):
            whole = file.read_bytes()
            cut = whole[: chance.randint(0, len(whole))]
            file.write_bytes(chance.choice([cut, cut + chance.randbytes(9), b"9" * 5000, b"-1", b"0-99999", b"77"]))
        assert all(size["total"] >= 0 for size in facts(tree)[0]["sizes"])
        assert run_module("diagnosis_info", must_gather=str(tree), areas=["hugepages"])["cluster"]["nodes"] == 1


def test_a_real_must_gather_is_read_and_is_healthy(upstream):
    dump = upstream / "clusters/must-gather.bare-metal"
    pages, nodes = facts(next(dump.glob("*/nodes/worker1.internal/sysinfo.tgz")))
    assert [[node["total"] for node in size["per_node"]] for size in pages["sizes"]] == [[128, 0], [0, 0]]
    assert (pages["kernel"], len(nodes)) == ("5.14.0-427.59.1.el9_4.x86_64+rt", 2)
    for cluster in (one for one in (upstream / "clusters").iterdir() if one.name != "whole"):
        assert run_module("diagnosis_info", must_gather=str(cluster), areas=["hugepages"])["findings"] == []
