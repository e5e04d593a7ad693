"""Other people's collections. The community package is where PyPI has them. Its ansible-core is never used."""

import subprocess
import sys

from .binaries import CACHE

_PACKAGE = "ansible==12.2.0"


def collections_folder():
    folder = CACHE / _PACKAGE.replace("==", "-")
    if not (folder / "ansible_collections/kubernetes/core").exists():
        install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--no-deps", "--target", folder]
        subprocess.run([*install, _PACKAGE], check=True)
    return folder
