# Every field is optional. This gives the isolated namespace "solo-default", a kubeconfig,
# and access for the groups tenantry:solo:admins and tenantry:solo:viewers.
apiVersion: tenantry.io/v1alpha1
kind: Tenant
metadata:
  name: solo
