---
# Two replicas on different nodes, since the guard's own node gets drained too. They cannot disturb each other.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nodecare-cordon-guard
  namespace: nodecare
spec:
  replicas: 2
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: nodecare-cordon-guard
  template:
    metadata:
      labels: *labels
    spec:
      serviceAccountName: remediate
      restartPolicy: Always
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: *labels
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: nodecare
          image: nodecare
          command:
            - ansible
            - localhost
            - --module-name=nodecare.core.cordon_guard
            - --args=duration=-1
          resources:
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
