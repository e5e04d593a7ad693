"""`make demo`: stages every incident in the lab, repairs them and proves it. Then it rolls through six workers."""

import shutil
import signal
import sys

from ansible_collections.nodecare.core.plugins.plugin_utils._terminal import Line

from .campaigns import Fleet
from .draining import add_budget, deploy_on
from .incidents import all_incidents, stage_together
from .lab import Lab
from .objects import PROBED
from .running import CHECKOUT

REPORTS = CHECKOUT / "build" / "demo"
WIDTH = min(shutil.get_terminal_size((110, 0)).columns, 120)


def show(lab, title, playbook, hosts, report, **variables):
    shown = [f"-e {name}={value}" for name, value in variables.items()]
    print(
        f"\n== {title}",
        *Line("", " ".join([f"ansible-playbook nodecare.core.{playbook}", *shown]), True).rows(WIDTH),
        sep="\n",
        flush=True,
    )
    terminal = {"ANSIBLE_STDOUT_CALLBACK": "nodecare.core.summary", "COLUMNS": WIDTH}
    colours = {"ANSIBLE_NOCOLOR": "0", "ANSIBLE_FORCE_COLOR": "1"} if sys.stdout.isatty() else {}
    played = lab.playbook(playbook, hosts=hosts, variables=variables, environment={**terminal, **colours})
    shutil.copytree(played.folder, REPORTS / report, ignore=lambda _, names: [n for n in names if "report" not in n])
    print(played.stderr + played.stdout.partition("Report:")[0].strip(), flush=True)
    return played


def run(lab):
    incidents = all_incidents()
    hosts = stage_together(lab, incidents)
    print("\n".join(f"- {incident.story}" for incident in incidents))
    allow = ",".join(sorted({consent for incident in incidents for consent in incident.allow}))

    found = show(lab, "Diagnose", "diagnose", hosts, "1-diagnose")
    assert found.faults() == set().union(*(incident.findings for incident in incidents)), found.faults()
    show(lab, "Repair", "remediate", hosts, "2-remediate", nodecare_allow=allow)
    for incident in incidents:
        if incident.by_hand:
            print(f"\n== By hand: {incident.by_hand(lab)}", flush=True)
    left = show(lab, "Diagnose again", "diagnose", hosts, "3-diagnose")
    assert not left.faults(), left.faults()
    for incident in incidents:
        assert incident.state(lab) == incident.repaired, incident.state(lab)

    lab.forget_requests()
    again = show(lab, "Repair a second time", "remediate", hosts, "4-remediate", nodecare_allow=allow)
    assert not again.report["planned"] and not lab.writes(), lab.writes()
    print("\nEvery incident is repaired, and the second run sent no write.")


def roll(lab):
    lab.reset()
    lab.uninstall(*lab.crds)
    fleet = Fleet(lab, {f"worker-{number + 1}": f"zone-{'abc'[number // 2]}" for number in range(6)}, replicas=6)
    deploy_on(lab, "worker-3", "till", 1, containers=PROBED)
    add_budget(lab, "till", minAvailable=1)
    print("\nSix workers in three zones need new firmware. The Deployment till has one replica, and a budget of one.")
    foreseen = show(lab, "Forecast", "forecast", fleet.hosts, "5-forecast")
    assert foreseen.faults() == {("forecast-blocked", "till")}, foreseen.faults()
    variables = fleet.variables(nodes=",".join(fleet.machines), reboot=True, allow="reboot,surge", max_unavailable=2)
    show(lab, "Maintain", "maintain", fleet.hosts, "6-maintain", **variables)
    assert fleet.times_worked() == fleet.reboots() == dict.fromkeys(fleet.machines, 1) and not fleet.marks()
    assert fleet.lows.fewest_ready == 5
    print(f"\nEach worker was rebooted once, within the budgets.\nReports: {REPORTS.relative_to(CHECKOUT)}/")


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    shutil.rmtree(REPORTS, ignore_errors=True)
    print("Starting a real control plane on loopback. Kubelets and OpenShift's operators are stand-ins.", flush=True)
    try:
        with Lab() as lab:
            run(lab)
            roll(lab)
    except KeyboardInterrupt:
        sys.exit("Stopped, and the lab with it.")


if __name__ == "__main__":
    main()
