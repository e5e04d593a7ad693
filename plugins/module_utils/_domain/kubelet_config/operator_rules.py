"""The settings that the Machine Config Operator rejects, or accepts and then loses."""

from __future__ import annotations

from ..._kube.objects import name_of
from ..._kube.run import ClusterRun
from ..._model.data import Json, dig
from ..._model.errors import NodecareError
from ..._model.text import listed
from .kubelet_configs import SIZING_VARIABLES, settings_of
from .schema import seconds_in

_OPERATORS_OWN = ("cgroupDriver", "clusterDNS", "clusterDomain", "featureGates", "staticPodPath")


def require_settable(settings: Json) -> None:
    if own := [field for field in settings if field in _OPERATORS_OWN]:
        raise NodecareError(f"The Machine Config Operator lets no KubeletConfig set {listed(own)}. Leave that out.")


def refuse_if_rejected(run: ClusterRun, config: Json, asked: Json, release: tuple[int, int] | None) -> None:
    """`config` is as it would be written, with whatever it held before."""
    settings = settings_of(config)
    banned = [field for field in _OPERATORS_OWN if settings.get(field)]
    if release is None or release >= (4, 21):
        banned += ["failSwapOn"] if "failSwapOn" in settings else []
        banned += ["memorySwap"] if dig(settings, "memorySwap", "swapBehavior") else []
    if settings.get("systemReserved") and dig(config, "spec", "autoSizingReserved"):
        fault, advice = "systemReserved beside autoSizingReserved", f"Turn that off in {name_of(config)} first."
    elif set(banned) - set(asked):
        fault, advice = listed(banned), f"{name_of(config)} holds that already: take it out, as with state: absent."
    elif banned:
        fault, advice = listed(banned), "Leave that out."
    else:
        return
    run.refuse(
        "operator-rejects",
        f"The Machine Config Operator rejects a KubeletConfig with {fault}, and then renders nothing for its pools. "
        f"{advice}",
    )


def refuse_if_dropped(run: ClusterRun, asked: Json, template: Json) -> None:
    """`template` is the operator's own kubelet.conf, into which it merges the settings."""
    # Only protectKernelDefaults has a way around the merge.
    zeroes = _zeroes_over({key: value for key, value in asked.items() if key != "protectKernelDefaults"}, template)
    if zeroes:
        run.refuse(
            "setting-dropped",
            "The Machine Config Operator takes a false, zero or empty value for one that is not set, so "
            f"{listed(zeroes)} would keep the operator's own value. Leave that out.",
        )
    if asked.get("reservedSystemCPUs") and "system-reserved-compressible" in asked.get("enforceNodeAllocatable", ()):
        run.refuse(
            "setting-dropped",
            "Beside reservedSystemCPUs, the Machine Config Operator takes system-reserved-compressible out of "
            "enforceNodeAllocatable. Give only one of the two.",
        )
    if unread := [key for key in asked.get("systemReserved", ()) if key not in SIZING_VARIABLES]:
        run.refuse(
            "setting-dropped",
            f"OpenShift gives the kubelet systemReserved as a flag, which has no {listed(unread)} and beats its config "
            "file. Use kubeReserved for that.",
        )


def _zeroes_over(asked: Json, template: Json) -> list[str]:
    found = []
    for field, value in asked.items():
        usual = template.get(field)
        if value and isinstance(value, dict) and isinstance(usual, dict):
            found += [f"{field}.{inner}" for inner in _zeroes_over(value, usual)]
        elif _is_zero(value) and not _is_zero(usual):
            found.append(field)
    return found


def _is_zero(value: object) -> bool:
    return not value or (value != "0" and seconds_in(value) == 0)
