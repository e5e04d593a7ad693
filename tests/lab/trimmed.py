"""In tests, reading a field that its kind trims away is an error. In a real run it would silently be absent."""

from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import Kind

_ALWAYS_KEPT = {"kind": True, "apiVersion": True}


class TrimmedField(BaseException):
    """It passes the product's handler for defects."""


class _Guarded(dict):
    __slots__ = ("kept", "place")

    def _check(self, key):
        # Every object is asked for its namespace, also one of a kind that has none.
        if key not in self.kept and key != "namespace":
            kind, _dot, path = f"{self.place}.{key}".partition(".")
            raise TrimmedField(f"A {kind} does not keep {path}. Add fields(KIND, {path!r}) to the check's needs.")

    def __getitem__(self, key):
        self._check(key)
        return super().__getitem__(key)

    def get(self, key, default=None):
        self._check(key)
        return super().get(key, default)

    def __contains__(self, key):
        self._check(key)
        return super().__contains__(key)

    def __reduce__(self):
        return dict, (dict(self),)


def _widened(shape, path):
    shape = getattr(shape, "shape", shape)
    if not path or not isinstance(shape, dict):
        return True
    return {**shape, path[0]: _widened(shape.get(path[0], {}), path[1:])}


def _guarded(value, shape, place):
    shape = getattr(shape, "shape", shape)
    if not isinstance(shape, dict):
        return value
    if isinstance(value, list):
        return [_guarded(item, shape, place) for item in value]
    if not isinstance(value, dict):
        return value
    guarded = _Guarded({key: _guarded(part, shape.get(key), f"{place}.{key}") for key, part in value.items()})
    guarded.kept, guarded.place = shape, place
    return guarded


def guard_trimmed_fields(monkeypatch):
    trimmed = Kind.trimmed

    def guarding(kind, obj, api_version):
        shape = {**kind.keep, **_ALWAYS_KEPT} if isinstance(kind.keep, dict) else kind.keep
        for path in kind.further_paths:
            shape = _widened(shape, path)
        return _guarded(trimmed(kind, obj, api_version), shape, kind.kind)

    monkeypatch.setattr(Kind, "trimmed", guarding)
