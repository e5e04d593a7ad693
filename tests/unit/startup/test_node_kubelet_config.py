import errno
import json
import random

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._areas.startup.modules import node_kubelet_config
from ansible_collections.nodecare.core.plugins.module_utils._domain.kubelet_config.config_text import ConfigText
from ansible_collections.nodecare.core.plugins.module_utils._host.atomic_write import write_atomically
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import NodecareError

from tests.lab.running import run_module
from tests.lab.standins.kubelet_host import AKS_FLAGS, CONFIG, HEAD, KubeletHost

LIMITS = {"kubeAPIQPS": 50, "kubeAPIBurst": 100}
BACKUP = f"{CONFIG}.nodecare-backup"


def configure(host, settings=LIMITS, **arguments):
    return run_module("node_kubelet_config", root=str(host.root), settings=settings, **arguments)


def running_settings(host):
    facts = run_module("node_facts", root=str(host.root), areas=["startup"])["ansible_facts"]["nodecare_kubelet"]
    return {field: entry["value"] for field, entry in facts["settings"].items()}


def with_flags(host, *flags):
    host.write(f"proc/{host.pid}/cmdline", "\0".join(["kubelet", f"--config=/{CONFIG}", *flags]))
    return host


def test_a_change_from_plan_to_restart(tmp_path):
    host = KubeletHost(tmp_path, "# tuned in May\nkubeAPIQPS: 5  # low\nlogging:\n  kubeAPIQPS: 1")
    (host.root / CONFIG).chmod(0o600)
    before = host.read(CONFIG)
    planned = configure(host, check=True)
    assert (planned["diff"][0]["before"], planned["diff"][0]["after"]) == ({"kubeAPIQPS": 5}, LIMITS)
    assert host.read(CONFIG) == before and not host.calls("systemd-run")

    assert configure(host, {"kubeAPIQPS": "50", "kubeAPIBurst": 100})["rollback_armed"]
    assert host.read(CONFIG) == before.replace(": 5 ", ": 50 ") + "\nkubeAPIBurst: 100"
    assert host.read(BACKUP) == before
    assert {(host.root / path).stat().st_mode & 0o777 for path in (CONFIG, BACKUP)} == {0o600}
    again = configure(host)
    assert (again["changed"], again["restart_required"], running_settings(host)) == (False, True, {"kubeAPIQPS": 5})
    assert "not been restarted" in configure(host, state="confirmed", timeout=0, fails=True)["msg"]

    host.restart_kubelet()
    assert not configure(host)["restart_required"]
    assert not configure(host, state="confirmed")["changed"]
    assert running_settings(host) == LIMITS
    assert not host.restarts()


def test_the_rollback_is_armed_before_the_write_and_nothing_is_written_if_that_fails(tmp_path):
    host = KubeletHost(tmp_path)
    host.program("systemd-run", "echo no bus; exit 1")
    assert "no bus" in configure(host, fails=True)["msg"]
    assert host.read(CONFIG) == HEAD


def test_two_changes_before_a_restart_keep_the_backup_that_is_known_to_work(tmp_path):
    host = KubeletHost(tmp_path)
    configure(host)
    configure(host, {"maxPods": 200})
    assert host.read(BACKUP) == HEAD
    host.restart_kubelet()
    configure(host, {"maxPods": 300})
    assert "maxPods: 200" in host.read(BACKUP)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("var/lib/kubelet/kubeadm-flags.env", 'KUBELET_KUBEADM_ARGS="--v=2 --kube-api-qps=5"'),
        ("etc/sysconfig/kubelet", "# --kube-api-qps=1\nKUBELET_EXTRA_ARGS=--kube-api-qps 5 --v=2"),
        ("etc/systemd/system/kubelet.service.d/30-extra.conf", "[Service]\nEnvironment='A=--kube-api-qps=5'"),
    ],
)
def test_a_flag_is_changed_where_it_is_set(tmp_path, path, text):
    host = with_flags(KubeletHost(tmp_path), "--kube-api-qps", "5")
    host.write(path, text)
    assert configure(host)["files"] == {"kubeAPIQPS": f"/{path}", "kubeAPIBurst": f"/{CONFIG}"}
    assert host.read(path) == text.replace("5", "50")
    assert ("systemctl daemon-reload" in host.calls()) == ("systemd" in path)
    assert not configure(host)["changed"]


def test_a_flag_that_is_set_in_no_known_file_is_refused(tmp_path):
    host = with_flags(KubeletHost(tmp_path), "--kube-api-qps=5")
    assert configure(host, fails=True)["refusal"] == "flag-overrides"
    assert host.read(CONFIG) == HEAD
    assert configure(with_flags(host, "--kube-api-qps=50"))["changed"]


def test_a_kubelet_without_a_config_file_gets_flags(tmp_path):
    host = KubeletHost(tmp_path, flags="--v=2")
    configure(host)
    assert host.read(AKS_FLAGS) == "KUBELET_FLAGS=--kube-api-burst=100 --kube-api-qps=50 --v=2"
    assert "cannot be added to its flags" in configure(host, {"memorySwap": {}}, fails=True)["msg"]


def test_a_drop_in_beats_the_file(tmp_path):
    host = with_flags(KubeletHost(tmp_path, "kubeAPIQPS: 1"), "--config-dir=/etc/k.d")
    for name in ("10.conf", "20.conf", "30.txt"):
        host.write(f"etc/k.d/{name}", f"{HEAD}\nkubeAPIQPS: {name[:2]}")
    assert running_settings(host) == {"kubeAPIQPS": 20}
    assert configure(host)["files"]["kubeAPIQPS"] == "/etc/k.d/20.conf"


def test_an_openshift_node_is_refused(tmp_path):
    host = KubeletHost(tmp_path)
    host.write("etc/kubernetes/kubelet.conf", "kind: Config")  # kubeadm's is a kubeconfig.
    assert configure(host, check=True)["changed"]
    host.write("etc/machine-config-daemon/currentconfig", "{}")
    assert configure(host, fails=True)["refusal"] == "managed-by-mco"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "is empty"),
        ({"kubeApiQps": 50}, "Did you mean kubeAPIQPS?"),
        ({"kube-api-qps": 50}, "Did you mean kubeAPIQPS?"),
        ({"kubeAPIQPS": "fifty"}, "whole number"),
        ({"kubeAPIQPS": 0}, "from 1 up"),
        ({"kubeAPIQPS": True}, "whole number"),
        ({"syncFrequency": 60}, "with its unit"),
        ({"failSwapOn": "maybe"}, "true or false"),
        ({"kind": "x"}, "not a setting"),
    ],
)
def test_bad_settings_change_nothing(tmp_path, settings, words):
    host = KubeletHost(tmp_path)
    assert words in configure(host, settings, fails=True)["msg"]
    assert host.read(CONFIG) == HEAD


FILES = {
    "comments": f"---\n# one\n{HEAD}\nmaxPods: 110 # two\nclusterDNS:\n- 10.0.0.10\n\n# three\nport: 1\n...\n",
    "indented": "".join(f"  {line}\n" for line in f"{HEAD}\n'maxPods': 1\nevictionHard:\n  a.b: 5%".split("\n")),
    "twice": f"{HEAD}\nmaxPods: 1\nmaxPods: 2",
    "json": json.dumps({"kind": "KubeletConfiguration", "maxPods": 1, "clusterDNS": []}),
}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
@pytest.mark.parametrize("name", FILES)
def test_an_edit_means_to_a_yaml_parser_what_was_asked(name, encoding, newline):
    config = ConfigText("f", FILES[name].replace("\n", newline).encode(encoding))
    original = yaml.safe_load(FILES[name])
    assert {field: config.get(field) for field in original} == original
    wanted = {"maxPods": 250, "clusterDNS": ["a"], "evictionHard": {"c": "1%"}, "providerID": 'x: # "y"\n'}
    for field, value in wanted.items():
        config.set(field, value)
    assert yaml.safe_load(config.content()) == {**original, **wanted}
    assert {field: ConfigText("f", config.content()).get(field) for field in wanted} == wanted


def test_a_file_that_is_not_utf_8_is_named():
    with pytest.raises(NodecareError, match="f is not UTF-8"):
        ConfigText("f", HEAD.encode("utf-16"))


@pytest.mark.parametrize("seed", range(20))
def test_no_damage_gives_a_traceback(seed):
    chance = random.Random(seed)
    for text in FILES.values():
        data = bytearray(text.encode())
        for _damage in range(4):
            data.insert(chance.randrange(len(data)), chance.choice(b"\n:#{['\"-\xff\t \r"))
        try:
            config = ConfigText("f", bytes(data))
        except NodecareError as error:
            assert str(error).startswith("f is")
        else:
            config.get("clusterDNS")
            config.set("maxPods", 7)
            assert config.get("maxPods") == 7


@pytest.mark.parametrize("line", ["```", "\tmaxPods: 1", "maxPods:\u00a01"])
def test_a_file_that_is_not_yaml_is_not_touched(tmp_path, line):
    assert "not valid YAML at line 3" in configure(KubeletHost(tmp_path, f"{line}\nport: 1"), fails=True)["msg"]


def test_a_link_that_leads_out_of_the_root_is_not_followed(tmp_path):
    host = KubeletHost(tmp_path / "node")
    (host.root / CONFIG).rename(tmp_path / "outside")
    (host.root / CONFIG).symlink_to(tmp_path / "outside")
    assert "leads out of" in configure(host, fails=True)["msg"]
    assert (tmp_path / "outside").read_text().strip() == HEAD


def test_if_one_file_cannot_be_written_none_is_changed(tmp_path, monkeypatch):
    host = with_flags(KubeletHost(tmp_path), "--kube-api-qps=5")
    host.write(AKS_FLAGS, "KUBELET_FLAGS=--kube-api-qps=5")

    def write(path, content):
        if path.endswith(CONFIG):
            raise OSError(errno.ENOSPC, "No space left on device", path)
        write_atomically(path, content)

    monkeypatch.setattr(node_kubelet_config, "write_atomically", write)
    assert "No space left" in configure(host, fails=True)["msg"]
    assert (host.read(AKS_FLAGS), host.read(CONFIG)) == ("KUBELET_FLAGS=--kube-api-qps=5", HEAD)


def test_values_get_the_kubelet_s_types_at_every_depth(tmp_path):
    host = KubeletHost(tmp_path)
    pairs = {
        "featureGates": ({"X": "true"}, {"X": True}),
        "oomScoreAdj": ("-999", -999),
        "systemReserved": ({"cpu": 1, "memory": "1Gi"}, {"cpu": "1", "memory": "1Gi"}),
        "reservedSystemCPUs": (0, "0"),
        "memoryThrottlingFactor": ("0.8", 0.8),
        "cpuManagerPolicyOptions": ({"full-pcpus-only": True}, {"full-pcpus-only": "true"}),
        "authentication": ({"webhook": {"enabled": "False"}}, {"webhook": {"enabled": False}}),
        "reservedMemory": (
            [{"numaNode": "0", "limits": {"memory": 4096}}],
            [{"numaNode": 0, "limits": {"memory": "4096"}}],
        ),
    }
    given = {field: value for field, (value, _typed) in pairs.items()}
    configure(host, given)
    assert json.dumps(list(yaml.safe_load(host.read(CONFIG)).values())[2:]) == json.dumps(
        [typed for _value, typed in pairs.values()]
    )
    assert not configure(host, given)["changed"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"featureGates": {"X": "maybe"}}, "featureGates.X is 'maybe'. Give true or false"),
        ({"featureGates": "X=true"}, "Give a mapping"),
        ({"clusterDNS": "10.0.0.10"}, "Give a list"),
        ({"oomScoreAdj": -1001}, "from -1000 to 1000"),
        ({"kubeReserved": {"memory": "2GB"}}, "Give a quantity"),
        (
            {"reservedMemory": [{"numanode": 0}]},
            "reservedMemory[0].numanode, and would ignore it. Did you mean numaNode?",
        ),
    ],
)
def test_a_bad_value_is_named_by_its_path(tmp_path, settings, words):
    assert words in configure(KubeletHost(tmp_path), settings, fails=True)["msg"]


def test_an_anchor_that_is_in_use_is_never_dropped(tmp_path):
    host = KubeletHost(
        tmp_path,
        "kubeReserved: &same\n  cpu: &one 1m\nsystemReserved: *same\nmaxPods: &spare 110\nproviderID: '*spare'",
    )
    before, reserved = host.read(CONFIG), {"cpu": "2m"}
    for check in (True, False):
        assert "anchor &same" in configure(host, {"kubeReserved": reserved}, check=check, fails=True)["msg"]
    assert not configure(host, {"maxPods": 110})["changed"] and host.read(CONFIG) == before
    settings = {"maxPods": 200, "kubeReserved": reserved, "systemReserved": reserved}
    configure(host, settings)
    assert yaml.safe_load(host.read(CONFIG)) == {**yaml.safe_load(before), **settings}


RKE2_DROP_INS = "/var/lib/rancher/rke2/agent/etc/kubelet.conf.d"
EKS_CONFIG = "/etc/kubernetes/kubelet/config.json"


@pytest.mark.parametrize(
    ("flag", "config", "place"),
    [
        (f"--config-dir={RKE2_DROP_INS}", f"{RKE2_DROP_INS}/00-rke2-defaults.conf", "/etc/rancher/rke2/config.yaml"),
        ("--kubeconfig=/var/lib/rancher/rke2/agent/kubelet.kubeconfig", None, "/etc/rancher/rke2/config.yaml"),
        (f"--config={EKS_CONFIG}", EKS_CONFIG, "NodeConfig"),
    ],
)
def test_a_generated_config_is_refused_and_the_right_place_named(tmp_path, flag, config, place):
    host = KubeletHost(tmp_path)
    host.write(f"proc/{host.pid}/cmdline", f"kubelet\0{flag}")
    if config:
        host.write(config[1:], '{"kind": "KubeletConfiguration"}')
    if config == EKS_CONFIG:
        assert configure(host, check=True)["changed"]
        host.program("nodeadm")
    refused = configure(host, fails=True)
    assert (refused["refusal"], place in refused["msg"], host.calls("systemd-run")) == ("generated-file", True, [])
    facts = run_module("node_facts", root=str(host.root), areas=["startup"])["ansible_facts"]
    assert place in facts["nodecare_kubelet"]["generated"]


def test_the_administrator_s_own_drop_in_beside_a_generated_one_is_edited(tmp_path):
    host = KubeletHost(tmp_path)
    host.write(f"proc/{host.pid}/cmdline", f"kubelet\0--config-dir={RKE2_DROP_INS}")
    for name in ("00-rke2-defaults.conf", "50-own.conf"):
        host.write(f"{RKE2_DROP_INS[1:]}/{name}", f"{HEAD}\nmaxPods: 110")
    assert configure(host, {"maxPods": 200})["files"] == {"maxPods": f"{RKE2_DROP_INS}/50-own.conf"}


def test_a_change_that_no_rollback_could_undo_is_refused(tmp_path):
    host = KubeletHost(tmp_path)
    (host.root / "usr/bin/systemd-run").unlink()
    assert configure(host, fails=True)["refusal"] == "no-rollback" and host.read(CONFIG) == HEAD
    assert not configure(host, override="no-rollback")["rollback_armed"]
