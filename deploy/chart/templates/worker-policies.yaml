# Narrows the worker's "bind" further than RBAC can: it may empty any binding, but grant only what a tenant can be given.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: worker-bindings.tenantry.io
  {{- include "tenantry.labels" "worker" | nindent 2 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [rbac.authorization.k8s.io]
        apiVersions: ["*"]
        resources: [rolebindings, clusterrolebindings]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: by-the-worker
      expression: request.userInfo.username == 'system:serviceaccount:tenantry-system:tenantry-worker'
    - name: grants
      expression: has(object.subjects) && size(object.subjects) > 0
  variables:
    - name: place
      expression: object.metadata.?namespace.orValue('')
  validations:
    # A Role is for putting a member's binding back when its tenant is restored.
    - expression: >-
        variables.place == ''
        ? object.roleRef.name.startsWith('tenantry:tenant:') || object.roleRef.name.startsWith('tenantry:approver:')
        : object.roleRef.kind == 'Role'
        ? namespaceObject.metadata.?annotations[?'tenantry.io/owner'].hasValue()
        : object.roleRef.name.startsWith('tenantry:role:') || object.roleRef.name in ['tenantry:owner', 'tenantry:claimant', 'admin', 'edit', 'view']
      message: the worker may grant only a tenant's roles
      reason: Forbidden
    - expression: "!(variables.place in ['default', 'tenantry-system'] || variables.place.startsWith('kube-'))"
      message: the worker may grant nothing in a reserved namespace
      reason: Forbidden
---
# Narrows its "escalate": it may write the roles of members, of approvers and of TenantRoles, and mark any other as released.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: worker-roles.tenantry.io
  {{- include "tenantry.labels" "worker" | nindent 2 }}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [rbac.authorization.k8s.io]
        apiVersions: ["*"]
        resources: [clusterroles]
        operations: [CREATE, UPDATE]
  matchConditions:
    - name: by-the-worker
      expression: request.userInfo.username == 'system:serviceaccount:tenantry-system:tenantry-worker'
  variables:
    - name: memberRole
      expression: >-
        object.metadata.name.matches('^tenantry:(tenant|approver):') && !has(object.aggregationRule)
        && object.rules.all(rule, has(rule.resources) && rule.resources.all(resource, rule.verbs.all(verb, verb in {
        'namespaces': ['get', 'list', 'watch'], 'tenants': ['get', 'list', 'watch', 'request'],
        'approvalrequests': ['get', 'list', 'watch', 'create', 'patch'], 'approvalpolicies': ['get', 'approve']
        }[?resource].orValue([]))))
    # These are only ever bound inside a namespace.
    - name: tenantRole
      expression: >-
        object.metadata.name.startsWith('tenantry:role:') && !has(object.aggregationRule)
        && object.metadata.?labels.orValue({}).all(key, !key.matches('(^|/)aggregate-to-'))
    # Another label could aggregate the role into one that the worker may bind.
    - name: released
      expression: >-
        oldObject != null && object.?rules == oldObject.?rules && object.?aggregationRule == oldObject.?aggregationRule
        && object.metadata.?labels.orValue({}).all(key, key == 'tenantry.io/released-from'
        || object.metadata.?labels[?key] == oldObject.metadata.?labels[?key])
  validations:
    - expression: variables.memberRole || variables.tenantRole || variables.released
      message: the worker may grant no more than a TenantRole, or reading tenants and namespaces, or asking and approving, by a role that it writes
      reason: Forbidden
{{- range list "worker-bindings.tenantry.io" "worker-roles.tenantry.io" }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ . }}
  {{- include "tenantry.labels" "worker" | nindent 2 }}
spec:
  policyName: {{ . }}
  validationActions: [Deny]
{{- end }}
