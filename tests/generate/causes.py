"""The catalogue in causes/, as Python, since Ansible sends a node nothing else."""

from pathlib import Path

import yaml

CHECKOUT = Path(__file__).parents[2]  # The lab's own would import the catalogue before it is written.

_MARK = "<!-- From here on, `make generated` writes this page. -->\n"
_HEAD = '''"""Written by `make generated` from the files in causes/. Edit those."""

# pylint: disable=line-too-long
# fmt: off
from typing import Any

ENTRIES: list[dict[str, Any]] = [
'''


def entries(checkout=CHECKOUT):
    return [entry for path in sorted(checkout.glob("causes/*.yml")) for entry in yaml.safe_load(path.read_text())]


def files():
    without_samples = ({key: part for key, part in entry.items() if "matches" not in key} for entry in entries())
    rows = "".join(f"    {entry!a},  # noqa: E501\n" for entry in without_samples)
    yield CHECKOUT / "plugins/module_utils/_domain/causes/compiled.py", f"{_HEAD}{rows}]\n"
    page = CHECKOUT / "docs/causes.md"
    table = "".join(f"| `{entry['id']}` | {entry['meaning']} |\n" for entry in entries())
    yield page, f"{page.read_text().partition(_MARK)[0]}{_MARK}\n| Id | Meaning |\n|---|---|\n{table}"
