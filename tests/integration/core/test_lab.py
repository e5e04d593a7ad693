"""What the other tests rely on the lab for."""

import json

from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import POD

from tests.lab import objects


def test_a_watch_that_breaks_during_a_reset_hears_of_the_other_deletions(lab):
    def deletions_after(version):
        query = {"watch": "true", "resourceVersion": version, "timeoutSeconds": 2}
        events = map(json.loads, lab.client.text(lab.client.path(POD), query).splitlines())
        return [event["object"]["metadata"] for event in events if event["type"] == "DELETED"]

    pods = [lab.create(objects.pod(name, "a")) for name in ("one", "two", "three")]
    lab.reset()
    first, *others = deletions_after(pods[-1]["metadata"]["resourceVersion"])
    assert len(others) == 2
    assert deletions_after(first["resourceVersion"]) == others
