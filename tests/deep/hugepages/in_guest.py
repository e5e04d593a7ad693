"""Runs the product's node code as the guest's only program. Without an argument, lists the files that this takes."""

import encodings.utf_8_sig  # noqa: F401 - loaded late otherwise, and so missed by the listing.
import json
import mmap
import os
import sys

sys.path.insert(0, os.path.abspath(os.path.join(__file__, "../../../..")))

from plugins.module_utils._areas.hugepages.model.facts import read_hugepages, read_numa
from plugins.module_utils._areas.hugepages.modules.node_hugepages import set_node_hugepages
from plugins.module_utils._host.files import RootFiles
from plugins.module_utils._model.run import Run

MAP_HUGETLB = 0x40000
held = []


def take(step):
    if "use_2m_pages" in step:
        held.append(mmap.mmap(-1, step["use_2m_pages"] << 21, flags=mmap.MAP_PRIVATE | MAP_HUGETLB))
        for page in range(step["touched"]):
            held[-1][page << 21] = 1
        return {}
    if not step:
        return {**read_hugepages(RootFiles()), **read_numa(RootFiles())}
    options = {"root": "/", "count": None, "per_node": None, "keep_memory": "0", **step}
    options["override"] = [*step.get("override", ()), "memory-policy-unknown"]  # The guest has no kubelet.
    result = Run(options, step.get("check", False)).outcome(set_node_hugepages, False)
    pools = read_hugepages(RootFiles())["sizes"]
    return {**result, "kernel": {pool["size_kb"]: [node["total"] for node in pool["per_node"]] for pool in pools}}


if len(sys.argv) == 1:
    print("\n".join(filter(None, (getattr(module, "__file__", None) for module in sys.modules.values()))))
elif "nodecare.guest=1" in RootFiles().read("proc/cmdline"):
    for step in json.loads(RootFiles().read(sys.argv[1])):
        print(json.dumps(take(step)))
else:
    sys.exit("This changes hugepages, so it runs only in the test's guest.")
