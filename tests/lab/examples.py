"""Using the files in examples/ as their reader would."""

import yaml

from .running import CHECKOUT

AWX, GITOPS = CHECKOUT / "examples/awx", CHECKOUT / "examples/gitops"


def documents(path):
    return list(yaml.safe_load_all(path.read_text()))


def rules_of(*roles):
    return [rule for role in roles for rule in documents(GITOPS / f"rbac/{role}.yml")[0]["items"][0]["rules"]]
