---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nodecare-drift
  namespace: nodecare
spec:
  schedule: "17 3 * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      template:
        spec:
          serviceAccountName: diagnose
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
                - nodecare.core.diagnose
                - --extra-vars=@/etc/nodecare/desired-state.yml
                - --extra-vars=nodecare_fail_on=drift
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
