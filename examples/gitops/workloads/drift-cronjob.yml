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
              command:
                - ansible-playbook
                - nodecare.core.diagnose
                - --extra-vars=@/etc/nodecare/desired-state.yml
                - --extra-vars=nodecare_fail_on=drift
              resources:
                requests:
                  cpu: 100m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: state
                  mountPath: /etc/nodecare
          volumes:
            - name: state
              configMap:
                name: nodecare
