from ansible_collections.nodecare.core.plugins.plugin_utils._debug.image import default_image

from tests.lab.crds import Crd
from tests.lab.objects import workload


def test_an_image_of_the_release_is_preferred(lab):
    assert default_image(lab.client) == "busybox:stable"

    lab.install(Crd("ImageStream", "image.openshift.io", namespaced=True))
    tags = [{"tag": "latest", "items": [{"dockerImageReference": "mirror.invalid/tools@sha256:1"}]}]
    head = {"apiVersion": "image.openshift.io/v1", "kind": "ImageStream"}
    lab.create({**head, "metadata": {"name": "tools", "namespace": "openshift"}, "status": {"tags": tags}})
    assert default_image(lab.client) == "mirror.invalid/tools@sha256:1"

    name = "machine-config-daemon"
    containers = [{"name": "proxy", "image": "other"}, {"name": name, "image": "mirror.invalid/mco"}]
    lab.create(workload("DaemonSet", name, namespace="openshift-machine-config-operator", containers=containers))
    assert default_image(lab.client) == "mirror.invalid/mco"
