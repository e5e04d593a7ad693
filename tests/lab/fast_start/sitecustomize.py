"""Makes the Ansible processes of the tests start faster. The deep tests and the benchmarks do not use it."""

import gc

gc.set_threshold(50_000)
