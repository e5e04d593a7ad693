"""What the collection says about itself: plugin documentation, role variables and finding types."""

import importlib
import pkgutil

import yaml
from ansible_collections.nodecare.core.plugins import modules

from .running import CHECKOUT


def public_modules():
    names = [found.name for found in pkgutil.iter_modules(modules.__path__) if not found.name.startswith("run_")]
    return {name: importlib.import_module(f"{modules.__name__}.{name}") for name in names}


def role_variables():
    specs = (yaml.safe_load(path.read_text()) for path in sorted(CHECKOUT.glob("roles/*/meta/argument_specs.yml")))
    return {name: option for spec in specs for name, option in spec["argument_specs"]["main"]["options"].items()}
