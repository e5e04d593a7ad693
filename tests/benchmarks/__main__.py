"""Runs the sections that are named, or all. Exits 1 if a target is missed."""

import importlib
import os
import pkgutil
import sys
from pathlib import Path

# Python's default, for the peers too. Container images often turn it off.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

sections = [
    found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]) if not found.name.startswith("_")
]
missed = 0
print("| Section | Case | Measured | Target | |\n|---|---|---|---|---|")
for section in sys.argv[1:] or sections:
    for row in importlib.import_module(f"tests.benchmarks.{section}").measure():
        verdict = "" if not row.target else "met" if row.met else "MISSED"
        print(f"| {section} | {row.case} | {row.measured} | {row.target} | {verdict} |", flush=True)
        missed += not row.met
sys.exit(1 if missed else 0)
