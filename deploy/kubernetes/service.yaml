apiVersion: apps/v1
kind: Deployment
metadata:
  name: voxshot
spec:
  replicas: 2
  selector:
    matchLabels: {app: voxshot}
  template:
    metadata:
      labels: {app: voxshot}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      automountServiceAccountToken: false
      # It would set variables such as VOXSHOT_PORT, in the program's own name space.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 75
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: voxshot
          image: voxshot
          args: [serve]
          env:
            - {name: VOXSHOT_LISTEN, value: "0.0.0.0:8080"}
            - {name: VOXSHOT_DATA, value: /data}
            - name: VOXSHOT_TOKEN
              valueFrom:
                secretKeyRef: {name: voxshot, key: token}
          ports:
            - {name: http, containerPort: 8080}
          # --workers and --max-memory follow these limits.
          resources:
            limits: {cpu: "2", memory: 2Gi}
          livenessProbe:
            httpGet: {path: /healthz, port: http}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
          # Time for the cluster to stop sending requests before new ones are refused.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: worlds, mountPath: /data}
      volumes:
        - name: worlds
          persistentVolumeClaim: {claimName: voxshot-worlds}
---
apiVersion: v1
kind: Service
metadata:
  name: voxshot
spec:
  selector: {app: voxshot}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: voxshot-worlds
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 25Gi}
