"""One whole node's machine: it boots a disk with systemd as process 1, and again after each reboot.

Usage: python -m tests.lab.nodes.machine FOLDER, where FOLDER/machine.json describes the node.

When its standard input ends, as it does when its owner dies in any way, it powers off and leaves nothing. Root in the
node is an unprivileged user here, so the kernel refuses it this machine's sysctls, mounts, clock and cgroups.
"""

import contextlib
import ctypes
import json
import os
import select
import signal
import subprocess
import sys
import time
import uuid
from pathlib import Path

from .cgroups import Cgroups

NODE_ROOT_UID = 100_000
_NAMESPACES = {
    "time": 0x80,
    "mount": 0x2_0000,
    "cgroup": 0x200_0000,
    "uts": 0x400_0000,
    "ipc": 0x800_0000,
    "user": 0x1000_0000,
    "pid": 0x2000_0000,
    "net": 0x4000_0000,
}
# Both are mounted over in this process's own namespace. The node's root user could not reach FOLDER.
_DISK, _DEVICES = Path("/mnt"), Path("/srv")
_REBOOTED = signal.SIGHUP  # How the kernel reports the end of a process 1 that asked for a reboot.
_FIRST_UPTIME_SECONDS = 24 * 3600  # A fault on a node that has just booted would be excused.
_libc = ctypes.CDLL(None, use_errno=True)


class Machine:
    def __init__(self, folder):
        self._folder = folder
        self._spec = json.loads((folder / "machine.json").read_text())
        self._cgroups = Cgroups(self._spec["cgroup"], NODE_ROOT_UID)

    def run(self):
        _unshare("mount")
        _shell("mount --make-rprivate /")
        self._mount_disk()
        uptime = _FIRST_UPTIME_SECONDS
        while self._boot(uptime) == _REBOOTED:
            uptime = 0

    def _mount_disk(self):
        image, owner = self._folder / "disk.img", f"root_owner={NODE_ROOT_UID}:{NODE_ROOT_UID}"
        make = ["mkfs.ext4", "-q", "-m", "0", "-N", "40000", "-O", "^has_journal", "-E", f"{owner},no_copy_xattrs"]
        subprocess.run([*make, "-d", self._spec["base"], image, self._spec["disk_size"]], check=True)
        subprocess.run(["mount", "-o", "loop,discard,nobarrier", image, _DISK], check=True)
        image.unlink()  # The loop device holds it, and ends with this process.
        _shell(f"mount -t tmpfs tmpfs {_DEVICES}; mknod -m 666 {_DEVICES}/fuse c 10 229")
        for path, text in self._spec["files"].items():
            file = _DISK / path.lstrip("/")
            file.write_text(text)
            os.chown(file, NODE_ROOT_UID, NODE_ROOT_UID)

    def _boot(self, uptime):
        """Returns the signal that ended process 1."""
        pid_file = self._folder / "init.pid"
        (hear, tell), (wait, release) = os.pipe(), os.pipe()
        try:
            self._cgroups.make()
            if not (child := os.fork()):
                os.close(release)
                self._start_init(uptime, tell, wait)
            os.close(tell)
            os.read(hear, 1)
            for kind in ("uid", "gid"):
                Path(f"/proc/{child}/{kind}_map").write_text(f"0 {NODE_ROOT_UID} 65536")
            self._plug_in(child)
            os.write(release, b".")
            init = int(os.read(hear, 20))
            self._cgroups.set_aside(child)
            os.write(release, b".")
            pid_file.write_text(str(init))
            return _outlast(child, init)
        finally:
            os.close(release)
            with contextlib.suppress(ChildProcessError):
                os.wait()
            pid_file.unlink(missing_ok=True)
            self._cgroups.remove()

    def _start_init(self, uptime, tell, wait):
        """In a child, which makes the namespaces, and ends with the signal that ended process 1 as its status."""
        status = 0
        try:
            script = self._root_script()
            self._cgroups.join()
            _unshare(*_NAMESPACES)
            clocks = {"monotonic": time.CLOCK_MONOTONIC, "boottime": time.CLOCK_BOOTTIME}
            offsets = (f"{name} {uptime - int(time.clock_gettime(clock))} 0\n" for name, clock in clocks.items())
            Path("/proc/self/timens_offsets").write_text("".join(offsets))
            os.write(tell, b".")
            if os.read(wait, 1):
                os.setgroups([])
                os.setgid(0)
                os.setuid(0)
                if init := os.fork():
                    os.write(tell, str(init).encode())
                    status = os.WTERMSIG(os.waitpid(init, 0)[1])
                elif os.read(wait, 1):
                    _become_systemd(script)
        except Exception as error:
            print(f"The node did not boot: {error!r}", file=sys.stderr, flush=True)
        finally:
            os._exit(status)

    def _plug_in(self, pid):
        name, mac = self._spec["name"], self._spec["mac"]
        script = f"""ip link del {name} 2>/dev/null || true
        ip link add {name} type veth peer name eth0 address {mac} netns {pid}
        ip link set {name} master br0 up"""
        subprocess.run(["nsenter", f"--net={self._spec['network']}", "sh", "-ec", script], check=True)

    def _root_script(self):
        # /sys is writable from the start, or privileged pods would fail.
        return f"""mount --bind {_DISK} {_DISK}; cd {_DISK}
        mount -t proc proc proc; mount -t sysfs sysfs sys
        mount -t tmpfs -o mode=755 tmpfs run; mount -t tmpfs -o mode=755 tmpfs dev
        {self._cgroups.mount_script()}
        for name in null zero full random urandom tty; do touch dev/$name; mount --bind /dev/$name dev/$name; done
        touch dev/fuse; mount --bind {_DEVICES}/fuse dev/fuse
        mkdir dev/pts dev/shm; ln -s pts/ptmx dev/ptmx
        mount -t devpts -o newinstance,ptmxmode=666,mode=620,gid=5 devpts dev/pts
        echo {uuid.uuid4()} > run/.boot_id; mount --bind run/.boot_id proc/sys/kernel/random/boot_id
        mkdir -p .old; pivot_root . .old; cd /; umount -l /.old; mount --make-rshared /
        exec env -i container=lxc /sbin/init </dev/null"""


def _become_systemd(script):
    os.setsid()
    os.execve("/bin/sh", ["sh", "-ec", script], {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"})


def _outlast(child, init):
    ended, init_handle = os.pidfd_open(child), os.pidfd_open(init)
    abandoned = sys.stdin in select.select([ended, sys.stdin], [], [])[0]
    if abandoned:
        with contextlib.suppress(ProcessLookupError):
            signal.pidfd_send_signal(init_handle, signal.SIGKILL)
    status = os.WEXITSTATUS(os.waitpid(child, 0)[1])
    return signal.SIGKILL if abandoned else status


def _unshare(*namespaces):
    if _libc.unshare(sum(_NAMESPACES[name] for name in namespaces)):
        raise OSError(ctypes.get_errno(), f"unshare of {', '.join(namespaces)}")


def _shell(script):
    subprocess.run(["sh", "-ec", script], check=True)


if __name__ == "__main__":
    Machine(Path(sys.argv[1])).run()
