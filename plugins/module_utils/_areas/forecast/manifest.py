"""What a drain or an upgrade would do."""

from __future__ import annotations

from ..._model.manifest import Manifest

# A diagnosis is about what has happened, so it includes this area only when asked.
MANIFEST = Manifest("forecast", order=90, by_default=False)
