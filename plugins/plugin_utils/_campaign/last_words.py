"""If the playbook ends in the middle of a campaign, saying what state that leaves and how to go on.

No task runs after Ctrl-C or meta: end_play, so this happens as the ansible-playbook process exits.
"""

from __future__ import annotations

import atexit
import contextlib
import os
import pickle
import shutil
import signal
import sys
from dataclasses import replace
from typing import Any

from ansible import constants

from ...module_utils._engine.campaign.reporting import with_campaign
from ...module_utils._engine.campaign.state import Failure, Stage
from ...module_utils._host.atomic_write import write_atomically
from ...module_utils._model.diagnosis import ClusterSummary
from ...module_utils._model.report import Report
from ...module_utils._model.settings import Settings
from ...module_utils._model.text import listed
from .._writers.ending import deliver
from .files import NOTEBOOK, REPORT_BASIS, forget_campaign

_PLAYBOOK = os.getpid()  # Ansible imports this module before it forks.
_FAILED = 2  # Ansible's own status for a run in which a host failed.


def prepare_last_words(settings: Settings, cluster: ClusterSummary) -> None:
    write_atomically(str(REPORT_BASIS), pickle.dumps((settings, replace(cluster, states=None))), private=True)


def _say_last_words() -> bool:
    """False if there was nothing to say."""
    if os.getpid() != _PLAYBOOK or not NOTEBOOK.exists():
        return False
    state = NOTEBOOK.read()
    if state.has_ended or not state.writes or not state.jobs:
        return False
    forget_campaign()
    settings, cluster = pickle.loads(REPORT_BASIS.read_bytes())
    cause = "The run was interrupted, a task ended its play, or the play lost its last host."
    state.failures.append(
        Failure(cause if state.batches_begun else f"{cause} Nothing was changed.", tuple(state.batch))
    )
    running = [order.job.node for order in state.orders if order.stage is Stage.WRAP_UP]
    if left := [*running, *state.to_wrap_up]:
        state.failures.append(Failure(f"nodecare_tasks_always has not run for {listed(left)}."))
    deliver(with_campaign(Report(settings.purpose, False, cluster), settings, state), settings)
    return True


def _at_exit() -> None:
    if _say_last_words():
        # Ansible would exit with 0 after meta: end_play. Leaving here skips its removal of this folder.
        shutil.rmtree(constants.DEFAULT_LOCAL_TMP, ignore_errors=True)
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(_FAILED)


def _speak_before(number: signal.Signals) -> None:
    earlier = signal.getsignal(number)

    def handle(_number: int, _frame: Any) -> None:
        _say_last_words()
        signal.signal(number, earlier)
        signal.raise_signal(number)

    if earlier is not signal.SIG_IGN:
        with contextlib.suppress(ValueError):  # Only the main thread may.
            signal.signal(number, handle)


atexit.register(_at_exit)
_speak_before(signal.SIGTERM)
_speak_before(signal.SIGHUP)
