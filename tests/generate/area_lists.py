"""The places where Ansible needs every area spelt out: the imports that it packs, and the documented choices."""

import re

from ansible_collections.nodecare.core.plugins.module_utils._engine.loading import check_modules
from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import NAMES

from tests.lab.running import CHECKOUT

_PACKING = '''"""Written by `make generated`. Ansible sends a host only the files whose import it can see."""

# ruff: noqa: F401
# pylint: disable=unused-import


def never_called() -> None:
{imports}'''


def files():
    modules = {area: check_modules(area) for area in sorted(NAMES)}
    # The files that hold no check are imported by those that do.
    imports = "".join(
        f"    from .._areas.{area}.checks import {name} as {area}_{name}\n"
        for area in modules
        for name in modules[area]
        if "@check(" in (CHECKOUT / f"plugins/module_utils/_areas/{area}/checks/{name}.py").read_text()
    )
    yield CHECKOUT / "plugins/module_utils/_engine/packing.py", _PACKING.format(imports=imports)
    for module in ("cluster_dump", "diagnosis_info", "node_facts"):
        path = CHECKOUT / f"plugins/modules/{module}.py"
        choices = re.compile(r"(\n  areas:\n.*?choices: )\[.*?\]", re.DOTALL)
        yield path, choices.sub(rf"\1[{', '.join(NAMES)}]", path.read_text(), 1)
