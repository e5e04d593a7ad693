---
# ansible-playbook nodecare.core.maintain -i hosts --limit workers -e nodecare_campaign=firmware-2027-01 \
#   -e nodecare_tasks=update-firmware.yml -e nodecare_reboot=true -e nodecare_allow=reboot
# The inventory gives each node's host a bmc_address, and names the management_host that can reach it.
- name: Stage the firmware for the next boot
  ansible.builtin.command:
    argv: ["{{ firmware_tool | default('stage-firmware') }}", "{{ bmc_address }}", "{{ nodecare_node }}"]
  delegate_to: "{{ management_host }}"
  changed_when: true
