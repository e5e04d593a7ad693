"""Container images for the nodes, made of local programs and saved as `docker save` would."""

import hashlib
import io
import json
import platform
import subprocess
import tarfile

from tests.lab.binaries import NEWEST_KUBERNETES, kubernetes_programs

REGISTRY = "registry.test"
BUSYBOX = "docker.io/library/busybox:stable"  # The one that node_debug asks for.
PAUSE = f"{REGISTRY}/pause:3.10.1"
CONTROL_PLANE = ("kube-apiserver", "kube-controller-manager", "kube-scheduler")


def write_images(folder, base):
    busybox = base / "usr/bin/busybox"
    applets = subprocess.check_output([busybox, "--list"], text=True).split()
    links = [f"bin/{name}" for name in applets if name != "busybox"]
    files = {"bin/busybox": busybox.read_bytes()}
    folder.mkdir()
    (folder / "busybox.tar").write_bytes(_image(BUSYBOX, _tar(files, links), ["sh"]))
    (folder / "pause.tar").write_bytes(_image(PAUSE, _tar(files), ["busybox", "tail", "-f", "/dev/null"]))
    for name in CONTROL_PLANE:
        (folder / f"{name}.tar").write_bytes(control_plane_image(name, NEWEST_KUBERNETES, base))


def control_plane_image(name, version, base):
    # These programs link to no library, but are position-independent, and so need the loader.
    loader = next(base.glob("usr/lib/*/ld-linux-*.so.*"))
    loaders = {f"{place}/{loader.name}": loader.read_bytes() for place in ("lib", "lib64")}
    layer = _tar({f"bin/{name}": (kubernetes_programs(version) / name).read_bytes(), **loaders})
    return _image(f"{REGISTRY}/{name}:v{version}", layer, [name])


def _image(tag, layer, command):
    config = {
        "architecture": {"x86_64": "amd64", "aarch64": "arm64"}[platform.machine()],
        "os": "linux",
        "config": {"Env": ["PATH=/bin"], "Cmd": command},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer).hexdigest()}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": [tag], "Layers": ["layer.tar"]}]
    documents = {"config.json": json.dumps(config).encode(), "manifest.json": json.dumps(manifest).encode()}
    return _tar({"layer.tar": layer, **documents})


def _tar(files, links_to_busybox=()):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            archive.addfile(member, io.BytesIO(content))
        for name in links_to_busybox:
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, "busybox"
            archive.addfile(member)
    return packed.getvalue()
