CustomResourceDefinition/approvalpolicies.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: approvalpolicies.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: ApprovalPolicy
      listKind: ApprovalPolicyList
      plural: approvalpolicies
      singular: approvalpolicy
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .spec.actions
            name: Actions
            type: string
          - jsonPath: .status.conditions[0].status
            name: Ready
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: Has a second person approve the destruction of a tenant's data, or more access for a time.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: Which tenants need a second person, for what, and who that may be.
                properties:
                  actions:
                    description: With delete, all that destroys data waits for an approval. With access, members may ask for a role.
                    items:
                      enum:
                        - delete
                        - access
                      type: string
                    maxItems: 2
                    minItems: 1
                    type: array
                  approvers:
                    description: Who may approve. One approval is enough, but not their own.
                    items:
                      properties:
                        kind:
                          description: What the name refers to.
                          enum:
                            - User
                            - Group
                            - ServiceAccount
                          type: string
                        name:
                          description: The name, as the cluster authenticates it.
                          maxLength: 512
                          minLength: 1
                          pattern: ^[^\n]*$
                          type: string
                        namespace:
                          description: A ServiceAccount's namespace.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                        - kind
                        - name
                      type: object
                    maxItems: 50
                    minItems: 1
                    type: array
                  maxDuration:
                    description: "The longest access that may be asked for. Default: 8h."
                    maxLength: 28
                    pattern: ^(\d{1,6}[smhd]){1,4}$
                    type: string
                    x-kubernetes-validations:
                      - message: must be longer than zero
                        rule: self.matches('[1-9]')
                  selector:
                    description: "The tenants that it is for, by their labels. Default: every tenant."
                    properties:
                      matchExpressions:
                        description: Tests of labels that must all pass.
                        items:
                          properties:
                            key:
                              description: The label's key.
                              maxLength: 253
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              type: string
                            operator:
                              description: How the label is tested.
                              enum:
                                - In
                                - NotIn
                                - Exists
                                - DoesNotExist
                              type: string
                            values:
                              description: The values for In and NotIn.
                              items:
                                maxLength: 63
                                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                type: string
                              maxItems: 256
                              type: array
                          required:
                            - key
                            - operator
                          type: object
                        maxItems: 100
                        type: array
                      matchLabels:
                        additionalProperties:
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                          type: string
                        description: Labels that must all be present, with these values.
                        maxProperties: 100
                        type: object
                    type: object
                required:
                  - approvers
                  - actions
                type: object
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  conditions:
                    description: Whether its approvers have their rights, and its tenants are under it.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                type: object
            required:
              - spec
            type: object
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/approvalrequests.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: approvalrequests.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: ApprovalRequest
      listKind: ApprovalRequestList
      plural: approvalrequests
      singular: approvalrequest
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .spec.tenant
            name: Tenant
            type: string
          - jsonPath: .spec.action
            name: Action
            type: string
          - jsonPath: .spec.requester
            name: Requester
            type: string
          - jsonPath: .status.state
            name: State
            type: string
          - jsonPath: .status.message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: Something that waits for an approver. Members make one for access, named TENANT.access-XX with two letters or digits. Tenantry makes the others.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    type: string
                type: object
              spec:
                description: What is asked for, and what approvers have decided.
                properties:
                  action:
                    description: "What is asked for: to destroy data, a role for a time, or to leave a policy."
                    enum:
                      - delete
                      - access
                      - relabel
                    type: string
                  decisions:
                    description: Approvers add to this list. Nothing else can be changed.
                    items:
                      properties:
                        by:
                          description: Your own user name.
                          maxLength: 512
                          minLength: 1
                          pattern: ^[^\n]*$
                          type: string
                        comment:
                          description: For the record.
                          maxLength: 256
                          type: string
                        policy:
                          description: The policy of which you are an approver.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        verdict:
                          description: Denying access that was approved ends it.
                          enum:
                            - Approve
                            - Deny
                          type: string
                      required:
                        - policy
                        - by
                        - verdict
                      type: object
                    maxItems: 32
                    type: array
                  duration:
                    description: "For access: how long it lasts, from the approval on."
                    maxLength: 28
                    pattern: ^(\d{1,6}[smhd]){1,4}$
                    type: string
                    x-kubernetes-validations:
                      - message: must be longer than zero
                        rule: self.matches('[1-9]')
                  reason:
                    description: Why. Approvers see it, and history keeps it.
                    maxLength: 256
                    minLength: 1
                    type: string
                  requester:
                    description: Who asks. For access, your own user name.
                    maxLength: 512
                    minLength: 1
                    pattern: ^[^\n]*$
                    type: string
                  role:
                    description: "For access: the role."
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  subject:
                    description: "From Tenantry: identifies exactly what is asked for."
                    maxLength: 300000
                    type: string
                  summary:
                    description: "From Tenantry: what would be destroyed, in words."
                    maxLength: 1000
                    type: string
                  tenant:
                    description: The Tenant's name.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                  - tenant
                  - action
                type: object
                x-kubernetes-validations:
                  - message: a request for access has a requester, a role, a duration and a reason, and no summary or subject
                    rule: self.action != 'access' || (has(self.requester) && has(self.role) && has(self.duration) && has(self.reason) && !has(self.summary) && !has(self.subject))
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  conditions:
                    description: Ready while it is approved and, for access, in force.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                  decisions:
                    description: How many of its decisions are in history.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                  expiresAt:
                    description: When the access that was approved ends.
                    type: string
                  finishedAt:
                    description: From then on it has no effect, whatever is decided.
                    type: string
                  message:
                    description: What it waits for, or how it ended.
                    type: string
                  policies:
                    description: It takes an approver of each of these.
                    items:
                      type: string
                    type: array
                  state:
                    description: Absent until a worker has seen it.
                    enum:
                      - Pending
                      - Approved
                      - Denied
                      - Refused
                      - Expired
                      - Cancelled
                    type: string
                  tenantUID:
                    description: The very Tenant that it is about.
                    type: string
                type: object
            required:
              - spec
            type: object
        selectableFields:
          - jsonPath: .spec.tenant
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/backupstores.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: backupstores.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: BackupStore
      listKind: BackupStoreList
      plural: backupstores
      singular: backupstore
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .status.conditions[0].status
            name: Ready
            type: string
          - jsonPath: .status.conditions[0].message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: A place for backups of control planes. Its keys and credentials are in the Secret NAME.backupstore in tenantry-system.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: "Where backups are kept: give either folder or s3."
                properties:
                  folder:
                    description: The absolute path of an existing folder that every worker has.
                    maxLength: 1024
                    pattern: ^\/
                    type: string
                  s3:
                    description: A bucket in S3, or in a service that is compatible with it.
                    properties:
                      bucket:
                        description: The bucket's name.
                        pattern: ^[a-z0-9][-a-z0-9.]{1,61}[a-z0-9]$
                        type: string
                      endpoint:
                        description: "The service's address, as https://HOST or https://HOST:PORT. Default: Amazon's."
                        maxLength: 260
                        pattern: ^https?:\/\/([A-Za-z0-9][-A-Za-z0-9.]*|\[[0-9a-f:]+\])(:[0-9]{1,5})?\/?$
                        type: string
                      prefix:
                        description: "A path in the bucket, such as backups/prod. Default: none."
                        maxLength: 200
                        pattern: ^([A-Za-z0-9][-A-Za-z0-9_.]*\/?)$|^([A-Za-z0-9][-A-Za-z0-9_.]*\/)+([A-Za-z0-9][-A-Za-z0-9_.]*)?$
                        type: string
                      region:
                        description: "The bucket's region. Default: us-east-1."
                        pattern: ^[a-z0-9][-a-z0-9]{0,62}$
                        type: string
                    required:
                      - bucket
                    type: object
                type: object
                x-kubernetes-validations:
                  - message: give either folder or s3
                    rule: has(self.folder) != has(self.s3)
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  conditions:
                    description: Whether a worker could use the store, and if not, why.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                  secretVersion:
                    description: The resourceVersion of the Secret that was last tried.
                    type: string
                type: object
            required:
              - spec
            type: object
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/clusters.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: clusters.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: Cluster
      listKind: ClusterList
      plural: clusters
      singular: cluster
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .status.reachable
            name: Reachable
            type: boolean
          - jsonPath: .status.version
            name: Version
            type: string
          - jsonPath: .spec.credentials.issuer
            name: Issuer
            type: string
          - jsonPath: .spec.credentials.server
            name: Server
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: "A cluster that tenants can be placed on: the management cluster, named local, or a member cluster."
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: How the cluster is reached, and settings for every tenant on it. A change updates them all.
                properties:
                  credentials:
                    description: How tenants' kubeconfigs for this cluster are issued.
                    properties:
                      certificateAuthorityData:
                        description: "The CA that signed that address, in base64; empty for a public CA. Default: the worker's."
                        maxLength: 65536
                        pattern: ^[A-Za-z0-9+/]*={0,2}$
                        type: string
                      clientCASecret:
                        description: "For ClientCA: the TLS Secret in tenantry-system that holds the CA."
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                      issuer:
                        description: "What issues the certificate or token. Default: CertificateSigningRequest."
                        enum:
                          - CertificateSigningRequest
                          - ClientCA
                          - ServiceAccountToken
                        type: string
                      lifetime:
                        description: "From 10m (5s for ClientCA) to 3650d. The cluster may grant less. Default: 90d."
                        maxLength: 28
                        pattern: ^(\d{1,6}[smhd]){1,4}$
                        type: string
                      server:
                        description: "The https:// address in tenants' kubeconfigs. Default: the one that the worker uses."
                        maxLength: 2048
                        pattern: ^https:\/\/[^\s\v\p{Z}/?#@]+(\/[^\s\v\p{Z}?#]*)?$
                        type: string
                    type: object
                    x-kubernetes-validations:
                      - message: clientCASecret goes with the ClientCA issuer, and that issuer needs it
                        rule: (has(self.issuer) && self.issuer == 'ClientCA') == has(self.clientCASecret)
                  deletionBrake:
                    description: "For local: past this rate of deletions that didn't come through Tenantry's CLI or API, data is held until an operator confirms."
                    properties:
                      deletions:
                        description: "How many deletions go ahead before data is held. Default: 10."
                        maximum: 10000
                        minimum: 0
                        type: integer
                      within:
                        description: "The period over which they are counted. 0s turns the brake off. Default: 10m."
                        maxLength: 28
                        pattern: ^(\d{1,6}[smhd]){1,4}$
                        type: string
                    type: object
                  kubeconfigSecret:
                    description: 'Required for a member cluster: the Secret in tenantry-system whose key "kubeconfig" connects to it.'
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                  namespaceLabels:
                    additionalProperties:
                      maxLength: 63
                      pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                      type: string
                    description: Labels for all tenants' namespaces here. A tenant's own override them.
                    maxProperties: 100
                    type: object
                  network:
                    description: Exceptions to tenants' network isolation on this cluster.
                    properties:
                      allowFrom:
                        description: Namespaces that may reach isolated tenants, such as those for ingress and monitoring. At most 100.
                        items:
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        maxItems: 100
                        type: array
                    type: object
                  resourceKinds:
                    description: "For local: the kinds that a tenant's spec.resources may make as objects, on any cluster. Default: ConfigMap, ServiceAccount, Role and RoleBinding."
                    items:
                      properties:
                        apiVersion:
                          description: Its group and version, such as apps/v1.
                          maxLength: 253
                          pattern: ^([a-z0-9][-a-z0-9.]*\/)?v[0-9][a-z0-9]*$
                          type: string
                        kind:
                          description: A namespaced kind.
                          maxLength: 63
                          pattern: ^[A-Z][A-Za-z0-9]*$
                          type: string
                          x-kubernetes-validations:
                            - message: "can't be Secret, NetworkPolicy, ResourceQuota, LimitRange, NamespaceClaim: the Tenant has other fields for those"
                              rule: '!(self in ["Secret","NetworkPolicy","ResourceQuota","LimitRange","NamespaceClaim"])'
                        plural:
                          description: "Its resource name. Default: the regular plural, in lower case."
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                        - apiVersion
                        - kind
                      type: object
                    maxItems: 50
                    type: array
                    x-kubernetes-list-map-keys:
                      - kind
                    x-kubernetes-list-type: map
                  serviceAccount:
                    description: "For a member cluster: an account in the management cluster that may read, there, the namespaces of this cluster's tenants."
                    properties:
                      name:
                        description: The service account's name.
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                      namespace:
                        description: The service account's namespace.
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                    required:
                      - namespace
                      - name
                    type: object
                  webhook:
                    description: "For a member cluster: its API server can reach the quota webhook. Default: false."
                    type: boolean
                type: object
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  conditions:
                    description: Whether it is ready for tenants, and if not, why.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                  credential:
                    description: "For a member cluster: the workers' credential for it, if that expires."
                    properties:
                      expiresAt:
                        description: When it expires.
                        type: string
                      renewAt:
                        description: When it is renewed. Only a service account's token is.
                        type: string
                      warning:
                        description: Why it wasn't renewed, once half of its life is over.
                        type: string
                    required:
                      - expiresAt
                    type: object
                  id:
                    description: The UID of its kube-system namespace. Set once it is prepared and can take tenants.
                    type: string
                  prepared:
                    description: A digest of what was last installed on it.
                    type: string
                  reachable:
                    description: Whether its API server answered the last probe.
                    type: boolean
                  version:
                    description: Its version of Kubernetes.
                    type: string
                type: object
            type: object
            x-kubernetes-validations:
              - message: a Cluster other than local needs spec.kubeconfigSecret, which "tenantry cluster add" sets, and takes no deletionBrake
                rule: self.metadata.name == 'local' || (has(self.spec) && has(self.spec.kubeconfigSecret) && !has(self.spec.deletionBrake))
              - message: spec.resourceKinds is set on the Cluster local, for all clusters
                rule: self.metadata.name == 'local' || !has(self.spec) || !has(self.spec.resourceKinds)
              - message: the Cluster local takes no kubeconfigSecret, webhook or serviceAccount
                rule: self.metadata.name != 'local' || !has(self.spec) || !(has(self.spec.kubeconfigSecret) || has(self.spec.webhook) || has(self.spec.serviceAccount))
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/datastores.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: datastores.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: DataStore
      listKind: DataStoreList
      plural: datastores
      singular: datastore
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .spec.driver
            name: Driver
            type: string
          - jsonPath: .status.conditions[0].status
            name: Ready
            type: string
          - jsonPath: .status.conditions[0].message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: A database that holds the data of tenants' control planes. Its credentials are in the Secret NAME.datastore in tenantry-system.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: The database, and how many tenants it takes.
                properties:
                  database:
                    description: "For PostgreSQL: the database that its administrator connects to. Nothing is kept there. Default: postgres."
                    maxLength: 63
                    minLength: 1
                    type: string
                  driver:
                    description: The kind of database. It can't be changed.
                    enum:
                      - etcd
                      - PostgreSQL
                      - MySQL
                    type: string
                  endpoints:
                    description: HOST:PORT, as workers and pods reach it. Up to 9 for etcd.
                    items:
                      maxLength: 260
                      pattern: ^([a-z0-9][-a-z0-9.]*|\[[0-9a-f:]+\]):([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])$
                      type: string
                    maxItems: 9
                    minItems: 1
                    type: array
                  maxTenants:
                    description: "It takes no new tenant past this many. Default: no limit."
                    maximum: 100000
                    minimum: 0
                    type: integer
                  sslMode:
                    description: "For PostgreSQL with TLS. verify-ca accepts any certificate from the store's CA, so use it only where that CA signs for this one server. Default: verify-full."
                    enum:
                      - verify-full
                      - verify-ca
                    type: string
                required:
                  - driver
                  - endpoints
                type: object
                x-kubernetes-validations:
                  - message: database is for PostgreSQL
                    rule: self.driver == 'PostgreSQL' || !has(self.database)
                  - message: sslMode is for PostgreSQL
                    rule: self.driver == 'PostgreSQL' || !has(self.sslMode)
                  - message: PostgreSQL and MySQL take one endpoint
                    rule: self.driver == 'etcd' || size(self.endpoints) == 1
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  conditions:
                    description: Whether a worker could use the store, and if not, why.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                  secretVersion:
                    description: The resourceVersion of the Secret that was last tried.
                    type: string
                  usedBy:
                    description: The tenants whose data it holds, retained ones too.
                    items:
                      type: string
                    type: array
                  version:
                    description: The database's version.
                    type: string
                type: object
            required:
              - spec
            type: object
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/hooks.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: hooks.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: Hook
      listKind: HookList
      plural: hooks
      singular: hook
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .status.conditions[0].status
            name: Ready
            type: string
          - jsonPath: .status.conditions[0].message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: Keeps something outside Kubernetes in step with each tenant, such as a DNS zone or a cloud account. Tenantry calls it when a tenant is created, changed and deleted.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: What is called, for which tenants, and in which order.
                properties:
                  after:
                    description: The hooks whose outputs it needs. Removal goes the other way.
                    items:
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    maxItems: 16
                    type: array
                  events:
                    description: Only tell it of these, as CloudEvents. It then holds nothing up.
                    items:
                      enum:
                        - Ready
                        - Suspended
                        - Failed
                        - Expiring
                        - Held
                        - Deleted
                        - ApprovalNeeded
                        - Approved
                        - Denied
                      type: string
                    maxItems: 9
                    minItems: 1
                    type: array
                  http:
                    description: Call an HTTP endpoint.
                    properties:
                      caBundle:
                        description: "The CAs that its certificate is checked against, as PEM or PEM in base64. Default: the system's."
                        maxLength: 16384
                        type: string
                      secret:
                        description: 'The Secret in tenantry-system whose key "secret" signs the calls: whsec_ and base64, or several of those.'
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                        type: string
                      timeout:
                        description: "How long one attempt may take: 1s to 60s. Default: 15s."
                        pattern: ^([1-9]|[1-5][0-9]|60)s$
                        type: string
                      url:
                        description: Where the calls are posted. http:// is for loopback only.
                        maxLength: 2048
                        pattern: ^(https:\/\/([-A-Za-z0-9._]+|\[[0-9A-Fa-f:.]+\])|http:\/\/(localhost|127([.][0-9]{1,3}){3}|\[::1\]))(:[0-9]{1,5})?([/?][!-~]*)?$
                        type: string
                    required:
                      - url
                      - secret
                    type: object
                  required:
                    description: "The tenant is Ready, or gone, only when this is done. Default: true."
                    type: boolean
                  selector:
                    description: "The tenants that it is for, by their labels. Default: every tenant."
                    properties:
                      matchExpressions:
                        description: Tests of labels that must all pass.
                        items:
                          properties:
                            key:
                              description: The label's key.
                              maxLength: 253
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              type: string
                            operator:
                              description: How the label is tested.
                              enum:
                                - In
                                - NotIn
                                - Exists
                                - DoesNotExist
                              type: string
                            values:
                              description: The values for In and NotIn.
                              items:
                                maxLength: 63
                                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                type: string
                              maxItems: 256
                              type: array
                          required:
                            - key
                            - operator
                          type: object
                        maxItems: 100
                        type: array
                      matchLabels:
                        additionalProperties:
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                          type: string
                        description: Labels that must all be present, with these values.
                        maxProperties: 100
                        type: object
                    type: object
                  workflow:
                    description: Run a child workflow.
                    properties:
                      taskQueue:
                        description: The task queue of your own worker, in Tenantry's Temporal namespace.
                        maxLength: 255
                        minLength: 1
                        type: string
                      type:
                        description: The workflow's type.
                        maxLength: 255
                        minLength: 1
                        type: string
                    required:
                      - type
                      - taskQueue
                    type: object
                type: object
                x-kubernetes-validations:
                  - message: a hook has either http or workflow
                    rule: has(self.http) != has(self.workflow)
                  - message: "a hook with events is only told, over http: it has no workflow or after, and is not required"
                    rule: "!has(self.events) || (!has(self.workflow) && !has(self.after) && !(has(self.required) && self.required))"
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  conditions:
                    description: Whether it can be called, and if not, why.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                  needs:
                    description: The hooks that it comes after, directly or not. Admission refuses a cycle by it.
                    items:
                      type: string
                    type: array
                type: object
            required:
              - spec
            type: object
            x-kubernetes-validations:
              - message: "spec.after makes a cycle: it names the hook itself"
                rule: "!has(self.spec.after) || !(self.metadata.name in self.spec.after)"
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/namespaceclaims.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: namespaceclaims.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: NamespaceClaim
      listKind: NamespaceClaimList
      plural: namespaceclaims
      singular: namespaceclaim
    scope: Namespaced
    versions:
      - additionalPrinterColumns:
          - jsonPath: .status.phase
            name: Phase
            type: string
          - jsonPath: .status.message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: A request by a tenant's owner for a namespace named TENANT-*, made in the namespace tenantry-claims-TENANT. Deleting the claim deletes that namespace.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: "Optional: the claim's name is the name of the namespace that it asks for."
                properties:
                  ttl:
                    description: "How long after its creation the claim is deleted, such as 3d. Default: never."
                    maxLength: 28
                    pattern: ^(\d{1,6}[smhd]){1,4}$
                    type: string
                type: object
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  braked:
                    description: Held by the deletion brake until somebody confirms or restores.
                    type: boolean
                  conditions:
                    description: The phase as a condition, for "kubectl wait"; and Expiring, on its last day.
                    items:
                      properties:
                        reason:
                          description: The cause, in one word.
                          type: string
                        status:
                          description: "Whether it holds: True or False."
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                      type: object
                    type: array
                  expiresAt:
                    description: When it is deleted, by its spec.ttl.
                    type: string
                  heldUntil:
                    description: When the tenant's grace period ends for this deletion.
                    type: string
                  message:
                    description: Why it was refused, or what it waits for.
                    type: string
                  observedChange:
                    description: The id of the last change by Tenantry's CLI, API or gateway that was acted on.
                    type: string
                  phase:
                    description: Absent until a worker has answered. Held means that the claim was deleted and can still be restored.
                    enum:
                      - Ready
                      - Refused
                      - Held
                      - Deleting
                    type: string
                type: object
            type: object
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/tenantclasses.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: tenantclasses.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: TenantClass
      listKind: TenantClassList
      plural: tenantclasses
      singular: tenantclass
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .spec.default
            name: Default
            type: boolean
          - jsonPath: .status.tenants
            name: Tenants
            type: integer
          - jsonPath: .status.revision
            name: Revision
            type: integer
          - jsonPath: .status.conditions[0].reason
            name: Rollout
            type: string
          - jsonPath: .status.conditions[0].message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: Values that many tenants share. A change goes out to them in waves, and stops if they fail.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: What its tenants get, and how a change reaches them.
                properties:
                  default:
                    description: "Give this class to tenants that are created without one. Default: false."
                    type: boolean
                  locked:
                    description: Paths of fields that a tenant of this class can't set, such as podSecurity.
                    items:
                      maxLength: 300
                      type: string
                    maxItems: 50
                    type: array
                  rollout:
                    description: How a change of the template or the locked fields reaches the tenants.
                    properties:
                      maxFailures:
                        description: "More failed tenants than this halt the rollout. Default: 0."
                        maximum: 1000000
                        minimum: 0
                        type: integer
                      soak:
                        description: "How long to wait after each wave, for failures that come late. Default: 0s."
                        maxLength: 28
                        pattern: ^(\d{1,6}[smhd]){1,4}$
                        type: string
                      timeout:
                        description: "How long a tenant may take over a change before it counts as failed. Default: 10m."
                        maxLength: 28
                        pattern: ^(\d{1,6}[smhd]){1,4}$
                        type: string
                      waves:
                        description: "Which tenants get a change first, in order; at most 20. A last wave takes the rest. Default: one wave."
                        items:
                          properties:
                            percent:
                              description: Takes this share of the class's tenants, rounded up, in order of name, from those that no selector takes.
                              maximum: 100
                              minimum: 1
                              type: integer
                            selector:
                              description: Takes the tenants with these labels that no earlier selector has taken.
                              properties:
                                matchExpressions:
                                  description: Tests of labels that must all pass.
                                  items:
                                    properties:
                                      key:
                                        description: The label's key.
                                        maxLength: 253
                                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                        type: string
                                      operator:
                                        description: How the label is tested.
                                        enum:
                                          - In
                                          - NotIn
                                          - Exists
                                          - DoesNotExist
                                        type: string
                                      values:
                                        description: The values for In and NotIn.
                                        items:
                                          maxLength: 63
                                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          type: string
                                        maxItems: 256
                                        type: array
                                    required:
                                      - key
                                      - operator
                                    type: object
                                  maxItems: 100
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    maxLength: 63
                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                    type: string
                                  description: Labels that must all be present, with these values.
                                  maxProperties: 100
                                  type: object
                              type: object
                          type: object
                          x-kubernetes-validations:
                            - message: a wave has either a selector or a percent
                              rule: has(self.selector) != has(self.percent)
                        maxItems: 20
                        type: array
                    type: object
                  template:
                    description: Any of a Tenant's spec. In any text, ${tenant} stands for the tenant's name.
                    properties:
                      access:
                        description: "Who has which role in the tenant's namespaces, in at most 100 entries; [] leaves only the tenant's kubeconfig. Default: the groups tenantry:NAME:admins (admin) and tenantry:NAME:viewers (view)."
                        items:
                          properties:
                            expiresAt:
                              description: "When the role is taken away again. Default: never."
                              format: date-time
                              maxLength: 35
                              type: string
                            namespaces:
                              description: "Which of the tenant's namespaces the role applies in. Default: all."
                              items:
                                maxLength: 63
                                type: string
                              maxItems: 250
                              minItems: 1
                              type: array
                            role:
                              description: "The role to grant: owner, admin, edit, view, or the name of a TenantRole."
                              maxLength: 63
                              type: string
                            subjects:
                              description: Who gets the role. At most 500.
                              items:
                                properties:
                                  apiGroup:
                                    description: Not needed. Accepted so that subjects can be copied from a binding.
                                    enum:
                                      - ""
                                      - rbac.authorization.k8s.io
                                    type: string
                                  kind:
                                    description: What the name refers to.
                                    enum:
                                      - User
                                      - Group
                                      - ServiceAccount
                                    type: string
                                  name:
                                    description: The name, as the cluster authenticates it.
                                    maxLength: 512
                                    minLength: 1
                                    type: string
                                  namespace:
                                    description: "A ServiceAccount's namespace. Default: the account of that name in each namespace, which gets the role there alone."
                                    maxLength: 63
                                    type: string
                                required:
                                  - kind
                                  - name
                                type: object
                              maxItems: 500
                              minItems: 1
                              type: array
                          required:
                            - role
                            - subjects
                          type: object
                        maxItems: 100
                        type: array
                      allowed:
                        description: What workloads may use, in lists of at most 50. A list that is left out allows everything, and an empty one nothing.
                        properties:
                          externalIPs:
                            description: Addresses, or ranges such as 192.0.2.0/28, that a Service's externalIPs may hold. Unlike the other lists, left out it allows none.
                            items:
                              maxLength: 49
                              type: string
                            maxItems: 50
                            type: array
                          ingressClasses:
                            description: The IngressClasses of which an Ingress must name one.
                            items:
                              maxLength: 253
                              type: string
                            maxItems: 50
                            type: array
                          ingressHosts:
                            description: The hosts that Ingresses, Gateways and their routes may use. *.example.com covers every name below example.com.
                            items:
                              maxLength: 253
                              type: string
                            maxItems: 50
                            type: array
                          priorityClasses:
                            description: The PriorityClasses that a pod may name. It may also name none.
                            items:
                              maxLength: 253
                              type: string
                            maxItems: 50
                            type: array
                          registries:
                            description: Registries, or paths in them, that images may come from.
                            items:
                              maxLength: 253
                              type: string
                            maxItems: 50
                            type: array
                          serviceTypes:
                            description: Allowed Service types.
                            items:
                              enum:
                                - ClusterIP
                                - NodePort
                                - LoadBalancer
                                - ExternalName
                              type: string
                            maxItems: 50
                            type: array
                          storageClasses:
                            description: The StorageClasses of which a volume claim must name one.
                            items:
                              maxLength: 253
                              type: string
                            maxItems: 50
                            type: array
                        type: object
                      controlPlane:
                        description: "Gives the tenant a Kubernetes of its own, whose control plane runs as pods in the management cluster. The other fields then apply inside it. A mistake in a pod setting that is passed on unchecked, such as affinity or extraContainers, makes the tenant Failed when the Deployment is written. Default: none."
                        properties:
                          addons:
                            description: "What Tenantry installs in the tenant's cluster. Default: CoreDNS and kube-proxy."
                            properties:
                              coreDNS:
                                description: "Install CoreDNS. Default: true."
                                type: boolean
                              kubeProxy:
                                description: "Install kube-proxy. Default: true."
                                type: boolean
                            type: object
                          admissionPlugins:
                            description: The API server's admission plugins.
                            properties:
                              disable:
                                description: "Plugins to turn off. These are refused: LimitRanger, NodeRestriction, PodSecurity, ResourceQuota, ValidatingAdmissionPolicy."
                                items:
                                  maxLength: 100
                                  type: string
                                maxItems: 50
                                type: array
                              enable:
                                description: Plugins to turn on, besides Kubernetes' defaults and NodeRestriction.
                                items:
                                  maxLength: 100
                                  type: string
                                maxItems: 50
                                type: array
                            type: object
                          adopt:
                            description: "Take over the cluster that an earlier tenant of this name retained. Default: false."
                            type: boolean
                          apiServer:
                            description: Settings for the kube-apiserver container.
                            properties:
                              extraArgs:
                                additionalProperties:
                                  maxLength: 4096
                                  type: string
                                description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                                maxProperties: 100
                                type: object
                              image:
                                description: "The image, in full. Default: from imageRegistry and the version."
                                maxLength: 512
                                type: string
                              resources:
                                description: The container's requests and limits.
                                properties:
                                  limits:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: The most that it may use, by resource.
                                    maxProperties: 100
                                    type: object
                                  requests:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: What the container requests, by resource.
                                    maxProperties: 100
                                    type: object
                                type: object
                              volumeMounts:
                                description: Mounts of extraVolumes, as in a container.
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 50
                                type: array
                            type: object
                          backup:
                            description: "Backups of the cluster's data and keys, without volumes' contents. Default: none."
                            properties:
                              keep:
                                description: "How many of the newest backups to keep, from 1 to 1000. Default: 7."
                                maximum: 1000
                                minimum: 1
                                type: integer
                              schedule:
                                description: "When to back up: five cron fields, or @daily and the like. Default: only when asked."
                                maxLength: 200
                                type: string
                              store:
                                description: The BackupStore to write to.
                                maxLength: 63
                                type: string
                              timeZone:
                                description: "The time zone of the schedule, such as Europe/Berlin. Default: UTC."
                                maxLength: 64
                                type: string
                            required:
                              - store
                            type: object
                          certSANs:
                            description: Further host names and IP addresses for the API server's certificate.
                            items:
                              maxLength: 253
                              type: string
                            maxItems: 50
                            type: array
                          certificateLifetime:
                            description: "How long the control plane's certificates last, from 1m to 3650d. They are renewed at two thirds of that, so keep it well above three times the sweep's interval. Default: 365d."
                            maxLength: 28
                            type: string
                          controllerManager:
                            description: Settings for the kube-controller-manager container.
                            properties:
                              extraArgs:
                                additionalProperties:
                                  maxLength: 4096
                                  type: string
                                description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                                maxProperties: 100
                                type: object
                              image:
                                description: "The image, in full. Default: from imageRegistry and the version."
                                maxLength: 512
                                type: string
                              resources:
                                description: The container's requests and limits.
                                properties:
                                  limits:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: The most that it may use, by resource.
                                    maxProperties: 100
                                    type: object
                                  requests:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: What the container requests, by resource.
                                    maxProperties: 100
                                    type: object
                                type: object
                              volumeMounts:
                                description: Mounts of extraVolumes, as in a container.
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 50
                                type: array
                            type: object
                          dataStore:
                            description: "The DataStore for its data. Changing it moves the data. Default: the least loaded."
                            maxLength: 63
                            type: string
                          egress:
                            description: NetworkPolicy rules for what its pods may reach besides DNS and the DataStore.
                            items:
                              properties:
                                ports:
                                  description: "The destination ports that are allowed. Default: all."
                                  items:
                                    properties:
                                      endPort:
                                        description: The last port of a range that begins at port.
                                        maximum: 65535
                                        minimum: 1
                                        type: integer
                                      port:
                                        description: "A port's number or name. Default: all ports."
                                        pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                        x-kubernetes-int-or-string: true
                                      protocol:
                                        description: "The protocol. Default: TCP."
                                        enum:
                                          - TCP
                                          - UDP
                                          - SCTP
                                        type: string
                                    type: object
                                  maxItems: 256
                                  type: array
                                to:
                                  description: "The destinations that are allowed. Default: all."
                                  items:
                                    properties:
                                      ipBlock:
                                        description: A range of addresses, in place of the selectors.
                                        properties:
                                          cidr:
                                            description: The range, such as 10.0.0.0/8.
                                            maxLength: 64
                                            type: string
                                          except:
                                            description: Smaller ranges inside it that are left out.
                                            items:
                                              maxLength: 64
                                              type: string
                                            maxItems: 256
                                            type: array
                                        required:
                                          - cidr
                                        type: object
                                      namespaceSelector:
                                        description: Namespaces by label. {} selects all.
                                        properties:
                                          matchExpressions:
                                            description: Tests of labels that must all pass.
                                            items:
                                              properties:
                                                key:
                                                  description: The label's key.
                                                  maxLength: 253
                                                  type: string
                                                operator:
                                                  description: How the label is tested.
                                                  enum:
                                                    - In
                                                    - NotIn
                                                    - Exists
                                                    - DoesNotExist
                                                  type: string
                                                values:
                                                  description: The values for In and NotIn.
                                                  items:
                                                    maxLength: 63
                                                    type: string
                                                  maxItems: 256
                                                  type: array
                                              required:
                                                - key
                                                - operator
                                              type: object
                                            maxItems: 100
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              maxLength: 63
                                              type: string
                                            description: Labels that must all be present, with these values.
                                            maxProperties: 100
                                            type: object
                                        type: object
                                      podSelector:
                                        description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                        properties:
                                          matchExpressions:
                                            description: Tests of labels that must all pass.
                                            items:
                                              properties:
                                                key:
                                                  description: The label's key.
                                                  maxLength: 253
                                                  type: string
                                                operator:
                                                  description: How the label is tested.
                                                  enum:
                                                    - In
                                                    - NotIn
                                                    - Exists
                                                    - DoesNotExist
                                                  type: string
                                                values:
                                                  description: The values for In and NotIn.
                                                  items:
                                                    maxLength: 63
                                                    type: string
                                                  maxItems: 256
                                                  type: array
                                              required:
                                                - key
                                                - operator
                                              type: object
                                            maxItems: 100
                                            type: array
                                          matchLabels:
                                            additionalProperties:
                                              maxLength: 63
                                              type: string
                                            description: Labels that must all be present, with these values.
                                            maxProperties: 100
                                            type: object
                                        type: object
                                    type: object
                                  maxItems: 256
                                  type: array
                              type: object
                            maxItems: 256
                            type: array
                          extraContainers:
                            description: Further containers for its pods. They must meet the restricted Pod Security level.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                          extraInitContainers:
                            description: Further init containers. They must meet the restricted Pod Security level.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                          extraVolumes:
                            description: Further volumes for its pods. They must meet the restricted Pod Security level.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                          hibernated:
                            description: "Stop the control plane's pods, and keep its data. Default: false."
                            type: boolean
                          hibernation:
                            description: "A schedule for stopping and starting the pods. Default: none."
                            properties:
                              sleep:
                                description: When to stop the pods, as a cron schedule such as "0 20 * * 1-5".
                                maxLength: 200
                                type: string
                              timeZone:
                                description: "The time zone of the schedule, such as Europe/Berlin. Default: UTC."
                                maxLength: 64
                                type: string
                              wake:
                                description: "When to start them again, as a cron schedule. Default: only when asked."
                                maxLength: 200
                                type: string
                            required:
                              - sleep
                            type: object
                          imagePullSecrets:
                            description: Secrets for pulling images, which you put in the namespace tenantry-cp-NAME.
                            items:
                              maxLength: 253
                              type: string
                            maxItems: 50
                            type: array
                          imageRegistry:
                            description: "The registry of the control plane's and the add-ons' images, kine's too. Default: where their makers publish them."
                            maxLength: 512
                            type: string
                          kine:
                            description: Settings for kine, the sidecar that connects to a PostgreSQL or MySQL DataStore.
                            properties:
                              extraArgs:
                                additionalProperties:
                                  maxLength: 4096
                                  type: string
                                description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                                maxProperties: 100
                                type: object
                              image:
                                description: "The image, in full. Default: from imageRegistry and the version."
                                maxLength: 512
                                type: string
                              resources:
                                description: The container's requests and limits.
                                properties:
                                  limits:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: The most that it may use, by resource.
                                    maxProperties: 100
                                    type: object
                                  requests:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: What the container requests, by resource.
                                    maxProperties: 100
                                    type: object
                                type: object
                              volumeMounts:
                                description: Mounts of extraVolumes, as in a container.
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 50
                                type: array
                            type: object
                          konnectivity:
                            description: "A tunnel by which the API server reaches nodes. {} turns it on. Its agents dial the Service's address, not the route. Default: off."
                            properties:
                              agentImage:
                                description: The image of the agents on the tenant's nodes, in full.
                                maxLength: 512
                                type: string
                              extraArgs:
                                additionalProperties:
                                  maxLength: 4096
                                  type: string
                                description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                                maxProperties: 100
                                type: object
                              image:
                                description: "The image, in full. Default: from imageRegistry and the version."
                                maxLength: 512
                                type: string
                              nodePort:
                                description: "The node port that agents connect to. Default: any free one."
                                maximum: 65535
                                minimum: 1
                                type: integer
                              resources:
                                description: The container's requests and limits.
                                properties:
                                  limits:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: The most that it may use, by resource.
                                    maxProperties: 100
                                    type: object
                                  requests:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: What the container requests, by resource.
                                    maxProperties: 100
                                    type: object
                                type: object
                              volumeMounts:
                                description: Mounts of extraVolumes, as in a container.
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 50
                                type: array
                            type: object
                          kubeProxy:
                            description: Fields of the kube-proxy add-on's KubeProxyConfiguration. They aren't checked.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          kubelet:
                            description: Fields of the KubeletConfiguration that nodes get when they join. They aren't checked.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          network:
                            description: Addresses inside the tenant's cluster. They can't be changed once it has run.
                            properties:
                              clusterDomain:
                                description: "The domain of Services' DNS names. Default: cluster.local."
                                maxLength: 253
                                type: string
                              podCidrs:
                                description: "For pods: an IPv4 range (/8 to /24), then any IPv6 one. Default: 10.244.0.0/16."
                                items:
                                  maxLength: 64
                                  type: string
                                maxItems: 2
                                minItems: 1
                                type: array
                              serviceCidrs:
                                description: "For Services: an IPv4 range (/12 to /27), then any IPv6 one. Default: 10.96.0.0/16."
                                items:
                                  maxLength: 64
                                  type: string
                                maxItems: 2
                                minItems: 1
                                type: array
                            type: object
                          oidc:
                            description: "An OpenID Connect provider whose tokens the API server accepts. Default: none."
                            properties:
                              clientId:
                                description: The client that tokens must be issued for.
                                maxLength: 2048
                                minLength: 1
                                type: string
                              groupsClaim:
                                description: "The claim that holds the user's groups. Default: none."
                                maxLength: 2048
                                minLength: 1
                                type: string
                              groupsPrefix:
                                description: "A prefix for group names. Default: none."
                                maxLength: 2048
                                minLength: 1
                                type: string
                              issuerUrl:
                                description: The provider's https:// address.
                                maxLength: 2048
                                minLength: 1
                                type: string
                              usernameClaim:
                                description: "The claim that holds the user's name. Default: sub."
                                maxLength: 2048
                                minLength: 1
                                type: string
                              usernamePrefix:
                                description: A prefix for user names, as the API server's --oidc-username-prefix.
                                maxLength: 2048
                                minLength: 1
                                type: string
                            required:
                              - issuerUrl
                              - clientId
                            type: object
                          providedCA:
                            description: "Take the CA from the TLS Secret NAME.ca in tenantry-system, without its chain. Whatever that CA has signed can sign in. Default: false."
                            type: boolean
                          replicas:
                            description: "How many control plane pods run, from 1 to 9. No old pod goes before its successor is ready. Default: 2."
                            maximum: 9
                            minimum: 1
                            type: integer
                          restoreFrom:
                            description: A backup that a new tenant starts with, in place of an empty cluster.
                            properties:
                              backup:
                                description: The name of the backup, as "tenantry backup list" shows it.
                                maxLength: 90
                                type: string
                              store:
                                description: The BackupStore that holds the backup.
                                maxLength: 63
                                type: string
                            required:
                              - store
                              - backup
                            type: object
                          route:
                            description: "An Ingress or a Gateway route that passes TLS through to the API server. The Ingress gets the passthrough annotations of ingress-nginx and HAProxy. Default: none."
                            properties:
                              annotations:
                                additionalProperties:
                                  maxLength: 16384
                                  type: string
                                description: Annotations for the object, except tenantry.io/*.
                                maxProperties: 100
                                type: object
                              gateway:
                                description: Makes a TLSRoute for this Gateway instead of an Ingress. Needs Gateway API 1.5.
                                properties:
                                  name:
                                    description: The Gateway's name.
                                    maxLength: 253
                                    type: string
                                  namespace:
                                    description: The Gateway's namespace.
                                    maxLength: 63
                                    type: string
                                  sectionName:
                                    description: "Which of its listeners to use. Default: any that fits."
                                    maxLength: 253
                                    type: string
                                required:
                                  - name
                                  - namespace
                                type: object
                              hostname:
                                description: The host name to route. It becomes the control plane's endpoint.
                                maxLength: 253
                                type: string
                              ingressClassName:
                                description: "The Ingress's class. Default: the cluster's."
                                maxLength: 253
                                type: string
                              labels:
                                additionalProperties:
                                  maxLength: 63
                                  type: string
                                description: Labels for the object, except tenantry.io/*.
                                maxProperties: 100
                                type: object
                              port:
                                description: "The port at which that host is reached. Default: 443."
                                maximum: 65535
                                minimum: 1
                                type: integer
                            required:
                              - hostname
                            type: object
                          scheduler:
                            description: Settings for the kube-scheduler container.
                            properties:
                              extraArgs:
                                additionalProperties:
                                  maxLength: 4096
                                  type: string
                                description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                                maxProperties: 100
                                type: object
                              image:
                                description: "The image, in full. Default: from imageRegistry and the version."
                                maxLength: 512
                                type: string
                              resources:
                                description: The container's requests and limits.
                                properties:
                                  limits:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: The most that it may use, by resource.
                                    maxProperties: 100
                                    type: object
                                  requests:
                                    additionalProperties:
                                      maxItems: 0
                                      maxProperties: 0
                                      minItems: 1
                                      minProperties: 1
                                      not:
                                        enum:
                                          - true
                                          - false
                                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                      x-kubernetes-preserve-unknown-fields: true
                                    description: What the container requests, by resource.
                                    maxProperties: 100
                                    type: object
                                type: object
                              volumeMounts:
                                description: Mounts of extraVolumes, as in a container.
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 50
                                type: array
                            type: object
                          scheduling:
                            description: "Where its pods run in the management cluster. Default: spread over nodes."
                            properties:
                              affinity:
                                description: Affinity, as in a pod's spec.
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              nodeSelector:
                                additionalProperties:
                                  maxLength: 63
                                  type: string
                                description: Labels that a node must have.
                                maxProperties: 100
                                type: object
                              priorityClassName:
                                description: The pods' PriorityClass.
                                maxLength: 253
                                type: string
                              runtimeClassName:
                                description: The pods' RuntimeClass.
                                maxLength: 253
                                type: string
                              tolerations:
                                description: Tolerations, as in a pod's spec.
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 50
                                type: array
                              topologySpreadConstraints:
                                description: Topology spread constraints, as in a pod's spec.
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                maxItems: 50
                                type: array
                            type: object
                          service:
                            description: The Service in front of the tenant's API server.
                            properties:
                              address:
                                description: "The IP address or host name at which nodes and users reach it. Required for NodePort. An IPv4 address is also requested from the load balancer. Default: the load balancer's, or the cluster IP."
                                maxLength: 253
                                type: string
                              annotations:
                                additionalProperties:
                                  maxLength: 16384
                                  type: string
                                description: Annotations for the object, except tenantry.io/*.
                                maxProperties: 100
                                type: object
                              labels:
                                additionalProperties:
                                  maxLength: 63
                                  type: string
                                description: Labels for the object, except tenantry.io/*.
                                maxProperties: 100
                                type: object
                              loadBalancerClass:
                                description: "For LoadBalancer: which implementation to use, as on a Service."
                                maxLength: 2048
                                minLength: 1
                                type: string
                              nodePort:
                                description: "For NodePort and LoadBalancer: the port on each node. Default: any free one."
                                maximum: 65535
                                minimum: 1
                                type: integer
                              port:
                                description: "The Service's port. Default: 6443."
                                maximum: 65535
                                minimum: 1
                                type: integer
                              sourceRanges:
                                description: "For LoadBalancer: the address ranges that may connect. Default: all."
                                items:
                                  maxLength: 64
                                  type: string
                                maxItems: 50
                                type: array
                              type:
                                description: "The Service's type. Default: ClusterIP."
                                enum:
                                  - ClusterIP
                                  - NodePort
                                  - LoadBalancer
                                type: string
                            type: object
                          takeOver:
                            description: 'Wait for "tenantry take-over" to hand over a cluster from Kamaji. Default: false.'
                            type: boolean
                          upgrade:
                            description: How an upgrade proceeds. It goes through each minor version in turn.
                            properties:
                              timeout:
                                description: "How long each version may take to become healthy. Default: 10m."
                                maxLength: 28
                                type: string
                              via:
                                description: "The release to use for each minor version on the way, such as v1.33.4. Default: the .0 release."
                                items:
                                  maxLength: 12
                                  type: string
                                maxItems: 50
                                type: array
                            type: object
                          version:
                            description: The version of Kubernetes, v1.32.0 or later. Raising it upgrades the control plane.
                            maxLength: 12
                            type: string
                        required:
                          - version
                        type: object
                      deletion:
                        description: "What deleting the Tenant does. Default: access ends and its data is destroyed at once."
                        properties:
                          gracePeriod:
                            description: "How long data stays and the tenant can be restored, such as 12h or 7d. Default: 0s."
                            maxLength: 28
                            type: string
                          policy:
                            description: "Delete destroys the namespaces. Retain ends access and keeps them, with their contents. Default: Delete."
                            enum:
                              - Delete
                              - Retain
                            type: string
                          protected:
                            description: "Refuse to delete the tenant, its claims or its data. Default: false."
                            type: boolean
                        type: object
                      limits:
                        description: "LimitRange items for each namespace, at most one of each type. Each of min, defaultRequest, default and max is at most the next. Default: none."
                        items:
                          properties:
                            default:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: "The limit of a container that sets none, by resource. Default: max."
                              maxProperties: 100
                              type: object
                            defaultRequest:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The request of a container that sets none, by resource.
                              maxProperties: 100
                              type: object
                            max:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The largest limit allowed, by resource.
                              maxProperties: 100
                              type: object
                            maxLimitRequestRatio:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: "The most that a limit divided by its request may be, by resource: from 1 to max divided by min."
                              maxProperties: 100
                              type: object
                            min:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The smallest request allowed, by resource.
                              maxProperties: 100
                              type: object
                            type:
                              description: What is limited. Pod takes no defaults, and PersistentVolumeClaim only min.storage and max.storage.
                              enum:
                                - Container
                                - Pod
                                - PersistentVolumeClaim
                              type: string
                          required:
                            - type
                          type: object
                        maxItems: 3
                        type: array
                        x-kubernetes-list-map-keys:
                          - type
                        x-kubernetes-list-type: map
                      namespaces:
                        description: "The tenant's namespaces, at most 250. One that leaves the list keeps its contents, and access to it ends. Default: one, named NAME-default."
                        items:
                          properties:
                            adopt:
                              description: "Take over an existing namespace that no tenant owns. Deleting the tenant then deletes it. Default: false."
                              type: boolean
                            annotations:
                              additionalProperties:
                                maxLength: 16384
                                type: string
                              description: Annotations for the namespace, except tenantry.io/*.
                              maxProperties: 100
                              type: object
                            labels:
                              additionalProperties:
                                maxLength: 63
                                type: string
                              description: Labels for the namespace. Keys that Tenantry or Kubernetes sets are refused.
                              maxProperties: 100
                              type: object
                            name:
                              description: The full name. Not default, kube-*, tenantry-system, tenantry-claims-* or tenantry-cp-*.
                              maxLength: 63
                              type: string
                            podSecurity:
                              description: "This namespace's Pod Security level. Default: the tenant's."
                              enum:
                                - privileged
                                - baseline
                                - restricted
                              type: string
                            quota:
                              description: Bounds on this namespace's share of the tenant's quota.
                              properties:
                                max:
                                  additionalProperties:
                                    maxItems: 0
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                        - true
                                        - false
                                    pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  description: Amounts that its share never passes, by resource.
                                  maxProperties: 100
                                  type: object
                                min:
                                  additionalProperties:
                                    maxItems: 0
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                        - true
                                        - false
                                    pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  description: Amounts that are never lent to another namespace, by resource.
                                  maxProperties: 100
                                  type: object
                              type: object
                          required:
                            - name
                          type: object
                        maxItems: 250
                        minItems: 1
                        type: array
                        x-kubernetes-list-map-keys:
                          - name
                        x-kubernetes-list-type: map
                      network:
                        description: The tenant's network policies. They need a network plugin that enforces them.
                        properties:
                          isolation:
                            description: "Allow ingress only from the tenant's own namespaces and the Cluster's allowFrom. Egress stays open. Default: true."
                            type: boolean
                          membersMayOpen:
                            description: "Let members' own policies allow traffic beyond the tenant. Default: false."
                            type: boolean
                          policies:
                            description: Further NetworkPolicies for the tenant's namespaces, at most 100.
                            items:
                              properties:
                                annotations:
                                  additionalProperties:
                                    maxLength: 16384
                                    type: string
                                  description: Annotations for the policy, except tenantry.io/*.
                                  maxProperties: 100
                                  type: object
                                labels:
                                  additionalProperties:
                                    maxLength: 63
                                    type: string
                                  description: Labels for the policy, except tenantry.io/* and app.kubernetes.io/managed-by.
                                  maxProperties: 100
                                  type: object
                                name:
                                  description: "The policy's name: unique in each namespace, and not tenantry-isolation."
                                  maxLength: 253
                                  type: string
                                namespace:
                                  description: "Which of the tenant's namespaces gets the policy. Default: all."
                                  maxLength: 63
                                  type: string
                                spec:
                                  description: A NetworkPolicy's spec. Each list in it has at most 256 items.
                                  properties:
                                    egress:
                                      description: Rules that allow outgoing traffic.
                                      items:
                                        properties:
                                          ports:
                                            description: "The destination ports that are allowed. Default: all."
                                            items:
                                              properties:
                                                endPort:
                                                  description: The last port of a range that begins at port.
                                                  maximum: 65535
                                                  minimum: 1
                                                  type: integer
                                                port:
                                                  description: "A port's number or name. Default: all ports."
                                                  pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                                  x-kubernetes-int-or-string: true
                                                protocol:
                                                  description: "The protocol. Default: TCP."
                                                  enum:
                                                    - TCP
                                                    - UDP
                                                    - SCTP
                                                  type: string
                                              type: object
                                            maxItems: 256
                                            type: array
                                          to:
                                            description: "The destinations that are allowed. Default: all."
                                            items:
                                              properties:
                                                ipBlock:
                                                  description: A range of addresses, in place of the selectors.
                                                  properties:
                                                    cidr:
                                                      description: The range, such as 10.0.0.0/8.
                                                      maxLength: 64
                                                      type: string
                                                    except:
                                                      description: Smaller ranges inside it that are left out.
                                                      items:
                                                        maxLength: 64
                                                        type: string
                                                      maxItems: 256
                                                      type: array
                                                  required:
                                                    - cidr
                                                  type: object
                                                namespaceSelector:
                                                  description: Namespaces by label. {} selects all.
                                                  properties:
                                                    matchExpressions:
                                                      description: Tests of labels that must all pass.
                                                      items:
                                                        properties:
                                                          key:
                                                            description: The label's key.
                                                            maxLength: 253
                                                            type: string
                                                          operator:
                                                            description: How the label is tested.
                                                            enum:
                                                              - In
                                                              - NotIn
                                                              - Exists
                                                              - DoesNotExist
                                                            type: string
                                                          values:
                                                            description: The values for In and NotIn.
                                                            items:
                                                              maxLength: 63
                                                              type: string
                                                            maxItems: 256
                                                            type: array
                                                        required:
                                                          - key
                                                          - operator
                                                        type: object
                                                      maxItems: 100
                                                      type: array
                                                    matchLabels:
                                                      additionalProperties:
                                                        maxLength: 63
                                                        type: string
                                                      description: Labels that must all be present, with these values.
                                                      maxProperties: 100
                                                      type: object
                                                  type: object
                                                podSelector:
                                                  description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                                  properties:
                                                    matchExpressions:
                                                      description: Tests of labels that must all pass.
                                                      items:
                                                        properties:
                                                          key:
                                                            description: The label's key.
                                                            maxLength: 253
                                                            type: string
                                                          operator:
                                                            description: How the label is tested.
                                                            enum:
                                                              - In
                                                              - NotIn
                                                              - Exists
                                                              - DoesNotExist
                                                            type: string
                                                          values:
                                                            description: The values for In and NotIn.
                                                            items:
                                                              maxLength: 63
                                                              type: string
                                                            maxItems: 256
                                                            type: array
                                                        required:
                                                          - key
                                                          - operator
                                                        type: object
                                                      maxItems: 100
                                                      type: array
                                                    matchLabels:
                                                      additionalProperties:
                                                        maxLength: 63
                                                        type: string
                                                      description: Labels that must all be present, with these values.
                                                      maxProperties: 100
                                                      type: object
                                                  type: object
                                              type: object
                                            maxItems: 256
                                            type: array
                                        type: object
                                      maxItems: 256
                                      type: array
                                    ingress:
                                      description: Rules that allow incoming traffic.
                                      items:
                                        properties:
                                          from:
                                            description: "The sources that are allowed. Default: all."
                                            items:
                                              properties:
                                                ipBlock:
                                                  description: A range of addresses, in place of the selectors.
                                                  properties:
                                                    cidr:
                                                      description: The range, such as 10.0.0.0/8.
                                                      maxLength: 64
                                                      type: string
                                                    except:
                                                      description: Smaller ranges inside it that are left out.
                                                      items:
                                                        maxLength: 64
                                                        type: string
                                                      maxItems: 256
                                                      type: array
                                                  required:
                                                    - cidr
                                                  type: object
                                                namespaceSelector:
                                                  description: Namespaces by label. {} selects all.
                                                  properties:
                                                    matchExpressions:
                                                      description: Tests of labels that must all pass.
                                                      items:
                                                        properties:
                                                          key:
                                                            description: The label's key.
                                                            maxLength: 253
                                                            type: string
                                                          operator:
                                                            description: How the label is tested.
                                                            enum:
                                                              - In
                                                              - NotIn
                                                              - Exists
                                                              - DoesNotExist
                                                            type: string
                                                          values:
                                                            description: The values for In and NotIn.
                                                            items:
                                                              maxLength: 63
                                                              type: string
                                                            maxItems: 256
                                                            type: array
                                                        required:
                                                          - key
                                                          - operator
                                                        type: object
                                                      maxItems: 100
                                                      type: array
                                                    matchLabels:
                                                      additionalProperties:
                                                        maxLength: 63
                                                        type: string
                                                      description: Labels that must all be present, with these values.
                                                      maxProperties: 100
                                                      type: object
                                                  type: object
                                                podSelector:
                                                  description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                                  properties:
                                                    matchExpressions:
                                                      description: Tests of labels that must all pass.
                                                      items:
                                                        properties:
                                                          key:
                                                            description: The label's key.
                                                            maxLength: 253
                                                            type: string
                                                          operator:
                                                            description: How the label is tested.
                                                            enum:
                                                              - In
                                                              - NotIn
                                                              - Exists
                                                              - DoesNotExist
                                                            type: string
                                                          values:
                                                            description: The values for In and NotIn.
                                                            items:
                                                              maxLength: 63
                                                              type: string
                                                            maxItems: 256
                                                            type: array
                                                        required:
                                                          - key
                                                          - operator
                                                        type: object
                                                      maxItems: 100
                                                      type: array
                                                    matchLabels:
                                                      additionalProperties:
                                                        maxLength: 63
                                                        type: string
                                                      description: Labels that must all be present, with these values.
                                                      maxProperties: 100
                                                      type: object
                                                  type: object
                                              type: object
                                            maxItems: 256
                                            type: array
                                          ports:
                                            description: "The destination ports that are allowed. Default: all."
                                            items:
                                              properties:
                                                endPort:
                                                  description: The last port of a range that begins at port.
                                                  maximum: 65535
                                                  minimum: 1
                                                  type: integer
                                                port:
                                                  description: "A port's number or name. Default: all ports."
                                                  pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                                  x-kubernetes-int-or-string: true
                                                protocol:
                                                  description: "The protocol. Default: TCP."
                                                  enum:
                                                    - TCP
                                                    - UDP
                                                    - SCTP
                                                  type: string
                                              type: object
                                            maxItems: 256
                                            type: array
                                        type: object
                                      maxItems: 256
                                      type: array
                                    podSelector:
                                      description: "The pods that the policy applies to. Default: all in the namespace."
                                      properties:
                                        matchExpressions:
                                          description: Tests of labels that must all pass.
                                          items:
                                            properties:
                                              key:
                                                description: The label's key.
                                                maxLength: 253
                                                type: string
                                              operator:
                                                description: How the label is tested.
                                                enum:
                                                  - In
                                                  - NotIn
                                                  - Exists
                                                  - DoesNotExist
                                                type: string
                                              values:
                                                description: The values for In and NotIn.
                                                items:
                                                  maxLength: 63
                                                  type: string
                                                maxItems: 256
                                                type: array
                                            required:
                                              - key
                                              - operator
                                            type: object
                                          maxItems: 100
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            maxLength: 63
                                            type: string
                                          description: Labels that must all be present, with these values.
                                          maxProperties: 100
                                          type: object
                                      type: object
                                    policyTypes:
                                      description: "The directions that it restricts. Default: Ingress, and Egress too if it has egress rules."
                                      items:
                                        enum:
                                          - Ingress
                                          - Egress
                                        type: string
                                      maxItems: 2
                                      type: array
                                  type: object
                              required:
                                - name
                                - spec
                              type: object
                            maxItems: 100
                            type: array
                        type: object
                      nodes:
                        description: "The nodes that the tenant's pods may run on. With this, a pod can't set nodeName. Default: any."
                        properties:
                          selector:
                            additionalProperties:
                              maxLength: 63
                              type: string
                            description: "Node labels that each pod's nodeSelector must hold. Default: none."
                            maxProperties: 100
                            type: object
                          tolerations:
                            description: "The taints that pods may tolerate, at most 50. Default: only those that Kubernetes adds to every pod."
                            items:
                              properties:
                                effect:
                                  description: "The taint's effect. Default: any."
                                  enum:
                                    - NoSchedule
                                    - PreferNoSchedule
                                    - NoExecute
                                  type: string
                                key:
                                  description: The taint's key. Left out, with Exists, any taint.
                                  maxLength: 253
                                  type: string
                                operator:
                                  description: "Exists allows any value. Default: Equal."
                                  enum:
                                    - Equal
                                    - Exists
                                  type: string
                                value:
                                  description: The taint's value, for Equal.
                                  maxLength: 63
                                  type: string
                              type: object
                            maxItems: 50
                            type: array
                        type: object
                      placement:
                        description: "The clusters that the tenant is on. On one that is dropped, access ends and data stays. Default: the management cluster, local."
                        properties:
                          clusters:
                            description: Clusters by name, at most 100.
                            items:
                              maxLength: 63
                              type: string
                            maxItems: 100
                            minItems: 1
                            type: array
                          selector:
                            description: Clusters by their labels, in place of names.
                            properties:
                              matchExpressions:
                                description: Tests of labels that must all pass.
                                items:
                                  properties:
                                    key:
                                      description: The label's key.
                                      maxLength: 253
                                      type: string
                                    operator:
                                      description: How the label is tested.
                                      enum:
                                        - In
                                        - NotIn
                                        - Exists
                                        - DoesNotExist
                                      type: string
                                    values:
                                      description: The values for In and NotIn.
                                      items:
                                        maxLength: 63
                                        type: string
                                      maxItems: 256
                                      type: array
                                  required:
                                    - key
                                    - operator
                                  type: object
                                maxItems: 100
                                type: array
                              matchLabels:
                                additionalProperties:
                                  maxLength: 63
                                  type: string
                                description: Labels that must all be present, with these values.
                                maxProperties: 100
                                type: object
                            type: object
                        type: object
                      podSecurity:
                        description: "The Pod Security level that is enforced in the tenant's namespaces. Default: baseline."
                        enum:
                          - privileged
                          - baseline
                          - restricted
                        type: string
                      quota:
                        description: "One quota over all of the tenant's namespaces on a cluster. Default: none."
                        properties:
                          hard:
                            additionalProperties:
                              maxItems: 0
                              maxProperties: 0
                              minItems: 1
                              minProperties: 1
                              not:
                                enum:
                                  - true
                                  - false
                              pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                              x-kubernetes-preserve-unknown-fields: true
                            description: "Totals by resource, named as in a ResourceQuota, such as requests.cpu: 20. At most 100 resources."
                            maxProperties: 100
                            type: object
                          scoped:
                            description: Further totals over all namespaces, each for the objects in some scopes. At most 10.
                            items:
                              properties:
                                hard:
                                  additionalProperties:
                                    maxItems: 0
                                    maxProperties: 0
                                    minItems: 1
                                    minProperties: 1
                                    not:
                                      enum:
                                        - true
                                        - false
                                    pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                    x-kubernetes-preserve-unknown-fields: true
                                  description: Totals by resource, for the objects in these scopes.
                                  maxProperties: 100
                                  type: object
                                name:
                                  description: Its ResourceQuotas are named tenantry-scoped-NAME.
                                  maxLength: 63
                                  type: string
                                scopeSelector:
                                  description: The same with tests, as in a ResourceQuota.
                                  properties:
                                    matchExpressions:
                                      description: Tests that must all pass.
                                      items:
                                        properties:
                                          operator:
                                            description: How it is tested.
                                            enum:
                                              - In
                                              - NotIn
                                              - Exists
                                              - DoesNotExist
                                            type: string
                                          scopeName:
                                            description: The scope.
                                            enum:
                                              - Terminating
                                              - NotTerminating
                                              - BestEffort
                                              - NotBestEffort
                                              - PriorityClass
                                              - CrossNamespacePodAffinity
                                              - VolumeAttributesClass
                                            type: string
                                          values:
                                            description: The class names for In and NotIn.
                                            items:
                                              maxLength: 253
                                              type: string
                                            maxItems: 50
                                            type: array
                                        required:
                                          - scopeName
                                          - operator
                                        type: object
                                      maxItems: 20
                                      minItems: 1
                                      type: array
                                  required:
                                    - matchExpressions
                                  type: object
                                scopes:
                                  description: Scopes that an object must all be in to count.
                                  items:
                                    enum:
                                      - Terminating
                                      - NotTerminating
                                      - BestEffort
                                      - NotBestEffort
                                      - PriorityClass
                                      - CrossNamespacePodAffinity
                                      - VolumeAttributesClass
                                    type: string
                                  maxItems: 7
                                  minItems: 1
                                  type: array
                              required:
                                - name
                                - hard
                              type: object
                            maxItems: 10
                            type: array
                            x-kubernetes-list-map-keys:
                              - name
                            x-kubernetes-list-type: map
                        type: object
                      resources:
                        description: "What each namespace is to hold, such as a pull secret; at most 50. Members can't change these. Default: none."
                        items:
                          properties:
                            adopt:
                              description: "Take over an object of that name which somebody else made. Default: false."
                              type: boolean
                            copy:
                              description: A Secret or ConfigMap to copy. Its annotation tenantry.io/shareable must be * or list the tenant. Copies follow it.
                              properties:
                                kind:
                                  description: The source's kind.
                                  enum:
                                    - Secret
                                    - ConfigMap
                                  type: string
                                name:
                                  description: The source's name, which each copy has too.
                                  maxLength: 253
                                  type: string
                                namespace:
                                  description: The source's namespace, in the management cluster.
                                  maxLength: 63
                                  type: string
                              required:
                                - kind
                                - namespace
                                - name
                              type: object
                            namespaces:
                              description: "Which of the tenant's namespaces get it. Default: all, self-service ones too."
                              items:
                                maxLength: 63
                                type: string
                              maxItems: 250
                              minItems: 1
                              type: array
                            object:
                              description: An object to make. In any text, ${tenant} and ${namespace} stand for their names.
                              properties:
                                apiVersion:
                                  description: The object's group and version.
                                  maxLength: 253
                                  type: string
                                kind:
                                  description: Its kind, which the Cluster local must allow in spec.resourceKinds.
                                  maxLength: 63
                                  type: string
                                metadata:
                                  description: Its name, labels and annotations.
                                  properties:
                                    annotations:
                                      additionalProperties:
                                        maxLength: 16384
                                        type: string
                                      description: Its annotations.
                                      maxProperties: 100
                                      type: object
                                    labels:
                                      additionalProperties:
                                        maxLength: 16384
                                        type: string
                                      description: Its labels.
                                      maxProperties: 100
                                      type: object
                                    name:
                                      description: The object's name.
                                      maxLength: 253
                                      minLength: 1
                                      type: string
                                  required:
                                    - name
                                  type: object
                              required:
                                - apiVersion
                                - kind
                                - metadata
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                          type: object
                        maxItems: 50
                        type: array
                      selfService:
                        description: "Lets the tenant's owners make namespaces named NAME-*, each with a NamespaceClaim. Default: off."
                        properties:
                          allowedAnnotations:
                            description: "Keys of a claim's annotations that its namespace gets too. A final * matches any ending. Default: none."
                            items:
                              maxLength: 317
                              type: string
                            maxItems: 50
                            type: array
                          allowedLabels:
                            description: "Keys of a claim's labels that its namespace gets too. A final * matches any ending. Default: none."
                            items:
                              maxLength: 317
                              type: string
                            maxItems: 50
                            type: array
                          maxNamespaces:
                            description: "How many they may make on each cluster, besides spec.namespaces: 0 to 250."
                            maximum: 250
                            minimum: 0
                            type: integer
                        required:
                          - maxNamespaces
                        type: object
                      suspended:
                        description: "Members can read but not write. Workloads keep running. Default: false."
                        type: boolean
                    type: object
                type: object
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  completeRevision:
                    description: The last revision whose rollout was complete. New tenants get this one.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                  conditions:
                    description: Ready once the rollout is complete; otherwise it says why not.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                  observedGeneration:
                    description: The last generation that a worker has read.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                  observedPromotion:
                    description: The last value of the annotation tenantry.io/promote that was acted on.
                    type: string
                  observedResumption:
                    description: The last value of the annotation tenantry.io/resume that was acted on.
                    type: string
                  previousRevision:
                    description: The complete revision before that.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                  revision:
                    description: The revision that is being rolled out, or was last.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                  revisions:
                    description: The last five revisions, to which a rollout can go back.
                    items:
                      properties:
                        author:
                          description: Who made the revision.
                          properties:
                            name:
                              description: A user's or a field manager's name.
                              type: string
                            source:
                              description: Only "authenticated" is vouched for by Kubernetes.
                              enum:
                                - authenticated
                                - fieldManager
                                - system
                                - unknown
                              type: string
                          required:
                            - name
                            - source
                          type: object
                        digest:
                          description: Identifies the template and the locked fields.
                          type: string
                        locked:
                          description: The fields that it locks.
                          items:
                            type: string
                          type: array
                        revision:
                          description: The revision's number.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        template:
                          description: The class's template at this revision.
                          type: object
                          x-kubernetes-map-type: atomic
                          x-kubernetes-preserve-unknown-fields: true
                      required:
                        - revision
                        - digest
                        - author
                      type: object
                    type: array
                  rollout:
                    description: How far the revision has come.
                    properties:
                      actor:
                        description: Who began it.
                        properties:
                          name:
                            description: A user's or a field manager's name.
                            type: string
                          source:
                            description: Only "authenticated" is vouched for by Kubernetes.
                            enum:
                              - authenticated
                              - fieldManager
                              - system
                              - unknown
                            type: string
                        required:
                          - name
                          - source
                        type: object
                      failed:
                        description: The first 20 tenants that failed.
                        items:
                          type: string
                        type: array
                      failures:
                        description: How many failed on it.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                      promoted:
                        description: It goes to all tenants at once, and no failure halts it.
                        type: boolean
                      resumedAt:
                        description: When it was resumed after a halt. Tenants that were moved earlier can't halt it again.
                        type: string
                      skipped:
                        description: "The first 20 tenants that it passes over: they are paused, were stuck before it, or would gain or lose a control plane."
                        items:
                          type: string
                        type: array
                      soakUntil:
                        description: When the wait after the current wave ends.
                        type: string
                      startedAt:
                        description: When it began.
                        type: string
                      state:
                        description: Halted means that too many tenants failed, or that all of a wave were skipped.
                        enum:
                          - Progressing
                          - Paused
                          - Halted
                          - Complete
                        type: string
                      total:
                        description: How many tenants it is for.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                      updated:
                        description: How many have applied the revision.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                      wave:
                        description: The wave that it has come to, from 1.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                      waves:
                        description: The counts of each wave.
                        items:
                          properties:
                            failures:
                              description: How many failed on it.
                              maximum: 9007199254740991
                              minimum: -9007199254740991
                              type: integer
                            total:
                              description: How many tenants it is for.
                              maximum: 9007199254740991
                              minimum: -9007199254740991
                              type: integer
                            updated:
                              description: How many have applied the revision.
                              maximum: 9007199254740991
                              minimum: -9007199254740991
                              type: integer
                          required:
                            - total
                            - updated
                            - failures
                          type: object
                        type: array
                    required:
                      - total
                      - updated
                      - failures
                      - state
                      - wave
                      - waves
                      - actor
                      - startedAt
                    type: object
                  tenants:
                    description: How many tenants use the class. While any does, it can't be deleted.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                type: object
            type: object
        selectableFields:
          - jsonPath: .spec.default
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/tenantroles.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: tenantroles.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: TenantRole
      listKind: TenantRoleList
      plural: tenantroles
      singular: tenantrole
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .spec.tenant
            name: Tenant
            type: string
          - jsonPath: .status.conditions[0].status
            name: Synced
            type: string
          - jsonPath: .status.conditions[0].message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: A custom role that tenants can grant in spec.access. Tenantry keeps a ClusterRole in step with it.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: What the role allows, and which tenants may use it.
                properties:
                  aggregate:
                    description: Adds the rules of the TenantRoles that one of these selectors matches, if they are shared or this tenant's. At most 20.
                    items:
                      properties:
                        matchExpressions:
                          description: Tests of labels that must all pass.
                          items:
                            properties:
                              key:
                                description: The label's key.
                                maxLength: 253
                                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                type: string
                              operator:
                                description: How the label is tested.
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                                type: string
                              values:
                                description: The values for In and NotIn.
                                items:
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                  type: string
                                maxItems: 256
                                type: array
                            required:
                              - key
                              - operator
                            type: object
                          maxItems: 100
                          type: array
                        matchLabels:
                          additionalProperties:
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            type: string
                          description: Labels that must all be present, with these values.
                          maxProperties: 100
                          type: object
                      type: object
                    maxItems: 20
                    type: array
                  rules:
                    description: What the role allows, as in a Role. At most 200 rules.
                    items:
                      properties:
                        apiGroups:
                          description: The API groups of the resources. "" is the core group.
                          items:
                            maxLength: 253
                            minLength: 0
                            type: string
                          maxItems: 200
                          minItems: 1
                          type: array
                        resourceNames:
                          description: "Only the objects with these names. Default: all."
                          items:
                            maxLength: 253
                            minLength: 1
                            type: string
                          maxItems: 200
                          minItems: 1
                          type: array
                        resources:
                          description: Resources or subresources, such as pods or pods/log.
                          items:
                            maxLength: 253
                            minLength: 1
                            type: string
                          maxItems: 200
                          minItems: 1
                          type: array
                        verbs:
                          description: What may be done with them, such as get or create.
                          items:
                            maxLength: 253
                            minLength: 1
                            type: string
                          maxItems: 200
                          minItems: 1
                          type: array
                      required:
                        - apiGroups
                        - resources
                        - verbs
                      type: object
                    maxItems: 200
                    type: array
                  tenant:
                    description: "The one tenant that may use the role, and with which it is deleted. Default: any tenant."
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  clusters:
                    description: The clusters on which its ClusterRole is, or may still be.
                    items:
                      type: string
                    type: array
                  conditions:
                    description: Whether its ClusterRole is up to date on each cluster, and if not, why.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                type: object
            type: object
            x-kubernetes-validations:
              - message: owner, admin, edit, view are the names of built-in roles
                rule: '!(self.metadata.name in ["owner","admin","edit","view"])'
        served: true
        storage: true
        subresources:
          status: {}
CustomResourceDefinition/tenants.tenantry.io:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    labels:
      tenantry.io/installation: "true"
    name: tenants.tenantry.io
  spec:
    group: tenantry.io
    names:
      categories:
        - tenantry
      kind: Tenant
      listKind: TenantList
      plural: tenants
      singular: tenant
    scope: Cluster
    versions:
      - additionalPrinterColumns:
          - jsonPath: .status.phase
            name: Phase
            type: string
          - jsonPath: .status.namespaceCount
            name: Namespaces
            type: integer
          - jsonPath: .status.paused
            name: Paused
            type: boolean
          - jsonPath: .status.conditions[?(@.type=="Ready")].message
            name: Message
            type: string
          - jsonPath: .metadata.creationTimestamp
            name: Age
            type: date
        name: v1alpha1
        schema:
          openAPIV3Schema:
            description: A team or customer, with the namespaces, access, quota and isolation that it gets. Tenantry creates these, keeps them as the spec says, and removes them when the Tenant is deleted.
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                properties:
                  name:
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              spec:
                description: What the tenant gets. Every field is optional. Defaults are never stored; "tenantry describe" shows them.
                properties:
                  access:
                    description: "Who has which role in the tenant's namespaces, in at most 100 entries; [] leaves only the tenant's kubeconfig. Default: the groups tenantry:NAME:admins (admin) and tenantry:NAME:viewers (view)."
                    items:
                      properties:
                        expiresAt:
                          description: "When the role is taken away again. Default: never."
                          format: date-time
                          maxLength: 35
                          pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d([.]\d+)?(Z|[+-]\d\d:\d\d)$
                          type: string
                        namespaces:
                          description: "Which of the tenant's namespaces the role applies in. Default: all."
                          items:
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                          maxItems: 250
                          minItems: 1
                          type: array
                        role:
                          description: "The role to grant: owner, admin, edit, view, or the name of a TenantRole."
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        subjects:
                          description: Who gets the role. At most 500.
                          items:
                            properties:
                              apiGroup:
                                description: Not needed. Accepted so that subjects can be copied from a binding.
                                enum:
                                  - ""
                                  - rbac.authorization.k8s.io
                                type: string
                              kind:
                                description: What the name refers to.
                                enum:
                                  - User
                                  - Group
                                  - ServiceAccount
                                type: string
                              name:
                                description: The name, as the cluster authenticates it.
                                maxLength: 512
                                minLength: 1
                                type: string
                              namespace:
                                description: "A ServiceAccount's namespace. Default: the account of that name in each namespace, which gets the role there alone."
                                maxLength: 63
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                type: string
                            required:
                              - kind
                              - name
                            type: object
                          maxItems: 500
                          minItems: 1
                          type: array
                      required:
                        - role
                        - subjects
                      type: object
                    maxItems: 100
                    type: array
                  allowed:
                    description: What workloads may use, in lists of at most 50. A list that is left out allows everything, and an empty one nothing.
                    properties:
                      externalIPs:
                        description: Addresses, or ranges such as 192.0.2.0/28, that a Service's externalIPs may hold. Unlike the other lists, left out it allows none.
                        items:
                          maxLength: 49
                          type: string
                        maxItems: 50
                        type: array
                      ingressClasses:
                        description: The IngressClasses of which an Ingress must name one.
                        items:
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        maxItems: 50
                        type: array
                      ingressHosts:
                        description: The hosts that Ingresses, Gateways and their routes may use. *.example.com covers every name below example.com.
                        items:
                          maxLength: 253
                          pattern: ^([*][.])?[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                        maxItems: 50
                        type: array
                      priorityClasses:
                        description: The PriorityClasses that a pod may name. It may also name none.
                        items:
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        maxItems: 50
                        type: array
                      registries:
                        description: Registries, or paths in them, that images may come from.
                        items:
                          maxLength: 253
                          pattern: ^(localhost|[a-z0-9]([-a-z0-9.]*[a-z0-9])?[.][a-z0-9]([-a-z0-9.]*[a-z0-9])?|[a-z0-9]([-a-z0-9.]*[a-z0-9])?:[0-9]{1,5})(\/[a-z0-9]([-a-z0-9._]*[a-z0-9])?)*$
                          type: string
                        maxItems: 50
                        type: array
                      serviceTypes:
                        description: Allowed Service types.
                        items:
                          enum:
                            - ClusterIP
                            - NodePort
                            - LoadBalancer
                            - ExternalName
                          type: string
                        maxItems: 50
                        type: array
                      storageClasses:
                        description: The StorageClasses of which a volume claim must name one.
                        items:
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        maxItems: 50
                        type: array
                    type: object
                  class:
                    description: 'The TenantClass that gives the values which this spec leaves out, or "" for none. Default: for a new tenant, the default class if there is one.'
                    maxLength: 63
                    pattern: ^$|^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  controlPlane:
                    description: "Gives the tenant a Kubernetes of its own, whose control plane runs as pods in the management cluster. The other fields then apply inside it. A mistake in a pod setting that is passed on unchecked, such as affinity or extraContainers, makes the tenant Failed when the Deployment is written. Default: none."
                    properties:
                      addons:
                        description: "What Tenantry installs in the tenant's cluster. Default: CoreDNS and kube-proxy."
                        properties:
                          coreDNS:
                            description: "Install CoreDNS. Default: true."
                            type: boolean
                          kubeProxy:
                            description: "Install kube-proxy. Default: true."
                            type: boolean
                        type: object
                      admissionPlugins:
                        description: The API server's admission plugins.
                        properties:
                          disable:
                            description: "Plugins to turn off. These are refused: LimitRanger, NodeRestriction, PodSecurity, ResourceQuota, ValidatingAdmissionPolicy."
                            items:
                              maxLength: 100
                              pattern: ^[A-Za-z]+$
                              type: string
                            maxItems: 50
                            type: array
                          enable:
                            description: Plugins to turn on, besides Kubernetes' defaults and NodeRestriction.
                            items:
                              maxLength: 100
                              pattern: ^[A-Za-z]+$
                              type: string
                            maxItems: 50
                            type: array
                        type: object
                      adopt:
                        description: "Take over the cluster that an earlier tenant of this name retained. Default: false."
                        type: boolean
                      apiServer:
                        description: Settings for the kube-apiserver container.
                        properties:
                          extraArgs:
                            additionalProperties:
                              maxLength: 4096
                              type: string
                            description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                            maxProperties: 100
                            type: object
                          image:
                            description: "The image, in full. Default: from imageRegistry and the version."
                            maxLength: 512
                            pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                            type: string
                          resources:
                            description: The container's requests and limits.
                            properties:
                              limits:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: The most that it may use, by resource.
                                maxProperties: 100
                                type: object
                              requests:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: What the container requests, by resource.
                                maxProperties: 100
                                type: object
                            type: object
                          volumeMounts:
                            description: Mounts of extraVolumes, as in a container.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                        type: object
                      backup:
                        description: "Backups of the cluster's data and keys, without volumes' contents. Default: none."
                        properties:
                          keep:
                            description: "How many of the newest backups to keep, from 1 to 1000. Default: 7."
                            maximum: 1000
                            minimum: 1
                            type: integer
                          schedule:
                            description: "When to back up: five cron fields, or @daily and the like. Default: only when asked."
                            maxLength: 200
                            type: string
                          store:
                            description: The BackupStore to write to.
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                          timeZone:
                            description: "The time zone of the schedule, such as Europe/Berlin. Default: UTC."
                            maxLength: 64
                            type: string
                        required:
                          - store
                        type: object
                      certSANs:
                        description: Further host names and IP addresses for the API server's certificate.
                        items:
                          maxLength: 253
                          type: string
                        maxItems: 50
                        type: array
                      certificateLifetime:
                        description: "How long the control plane's certificates last, from 1m to 3650d. They are renewed at two thirds of that, so keep it well above three times the sweep's interval. Default: 365d."
                        maxLength: 28
                        pattern: ^(\d{1,6}[smhd]){1,4}$
                        type: string
                      controllerManager:
                        description: Settings for the kube-controller-manager container.
                        properties:
                          extraArgs:
                            additionalProperties:
                              maxLength: 4096
                              type: string
                            description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                            maxProperties: 100
                            type: object
                          image:
                            description: "The image, in full. Default: from imageRegistry and the version."
                            maxLength: 512
                            pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                            type: string
                          resources:
                            description: The container's requests and limits.
                            properties:
                              limits:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: The most that it may use, by resource.
                                maxProperties: 100
                                type: object
                              requests:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: What the container requests, by resource.
                                maxProperties: 100
                                type: object
                            type: object
                          volumeMounts:
                            description: Mounts of extraVolumes, as in a container.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                        type: object
                      dataStore:
                        description: "The DataStore for its data. Changing it moves the data. Default: the least loaded."
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      egress:
                        description: NetworkPolicy rules for what its pods may reach besides DNS and the DataStore.
                        items:
                          properties:
                            ports:
                              description: "The destination ports that are allowed. Default: all."
                              items:
                                properties:
                                  endPort:
                                    description: The last port of a range that begins at port.
                                    maximum: 65535
                                    minimum: 1
                                    type: integer
                                  port:
                                    description: "A port's number or name. Default: all ports."
                                    pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                    x-kubernetes-int-or-string: true
                                  protocol:
                                    description: "The protocol. Default: TCP."
                                    enum:
                                      - TCP
                                      - UDP
                                      - SCTP
                                    type: string
                                type: object
                              maxItems: 256
                              type: array
                            to:
                              description: "The destinations that are allowed. Default: all."
                              items:
                                properties:
                                  ipBlock:
                                    description: A range of addresses, in place of the selectors.
                                    properties:
                                      cidr:
                                        description: The range, such as 10.0.0.0/8.
                                        maxLength: 64
                                        type: string
                                      except:
                                        description: Smaller ranges inside it that are left out.
                                        items:
                                          maxLength: 64
                                          type: string
                                        maxItems: 256
                                        type: array
                                    required:
                                      - cidr
                                    type: object
                                  namespaceSelector:
                                    description: Namespaces by label. {} selects all.
                                    properties:
                                      matchExpressions:
                                        description: Tests of labels that must all pass.
                                        items:
                                          properties:
                                            key:
                                              description: The label's key.
                                              maxLength: 253
                                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                              type: string
                                            operator:
                                              description: How the label is tested.
                                              enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              type: string
                                            values:
                                              description: The values for In and NotIn.
                                              items:
                                                maxLength: 63
                                                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                type: string
                                              maxItems: 256
                                              type: array
                                          required:
                                            - key
                                            - operator
                                          type: object
                                        maxItems: 100
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          maxLength: 63
                                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          type: string
                                        description: Labels that must all be present, with these values.
                                        maxProperties: 100
                                        type: object
                                    type: object
                                  podSelector:
                                    description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                    properties:
                                      matchExpressions:
                                        description: Tests of labels that must all pass.
                                        items:
                                          properties:
                                            key:
                                              description: The label's key.
                                              maxLength: 253
                                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                              type: string
                                            operator:
                                              description: How the label is tested.
                                              enum:
                                                - In
                                                - NotIn
                                                - Exists
                                                - DoesNotExist
                                              type: string
                                            values:
                                              description: The values for In and NotIn.
                                              items:
                                                maxLength: 63
                                                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                type: string
                                              maxItems: 256
                                              type: array
                                          required:
                                            - key
                                            - operator
                                          type: object
                                        maxItems: 100
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          maxLength: 63
                                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          type: string
                                        description: Labels that must all be present, with these values.
                                        maxProperties: 100
                                        type: object
                                    type: object
                                type: object
                              maxItems: 256
                              type: array
                          type: object
                        maxItems: 256
                        type: array
                      extraContainers:
                        description: Further containers for its pods. They must meet the restricted Pod Security level.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        maxItems: 50
                        type: array
                      extraInitContainers:
                        description: Further init containers. They must meet the restricted Pod Security level.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        maxItems: 50
                        type: array
                      extraVolumes:
                        description: Further volumes for its pods. They must meet the restricted Pod Security level.
                        items:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        maxItems: 50
                        type: array
                      hibernated:
                        description: "Stop the control plane's pods, and keep its data. Default: false."
                        type: boolean
                      hibernation:
                        description: "A schedule for stopping and starting the pods. Default: none."
                        properties:
                          sleep:
                            description: When to stop the pods, as a cron schedule such as "0 20 * * 1-5".
                            maxLength: 200
                            type: string
                          timeZone:
                            description: "The time zone of the schedule, such as Europe/Berlin. Default: UTC."
                            maxLength: 64
                            type: string
                          wake:
                            description: "When to start them again, as a cron schedule. Default: only when asked."
                            maxLength: 200
                            type: string
                        required:
                          - sleep
                        type: object
                      imagePullSecrets:
                        description: Secrets for pulling images, which you put in the namespace tenantry-cp-NAME.
                        items:
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        maxItems: 50
                        type: array
                      imageRegistry:
                        description: "The registry of the control plane's and the add-ons' images, kine's too. Default: where their makers publish them."
                        maxLength: 512
                        pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                        type: string
                      kine:
                        description: Settings for kine, the sidecar that connects to a PostgreSQL or MySQL DataStore.
                        properties:
                          extraArgs:
                            additionalProperties:
                              maxLength: 4096
                              type: string
                            description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                            maxProperties: 100
                            type: object
                          image:
                            description: "The image, in full. Default: from imageRegistry and the version."
                            maxLength: 512
                            pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                            type: string
                          resources:
                            description: The container's requests and limits.
                            properties:
                              limits:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: The most that it may use, by resource.
                                maxProperties: 100
                                type: object
                              requests:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: What the container requests, by resource.
                                maxProperties: 100
                                type: object
                            type: object
                          volumeMounts:
                            description: Mounts of extraVolumes, as in a container.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                        type: object
                      konnectivity:
                        description: "A tunnel by which the API server reaches nodes. {} turns it on. Its agents dial the Service's address, not the route. Default: off."
                        properties:
                          agentImage:
                            description: The image of the agents on the tenant's nodes, in full.
                            maxLength: 512
                            pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                            type: string
                          extraArgs:
                            additionalProperties:
                              maxLength: 4096
                              type: string
                            description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                            maxProperties: 100
                            type: object
                          image:
                            description: "The image, in full. Default: from imageRegistry and the version."
                            maxLength: 512
                            pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                            type: string
                          nodePort:
                            description: "The node port that agents connect to. Default: any free one."
                            maximum: 65535
                            minimum: 1
                            type: integer
                          resources:
                            description: The container's requests and limits.
                            properties:
                              limits:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: The most that it may use, by resource.
                                maxProperties: 100
                                type: object
                              requests:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: What the container requests, by resource.
                                maxProperties: 100
                                type: object
                            type: object
                          volumeMounts:
                            description: Mounts of extraVolumes, as in a container.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                        type: object
                      kubeProxy:
                        description: Fields of the kube-proxy add-on's KubeProxyConfiguration. They aren't checked.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      kubelet:
                        description: Fields of the KubeletConfiguration that nodes get when they join. They aren't checked.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      network:
                        description: Addresses inside the tenant's cluster. They can't be changed once it has run.
                        properties:
                          clusterDomain:
                            description: "The domain of Services' DNS names. Default: cluster.local."
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          podCidrs:
                            description: "For pods: an IPv4 range (/8 to /24), then any IPv6 one. Default: 10.244.0.0/16."
                            items:
                              maxLength: 64
                              type: string
                            maxItems: 2
                            minItems: 1
                            type: array
                          serviceCidrs:
                            description: "For Services: an IPv4 range (/12 to /27), then any IPv6 one. Default: 10.96.0.0/16."
                            items:
                              maxLength: 64
                              type: string
                            maxItems: 2
                            minItems: 1
                            type: array
                        type: object
                      oidc:
                        description: "An OpenID Connect provider whose tokens the API server accepts. Default: none."
                        properties:
                          clientId:
                            description: The client that tokens must be issued for.
                            maxLength: 2048
                            minLength: 1
                            type: string
                          groupsClaim:
                            description: "The claim that holds the user's groups. Default: none."
                            maxLength: 2048
                            minLength: 1
                            type: string
                          groupsPrefix:
                            description: "A prefix for group names. Default: none."
                            maxLength: 2048
                            minLength: 1
                            type: string
                          issuerUrl:
                            description: The provider's https:// address.
                            maxLength: 2048
                            minLength: 1
                            pattern: ^https:\/\/[a-z0-9][-a-z0-9.]*(:[0-9]{1,4})?(\/[^\s\v\p{Z}?#]*)?$
                            type: string
                          usernameClaim:
                            description: "The claim that holds the user's name. Default: sub."
                            maxLength: 2048
                            minLength: 1
                            type: string
                          usernamePrefix:
                            description: A prefix for user names, as the API server's --oidc-username-prefix.
                            maxLength: 2048
                            minLength: 1
                            type: string
                        required:
                          - issuerUrl
                          - clientId
                        type: object
                      providedCA:
                        description: "Take the CA from the TLS Secret NAME.ca in tenantry-system, without its chain. Whatever that CA has signed can sign in. Default: false."
                        type: boolean
                      replicas:
                        description: "How many control plane pods run, from 1 to 9. No old pod goes before its successor is ready. Default: 2."
                        maximum: 9
                        minimum: 1
                        type: integer
                      restoreFrom:
                        description: A backup that a new tenant starts with, in place of an empty cluster.
                        properties:
                          backup:
                            description: The name of the backup, as "tenantry backup list" shows it.
                            maxLength: 90
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?\/[0-9]{8}-[0-9]{6}-[0-9a-f]{8}$
                            type: string
                          store:
                            description: The BackupStore that holds the backup.
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                        required:
                          - store
                          - backup
                        type: object
                      route:
                        description: "An Ingress or a Gateway route that passes TLS through to the API server. The Ingress gets the passthrough annotations of ingress-nginx and HAProxy. Default: none."
                        properties:
                          annotations:
                            additionalProperties:
                              maxLength: 16384
                              type: string
                            description: Annotations for the object, except tenantry.io/*.
                            maxProperties: 100
                            type: object
                          gateway:
                            description: Makes a TLSRoute for this Gateway instead of an Ingress. Needs Gateway API 1.5.
                            properties:
                              name:
                                description: The Gateway's name.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                              namespace:
                                description: The Gateway's namespace.
                                maxLength: 63
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                type: string
                              sectionName:
                                description: "Which of its listeners to use. Default: any that fits."
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                type: string
                            required:
                              - name
                              - namespace
                            type: object
                          hostname:
                            description: The host name to route. It becomes the control plane's endpoint.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          ingressClassName:
                            description: "The Ingress's class. Default: the cluster's."
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          labels:
                            additionalProperties:
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              type: string
                            description: Labels for the object, except tenantry.io/*.
                            maxProperties: 100
                            type: object
                          port:
                            description: "The port at which that host is reached. Default: 443."
                            maximum: 65535
                            minimum: 1
                            type: integer
                        required:
                          - hostname
                        type: object
                        x-kubernetes-validations:
                          - message: give ingressClassName or gateway, not both
                            rule: "!(has(self.ingressClassName) && has(self.gateway))"
                      scheduler:
                        description: Settings for the kube-scheduler container.
                        properties:
                          extraArgs:
                            additionalProperties:
                              maxLength: 4096
                              type: string
                            description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                            maxProperties: 100
                            type: object
                          image:
                            description: "The image, in full. Default: from imageRegistry and the version."
                            maxLength: 512
                            pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                            type: string
                          resources:
                            description: The container's requests and limits.
                            properties:
                              limits:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: The most that it may use, by resource.
                                maxProperties: 100
                                type: object
                              requests:
                                additionalProperties:
                                  maxItems: 0
                                  maxProperties: 0
                                  minItems: 1
                                  minProperties: 1
                                  not:
                                    enum:
                                      - true
                                      - false
                                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                  x-kubernetes-preserve-unknown-fields: true
                                description: What the container requests, by resource.
                                maxProperties: 100
                                type: object
                            type: object
                          volumeMounts:
                            description: Mounts of extraVolumes, as in a container.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                        type: object
                      scheduling:
                        description: "Where its pods run in the management cluster. Default: spread over nodes."
                        properties:
                          affinity:
                            description: Affinity, as in a pod's spec.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          nodeSelector:
                            additionalProperties:
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              type: string
                            description: Labels that a node must have.
                            maxProperties: 100
                            type: object
                          priorityClassName:
                            description: The pods' PriorityClass.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          runtimeClassName:
                            description: The pods' RuntimeClass.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            type: string
                          tolerations:
                            description: Tolerations, as in a pod's spec.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                          topologySpreadConstraints:
                            description: Topology spread constraints, as in a pod's spec.
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            maxItems: 50
                            type: array
                        type: object
                      service:
                        description: The Service in front of the tenant's API server.
                        properties:
                          address:
                            description: "The IP address or host name at which nodes and users reach it. Required for NodePort. An IPv4 address is also requested from the load balancer. Default: the load balancer's, or the cluster IP."
                            maxLength: 253
                            type: string
                          annotations:
                            additionalProperties:
                              maxLength: 16384
                              type: string
                            description: Annotations for the object, except tenantry.io/*.
                            maxProperties: 100
                            type: object
                          labels:
                            additionalProperties:
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              type: string
                            description: Labels for the object, except tenantry.io/*.
                            maxProperties: 100
                            type: object
                          loadBalancerClass:
                            description: "For LoadBalancer: which implementation to use, as on a Service."
                            maxLength: 2048
                            minLength: 1
                            type: string
                          nodePort:
                            description: "For NodePort and LoadBalancer: the port on each node. Default: any free one."
                            maximum: 65535
                            minimum: 1
                            type: integer
                          port:
                            description: "The Service's port. Default: 6443."
                            maximum: 65535
                            minimum: 1
                            type: integer
                          sourceRanges:
                            description: "For LoadBalancer: the address ranges that may connect. Default: all."
                            items:
                              maxLength: 64
                              type: string
                            maxItems: 50
                            type: array
                          type:
                            description: "The Service's type. Default: ClusterIP."
                            enum:
                              - ClusterIP
                              - NodePort
                              - LoadBalancer
                            type: string
                        type: object
                        x-kubernetes-validations:
                          - message: nodePort needs the type NodePort or LoadBalancer
                            rule: '!has(self.nodePort) || (has(self.type) && self.type in ["NodePort","LoadBalancer"])'
                          - message: loadBalancerClass needs the type LoadBalancer
                            rule: '!has(self.loadBalancerClass) || (has(self.type) && self.type in ["LoadBalancer"])'
                          - message: sourceRanges needs the type LoadBalancer
                            rule: '!has(self.sourceRanges) || (has(self.type) && self.type in ["LoadBalancer"])'
                          - message: the type NodePort needs an address at which the nodes of the management cluster are reached
                            rule: "!has(self.type) || self.type != 'NodePort' || has(self.address)"
                      takeOver:
                        description: 'Wait for "tenantry take-over" to hand over a cluster from Kamaji. Default: false.'
                        type: boolean
                      upgrade:
                        description: How an upgrade proceeds. It goes through each minor version in turn.
                        properties:
                          timeout:
                            description: "How long each version may take to become healthy. Default: 10m."
                            maxLength: 28
                            pattern: ^(\d{1,6}[smhd]){1,4}$
                            type: string
                          via:
                            description: "The release to use for each minor version on the way, such as v1.33.4. Default: the .0 release."
                            items:
                              maxLength: 12
                              pattern: ^v1[.](3[2-9]|[4-9][0-9])[.](0|[1-9][0-9]{0,2})$
                              type: string
                            maxItems: 50
                            type: array
                        type: object
                      version:
                        description: The version of Kubernetes, v1.32.0 or later. Raising it upgrades the control plane.
                        maxLength: 12
                        pattern: ^v1[.](3[2-9]|[4-9][0-9])[.](0|[1-9][0-9]{0,2})$
                        type: string
                    required:
                      - version
                    type: object
                  deletion:
                    description: "What deleting the Tenant does. Default: access ends and its data is destroyed at once."
                    properties:
                      gracePeriod:
                        description: "How long data stays and the tenant can be restored, such as 12h or 7d. Default: 0s."
                        maxLength: 28
                        pattern: ^(\d{1,6}[smhd]){1,4}$
                        type: string
                      policy:
                        description: "Delete destroys the namespaces. Retain ends access and keeps them, with their contents. Default: Delete."
                        enum:
                          - Delete
                          - Retain
                        type: string
                      protected:
                        description: "Refuse to delete the tenant, its claims or its data. Default: false."
                        type: boolean
                    type: object
                  expiresAt:
                    description: "When the tenant is deleted, as its deletion settings say. Setting it takes the right to delete the tenant. Default: never."
                    format: date-time
                    maxLength: 35
                    pattern: ^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d([.]\d+)?(Z|[+-]\d\d:\d\d)$
                    type: string
                  limits:
                    description: "LimitRange items for each namespace, at most one of each type. Each of min, defaultRequest, default and max is at most the next. Default: none."
                    items:
                      properties:
                        default:
                          additionalProperties:
                            maxItems: 0
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                                - true
                                - false
                            pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            x-kubernetes-preserve-unknown-fields: true
                          description: "The limit of a container that sets none, by resource. Default: max."
                          maxProperties: 100
                          type: object
                        defaultRequest:
                          additionalProperties:
                            maxItems: 0
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                                - true
                                - false
                            pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            x-kubernetes-preserve-unknown-fields: true
                          description: The request of a container that sets none, by resource.
                          maxProperties: 100
                          type: object
                        max:
                          additionalProperties:
                            maxItems: 0
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                                - true
                                - false
                            pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            x-kubernetes-preserve-unknown-fields: true
                          description: The largest limit allowed, by resource.
                          maxProperties: 100
                          type: object
                        maxLimitRequestRatio:
                          additionalProperties:
                            maxItems: 0
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                                - true
                                - false
                            pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            x-kubernetes-preserve-unknown-fields: true
                          description: "The most that a limit divided by its request may be, by resource: from 1 to max divided by min."
                          maxProperties: 100
                          type: object
                        min:
                          additionalProperties:
                            maxItems: 0
                            maxProperties: 0
                            minItems: 1
                            minProperties: 1
                            not:
                              enum:
                                - true
                                - false
                            pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            x-kubernetes-preserve-unknown-fields: true
                          description: The smallest request allowed, by resource.
                          maxProperties: 100
                          type: object
                        type:
                          description: What is limited. Pod takes no defaults, and PersistentVolumeClaim only min.storage and max.storage.
                          enum:
                            - Container
                            - Pod
                            - PersistentVolumeClaim
                          type: string
                      required:
                        - type
                      type: object
                    maxItems: 3
                    type: array
                    x-kubernetes-list-map-keys:
                      - type
                    x-kubernetes-list-type: map
                  namespaces:
                    description: "The tenant's namespaces, at most 250. One that leaves the list keeps its contents, and access to it ends. Default: one, named NAME-default."
                    items:
                      properties:
                        adopt:
                          description: "Take over an existing namespace that no tenant owns. Deleting the tenant then deletes it. Default: false."
                          type: boolean
                        annotations:
                          additionalProperties:
                            maxLength: 16384
                            type: string
                          description: Annotations for the namespace, except tenantry.io/*.
                          maxProperties: 100
                          type: object
                        labels:
                          additionalProperties:
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            type: string
                          description: Labels for the namespace. Keys that Tenantry or Kubernetes sets are refused.
                          maxProperties: 100
                          type: object
                        name:
                          description: The full name. Not default, kube-*, tenantry-system, tenantry-claims-* or tenantry-cp-*.
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                          x-kubernetes-validations:
                            - message: default, kube-*, tenantry-claims-*, tenantry-cp-* and tenantry-system can't belong to a tenant
                              rule: self != 'default' && self != 'tenantry-system' && !self.startsWith('kube-') && !self.startsWith('tenantry-claims-') && !self.startsWith('tenantry-cp-')
                        podSecurity:
                          description: "This namespace's Pod Security level. Default: the tenant's."
                          enum:
                            - privileged
                            - baseline
                            - restricted
                          type: string
                        quota:
                          description: Bounds on this namespace's share of the tenant's quota.
                          properties:
                            max:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: Amounts that its share never passes, by resource.
                              maxProperties: 100
                              type: object
                            min:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: Amounts that are never lent to another namespace, by resource.
                              maxProperties: 100
                              type: object
                          type: object
                      required:
                        - name
                      type: object
                    maxItems: 250
                    minItems: 1
                    type: array
                    x-kubernetes-list-map-keys:
                      - name
                    x-kubernetes-list-type: map
                  network:
                    description: The tenant's network policies. They need a network plugin that enforces them.
                    properties:
                      isolation:
                        description: "Allow ingress only from the tenant's own namespaces and the Cluster's allowFrom. Egress stays open. Default: true."
                        type: boolean
                      membersMayOpen:
                        description: "Let members' own policies allow traffic beyond the tenant. Default: false."
                        type: boolean
                      policies:
                        description: Further NetworkPolicies for the tenant's namespaces, at most 100.
                        items:
                          properties:
                            annotations:
                              additionalProperties:
                                maxLength: 16384
                                type: string
                              description: Annotations for the policy, except tenantry.io/*.
                              maxProperties: 100
                              type: object
                            labels:
                              additionalProperties:
                                maxLength: 63
                                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                type: string
                              description: Labels for the policy, except tenantry.io/* and app.kubernetes.io/managed-by.
                              maxProperties: 100
                              type: object
                            name:
                              description: "The policy's name: unique in each namespace, and not tenantry-isolation."
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                              x-kubernetes-validations:
                                - message: tenantry-isolation is the name of Tenantry's own policy
                                  rule: self != 'tenantry-isolation'
                            namespace:
                              description: "Which of the tenant's namespaces gets the policy. Default: all."
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            spec:
                              description: A NetworkPolicy's spec. Each list in it has at most 256 items.
                              properties:
                                egress:
                                  description: Rules that allow outgoing traffic.
                                  items:
                                    properties:
                                      ports:
                                        description: "The destination ports that are allowed. Default: all."
                                        items:
                                          properties:
                                            endPort:
                                              description: The last port of a range that begins at port.
                                              maximum: 65535
                                              minimum: 1
                                              type: integer
                                            port:
                                              description: "A port's number or name. Default: all ports."
                                              pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              description: "The protocol. Default: TCP."
                                              enum:
                                                - TCP
                                                - UDP
                                                - SCTP
                                              type: string
                                          type: object
                                        maxItems: 256
                                        type: array
                                      to:
                                        description: "The destinations that are allowed. Default: all."
                                        items:
                                          properties:
                                            ipBlock:
                                              description: A range of addresses, in place of the selectors.
                                              properties:
                                                cidr:
                                                  description: The range, such as 10.0.0.0/8.
                                                  maxLength: 64
                                                  type: string
                                                except:
                                                  description: Smaller ranges inside it that are left out.
                                                  items:
                                                    maxLength: 64
                                                    type: string
                                                  maxItems: 256
                                                  type: array
                                              required:
                                                - cidr
                                              type: object
                                            namespaceSelector:
                                              description: Namespaces by label. {} selects all.
                                              properties:
                                                matchExpressions:
                                                  description: Tests of labels that must all pass.
                                                  items:
                                                    properties:
                                                      key:
                                                        description: The label's key.
                                                        maxLength: 253
                                                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                        type: string
                                                      operator:
                                                        description: How the label is tested.
                                                        enum:
                                                          - In
                                                          - NotIn
                                                          - Exists
                                                          - DoesNotExist
                                                        type: string
                                                      values:
                                                        description: The values for In and NotIn.
                                                        items:
                                                          maxLength: 63
                                                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                          type: string
                                                        maxItems: 256
                                                        type: array
                                                    required:
                                                      - key
                                                      - operator
                                                    type: object
                                                  maxItems: 100
                                                  type: array
                                                matchLabels:
                                                  additionalProperties:
                                                    maxLength: 63
                                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                    type: string
                                                  description: Labels that must all be present, with these values.
                                                  maxProperties: 100
                                                  type: object
                                              type: object
                                            podSelector:
                                              description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                              properties:
                                                matchExpressions:
                                                  description: Tests of labels that must all pass.
                                                  items:
                                                    properties:
                                                      key:
                                                        description: The label's key.
                                                        maxLength: 253
                                                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                        type: string
                                                      operator:
                                                        description: How the label is tested.
                                                        enum:
                                                          - In
                                                          - NotIn
                                                          - Exists
                                                          - DoesNotExist
                                                        type: string
                                                      values:
                                                        description: The values for In and NotIn.
                                                        items:
                                                          maxLength: 63
                                                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                          type: string
                                                        maxItems: 256
                                                        type: array
                                                    required:
                                                      - key
                                                      - operator
                                                    type: object
                                                  maxItems: 100
                                                  type: array
                                                matchLabels:
                                                  additionalProperties:
                                                    maxLength: 63
                                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                    type: string
                                                  description: Labels that must all be present, with these values.
                                                  maxProperties: 100
                                                  type: object
                                              type: object
                                          type: object
                                        maxItems: 256
                                        type: array
                                    type: object
                                  maxItems: 256
                                  type: array
                                ingress:
                                  description: Rules that allow incoming traffic.
                                  items:
                                    properties:
                                      from:
                                        description: "The sources that are allowed. Default: all."
                                        items:
                                          properties:
                                            ipBlock:
                                              description: A range of addresses, in place of the selectors.
                                              properties:
                                                cidr:
                                                  description: The range, such as 10.0.0.0/8.
                                                  maxLength: 64
                                                  type: string
                                                except:
                                                  description: Smaller ranges inside it that are left out.
                                                  items:
                                                    maxLength: 64
                                                    type: string
                                                  maxItems: 256
                                                  type: array
                                              required:
                                                - cidr
                                              type: object
                                            namespaceSelector:
                                              description: Namespaces by label. {} selects all.
                                              properties:
                                                matchExpressions:
                                                  description: Tests of labels that must all pass.
                                                  items:
                                                    properties:
                                                      key:
                                                        description: The label's key.
                                                        maxLength: 253
                                                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                        type: string
                                                      operator:
                                                        description: How the label is tested.
                                                        enum:
                                                          - In
                                                          - NotIn
                                                          - Exists
                                                          - DoesNotExist
                                                        type: string
                                                      values:
                                                        description: The values for In and NotIn.
                                                        items:
                                                          maxLength: 63
                                                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                          type: string
                                                        maxItems: 256
                                                        type: array
                                                    required:
                                                      - key
                                                      - operator
                                                    type: object
                                                  maxItems: 100
                                                  type: array
                                                matchLabels:
                                                  additionalProperties:
                                                    maxLength: 63
                                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                    type: string
                                                  description: Labels that must all be present, with these values.
                                                  maxProperties: 100
                                                  type: object
                                              type: object
                                            podSelector:
                                              description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                              properties:
                                                matchExpressions:
                                                  description: Tests of labels that must all pass.
                                                  items:
                                                    properties:
                                                      key:
                                                        description: The label's key.
                                                        maxLength: 253
                                                        pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                        type: string
                                                      operator:
                                                        description: How the label is tested.
                                                        enum:
                                                          - In
                                                          - NotIn
                                                          - Exists
                                                          - DoesNotExist
                                                        type: string
                                                      values:
                                                        description: The values for In and NotIn.
                                                        items:
                                                          maxLength: 63
                                                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                          type: string
                                                        maxItems: 256
                                                        type: array
                                                    required:
                                                      - key
                                                      - operator
                                                    type: object
                                                  maxItems: 100
                                                  type: array
                                                matchLabels:
                                                  additionalProperties:
                                                    maxLength: 63
                                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                                    type: string
                                                  description: Labels that must all be present, with these values.
                                                  maxProperties: 100
                                                  type: object
                                              type: object
                                          type: object
                                        maxItems: 256
                                        type: array
                                      ports:
                                        description: "The destination ports that are allowed. Default: all."
                                        items:
                                          properties:
                                            endPort:
                                              description: The last port of a range that begins at port.
                                              maximum: 65535
                                              minimum: 1
                                              type: integer
                                            port:
                                              description: "A port's number or name. Default: all ports."
                                              pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                              x-kubernetes-int-or-string: true
                                            protocol:
                                              description: "The protocol. Default: TCP."
                                              enum:
                                                - TCP
                                                - UDP
                                                - SCTP
                                              type: string
                                          type: object
                                        maxItems: 256
                                        type: array
                                    type: object
                                  maxItems: 256
                                  type: array
                                podSelector:
                                  description: "The pods that the policy applies to. Default: all in the namespace."
                                  properties:
                                    matchExpressions:
                                      description: Tests of labels that must all pass.
                                      items:
                                        properties:
                                          key:
                                            description: The label's key.
                                            maxLength: 253
                                            pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                            type: string
                                          operator:
                                            description: How the label is tested.
                                            enum:
                                              - In
                                              - NotIn
                                              - Exists
                                              - DoesNotExist
                                            type: string
                                          values:
                                            description: The values for In and NotIn.
                                            items:
                                              maxLength: 63
                                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                              type: string
                                            maxItems: 256
                                            type: array
                                        required:
                                          - key
                                          - operator
                                        type: object
                                      maxItems: 100
                                      type: array
                                    matchLabels:
                                      additionalProperties:
                                        maxLength: 63
                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                        type: string
                                      description: Labels that must all be present, with these values.
                                      maxProperties: 100
                                      type: object
                                  type: object
                                policyTypes:
                                  description: "The directions that it restricts. Default: Ingress, and Egress too if it has egress rules."
                                  items:
                                    enum:
                                      - Ingress
                                      - Egress
                                    type: string
                                  maxItems: 2
                                  type: array
                              type: object
                          required:
                            - name
                            - spec
                          type: object
                        maxItems: 100
                        type: array
                    type: object
                  nodes:
                    description: "The nodes that the tenant's pods may run on. With this, a pod can't set nodeName. Default: any."
                    properties:
                      selector:
                        additionalProperties:
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                          type: string
                        description: "Node labels that each pod's nodeSelector must hold. Default: none."
                        maxProperties: 100
                        type: object
                      tolerations:
                        description: "The taints that pods may tolerate, at most 50. Default: only those that Kubernetes adds to every pod."
                        items:
                          properties:
                            effect:
                              description: "The taint's effect. Default: any."
                              enum:
                                - NoSchedule
                                - PreferNoSchedule
                                - NoExecute
                              type: string
                            key:
                              description: The taint's key. Left out, with Exists, any taint.
                              maxLength: 253
                              pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              type: string
                            operator:
                              description: "Exists allows any value. Default: Equal."
                              enum:
                                - Equal
                                - Exists
                              type: string
                            value:
                              description: The taint's value, for Equal.
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              type: string
                          type: object
                          x-kubernetes-validations:
                            - message: Exists takes no value, and Equal needs a key
                              rule: "has(self.operator) && self.operator == 'Exists' ? !has(self.value) || self.value == '' : has(self.key)"
                        maxItems: 50
                        type: array
                    type: object
                  placement:
                    description: "The clusters that the tenant is on. On one that is dropped, access ends and data stays. Default: the management cluster, local."
                    properties:
                      clusters:
                        description: Clusters by name, at most 100.
                        items:
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        maxItems: 100
                        minItems: 1
                        type: array
                      selector:
                        description: Clusters by their labels, in place of names.
                        properties:
                          matchExpressions:
                            description: Tests of labels that must all pass.
                            items:
                              properties:
                                key:
                                  description: The label's key.
                                  maxLength: 253
                                  pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                  type: string
                                operator:
                                  description: How the label is tested.
                                  enum:
                                    - In
                                    - NotIn
                                    - Exists
                                    - DoesNotExist
                                  type: string
                                values:
                                  description: The values for In and NotIn.
                                  items:
                                    maxLength: 63
                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                    type: string
                                  maxItems: 256
                                  type: array
                              required:
                                - key
                                - operator
                              type: object
                            maxItems: 100
                            type: array
                          matchLabels:
                            additionalProperties:
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              type: string
                            description: Labels that must all be present, with these values.
                            maxProperties: 100
                            type: object
                        type: object
                    type: object
                    x-kubernetes-validations:
                      - message: give clusters or a selector, not both
                        rule: "!(has(self.clusters) && has(self.selector))"
                  podSecurity:
                    description: "The Pod Security level that is enforced in the tenant's namespaces. Default: baseline."
                    enum:
                      - privileged
                      - baseline
                      - restricted
                    type: string
                  quota:
                    description: "One quota over all of the tenant's namespaces on a cluster. Default: none."
                    properties:
                      hard:
                        additionalProperties:
                          maxItems: 0
                          maxProperties: 0
                          minItems: 1
                          minProperties: 1
                          not:
                            enum:
                              - true
                              - false
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: "Totals by resource, named as in a ResourceQuota, such as requests.cpu: 20. At most 100 resources."
                        maxProperties: 100
                        type: object
                      scoped:
                        description: Further totals over all namespaces, each for the objects in some scopes. At most 10.
                        items:
                          properties:
                            hard:
                              additionalProperties:
                                maxItems: 0
                                maxProperties: 0
                                minItems: 1
                                minProperties: 1
                                not:
                                  enum:
                                    - true
                                    - false
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: Totals by resource, for the objects in these scopes.
                              maxProperties: 100
                              type: object
                            name:
                              description: Its ResourceQuotas are named tenantry-scoped-NAME.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            scopeSelector:
                              description: The same with tests, as in a ResourceQuota.
                              properties:
                                matchExpressions:
                                  description: Tests that must all pass.
                                  items:
                                    properties:
                                      operator:
                                        description: How it is tested.
                                        enum:
                                          - In
                                          - NotIn
                                          - Exists
                                          - DoesNotExist
                                        type: string
                                      scopeName:
                                        description: The scope.
                                        enum:
                                          - Terminating
                                          - NotTerminating
                                          - BestEffort
                                          - NotBestEffort
                                          - PriorityClass
                                          - CrossNamespacePodAffinity
                                          - VolumeAttributesClass
                                        type: string
                                      values:
                                        description: The class names for In and NotIn.
                                        items:
                                          maxLength: 253
                                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                                          type: string
                                        maxItems: 50
                                        type: array
                                    required:
                                      - scopeName
                                      - operator
                                    type: object
                                  maxItems: 20
                                  minItems: 1
                                  type: array
                              required:
                                - matchExpressions
                              type: object
                            scopes:
                              description: Scopes that an object must all be in to count.
                              items:
                                enum:
                                  - Terminating
                                  - NotTerminating
                                  - BestEffort
                                  - NotBestEffort
                                  - PriorityClass
                                  - CrossNamespacePodAffinity
                                  - VolumeAttributesClass
                                type: string
                              maxItems: 7
                              minItems: 1
                              type: array
                          required:
                            - name
                            - hard
                          type: object
                          x-kubernetes-validations:
                            - message: a scoped quota needs scopes or a scopeSelector
                              rule: has(self.scopes) || has(self.scopeSelector)
                        maxItems: 10
                        type: array
                        x-kubernetes-list-map-keys:
                          - name
                        x-kubernetes-list-type: map
                    type: object
                  resources:
                    description: "What each namespace is to hold, such as a pull secret; at most 50. Members can't change these. Default: none."
                    items:
                      properties:
                        adopt:
                          description: "Take over an object of that name which somebody else made. Default: false."
                          type: boolean
                        copy:
                          description: A Secret or ConfigMap to copy. Its annotation tenantry.io/shareable must be * or list the tenant. Copies follow it.
                          properties:
                            kind:
                              description: The source's kind.
                              enum:
                                - Secret
                                - ConfigMap
                              type: string
                            name:
                              description: The source's name, which each copy has too.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                              type: string
                            namespace:
                              description: The source's namespace, in the management cluster.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                          required:
                            - kind
                            - namespace
                            - name
                          type: object
                        namespaces:
                          description: "Which of the tenant's namespaces get it. Default: all, self-service ones too."
                          items:
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                          maxItems: 250
                          minItems: 1
                          type: array
                        object:
                          description: An object to make. In any text, ${tenant} and ${namespace} stand for their names.
                          properties:
                            apiVersion:
                              description: The object's group and version.
                              maxLength: 253
                              pattern: ^([a-z0-9][-a-z0-9.]*\/)?v[0-9][a-z0-9]*$
                              type: string
                            kind:
                              description: Its kind, which the Cluster local must allow in spec.resourceKinds.
                              maxLength: 63
                              pattern: ^[A-Z][A-Za-z0-9]*$
                              type: string
                              x-kubernetes-validations:
                                - message: "can't be Secret, NetworkPolicy, ResourceQuota, LimitRange, NamespaceClaim: the Tenant has other fields for those"
                                  rule: '!(self in ["Secret","NetworkPolicy","ResourceQuota","LimitRange","NamespaceClaim"])'
                            metadata:
                              description: Its name, labels and annotations.
                              properties:
                                annotations:
                                  additionalProperties:
                                    maxLength: 16384
                                    type: string
                                  description: Its annotations.
                                  maxProperties: 100
                                  type: object
                                labels:
                                  additionalProperties:
                                    maxLength: 16384
                                    type: string
                                  description: Its labels.
                                  maxProperties: 100
                                  type: object
                                name:
                                  description: The object's name.
                                  maxLength: 253
                                  minLength: 1
                                  pattern: ^[^/%\s]+$
                                  type: string
                              required:
                                - name
                              type: object
                          required:
                            - apiVersion
                            - kind
                            - metadata
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                      type: object
                      x-kubernetes-validations:
                        - message: give either copy or object
                          rule: has(self.copy) != has(self.object)
                    maxItems: 50
                    type: array
                  selfService:
                    description: "Lets the tenant's owners make namespaces named NAME-*, each with a NamespaceClaim. Default: off."
                    properties:
                      allowedAnnotations:
                        description: "Keys of a claim's annotations that its namespace gets too. A final * matches any ending. Default: none."
                        items:
                          maxLength: 317
                          pattern: ^([A-Za-z0-9][-A-Za-z0-9_./]*[*]?|[*])$
                          type: string
                        maxItems: 50
                        type: array
                      allowedLabels:
                        description: "Keys of a claim's labels that its namespace gets too. A final * matches any ending. Default: none."
                        items:
                          maxLength: 317
                          pattern: ^([A-Za-z0-9][-A-Za-z0-9_./]*[*]?|[*])$
                          type: string
                        maxItems: 50
                        type: array
                      maxNamespaces:
                        description: "How many they may make on each cluster, besides spec.namespaces: 0 to 250."
                        maximum: 250
                        minimum: 0
                        type: integer
                    required:
                      - maxNamespaces
                    type: object
                  suspended:
                    description: "Members can read but not write. Workloads keep running. Default: false."
                    type: boolean
                type: object
              status:
                description: What Tenantry last observed and did. Workers write it.
                properties:
                  announcedExpiry:
                    description: The value of spec.expiresAt that has been announced.
                    type: string
                  approvals:
                    description: The tenant's approval policies and requests.
                    properties:
                      policies:
                        description: The policies that the tenant is under.
                        items:
                          properties:
                            actions:
                              description: What it is for.
                              items:
                                enum:
                                  - delete
                                  - access
                                type: string
                              type: array
                            approvers:
                              description: Who may approve, each as "User NAME" or "Group NAME".
                              items:
                                type: string
                              type: array
                            labels:
                              additionalProperties:
                                type: string
                              description: The labels that the tenant had when the policy last selected it.
                              type: object
                            maxDuration:
                              description: The longest access that may be asked for.
                              type: string
                            name:
                              description: The ApprovalPolicy's name.
                              type: string
                            selector:
                              description: The tenants that it selects.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            version:
                              description: Identifies its spec.
                              type: string
                          required:
                            - name
                            - version
                            - actions
                            - approvers
                            - maxDuration
                            - labels
                          type: object
                        type: array
                      requests:
                        description: The requests that are open or in force, and the last few for access.
                        items:
                          properties:
                            action:
                              description: "What is asked for: to destroy data, a role for a time, or to leave a policy."
                              enum:
                                - delete
                                - access
                                - relabel
                              type: string
                            expiresAt:
                              description: When the access that was approved ends.
                              type: string
                            name:
                              description: The ApprovalRequest's name.
                              type: string
                            reason:
                              description: Why.
                              type: string
                            requester:
                              description: Who asked, if that is known.
                              type: string
                            role:
                              description: The role that is asked for.
                              type: string
                            state:
                              description: Denied is by an approver, and Refused by a rule. Cancelled means that it is no longer asked for.
                              enum:
                                - Pending
                                - Approved
                                - Denied
                                - Refused
                                - Expired
                                - Cancelled
                              type: string
                            subject:
                              description: Identifies exactly what would be destroyed.
                              type: string
                            summary:
                              description: What is asked for, in words.
                              type: string
                          required:
                            - name
                            - action
                            - state
                            - summary
                          type: object
                        type: array
                    required:
                      - policies
                      - requests
                    type: object
                  assignedClass:
                    description: The revision of its class that the tenant is to have, with its template.
                    properties:
                      assignedAt:
                        description: When the tenant was given this revision.
                        type: string
                      author:
                        description: Who made the revision.
                        properties:
                          name:
                            description: A user's or a field manager's name.
                            type: string
                          source:
                            description: Only "authenticated" is vouched for by Kubernetes.
                            enum:
                              - authenticated
                              - fieldManager
                              - system
                              - unknown
                            type: string
                        required:
                          - name
                          - source
                        type: object
                      default:
                        description: The tenant names no class, and was given the default one.
                        type: boolean
                      digest:
                        description: Identifies the template and the locked fields.
                        type: string
                      failedBefore:
                        description: What it failed on or waited for before that rollout. That doesn't halt it.
                        type: string
                      locked:
                        description: The fields that it locks.
                        items:
                          type: string
                        type: array
                      movedBy:
                        description: Who began the rollout that moved the tenant here. Absent if it joined the class here.
                        properties:
                          name:
                            description: A user's or a field manager's name.
                            type: string
                          source:
                            description: Only "authenticated" is vouched for by Kubernetes.
                            enum:
                              - authenticated
                              - fieldManager
                              - system
                              - unknown
                            type: string
                        required:
                          - name
                          - source
                        type: object
                      name:
                        description: The TenantClass's name.
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      promoted:
                        description: That rollout went to all tenants at once.
                        type: boolean
                      revision:
                        description: The revision's number.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                      template:
                        description: The class's template at this revision.
                        type: object
                        x-kubernetes-map-type: atomic
                        x-kubernetes-preserve-unknown-fields: true
                    required:
                      - revision
                      - digest
                      - author
                      - name
                      - assignedAt
                    type: object
                  chores:
                    description: How the control plane's last backup, restore, upgrade, migration or CA rotation ended.
                    properties:
                      backup:
                        description: The last request for a backup that was acted on.
                        properties:
                          error:
                            description: Why it failed, if it did.
                            type: string
                          request:
                            description: Identifies the request.
                            type: string
                        required:
                          - request
                        type: object
                      caRotation:
                        description: The last request to rotate the CA, or to complete that, which was refused.
                        properties:
                          error:
                            description: Why it failed, if it did.
                            type: string
                          request:
                            description: Identifies the request.
                            type: string
                        required:
                          - request
                        type: object
                      halted:
                        description: An upgrade, migration or restoreFrom that failed. Applying the Tenant again retries it.
                        properties:
                          classAssignedAt:
                            description: When it was given the revision of its class that it was on.
                            type: string
                          generation:
                            description: The Tenant's generation at that time.
                            maximum: 9007199254740991
                            minimum: -9007199254740991
                            type: integer
                          message:
                            description: What failed.
                            type: string
                          request:
                            description: The request that was being carried out.
                            type: string
                        required:
                          - generation
                          - message
                        type: object
                      lastBackup:
                        description: The last backup that succeeded.
                        properties:
                          createdAt:
                            description: When it was made.
                            type: string
                          keys:
                            description: How many of the DataStore's keys it holds.
                            maximum: 9007199254740991
                            minimum: -9007199254740991
                            type: integer
                          name:
                            description: The backup's name.
                            type: string
                          store:
                            description: The BackupStore that holds it.
                            type: string
                        required:
                          - name
                          - store
                          - createdAt
                          - keys
                        type: object
                      objected:
                        description: The tenant is Failed because of what its cluster holds, until that changes.
                        type: boolean
                      observed:
                        description: The requests that the last operation answered.
                        properties:
                          asleep:
                            description: Whether hibernation was asked for.
                            type: boolean
                          caCompletion:
                            description: The value of the annotation tenantry.io/complete-ca-rotation.
                            type: string
                          caRotation:
                            description: The value of the annotation tenantry.io/rotate-ca.
                            type: string
                          restore:
                            description: The time in the annotation tenantry.io/restore-backup.
                            type: string
                        type: object
                      restore:
                        description: The last restore in place that failed.
                        properties:
                          error:
                            description: Why it failed, if it did.
                            type: string
                          request:
                            description: Identifies the request.
                            type: string
                        required:
                          - request
                        type: object
                    type: object
                  claimedNamespaces:
                    description: The namespaces that its owners made through self-service.
                    items:
                      type: string
                    type: array
                  class:
                    description: The revision of its class that last ended Ready or Failed.
                    properties:
                      assignedAt:
                        description: When the tenant was given this revision.
                        type: string
                      name:
                        description: The TenantClass's name.
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      revision:
                        description: The revision's number.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                    required:
                      - name
                      - revision
                      - assignedAt
                    type: object
                  clusters:
                    description: The tenant's state on each cluster.
                    items:
                      properties:
                        message:
                          description: What the tenant waits for there, or what failed.
                          type: string
                        name:
                          description: The Cluster's name.
                          type: string
                        observedVersion:
                          description: Identifies the Cluster, placement and roles that were last applied.
                          type: string
                        state:
                          description: Whether the spec has been applied there.
                          enum:
                            - Pending
                            - Succeeded
                            - Failed
                          type: string
                      required:
                        - name
                        - state
                      type: object
                    type: array
                  conditions:
                    description: Ready is always listed, and names what the tenant waits for or fails on. Reconciling, Stalled, Paused, QuotaLow, OverQuota, BackupFailed, AwaitingApproval and Expiring are listed while true.
                    items:
                      properties:
                        lastTransitionTime:
                          description: When its status last changed.
                          type: string
                        message:
                          description: The cause in a sentence, for people.
                          type: string
                        observedGeneration:
                          description: The generation that it speaks of.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        reason:
                          description: The cause in one word, for programs.
                          type: string
                        status:
                          description: Whether it holds.
                          enum:
                            - "True"
                            - "False"
                            - Unknown
                          type: string
                        type:
                          description: What the condition is about, such as Ready.
                          type: string
                      required:
                        - type
                        - status
                        - reason
                        - message
                        - lastTransitionTime
                      type: object
                    type: array
                  controlPlane:
                    description: The state of the tenant's own control plane.
                    properties:
                      caRotation:
                        description: The rotation of its CA that is under way.
                        properties:
                          id:
                            description: The value for the annotation tenantry.io/complete-ca-rotation that completes this rotation.
                            type: string
                          stage:
                            description: How far it has come. At "waiting", an operator runs "tenantry ca complete".
                            enum:
                              - trusting
                              - signing
                              - waiting
                              - serving
                              - dropping
                            type: string
                        required:
                          - id
                          - stage
                        type: object
                      certificateAuthorityData:
                        description: The CAs that it trusts, from its first rotation on.
                        type: string
                      clusterIP:
                        description: Its Service's cluster IP.
                        type: string
                      dataStore:
                        description: The DataStore that holds its data.
                        type: string
                      endpoint:
                        description: Where nodes and users reach its API server.
                        type: string
                      epoch:
                        description: Changes whenever the tenant's kubeconfig is to be issued anew.
                        type: string
                      id:
                        description: The UID of its kube-system namespace. Set once a node can join.
                        type: string
                      namespace:
                        description: The namespace in which its pods run.
                        type: string
                      nodePorts:
                        additionalProperties:
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        description: Its Service's node ports, by name.
                        type: object
                      offline:
                        description: Why its pods are stopped. Moving is a migration or a restore.
                        enum:
                          - Hibernated
                          - Moving
                        type: string
                      prepared:
                        description: A digest of the roles and policies that were last installed in it.
                        type: string
                      restored:
                        description: Identifies the last restore from a backup.
                        type: string
                      storageName:
                        description: Its prefix or database, and its user, on the DataStore.
                        type: string
                      version:
                        description: The last version that was rolled out.
                        type: string
                      writesRefusedMs:
                        description: For how many milliseconds its last migration or restore refused writes.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                    type: object
                  credential:
                    description: The certificate or token in the tenant's kubeconfig.
                    properties:
                      expiresAt:
                        description: When it expires.
                        type: string
                      id:
                        description: The id of this issuance. Each is an identity of its own, so that it can be revoked.
                        type: string
                      issuer:
                        description: What issued it.
                        type: string
                      renewAt:
                        description: When it is renewed.
                        type: string
                      secret:
                        description: The Secret in tenantry-system that holds the kubeconfig.
                        type: string
                    required:
                      - id
                      - issuer
                      - secret
                      - expiresAt
                      - renewAt
                    type: object
                  deletedClaims:
                    description: "Under an approval policy: the deleted claims whose namespaces are held."
                    items:
                      properties:
                        name:
                          description: The claim's name.
                          type: string
                        reason:
                          description: Why.
                          type: string
                        requester:
                          description: Who deleted it, if that is known.
                          type: string
                        subject:
                          description: Identifies this deletion.
                          type: string
                      required:
                        - name
                        - subject
                      type: object
                    type: array
                  deletion:
                    description: How far a deletion has come, once access has ended.
                    properties:
                      braked:
                        description: Held by the deletion brake until an operator confirms or restores.
                        type: boolean
                      final:
                        description: The tenant can no longer be restored.
                        type: boolean
                      heldUntil:
                        description: When the grace period ends.
                        type: string
                    type: object
                  done:
                    description: This cluster has been cleaned or abandoned.
                    type: boolean
                  heldNamespaces:
                    description: "Namespaces whose claims were deleted: no access, and they can be restored."
                    items:
                      type: string
                    type: array
                  hooks:
                    description: The hooks that select the tenant, or have made something for it.
                    items:
                      properties:
                        attempts:
                          description: How often that call has been tried.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        call:
                          description: The call that is due, or was last made.
                          enum:
                            - tenant.apply
                            - tenant.remove
                          type: string
                        message:
                          description: Its last error, or what it waits for.
                          type: string
                        name:
                          description: The Hook's name.
                          type: string
                        outputs:
                          description: Identifies its outputs, if it has given any.
                          type: string
                        required:
                          description: Whether the tenant waits for it.
                          type: boolean
                        secretOutputs:
                          description: The same for its secret outputs.
                          type: string
                        state:
                          description: Released means that the Hook is gone or no longer selects the tenant; what it made stays until a purge.
                          enum:
                            - Pending
                            - Waiting
                            - Retrying
                            - Succeeded
                            - Failed
                            - Released
                            - Abandoned
                          type: string
                      required:
                        - name
                        - state
                        - required
                      type: object
                    type: array
                  lastRequest:
                    description: The last request that came with an authenticated actor.
                    properties:
                      action:
                        description: What was asked for.
                        type: string
                      actor:
                        description: The user who asked.
                        type: string
                      generation:
                        description: The Tenant's generation at that time.
                        maximum: 9007199254740991
                        minimum: -9007199254740991
                        type: integer
                      id:
                        description: The request's id.
                        type: string
                    required:
                      - id
                      - action
                      - actor
                      - generation
                    type: object
                  mirror:
                    description: The tenant is not placed here; its namespaces are here for member clusters' accounts.
                    type: boolean
                  namespaceCount:
                    description: How many namespaces it holds.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                  namespaces:
                    description: The namespaces that the tenant holds.
                    items:
                      type: string
                    type: array
                  observedAbandonment:
                    description: The last request to abandon hooks that was acted on.
                    type: string
                  observedAccess:
                    description: A digest of the namespaces and access that were last applied.
                    type: string
                  observedAdditions:
                    description: The time-limited grants and the approval policies that were last applied.
                    items:
                      type: string
                    type: array
                  observedDisposal:
                    description: The last request to purge or abandon that was acted on.
                    type: string
                  observedGeneration:
                    description: The last generation that ended Ready or Failed.
                    maximum: 9007199254740991
                    minimum: -9007199254740991
                    type: integer
                  observedHooks:
                    description: A digest of the hooks, and of their input, that were last acted on.
                    type: string
                  observedOutputs:
                    description: Identifies the hooks' outputs that were last put into its namespaces.
                    type: string
                  observedRotation:
                    description: The last value of the annotation tenantry.io/rotate that was acted on.
                    type: string
                  parts:
                    additionalProperties:
                      properties:
                        announcedExpiry:
                          description: The value of spec.expiresAt that has been announced.
                          type: string
                        approvals:
                          description: The tenant's approval policies and requests.
                          properties:
                            policies:
                              description: The policies that the tenant is under.
                              items:
                                properties:
                                  actions:
                                    description: What it is for.
                                    items:
                                      enum:
                                        - delete
                                        - access
                                      type: string
                                    type: array
                                  approvers:
                                    description: Who may approve, each as "User NAME" or "Group NAME".
                                    items:
                                      type: string
                                    type: array
                                  labels:
                                    additionalProperties:
                                      type: string
                                    description: The labels that the tenant had when the policy last selected it.
                                    type: object
                                  maxDuration:
                                    description: The longest access that may be asked for.
                                    type: string
                                  name:
                                    description: The ApprovalPolicy's name.
                                    type: string
                                  selector:
                                    description: The tenants that it selects.
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  version:
                                    description: Identifies its spec.
                                    type: string
                                required:
                                  - name
                                  - version
                                  - actions
                                  - approvers
                                  - maxDuration
                                  - labels
                                type: object
                              type: array
                            requests:
                              description: The requests that are open or in force, and the last few for access.
                              items:
                                properties:
                                  action:
                                    description: "What is asked for: to destroy data, a role for a time, or to leave a policy."
                                    enum:
                                      - delete
                                      - access
                                      - relabel
                                    type: string
                                  expiresAt:
                                    description: When the access that was approved ends.
                                    type: string
                                  name:
                                    description: The ApprovalRequest's name.
                                    type: string
                                  reason:
                                    description: Why.
                                    type: string
                                  requester:
                                    description: Who asked, if that is known.
                                    type: string
                                  role:
                                    description: The role that is asked for.
                                    type: string
                                  state:
                                    description: Denied is by an approver, and Refused by a rule. Cancelled means that it is no longer asked for.
                                    enum:
                                      - Pending
                                      - Approved
                                      - Denied
                                      - Refused
                                      - Expired
                                      - Cancelled
                                    type: string
                                  subject:
                                    description: Identifies exactly what would be destroyed.
                                    type: string
                                  summary:
                                    description: What is asked for, in words.
                                    type: string
                                required:
                                  - name
                                  - action
                                  - state
                                  - summary
                                type: object
                              type: array
                          required:
                            - policies
                            - requests
                          type: object
                        chores:
                          description: How the control plane's last backup, restore, upgrade, migration or CA rotation ended.
                          properties:
                            backup:
                              description: The last request for a backup that was acted on.
                              properties:
                                error:
                                  description: Why it failed, if it did.
                                  type: string
                                request:
                                  description: Identifies the request.
                                  type: string
                              required:
                                - request
                              type: object
                            caRotation:
                              description: The last request to rotate the CA, or to complete that, which was refused.
                              properties:
                                error:
                                  description: Why it failed, if it did.
                                  type: string
                                request:
                                  description: Identifies the request.
                                  type: string
                              required:
                                - request
                              type: object
                            halted:
                              description: An upgrade, migration or restoreFrom that failed. Applying the Tenant again retries it.
                              properties:
                                classAssignedAt:
                                  description: When it was given the revision of its class that it was on.
                                  type: string
                                generation:
                                  description: The Tenant's generation at that time.
                                  maximum: 9007199254740991
                                  minimum: -9007199254740991
                                  type: integer
                                message:
                                  description: What failed.
                                  type: string
                                request:
                                  description: The request that was being carried out.
                                  type: string
                              required:
                                - generation
                                - message
                              type: object
                            lastBackup:
                              description: The last backup that succeeded.
                              properties:
                                createdAt:
                                  description: When it was made.
                                  type: string
                                keys:
                                  description: How many of the DataStore's keys it holds.
                                  maximum: 9007199254740991
                                  minimum: -9007199254740991
                                  type: integer
                                name:
                                  description: The backup's name.
                                  type: string
                                store:
                                  description: The BackupStore that holds it.
                                  type: string
                              required:
                                - name
                                - store
                                - createdAt
                                - keys
                              type: object
                            objected:
                              description: The tenant is Failed because of what its cluster holds, until that changes.
                              type: boolean
                            observed:
                              description: The requests that the last operation answered.
                              properties:
                                asleep:
                                  description: Whether hibernation was asked for.
                                  type: boolean
                                caCompletion:
                                  description: The value of the annotation tenantry.io/complete-ca-rotation.
                                  type: string
                                caRotation:
                                  description: The value of the annotation tenantry.io/rotate-ca.
                                  type: string
                                restore:
                                  description: The time in the annotation tenantry.io/restore-backup.
                                  type: string
                              type: object
                            restore:
                              description: The last restore in place that failed.
                              properties:
                                error:
                                  description: Why it failed, if it did.
                                  type: string
                                request:
                                  description: Identifies the request.
                                  type: string
                              required:
                                - request
                              type: object
                          type: object
                        claimedNamespaces:
                          description: The namespaces that its owners made through self-service.
                          items:
                            type: string
                          type: array
                        class:
                          description: The revision of its class that last ended Ready or Failed.
                          properties:
                            assignedAt:
                              description: When the tenant was given this revision.
                              type: string
                            name:
                              description: The TenantClass's name.
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                              type: string
                            revision:
                              description: The revision's number.
                              maximum: 9007199254740991
                              minimum: -9007199254740991
                              type: integer
                          required:
                            - name
                            - revision
                            - assignedAt
                          type: object
                        clusters:
                          description: The tenant's state on each cluster.
                          items:
                            properties:
                              message:
                                description: What the tenant waits for there, or what failed.
                                type: string
                              name:
                                description: The Cluster's name.
                                type: string
                              observedVersion:
                                description: Identifies the Cluster, placement and roles that were last applied.
                                type: string
                              state:
                                description: Whether the spec has been applied there.
                                enum:
                                  - Pending
                                  - Succeeded
                                  - Failed
                                type: string
                            required:
                              - name
                              - state
                            type: object
                          type: array
                        conditions:
                          description: Ready is always listed, and names what the tenant waits for or fails on. Reconciling, Stalled, Paused, QuotaLow, OverQuota, BackupFailed, AwaitingApproval and Expiring are listed while true.
                          items:
                            properties:
                              lastTransitionTime:
                                description: When its status last changed.
                                type: string
                              message:
                                description: The cause in a sentence, for people.
                                type: string
                              observedGeneration:
                                description: The generation that it speaks of.
                                maximum: 9007199254740991
                                minimum: -9007199254740991
                                type: integer
                              reason:
                                description: The cause in one word, for programs.
                                type: string
                              status:
                                description: Whether it holds.
                                enum:
                                  - "True"
                                  - "False"
                                  - Unknown
                                type: string
                              type:
                                description: What the condition is about, such as Ready.
                                type: string
                            required:
                              - type
                              - status
                              - reason
                              - message
                              - lastTransitionTime
                            type: object
                          type: array
                        controlPlane:
                          description: The state of the tenant's own control plane.
                          properties:
                            caRotation:
                              description: The rotation of its CA that is under way.
                              properties:
                                id:
                                  description: The value for the annotation tenantry.io/complete-ca-rotation that completes this rotation.
                                  type: string
                                stage:
                                  description: How far it has come. At "waiting", an operator runs "tenantry ca complete".
                                  enum:
                                    - trusting
                                    - signing
                                    - waiting
                                    - serving
                                    - dropping
                                  type: string
                              required:
                                - id
                                - stage
                              type: object
                            certificateAuthorityData:
                              description: The CAs that it trusts, from its first rotation on.
                              type: string
                            clusterIP:
                              description: Its Service's cluster IP.
                              type: string
                            dataStore:
                              description: The DataStore that holds its data.
                              type: string
                            endpoint:
                              description: Where nodes and users reach its API server.
                              type: string
                            epoch:
                              description: Changes whenever the tenant's kubeconfig is to be issued anew.
                              type: string
                            id:
                              description: The UID of its kube-system namespace. Set once a node can join.
                              type: string
                            namespace:
                              description: The namespace in which its pods run.
                              type: string
                            nodePorts:
                              additionalProperties:
                                maximum: 9007199254740991
                                minimum: -9007199254740991
                                type: integer
                              description: Its Service's node ports, by name.
                              type: object
                            offline:
                              description: Why its pods are stopped. Moving is a migration or a restore.
                              enum:
                                - Hibernated
                                - Moving
                              type: string
                            prepared:
                              description: A digest of the roles and policies that were last installed in it.
                              type: string
                            restored:
                              description: Identifies the last restore from a backup.
                              type: string
                            storageName:
                              description: Its prefix or database, and its user, on the DataStore.
                              type: string
                            version:
                              description: The last version that was rolled out.
                              type: string
                            writesRefusedMs:
                              description: For how many milliseconds its last migration or restore refused writes.
                              maximum: 9007199254740991
                              minimum: -9007199254740991
                              type: integer
                          type: object
                        credential:
                          description: The certificate or token in the tenant's kubeconfig.
                          properties:
                            expiresAt:
                              description: When it expires.
                              type: string
                            id:
                              description: The id of this issuance. Each is an identity of its own, so that it can be revoked.
                              type: string
                            issuer:
                              description: What issued it.
                              type: string
                            renewAt:
                              description: When it is renewed.
                              type: string
                            secret:
                              description: The Secret in tenantry-system that holds the kubeconfig.
                              type: string
                          required:
                            - id
                            - issuer
                            - secret
                            - expiresAt
                            - renewAt
                          type: object
                        deletedClaims:
                          description: "Under an approval policy: the deleted claims whose namespaces are held."
                          items:
                            properties:
                              name:
                                description: The claim's name.
                                type: string
                              reason:
                                description: Why.
                                type: string
                              requester:
                                description: Who deleted it, if that is known.
                                type: string
                              subject:
                                description: Identifies this deletion.
                                type: string
                            required:
                              - name
                              - subject
                            type: object
                          type: array
                        deletion:
                          description: How far a deletion has come, once access has ended.
                          properties:
                            braked:
                              description: Held by the deletion brake until an operator confirms or restores.
                              type: boolean
                            final:
                              description: The tenant can no longer be restored.
                              type: boolean
                            heldUntil:
                              description: When the grace period ends.
                              type: string
                          type: object
                        done:
                          description: This cluster has been cleaned or abandoned.
                          type: boolean
                        heldNamespaces:
                          description: "Namespaces whose claims were deleted: no access, and they can be restored."
                          items:
                            type: string
                          type: array
                        hooks:
                          description: The hooks that select the tenant, or have made something for it.
                          items:
                            properties:
                              attempts:
                                description: How often that call has been tried.
                                maximum: 9007199254740991
                                minimum: -9007199254740991
                                type: integer
                              call:
                                description: The call that is due, or was last made.
                                enum:
                                  - tenant.apply
                                  - tenant.remove
                                type: string
                              message:
                                description: Its last error, or what it waits for.
                                type: string
                              name:
                                description: The Hook's name.
                                type: string
                              outputs:
                                description: Identifies its outputs, if it has given any.
                                type: string
                              required:
                                description: Whether the tenant waits for it.
                                type: boolean
                              secretOutputs:
                                description: The same for its secret outputs.
                                type: string
                              state:
                                description: Released means that the Hook is gone or no longer selects the tenant; what it made stays until a purge.
                                enum:
                                  - Pending
                                  - Waiting
                                  - Retrying
                                  - Succeeded
                                  - Failed
                                  - Released
                                  - Abandoned
                                type: string
                            required:
                              - name
                              - state
                              - required
                            type: object
                          type: array
                        lastRequest:
                          description: The last request that came with an authenticated actor.
                          properties:
                            action:
                              description: What was asked for.
                              type: string
                            actor:
                              description: The user who asked.
                              type: string
                            generation:
                              description: The Tenant's generation at that time.
                              maximum: 9007199254740991
                              minimum: -9007199254740991
                              type: integer
                            id:
                              description: The request's id.
                              type: string
                          required:
                            - id
                            - action
                            - actor
                            - generation
                          type: object
                        mirror:
                          description: The tenant is not placed here; its namespaces are here for member clusters' accounts.
                          type: boolean
                        namespaceCount:
                          description: How many namespaces it holds.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        namespaces:
                          description: The namespaces that the tenant holds.
                          items:
                            type: string
                          type: array
                        observedAbandonment:
                          description: The last request to abandon hooks that was acted on.
                          type: string
                        observedAccess:
                          description: A digest of the namespaces and access that were last applied.
                          type: string
                        observedAdditions:
                          description: The time-limited grants and the approval policies that were last applied.
                          items:
                            type: string
                          type: array
                        observedDisposal:
                          description: The last request to purge or abandon that was acted on.
                          type: string
                        observedGeneration:
                          description: The last generation that ended Ready or Failed.
                          maximum: 9007199254740991
                          minimum: -9007199254740991
                          type: integer
                        observedHooks:
                          description: A digest of the hooks, and of their input, that were last acted on.
                          type: string
                        observedOutputs:
                          description: Identifies the hooks' outputs that were last put into its namespaces.
                          type: string
                        observedRotation:
                          description: The last value of the annotation tenantry.io/rotate that was acted on.
                          type: string
                        paused:
                          description: Repair and renewal are stopped, by the annotation tenantry.io/paused.
                          type: boolean
                        phase:
                          description: Ready means usable, with the quota enforced, and Suspended read-only or hibernated. Degraded is retried; Failed needs a change by you.
                          enum:
                            - Provisioning
                            - Ready
                            - Updating
                            - Degraded
                            - Failed
                            - Suspended
                            - Terminating
                          type: string
                        quota:
                          description: The quota's totals and use on one cluster; at the top level, on local.
                          properties:
                            exceeded:
                              description: Resources whose use is above the total, so that no more is admitted.
                              items:
                                type: string
                              type: array
                            hard:
                              additionalProperties:
                                type: string
                              description: The totals that are enforced, by resource.
                              type: object
                            namespaces:
                              description: Each namespace's share and use. Left out past 5,000 amounts.
                              items:
                                properties:
                                  hard:
                                    additionalProperties:
                                      type: string
                                    description: Its share of the totals, by resource.
                                    type: object
                                  name:
                                    description: The namespace.
                                    type: string
                                  used:
                                    additionalProperties:
                                      type: string
                                    description: What it uses, by resource.
                                    type: object
                                required:
                                  - name
                                  - hard
                                  - used
                                type: object
                              type: array
                            parked:
                              additionalProperties:
                                type: string
                              description: How much of that use is in claimed namespaces that are being deleted.
                              type: object
                            uncounted:
                              description: Resources that Kubernetes doesn't count, so that they limit nothing.
                              items:
                                type: string
                              type: array
                            used:
                              additionalProperties:
                                type: string
                              description: What all the namespaces use together, by resource.
                              type: object
                          required:
                            - hard
                            - used
                          type: object
                        recorded:
                          description: The manifest as history last recorded it, from which the next change is measured.
                          properties:
                            key:
                              description: Identifies the generation, labels and annotations.
                              type: string
                            resourceVersion:
                              description: The Tenant's resourceVersion at that time.
                              type: string
                            state:
                              description: Its values and grants, compressed. Left out past 192 KiB.
                              type: string
                          required:
                            - key
                            - resourceVersion
                          type: object
                        released:
                          description: The tenant is not placed on this cluster, and has no access to it.
                          type: boolean
                        releasedNamespaces:
                          description: "Namespaces that were dropped from the spec: no access, contents kept."
                          items:
                            type: string
                          type: array
                        scopedQuotas:
                          additionalProperties:
                            properties:
                              exceeded:
                                description: Resources whose use is above the total, so that no more is admitted.
                                items:
                                  type: string
                                type: array
                              hard:
                                additionalProperties:
                                  type: string
                                description: The totals that are enforced, by resource.
                                type: object
                              namespaces:
                                description: Each namespace's share and use. Left out past 5,000 amounts.
                                items:
                                  properties:
                                    hard:
                                      additionalProperties:
                                        type: string
                                      description: Its share of the totals, by resource.
                                      type: object
                                    name:
                                      description: The namespace.
                                      type: string
                                    used:
                                      additionalProperties:
                                        type: string
                                      description: What it uses, by resource.
                                      type: object
                                  required:
                                    - name
                                    - hard
                                    - used
                                  type: object
                                type: array
                              parked:
                                additionalProperties:
                                  type: string
                                description: How much of that use is in claimed namespaces that are being deleted.
                                type: object
                              uncounted:
                                description: Resources that Kubernetes doesn't count, so that they limit nothing.
                                items:
                                  type: string
                                type: array
                              used:
                                additionalProperties:
                                  type: string
                                description: What all the namespaces use together, by resource.
                                type: object
                            required:
                              - hard
                              - used
                            type: object
                          description: The same for each scoped quota, by name.
                          type: object
                        suspended:
                          description: Whether a suspension is in force.
                          type: boolean
                      type: object
                    description: "With a control plane, or any placement but [local]: the status on each cluster, by name. The other fields sum these up."
                    type: object
                  paused:
                    description: Repair and renewal are stopped, by the annotation tenantry.io/paused.
                    type: boolean
                  phase:
                    description: Ready means usable, with the quota enforced, and Suspended read-only or hibernated. Degraded is retried; Failed needs a change by you.
                    enum:
                      - Provisioning
                      - Ready
                      - Updating
                      - Degraded
                      - Failed
                      - Suspended
                      - Terminating
                    type: string
                  quota:
                    description: The quota's totals and use on one cluster; at the top level, on local.
                    properties:
                      exceeded:
                        description: Resources whose use is above the total, so that no more is admitted.
                        items:
                          type: string
                        type: array
                      hard:
                        additionalProperties:
                          type: string
                        description: The totals that are enforced, by resource.
                        type: object
                      namespaces:
                        description: Each namespace's share and use. Left out past 5,000 amounts.
                        items:
                          properties:
                            hard:
                              additionalProperties:
                                type: string
                              description: Its share of the totals, by resource.
                              type: object
                            name:
                              description: The namespace.
                              type: string
                            used:
                              additionalProperties:
                                type: string
                              description: What it uses, by resource.
                              type: object
                          required:
                            - name
                            - hard
                            - used
                          type: object
                        type: array
                      parked:
                        additionalProperties:
                          type: string
                        description: How much of that use is in claimed namespaces that are being deleted.
                        type: object
                      uncounted:
                        description: Resources that Kubernetes doesn't count, so that they limit nothing.
                        items:
                          type: string
                        type: array
                      used:
                        additionalProperties:
                          type: string
                        description: What all the namespaces use together, by resource.
                        type: object
                    required:
                      - hard
                      - used
                    type: object
                  recorded:
                    description: The manifest as history last recorded it, from which the next change is measured.
                    properties:
                      key:
                        description: Identifies the generation, labels and annotations.
                        type: string
                      resourceVersion:
                        description: The Tenant's resourceVersion at that time.
                        type: string
                      state:
                        description: Its values and grants, compressed. Left out past 192 KiB.
                        type: string
                    required:
                      - key
                      - resourceVersion
                    type: object
                  released:
                    description: The tenant is not placed on this cluster, and has no access to it.
                    type: boolean
                  releasedNamespaces:
                    description: "Namespaces that were dropped from the spec: no access, contents kept."
                    items:
                      type: string
                    type: array
                  scopedQuotas:
                    additionalProperties:
                      properties:
                        exceeded:
                          description: Resources whose use is above the total, so that no more is admitted.
                          items:
                            type: string
                          type: array
                        hard:
                          additionalProperties:
                            type: string
                          description: The totals that are enforced, by resource.
                          type: object
                        namespaces:
                          description: Each namespace's share and use. Left out past 5,000 amounts.
                          items:
                            properties:
                              hard:
                                additionalProperties:
                                  type: string
                                description: Its share of the totals, by resource.
                                type: object
                              name:
                                description: The namespace.
                                type: string
                              used:
                                additionalProperties:
                                  type: string
                                description: What it uses, by resource.
                                type: object
                            required:
                              - name
                              - hard
                              - used
                            type: object
                          type: array
                        parked:
                          additionalProperties:
                            type: string
                          description: How much of that use is in claimed namespaces that are being deleted.
                          type: object
                        uncounted:
                          description: Resources that Kubernetes doesn't count, so that they limit nothing.
                          items:
                            type: string
                          type: array
                        used:
                          additionalProperties:
                            type: string
                          description: What all the namespaces use together, by resource.
                          type: object
                      required:
                        - hard
                        - used
                      type: object
                    description: The same for each scoped quota, by name.
                    type: object
                  suspended:
                    description: Whether a suspension is in force.
                    type: boolean
                  unplaced:
                    description: Clusters that the spec names and that can't take tenants.
                    items:
                      properties:
                        message:
                          description: What the tenant waits for there, or what failed.
                          type: string
                        name:
                          description: The Cluster's name.
                          type: string
                        observedVersion:
                          description: Identifies the Cluster, placement and roles that were last applied.
                          type: string
                        state:
                          description: Whether the spec has been applied there.
                          enum:
                            - Pending
                            - Succeeded
                            - Failed
                          type: string
                      required:
                        - name
                        - state
                      type: object
                    type: array
                type: object
            type: object
            x-kubernetes-validations:
              - message: with spec.controlPlane, the name can have at most 51 characters
                rule: "!has(self.spec) || !has(self.spec.controlPlane) || size(self.metadata.name) <= 51"
              - message: with spec.selfService, the name can have at most 47 characters
                rule: "!has(self.spec) || !has(self.spec.selfService) || size(self.metadata.name) <= 47"
              - message: "the default namespace would be too long or reserved: shorten the name or list spec.namespaces"
                messageExpression: "'its default namespace \"' + self.metadata.name + '-default\" would be too long or reserved: change the name or list spec.namespaces'"
                rule: (has(self.spec) && has(self.spec.class) && self.spec.class != '') || ((has(self.spec) && has(self.spec.namespaces)) || (size(self.metadata.name) <= 55 && !(self.metadata.name + '-').matches('^(kube-|tenantry-claims-|tenantry-cp-)')))
        served: true
        storage: true
        subresources:
          status: {}
