{{ include "tenantry.account" (dict "component" "worker" "annotations" .Values.worker.serviceAccountAnnotations) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tenantry-worker
  {{- include "tenantry.labels" "worker" | nindent 2 }}
rules:
  # It creates a Tenant, and its roles, to restore one. It deletes a Tenant or a claim whose time is up.
  - { apiGroups: [tenantry.io], resources: [tenants], verbs: [get, list, watch, patch, create, delete] }
  - { apiGroups: [tenantry.io], resources: [namespaceclaims], verbs: [get, list, watch, update, patch, delete] }
  - { apiGroups: [tenantry.io], resources: [approvalrequests], verbs: [get, list, watch, create, delete] }
  - { apiGroups: [tenantry.io], resources: [tenants/status, clusters/status, datastores/status, backupstores/status, tenantroles/status, tenantclasses/status, namespaceclaims/status, hooks/status, approvalpolicies/status, approvalrequests/status], verbs: [update] }
  - { apiGroups: [""], resources: [resourcequotas/status], verbs: [update] }
  # Shows what a quota refused to a controller, where the API server can't reach the webhook; and explains that beside it.
  - { apiGroups: [""], resources: [events], verbs: [list, watch, create] }
  # Which tenant uses which host, and whose data a volume holds.
  - { apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch] }
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gateways, listenersets, httproutes, grpcroutes, tlsroutes]
    verbs: [list, watch]
  - { apiGroups: [""], resources: [persistentvolumes], verbs: [get, watch] }
  - { apiGroups: [tenantry.io], resources: [clusters, datastores, tenantclasses], verbs: [get, list, watch, patch] }
  - { apiGroups: [tenantry.io], resources: [backupstores, hooks, approvalpolicies], verbs: [get, list, watch] }
  # It deletes none, but OpenShift lets only those who may delete an object change its owner references.
  - { apiGroups: [tenantry.io], resources: [tenantroles], verbs: [get, list, watch, patch, create, delete] }
  # Tells the deletion of a tenant, a cluster, a store or a claim from that of its CRD.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [tenants.tenantry.io, clusters.tenantry.io, datastores.tenantry.io, namespaceclaims.tenantry.io]
    verbs: [get]
  # Broad: a tenant's namespaces may have any name, and RBAC can't select by label.
  - apiGroups: [""]
    resources: [namespaces, limitranges, resourcequotas]
    verbs: [get, list, watch, create, update, delete]
  - { apiGroups: [""], resources: [namespaces], verbs: [patch] }
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    verbs: [get, list, watch, create, update, delete]
  # Broad for the same reason.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [rolebindings, clusterroles, clusterrolebindings]
    verbs: [get, list, watch, create, update, delete]
  # Broad: to empty a binding that a finalizer holds, it must be allowed to bind that binding's role. With a list of
  # names here, a member could block a revocation. worker-policies.yaml holds the list instead.
  - { apiGroups: [rbac.authorization.k8s.io], resources: [roles, clusterroles], verbs: [bind] }
  # Broad: even relabelling a ClusterRole, as Retain does, needs this. worker-policies.yaml allows it nothing more.
  - { apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [escalate] }
  # Broad: cluster-scoped objects go with the tenant whose label they carry, and RBAC can't select by label.
  {{- include "tenantry.clusterObjectRules" true | nindent 2 }}
  {{- if .Values.usage }}
  # Broad: it sums up what these request, and a pod's spec may hold a password.
  - { apiGroups: [""], resources: [pods, persistentvolumeclaims], verbs: [list] }
  {{- end }}
  {{- if .Values.tenantResources }}
  # Broad: sources, copies and hooks' outputs may be in any namespace.
  - apiGroups: [""]
    resources: [secrets, configmaps, serviceaccounts]
    verbs: [get, list, watch, create, update, patch, delete]
  # The worker itself holds a tenant's Role to what an owner may do.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles]
    verbs: [get, list, watch, create, update, patch, delete, escalate]
  {{- end }}
  {{- if .Values.controlPlanes }}
  # Broad: each control plane has a namespace of its own, and RBAC can't match names by pattern.
  - apiGroups: [""]
    resources: [services, configmaps, secrets]
    verbs: [get, list, watch, create, update, delete]
  - { apiGroups: [""], resources: [pods], verbs: [list] }
  - { apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, update, delete] }
  - { apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list, watch, create, update] }
  - { apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [list, watch, create, update, delete] }
  - { apiGroups: [gateway.networking.k8s.io], resources: [tlsroutes], verbs: [list, create, update, delete] }
  {{- end }}
  {{- if eq .Values.credentials.issuer "CertificateSigningRequest" }}
  {{- include "tenantry.signingRules" . | nindent 2 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "tenantry.metadata" "worker" }}
rules:
  # Inventories, kubeconfigs, and the identities behind tokens, which outlast a change of issuer.
  - apiGroups: [""]
    resources: [configmaps, secrets, serviceaccounts]
    verbs: [get, list, watch, create, update, delete]
  {{- if eq .Values.credentials.issuer "ServiceAccountToken" }}
  - { apiGroups: [""], resources: [serviceaccounts/token], verbs: [create] }
  {{- end }}
---
# To let the worker delete more cluster-scoped kinds, or keep more kinds of spec.resources,
# make a ClusterRole with the label below. None of the chart's has
# it: if an uninstall removed both, Kubernetes' aggregation could create this one again, and block the next install.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tenantry-worker-cluster-objects
  {{- include "tenantry.labels" "worker" | nindent 2 }}
aggregationRule:
  clusterRoleSelectors:
    - matchLabels: { tenantry.io/aggregate-to-worker: "true" }
---
{{ include "tenantry.binding" (dict "component" "worker" "role" "tenantry-worker-cluster-objects") }}
