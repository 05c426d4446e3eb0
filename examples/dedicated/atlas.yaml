# A tenant with a Kubernetes of its own. It needs a DataStore; "tenantry dev --pods" brings one, and a node for its pods.
apiVersion: tenantry.io/v1alpha1
kind: Tenant
metadata:
  name: atlas
spec:
  controlPlane:
    version: v1.34.3
    replicas: 1
  # The rest applies inside that cluster.
  namespaces:
    - name: web
  access:
    - role: edit
      subjects: [{ kind: Group, name: atlas-devs }]
  quota:
    hard: { pods: 20 }
