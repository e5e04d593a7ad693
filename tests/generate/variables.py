"""The roles' argument specs and the manual's tables of variables, from the one table of settings."""

import textwrap

import yaml
from ansible_collections.nodecare.core.plugins.module_utils._domain.disruption.options import NODE_OPTIONS
from ansible_collections.nodecare.core.plugins.module_utils._domain.leases.admission import LIMIT_OPTIONS
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import MANIFESTS, NAMES
from ansible_collections.nodecare.core.plugins.module_utils._model.settings import (
    DRAIN_SETTINGS,
    HOST_SETTINGS,
    NODE_SETTINGS,
    OPTION_TYPES,
    RUN_SETTINGS,
    Form,
    Holds,
    Setting,
)

from tests.lab.running import CHECKOUT

PAGE = CHECKOUT / "docs/variables.md"
MARK = "<!-- From here on, `make generated` writes this page. -->\n"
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
        **OPTION_TYPES[setting.form],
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


def _drain_module():
    """A new drain setting gets its entry in the module's documentation, where it may then be said at more length."""
    path = CHECKOUT / "plugins/modules/node_drain.py"
    head, mark, rest = path.read_text().partition('"""\n\nEXAMPLES')
    for one in DRAIN_SETTINGS:
        if f"\n  {one.name}:\n" not in head and one.name not in ("override", *LIMIT_OPTIONS):
            entry = {one.name: {"description": one.description, **NODE_OPTIONS[one.name]}}
            head += textwrap.indent(yaml.dump(entry, Dumper=_Indented, sort_keys=False, width=110), "  ")
    return path, head + mark + rest


def files():
    yield _drain_module()
    for role in sorted(CHECKOUT.glob("roles/*")):
        yield role / "meta/argument_specs.yml", _spec(role)
        yield role / "meta/argument_specs", _NO_SECOND_CHECK
    tables = (
        f"\n## {heading}\n\n| Variable | Form | Default | Meaning |\n|---|---|---|---|\n"
        + "".join(_row(one) for one in settings() if one.holds is holds)
        for holds, heading in _HEADINGS.items()
    )
    yield PAGE, PAGE.read_text().partition(MARK)[0] + MARK + "".join(tables)
