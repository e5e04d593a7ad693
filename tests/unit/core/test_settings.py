import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import NodecareError
from ansible_collections.nodecare.core.plugins.plugin_utils._settings import as_list, as_structure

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
