import pytest
from ansible_collections.nodecare.core.plugins.module_utils._domain.forecast.webhooks import WEBHOOK_CONFIGURATIONS
from ansible_collections.nodecare.core.plugins.module_utils._kube.kinds import DISRUPTION_BUDGET, JOB

from tests.lab.dumps import save_list
from tests.lab.running import run_module


@pytest.fixture
def forecast(tmp_path):
    """Of the node a, unless a pool or a selector is given."""

    def of(*objects, **options):
        save_list(tmp_path, objects, empty=[DISRUPTION_BUDGET, JOB, *WEBHOOK_CONFIGURATIONS])
        scope = {} if {"pool", "selector"} & options.keys() else {"nodes": ["a"]}
        return run_module("drain_forecast_info", must_gather=str(tmp_path), **{**scope, **options})

    return of
