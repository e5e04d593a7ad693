---
# Argo CD runs this after each sync. If a pool's rollout evicts it, the next attempt picks the rollout up.
apiVersion: batch/v1
kind: Job
metadata:
  name: nodecare-apply
  namespace: nodecare
  annotations:
    argocd.argoproj.io/hook: PostSync
    argocd.argoproj.io/hook-delete-policy: BeforeHookCreation
spec:
  backoffLimit: 2
  template:
    spec:
      serviceAccountName: remediate
      restartPolicy: Never
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: nodecare
          image: nodecare
          args: # Not command, which would skip the image's entrypoint.
            - ansible-playbook
            - nodecare.core.apply
            - --diff
            - --extra-vars=@/etc/nodecare/desired-state.yml
          env:
            - name: HOME
              value: /runner
          resources:
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: home
              mountPath: /runner
            - name: tmp
              mountPath: /tmp
            - name: state
              mountPath: /etc/nodecare
      volumes:
        - name: home
          emptyDir: {}
        - name: tmp
          emptyDir: {}
        - name: state
          configMap:
            name: nodecare
