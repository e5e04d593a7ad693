---
# ansible-playbook nodecare.core.fence_nodes -i hosts -e nodecare_nodes=worker-3 -e nodecare_allow=fence \
#   -e nodecare_tasks=power-off.yml
# The inventory gives each node's host a bmc_address and a bmc_user. ipmitool reads the password from IPMI_PASSWORD.
- name: Cut the power
  ansible.builtin.command:
    argv: [ipmitool, -I, lanplus, -H, "{{ bmc_address }}", -U, "{{ bmc_user }}", -E, chassis, power, "off"]
  changed_when: true

- name: Wait until the machine is off
  ansible.builtin.command:
    argv: [ipmitool, -I, lanplus, -H, "{{ bmc_address }}", -U, "{{ bmc_user }}", -E, chassis, power, status]
  register: power
  changed_when: false
  until: power.stdout is search("is off")
  retries: 12
  delay: 5
