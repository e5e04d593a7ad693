"""Stand-ins for update-grub, grubby and bootc on a HugepagesHost. tests/deep has the real update-grub.

Run as a script, this file is the last two: it follows grubby-bls, and loader_entries.rs of bootc.
"""

import re
import shlex
import struct
import sys
from pathlib import Path

ENTRY, STAGED = "boot/loader/entries/1.conf", "run/ostree/staged-deployment"
CLOUD_DROP_IN = 'GRUB_CMDLINE_LINUX_DEFAULT="console=tty1 console=ttyS0"'
_UPDATE_GRUB = """
set -e
for file in "$ROOT/etc/default/grub" "$ROOT"/etc/default/grub.d/*.cfg; do [ ! -e "$file" ] || . "$file"; done
printf 'menuentry Debian {\\n\\tlinux\\t/vmlinuz root=/dev/sda1 ro %s %s $vt_handoff\\n}\\n' \\
  "$GRUB_CMDLINE_LINUX" "$GRUB_CMDLINE_LINUX_DEFAULT" > "$ROOT/boot/grub/grub.cfg"
"""


def install(host, tool, arguments="", script=None):
    """Replaces the host's rpm-ostree, and boots it with these arguments from its installer."""
    (host.root / "usr/bin/rpm-ostree").unlink()
    if tool == "update-grub":
        host.program(tool, script or _UPDATE_GRUB)
        host.write("etc/default/grub", f'GRUB_CMDLINE_LINUX_DEFAULT="quiet"\nGRUB_CMDLINE_LINUX="{arguments}"')
        host.write("etc/default/grub.d/hetzner.cfg", CLOUD_DROP_IN)
        host.write("boot/grub/grub.cfg", "")
        host.call(tool)
        host.boot_line = lambda: re.search(r"\tlinux\t\S+ (.*)", host.read("boot/grub/grub.cfg"))[1].split("$")[0]
    else:
        host.program(tool, f'exec {shlex.join([sys.executable, "-IS", __file__, tool])} "$ROOT" "$@"')
        host.write(ENTRY, f"version 1\noptions root=/dev/sda1 ro console=tty1 console=ttyS0 {arguments}")
        host.boot_line = lambda: _finalized(host.root)
    host.boot()
    return host


def _fields(path):
    return dict(line.partition(" ")[::2] for line in path.read_text().splitlines())


def _save(path, fields):
    path.write_text("".join(f"{key} {value}\n" for key, value in fields.items()))


def _finalized(root):
    if (root / STAGED).exists():
        (root / "run/next.conf").rename(root / ENTRY)
        (root / STAGED).unlink()
    return _fields(root / ENTRY)["options"]


def _grubby(root, options):
    entry = _fields(root / ENTRY)
    words = entry["options"].split()
    if "--info" in options:
        print(f'index=0\nkernel="/boot/vmlinuz"\nargs="{" ".join(words[1:])}"\nroot="{words[0][5:]}"')
        return
    added = options.get("--args", "").split()
    gone = {*options.get("--remove-args", "").split(), *(word.rsplit("=", 1)[0] for word in added)}
    kept = [word for word in words if word not in gone and word.partition("=")[0] not in gone]
    _save(root / ENTRY, {**entry, "options": " ".join(kept + added)})


def _bootc(root, options):
    if "--version" in options:
        version = root / "run/bootc-version"
        print("bootc", version.read_text() if version.exists() else "1.15.2")
        return
    if "status" in options:
        status = root / "run/bootc-status.json"
        print(status.read_text() if status.exists() else '{"status": {"booted": {}, "staged": null}}')
        return
    entry, key = _fields(root / ("run/next.conf" if (root / STAGED).exists() else ENTRY)), options["--source"]
    key = f"x-options-source-{key}"
    words = [word for word in entry["options"].split() if word not in entry.get(key, "").split()]
    words += [word for word in dict.fromkeys(options["--options"].split()) if word not in words]
    _save(root / "run/next.conf", {**entry, "options": " ".join(words), key: options["--options"]})
    (root / STAGED).parent.mkdir(exist_ok=True)
    (root / STAGED).write_bytes(staged_deployment(words, {key: options["--options"]}))


def staged_deployment(arguments, sources):
    """A GVariant of type a{sv}."""

    def framed(body, ends):
        small = len(body) + len(ends) < 256
        return body + b"".join(struct.pack("<B" if small else "<H", end) for end in ends)

    def array(items, alignment=1):
        body, ends = b"", []
        for item in items:
            body += bytes(-len(body) % alignment) + item
            ends.append(len(body))
        return framed(body, ends)

    def pair(key, value, alignment=1):
        name = key.encode() + b"\0"
        return framed(name + bytes(-len(name) % alignment) + value, [len(name)])

    values = {
        "kargs": array(word.encode() + b"\0" for word in arguments) + b"\0as",
        "bootconfig-extra": array(pair(key, text.encode() + b"\0") for key, text in sources.items()) + b"\0a{ss}",
    }
    return array((pair(key, value, 8) for key, value in values.items()), 8)


if __name__ == "__main__":
    {"grubby": _grubby, "bootc": _bootc}[sys.argv[1]](
        Path(sys.argv[2]), dict(one.partition("=")[::2] for one in sys.argv[3:])
    )
