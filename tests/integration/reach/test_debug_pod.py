import pytest
from ansible_collections.nodecare.core.plugins.module_utils._model.errors import NodecareError
from ansible_collections.nodecare.core.plugins.plugin_utils._debug.pod import PodSettings, find_node, running_pod

from tests.lab import objects


def test_a_default_node_selector_that_keeps_the_pod_off_the_node_is_named(lab, monkeypatch):
    lab.create(objects.node("a"))
    create, selector = lab.client.create, {"kubernetes.io/os": "linux", "region": "east"}

    def admitted(kind, pod):
        """What the PodNodeSelector admission plugin does, which the lab's API server does not run."""
        return create(kind, {**pod, "spec": {**pod["spec"], "nodeSelector": selector}})

    monkeypatch.setattr(lab.client, "create", admitted)
    with pytest.raises(NodecareError, match="namespace default gives its pods the node selector region=east, which"):
        running_pod(lab.client, find_node(lab.client, "a"), PodSettings("run", "default", "busybox", 60, 30))
