"""What a node will boot with next, read from its files alone, and which tool changes that."""

from __future__ import annotations

import re

from ....._host.files import HostFiles
from ..command_line import Word, split

RPM_OSTREE, BOOTC, GRUB, GRUBBY = "rpm-ostree", "bootc", "update-grub", "grubby"
GRUB_CONFIG = "boot/grub/grub.cfg"
CURRENT_CONFIG = "etc/machine-config-daemon/currentconfig"
TUNED_LINE = "etc/tuned/bootcmdline"

_STAGED = "run/ostree/staged-deployment"
_PROGRAM_FOLDERS = ("usr/bin", "usr/sbin", "bin", "sbin", "usr/local/bin", "usr/local/sbin")
_LINUX_LINE = re.compile(r"^\s*linux(?:efi|16)?[ \t]+\S+[ \t]*(.*)$", re.MULTILINE)
_IMAGE_MARKS = {
    "run/cluster-api": "Cluster API",
    "etc/eks": "an EKS node group",
    "home/kubernetes": "a GKE node pool",
    "opt/azure/containers": "an AKS node pool",
}


def boot_tool(files: HostFiles) -> str | None:
    """An image-based system can have the other tools too, and any system can have rpm-ostree as a mere package."""
    present = {name for folder in _PROGRAM_FOLDERS for name in files.names_in(folder)}
    if "grub.cfg" not in files.names_in("boot/grub"):
        present.discard(GRUB)
    from_image = "ostree-booted" in files.names_in("run") or "composefs=" in (files.read("proc/cmdline") or "")
    order = (RPM_OSTREE, BOOTC) if from_image else (GRUB, GRUBBY, RPM_OSTREE, BOOTC)
    return next((tool for tool in order if tool in present), None)


def replaced_by(files: HostFiles) -> str | None:
    """What builds this machine from an image, where its files show that."""
    return next((owner for folder, owner in _IMAGE_MARKS.items() if files.names_in(folder)), None)


def next_boot_line(files: HostFiles) -> str | None:
    """None where it cannot be read, as by a user who is not root."""
    if boot_tool(files) == GRUB:
        found = _LINUX_LINE.search(files.read(GRUB_CONFIG) or "")
        return expanded(files, found[1]) if found else None
    if staged := _staged(files):
        arguments = _staged_arguments(staged)
        return None if arguments is None else " ".join(arguments)
    options = _default_entry(files).get("options")
    return None if options is None else expanded(files, options)


def source_options(files: HostFiles, source: str) -> str:
    """The arguments that bootc tracks under this name."""
    key = f"x-options-source-{source}"
    if found := re.search(re.escape(key).encode() + rb"\0([^\0]*)\0", _staged(files)):
        return found[1].decode(errors="replace")
    return _default_entry(files).get(key, "")


def tuned_words(files: HostFiles) -> list[Word]:
    found = re.search(r'^TUNED_BOOT_CMDLINE="?(.*?)"?$', files.read(TUNED_LINE) or "", re.MULTILINE)
    return split(found[1]) if found else []


def expanded(files: HostFiles, line: str) -> str:
    """With GRUB's variables, such as $kernelopts and $tuned_params, replaced by what they hold."""
    values = {"tuned_params": " ".join(word.text for word in tuned_words(files)), **_grub_environment(files)}
    return re.sub(r"\$\{?(\w+)\}?", lambda variable: values.get(variable[1], ""), line)


def _grub_environment(files: HostFiles) -> dict[str, str]:
    return dict(re.findall(r"^(\w+)=(.*)$", files.read("boot/grub2/grubenv") or "", re.MULTILINE))


def _default_entry(files: HostFiles) -> dict[str, str]:
    """Of the Boot Loader Specification's entries, the saved one, else the one with the highest version."""
    folder = next(filter(files.names_in, ("boot/loader/entries.staged", "boot/loader/entries")), "")
    entries = {
        name.removesuffix(".conf"): dict(re.findall(r"^([\w-]+)[ \t]+(.*)$", text, re.MULTILINE))
        for name in (files.names_in(folder) if folder else ())
        if name.endswith(".conf") and (text := files.read(f"{folder}/{name}"))
    }
    saved = entries.get(_grub_environment(files).get("saved_entry", ""))
    return saved or max(entries.values(), key=_rank, default={})


def _rank(entry: dict[str, str]) -> tuple[int, list[int]]:
    """bootc's composefs entries have a sort key, which ends in 0 for the one that boots."""
    version = [int(number) for number in re.findall(r"\d{1,18}", entry.get("version", ""))]
    return entry.get("sort-key", "").endswith("-0"), version


def _staged(files: HostFiles) -> bytes:
    try:
        with files.open(_STAGED) as stream:
            return stream.read()
    except OSError:
        return b""


def _staged_arguments(staged: bytes) -> list[str] | None:
    """ostree writes the entry only at shutdown. Until then the arguments are in a GVariant dictionary, as "kargs".

    That value starts at the next multiple of 8. It is strings, a table of their ends, and the type "as".
    """
    key = staged.find(b"kargs\0")
    rest = staged[key + 8 :] if key >= 0 else b""
    for end in re.finditer(rb"\0as", rest):
        array = rest[: end.start()]
        width = 1 if len(array) < 256 else 2
        strings = array[: int.from_bytes(array[-width:], "little")]
        if strings.endswith(b"\0") and strings.count(b"\0") * width == len(array) - len(strings):
            return strings[:-1].decode(errors="replace").split("\0")
    return None
