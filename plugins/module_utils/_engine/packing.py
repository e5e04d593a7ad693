"""Written by `make generated`. Ansible sends a host only the files whose import it can see."""

from __future__ import annotations


def never_called() -> tuple[object, ...]:
    from .._areas.autoscaling.checks import area as autoscaling
    from .._areas.drain.checks import area as drain
    from .._areas.forecast.checks import area as forecast
    from .._areas.health.checks import area as health
    from .._areas.hugepages.checks import area as hugepages
    from .._areas.placement.checks import area as placement
    from .._areas.startup.checks import area as startup

    return drain, health, hugepages, startup, autoscaling, placement, forecast
