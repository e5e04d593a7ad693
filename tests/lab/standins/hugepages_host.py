"""A stand-in for a NUMA machine: its kernel's files, rpm-ostree, and the kubelet's report of its pages.

Its kernel knows only what the tests' lines need, and shares no code with the product's model. It grants every run-time
request; tests/deep has the real one.
"""

import json
import re
import uuid

from ..kinds import NODE
from .host import BOOT_ID, Host, attend

M2, G1 = 2048, 1048576
OLD_KERNEL, NEW_KERNEL = "4.18.0-193.47.1.el8_2.x86_64", "5.14.0-570.el9.x86_64"
RESOURCES = {M2: "hugepages-2Mi", G1: "hugepages-1Gi"}
BASE_LINE = "rhcos.root=crypt_rootfs console=tty0 console=ttyS0,115200n8 ignition.platform.id=metal selinux=0"
MEMORY_MANAGER_STATE = "var/lib/kubelet/memory_manager_state"
_NODES = "sys/devices/system/node"
_RPM_OSTREE = """
[ "$1" != status ] || exec cat "$ROOT/boot/status.json"
set -f; entry="$ROOT/boot/entry"; line=$(cat "$entry"); shift
[ $# -gt 0 ] || { echo "$line"; exit; }
for edit in "$@"; do
  word=${edit#*=}
  case $edit in
    --append=*) line="$line $word" ;;
    --delete=*)
      kept= found=
      for old in $line; do
        if [ -z "$found" ] && [ "$old" = "$word" ]; then found=1; else kept="$kept $old"; fi
      done
      [ -n "$found" ] || { echo "error: No karg '$word' found" >&2; exit 1; }
      line=${kept# } ;;
    *) exit 2 ;;
  esac
done
echo "$line" > "$entry"
"""


def boot_result(line, old_kernel):
    """The default size, and the count for each size that exists."""
    sizes = {"2M": M2, "1G": G1}
    default, current, pages = M2, None, {}
    for key, _sign, value in (word.partition("=") for word in line.split()):
        if key == "default_hugepagesz":
            default = sizes[value]
            current = current if old_kernel else default
        elif key == "hugepagesz":
            current = sizes[value]
        elif key == "hugepages" and (current or default == M2):
            pages.setdefault(current or M2, int(value))
    return default, {G1: 0, **({} if old_kernel and default == G1 else {M2: 0}), **pages}


def capacity_for(pages):
    return {RESOURCES[size]: f"{size * count}Ki" for size, count in pages.items()}


class HugepagesHost(Host):
    def __init__(self, root, arguments="", kernel=NEW_KERNEL, memory_kb=(64 * G1,) * 4):
        super().__init__(root)
        self.kernel, self.memory_kb = kernel, memory_kb
        self.program("rpm-ostree", _RPM_OSTREE)
        self.write("boot/entry", f"{BASE_LINE} {arguments}".strip())
        self.stage_update(None)
        self.write("var/lib/kubelet/config.yaml", "kind: KubeletConfiguration")
        self.write("proc/sys/kernel/osrelease", kernel)
        for name in ("online", "present"):
            self.write(f"sys/devices/system/cpu/{name}", f"0-{len(memory_kb) * 18 - 1}")
        for node, memory in enumerate(memory_kb):
            self.write(
                f"{_NODES}/node{node}/meminfo", f"Node {node} MemTotal: {memory} kB\nNode {node} MemFree: {memory} kB"
            )
            self.write(f"{_NODES}/node{node}/cpulist", f"{node * 18}-{node * 18 + 17}")
            self.write(
                f"{_NODES}/node{node}/distance", " ".join("10" if n == node else "21" for n in range(len(memory_kb)))
            )
            self.write(f"{_NODES}/node{node}/compact", "")
        self.boot()

    def boot_line(self):
        return self.read("boot/entry")

    def boot(self):
        line, total = self.boot_line(), sum(self.memory_kb)
        for rules in self.root.glob("etc/tmpfiles.d/*.conf"):
            for path in re.findall(r"^r! /(\S+)", rules.read_text(), re.MULTILINE):
                (self.root / path).unlink(missing_ok=True)
        default, pages = boot_result(line, self.kernel == OLD_KERNEL)
        self.write("proc/cmdline", line)
        self.write(
            "proc/meminfo", f"MemTotal: {total} kB\nMemAvailable: {total * 9 // 10} kB\nHugepagesize: {default} kB"
        )
        for counter in list(self.root.glob(f"{_NODES}/node*/hugepages/*/*")):
            counter.unlink()
        usable = [node for node, memory in enumerate(self.memory_kb) if memory]
        for size, count in pages.items():
            shares = {node: len(range(turn, count, len(usable))) for turn, node in enumerate(usable)}
            self.set_pages(size, [shares.get(node, 0) for node in range(len(self.memory_kb))])

    def stage_update(self, checksum):
        """As rpm-ostree lists it: the deployment that boots next comes first."""
        staged = [{"booted": False, "staged": True, "checksum": checksum, "version": "9.6.1"}] if checksum else []
        booted = {"booted": True, "staged": False, "checksum": "running", "version": "9.6.0"}
        self.write("boot/status.json", json.dumps({"deployments": [*staged, booted], "transaction": None}))

    def run_memory_manager(self, policy="Static", booked=None, cells=None):
        """Records what it has now, as a kubelet does at its first start. `booked` has each NUMA node's 1G pages."""

        def table(total_kb, allocatable_kb, booked_kb=0):
            amounts = {"total": total_kb, "reserved": booked_kb, "free": allocatable_kb - booked_kb}
            return {part: kb * 1024 for part, kb in amounts.items()}

        states = {}
        for node, memory in enumerate(self.memory_kb):
            kb = {size: counts[node] * size for size in RESOURCES if (counts := self.pages(size))}
            taken = booked[node] * G1 if booked else 0
            tables = {RESOURCES[size]: table(total, total, taken * (size == G1)) for size, total in kb.items()}
            tables["memory"] = table(memory, memory - sum(kb.values()))
            states[node] = {"numberOfAssignments": int(bool(taken)), "memoryMap": tables, "cells": cells or [node]}
        state = {"policyName": policy, "machineState": states if policy == "Static" else {}}
        self.write(MEMORY_MANAGER_STATE, json.dumps(state))

    def run_cpu_manager(self, shared, *exclusive):
        entries = {f"uid-{number}": {"main": cpus} for number, cpus in enumerate(exclusive)}
        state = {"policyName": "static", "defaultCpuSet": shared, "entries": entries}
        self.write("var/lib/kubelet/cpu_manager_state", json.dumps(state))

    def configure_kubelet(self, **settings):
        self.write("var/lib/kubelet/config.yaml", json.dumps({"kind": "KubeletConfiguration", **settings}))

    def set_pages(self, size, counts, free=None):
        """Without `free` there is no such counter, which reads as all free however the count changes."""
        for node, count in enumerate(counts):
            self.write(f"{_NODES}/node{node}/hugepages/hugepages-{size}kB/nr_hugepages", count)
            if free:
                self.write(f"{_NODES}/node{node}/hugepages/hugepages-{size}kB/free_hugepages", free[node])

    def pages(self, size):
        counters = sorted(self.root.glob(f"{_NODES}/node*/hugepages/hugepages-{size}kB/nr_hugepages"))
        return [int(counter.read_text()) for counter in counters]

    def status(self):
        """What its kubelet would report on starting."""
        capacity = capacity_for({size: sum(self.pages(size)) for size in RESOURCES if self.pages(size)})
        in_pages = sum(size * sum(self.pages(size)) for size in RESOURCES)
        old = self.kernel == OLD_KERNEL
        return {
            "capacity": {**capacity, "memory": f"{sum(self.memory_kb)}Ki"},
            "allocatable": {**capacity, "memory": f"{sum(self.memory_kb) - in_pages - 2148 * 1024}Ki"},
            "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-01-05T08:00:00Z"}],
            "nodeInfo": {
                "kernelVersion": self.kernel,
                "kubeletVersion": "v1.18.3" if old else "v1.34.3",
                "bootID": self.boot_id,
            },
        }

    def join(self, lab, name):
        """From now on, its Node follows each restart."""

        def report():
            status = self.status()
            capacity = {**lab.get(NODE, name)["status"]["capacity"], **status["capacity"]}
            sizes = [key for key in RESOURCES.values() if capacity.get(key, "0") not in ("0", "0Ki")]
            # The lab's API server is too new to reject two sizes, as the one of an old cluster does.
            if len(sizes) < 2 or self.kernel != OLD_KERNEL:
                lab.patch(NODE, name, {"status": status}, subresource="status", manager="kubelet")
                self.locked_out = False
            else:
                self.locked_out = True

        self.locked_out, self.on_kubelet_restart = False, report
        self.on_reboot = lambda: (self.boot(), report())
        self.on_tick = lambda: self.locked_out and report()
        return attend(lab, self)

    def updated_to(self, arguments):
        """For the operator's stand-in: boots with these arguments, and returns the status."""
        self.write("boot/entry", " ".join([BASE_LINE, *arguments]))
        self.write(BOOT_ID, uuid.uuid4())
        self.boot()
        return self.status()
