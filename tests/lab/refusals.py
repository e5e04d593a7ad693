"""The ids of all refusals, found in the source where they are raised."""

import ast

from tests.lab.running import CHECKOUT

_TAKE_AN_ID = {"refuse", "overrides", "Refusal", "Objection"}
_YIELD_IDS = ("objections", "surge_rules", "surging")


def _candidates(tree, path):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node.args:
            if getattr(node.func, "attr", getattr(node.func, "id", None)) in _TAKE_AN_ID:
                yield node.args[0]
        elif isinstance(node, ast.Yield) and isinstance(node.value, ast.Tuple) and path.stem in _YIELD_IDS:
            yield node.value.elts[0]
        elif isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) == "REFUSALS":
            yield from node.value.keys


def refusal_ids():
    trees = {path: ast.parse(path.read_text()) for path in CHECKOUT.glob("plugins/**/*.py")}
    constants = {
        node.targets[0].id: node.value
        for tree in trees.values()
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
    }
    found = (
        constants.get(getattr(node, "id", None), node) for path in trees for node in _candidates(trees[path], path)
    )
    return {node.value for node in found if isinstance(node, ast.Constant)}
