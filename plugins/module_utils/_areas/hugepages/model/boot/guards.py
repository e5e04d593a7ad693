"""What else depends on a node's boot entry: the Machine Config Operator, Tuned, the image, and a staged update."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from ....._host.files import HostFiles
from ....._host.programs import Programs
from ....._model.data import Json, dig
from ....._model.errors import NodecareError
from ....._model.run import Run
from ....._model.text import listed
from ..command_line import Word, split, texts
from .entries import CURRENT_CONFIG, TUNED_LINE, tuned_words

_IMAGE_ARGUMENTS = "usr/lib/bootc/kargs.d"
_PERFORMANCE_PROFILE = "openshift-node-performance-"


def refuse_losing_rendered_arguments(run: Run, files: HostFiles, before: Sequence[Word], after: Sequence[Word]) -> None:
    """The daemon compares whole words as text, so another spelling is a loss too."""
    text = files.read(CURRENT_CONFIG)
    if text is None:
        return
    try:
        rendered = texts(split([str(entry) for entry in dig(json.loads(text), "spec", "kernelArguments", default=[])]))
    except (ValueError, TypeError, RecursionError):
        raise NodecareError(
            f"/{CURRENT_CONFIG} is not a MachineConfig. Have the node's daemon repaired first."
        ) from None
    if lost := [word for word in dict.fromkeys(rendered) if word in texts(before) and word not in texts(after)]:
        profile = _performance_profile(files) if set(lost) & set(texts(tuned_words(files))) else None
        module = f"performance_profile: {{name: {profile}}}" if profile else "pool_kernel_arguments"
        run.refuse(
            "managed-by-mco",
            f"The node's rendered config holds {listed(lost)}. Without that, the Machine Config Operator marks the "
            f"node as degraded at its next start. Change it with nodecare.core.{module}.",
        )


def _performance_profile(files: HostFiles) -> str | None:
    """The Node Tuning Operator also writes profiles for each processor, whose longer names end in the same."""
    names = [name for name in files.names_in("var/lib/ocp-tuned/profiles") if name.startswith(_PERFORMANCE_PROFILE)]
    return min(names, key=len).removeprefix(_PERFORMANCE_PROFILE) if names else None


def refuse_fighting_tuned(run: Run, files: HostFiles, before: Sequence[Word], after: Sequence[Word]) -> None:
    if lost := [word.text for word in tuned_words(files) if word in before and word not in after]:
        profile = files.read("etc/tuned/active_profile") or "that is active"
        run.refuse(
            "owned-by-tuned",
            f"Tuned sets {' '.join(lost)} through /{TUNED_LINE}, and would put that back. "
            f"Change the [bootloader] section or the variables of the profile {profile} instead.",
        )


def refuse_losing_image_arguments(run: Run, files: HostFiles, before: Sequence[Word], after: Sequence[Word]) -> None:
    for name in files.names_in(_IMAGE_ARGUMENTS):
        supplied = re.split(r"""[\s"']+""", files.read(f"{_IMAGE_ARGUMENTS}/{name}") or "")
        if lost := [word.text for word in before if word.text in supplied and word not in after]:
            run.refuse(
                "image-argument",
                f"The node's image supplies {' '.join(lost)} in /{_IMAGE_ARGUMENTS}/{name}, and an upgrade may put "
                "that back. Change it in the image.",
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
