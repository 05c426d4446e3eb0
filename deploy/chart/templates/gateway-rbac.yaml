{{- if .Values.gateway.tlsSecret -}}
# The gateway reads what is in a namespace as its caller. Its own account only learns who has a role where.
{{ include "tenantry.account" (dict "component" "gateway") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tenantry-gateway
  {{- include "tenantry.labels" "gateway" | nindent 2 }}
rules:
  - { apiGroups: [""], resources: [namespaces], verbs: [get, list, watch] }
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings, clusterroles, clusterrolebindings]
    verbs: [list, watch]
  - { apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [get, list, watch] }
  - { apiGroups: [networking.k8s.io], resources: [ingressclasses], verbs: [get, list, watch] }
  - { apiGroups: [scheduling.k8s.io], resources: [priorityclasses], verbs: [get, list, watch] }
  {{- if .Values.gateway.clientCertificates }}
  # Broad: a client certificate can't be passed on, so the gateway checks it and acts as its holder, whoever that is.
  - { apiGroups: [""], resources: [users, groups, serviceaccounts], verbs: [impersonate] }
  - { apiGroups: [""], resources: [configmaps], resourceNames: [extension-apiserver-authentication], verbs: [get] }
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "tenantry.metadata" "gateway" }}
rules:
  # The installation's id, by which it finds a tenant's history in Temporal.
  - { apiGroups: [""], resources: [configmaps], resourceNames: [installation], verbs: [get] }
{{- end }}
