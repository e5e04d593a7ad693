---
- name: See what kind of machine this is
  ansible.builtin.setup:
    gather_subset: [min]

- name: See whether it runs the control plane
  ansible.builtin.stat:
    path: /etc/kubernetes/manifests/kube-apiserver.yaml
  register: api_server

- name: Upgrade kubeadm, the node's configuration and the kubelet, in that order
  vars:
    architecture: "{{ {'x86_64': 'amd64', 'aarch64': 'arm64'}[ansible_facts.architecture] }}"
    release: "{{ kubernetes_releases | default('https://dl.k8s.io/release') }}/v{{ kubernetes_version }}"
    step: "{{ 'apply --yes v' ~ kubernetes_version if api_server.stat.exists else 'node' }}"
  block:
    - name: Install kubeadm
      ansible.builtin.get_url:
        url: "{{ release }}/bin/linux/{{ architecture }}/kubeadm"
        checksum: "sha256:{{ release }}/bin/linux/{{ architecture }}/kubeadm.sha256"
        dest: /usr/bin/kubeadm
        mode: "0755"

    - name: Let kubeadm upgrade the node
      ansible.builtin.command: kubeadm upgrade {{ step }} {{ kubeadm_options | default('') }}
      changed_when: true

    - name: Install the kubelet
      ansible.builtin.get_url:
        url: "{{ release }}/bin/linux/{{ architecture }}/kubelet"
        checksum: "sha256:{{ release }}/bin/linux/{{ architecture }}/kubelet.sha256"
        dest: /usr/bin/kubelet
        mode: "0755"

- name: Restart the kubelet
  ansible.builtin.systemd_service:
    name: kubelet
    state: restarted
    daemon_reload: true
