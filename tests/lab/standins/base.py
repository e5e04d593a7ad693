"""What all stand-ins share: a thread that watches objects and reconciles them."""

import threading
import time

from ..api import Informers, Rejected


class StandIn:
    """Subclasses call `self.watch` in `setup`. `reconcile` runs after every change, and at least every `tick` s."""

    tick = 0.05

    def setup(self):
        raise NotImplementedError

    def reconcile(self):
        raise NotImplementedError

    def watch(self, kind, namespace=None, **selectors):
        """Whole objects, by name or namespace/name. The view may lag behind the stand-in's own writes."""
        return self._watches.add(kind, namespace, **selectors)

    def due(self, key, seconds):
        """Whether this long has passed since the key was first asked about."""
        return time.monotonic() - self._first_asked.setdefault(key, time.monotonic()) >= seconds

    def start(self, lab):
        self.lab, self._first_asked, self._crash = lab, {}, None
        self._watches, self._stopping = Informers(lab.api), threading.Event()
        self.setup()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self):
        self._stopping.set()
        self._watches.stop()
        self._thread.join()

    def raise_if_crashed(self):
        if self._crash:
            raise self._crash

    def _run(self):
        try:
            while not self._stopping.is_set():
                try:
                    self.reconcile()
                except Rejected as rejected:
                    # It acted on a stale view, and the next round sees the newer one.
                    if rejected.status not in (404, 409):
                        self._crash = rejected
                        return
                except Exception as error:
                    self._crash = error
                    return
                self._watches.wait(self.tick)
        finally:
            self._watches.stop()
