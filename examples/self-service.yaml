# A team that makes its own namespaces, within one budget. Its deletion can be undone for a week.
apiVersion: tenantry.io/v1alpha1
kind: Tenant
metadata:
  name: lab
spec:
  access:
    - role: owner
      subjects: [{ kind: Group, name: lab-leads }]
  selfService:
    maxNamespaces: 5
  quota:
    hard: { requests.cpu: '8', pods: '40' }
  # A quota of CPU refuses a pod that requests none.
  limits: [{ type: Container, defaultRequest: { cpu: 100m } }]
  deletion:
    gracePeriod: 7d
