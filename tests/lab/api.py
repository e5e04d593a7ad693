"""The lab's own client for its API server, which shares no code with the product's."""

import contextlib
import json
import queue
import threading
import time
from urllib.parse import urlencode

import urllib3

from .data import full_name


class Rejected(Exception):
    def __init__(self, status, message):
        super().__init__(f"HTTP {status}: {message}")
        self.status = status


class Api:
    def __init__(self, url, token, certificate):
        self._url, self._token = url, token
        # Some tests restart the server.
        retries = urllib3.Retry(
            200, backoff_factor=0.02, backoff_max=0.3, status_forcelist=(502, 503, 504), allowed_methods=None
        )
        self._pool = urllib3.PoolManager(maxsize=32, ca_certs=str(certificate), retries=retries, timeout=60)

    def send(self, method, path, body=None, query=None, more_headers=(), **options):
        query = urlencode({key: value for key, value in (query or {}).items() if value is not None})
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Content-Type": "application/merge-patch+json" if method == "PATCH" else "application/json",
        }
        headers = urllib3.HTTPHeaderDict([*headers.items(), *more_headers])
        url, content = f"{self._url}{path}{query and '?'}{query}", None if body is None else json.dumps(body)
        return self._pool.request(method, url, body=content, headers=headers, **options)

    def request(self, method, path, body=None, query=None, allow=()):
        reply = self.send(method, path, body, query)
        data = json.loads(reply.data) if reply.data.startswith(b"{") else {}
        if reply.status >= 300 and reply.status not in allow:
            raise Rejected(reply.status, data.get("message", reply.data))
        return data

    def path(self, kind, namespace=None, name=None, subresource=""):
        scope = ("namespaces", namespace) if kind.namespaced and namespace else ()
        return "/".join(filter(None, (self._root(kind), *scope, kind.plural, name, subresource)))

    def list(self, kind, namespace=None, labels=None, fields=None):
        """The objects, and the resourceVersion to watch them from."""
        page = self.request("GET", self.path(kind, namespace), query={"labelSelector": labels, "fieldSelector": fields})
        head = {"apiVersion": page["apiVersion"], "kind": kind.kind}
        return [{**head, **item} for item in page["items"] or ()], page["metadata"]["resourceVersion"]

    def _root(self, kind):
        roots = [f"/apis/{kind.group}/{version}" if kind.group else f"/api/{version}" for version in kind.versions]
        return next((root for root in roots[:-1] if self.send("GET", f"{root}/{kind.plural}").status == 200), roots[-1])


class Informers:
    """Views of the cluster, by name or namespace/name, that change only inside `wait`."""

    def __init__(self, api):
        self._api, self._events = api, queue.SimpleQueue()
        self._stopped, self._streams = threading.Event(), []
        self.after_each_event = lambda: None

    def add(self, kind, namespace=None, labels=None, fields=None):
        items, version = self._api.list(kind, namespace, labels, fields)
        view = {full_name(item): item for item in items}
        threading.Thread(
            target=self._follow, args=(view, version, kind, namespace, labels, fields), daemon=True
        ).start()
        return view

    def wait(self, seconds):
        with contextlib.suppress(queue.Empty):
            first = self._events.get(timeout=seconds)
            for view, change, obj in (first, *(self._events.get() for _ in range(self._events.qsize()))):
                if change == "DELETED":
                    view.pop(full_name(obj), None)
                elif change == "LISTED":
                    view.clear()
                    view.update(obj)
                else:
                    view[full_name(obj)] = obj
                self.after_each_event()

    def stop(self):
        self._stopped.set()
        self._events.put(({}, "LISTED", {}))
        for stream in self._streams:
            with contextlib.suppress(AttributeError, OSError, RuntimeError, ValueError):
                stream.shutdown()

    def _follow(self, view, version, kind, namespace, labels, fields):
        while not self._stopped.is_set():
            with contextlib.suppress(Rejected, urllib3.exceptions.HTTPError, OSError, ValueError, AttributeError):
                if version is None:
                    items, version = self._api.list(kind, namespace, labels, fields)
                    self._events.put((view, "LISTED", {full_name(item): item for item in items}))
                query = {"watch": 1, "resourceVersion": version, "labelSelector": labels, "fieldSelector": fields}
                stream = self._api.send("GET", self._api.path(kind, namespace), query=query, preload_content=False)
                self._streams.append(stream)
                with contextlib.closing(stream):
                    for event in map(json.loads, () if self._stopped.is_set() else stream):
                        if event.get("type") not in ("ADDED", "MODIFIED", "DELETED"):
                            break
                        self._events.put((view, event["type"], event["object"]))
            version = None
            time.sleep(0.05)
