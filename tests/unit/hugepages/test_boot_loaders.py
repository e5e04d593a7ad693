"""node_kernel_arguments on nodes without rpm-ostree, and the findings about their boot entries."""

import json

import pytest

from tests.lab import objects
from tests.lab.running import run_module
from tests.lab.standins import boot_tools
from tests.lab.standins.hugepages_host import G1, M2, MEMORY_MANAGER_STATE, NEW_KERNEL, OLD_KERNEL, HugepagesHost
from tests.unit.hugepages.saved import LOST, RIGHT

TOOLS = ["update-grub", "grubby", "bootc"]
DROP_IN = "etc/default/grub.d/zz-nodecare.cfg"


def pages(large=8, small=512):
    return {"default_size": "1Gi", "pages": [{"size": "1G", "count": large}, {"size": "2Mi", "count": small}]}


@pytest.fixture
def host_with(tmp_path):
    return lambda tool, arguments="": boot_tools.install(HugepagesHost(tmp_path), tool, arguments)


def set_entry(host, **options):
    return run_module("node_kernel_arguments", root=str(host.root), **options)


@pytest.mark.parametrize("tool", TOOLS)
def test_two_sizes_are_written_read_back_and_replaced(host_with, tool):
    host = host_with(tool)
    before = host.boot_line()
    planned = set_entry(host, hugepages=pages(), arguments="console=ttyS1 isolcpus=4-7,9", check=True)
    assert (planned["changed"], planned["boot_tool"], host.boot_line()) == (True, tool, before)
    done = set_entry(host, hugepages=pages(), arguments="console=ttyS1 isolcpus=4-7,9")
    assert sorted(done["arguments"]) == sorted(planned["arguments"])
    assert done["hugepages"]["pages"] == [{"size_kb": M2, "count": 512}, {"size_kb": G1, "count": 8}]
    again = set_entry(host, hugepages=pages())
    assert (again["changed"], again["reboot_required"]) == (False, True)
    set_entry(host, hugepages=pages(4))
    host.boot()
    assert (sum(host.pages(G1)), sum(host.pages(M2))) == (4, 512)
    assert {*before.split(), "console=ttyS1", "isolcpus=4-7,9"} <= set(host.read("proc/cmdline").split())
    assert not set_entry(host, hugepages=pages(4))["reboot_required"]


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"arguments": ["a=$(reboot)"]}, "would not keep"),
        ({"arguments": ["isolcpus=4-99"]}, "names the CPUs 72-99, but this node has only 0-71"),
        ({"arguments": ["hugepages=4", "hugepagesz=1G"]}, "argument-ignored"),
        ({"hugepages": {"pages": [{"size": "1G", "count": 2, "node": 7}]}}, "there is no NUMA node 7"),
        ({"hugepages": pages(255)}, "too-little-memory"),
        ({"hugepages": {"pages": []}}, "give it the count 0"),
        ({"arguments": ["root=/dev/sdz"]}, "boot-argument"),
        ({}, "Neither arguments nor hugepages"),
    ],
)
def test_a_bad_request_changes_nothing(host_with, tool, options, message):
    host = host_with(tool)
    before = host.boot_line()
    assert message in set_entry(host, **options, fails=True)["msg"]
    assert host.boot_line() == before


def test_a_line_in_another_grub_file_that_only_lacks_a_word_is_repaired(host_with):
    host = host_with("update-grub", LOST)
    assert " ".join(set_entry(host, arguments=RIGHT)["arguments"]).endswith(f"ro console=tty1 console=ttyS0 {RIGHT}")


def test_a_count_in_another_grub_file_is_named_and_dropped_only_on_request(host_with):
    host = host_with("update-grub", "hugepagesz=1G hugepages=2 nosmt")
    refused = set_entry(host, hugepages=pages(), fails=True)
    assert "(count-overridden): /etc/default/grub sets hugepagesz=1G hugepages=2" in refused["msg"]
    set_entry(host, hugepages=pages(), override=["count-overridden"])
    host.boot()
    assert (sum(host.pages(G1)), "nosmt" in host.read("proc/cmdline")) == (8, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [(boot_tools.CLOUD_DROP_IN, "zzz.cfg is read after"), ("unset GRUB_CMDLINE_LINUX_DEFAULT", "in another form")],
)
def test_a_later_drop_in_that_loses_the_arguments_leaves_no_file_of_ours(host_with, text, message):
    host = host_with("update-grub")
    host.write("etc/default/grub.d/zzz.cfg", text)
    host.call("update-grub")
    failed = set_entry(host, hugepages=pages(), fails=True)
    assert (message in failed["msg"], failed["changed"], (host.root / DROP_IN).exists()) == (True, False, False)


def test_a_grubby_that_keeps_one_value_for_each_key_is_rolled_back(host_with):
    host = host_with("grubby", "hugepagesz=1G hugepages=2")
    before, program = host.boot_line(), host.root / "usr/bin/grubby"
    collapse = 'case "$*" in *hugepagesz=2M*) set -- "$1" "$2" "--args=hugepagesz=2M hugepages=512";; esac\nexec '
    program.write_text(program.read_text().replace("exec ", collapse))
    failed = set_entry(host, hugepages=pages(), fails=True)
    assert (failed["msg"].endswith("The boot entry is as it was."), host.boot_line()) == (True, before)


def test_pages_that_tuned_sets_are_seen_through_its_variable(host_with):
    host = host_with("grubby", "$tuned_params")
    host.write("etc/tuned/bootcmdline", 'TUNED_BOOT_CMDLINE="hugepagesz=1G hugepages=2"')
    host.write("etc/tuned/active_profile", "dpdk")
    refused = set_entry(host, hugepages=pages(), fails=True)
    assert (refused["refusal"], "profile dpdk" in refused["msg"]) == ("owned-by-tuned", True)
    assert set_entry(host, arguments=["nosmt"])["hugepages"]["pages"] == [{"size_kb": G1, "count": 2}]


def test_what_bootc_cannot_do_is_said_before_the_write(host_with):
    host = host_with("bootc", "audit=0")
    assert "bootc cannot remove that" in set_entry(host, arguments=["audit=1"], fails=True)["msg"]
    assert "different counts" in set_entry(host, hugepages=pages(8, 8), fails=True)["msg"]
    status = {part: {"image": {"imageDigest": f"sha256:{part}"}} for part in ("booted", "staged")}
    host.write("run/bootc-status.json", json.dumps({"status": status}))
    assert set_entry(host, hugepages=pages(), fails=True)["refusal"] == "pending-deployment"
    assert not (host.root / boot_tools.STAGED).exists()


@pytest.mark.parametrize(
    ("tool", "path", "content"),
    [
        ("bootc", "run/bootc-version", "1.9.0"),
        ("bootc", "run/bootc-status.json", json.dumps({"status": {"booted": {"composefs": {"verity": "0a"}}}})),
        ("grubby", "proc/sys/kernel/osrelease", "5.14.0-570.el9.s390x"),
    ],
)
def test_a_tool_that_cannot_make_the_change_is_refused_in_check_mode(host_with, tool, path, content):
    host = host_with(tool)
    host.write(path, content)
    assert set_entry(host, arguments=["nosmt"], check=True, fails=True)["refusal"] == "boot-tool-unfit"


def test_a_long_staged_line_is_read_back(host_with):
    arguments = [f"module{number}.option=on" for number in range(40)]
    assert set_entry(host_with("bootc"), arguments=arguments)["arguments"][-40:] == arguments


def test_an_argument_of_the_image_is_not_removed_with_rpm_ostree(tmp_path):
    host = HugepagesHost(tmp_path, RIGHT)
    host.write("usr/lib/bootc/kargs.d/10-pages.toml", 'kargs = ["hugepagesz=1G", "hugepages=40"]')
    assert set_entry(host, hugepages=pages(), fails=True)["refusal"] == "image-argument"
    assert "only 0-71" in set_entry(host, arguments=["isolcpus=4-99"], fails=True)["msg"]


def test_an_argument_that_the_kernel_would_ignore_is_refused_with_rpm_ostree_too(tmp_path):
    host = HugepagesHost(tmp_path)
    assert set_entry(host, arguments=["hugepages=4", "hugepagesz=1G"], fails=True)["refusal"] == "argument-ignored"


def test_a_machine_from_an_image_is_told_that_its_successor_lacks_the_change(host_with):
    host = host_with("update-grub")
    host.write("run/cluster-api/bootstrap-success.complete", "success")
    assert "belongs to Cluster API" in set_entry(host, arguments=["nosmt"])["warnings"][0]


def test_under_the_static_policy_other_pages_need_the_state_file_removed_at_boot(host_with):
    host = host_with("update-grub")
    host.run_memory_manager()
    assert set_entry(host, arguments=["nosmt"])["changed"]
    assert set_entry(host, hugepages=pages(), fails=True)["refusal"] == "static-memory-manager"
    assert set_entry(host, hugepages=pages(), reset_memory_manager=True)["changed"]
    assert not set_entry(host, hugepages=pages(), reset_memory_manager=True)["changed"]
    assert (host.root / MEMORY_MANAGER_STATE).exists()
    host.boot()
    assert not (host.root / MEMORY_MANAGER_STATE).exists()


def plain_node(saved, line="", name="n", kernel=NEW_KERNEL, **patch):
    host = saved.hosts[name] = HugepagesHost(saved.folder / name, kernel=kernel, memory_kb=(32 * G1,) * 2)
    boot_tools.install(host, "update-grub", line)
    saved.objects.append(objects.node(name, status=host.status(), **patch))
    return host


def arguments_of(finding):
    return [" ".join(change["arguments"]["arguments"]) for change in finding["remedy"]["changes"]]


def test_a_line_is_repaired_only_where_its_meaning_is_certain(saved):
    plain_node(saved, LOST, kernel=OLD_KERNEL, labels={"eks.amazonaws.com/nodegroup": "blue"})
    finding = saved.found()["argument-ignored"]
    assert (arguments_of(finding), "node pool blue" in finding["remedy"]["summary"]) == ([RIGHT], True)
    saved.objects.clear()
    plain_node(saved, "hugepages=4 hugepagesz=1G")
    assert arguments_of(saved.found()["argument-ignored"]) == []


@pytest.mark.parametrize(("entry", "severity", "repair"), [("", "warning", [RIGHT]), ("hugepages=9", "info", [])])
def test_a_boot_entry_that_has_lost_the_pages(saved, entry, severity, repair):
    host = plain_node(saved, RIGHT)
    assert saved.found() == {}
    host.write("etc/default/grub", f'GRUB_CMDLINE_LINUX="{entry}"')
    host.call("update-grub")
    finding = saved.found()["argument-drift"]
    assert (finding["severity"], arguments_of(finding)) == (severity, repair)


def drift(saved, **entry):
    return saved.diagnose(desired={"node_kernel_arguments": [entry]})["findings"]


def test_only_the_described_nodes_that_differ_have_drifted(saved):
    for name, line in {"a": RIGHT, "b": "", "c": ""}.items():
        plain_node(saved, line, name, labels={"dpdk": str(name != "c").lower()})
    for which in ({"nodes": ["a", "b"]}, {"nodes": "a, b"}, {"node_selector": {"dpdk": True}}):
        [finding] = drift(saved, **which, arguments=RIGHT)
        assert (finding["subject"]["name"], arguments_of(finding), finding["remedy"]["needs"]) == (
            "b",
            [RIGHT],
            ["reboot"],
        )


def test_a_layout_that_the_group_s_pods_do_not_fit_is_offered_for_no_node(saved):
    plain_node(saved, name="a"), plain_node(saved, name="b")
    container = {"name": "main", "resources": {"requests": {"memory": "30Gi"}}}
    saved.objects.append(objects.pod("db", "a", spec={"containers": [container]}))
    entry = {"nodes": ["a", "b"], "hugepages": pages(56, 0)}
    refused = drift(saved, **entry)
    assert [arguments_of(finding) for finding in refused] == [[], []]
    assert "(workloads-do-not-fit)" in refused[1]["evidence"][-1]
    assert all(map(arguments_of, drift(saved, **entry, override=["workloads-do-not-fit"])))


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"arguments": ["nosmt"]}, "must be a list"),
        ([{"arguments": ["nosmt"]}], "needs either nodes"),
        ([{"nodes": ["n"], "arguments": "a"}, {"nodes": ["n", "managed"], "arguments": "b"}], "Two entries"),
    ],
)
def test_a_bad_inventory_is_an_error(saved, entries, message):
    plain_node(saved), saved.node(name="managed")
    assert message in saved.diagnose(desired={"node_kernel_arguments": entries}, fails=True)["msg"]


@pytest.mark.parametrize(
    ("which", "summary"),
    [
        ({"nodes": ["nn"]}, "No Node matches nn. Did you mean n?"),
        ({"nodes": ["n.other.example"]}, "No Node matches n.other.example."),
        ({"node_selector": {"no": "such"}}, "No Node matches no=such."),
        ({"nodes": ["managed"]}, "The Machine Config Operator manages managed"),
    ],
)
def test_an_entry_that_means_no_plain_node_is_reported_and_changes_none(saved, which, summary):
    plain_node(saved), saved.node(name="managed")
    [finding] = drift(saved, **which, arguments=["nosmt"])
    assert (finding["summary"].startswith(summary), arguments_of(finding)) == (True, [])
