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
          args: # Not command, which would skip the image's entrypoint.
            - ansible
            - localhost
            - --module-name=nodecare.core.cordon_guard
            - --args=duration=-1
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
      volumes:
        - name: home
          emptyDir: {}
        - name: tmp
          emptyDir: {}
