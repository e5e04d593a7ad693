---
# The reboot may cut the connection before the reply is out, so only the Node says whether it worked.
- name: Reboot, unless that has already happened
  nodecare.core.node_restart:
    target: machine
    only_in_boot: "{{ nodecare_job.boot_to_end }}"
    root: "{{ nodecare_job.root }}"
    override: "{{ nodecare_job.override }}"
  ignore_unreachable: true
