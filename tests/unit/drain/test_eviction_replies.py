"""The replies that the lab's API server cannot be made to give at will. The others are tested against it."""

import json

import pytest
from ansible_collections.nodecare.core.plugins.module_utils._kube.eviction import Answer, classify
from ansible_collections.nodecare.core.plugins.module_utils._kube.transport import Reply

STALE = {"causes": [{"reason": "DisruptionBudget", "message": "The disruption budget x is still being processed."}]}
DENIED = 'admission webhook "x" denied the request: '


@pytest.mark.parametrize(
    ("status", "body", "answer"),
    [
        (429, "Too many requests, please try again later.", Answer.BUSY),
        (429, {"details": STALE}, Answer.BUDGET_STALE),
        (429, {"message": DENIED + "Evacuation in progress"}, Answer.MIGRATING),
        (429, {"message": DENIED + "cannot evict hotplug pod"}, Answer.WEBHOOK_SAYS_LATER),
        (400, {"message": DENIED + "never"}, Answer.DENIED),
        (409, {"message": "Precondition failed: UID in precondition: 1, UID in object meta: 2"}, Answer.GONE),
        (504, {"message": "too many conflicts"}, Answer.BUSY),
        (403, {"message": "pdb disruptionsAllowed is negative"}, Answer.DENIED),
    ],
)
def test_classify(status, body, answer):
    assert classify(Reply(status, (body if isinstance(body, str) else json.dumps(body)).encode(), None)) is answer
