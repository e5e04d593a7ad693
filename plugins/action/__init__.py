# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Runs before any of the actions is imported."""

from __future__ import annotations

from ..plugin_utils import _fast_imports

_fast_imports.install()
