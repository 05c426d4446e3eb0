{{- if .Values.api.replicas -}}
# The API writes, and checks access, with its caller's token. Its own account only reads.
{{ include "tenantry.account" (dict "component" "api") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tenantry-api
  {{- include "tenantry.labels" "api" | nindent 2 }}
rules:
  - { apiGroups: [tenantry.io], resources: [tenants, clusters, datastores, backupstores, tenantroles, tenantclasses, namespaceclaims, hooks, approvalpolicies], verbs: [get, list, watch] }
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [namespaceclaims.tenantry.io]
    verbs: [get]
  # The rest is what a plan compares, in namespaces of any name.
  - { apiGroups: [""], resources: [namespaces, limitranges, resourcequotas], verbs: [get, list] }
  - { apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [get, list] }
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings, clusterroles, clusterrolebindings]
    verbs: [get, list]
  {{- if .Values.tenantResources }}
  # Broad: a plan compares copies with their sources, which may be in any namespace.
  - { apiGroups: [""], resources: [secrets, configmaps, serviceaccounts], verbs: [get, list] }
  - { apiGroups: [rbac.authorization.k8s.io], resources: [roles], verbs: [get, list] }
  {{- end }}
  {{- include "tenantry.clusterObjectRules" false | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "tenantry.metadata" "api" }}
rules:
  - { apiGroups: [""], resources: [configmaps], verbs: [get, list] }
  # Broad: it hands out kubeconfigs, whose names RBAC can't match by pattern, so it can read any Secret here.
  - { apiGroups: [""], resources: [secrets, serviceaccounts], verbs: [get] }
{{- end }}
