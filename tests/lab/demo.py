"""`make demo`: stages every incident in the lab, then diagnoses, repairs and proves the repair."""

import shutil
import signal
import sys

from .incidents import all_incidents, stage_together
from .lab import Lab
from .running import CHECKOUT

REPORTS = CHECKOUT / "build" / "demo"


def show(lab, title, playbook, hosts, report, **variables):
    shown = "".join(f" -e {name}={value}" for name, value in variables.items())
    print(f"\n== {title}\n$ ansible-playbook nodecare.core.{playbook}{shown}", flush=True)
    played = lab.playbook(playbook, hosts=hosts, variables=variables)
    shutil.copytree(played.folder, REPORTS / report, ignore=lambda _, names: [n for n in names if "report" not in n])
    print("\n".join(line for line in played.stderr.splitlines() if line and not line.startswith("Report:")), flush=True)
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
    assert not again.changed and not lab.writes(), lab.writes()
    print(f"\nEvery incident is repaired, and the second run sent no write.\nReports: {REPORTS.relative_to(CHECKOUT)}/")


def main():
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    shutil.rmtree(REPORTS, ignore_errors=True)
    print("Starting a real control plane on loopback. Kubelets and OpenShift's operators are stand-ins.", flush=True)
    try:
        with Lab() as lab:
            run(lab)
    except KeyboardInterrupt:
        sys.exit("Stopped, and the lab with it.")


if __name__ == "__main__":
    main()
