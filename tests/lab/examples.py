"""Using the files in examples/ as their reader would."""

import subprocess

import yaml

from .running import CHECKOUT

AWX, GITOPS = CHECKOUT / "examples/awx", CHECKOUT / "examples/gitops"


def documents(path):
    return list(yaml.safe_load_all(path.read_text()))


def rules_of(*roles):
    return [rule for role in roles for rule in documents(GITOPS / f"rbac/{role}.yml")[0]["items"][0]["rules"]]


def kubectl(lab, *arguments):
    plane = lab.control_plane
    common = [f"--kubeconfig={plane.kubeconfig('admin')}", f"--cache-dir={lab.folder}/kubectl"]
    done = subprocess.run([plane.programs / "kubectl", *common, *arguments], capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return done
