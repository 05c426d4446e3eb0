# Generated from src/model/crds.ts by "npm run build && node scripts/generate-crds.js".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tenants.tenantry.io
  labels:
    tenantry.io/installation: "true"
spec:
  group: tenantry.io
  scope: Cluster
  names:
    kind: Tenant
    listKind: TenantList
    singular: tenant
    plural: tenants
    categories:
      - tenantry
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Phase
          type: string
          jsonPath: .status.phase
        - name: Namespaces
          type: integer
          jsonPath: .status.namespaceCount
        - name: Paused
          type: boolean
          jsonPath: .status.paused
        - name: Message
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].message
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            spec:
              type: object
              properties:
                namespaces:
                  description: "Default: NAME-default."
                  minItems: 1
                  maxItems: 250
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - name
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        description: The full name.
                        x-kubernetes-validations:
                          - rule: self != 'default' && self != 'tenantry-system' && !self.startsWith('kube-') && !self.startsWith('tenantry-claims-')
                            message: default, kube-*, tenantry-claims-* and tenantry-system can't belong to a tenant
                      labels:
                        type: object
                        maxProperties: 100
                        additionalProperties:
                          type: string
                          maxLength: 63
                          pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                      annotations:
                        type: object
                        maxProperties: 100
                        additionalProperties:
                          type: string
                          maxLength: 16384
                      adopt:
                        description: Take over an existing namespace that no tenant owns.
                        type: boolean
                access:
                  description: "Default: the groups tenantry:NAME:admins (admin) and tenantry:NAME:viewers (view)."
                  maxItems: 100
                  type: array
                  items:
                    type: object
                    required:
                      - role
                      - subjects
                    properties:
                      role:
                        type: string
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        description: owner, admin, edit, view, or the name of a TenantRole.
                      subjects:
                        minItems: 1
                        maxItems: 500
                        type: array
                        items:
                          type: object
                          required:
                            - kind
                            - name
                          properties:
                            kind:
                              type: string
                              enum:
                                - User
                                - Group
                                - ServiceAccount
                            name:
                              type: string
                              minLength: 1
                              maxLength: 512
                            namespace:
                              description: Where a ServiceAccount lives.
                              type: string
                              maxLength: 63
                              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            apiGroup:
                              type: string
                              enum:
                                - ""
                                - rbac.authorization.k8s.io
                      namespaces:
                        description: "Default: all of the tenant's."
                        minItems: 1
                        maxItems: 250
                        type: array
                        items:
                          type: string
                          maxLength: 63
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                quota:
                  type: object
                  properties:
                    hard:
                      description: The total over all its namespaces.
                      type: object
                      maxProperties: 100
                      additionalProperties:
                        x-kubernetes-int-or-string: true
                        pattern: ^(\d{1,19}(?:\.\d{0,9})?|\.\d{1,9})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                limits:
                  description: LimitRange items for each namespace.
                  maxItems: 3
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    type: object
                    required:
                      - type
                    properties:
                      type:
                        type: string
                        enum:
                          - Container
                          - Pod
                          - PersistentVolumeClaim
                      min:
                        type: object
                        maxProperties: 100
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                          pattern: ^(\d{1,19}(?:\.\d{0,9})?|\.\d{1,9})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      defaultRequest:
                        type: object
                        maxProperties: 100
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                          pattern: ^(\d{1,19}(?:\.\d{0,9})?|\.\d{1,9})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      default:
                        type: object
                        maxProperties: 100
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                          pattern: ^(\d{1,19}(?:\.\d{0,9})?|\.\d{1,9})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      max:
                        type: object
                        maxProperties: 100
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                          pattern: ^(\d{1,19}(?:\.\d{0,9})?|\.\d{1,9})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      maxLimitRequestRatio:
                        type: object
                        maxProperties: 100
                        additionalProperties:
                          x-kubernetes-int-or-string: true
                          pattern: ^(\d{1,19}(?:\.\d{0,9})?|\.\d{1,9})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                    x-kubernetes-validations:
                      - rule: self.type != 'Pod' || !(has(self.default) || has(self.defaultRequest))
                        message: a limit of type Pod takes no default or defaultRequest
                      - rule: self.type != 'PersistentVolumeClaim' || (has(self.min) && 'storage' in self.min) || (has(self.max) && 'storage' in self.max)
                        message: a limit of type PersistentVolumeClaim needs min.storage or max.storage
                network:
                  type: object
                  properties:
                    isolation:
                      description: "Allow ingress only from its own namespaces and those the Cluster lists. Default: true."
                      type: boolean
                    policies:
                      maxItems: 100
                      type: array
                      items:
                        type: object
                        required:
                          - name
                          - spec
                        properties:
                          name:
                            type: string
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                            x-kubernetes-validations:
                              - rule: self != 'tenantry-isolation'
                                message: tenantry-isolation is the name of Tenantry's own policy
                          namespace:
                            description: "Default: all of the tenant's."
                            type: string
                            maxLength: 63
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          labels:
                            type: object
                            maxProperties: 100
                            additionalProperties:
                              type: string
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                          annotations:
                            type: object
                            maxProperties: 100
                            additionalProperties:
                              type: string
                              maxLength: 16384
                          spec:
                            type: object
                            properties:
                              podSelector:
                                type: object
                                properties:
                                  matchLabels:
                                    type: object
                                    maxProperties: 100
                                    additionalProperties:
                                      type: string
                                      maxLength: 63
                                      pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                  matchExpressions:
                                    maxItems: 100
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                          maxLength: 253
                                          pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                        operator:
                                          type: string
                                          enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                        values:
                                          maxItems: 256
                                          type: array
                                          items:
                                            type: string
                                            maxLength: 63
                                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              policyTypes:
                                maxItems: 2
                                type: array
                                items:
                                  type: string
                                  enum:
                                    - Ingress
                                    - Egress
                              ingress:
                                maxItems: 256
                                type: array
                                items:
                                  type: object
                                  properties:
                                    from:
                                      maxItems: 256
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          podSelector:
                                            type: object
                                            properties:
                                              matchLabels:
                                                type: object
                                                maxProperties: 100
                                                additionalProperties:
                                                  type: string
                                                  maxLength: 63
                                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                              matchExpressions:
                                                maxItems: 100
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                    - key
                                                    - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                      maxLength: 253
                                                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                    operator:
                                                      type: string
                                                      enum:
                                                        - In
                                                        - NotIn
                                                        - Exists
                                                        - DoesNotExist
                                                    values:
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        type: string
                                                        maxLength: 63
                                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          namespaceSelector:
                                            type: object
                                            properties:
                                              matchLabels:
                                                type: object
                                                maxProperties: 100
                                                additionalProperties:
                                                  type: string
                                                  maxLength: 63
                                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                              matchExpressions:
                                                maxItems: 100
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                    - key
                                                    - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                      maxLength: 253
                                                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                    operator:
                                                      type: string
                                                      enum:
                                                        - In
                                                        - NotIn
                                                        - Exists
                                                        - DoesNotExist
                                                    values:
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        type: string
                                                        maxLength: 63
                                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          ipBlock:
                                            type: object
                                            required:
                                              - cidr
                                            properties:
                                              cidr:
                                                type: string
                                                maxLength: 64
                                              except:
                                                maxItems: 256
                                                type: array
                                                items:
                                                  type: string
                                                  maxLength: 64
                                    ports:
                                      maxItems: 256
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          protocol:
                                            type: string
                                            enum:
                                              - TCP
                                              - UDP
                                              - SCTP
                                          port:
                                            x-kubernetes-int-or-string: true
                                            pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                          endPort:
                                            type: integer
                                            minimum: 1
                                            maximum: 65535
                              egress:
                                maxItems: 256
                                type: array
                                items:
                                  type: object
                                  properties:
                                    to:
                                      maxItems: 256
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          podSelector:
                                            type: object
                                            properties:
                                              matchLabels:
                                                type: object
                                                maxProperties: 100
                                                additionalProperties:
                                                  type: string
                                                  maxLength: 63
                                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                              matchExpressions:
                                                maxItems: 100
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                    - key
                                                    - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                      maxLength: 253
                                                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                    operator:
                                                      type: string
                                                      enum:
                                                        - In
                                                        - NotIn
                                                        - Exists
                                                        - DoesNotExist
                                                    values:
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        type: string
                                                        maxLength: 63
                                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          namespaceSelector:
                                            type: object
                                            properties:
                                              matchLabels:
                                                type: object
                                                maxProperties: 100
                                                additionalProperties:
                                                  type: string
                                                  maxLength: 63
                                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                              matchExpressions:
                                                maxItems: 100
                                                type: array
                                                items:
                                                  type: object
                                                  required:
                                                    - key
                                                    - operator
                                                  properties:
                                                    key:
                                                      type: string
                                                      maxLength: 253
                                                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                                    operator:
                                                      type: string
                                                      enum:
                                                        - In
                                                        - NotIn
                                                        - Exists
                                                        - DoesNotExist
                                                    values:
                                                      maxItems: 256
                                                      type: array
                                                      items:
                                                        type: string
                                                        maxLength: 63
                                                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          ipBlock:
                                            type: object
                                            required:
                                              - cidr
                                            properties:
                                              cidr:
                                                type: string
                                                maxLength: 64
                                              except:
                                                maxItems: 256
                                                type: array
                                                items:
                                                  type: string
                                                  maxLength: 64
                                    ports:
                                      maxItems: 256
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          protocol:
                                            type: string
                                            enum:
                                              - TCP
                                              - UDP
                                              - SCTP
                                          port:
                                            x-kubernetes-int-or-string: true
                                            pattern: ^([0-9]+-?)*[a-z][a-z0-9]*(-[a-z0-9]+)*$
                                          endPort:
                                            type: integer
                                            minimum: 1
                                            maximum: 65535
                    membersMayOpen:
                      description: "Let members' own policies allow traffic beyond the tenant. Default: false."
                      type: boolean
                podSecurity:
                  description: "Default: baseline."
                  type: string
                  enum:
                    - privileged
                    - baseline
                    - restricted
                allowed:
                  description: A list that is left out allows everything, and an empty one nothing.
                  type: object
                  properties:
                    registries:
                      description: Registries, or paths in them, that images may come from.
                      maxItems: 50
                      type: array
                      items:
                        type: string
                        maxLength: 253
                        pattern: ^(localhost|[a-z0-9]([-a-z0-9.]*[a-z0-9])?[.][a-z0-9]([-a-z0-9.]*[a-z0-9])?|[a-z0-9]([-a-z0-9.]*[a-z0-9])?:[0-9]{1,5})(\/[a-z0-9]([-a-z0-9._]*[a-z0-9])?)*$
                    storageClasses:
                      description: A volume claim must name one of these.
                      maxItems: 50
                      type: array
                      items:
                        type: string
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    ingressClasses:
                      description: An Ingress must name one of these.
                      maxItems: 50
                      type: array
                      items:
                        type: string
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    priorityClasses:
                      description: A pod may name one of these, or none.
                      maxItems: 50
                      type: array
                      items:
                        type: string
                        maxLength: 253
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    serviceTypes:
                      description: Types of Service.
                      maxItems: 50
                      type: array
                      items:
                        type: string
                        enum:
                          - ClusterIP
                          - NodePort
                          - LoadBalancer
                          - ExternalName
                    ingressHosts:
                      description: Hosts of Ingresses. *.example.com covers every name below example.com.
                      maxItems: 50
                      type: array
                      items:
                        type: string
                        maxLength: 253
                        pattern: ^([*][.])?[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                suspended:
                  description: Members can read but not write. Workloads keep running.
                  type: boolean
                placement:
                  type: object
                  properties:
                    clusters:
                      description: "Default: [local]."
                      minItems: 1
                      maxItems: 100
                      type: array
                      items:
                        type: string
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    selector:
                      description: Over the labels of Clusters.
                      type: object
                      properties:
                        matchLabels:
                          type: object
                          maxProperties: 100
                          additionalProperties:
                            type: string
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                        matchExpressions:
                          maxItems: 100
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                type: string
                                maxLength: 253
                                pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              operator:
                                type: string
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                maxItems: 256
                                type: array
                                items:
                                  type: string
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                  x-kubernetes-validations:
                    - rule: "!(has(self.clusters) && has(self.selector))"
                      message: give clusters or a selector, not both
                deletion:
                  type: object
                  properties:
                    policy:
                      description: "Retain revokes access and keeps the namespaces. Default: Delete."
                      type: string
                      enum:
                        - Delete
                        - Retain
                    gracePeriod:
                      description: "How long data stays, and the tenant can be restored. Default: 0s."
                      type: string
                      maxLength: 28
                      pattern: ^(\d{1,6}[smhd]){1,4}$
                    protected:
                      description: Refuse deletion while this is true.
                      type: boolean
                selfService:
                  description: Lets the tenant's owners make namespaces named NAME-…
                  type: object
                  required:
                    - maxNamespaces
                  properties:
                    maxNamespaces:
                      type: integer
                      minimum: 0
                      maximum: 250
                      description: Besides those in spec.namespaces.
                controlPlane:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  description: Not supported in this version.
                  x-kubernetes-validations:
                    - rule: "false"
                      message: a dedicated control plane is not supported in this version
            status:
              type: object
              properties:
                phase:
                  type: string
                  enum:
                    - Provisioning
                    - Ready
                    - Updating
                    - Degraded
                    - Failed
                    - Suspended
                    - Terminating
                observedGeneration:
                  description: The last generation that ended Ready or Failed.
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                conditions:
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        type: string
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        type: string
                      message:
                        type: string
                      observedGeneration:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                      lastTransitionTime:
                        type: string
                clusters:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - state
                    properties:
                      name:
                        type: string
                      state:
                        type: string
                        enum:
                          - Pending
                          - Succeeded
                          - Failed
                      message:
                        type: string
                      observedVersion:
                        description: The Cluster, placement and roles that were last applied.
                        type: string
                namespaces:
                  type: array
                  items:
                    type: string
                namespaceCount:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                releasedNamespaces:
                  description: "Dropped from the spec: no access, contents kept."
                  type: array
                  items:
                    type: string
                claimedNamespaces:
                  description: Those of the namespaces that its owners made.
                  type: array
                  items:
                    type: string
                quota:
                  type: object
                  required:
                    - hard
                    - used
                  properties:
                    hard:
                      type: object
                      additionalProperties:
                        type: string
                    used:
                      type: object
                      additionalProperties:
                        type: string
                    parked:
                      description: The part of the use that is in claimed namespaces which are being deleted.
                      type: object
                      additionalProperties:
                        type: string
                    exceeded:
                      description: Resources whose use is above the total, so that none is admitted.
                      type: array
                      items:
                        type: string
                    namespaces:
                      description: Left out past 5,000 pairs of namespace and resource.
                      type: array
                      items:
                        type: object
                        required:
                          - name
                          - hard
                          - used
                        properties:
                          name:
                            type: string
                          hard:
                            type: object
                            additionalProperties:
                              type: string
                          used:
                            type: object
                            additionalProperties:
                              type: string
                deletion:
                  type: object
                  properties:
                    heldUntil:
                      description: When the grace period ends.
                      type: string
                    braked:
                      description: Held by the deletion brake until an operator confirms or restores.
                      type: boolean
                    final:
                      description: It can no longer be restored.
                      type: boolean
                suspended:
                  type: boolean
                credential:
                  type: object
                  required:
                    - id
                    - issuer
                    - secret
                    - expiresAt
                    - renewAt
                  properties:
                    id:
                      type: string
                    issuer:
                      type: string
                    secret:
                      type: string
                    expiresAt:
                      type: string
                    renewAt:
                      type: string
                paused:
                  description: Repair and renewal are stopped.
                  type: boolean
                observedRotation:
                  description: The last value of the rotate annotation that was acted on.
                  type: string
                lastRequest:
                  description: The last request that came with an authenticated actor.
                  type: object
                  required:
                    - id
                    - action
                    - actor
                    - generation
                  properties:
                    id:
                      type: string
                    action:
                      type: string
                    actor:
                      type: string
                    generation:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                observedDisposal:
                  description: The last request to purge or abandon that was acted on.
                  type: string
                released:
                  description: The tenant is not placed here, and has no access here.
                  type: boolean
                mirror:
                  description: The tenant is not placed here; its namespaces are here for its members' accounts.
                  type: boolean
                done:
                  description: This cluster has been cleaned or abandoned.
                  type: boolean
                parts:
                  description: "With any placement but [local]: the status on each cluster, which the other fields sum up."
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      phase:
                        type: string
                        enum:
                          - Provisioning
                          - Ready
                          - Updating
                          - Degraded
                          - Failed
                          - Suspended
                          - Terminating
                      observedGeneration:
                        description: The last generation that ended Ready or Failed.
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                      conditions:
                        type: array
                        items:
                          type: object
                          required:
                            - type
                            - status
                            - reason
                            - message
                            - lastTransitionTime
                          properties:
                            type:
                              type: string
                            status:
                              type: string
                              enum:
                                - "True"
                                - "False"
                                - Unknown
                            reason:
                              type: string
                            message:
                              type: string
                            observedGeneration:
                              type: integer
                              minimum: -9007199254740991
                              maximum: 9007199254740991
                            lastTransitionTime:
                              type: string
                      clusters:
                        type: array
                        items:
                          type: object
                          required:
                            - name
                            - state
                          properties:
                            name:
                              type: string
                            state:
                              type: string
                              enum:
                                - Pending
                                - Succeeded
                                - Failed
                            message:
                              type: string
                            observedVersion:
                              description: The Cluster, placement and roles that were last applied.
                              type: string
                      namespaces:
                        type: array
                        items:
                          type: string
                      namespaceCount:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                      releasedNamespaces:
                        description: "Dropped from the spec: no access, contents kept."
                        type: array
                        items:
                          type: string
                      claimedNamespaces:
                        description: Those of the namespaces that its owners made.
                        type: array
                        items:
                          type: string
                      quota:
                        type: object
                        required:
                          - hard
                          - used
                        properties:
                          hard:
                            type: object
                            additionalProperties:
                              type: string
                          used:
                            type: object
                            additionalProperties:
                              type: string
                          parked:
                            description: The part of the use that is in claimed namespaces which are being deleted.
                            type: object
                            additionalProperties:
                              type: string
                          exceeded:
                            description: Resources whose use is above the total, so that none is admitted.
                            type: array
                            items:
                              type: string
                          namespaces:
                            description: Left out past 5,000 pairs of namespace and resource.
                            type: array
                            items:
                              type: object
                              required:
                                - name
                                - hard
                                - used
                              properties:
                                name:
                                  type: string
                                hard:
                                  type: object
                                  additionalProperties:
                                    type: string
                                used:
                                  type: object
                                  additionalProperties:
                                    type: string
                      deletion:
                        type: object
                        properties:
                          heldUntil:
                            description: When the grace period ends.
                            type: string
                          braked:
                            description: Held by the deletion brake until an operator confirms or restores.
                            type: boolean
                          final:
                            description: It can no longer be restored.
                            type: boolean
                      suspended:
                        type: boolean
                      credential:
                        type: object
                        required:
                          - id
                          - issuer
                          - secret
                          - expiresAt
                          - renewAt
                        properties:
                          id:
                            type: string
                          issuer:
                            type: string
                          secret:
                            type: string
                          expiresAt:
                            type: string
                          renewAt:
                            type: string
                      paused:
                        description: Repair and renewal are stopped.
                        type: boolean
                      observedRotation:
                        description: The last value of the rotate annotation that was acted on.
                        type: string
                      lastRequest:
                        description: The last request that came with an authenticated actor.
                        type: object
                        required:
                          - id
                          - action
                          - actor
                          - generation
                        properties:
                          id:
                            type: string
                          action:
                            type: string
                          actor:
                            type: string
                          generation:
                            type: integer
                            minimum: -9007199254740991
                            maximum: 9007199254740991
                      observedDisposal:
                        description: The last request to purge or abandon that was acted on.
                        type: string
                      released:
                        description: The tenant is not placed here, and has no access here.
                        type: boolean
                      mirror:
                        description: The tenant is not placed here; its namespaces are here for its members' accounts.
                        type: boolean
                      done:
                        description: This cluster has been cleaned or abandoned.
                        type: boolean
                unplaced:
                  description: Clusters that the spec names and that can't take tenants.
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - state
                    properties:
                      name:
                        type: string
                      state:
                        type: string
                        enum:
                          - Pending
                          - Succeeded
                          - Failed
                      message:
                        type: string
                      observedVersion:
                        description: The Cluster, placement and roles that were last applied.
                        type: string
          x-kubernetes-validations:
            - rule: "!has(self.spec) || !has(self.spec.selfService) || size(self.metadata.name) <= 47"
              message: with spec.selfService, the name can have at most 47 characters
            - rule: (has(self.spec) && has(self.spec.namespaces)) || (size(self.metadata.name) <= 55 && !(self.metadata.name + '-').matches('^(kube-|tenantry-claims-)'))
              message: "the default namespace would be too long or reserved: shorten the name or list spec.namespaces"
              messageExpression: "'its default namespace \"' + self.metadata.name + '-default\" would be too long or reserved: change the name or list spec.namespaces'"
