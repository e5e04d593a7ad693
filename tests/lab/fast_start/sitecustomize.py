"""Makes the Ansible processes of the tests start faster. The deep tests and the benchmarks do not use it.

Ansible's loader compiles a collection's source on every start, a quarter of a short run. This gives it Python's own
bytecode cache instead.
"""

import gc
import os
import sys

if os.path.basename(sys.orig_argv[1] if len(getattr(sys, "orig_argv", ())) > 1 else "").startswith("ansible-playbook"):
    from importlib.machinery import SourceFileLoader

    from ansible.utils.collection_loader._collection_finder import _AnsibleCollectionPkgLoaderBase as Loader

    def get_code(self, name, from_source=Loader.get_code):
        path = self.get_filename(name)
        return SourceFileLoader(name, path).get_code(name) if os.path.isfile(path) else from_source(self, name)

    Loader.get_code = get_code
    gc.set_threshold(50_000)
