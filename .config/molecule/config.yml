---
prerun: false # It would leave a copy of the collection in the home folder.
ansible:
  cfg:
    defaults:
      interpreter_python: auto_silent
    connection:
      pipelining: true
  executor:
    backend: ansible-playbook
    args:
      ansible_playbook:
        - --inventory=${MOLECULE_EPHEMERAL_DIRECTORY}/inventory
  playbooks:
    create: ../shared/create.yml
    destroy: ../shared/destroy.yml
scenario:
  test_sequence: [create, prepare, converge, idempotence, verify, destroy]
