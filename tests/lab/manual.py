"""What the collection says about itself: plugin documentation, role variables and finding types."""

import importlib
import pkgutil

import yaml
from ansible_collections.nodecare.core.plugins import modules

from .running import CHECKOUT

ROLE_STEPS = ("run_campaign", "run_clusters", "run_plan", "run_prepared", "run_report", "run_settings", "run_vet")


def public_modules():
    names = [found.name for found in pkgutil.iter_modules(modules.__path__) if found.name not in ROLE_STEPS]
    return {name: importlib.import_module(f"{modules.__name__}.{name}") for name in names}


def role_variables():
    specs = (yaml.safe_load(path.read_text()) for path in sorted(CHECKOUT.glob("roles/*/meta/argument_specs.yml")))
    return {name: option for spec in specs for name, option in spec["argument_specs"]["main"]["options"].items()}
