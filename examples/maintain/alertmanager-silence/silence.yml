---
- name: Silence the node's alerts
  ansible.builtin.uri:
    url: "{{ alertmanager_url }}/api/v2/silences"
    method: POST
    body_format: json
    body:
      matchers:
        - { name: node, value: "{{ nodecare_node }}", isRegex: false }
      startsAt: "{{ now(utc=true, fmt='%Y-%m-%dT%H:%M:%SZ') }}"
      # Nothing runs after kill -9, so the silence also ends by itself.
      endsAt: "{{ '%Y-%m-%dT%H:%M:%SZ' | strftime(now().timestamp() | int + 7200, utc=true) }}"
      createdBy: nodecare
      comment: "{{ nodecare_silence_comment }}"
  delegate_to: localhost
  become: false
