---
# Labels come first, since a placement that no node satisfies is refused.
- name: Label each infra node
  nodecare.core.node_labels:
    name: "{{ item.name }}"
    labels: "{{ item.labels }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.node_labels | default([]) }}"
  loop_control:
    label: "{{ item.name }}"

- name: Place the operators
  nodecare.core.operator_placement:
    node_selector: "{{ item.node_selector | default(omit) }}"
    affinity: "{{ item.affinity | default(omit) }}"
    tolerations: "{{ item.tolerations | default(omit) }}"
    state: "{{ item.state }}"
    namespace: "{{ item.namespace | default(omit) }}"
    components: "{{ item.components | default(omit) }}"
    timeout: "{{ item.timeout | default(omit) }}"
    planned_labels: "{{ item.planned_labels }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.operator_placement | default([]) }}"
  loop_control:
    label: "{{ item.state }}"

- name: Place the components
  nodecare.core.hco_placement:
    infra: "{{ item.infra | default(omit) }}"
    workloads: "{{ item.workloads | default(omit) }}"
    state: "{{ item.state }}"
    namespace: "{{ item.namespace | default(omit) }}"
    components: "{{ item.components | default(omit) }}"
    timeout: "{{ item.timeout | default(omit) }}"
    planned_labels: "{{ item.planned_labels }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.hco_placement | default([]) }}"
  loop_control:
    label: "{{ item.state }}"

# Only now, since the old placement may have needed them.
- name: Remove the labels that have left the desired state
  nodecare.core.node_labels:
    name: "{{ item.name }}"
    labels: "{{ item.labels }}"
    state: absent
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.node_labels_absent | default([]) }}"
  loop_control:
    label: "{{ item.name }}"

- name: Move the pods that are on the wrong node
  nodecare.core.pod_eviction:
    namespace: "{{ item.namespace }}"
    name: "{{ item.name }}"
    uid: "{{ item.uid }}"
    override: "{{ item.own.override }}"
  loop: "{{ nodecare_steps.evict | default([]) }}"
  loop_control:
    label: "{{ item.name }}"
