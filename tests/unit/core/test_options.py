"""The mappings that users write go through Ansible's own validator, and the slips that it lets pass are refused."""

import pytest
from ansible.module_utils.common.arg_spec import ArgumentSpecValidator
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import NodecareError
from ansible_collections.nodecare.core.plugins.module_utils._model.options import checked

VALUES = [
    0,
    1,
    7,
    -3,
    7.0,
    0.5,
    "7",
    " 7 ",
    "yes",
    "Off",
    "a,b",
    "a=b,c=d",
    '{"a": 1}',
    True,
    False,
    ["a", 2],
    {"a": 1},
]
OPTIONS = [
    *({"type": name} for name in ("str", "int", "bool", "dict", "raw")),
    {"type": "list", "elements": "str"},
    {"type": "str", "choices": ["a,b", "7"]},
    {"type": "dict", "options": {"a": {"type": "str"}, "b": {"type": "int", "default": 4}}},
]


@pytest.mark.parametrize("option", OPTIONS, ids=str)
def test_values_are_converted_as_ansible_converts_them(option):
    for value in [{"a": 1}, {"b": "5"}, {"c": 1}] if "options" in option else VALUES:
        theirs = ArgumentSpecValidator({"x": option}).validate({"x": value})
        # Ansible makes text of a whole list, and a number of a switch. Those are mistakes, and we say so.
        mistake = (option["type"], type(value)) in (("str", list), ("str", dict), ("int", bool))
        if theirs.error_messages or mistake:
            with pytest.raises(NodecareError, match=r"v\.x|In v: .*x"):
                checked("v", {"x": value}, {"x": option})
        else:
            assert checked("v", {"x": value}, {"x": option}) == theirs.validated_parameters


def test_an_alias_a_default_and_a_missing_option():
    options = {"max_nodes": {"type": "int", "aliases": ["maxNodes"], "required": True}, "state": {"default": "present"}}
    assert checked("v", {"maxNodes": "3"}, options) == {"max_nodes": 3, "state": "present"}
    with pytest.raises(NodecareError, match="In v: missing required arguments: max_nodes"):
        checked("v", {}, options)
