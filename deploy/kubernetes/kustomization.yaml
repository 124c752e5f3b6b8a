# Name your image below, then:
#   kubectl create secret generic voxshot --from-literal=token=...
#   kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [service.yaml]
images:
  - {name: voxshot, newName: voxshot, newTag: latest}
