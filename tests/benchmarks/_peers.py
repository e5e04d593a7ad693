"""The tools that nodecare is measured against."""

import os
import subprocess
import sys
import time

from tests.lab.community import collections_folder


def kubernetes_core():
    """Variables that put the collection within ansible-playbook's reach."""
    return {"ANSIBLE_COLLECTIONS_PATH": str(collections_folder()), "ANSIBLE_PYTHON_INTERPRETER": sys.executable}


def kubectl(lab, *arguments):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return lab.control_plane.kubectl(*arguments, user="nodecare", **quiet).returncode == 0


def timed(work):
    """(seconds, result)"""
    started = time.monotonic()
    result = work()
    return time.monotonic() - started, result


def timed_playbook(run):
    """(seconds, the most megabytes that one of its processes held, what it reported)"""
    started = time.monotonic()
    _pid, status, usage = os.wait4(run.start().process.pid, 0)
    seconds, run.process.returncode = time.monotonic() - started, os.waitstatus_to_exitcode(status)
    return seconds, usage.ru_maxrss / 1024, run.finish()
