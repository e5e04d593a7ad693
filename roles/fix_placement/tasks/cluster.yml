---
# Labels come first, since a placement that no node satisfies is refused.
- name: Label each infra node
  nodecare.core.node_labels:
    name: "{{ item.name }}"
    labels: "{{ item.labels }}"
    override: "{{ nodecare_run.override }}"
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
    planned_labels: "{{ nodecare_steps.node_labels | default([]) }}"
    override: "{{ nodecare_run.override }}"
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
    planned_labels: "{{ nodecare_steps.node_labels | default([]) }}"
    override: "{{ nodecare_run.override }}"
  loop: "{{ nodecare_steps.hco_placement | default([]) }}"
  loop_control:
    label: "{{ item.state }}"

# One task for all of them, so that a pod that is not replaced stops the rest.
- name: Move the pods that are on the wrong node
  nodecare.core.pod_eviction:
    namespace: "{{ nodecare_steps.evict[0].namespace }}"
    name: "{{ nodecare_steps.evict | map(attribute='name') | list }}"
    uid: "{{ nodecare_steps.evict | map(attribute='uid') | list }}"
    override: "{{ nodecare_run.override }}"
  when: nodecare_steps.evict is defined
