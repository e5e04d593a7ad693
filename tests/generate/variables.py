"""The roles' argument specs and the manual's tables of variables, from the one table of settings."""

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import MANIFESTS, NAMES
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import (
    HOST_SETTINGS,
    NODE_SETTINGS,
    RUN_SETTINGS,
    Form,
    Holds,
    Setting,
)

from tests.lab.running import CHECKOUT

PAGE = CHECKOUT / "docs/variables.md"
MARK = "<!-- From here on, `make generated` writes this page. -->\n"
_LIST = {"type": "list", "elements": "str"}
_TYPES = {
    Form.TEXT: {"type": "str"},
    Form.PATH: {"type": "path"},
    Form.TASKS: {"type": "path"},
    Form.NODE_PATH: {"type": "path"},
    Form.SWITCH: {"type": "bool"},
    Form.SECONDS: {"type": "int"},
    Form.NUMBER: {"type": "int"},
    Form.LIMIT: {"type": "str"},
    Form.WORDS: _LIST,
    Form.SELECTORS: _LIST,
    Form.DATA: {"type": "raw"},
    Form.LOGIN: {"type": "raw"},
}
_HEADINGS = {Holds.RUN: "For the run", Holds.COLLECTED: "Collected", Holds.NODE: "For a node"}
_NO_SECOND_CHECK = """---
# Ansible's own check of a role's variables reads this file, and ansible-doc reads argument_specs.yml.
# The role checks them itself, from the same table. Ansible's check would reject a survey's blank answer for a
# number, fail on a host with "connection: none", and end the run with no report.
argument_specs: {}
"""


def settings():
    yield from (*RUN_SETTINGS, *HOST_SETTINGS, *NODE_SETTINGS)
    for manifest in MANIFESTS.values():
        for variable in manifest.desired:
            yield Setting(variable.name, Form.DATA, Holds.COLLECTED, variable.description, ("diagnose", manifest.role))


def _choices(setting):
    return list(NAMES if setting.name == "areas" else setting.choices)


def _option(setting):
    unit = " In seconds." if setting.form is Form.SECONDS else ""
    return {
        "description": setting.description + unit,
        **_TYPES[setting.form],
        **({"choices": _choices(setting)} if _choices(setting) else {}),
        **({} if setting.default in (None, ()) else {"default": setting.default}),
    }


def _takes(role, setting):
    repairs = role.startswith("fix_") and "remediate" in setting.roles
    collects = role == "collect" and "diagnose" in setting.roles and setting.name != "must_gather"
    if role == "diagnose_clusters":
        return setting.holds is not Holds.NODE and _takes("diagnose", setting)
    return not setting.roles or role in setting.roles or repairs or collects


class _Indented(yaml.SafeDumper):
    def increase_indent(self, flow=False, indentless=False):
        return super().increase_indent(flow, False)


def _spec(role):
    summary = yaml.safe_load((role / "meta/main.yml").read_text())["galaxy_info"]["description"].rstrip(".")
    options = {one.variable: _option(one) for one in settings() if _takes(role.name, one)}
    spec = {"argument_specs": {"main": {"short_description": summary, "options": options}}}
    return "---\n# Written by `make generated`.\n" + yaml.dump(spec, Dumper=_Indented, sort_keys=False, width=110)


def _row(setting):
    default = "" if setting.default in (None, ()) else str(setting.default).lower()
    which = "One" if setting.form is Form.TEXT else "Any"
    choices = f" {which} of {', '.join(f'`{choice}`' for choice in _choices(setting))}." if _choices(setting) else ""
    return f"| `{setting.variable}` | {setting.form.value} | {default} | {setting.description}{choices} |\n"


def files():
    for role in sorted(CHECKOUT.glob("roles/*")):
        yield role / "meta/argument_specs.yml", _spec(role)
        yield role / "meta/argument_specs", _NO_SECOND_CHECK
    tables = (
        f"\n## {heading}\n\n| Variable | Form | Default | Meaning |\n|---|---|---|---|\n"
        + "".join(_row(one) for one in settings() if one.holds is holds)
        for holds, heading in _HEADINGS.items()
    )
    yield PAGE, PAGE.read_text().partition(MARK)[0] + MARK + "".join(tables)
