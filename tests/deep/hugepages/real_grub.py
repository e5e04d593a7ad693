"""Debian's own update-grub, in a private mount namespace with the /boot and the settings of a stand-in host."""

from tests.lab.standins import boot_tools

# A stand-in, since the host's root is on no disk.
_GRUB_PROBE = """#!/bin/sh
case "$*" in
  *--target=device*) echo /dev/sda1 ;;
  *--target=fs\\ *|*--target=fs) echo ext2 ;;
esac
"""
_UPDATE_GRUB = """
exec unshare --mount --propagation=private sh -ec '
  mount --bind "$0/etc/default" /etc/default
  mount --bind "$0/boot" /boot
  mount --bind "$0/usr/bin/grub-probe" /usr/sbin/grub-probe
  exec /usr/sbin/update-grub' "$ROOT"
"""


def install(host, arguments=""):
    host.write(f"boot/vmlinuz-{host.kernel}", "not a kernel")
    host.write("usr/bin/grub-probe", _GRUB_PROBE).chmod(0o755)
    host.write("etc/default/grub.d/50-cloudimg-settings.cfg", 'GRUB_CMDLINE_LINUX_DEFAULT="nvme.io_timeout=60"')
    return boot_tools.install(host, "update-grub", arguments, _UPDATE_GRUB)
