"""The places where Ansible needs every area spelt out: the imports that it packs, and the documented choices."""

import re

from ansible_collections.nodecare.core.plugins.module_utils._engine.registry import NAMES

from tests.lab.running import CHECKOUT

_PACKING = '''"""Written by `make generated`. Ansible sends a host only the files whose import it can see."""

from __future__ import annotations


def never_called() -> tuple[object, ...]:
{imports}
    return {names}
'''


def files():
    imports = "".join(f"    from .._areas.{name}.checks import area as {name}\n" for name in sorted(NAMES))
    yield CHECKOUT / "plugins/module_utils/_engine/packing.py", _PACKING.format(imports=imports, names=", ".join(NAMES))
    for module in ("cluster_dump", "diagnosis_info", "node_facts"):
        path = CHECKOUT / f"plugins/modules/{module}.py"
        choices = re.compile(r"(\n  areas:\n.*?choices: )\[.*?\]", re.DOTALL)
        yield path, choices.sub(rf"\1[{', '.join(NAMES)}]", path.read_text(), 1)
