# An operator to sign in to the console as. k3s applies this file when it starts.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: console
  namespace: kube-system
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: tenantry-console
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: tenantry:operator
subjects:
  - kind: ServiceAccount
    name: console
    namespace: kube-system
