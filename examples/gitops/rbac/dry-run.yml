---
# Opt-in: lets a forecast try each replacement as a dry run. RBAC cannot tell a dry run from a real request,
# so the policy does. It needs Kubernetes 1.30. Do not apply the role without it.
apiVersion: v1
kind: List
items:
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: nodecare-dry-run
    rules:
      - apiGroups: [""]
        resources: [pods]
        verbs: [create]
      - apiGroups: [""]
        resources: [configmaps, replicationcontrollers] # Add secrets to have their existence checked too.
        verbs: [get]
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      name: nodecare-dry-run
    spec:
      failurePolicy: Fail
      matchConstraints:
        resourceRules:
          - apiGroups: [""]
            apiVersions: [v1]
            operations: [CREATE]
            resources: [pods]
      matchConditions:
        - name: nodecare
          expression: >-
            request.userInfo.username in
            ['system:serviceaccount:nodecare:diagnose', 'system:serviceaccount:nodecare:remediate']
      validations:
        # An account with the role nodecare-node-access still creates its debug pods.
        - expression: >-
            request.dryRun ||
            authorizer.group('').resource('pods').subresource('exec').check('create').allowed()
          message: This account may create pods only as a dry run.
  - apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      name: nodecare-dry-run
    spec:
      policyName: nodecare-dry-run
      validationActions: [Deny]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      name: nodecare-dry-run
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: nodecare-dry-run
    subjects:
      - kind: ServiceAccount
        name: diagnose
        namespace: nodecare
      - kind: ServiceAccount
        name: remediate
        namespace: nodecare
