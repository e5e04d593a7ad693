"""A stand-in that shared the product's code would share its mistakes."""

import subprocess
import sys

from tests.lab.running import CHECKOUT


def test_the_stand_ins_import_nothing_from_the_product():
    names = [f"tests.lab.standins.{path.stem}" for path in (CHECKOUT / "tests/lab/standins").glob("[a-z]*.py")]
    script = f"import sys, {', '.join(names)}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True).split()
    assert "tests.lab.standins.kubelet" in imported
    assert not [name for name in imported if "nodecare.core.plugins" in name or name.startswith("plugins")]
