import pytest

from tests.lab.draining import OLD
from tests.lab.objects import node
from tests.lab.standins.kubelet import Kubelet


@pytest.fixture
def kubelet(lab):
    """Two nodes, a and b, under the kubelet stand-in."""
    for name in ("a", "b"):
        lab.create(node(name, config=OLD))
    return lab.start(Kubelet())
