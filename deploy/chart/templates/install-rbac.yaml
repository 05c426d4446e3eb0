{{ include "tenantry.account" (dict "component" "install") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tenantry-install
  {{- include "tenantry.labels" "install" | nindent 2 }}
rules:
  # The installation's id comes from this namespace's UID.
  - { apiGroups: [""], resources: [namespaces], resourceNames: [kube-system], verbs: [get] }
  - { apiGroups: [""], resources: [namespaces], resourceNames: [tenantry-system], verbs: [patch] }
  # Helm never upgrades a CRD, so this Job does.
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: [tenants.tenantry.io, clusters.tenantry.io, datastores.tenantry.io, backupstores.tenantry.io, tenantroles.tenantry.io, tenantclasses.tenantry.io, namespaceclaims.tenantry.io, hooks.tenantry.io, approvalpolicies.tenantry.io, approvalrequests.tenantry.io]
    verbs: [create, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingadmissionpolicies, validatingadmissionpolicybindings]
    resourceNames:
      - tenant-spec.tenantry.io
      - cluster-spec.tenantry.io
      - datastore-spec.tenantry.io
      - role-spec.tenantry.io
      - tenant-protection.tenantry.io
      - tenant-actor.tenantry.io
      - claims.tenantry.io
      - claim-deletion.tenantry.io
      - managed-objects.tenantry.io
      - namespace-marks.tenantry.io
      - isolation.tenantry.io
      - suspension.tenantry.io
      - tenant-authority.tenantry.io
      - claim-authority.tenantry.io
      - owner-authority.tenantry.io
      - access-ended.tenantry.io
      - released-bindings.tenantry.io
      - amounts.tenantry.io
      - allowed-pods.tenantry.io
      - allowed-volumes.tenantry.io
      - allowed-services.tenantry.io
      - allowed-ingresses.tenantry.io
      - allowed-routes.tenantry.io
      - allowed-gateways.tenantry.io
      - external-ips.tenantry.io
      - nodes.tenantry.io
      - node-bindings.tenantry.io
      - volume-reuse.tenantry.io
      - managed-resources.tenantry.io
      - tenantclass-spec.tenantry.io
      - class-authority.tenantry.io
      - class-deletion.tenantry.io
      - class-locks.tenantry.io
      - temporary-access.tenantry.io
      - hook-spec.tenantry.io
      - hook-cycles.tenantry.io
      - approvalpolicy-spec.tenantry.io
      - approval-tenants.tenantry.io
      - approval-claims.tenantry.io
      - approval-requests.tenantry.io
      - approval-decisions.tenantry.io
    verbs: [create, patch]
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    resourceNames: [quota.tenantry.io]
    verbs: [get, create, patch, delete]
  # A dry run of "create" shows that the policies are in force.
  - { apiGroups: [tenantry.io], resources: [tenants], verbs: [list, create] }
  - { apiGroups: [tenantry.io], resources: [datastores, backupstores, tenantroles, namespaceclaims, approvalrequests], verbs: [list] }
  # Whoever installs a policy must be able to read its parameters.
  - { apiGroups: [tenantry.io], resources: [tenantclasses, hooks, approvalpolicies], verbs: [get, list] }
  - { apiGroups: [tenantry.io], resources: [clusters], verbs: [get, list, create, update] }
  # Broad: an aggregated role such as tenantry:owner needs "escalate", and creating can't be limited by name.
  - { apiGroups: [rbac.authorization.k8s.io], resources: [clusterroles], verbs: [get, create, escalate] }
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles]
    resourceNames: ["tenantry:owner", "tenantry:owner:base", "tenantry:claimant", "tenantry:viewer", "tenantry:operator"]
    verbs: [update]
  {{- if eq .Values.credentials.issuer "CertificateSigningRequest" }}
  {{- include "tenantry.signingRules" . | nindent 2 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "tenantry.metadata" "install" }}
rules:
  - { apiGroups: [""], resources: [configmaps], verbs: [get, create] }
  - { apiGroups: [""], resources: [configmaps], resourceNames: [installation], verbs: [patch] }
  - { apiGroups: [""], resources: [secrets], resourceNames: [webhook], verbs: [create, patch] }
  # Removes its copy of a client CA that is no longer used.
  - { apiGroups: [""], resources: [secrets], verbs: [get, delete] }
  {{- if eq .Values.credentials.issuer "ClientCA" }}
  - { apiGroups: [""], resources: [secrets], verbs: [create, patch] }
  {{- else if eq .Values.credentials.issuer "ServiceAccountToken" }}
  - { apiGroups: [""], resources: [serviceaccounts], verbs: [create, delete] }
  - { apiGroups: [""], resources: [serviceaccounts/token], verbs: [create] }
  {{- end }}
