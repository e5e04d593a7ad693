"""Each kind of desired state is exported, changed and reverted, and ends where it began."""

import copy

import yaml

from tests.lab.data import merged
from tests.lab.incidents import autoscaling, placement
from tests.lab.incidents.hugepages import CONFIG, NODES, POOL, stage_pool, stage_profile
from tests.lab.kinds import CLUSTER_AUTOSCALER, MACHINE_AUTOSCALER, NODE, SUBSCRIPTION
from tests.lab.machines import NAMESPACE
from tests.lab.standins.hugepages_host import NEW_KERNEL
from tests.lab.standins.machine_config_operator import MACHINE_CONFIG
from tests.lab.standins.tuning_operator import PROFILE
from tests.lab.virtualization import INFRA, ON_INFRA

CONSENTS = "roll_pool,scale,evict"


def essence(obj):
    marks = {**obj["metadata"].get("labels", {}), **obj["metadata"].get("annotations", {})}
    return obj["metadata"]["name"], obj["spec"], sorted(key for key in marks if "nodecare" in key or key == INFRA)


def exported(lab):
    path = lab.new_folder() / "state.yml"
    played = lab.playbook("export", variables={"nodecare_export_file": str(path)})
    assert played.ids() == []
    return yaml.safe_load(path.read_text())


def apply(lab, state, allow=CONSENTS, fails=False, options=(), **more):
    variables = {**state, "nodecare_state_name": "prod", "nodecare_allow": allow, **more}
    return lab.playbook("apply", variables=variables, options=list(options), fails=fails)


def drift(lab, state):
    desired = {name.removeprefix("nodecare_"): value for name, value in state.items()}
    result = lab.run("diagnosis_info", desired=desired, state_name="prod")
    return sorted((one["id"], one["subject"]["name"]) for one in result["findings"] if one["drift"])


def round_trip(lab, objects, change):
    """Returns the run that made the change, and the drift that its revert was."""
    began, first = list(map(essence, objects())), exported(lab)
    lab.forget_requests()
    assert not apply(lab, first, f"{CONSENTS},prune").changed and not lab.writes()
    second = copy.deepcopy(first)
    change(second)
    changed = apply(lab, second)
    assert list(map(essence, objects())) != began and drift(lab, second) == []
    reverted = drift(lab, first)
    apply(lab, first, f"{CONSENTS},prune")
    assert list(map(essence, objects())) == began and drift(lab, first) == []
    return changed, reverted


def own_configs(lab):
    return [one for one in lab.list(MACHINE_CONFIG) if not one["metadata"]["name"].startswith("rendered-")]


def test_machine_configs(lab):
    stage_pool(lab, NEW_KERNEL)

    def change(state):
        (entry,) = state["nodecare_pool_kernel_arguments"]
        assert entry["hugepages"]["pages"] == [{"size": "1G", "count": 40}]
        entry["arguments"] = ["nosmt"]
        state["nodecare_pool_kernel_arguments"].append({"pool": POOL, "name": "60-audit", "arguments": ["audit=0"]})

    changed, reverted = round_trip(lab, lambda: own_configs(lab), change)
    assert reverted == [("hugepages-left-state", CONFIG), ("hugepages-left-state", "60-audit")]
    for text in (changed.output, (changed.folder / "report.md").read_text()):
        assert f"{CONFIG}, arguments: from none to nosmt" in text and NODES[0] in text


def test_a_renamed_config_is_made_before_the_old_one_goes(lab):
    stage_pool(lab, NEW_KERNEL)
    old, new = (
        {"nodecare_pool_kernel_arguments": [{"pool": POOL, "name": name, "arguments": ["nosmt"]}]}
        for name in ("60-a", "60-b")
    )
    apply(lab, old)
    lab.forget_requests()
    assert "prune" in apply(lab, new).output and not lab.writes()
    apply(lab, new, f"{CONSENTS},prune")
    assert [verb for verb, uri in lab.writes() if "machineconfigs" in uri] == ["create", "delete"]
    assert lab.get(MACHINE_CONFIG, "60-b") and not lab.get(MACHINE_CONFIG, "60-a")


def test_performance_profiles(lab):
    stage_profile(lab)
    profile = lab.get(PROFILE, "cnf")

    def change(state):
        (entry,) = state["nodecare_performance_profiles"]
        entry["hugepages"]["pages"][0]["count"] += 2

    assert round_trip(lab, lambda: lab.list(PROFILE), change)[1] == [("hugepages-profile-drift", "cnf")]
    apply(lab, {"nodecare_performance_profiles": [{"name": "cnf", "additional_arguments": ["audit=0"]}]})
    apply(lab, {"nodecare_performance_profiles": []}, f"{CONSENTS},prune")
    assert essence(lab.get(PROFILE, "cnf")) == essence(profile)


def test_autoscalers(lab):
    autoscaling.stage(lab)
    lab.run("machine_set", name=autoscaling.C, replicas="observed")

    def change(state):
        limits = {"resource_limits": {"max_nodes_total": 100}}
        state["nodecare_cluster_autoscaler"] = merged(state["nodecare_cluster_autoscaler"], limits)
        state["nodecare_machine_autoscalers"] = [
            {**state["nodecare_machine_autoscalers"][0], "max_replicas": 6},
            {"machine_set": autoscaling.B, "min_replicas": 1, "max_replicas": 2},
        ]

    def objects():
        return [*lab.list(CLUSTER_AUTOSCALER), *lab.list(MACHINE_AUTOSCALER)]

    assert round_trip(lab, objects, change)[1] == [
        ("autoscaling-left-state", "default"),
        ("autoscaling-left-state", autoscaling.B),
        ("autoscaling-machine-autoscaler-drift", autoscaling.C),
    ]


def test_an_approval_goes_stale_when_the_state_before_it_changes(lab):
    autoscaling.stage(lab)
    state = {"nodecare_machine_autoscalers": [{"machine_set": autoscaling.C, "min_replicas": 1, "max_replicas": 9}]}
    plan = apply(lab, state, options=["--check"])
    assert "from min 1, max 3 to min 1, max 9" in plan.output
    lab.patch(MACHINE_AUTOSCALER, "worker-c", {"spec": {"maxReplicas": 20}}, NAMESPACE)
    assert not apply(lab, state, nodecare_approved=plan.report["planned"][0]["key"]).changed
    assert lab.get(MACHINE_AUTOSCALER, "worker-c", NAMESPACE)["spec"]["maxReplicas"] == 20


def test_placement(lab):
    placement.install(lab, ON_INFRA)

    def change(state):
        wanted = state["nodecare_placement"]
        wanted["infra"] = {"tolerations": [{"key": "infra", "operator": "Exists"}]}
        wanted["workloads"] = {"node_selector": {"node-role.kubernetes.io/worker": ""}}
        wanted["subscription"] = {"tolerations": [{"key": "infra", "operator": "Exists"}]}
        wanted["infra_nodes"] = placement.WORKER_NODES[:1]

    def objects():
        hco, subscription = placement.the_hco(lab), lab.list(SUBSCRIPTION)[0]
        # A side or a config that is left with no field is the same as none.
        sides = {**hco, "spec": placement.sides_of(hco)}
        return [sides, {**subscription, "spec": subscription["spec"].get("config") or {}}, *lab.list(NODE)]

    assert {one for one, _name in round_trip(lab, objects, change)[1]} == {"placement-left-state"}
