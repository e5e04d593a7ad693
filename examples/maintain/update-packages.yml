---
# ansible-playbook nodecare.core.maintain -i hosts --limit workers -e nodecare_campaign=patches-2027-01 \
#   -e nodecare_tasks=update-packages.yml -e nodecare_allow=reboot
# Leave nodecare_reboot out: a value from -e would outrank the one that is set here.
- name: Update all packages
  become: true
  ansible.builtin.dnf:
    name: "*"
    state: latest
    update_only: true

- name: Ask whether the running kernel or a core library is out of date
  become: true
  ansible.builtin.command: dnf needs-restarting --reboothint
  register: restart_hint
  changed_when: false
  failed_when: restart_hint.rc not in [0, 1]

- name: Reboot only if so
  ansible.builtin.set_fact:
    nodecare_reboot: "{{ restart_hint.rc == 1 }}"
