---
# It looks the silences up, so that it also finds those of an earlier run.
- name: Lift the node's silences
  delegate_to: localhost
  become: false
  block:
    - name: List the silences
      ansible.builtin.uri:
        url: "{{ alertmanager_url }}/api/v2/silences"
      register: silences

    - name: End ours
      ansible.builtin.uri:
        url: "{{ alertmanager_url }}/api/v2/silence/{{ item }}"
        method: DELETE
      loop: "{{ ours | rejectattr('status.state', 'eq', 'expired') | map(attribute='id') | list }}"
      vars:
        ours: "{{ silences.json | selectattr('comment', 'eq', nodecare_silence_comment) }}"
