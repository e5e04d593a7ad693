"""Values on which YAML parsers are known to disagree, and the reference that a dump's reader is compared with."""

import yaml

_WORDS = """
    yes no on off Yes NO y n true True TRUE false null Null NULL ~ 0 -0 +1 7 -12 007 0644 08 0x1F 0o7 0b11 1_000
    1.0 1.10 1. .5 -.5 1e3 1e+06 1.5e+3 12e34567 0e1 .inf -.inf .nan inf nan NaN Infinity infinity 12:30 1:2:3.5 1.2.3
    192.0.2.1 10.0.0.0/8 100m 1Gi 50% 9223372036854775807 123456789012345678901234567890 2026-01-05 - -- --v=2 . .. ...
    2026-01-05T10:00:00Z a:b a#b a,b a\\b http://x/y?z=1&w=2 it's "no" 'no' "1" '1.0' "a\\tb" "\\u00e9" "\\x41" "\\0"
    "\\e" "\\q" 'it''s' '' "" {} [] [a] {a} é 日本 😀 *a @a `a` %a 'open "open "a"b e E + -e _ 1__0 0_ k:{"a":"b"}
"""
TYPED = [
    *_WORDS.split(),
    *("", "a b", "a: b", "a #b", "!!str 1", "!!int '1'", "&x 1", "|", "|-", ">", "? a", "- a", "{a: no}", "a\u2028b"),
]
_TEXTS = [*TYPED, " a", "a ", "a\n", "a\nb: no\n\n", "\n a\n- b", "a\tb", "\x1b[0m", "a\x85b", "a\r\nb", "---\na", "<<"]
_KEYS = ["name", "image", "f:spec", ".", 'k:{"name":"a"}', "example.com/a-b", "a b", "no", "1", "null", "k" * 140]


def random_value(chance, depth=0):
    roll = chance.random()
    if depth < 4 and roll < 0.25:
        return {chance.choice(_KEYS): random_value(chance, depth + 1) for _key in range(chance.randint(0, 3))}
    if depth < 4 and roll < 0.4:
        return [random_value(chance, depth + 1) for _item in range(chance.randint(0, 3))]
    if roll < 0.55:
        return chance.choice([None, True, False, 0, -3, 2**40, 0.5])
    return chance.choice([" ", " ", "\n", ""]).join(chance.choices(_TEXTS, k=chance.choice([1, 1, 1, 2, 9])))


class _Reference(yaml.CSafeLoader):
    """Keys and times are text, as in the API's JSON."""

    def construct_mapping(self, node, deep=False):
        self.flatten_mapping(node)
        return {key.value: self.construct_object(value, deep=True) for key, value in node.value}


for _name in ("timestamp", "value", "merge"):
    _Reference.add_constructor(f"tag:yaml.org,2002:{_name}", _Reference.construct_yaml_str)


def reference(text):
    return list(yaml.load_all(text, _Reference))
