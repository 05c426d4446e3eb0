# Gives each tenant with the label registry=managed a project, by a workflow that registry-worker.js runs.
apiVersion: tenantry.io/v1alpha1
kind: Hook
metadata:
  name: registry
spec:
  selector:
    matchLabels: { registry: managed }
  workflow:
    type: registryProject
    taskQueue: registry
