# A batch in eight shards as an Indexed Job (Kubernetes 1.29 or later), and the job that then writes
# the gallery. Name your image, and a ReadWriteMany claim that holds models/.
#   kubectl apply -f kubernetes.yaml
#   until kubectl get job/voxshot-shards -o jsonpath='{.status.conditions[*].type}' |
#       grep -qwE 'Complete|Failed'; do sleep 10; done
#   kubectl patch job/voxshot-gallery -p '{"spec": {"suspend": false}}'
# One bad model marks the shards' job as Failed, once all else is rendered: so wait for either end.
# For a map, put "tiles" and a world in place of "batch" and the folder, in both jobs.
apiVersion: batch/v1
kind: Job
metadata:
  name: voxshot-shards
spec:
  completionMode: Indexed
  completions: 8 # the same as in --shard below
  parallelism: 8
  backoffLimitPerIndex: 3 # a pod that was killed goes on where it stopped
  podFailurePolicy:
    rules:
      # Bad items or a wrong flag would fail again. The gallery's job lists the items.
      - action: FailIndex
        onExitCodes: {operator: In, values: [1, 2]}
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001}
      containers:
        - name: voxshot
          image: voxshot
          workingDir: /library
          args: [batch, models, -o, thumbnails, --shard, "$(SHARD)/8"]
          env:
            - name: SHARD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.annotations['batch.kubernetes.io/job-completion-index']
          resources:
            limits: {cpu: "4", memory: 4Gi} # voxshot takes its workers and its budget from these
          volumeMounts:
            - {name: library, mountPath: /library}
      volumes:
        - name: library
          persistentVolumeClaim: {claimName: library}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: voxshot-gallery
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001}
      containers:
        - name: voxshot
          image: voxshot
          workingDir: /library
          args: [batch, models, -o, thumbnails]
          resources:
            limits: {cpu: "4", memory: 4Gi}
          volumeMounts:
            - {name: library, mountPath: /library}
      volumes:
        - name: library
          persistentVolumeClaim: {claimName: library}
