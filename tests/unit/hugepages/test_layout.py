import json
import random
from pathlib import Path

import pytest
from ansible.errors import AnsibleFilterError
from ansible_collections.nodecare.core.plugins.filter.hugepages_layout import hugepages_layout

M2, G1 = 2048, 1048576
OLD, NEW = "4.18.0-193.47.1.el8_2.x86_64", "6.1.0-59-amd64"
# Measured under QEMU. The guest's memory could not satisfy these three requests.
BOOTS = json.loads((Path(__file__).parent / "data/boots.json").read_text())
UNSATISFIED = ("more-than-ram-1g", "sysctl-default-1g", "memoryless-per-node")
KEYS = {"D": "default_hugepagesz", "Z": "hugepagesz", "N": "hugepages"}


def spelled(short):
    return " ".join(f"{KEYS[word[0]]}{word[1:]}" if word[1:2] == "=" else word for word in short.split())


def pages(layout):
    return {entry["size_kb"]: entry["count"] for entry in layout["pages"]}


@pytest.mark.parametrize("boot", [b for b in BOOTS if b["id"].split("@")[0] not in UNSATISFIED], ids=lambda b: b["id"])
def test_it_agrees_with_every_measured_boot(boot):
    sizes = ["2M"] if "-pdpe1gb" in boot["cpu"] else None
    layout = hugepages_layout(boot["cmdline"], kernel=boot["kernel"], numa_nodes=boot["numa_nodes"], page_sizes=sizes)
    assert layout["default_size_kb"] == boot["default_size_kb"]
    assert pages(layout) == {int(size): count for size, count in boot["total_pages"].items() if count}


@pytest.mark.parametrize(
    ("line", "default", "expected"),
    [
        ("D=1G N=40", G1, {}),
        ("D=1G Z=1G N=40", G1, {G1: 40}),
        ("D=1G N=40 Z=1G", G1, {}),
        ("N=40", M2, {M2: 40}),
        ("D=2M N=40", M2, {M2: 40}),
        ("D=1G D=2M N=4", M2, {M2: 4}),
        ("Z=1G Z=1G N=4", M2, {G1: 4}),
        ("Z=1G N=4 Z=1G N=8", M2, {G1: 4}),
        ("Z=2M D=1G N=4", G1, {M2: 4}),
        ("N=16 Z=2M N=40", M2, {M2: 40}),
        ("Z=4M N=4 Z=2M N=40", M2, {M2: 40}),
        ("Z=1G N=1:8", M2, {G1: 1}),
        ("sysctl.vm.nr_hugepages=40", M2, {}),
    ],
)
def test_the_old_parser(line, default, expected):
    layout = hugepages_layout(spelled(line), kernel=OLD)
    assert (layout["default_size_kb"], pages(layout)) == (default, expected)


@pytest.mark.parametrize(
    ("release", "count"),
    [
        ("3.10.0-1160.el7.x86_64", 0),
        ("4.18.0-147.5.1.el8_1.x86_64", 0),
        ("4.18.0-193.28.1.rt13.77.el8_2.x86_64", 0),
        ("4.18.0-240.el8.x86_64", 40),
        ("4.18.0-25-generic", 0),
        ("5.4.0-300-generic", 0),
        ("5.7.19", 0),
        ("5.8.0", 40),
        ("5.10.0-32-amd64", 40),
        (None, 40),
    ],
)
def test_the_release_picks_the_parser(release, count):
    assert pages(hugepages_layout(spelled("D=1G N=40"), kernel=release)).get(G1, 0) == count


@pytest.mark.parametrize(
    ("line", "kernel", "ignored", "why"),
    [
        ("D=1G Z=1G N=4 transparent_hugepage=never hugetlb_cma=4G", NEW, "", ""),
        ("D=1G N=40", OLD, "N=40", "follows hugepagesz=1G"),
        ("Z=1G N=4 N=8", NEW, "N=8", "first one wins"),
        ("Z=2048 N=4", NEW, "Z=2048 N=4", "in bytes"),
        ("Z=1G N=0:1,7:1", NEW, "N=0:1,7:1", "no NUMA node 7"),
        ("-- N=4", NEW, "N=4", "goes to init"),
        ("hugepagesize=1G N=4", NEW, "hugepagesize=1G", "hugepagesz may have been meant"),
        ("N=4 sysctl.vm.nr_hugepages=0", NEW, "N=4", "overrides"),
    ],
)
def test_each_ignored_argument_is_named_with_its_reason(line, kernel, ignored, why):
    notes = hugepages_layout(spelled(line), kernel=kernel, numa_nodes=4)["ignored"]
    assert [note["argument"] for note in notes] == spelled(ignored).split()
    assert why in " ".join(note["reason"] for note in notes)


@pytest.mark.parametrize("line", ["N=4 Z=1G", "Z=2M N=1k", "Z=1G Z=2M D=1G N=4", "D=1G,hugepages=4"])
def test_what_the_kernel_takes_otherwise_than_it_seems_is_misread(line):
    assert len(hugepages_layout(spelled(line))["misread"]) == 1


def test_a_list_or_a_saved_file_reads_like_the_line():
    line = spelled("Z=1G N=4")
    assert hugepages_layout(line.split()) == hugepages_layout(f"\ufeff{line}\r\n") == hugepages_layout(line)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((None,), "must be text"), (("", 5.1), "in quotes"), (("", "rhel"), "a release"), (("", None, 0), "from 1 up")],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(AnsibleFilterError, match=message):
        hugepages_layout(*arguments)


@pytest.mark.parametrize("kernel", [OLD, NEW, "5.14.0-570.el9.aarch64+64k"])
def test_no_line_breaks_it_and_other_arguments_never_matter(kernel):
    chance = random.Random(1)
    pieces = [
        *(f" {key}=" for key in KEYS.values()),
        " sysctl.vm.nr_hugepages=",
        "1G",
        "2M",
        "0x",
        "4",
        "9" * 5000,
        *':,"=- \0\n\xe9\u0663\u017f\u212a',
    ]
    for _line in range(1500):
        line = "".join(chance.choices(pieces, k=chance.randint(0, 12)))
        layout = hugepages_layout(line, kernel=kernel, numa_nodes=2)
        assert layout == hugepages_layout(f"quiet isolcpus=1,2 {line}", kernel=kernel, numa_nodes=2)
        assert all(count > 0 for count in pages(layout).values())


def test_work_grows_with_the_line_and_no_faster(python_steps):
    unit = spelled("N=1 D=1G Z=1G N=4 Z=2M N=0:1,1:1 hugepagesize=1 ") + " "
    assert python_steps(lambda: hugepages_layout(unit * 400)) < 11 * python_steps(lambda: hugepages_layout(unit * 40))
