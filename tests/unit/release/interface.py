"""The public interface, one line for each name with its type. Run as a module, it records additions."""

import importlib
from pathlib import Path

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import finding_ids
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import MANIFESTS
from ansible_collections.nodecare.core.plugins.module_utils._kube.auth import AUTH_OPTIONS
from ansible_collections.nodecare.core.plugins.module_utils._model.actions import CONSENTS

from tests.lab.manual import public_modules, role_variables
from tests.lab.refusals import refusal_ids
from tests.lab.running import CHECKOUT

RELEASED = Path(__file__).with_name("released.txt")


def _described(prefix, fields):
    for name, field in (fields or {}).items():
        elements = f" of {field['elements']}" if "elements" in field else ""
        for known_as in (name, *field.get("aliases", ())):
            yield f"{prefix}{known_as}: {field.get('type', 'str')}{elements}"
        yield from (f"{prefix}{name} = {choice}" for choice in field.get("choices", ()))
        yield from _described(f"{prefix}{name}.", field.get("options") or field.get("contains"))


def current():
    yield from _described("login option ", AUTH_OPTIONS)
    for name, module in public_modules().items():
        options = module.MODULE.argument_spec
        logs_in = AUTH_OPTIONS.keys() <= options.keys()
        yield f"module {name}" + " logs in" * logs_in
        yield from _described(
            f"option {name} ", {key: value for key, value in options.items() if not logs_in or key not in AUTH_OPTIONS}
        )
        yield from _described(f"returned {name} ", yaml.safe_load(module.RETURN))
    for name in ("inventory.nodes", "connection.node_debug"):
        options = yaml.safe_load(
            importlib.import_module(f"ansible_collections.nodecare.core.plugins.{name}").DOCUMENTATION
        )["options"]
        yield from _described(f"option {name} ", options)
        yield from (
            f"variable {one['name']} of {name}" for option in options.values() for one in option.get("vars", ())
        )
    yield from _described("variable ", role_variables())
    yield from (f"finding {finding_id}" for finding_id in finding_ids())
    yield from (f"consent {consent}" for consent in CONSENTS)
    yield from (f"refusal {refusal_id}" for refusal_id in refusal_ids())
    for manifest in MANIFESTS.values():
        yield from (f"action {action.NAME} of {manifest.role}" for action in manifest.actions)
    for kind, pattern in (
        ("playbook", "playbooks/*.yml"),
        ("role", "roles/*"),
        ("rulebook", "extensions/eda/rulebooks/*"),
        ("filter", "plugins/filter/*.py"),
    ):
        yield from (f"{kind} {path.stem}" for path in CHECKOUT.glob(pattern))


def released():
    return set(RELEASED.read_text().splitlines()) if RELEASED.exists() else set()


if __name__ == "__main__":
    RELEASED.write_text("".join(f"{line}\n" for line in sorted({*released(), *current()})))
