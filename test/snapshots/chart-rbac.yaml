defaults:
  ClusterRole/tenantry-api:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: api
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-api
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
          - clusters
          - datastores
          - backupstores
          - tenantroles
          - tenantclasses
          - namespaceclaims
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - namespaceclaims.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - get
      - apiGroups:
          - ""
        resources:
          - namespaces
          - limitranges
          - resourcequotas
        verbs:
          - get
          - list
      - apiGroups:
          - networking.k8s.io
        resources:
          - networkpolicies
        verbs:
          - get
          - list
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - clusterroles
          - clusterrolebindings
        verbs:
          - get
          - list
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - list
      - apiGroups:
          - apiextensions.k8s.io
        resources:
          - customresourcedefinitions
        verbs:
          - list
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - list
      - apiGroups:
          - flowcontrol.apiserver.k8s.io
        resources:
          - flowschemas
          - prioritylevelconfigurations
        verbs:
          - list
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingressclasses
        verbs:
          - list
      - apiGroups:
          - node.k8s.io
        resources:
          - runtimeclasses
        verbs:
          - list
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - list
      - apiGroups:
          - resource.k8s.io
        resources:
          - deviceclasses
          - resourceslices
        verbs:
          - list
      - apiGroups:
          - scheduling.k8s.io
        resources:
          - priorityclasses
        verbs:
          - list
      - apiGroups:
          - storage.k8s.io
        resources:
          - csidrivers
          - storageclasses
          - volumeattachments
          - volumeattributesclasses
        verbs:
          - list
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs:
          - list
      - apiGroups:
          - apiregistration.k8s.io
        resources:
          - apiservices
        verbs:
          - list
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - list
  ClusterRole/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
    rules:
      - apiGroups:
          - ""
        resourceNames:
          - kube-system
        resources:
          - namespaces
        verbs:
          - get
      - apiGroups:
          - ""
        resourceNames:
          - tenantry-system
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - backupstores.tenantry.io
          - tenantroles.tenantry.io
          - tenantclasses.tenantry.io
          - namespaceclaims.tenantry.io
          - hooks.tenantry.io
          - approvalpolicies.tenantry.io
          - approvalrequests.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - create
          - patch
      - apiGroups:
          - admissionregistration.k8s.io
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
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - create
          - patch
      - apiGroups:
          - admissionregistration.k8s.io
        resourceNames:
          - quota.tenantry.io
        resources:
          - validatingwebhookconfigurations
        verbs:
          - get
          - create
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - list
          - create
      - apiGroups:
          - tenantry.io
        resources:
          - datastores
          - backupstores
          - tenantroles
          - namespaceclaims
          - approvalrequests
        verbs:
          - list
      - apiGroups:
          - tenantry.io
        resources:
          - tenantclasses
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
        verbs:
          - get
          - list
          - create
          - update
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - get
          - create
          - escalate
      - apiGroups:
          - rbac.authorization.k8s.io
        resourceNames:
          - tenantry:owner
          - tenantry:owner:base
          - tenantry:claimant
          - tenantry:viewer
          - tenantry:operator
        resources:
          - clusterroles
        verbs:
          - update
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - get
          - create
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests/approval
        verbs:
          - update
      - apiGroups:
          - certificates.k8s.io
        resourceNames:
          - kubernetes.io/kube-apiserver-client
        resources:
          - signers
        verbs:
          - approve
  ClusterRole/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - namespaceclaims
        verbs:
          - get
          - list
          - watch
          - update
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - approvalrequests
        verbs:
          - get
          - list
          - watch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants/status
          - clusters/status
          - datastores/status
          - backupstores/status
          - tenantroles/status
          - tenantclasses/status
          - namespaceclaims/status
          - hooks/status
          - approvalpolicies/status
          - approvalrequests/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - resourcequotas/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - events
        verbs:
          - list
          - watch
          - create
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingresses
        verbs:
          - list
          - watch
      - apiGroups:
          - gateway.networking.k8s.io
        resources:
          - gateways
          - listenersets
          - httproutes
          - grpcroutes
          - tlsroutes
        verbs:
          - list
          - watch
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - get
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
          - datastores
          - tenantclasses
        verbs:
          - get
          - list
          - watch
          - patch
      - apiGroups:
          - tenantry.io
        resources:
          - backupstores
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - tenantroles
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - namespaceclaims.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - get
      - apiGroups:
          - ""
        resources:
          - namespaces
          - limitranges
          - resourcequotas
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - ""
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - networking.k8s.io
        resources:
          - networkpolicies
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - clusterroles
          - clusterrolebindings
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - roles
          - clusterroles
        verbs:
          - bind
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - escalate
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resources:
          - customresourcedefinitions
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - flowcontrol.apiserver.k8s.io
        resources:
          - flowschemas
          - prioritylevelconfigurations
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingressclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - node.k8s.io
        resources:
          - runtimeclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - resource.k8s.io
        resources:
          - deviceclasses
          - resourceslices
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - scheduling.k8s.io
        resources:
          - priorityclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - storage.k8s.io
        resources:
          - csidrivers
          - storageclasses
          - volumeattachments
          - volumeattributesclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs:
          - list
          - delete
      - apiGroups:
          - apiregistration.k8s.io
        resources:
          - apiservices
        verbs:
          - list
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - list
      - apiGroups:
          - ""
        resources:
          - pods
          - persistentvolumeclaims
        verbs:
          - list
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - get
          - create
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests/approval
        verbs:
          - update
      - apiGroups:
          - certificates.k8s.io
        resourceNames:
          - kubernetes.io/kube-apiserver-client
        resources:
          - signers
        verbs:
          - approve
  ClusterRole/tenantry-worker-cluster-objects:
    aggregationRule:
      clusterRoleSelectors:
        - matchLabels:
            tenantry.io/aggregate-to-worker: "true"
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker-cluster-objects
  ClusterRoleBinding/tenantry-api:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      labels:
        app.kubernetes.io/component: api
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-api
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: tenantry-api
    subjects:
      - kind: ServiceAccount
        name: tenantry-api
        namespace: tenantry-system
  ClusterRoleBinding/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: tenantry-install
    subjects:
      - kind: ServiceAccount
        name: tenantry-install
        namespace: tenantry-system
  ClusterRoleBinding/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: tenantry-worker
    subjects:
      - kind: ServiceAccount
        name: tenantry-worker
        namespace: tenantry-system
  ClusterRoleBinding/tenantry-worker-cluster-objects:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRoleBinding
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker-cluster-objects
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: ClusterRole
      name: tenantry-worker-cluster-objects
    subjects:
      - kind: ServiceAccount
        name: tenantry-worker
        namespace: tenantry-system
  Role/tenantry-system/tenantry-api:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      labels:
        app.kubernetes.io/component: api
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-api
      namespace: tenantry-system
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
        verbs:
          - get
          - list
      - apiGroups:
          - ""
        resources:
          - secrets
          - serviceaccounts
        verbs:
          - get
  Role/tenantry-system/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
      namespace: tenantry-system
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
        verbs:
          - get
          - create
      - apiGroups:
          - ""
        resourceNames:
          - installation
        resources:
          - configmaps
        verbs:
          - patch
      - apiGroups:
          - ""
        resourceNames:
          - webhook
        resources:
          - secrets
        verbs:
          - create
          - patch
      - apiGroups:
          - ""
        resources:
          - secrets
        verbs:
          - get
          - delete
  Role/tenantry-system/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
      namespace: tenantry-system
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
          - secrets
          - serviceaccounts
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
  RoleBinding/tenantry-system/tenantry-api:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      labels:
        app.kubernetes.io/component: api
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-api
      namespace: tenantry-system
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: tenantry-api
    subjects:
      - kind: ServiceAccount
        name: tenantry-api
        namespace: tenantry-system
  RoleBinding/tenantry-system/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
      namespace: tenantry-system
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: tenantry-install
    subjects:
      - kind: ServiceAccount
        name: tenantry-install
        namespace: tenantry-system
  RoleBinding/tenantry-system/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
      namespace: tenantry-system
    roleRef:
      apiGroup: rbac.authorization.k8s.io
      kind: Role
      name: tenantry-worker
    subjects:
      - kind: ServiceAccount
        name: tenantry-worker
        namespace: tenantry-system
  ValidatingAdmissionPolicy/worker-bindings.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: worker-bindings.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: request.userInfo.username == 'system:serviceaccount:tenantry-system:tenantry-worker'
          name: by-the-worker
        - expression: has(object.subjects) && size(object.subjects) > 0
          name: grants
      matchConstraints:
        resourceRules:
          - apiGroups:
              - rbac.authorization.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - rolebindings
              - clusterrolebindings
      validations:
        - expression: "variables.place == '' ? object.roleRef.name.startsWith('tenantry:tenant:') || object.roleRef.name.startsWith('tenantry:approver:') : object.roleRef.kind == 'Role' ? namespaceObject.metadata.?annotations[?'tenantry.io/owner'].hasValue() : object.roleRef.name.startsWith('tenantry:role:') || object.roleRef.name in ['tenantry:owner', 'tenantry:claimant', 'admin', 'edit', 'view']"
          message: the worker may grant only a tenant's roles
          reason: Forbidden
        - expression: "!(variables.place in ['default', 'tenantry-system'] || variables.place.startsWith('kube-'))"
          message: the worker may grant nothing in a reserved namespace
          reason: Forbidden
      variables:
        - expression: object.metadata.?namespace.orValue('')
          name: place
  ValidatingAdmissionPolicy/worker-roles.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: worker-roles.tenantry.io
    spec:
      failurePolicy: Fail
      matchConditions:
        - expression: request.userInfo.username == 'system:serviceaccount:tenantry-system:tenantry-worker'
          name: by-the-worker
      matchConstraints:
        resourceRules:
          - apiGroups:
              - rbac.authorization.k8s.io
            apiVersions:
              - "*"
            operations:
              - CREATE
              - UPDATE
            resources:
              - clusterroles
      validations:
        - expression: variables.memberRole || variables.tenantRole || variables.released
          message: the worker may grant no more than a TenantRole, or reading tenants and namespaces, or asking and approving, by a role that it writes
          reason: Forbidden
      variables:
        - expression: "object.metadata.name.matches('^tenantry:(tenant|approver):') && !has(object.aggregationRule) && object.rules.all(rule, has(rule.resources) && rule.resources.all(resource, rule.verbs.all(verb, verb in { 'namespaces': ['get', 'list', 'watch'], 'tenants': ['get', 'list', 'watch', 'request'], 'approvalrequests': ['get', 'list', 'watch', 'create', 'patch'], 'approvalpolicies': ['get', 'approve'] }[?resource].orValue([]))))"
          name: memberRole
        - expression: object.metadata.name.startsWith('tenantry:role:') && !has(object.aggregationRule) && object.metadata.?labels.orValue({}).all(key, !key.matches('(^|/)aggregate-to-'))
          name: tenantRole
        - expression: oldObject != null && object.?rules == oldObject.?rules && object.?aggregationRule == oldObject.?aggregationRule && object.metadata.?labels.orValue({}).all(key, key == 'tenantry.io/released-from' || object.metadata.?labels[?key] == oldObject.metadata.?labels[?key])
          name: released
  ValidatingAdmissionPolicyBinding/worker-bindings.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: worker-bindings.tenantry.io
    spec:
      policyName: worker-bindings.tenantry.io
      validationActions:
        - Deny
  ValidatingAdmissionPolicyBinding/worker-roles.tenantry.io:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: worker-roles.tenantry.io
    spec:
      policyName: worker-roles.tenantry.io
      validationActions:
        - Deny
with api.replicas=0:
  ClusterRole/tenantry-api: absent
  ClusterRoleBinding/tenantry-api: absent
  Role/tenantry-system/tenantry-api: absent
  RoleBinding/tenantry-system/tenantry-api: absent
with controlPlanes=true:
  ClusterRole/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - namespaceclaims
        verbs:
          - get
          - list
          - watch
          - update
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - approvalrequests
        verbs:
          - get
          - list
          - watch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants/status
          - clusters/status
          - datastores/status
          - backupstores/status
          - tenantroles/status
          - tenantclasses/status
          - namespaceclaims/status
          - hooks/status
          - approvalpolicies/status
          - approvalrequests/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - resourcequotas/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - events
        verbs:
          - list
          - watch
          - create
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingresses
        verbs:
          - list
          - watch
      - apiGroups:
          - gateway.networking.k8s.io
        resources:
          - gateways
          - listenersets
          - httproutes
          - grpcroutes
          - tlsroutes
        verbs:
          - list
          - watch
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - get
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
          - datastores
          - tenantclasses
        verbs:
          - get
          - list
          - watch
          - patch
      - apiGroups:
          - tenantry.io
        resources:
          - backupstores
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - tenantroles
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - namespaceclaims.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - get
      - apiGroups:
          - ""
        resources:
          - namespaces
          - limitranges
          - resourcequotas
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - ""
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - networking.k8s.io
        resources:
          - networkpolicies
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - clusterroles
          - clusterrolebindings
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - roles
          - clusterroles
        verbs:
          - bind
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - escalate
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resources:
          - customresourcedefinitions
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - flowcontrol.apiserver.k8s.io
        resources:
          - flowschemas
          - prioritylevelconfigurations
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingressclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - node.k8s.io
        resources:
          - runtimeclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - resource.k8s.io
        resources:
          - deviceclasses
          - resourceslices
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - scheduling.k8s.io
        resources:
          - priorityclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - storage.k8s.io
        resources:
          - csidrivers
          - storageclasses
          - volumeattachments
          - volumeattributesclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs:
          - list
          - delete
      - apiGroups:
          - apiregistration.k8s.io
        resources:
          - apiservices
        verbs:
          - list
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - list
      - apiGroups:
          - ""
        resources:
          - pods
          - persistentvolumeclaims
        verbs:
          - list
      - apiGroups:
          - ""
        resources:
          - services
          - configmaps
          - secrets
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - ""
        resources:
          - pods
        verbs:
          - list
      - apiGroups:
          - apps
        resources:
          - deployments
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - policy
        resources:
          - poddisruptionbudgets
        verbs:
          - list
          - watch
          - create
          - update
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingresses
        verbs:
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - gateway.networking.k8s.io
        resources:
          - tlsroutes
        verbs:
          - list
          - create
          - update
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - get
          - create
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests/approval
        verbs:
          - update
      - apiGroups:
          - certificates.k8s.io
        resourceNames:
          - kubernetes.io/kube-apiserver-client
        resources:
          - signers
        verbs:
          - approve
with credentials.issuer=ClientCA,credentials.clientCASecret=ca:
  ClusterRole/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
    rules:
      - apiGroups:
          - ""
        resourceNames:
          - kube-system
        resources:
          - namespaces
        verbs:
          - get
      - apiGroups:
          - ""
        resourceNames:
          - tenantry-system
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - backupstores.tenantry.io
          - tenantroles.tenantry.io
          - tenantclasses.tenantry.io
          - namespaceclaims.tenantry.io
          - hooks.tenantry.io
          - approvalpolicies.tenantry.io
          - approvalrequests.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - create
          - patch
      - apiGroups:
          - admissionregistration.k8s.io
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
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - create
          - patch
      - apiGroups:
          - admissionregistration.k8s.io
        resourceNames:
          - quota.tenantry.io
        resources:
          - validatingwebhookconfigurations
        verbs:
          - get
          - create
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - list
          - create
      - apiGroups:
          - tenantry.io
        resources:
          - datastores
          - backupstores
          - tenantroles
          - namespaceclaims
          - approvalrequests
        verbs:
          - list
      - apiGroups:
          - tenantry.io
        resources:
          - tenantclasses
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
        verbs:
          - get
          - list
          - create
          - update
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - get
          - create
          - escalate
      - apiGroups:
          - rbac.authorization.k8s.io
        resourceNames:
          - tenantry:owner
          - tenantry:owner:base
          - tenantry:claimant
          - tenantry:viewer
          - tenantry:operator
        resources:
          - clusterroles
        verbs:
          - update
  ClusterRole/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - namespaceclaims
        verbs:
          - get
          - list
          - watch
          - update
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - approvalrequests
        verbs:
          - get
          - list
          - watch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants/status
          - clusters/status
          - datastores/status
          - backupstores/status
          - tenantroles/status
          - tenantclasses/status
          - namespaceclaims/status
          - hooks/status
          - approvalpolicies/status
          - approvalrequests/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - resourcequotas/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - events
        verbs:
          - list
          - watch
          - create
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingresses
        verbs:
          - list
          - watch
      - apiGroups:
          - gateway.networking.k8s.io
        resources:
          - gateways
          - listenersets
          - httproutes
          - grpcroutes
          - tlsroutes
        verbs:
          - list
          - watch
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - get
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
          - datastores
          - tenantclasses
        verbs:
          - get
          - list
          - watch
          - patch
      - apiGroups:
          - tenantry.io
        resources:
          - backupstores
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - tenantroles
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - namespaceclaims.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - get
      - apiGroups:
          - ""
        resources:
          - namespaces
          - limitranges
          - resourcequotas
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - ""
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - networking.k8s.io
        resources:
          - networkpolicies
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - clusterroles
          - clusterrolebindings
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - roles
          - clusterroles
        verbs:
          - bind
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - escalate
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resources:
          - customresourcedefinitions
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - flowcontrol.apiserver.k8s.io
        resources:
          - flowschemas
          - prioritylevelconfigurations
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingressclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - node.k8s.io
        resources:
          - runtimeclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - resource.k8s.io
        resources:
          - deviceclasses
          - resourceslices
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - scheduling.k8s.io
        resources:
          - priorityclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - storage.k8s.io
        resources:
          - csidrivers
          - storageclasses
          - volumeattachments
          - volumeattributesclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs:
          - list
          - delete
      - apiGroups:
          - apiregistration.k8s.io
        resources:
          - apiservices
        verbs:
          - list
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - list
      - apiGroups:
          - ""
        resources:
          - pods
          - persistentvolumeclaims
        verbs:
          - list
  Role/tenantry-system/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
      namespace: tenantry-system
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
        verbs:
          - get
          - create
      - apiGroups:
          - ""
        resourceNames:
          - installation
        resources:
          - configmaps
        verbs:
          - patch
      - apiGroups:
          - ""
        resourceNames:
          - webhook
        resources:
          - secrets
        verbs:
          - create
          - patch
      - apiGroups:
          - ""
        resources:
          - secrets
        verbs:
          - get
          - delete
      - apiGroups:
          - ""
        resources:
          - secrets
        verbs:
          - create
          - patch
with credentials.issuer=ServiceAccountToken:
  ClusterRole/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
    rules:
      - apiGroups:
          - ""
        resourceNames:
          - kube-system
        resources:
          - namespaces
        verbs:
          - get
      - apiGroups:
          - ""
        resourceNames:
          - tenantry-system
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - backupstores.tenantry.io
          - tenantroles.tenantry.io
          - tenantclasses.tenantry.io
          - namespaceclaims.tenantry.io
          - hooks.tenantry.io
          - approvalpolicies.tenantry.io
          - approvalrequests.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - create
          - patch
      - apiGroups:
          - admissionregistration.k8s.io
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
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - create
          - patch
      - apiGroups:
          - admissionregistration.k8s.io
        resourceNames:
          - quota.tenantry.io
        resources:
          - validatingwebhookconfigurations
        verbs:
          - get
          - create
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - list
          - create
      - apiGroups:
          - tenantry.io
        resources:
          - datastores
          - backupstores
          - tenantroles
          - namespaceclaims
          - approvalrequests
        verbs:
          - list
      - apiGroups:
          - tenantry.io
        resources:
          - tenantclasses
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
        verbs:
          - get
          - list
          - create
          - update
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - get
          - create
          - escalate
      - apiGroups:
          - rbac.authorization.k8s.io
        resourceNames:
          - tenantry:owner
          - tenantry:owner:base
          - tenantry:claimant
          - tenantry:viewer
          - tenantry:operator
        resources:
          - clusterroles
        verbs:
          - update
  ClusterRole/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - namespaceclaims
        verbs:
          - get
          - list
          - watch
          - update
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - approvalrequests
        verbs:
          - get
          - list
          - watch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants/status
          - clusters/status
          - datastores/status
          - backupstores/status
          - tenantroles/status
          - tenantclasses/status
          - namespaceclaims/status
          - hooks/status
          - approvalpolicies/status
          - approvalrequests/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - resourcequotas/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - events
        verbs:
          - list
          - watch
          - create
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingresses
        verbs:
          - list
          - watch
      - apiGroups:
          - gateway.networking.k8s.io
        resources:
          - gateways
          - listenersets
          - httproutes
          - grpcroutes
          - tlsroutes
        verbs:
          - list
          - watch
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - get
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
          - datastores
          - tenantclasses
        verbs:
          - get
          - list
          - watch
          - patch
      - apiGroups:
          - tenantry.io
        resources:
          - backupstores
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - tenantroles
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - namespaceclaims.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - get
      - apiGroups:
          - ""
        resources:
          - namespaces
          - limitranges
          - resourcequotas
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - ""
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - networking.k8s.io
        resources:
          - networkpolicies
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - clusterroles
          - clusterrolebindings
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - roles
          - clusterroles
        verbs:
          - bind
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - escalate
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resources:
          - customresourcedefinitions
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - flowcontrol.apiserver.k8s.io
        resources:
          - flowschemas
          - prioritylevelconfigurations
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingressclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - node.k8s.io
        resources:
          - runtimeclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - resource.k8s.io
        resources:
          - deviceclasses
          - resourceslices
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - scheduling.k8s.io
        resources:
          - priorityclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - storage.k8s.io
        resources:
          - csidrivers
          - storageclasses
          - volumeattachments
          - volumeattributesclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs:
          - list
          - delete
      - apiGroups:
          - apiregistration.k8s.io
        resources:
          - apiservices
        verbs:
          - list
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - list
      - apiGroups:
          - ""
        resources:
          - pods
          - persistentvolumeclaims
        verbs:
          - list
  Role/tenantry-system/tenantry-install:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      labels:
        app.kubernetes.io/component: install
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-install
      namespace: tenantry-system
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
        verbs:
          - get
          - create
      - apiGroups:
          - ""
        resourceNames:
          - installation
        resources:
          - configmaps
        verbs:
          - patch
      - apiGroups:
          - ""
        resourceNames:
          - webhook
        resources:
          - secrets
        verbs:
          - create
          - patch
      - apiGroups:
          - ""
        resources:
          - secrets
        verbs:
          - get
          - delete
      - apiGroups:
          - ""
        resources:
          - serviceaccounts
        verbs:
          - create
          - delete
      - apiGroups:
          - ""
        resources:
          - serviceaccounts/token
        verbs:
          - create
  Role/tenantry-system/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
      namespace: tenantry-system
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
          - secrets
          - serviceaccounts
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - ""
        resources:
          - serviceaccounts/token
        verbs:
          - create
with tenantResources=true:
  ClusterRole/tenantry-api:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: api
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-api
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
          - clusters
          - datastores
          - backupstores
          - tenantroles
          - tenantclasses
          - namespaceclaims
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - namespaceclaims.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - get
      - apiGroups:
          - ""
        resources:
          - namespaces
          - limitranges
          - resourcequotas
        verbs:
          - get
          - list
      - apiGroups:
          - networking.k8s.io
        resources:
          - networkpolicies
        verbs:
          - get
          - list
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - clusterroles
          - clusterrolebindings
        verbs:
          - get
          - list
      - apiGroups:
          - ""
        resources:
          - secrets
          - configmaps
          - serviceaccounts
        verbs:
          - get
          - list
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - roles
        verbs:
          - get
          - list
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - list
      - apiGroups:
          - apiextensions.k8s.io
        resources:
          - customresourcedefinitions
        verbs:
          - list
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - list
      - apiGroups:
          - flowcontrol.apiserver.k8s.io
        resources:
          - flowschemas
          - prioritylevelconfigurations
        verbs:
          - list
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingressclasses
        verbs:
          - list
      - apiGroups:
          - node.k8s.io
        resources:
          - runtimeclasses
        verbs:
          - list
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - list
      - apiGroups:
          - resource.k8s.io
        resources:
          - deviceclasses
          - resourceslices
        verbs:
          - list
      - apiGroups:
          - scheduling.k8s.io
        resources:
          - priorityclasses
        verbs:
          - list
      - apiGroups:
          - storage.k8s.io
        resources:
          - csidrivers
          - storageclasses
          - volumeattachments
          - volumeattributesclasses
        verbs:
          - list
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs:
          - list
      - apiGroups:
          - apiregistration.k8s.io
        resources:
          - apiservices
        verbs:
          - list
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - list
  ClusterRole/tenantry-worker:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        app.kubernetes.io/component: worker
        app.kubernetes.io/name: tenantry
        tenantry.io/installation: "true"
      name: tenantry-worker
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - namespaceclaims
        verbs:
          - get
          - list
          - watch
          - update
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - approvalrequests
        verbs:
          - get
          - list
          - watch
          - create
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants/status
          - clusters/status
          - datastores/status
          - backupstores/status
          - tenantroles/status
          - tenantclasses/status
          - namespaceclaims/status
          - hooks/status
          - approvalpolicies/status
          - approvalrequests/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - resourcequotas/status
        verbs:
          - update
      - apiGroups:
          - ""
        resources:
          - events
        verbs:
          - list
          - watch
          - create
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingresses
        verbs:
          - list
          - watch
      - apiGroups:
          - gateway.networking.k8s.io
        resources:
          - gateways
          - listenersets
          - httproutes
          - grpcroutes
          - tlsroutes
        verbs:
          - list
          - watch
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - get
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - clusters
          - datastores
          - tenantclasses
        verbs:
          - get
          - list
          - watch
          - patch
      - apiGroups:
          - tenantry.io
        resources:
          - backupstores
          - hooks
          - approvalpolicies
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - tenantry.io
        resources:
          - tenantroles
        verbs:
          - get
          - list
          - watch
          - patch
          - create
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resourceNames:
          - tenants.tenantry.io
          - clusters.tenantry.io
          - datastores.tenantry.io
          - namespaceclaims.tenantry.io
        resources:
          - customresourcedefinitions
        verbs:
          - get
      - apiGroups:
          - ""
        resources:
          - namespaces
          - limitranges
          - resourcequotas
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - ""
        resources:
          - namespaces
        verbs:
          - patch
      - apiGroups:
          - networking.k8s.io
        resources:
          - networkpolicies
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - clusterroles
          - clusterrolebindings
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - roles
          - clusterroles
        verbs:
          - bind
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - escalate
      - apiGroups:
          - ""
        resources:
          - persistentvolumes
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - apiextensions.k8s.io
        resources:
          - customresourcedefinitions
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - flowcontrol.apiserver.k8s.io
        resources:
          - flowschemas
          - prioritylevelconfigurations
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingressclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - node.k8s.io
        resources:
          - runtimeclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - clusterroles
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - resource.k8s.io
        resources:
          - deviceclasses
          - resourceslices
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - scheduling.k8s.io
        resources:
          - priorityclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - storage.k8s.io
        resources:
          - csidrivers
          - storageclasses
          - volumeattachments
          - volumeattributesclasses
        verbs:
          - list
          - patch
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
        verbs:
          - list
          - delete
      - apiGroups:
          - apiregistration.k8s.io
        resources:
          - apiservices
        verbs:
          - list
          - delete
      - apiGroups:
          - admissionregistration.k8s.io
        resources:
          - validatingadmissionpolicies
          - validatingadmissionpolicybindings
        verbs:
          - list
      - apiGroups:
          - ""
        resources:
          - pods
          - persistentvolumeclaims
        verbs:
          - list
      - apiGroups:
          - ""
        resources:
          - secrets
          - configmaps
          - serviceaccounts
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - roles
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - escalate
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests
        verbs:
          - get
          - create
          - delete
      - apiGroups:
          - certificates.k8s.io
        resources:
          - certificatesigningrequests/approval
        verbs:
          - update
      - apiGroups:
          - certificates.k8s.io
        resourceNames:
          - kubernetes.io/kube-apiserver-client
        resources:
          - signers
        verbs:
          - approve
with webhook.enabled=false: {}
