"""The pools' kernel arguments and the PerformanceProfiles, as desired state."""

from __future__ import annotations

from collections.abc import Iterator

from ...._domain.desired_state import Export, owner_of
from ...._domain.observation import Observer
from ...._domain.pools.configs import MACHINE_CONFIGS, RELEASE, ROLE_LABEL, is_rendered, kernel_arguments
from ...._domain.pools.pools import POOLS
from ...._kube.objects import labels_of, name_of, subject_of
from ...._model.data import Json
from ...._model.errors import NodecareError
from ..model.command_line import split
from ..model.objections import is_generated
from ..model.prediction import Prediction
from ..model.profile_edit import ProfileEdit, ProfileRequest
from ..model.profiles import PROFILES, Profile
from ..model.state_parts import as_option, config_parts, pages_in
from ..model.wanted_arguments import read_request


def export(observer: Observer) -> Export:
    found = Export()
    configs = observer[MACHINE_CONFIGS]
    found.variables["pool_kernel_arguments"] = []
    for config in (configs[name] for name in sorted(configs)):
        if is_rendered(config) or not kernel_arguments(config):
            continue
        owner = owner_of(config, "spec", "kernelArguments") or (
            "an operator generates it" if is_generated(config) else None
        )
        try:
            if owner:
                found.leave_out(subject_of(config), owner)
            else:
                found.variables["pool_kernel_arguments"].append(_of_a_config(config, observer))
        except NodecareError as error:
            found.leave_out(subject_of(config), str(error))
    if (profiles := observer.optional(PROFILES)) is not None:
        found.variables["performance_profiles"] = []
        for profile in profiles:
            try:
                if owner := owner_of(profile.raw):
                    found.leave_out(profile.subject, owner)
                else:
                    found.variables["performance_profiles"].append(_of_a_profile(profile, observer))
            except NodecareError as error:
                found.leave_out(profile.subject, str(error))
    return found


def _of_a_config(config: Json, observer: Observer) -> Json:
    """The most readable entry that changes nothing."""
    configs = list(observer[MACHINE_CONFIGS].values())
    for entry in _entries_for(config):
        prediction = Prediction(read_request(entry), observer[POOLS], configs, config, observer[RELEASE])
        if not prediction.selecting:
            raise NodecareError("no pool selects it")
        if not prediction.write_is_due:
            return entry
    raise NodecareError("no entry describes it exactly")


def _entries_for(config: Json) -> Iterator[Json]:
    head, parts = {"pool": labels_of(config).get(ROLE_LABEL), "name": name_of(config)}, config_parts(config)
    if not head["pool"]:
        raise NodecareError(f"it has no label {ROLE_LABEL}")
    if "hugepages" in parts:
        yield {**head, **parts, "hugepages": as_option(pages_in(split(parts["hugepages"])))}
    yield {**head, "arguments": kernel_arguments(config)}


def _of_a_profile(profile: Profile, observer: Observer) -> Json:
    arguments = profile.additional_arguments
    entry: Json = {"name": profile.name, "additional_arguments": arguments}
    if not any(word.is_about_hugepages for word in split(arguments)):
        entry["hugepages"] = as_option(profile.pages)
    configs = list(observer[MACHINE_CONFIGS].values())
    if ProfileEdit(ProfileRequest.of(entry), profile, observer[POOLS], configs, observer[RELEASE]).patch:
        raise NodecareError("no entry describes it exactly")
    return entry
