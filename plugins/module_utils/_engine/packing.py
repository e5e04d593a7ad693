"""Written by `make generated`. Ansible sends a host only the files whose import it can see."""

# ruff: noqa: F401
# pylint: disable=unused-import


def never_called() -> None:
    from .._areas.autoscaling.checks import capacity_checks as autoscaling_capacity_checks
    from .._areas.autoscaling.checks import drift_checks as autoscaling_drift_checks
    from .._areas.autoscaling.checks import health_checks as autoscaling_health_checks
    from .._areas.autoscaling.checks import limit_checks as autoscaling_limit_checks
    from .._areas.autoscaling.checks import owner_checks as autoscaling_owner_checks
    from .._areas.autoscaling.checks import pending_checks as autoscaling_pending_checks
    from .._areas.autoscaling.checks import prune_checks as autoscaling_prune_checks
    from .._areas.autoscaling.checks import running_checks as autoscaling_running_checks
    from .._areas.autoscaling.checks import scale_down_checks as autoscaling_scale_down_checks
    from .._areas.autoscaling.checks import size_checks as autoscaling_size_checks
    from .._areas.autoscaling.checks import target_checks as autoscaling_target_checks
    from .._areas.autoscaling.checks import upstream_checks as autoscaling_upstream_checks
    from .._areas.drain.checks import cordon_checks as drain_cordon_checks
    from .._areas.drain.checks import leftover_checks as drain_leftover_checks
    from .._areas.drain.checks import node_checks as drain_node_checks
    from .._areas.drain.checks import other_drains as drain_other_drains
    from .._areas.drain.checks import pool_checks as drain_pool_checks
    from .._areas.drain.checks import record_checks as drain_record_checks
    from .._areas.drain.checks import update_checks as drain_update_checks
    from .._areas.forecast.checks import drain_checks as forecast_drain_checks
    from .._areas.forecast.checks import pool_checks as forecast_pool_checks
    from .._areas.health.checks import agent_checks as health_agent_checks
    from .._areas.health.checks import certificate_checks as health_certificate_checks
    from .._areas.health.checks import complaint_checks as health_complaint_checks
    from .._areas.health.checks import config_checks as health_config_checks
    from .._areas.health.checks import controller_checks as health_controller_checks
    from .._areas.health.checks import down_checks as health_down_checks
    from .._areas.health.checks import host_checks as health_host_checks
    from .._areas.health.checks import machine_checks as health_machine_checks
    from .._areas.health.checks import mount_checks as health_mount_checks
    from .._areas.health.checks import network_checks as health_network_checks
    from .._areas.health.checks import node_checks as health_node_checks
    from .._areas.health.checks import operator_state_checks as health_operator_state_checks
    from .._areas.health.checks import pod_checks as health_pod_checks
    from .._areas.health.checks import pressure_checks as health_pressure_checks
    from .._areas.health.checks import repeat_checks as health_repeat_checks
    from .._areas.health.checks import scheduling_checks as health_scheduling_checks
    from .._areas.health.checks import service_checks as health_service_checks
    from .._areas.health.checks import static_pod_checks as health_static_pod_checks
    from .._areas.health.checks import taint_checks as health_taint_checks
    from .._areas.health.checks import text_checks as health_text_checks
    from .._areas.health.checks import trace_needs as health_trace_needs
    from .._areas.health.checks import vm_checks as health_vm_checks
    from .._areas.hugepages.checks import admission_checks as hugepages_admission_checks
    from .._areas.hugepages.checks import argument_checks as hugepages_argument_checks
    from .._areas.hugepages.checks import boot_checks as hugepages_boot_checks
    from .._areas.hugepages.checks import capacity_checks as hugepages_capacity_checks
    from .._areas.hugepages.checks import drift_checks as hugepages_drift_checks
    from .._areas.hugepages.checks import page_checks as hugepages_page_checks
    from .._areas.hugepages.checks import pending_checks as hugepages_pending_checks
    from .._areas.hugepages.checks import profile_checks as hugepages_profile_checks
    from .._areas.hugepages.checks import prune_checks as hugepages_prune_checks
    from .._areas.hugepages.checks import run_checks as hugepages_run_checks
    from .._areas.hugepages.checks import state_checks as hugepages_state_checks
    from .._areas.hugepages.checks import use_checks as hugepages_use_checks
    from .._areas.placement.checks import drift_checks as placement_drift_checks
    from .._areas.placement.checks import fit_checks as placement_fit_checks
    from .._areas.placement.checks import propagation_checks as placement_propagation_checks
    from .._areas.placement.checks import prune_checks as placement_prune_checks
    from .._areas.startup.checks import backlog_checks as startup_backlog_checks
    from .._areas.startup.checks import mount_checks as startup_mount_checks
    from .._areas.startup.checks import pod_checks as startup_pod_checks
