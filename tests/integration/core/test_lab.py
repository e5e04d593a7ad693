"""What the other tests rely on the lab for."""

import json
from contextlib import closing
from itertools import islice

from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import POD

from tests.lab import objects


def test_a_watch_that_breaks_during_a_reset_hears_of_the_other_deletions(lab):
    def deletions_after(version, count):
        query = {"watch": "true", "resourceVersion": version, "timeoutSeconds": 20}
        with closing(lab.client.transport.request("GET", lab.client.path(POD), query, stream=True).stream) as lines:
            deletions = (event for event in map(json.loads, lines) if event["type"] == "DELETED")
            return [event["object"]["metadata"] for event in islice(deletions, count)]

    pods = [lab.create(objects.pod(name, "a")) for name in ("one", "two", "three")]
    lab.reset()
    first, second, third = deletions_after(pods[-1]["metadata"]["resourceVersion"], 3)
    assert deletions_after(first["resourceVersion"], 2) == [second, third]
