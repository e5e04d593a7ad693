"""A real Linux kernel under QEMU's software emulation, with four NUMA nodes and neither network nor disk."""

import fcntl
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from tests.lab import processes
from tests.lab.binaries import CACHE, conda_programs
from tests.lab.running import CHECKOUT

PROGRAMS = ("qemu-system-x86_64", "busybox", "lz4", "xz", "zstd", "apt-get")
# Debian's names for its current build of each series.
KERNELS = {"6.1": "linux-image-cloud-amd64", "6.12": "linux-image-6.12-cloud-amd64"}
_FAST_AND_QUIET = (
    "console=ttyS0 quiet loglevel=1 panic=-1 cryptomgr.notests mitigations=off init_on_alloc=0 no_timer_check"
)
_DRIVER = CHECKOUT / "tests/deep/hugepages/in_guest.py"
_INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t sysfs sys /sys
echo
{script} 2>&1 | sed 's/^/@@/'
echo @done
poweroff -f
"""


def boot(series, arguments, script, *, memory_mib=(4096,) * 4, files=None):
    """The lines that the script prints. The guest's memory is sparse, so it costs only what is touched."""
    with tempfile.TemporaryDirectory() as folder:
        image, log = Path(folder, "initramfs"), Path(folder, "console")
        contents = {
            "init": _INIT.format(script=script).encode(),
            "bin/busybox": Path(shutil.which("busybox")).read_bytes(),
        }
        image.write_bytes(_archive({**contents, **(files or {})}))
        command = [
            "qemu-system-x86_64",
            "-machine",
            "pc",
            "-accel",
            "tcg,thread=single",
            "-cpu",
            "max",
            "-m",
            sum(memory_mib),
        ]
        command += ["-nodefaults", "-nic", "none", "-display", "none", "-serial", "stdio", "-no-reboot"]
        command += ["-kernel", _kernel(series), "-initrd", image, "-append", f"{_FAST_AND_QUIET} {arguments}"]
        # The kernel knows a memoryless node only by its CPU. More CPUs slow the boot.
        cpus = 1 if all(memory_mib) else len(memory_mib)
        command += ["-smp", f"{cpus},sockets={cpus}"]
        for node, size in enumerate(memory_mib):
            command += ["-object", f"memory-backend-ram,id=m{node},size={size}M,reserve=off"] if size else []
            command += [
                "-numa",
                f"node,nodeid={node}{f',cpus={node}' if node < cpus else ''}{f',memdev=m{node}' if size else ''}",
            ]
        machine = processes.start(command, log)
        try:
            machine.wait(240)
        finally:
            processes.stop(machine)
        lines = log.read_text(errors="replace").splitlines()
    assert "@done" in lines, "\n".join(lines[-30:])
    return [line[2:] for line in lines if line.startswith("@@")]


def run_steps(series, arguments, steps, **settings):
    """Has Python 3.9 in the guest take the steps of in_guest.py, and returns the result of each."""
    python = conda_programs("python=3.9") / "python3.9"
    files = {**_python_files(python), "steps.json": json.dumps(steps).encode()}
    lines = boot(
        series, f"nodecare.guest=1 {arguments}", f"{python} -S -B {_DRIVER} /steps.json", files=files, **settings
    )
    assert len(lines) == len(steps), "\n".join(lines)
    return [json.loads(line) for line in lines]


@cache
def _python_files(python):
    """Only what the driver loads, each at its own path."""
    listing = subprocess.run([python, "-S", "-B", _DRIVER], capture_output=True, text=True, check=True).stdout
    paths = {str(python), *listing.splitlines()}
    for binary in [path for path in paths if path.endswith(".so") or path == str(python)]:
        needed = subprocess.run(["ldd", binary], capture_output=True, text=True, check=True).stdout
        paths.update(os.path.normpath(path) for path in re.findall(r"(/\S+) \(0x", needed))
    return {path.lstrip("/"): Path(path).read_bytes() for path in paths}


def _archive(files):
    """In cpio's newc format, which needs no privilege to hold a device."""
    folders = {"proc", "sys", "dev", *(str(parent) for path in files for parent in Path(path).parents)} - {"."}
    entries = [(name, 0o40755, b"", 0, 0) for name in sorted(folders)]
    entries += [(name, 0o100755, data, 0, 0) for name, data in files.items()]
    entries += [("dev/console", 0o20600, b"", 5, 1), ("dev/null", 0o20666, b"", 1, 3), ("TRAILER!!!", 0, b"", 0, 0)]
    archive = bytearray()
    for number, (name, mode, data, major, minor) in enumerate(entries, 1):
        header = [number, mode, 0, 0, 1, 0, len(data), 0, 0, major, minor, len(name.encode()) + 1, 0]
        for part in (("070701" + "".join(f"{value:08x}" for value in header) + name + "\0").encode(), data):
            archive += part
            archive += bytes(-len(archive) % 4)
    return archive


def _kernel(series):
    """Downloaded and not installed. It is unpacked here, which spares each boot the slowest part."""
    image = CACHE / f"vmlinux-{series}"
    CACHE.mkdir(parents=True, exist_ok=True)
    # One lock for all kernels, as apt does not wait for another update of its lists.
    with open(CACHE / "kernels.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not image.exists():
            with tempfile.TemporaryDirectory(dir=CACHE) as folder:
                Path(folder, "vmlinux").write_bytes(_unpacked(_download(KERNELS[series], folder)))
                Path(folder, "vmlinux").rename(image)
    return image


def _download(meta_package, folder):
    def run(*command):
        return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout

    run("apt-get", "-qq", "-o", "DPkg::Lock::Timeout=300", "update")
    run(
        "apt-get",
        "-qq",
        "download",
        re.search(r"Depends: (linux-image-\S+)", run("apt-cache", "depends", meta_package))[1],
    )
    run("dpkg-deb", "--extract", next(Path(folder).glob("*.deb")), ".")
    return next(Path(folder).glob("boot/vmlinuz-*")).read_bytes()


def _unpacked(packed):
    """The boot protocol's header says where the payload is. Its last four bytes are its size."""
    setup_bytes = (packed[0x1F1] + 1) * 512
    offset, length = struct.unpack_from("<II", packed, 0x248)
    payload = packed[setup_bytes + offset : setup_bytes + offset + length - 4]
    program = {0xFD: "xz", 0x28: "zstd", 0x02: "lz4"}[payload[0]]
    return subprocess.run([program, "-dc"], input=payload, stdout=subprocess.PIPE, check=True).stdout
