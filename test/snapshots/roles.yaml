everyCluster:
  ClusterRole/tenantry:claimant:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenantry:claimant
    rules:
      - apiGroups:
          - tenantry.io
        resources:
          - namespaceclaims
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
  ClusterRole/tenantry:owner:
    aggregationRule:
      clusterRoleSelectors:
        - matchLabels:
            tenantry.io/aggregate-to-owner: "true"
        - matchLabels:
            rbac.authorization.k8s.io/aggregate-to-admin: "true"
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenantry:owner
  ClusterRole/tenantry:owner:base:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        tenantry.io/aggregate-to-owner: "true"
        tenantry.io/installation: "true"
      name: tenantry:owner:base
    rules:
      - apiGroups:
          - ""
        resources:
          - configmaps
          - events
          - persistentvolumeclaims
          - podtemplates
          - secrets
          - serviceaccounts
          - services
          - services/proxy
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - ""
        resources:
          - pods
          - pods/attach
          - pods/exec
          - pods/portforward
          - pods/proxy
          - replicationcontrollers
          - replicationcontrollers/scale
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - ""
        resources:
          - pods/ephemeralcontainers
          - pods/resize
        verbs:
          - get
          - list
          - watch
          - update
          - patch
      - apiGroups:
          - ""
        resources:
          - pods/eviction
          - serviceaccounts/token
        verbs:
          - create
      - apiGroups:
          - ""
        resources:
          - serviceaccounts
        verbs:
          - impersonate
      - apiGroups:
          - ""
        resources:
          - endpoints
          - limitranges
          - namespaces
          - pods/log
          - pods/status
          - resourcequotas
          - resourcequotas/status
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - apps
        resources:
          - controllerrevisions
          - daemonsets
          - deployments
          - deployments/scale
          - replicasets
          - replicasets/scale
          - statefulsets
          - statefulsets/scale
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - autoscaling
        resources:
          - horizontalpodautoscalers
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - batch
        resources:
          - cronjobs
          - jobs
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - coordination.k8s.io
        resources:
          - leases
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - discovery.k8s.io
        resources:
          - endpointslices
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - events.k8s.io
        resources:
          - events
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - networking.k8s.io
        resources:
          - ingresses
          - networkpolicies
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - policy
        resources:
          - poddisruptionbudgets
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - rbac.authorization.k8s.io
        resources:
          - rolebindings
          - roles
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - resource.k8s.io
        resources:
          - resourceclaims
          - resourceclaimtemplates
        verbs:
          - get
          - list
          - watch
          - create
          - update
          - patch
          - delete
          - deletecollection
      - apiGroups:
          - authorization.k8s.io
        resources:
          - localsubjectaccessreviews
        verbs:
          - create
managementCluster:
  ClusterRole/tenantry:operator:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenantry:operator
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
          - hooks
          - approvalpolicies
          - namespaceclaims
          - approvalrequests
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - ""
        resourceNames:
          - installation
        resources:
          - configmaps
        verbs:
          - get
      - apiGroups:
          - tenantry.io
        resources:
          - tenants
          - tenantroles
          - tenantclasses
          - namespaceclaims
        verbs:
          - create
          - update
          - patch
          - delete
      - apiGroups:
          - tenantry.io
        resources:
          - tenants/kubeconfig
        verbs:
          - get
  ClusterRole/tenantry:viewer:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      labels:
        tenantry.io/installation: "true"
      name: tenantry:viewer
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
          - hooks
          - approvalpolicies
          - namespaceclaims
          - approvalrequests
        verbs:
          - get
          - list
          - watch
      - apiGroups:
          - ""
        resourceNames:
          - installation
        resources:
          - configmaps
        verbs:
          - get
