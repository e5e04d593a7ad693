"""The hugepages area's registry."""

from __future__ import annotations

from .._checks import Area
from .argument_checks import drifted_arguments, ignored_arguments
from .capacity_checks import mixed_sizes, stale_resources, unaware_kubelets
from .desired_checks import drifted_pools
from .findings import FINDINGS
from .inputs import INPUTS, KINDS
from .page_checks import missing_pages, uneven_pages, unlike_pool
from .run_checks import configured_pages, unfinished_repairs

CHECKS = (
    configured_pages,
    missing_pages,
    uneven_pages,
    unlike_pool,
    drifted_arguments,
    ignored_arguments,
    stale_resources,
    unaware_kubelets,
    mixed_sizes,
    unfinished_repairs,
    drifted_pools,
)
AREA = Area("hugepages", CHECKS, FINDINGS, INPUTS, KINDS)
