# A tenant with a Kubernetes of its own. It needs stores; "tenantry dev --pods" brings them, and a node for its pods.
apiVersion: tenantry.io/v1alpha1
kind: Tenant
metadata:
  name: atlas
spec:
  controlPlane:
    version: v1.34.3
    replicas: 1
    dataStore: default
    backup: { store: default, schedule: '0 3 * * *' }
  # The rest applies inside that cluster.
  namespaces:
    - name: web
  access:
    - role: edit
      subjects: [{ kind: Group, name: atlas-devs }]
  quota:
    hard: { pods: 20 }
