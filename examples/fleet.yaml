# One tenant on every cluster, with a role of its own that follows it. Try it with "tenantry dev --clusters 3".
apiVersion: tenantry.io/v1alpha1
kind: TenantRole
metadata:
  name: fleet-deployer
spec:
  tenant: fleet
  rules:
    - apiGroups: [apps]
      resources: [deployments]
      verbs: [get, list, watch, create, update, patch]
---
apiVersion: tenantry.io/v1alpha1
kind: Tenant
metadata:
  name: fleet
spec:
  placement:
    selector: {} # every Cluster; or matchLabels: { role: member }, or in its place clusters: [local, member-1]
  namespaces:
    - name: fleet-web
  access:
    - role: fleet-deployer
      subjects: [{ kind: Group, name: fleet-ci }]
    - role: view
      subjects: [{ kind: Group, name: fleet-devs }]
  quota:
    hard: { pods: '20' } # in each cluster
