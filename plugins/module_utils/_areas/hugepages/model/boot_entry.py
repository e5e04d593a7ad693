"""What else depends on a node's boot entry: the Machine Config Operator's daemon, and an update that is staged."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ...._host.files import HostFiles
from ...._host.programs import Programs
from ...._model.data import Json, dig
from ...._model.errors import NodecareError
from ...._model.run import Run
from ...._model.text import listed
from .command_line import Word, split, texts

_CURRENT_CONFIG = "etc/machine-config-daemon/currentconfig"


def refuse_losing_rendered_arguments(run: Run, files: HostFiles, before: Sequence[Word], after: Sequence[Word]) -> None:
    """The daemon compares whole words as text, so another spelling is a loss too."""
    text = files.read(_CURRENT_CONFIG)
    if text is None:
        return
    try:
        rendered = texts(split([str(entry) for entry in dig(json.loads(text), "spec", "kernelArguments", default=[])]))
    except (ValueError, TypeError, RecursionError):
        raise NodecareError(
            f"/{_CURRENT_CONFIG} is not a MachineConfig. Have the node's daemon repaired first."
        ) from None
    if lost := [word for word in dict.fromkeys(rendered) if word in texts(before) and word not in texts(after)]:
        run.refuse(
            "managed-by-mco",
            f"The node's rendered config holds {listed(lost)}. Without that, the Machine Config Operator marks the "
            "node as degraded at its next start. Change it with nodecare.core.pool_kernel_arguments.",
        )


def refuse_booting_staged_update(run: Run, programs: Programs) -> None:
    """`rpm-ostree kargs` extends the deployment that boots next, whoever staged it."""
    try:
        deployments = json.loads(programs.run("rpm-ostree", "status", "--json"))["deployments"]
        following, booted = deployments[0], next(entry for entry in deployments if entry.get("booted"))
    except (NodecareError, ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        cause = str(error).rstrip(".") if isinstance(error, NodecareError) else "rpm-ostree status lists no booted one"
        run.refuse(
            "pending-deployment", f"The node's deployments are unknown, so one may be staged: {cause}. Fix that."
        )
        return
    # One with the same commit differs only in its arguments, as after an earlier run of this module.
    if following.get("checksum") != booted.get("checksum"):
        run.refuse(
            "pending-deployment",
            f"The node runs {_described(booted)}, and would boot into {_described(following)}, which someone has "
            "staged. Have them finish that update, or discard it with rpm-ostree cleanup --pending.",
        )


def _described(deployment: Json) -> str:
    return f"{deployment.get('version') or 'the deployment'} ({str(deployment.get('checksum'))[:10]})"
