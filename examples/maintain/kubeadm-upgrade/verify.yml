---
- name: Find the running kubelet
  ansible.builtin.systemd_service:
    name: kubelet
  register: kubelet_unit

- name: Check that it has the new version
  ansible.builtin.command: /proc/{{ kubelet_unit.status.MainPID }}/exe --version
  register: running_kubelet
  changed_when: false
  failed_when: running_kubelet.stdout != "Kubernetes v" ~ kubernetes_version
