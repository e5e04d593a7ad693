import re

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import NodecareError
from ansible_collections.nodecare.core.plugins.module_utils._model.wording import in_variables
from ansible_collections.nodecare.core.plugins.plugin_utils._variables.forms import as_list, as_structure
from ansible_collections.nodecare.core.plugins.plugin_utils._variables.near_misses import meant_by

from tests.lab.running import CHECKOUT

RULES = "- id: site-é\n  kind: Node\n"


@pytest.mark.parametrize("typed", ["a,b", " a , b, ", "a\r\nb", "a b", ["a", "b", "a"], ["a,b"], "['a', \"b\"]"])
def test_a_list_however_it_is_typed(typed):
    assert as_list("nodecare_nodes", typed) == ["a", "b"]


@pytest.mark.parametrize("typed", [None, "", " ", [], "[]"])
def test_an_empty_list(typed):
    assert as_list("nodecare_nodes", typed) == []


def test_a_mistyped_choice_gets_a_suggestion():
    with pytest.raises(NodecareError, match="Did you mean reboot"):
        as_list("nodecare_allow", "rebot", ["evict", "reboot"])


@pytest.mark.parametrize("text", [RULES, f"---\n{RULES}---\n", f"nodecare_rules:\n{RULES}".replace("\n", "\r\n")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_structure_from_a_file_or_from_text(tmp_path, text, encoding):
    (tmp_path / "my rules.yml").write_bytes(text.encode(encoding))
    from_file = as_structure("nodecare_rules", str(tmp_path / "my rules.yml"))
    assert from_file == as_structure("nodecare_rules", RULES) == [{"id": "site-é", "kind": "Node"}]


@pytest.mark.parametrize(("value", "said"), [("nowhere.yml", "Cannot read"), ("a: [", "neither YAML nor JSON")])
def test_a_structure_that_cannot_be_read(value, said):
    with pytest.raises(NodecareError, match=said):
        as_structure("nodecare_rules", value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((f"nodecare_{typed}", "nodes") for typed in ("node", "ndoes", "nodess")),
        *((f"nodecare_{typed}", "approved") for typed in ("aproved", "approve", "aprovved")),
        ("nodecare_failon", "fail_on"),
        ("nodecare_allowed", "allow"),
        ("nodecare_clusterid", "cluster_id"),
        ("nodecare_delete_empty_dir_data", "delete_emptydir_data"),
        ("nodecare_machine_autoscaler", "machine_autoscalers"),
        ("NODECARE_ALLOW", "allow"),
        ("nodcare_nodes", "nodes"),
    ],
)
def test_a_near_miss_names_the_variable_that_was_meant(typed, meant):
    assert meant_by(typed) == f"nodecare_{meant}"


@pytest.mark.parametrize("own", ["team", "cluster", "cluster_name", "region", "node_count", "my_timeout", "ticket"])
def test_users_own_variables_are_no_near_miss(own):
    assert meant_by(f"nodecare_{own}") is None and meant_by(own) is None


def test_none_of_our_own_variables_is_a_near_miss():
    places = ("roles/*/tasks/*.yml", "playbooks/*", "examples/**/*.yml", "plugins/**/*.py", "extensions/**/*.yml")
    text = "".join(path.read_text() for place in places for path in CHECKOUT.glob(place))
    # nodecare_node is set for a node's tasks only, after the settings have been read.
    assert {name for name in re.findall(r"\bnodecare_[a-z_]+", text) if meant_by(name)} == {"nodecare_node"}


@pytest.mark.parametrize(
    ("by_module", "by_playbook"),
    [
        ("add own-node to override.", "add own-node to nodecare_override."),
        ("Set force to lose such pods.", "Set nodecare_force to lose such pods."),
        ("or raise max_unavailable.", "or raise nodecare_max_unavailable."),
        ("Set service to the unit", "Set nodecare_kubelet_service to the unit"),
        ("or consent with stop_vms.", "or add stop_vms to nodecare_allow."),
        ("Set nodecare_nodes, or set forced=1", "Set nodecare_nodes, or set forced=1"),
    ],
)
def test_a_playbook_s_refusal_names_the_variable(by_module, by_playbook):
    assert in_variables(by_module) == by_playbook
