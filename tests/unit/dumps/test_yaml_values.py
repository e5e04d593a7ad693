"""Seeded comparisons with PyYAML's own loader, with rapidyaml and without it."""

import io
import json
import os
import random

import pytest
import yaml
from ansible_collections.nodecare.core.plugins.module_utils._dump import fast_yaml
from ansible_collections.nodecare.core.plugins.module_utils._dump.documents import BrokenDocument, read_objects

from tests.lab.yaml_samples import TYPED, random_value, reference

ROUNDS = int(os.environ.get("NODECARE_YAML_ROUNDS", "400"))


@pytest.fixture(params=["rapidyaml", "PyYAML alone"])
def parsed_fast(request, monkeypatch):
    """Whether rapidyaml took each object that it was offered."""
    assert fast_yaml.HAS_RAPIDYAML
    monkeypatch.setattr(fast_yaml, "HAS_RAPIDYAML", request.param == "rapidyaml")
    taken, parse = [], fast_yaml.parse_usual

    def noted(*arguments):
        taken.append((value := parse(*arguments)) is not None)
        return value

    monkeypatch.setattr(fast_yaml, "parse_usual", noted)
    yield taken
    assert (sum(taken) > len(taken) / 20) == fast_yaml.HAS_RAPIDYAML


def ours(text):
    """As JSON, which tells 1 from 1.0 and true."""
    return json.dumps([obj for obj in read_objects(io.StringIO(text)) if "items" not in obj], sort_keys=True)


def theirs(text):
    objects = [obj for document in reference(text) for obj in document.get("items", [document])]
    return json.dumps(objects, sort_keys=True)


class Indented(yaml.SafeDumper):
    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, False)


class LikeKubectl(yaml.SafeDumper):
    def represent_str(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


LikeKubectl.add_representer(str, LikeKubectl.represent_str)


def emitted(chance):
    objects = [{"kind": "Thing", "spec": random_value(chance)} for _object in range(chance.randint(1, 3))]
    style = {
        "Dumper": chance.choice([LikeKubectl, LikeKubectl, Indented]),
        "width": chance.choice([20, 80, 10**6]),
        "allow_unicode": chance.random() < 0.5,
        "default_flow_style": chance.choice([False, False, False, None]),
        "explicit_start": chance.random() < 0.5,
    }
    return yaml.dump_all(chance.choice([objects, [{"apiVersion": "v1", "items": objects, "kind": "List"}]]), **style)


def test_what_programs_write(parsed_fast):
    for seed in range(ROUNDS):
        text = emitted(random.Random(seed))
        assert ours(text) == theirs(text), text


FORMS = (
    "kind: Thing\nspec: {}\n",
    "kind: Thing\nspec: {}",
    "kind: Thing\nspec:   {}  # A remark.\n",
    "kind: Thing\nspec:\n  {}\n",
    "items:\n- kind: Thing\n  spec:\n  - {}\n  - - a\nkind: List\n",
    "items:\n  - kind: Thing\n    spec:\n    - key: {}\n\n# Between.\n  - kind: Thing\nkind: List\n",
    "kind: Thing\nspec: [{}]\n",
    "kind: Thing\nspec: |\n  {}",
    "items:\n- &a\n  kind: Thing\n  x: 1\n  y: {}\n- kind: Thing\n- x: 2\n  <<: [*a, {{y: 3, z: 4}}]\nkind: List\n",
)


def test_what_people_type(parsed_fast):
    for text in (form.format(word) for form in FORMS for word in TYPED):
        try:
            expected = theirs(text)
        except yaml.YAMLError:
            with pytest.raises(BrokenDocument):
                ours(text)
        else:
            assert ours(text) == expected, text


def outcome(text):
    try:
        return ours(text)
    except BrokenDocument:
        return "broken"


def test_damaged_text_is_read_alike_with_and_without_rapidyaml(monkeypatch, capfd):
    slips = ["", " ", "\n", "\t", "- ", ": ", ":", "'", '"', "#", " #", "\\", "|", "\n  ", "\n---\n", "[", "&a ", "\r"]
    outcomes = set()
    for seed in range(ROUNDS * 2):
        chance = random.Random(seed)
        text = emitted(chance)
        for _edit in range(chance.randint(1, 2)):
            start = chance.randrange(len(text))
            text = text[:start] + chance.choice(slips) + text[start + chance.randint(0, 2) :]
        with monkeypatch.context() as without:
            without.setattr(fast_yaml, "HAS_RAPIDYAML", False)
            expected = outcome(text)
        assert outcome(text) == expected, text
        outcomes.add(expected == "broken")
    assert outcomes == {True, False} and capfd.readouterr().err == ""


def test_an_error_names_its_line_also_after_objects_that_rapidyaml_read():
    with pytest.raises(BrokenDocument, match=r"at line 203$"):
        ours("items:\n" + "- kind: Thing\n  spec: 1\n" * 100 + "- kind: Thing\n  a: b: c\n")
