components:
  schemas:
    AccessReport:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            properties:
              cluster:
                description: "Of a binding. Default: all of the tenant's."
                type: string
              ending:
                description: Its revocation had begun, and had not finished.
                type: boolean
              expiresAt:
                type: string
              namespaces:
                description: "Default: all of the tenant's."
                items:
                  type: string
                type: array
              notInSpec:
                description: It is in one of Tenantry's bindings, and is yet to be revoked or repaired.
                type: boolean
              ownBinding:
                description: Somebody made this binding; Tenantry does not manage it.
                type: boolean
              role:
                type: string
              source:
                description: spec, default, class NAME, request NAME, kubeconfig, or binding NAME.
                type: string
              subject:
                description: As KIND NAME, such as "Group devs".
                type: string
              suspended:
                description: The tenant was read-only.
                type: boolean
              tenant:
                type: string
            required:
              - tenant
              - subject
              - role
              - source
            type: object
          type: array
        warnings:
          description: What the answer may lack.
          items:
            type: string
          type: array
      required:
        - items
        - warnings
      type: object
    AccessRequest:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      properties:
        duration:
          description: For how long, from the approval on, such as 2h.
          maxLength: 28
          pattern: ^(\d{1,6}[smhd]){1,4}$
          type: string
        reason:
          description: Why. Approvers see it, and history keeps it.
          maxLength: 256
          minLength: 1
          type: string
        role:
          description: "The role: owner, admin, edit, view, or the name of a TenantRole."
          maxLength: 63
          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
          type: string
      required:
        - role
        - duration
        - reason
      type: object
    BackupList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            properties:
              bytes:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              createdAt:
                type: string
              name:
                type: string
              store:
                type: string
            required:
              - name
              - store
              - createdAt
              - bytes
            type: object
          type: array
        warnings:
          description: The stores that couldn't be read.
          items:
            properties:
              message:
                type: string
              store:
                type: string
            required:
              - store
              - message
            type: object
          type: array
      required:
        - items
        - warnings
      type: object
    BackupStore:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          additionalProperties: {}
          properties:
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
          properties:
            folder:
              description: The absolute path of an existing folder that every worker has.
              maxLength: 1024
              pattern: ^\/
              type: string
            s3:
              additionalProperties: false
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
        status:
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
        - apiVersion
        - kind
        - metadata
        - spec
      type: object
    BackupStoreList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/BackupStore"
          type: array
      required:
        - items
      type: object
    BackupStoreRegistration:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      properties:
        credentials:
          additionalProperties: false
          properties:
            accessKeyId:
              maxLength: 256
              type: string
            ca.crt:
              description: "Verifies the endpoint. Default: the public roots."
              maxLength: 65536
              type: string
            keys:
              description: age identities, one on each line. The first encrypts, and any decrypts.
              maxLength: 65536
              type: string
            secretAccessKey:
              maxLength: 4096
              type: string
            workerIdentityFor:
              description: "In place of those two: the bucket, or ENDPOINT/BUCKET, for which the workers' own IAM role is used."
              maxLength: 330
              type: string
          type: object
        spec:
          additionalProperties: false
          properties:
            folder:
              description: The absolute path of an existing folder that every worker has.
              maxLength: 1024
              pattern: ^\/
              type: string
            s3:
              additionalProperties: false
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
      required:
        - spec
      type: object
    Claim:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        expiresAt:
          type: string
        message:
          type: string
        name:
          type: string
        phase:
          enum:
            - Pending
            - Ready
            - Refused
            - Held
            - Restoring
            - Deleting
            - Deleted
          type: string
      required:
        - name
        - phase
        - message
      type: object
    ClaimList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Claim"
          type: array
      required:
        - items
      type: object
    Class:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          additionalProperties: {}
          properties:
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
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
              additionalProperties: false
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
                    additionalProperties: false
                    properties:
                      percent:
                        description: Takes this share of the class's tenants, rounded up, in order of name, from those that no selector takes.
                        maximum: 100
                        minimum: 1
                        type: integer
                      selector:
                        additionalProperties: false
                        description: Takes the tenants with these labels that no earlier selector has taken.
                        properties:
                          matchExpressions:
                            description: Tests of labels that must all pass.
                            items:
                              additionalProperties: false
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
                            propertyNames:
                              type: string
                            type: object
                        type: object
                    type: object
                  maxItems: 20
                  type: array
              type: object
            template:
              additionalProperties: false
              description: Any of a Tenant's spec. In any text, ${tenant} stands for the tenant's name.
              properties:
                access:
                  description: "Who has which role in the tenant's namespaces, in at most 100 entries; [] leaves only the tenant's kubeconfig. Default: the groups tenantry:NAME:admins (admin) and tenantry:NAME:viewers (view)."
                  items:
                    additionalProperties: false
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
                          additionalProperties: false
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
                  additionalProperties: false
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
                  additionalProperties: false
                  description: "Gives the tenant a Kubernetes of its own, whose control plane runs as pods in the management cluster. The other fields then apply inside it. A mistake in a pod setting that is passed on unchecked, such as affinity or extraContainers, makes the tenant Failed when the Deployment is written. Default: none."
                  properties:
                    addons:
                      additionalProperties: false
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: Settings for the kube-apiserver container.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: Settings for the kube-controller-manager container.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                        additionalProperties: false
                        properties:
                          ports:
                            description: "The destination ports that are allowed. Default: all."
                            items:
                              additionalProperties: false
                              properties:
                                endPort:
                                  description: The last port of a range that begins at port.
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                port:
                                  anyOf:
                                    - maximum: 9007199254740991
                                      minimum: -9007199254740991
                                      type: integer
                                    - type: string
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
                              additionalProperties: false
                              properties:
                                ipBlock:
                                  additionalProperties: false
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
                                  additionalProperties: false
                                  description: Namespaces by label. {} selects all.
                                  properties:
                                    matchExpressions:
                                      description: Tests of labels that must all pass.
                                      items:
                                        additionalProperties: false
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
                                      propertyNames:
                                        type: string
                                      type: object
                                  type: object
                                podSelector:
                                  additionalProperties: false
                                  description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                  properties:
                                    matchExpressions:
                                      description: Tests of labels that must all pass.
                                      items:
                                        additionalProperties: false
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
                                      propertyNames:
                                        type: string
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: Settings for kine, the sidecar that connects to a PostgreSQL or MySQL DataStore.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                          propertyNames:
                            type: string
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
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                      additionalProperties: false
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: "An Ingress or a Gateway route that passes TLS through to the API server. The Ingress gets the passthrough annotations of ingress-nginx and HAProxy. Default: none."
                      properties:
                        annotations:
                          additionalProperties:
                            maxLength: 16384
                            type: string
                          description: Annotations for the object, except tenantry.io/*.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        gateway:
                          additionalProperties: false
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
                          propertyNames:
                            type: string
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
                      additionalProperties: false
                      description: Settings for the kube-scheduler container.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                          propertyNames:
                            type: string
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
                      additionalProperties: false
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
                          propertyNames:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            maxLength: 63
                            type: string
                          description: Labels for the object, except tenantry.io/*.
                          maxProperties: 100
                          propertyNames:
                            type: string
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
                      additionalProperties: false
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
                  additionalProperties: false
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
                    additionalProperties: false
                    properties:
                      default:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: "The limit of a container that sets none, by resource. Default: max."
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      defaultRequest:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: The request of a container that sets none, by resource.
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      max:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: The largest limit allowed, by resource.
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      maxLimitRequestRatio:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: "The most that a limit divided by its request may be, by resource: from 1 to max divided by min."
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      min:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: The smallest request allowed, by resource.
                        maxProperties: 100
                        propertyNames:
                          type: string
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
                    additionalProperties: false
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
                        propertyNames:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          maxLength: 63
                          type: string
                        description: Labels for the namespace. Keys that Tenantry or Kubernetes sets are refused.
                        maxProperties: 100
                        propertyNames:
                          type: string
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
                        additionalProperties: false
                        description: Bounds on this namespace's share of the tenant's quota.
                        properties:
                          max:
                            additionalProperties:
                              anyOf:
                                - type: number
                                - type: string
                              pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                              x-kubernetes-preserve-unknown-fields: true
                            description: Amounts that its share never passes, by resource.
                            maxProperties: 100
                            propertyNames:
                              type: string
                            type: object
                          min:
                            additionalProperties:
                              anyOf:
                                - type: number
                                - type: string
                              pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                              x-kubernetes-preserve-unknown-fields: true
                            description: Amounts that are never lent to another namespace, by resource.
                            maxProperties: 100
                            propertyNames:
                              type: string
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
                  additionalProperties: false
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
                        additionalProperties: false
                        properties:
                          annotations:
                            additionalProperties:
                              maxLength: 16384
                              type: string
                            description: Annotations for the policy, except tenantry.io/*.
                            maxProperties: 100
                            propertyNames:
                              type: string
                            type: object
                          labels:
                            additionalProperties:
                              maxLength: 63
                              type: string
                            description: Labels for the policy, except tenantry.io/* and app.kubernetes.io/managed-by.
                            maxProperties: 100
                            propertyNames:
                              type: string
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
                            additionalProperties: false
                            description: A NetworkPolicy's spec. Each list in it has at most 256 items.
                            properties:
                              egress:
                                description: Rules that allow outgoing traffic.
                                items:
                                  additionalProperties: false
                                  properties:
                                    ports:
                                      description: "The destination ports that are allowed. Default: all."
                                      items:
                                        additionalProperties: false
                                        properties:
                                          endPort:
                                            description: The last port of a range that begins at port.
                                            maximum: 65535
                                            minimum: 1
                                            type: integer
                                          port:
                                            anyOf:
                                              - maximum: 9007199254740991
                                                minimum: -9007199254740991
                                                type: integer
                                              - type: string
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
                                        additionalProperties: false
                                        properties:
                                          ipBlock:
                                            additionalProperties: false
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
                                            additionalProperties: false
                                            description: Namespaces by label. {} selects all.
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
                                                type: object
                                            type: object
                                          podSelector:
                                            additionalProperties: false
                                            description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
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
                                  additionalProperties: false
                                  properties:
                                    from:
                                      description: "The sources that are allowed. Default: all."
                                      items:
                                        additionalProperties: false
                                        properties:
                                          ipBlock:
                                            additionalProperties: false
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
                                            additionalProperties: false
                                            description: Namespaces by label. {} selects all.
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
                                                type: object
                                            type: object
                                          podSelector:
                                            additionalProperties: false
                                            description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
                                                type: object
                                            type: object
                                        type: object
                                      maxItems: 256
                                      type: array
                                    ports:
                                      description: "The destination ports that are allowed. Default: all."
                                      items:
                                        additionalProperties: false
                                        properties:
                                          endPort:
                                            description: The last port of a range that begins at port.
                                            maximum: 65535
                                            minimum: 1
                                            type: integer
                                          port:
                                            anyOf:
                                              - maximum: 9007199254740991
                                                minimum: -9007199254740991
                                                type: integer
                                              - type: string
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
                                additionalProperties: false
                                description: "The pods that the policy applies to. Default: all in the namespace."
                                properties:
                                  matchExpressions:
                                    description: Tests of labels that must all pass.
                                    items:
                                      additionalProperties: false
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
                                    propertyNames:
                                      type: string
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
                  additionalProperties: false
                  description: "The nodes that the tenant's pods may run on. With this, a pod can't set nodeName. Default: any."
                  properties:
                    selector:
                      additionalProperties:
                        maxLength: 63
                        type: string
                      description: "Node labels that each pod's nodeSelector must hold. Default: none."
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    tolerations:
                      description: "The taints that pods may tolerate, at most 50. Default: only those that Kubernetes adds to every pod."
                      items:
                        additionalProperties: false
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
                  additionalProperties: false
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
                      additionalProperties: false
                      description: Clusters by their labels, in place of names.
                      properties:
                        matchExpressions:
                          description: Tests of labels that must all pass.
                          items:
                            additionalProperties: false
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
                          propertyNames:
                            type: string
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
                  additionalProperties: false
                  description: "One quota over all of the tenant's namespaces on a cluster. Default: none."
                  properties:
                    hard:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: "Totals by resource, named as in a ResourceQuota, such as requests.cpu: 20. At most 100 resources."
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    scoped:
                      description: Further totals over all namespaces, each for the objects in some scopes. At most 10.
                      items:
                        additionalProperties: false
                        properties:
                          hard:
                            additionalProperties:
                              anyOf:
                                - type: number
                                - type: string
                              pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                              x-kubernetes-preserve-unknown-fields: true
                            description: Totals by resource, for the objects in these scopes.
                            maxProperties: 100
                            propertyNames:
                              type: string
                            type: object
                          name:
                            description: Its ResourceQuotas are named tenantry-scoped-NAME.
                            maxLength: 63
                            type: string
                          scopeSelector:
                            additionalProperties: false
                            description: The same with tests, as in a ResourceQuota.
                            properties:
                              matchExpressions:
                                description: Tests that must all pass.
                                items:
                                  additionalProperties: false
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
                    additionalProperties: false
                    properties:
                      adopt:
                        description: "Take over an object of that name which somebody else made. Default: false."
                        type: boolean
                      copy:
                        additionalProperties: false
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
                        additionalProperties: true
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
                            additionalProperties: false
                            description: Its name, labels and annotations.
                            properties:
                              annotations:
                                additionalProperties:
                                  maxLength: 16384
                                  type: string
                                description: Its annotations.
                                maxProperties: 100
                                propertyNames:
                                  type: string
                                type: object
                              labels:
                                additionalProperties:
                                  maxLength: 16384
                                  type: string
                                description: Its labels.
                                maxProperties: 100
                                propertyNames:
                                  type: string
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
                  additionalProperties: false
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
      required:
        - apiVersion
        - kind
        - metadata
      type: object
    ClassList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Class"
          type: array
      required:
        - items
      type: object
    ClassManifest:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      description: Values that many tenants share. A change goes out to them in waves, and stops if they fail.
      properties:
        apiVersion:
          const: tenantry.io/v1alpha1
          type: string
        kind:
          const: TenantClass
          type: string
        metadata:
          additionalProperties: false
          properties:
            annotations:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            labels:
              additionalProperties:
                maxLength: 63
                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                type: string
              propertyNames:
                type: string
              type: object
            name:
              maxLength: 63
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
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
              additionalProperties: false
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
                    additionalProperties: false
                    properties:
                      percent:
                        description: Takes this share of the class's tenants, rounded up, in order of name, from those that no selector takes.
                        maximum: 100
                        minimum: 1
                        type: integer
                      selector:
                        additionalProperties: false
                        description: Takes the tenants with these labels that no earlier selector has taken.
                        properties:
                          matchExpressions:
                            description: Tests of labels that must all pass.
                            items:
                              additionalProperties: false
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
                            propertyNames:
                              type: string
                            type: object
                        type: object
                    type: object
                  maxItems: 20
                  type: array
              type: object
            template:
              additionalProperties: false
              description: Any of a Tenant's spec. In any text, ${tenant} stands for the tenant's name.
              properties:
                access:
                  description: "Who has which role in the tenant's namespaces, in at most 100 entries; [] leaves only the tenant's kubeconfig. Default: the groups tenantry:NAME:admins (admin) and tenantry:NAME:viewers (view)."
                  items:
                    additionalProperties: false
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
                          additionalProperties: false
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
                  additionalProperties: false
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
                  additionalProperties: false
                  description: "Gives the tenant a Kubernetes of its own, whose control plane runs as pods in the management cluster. The other fields then apply inside it. A mistake in a pod setting that is passed on unchecked, such as affinity or extraContainers, makes the tenant Failed when the Deployment is written. Default: none."
                  properties:
                    addons:
                      additionalProperties: false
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: Settings for the kube-apiserver container.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: Settings for the kube-controller-manager container.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                        additionalProperties: false
                        properties:
                          ports:
                            description: "The destination ports that are allowed. Default: all."
                            items:
                              additionalProperties: false
                              properties:
                                endPort:
                                  description: The last port of a range that begins at port.
                                  maximum: 65535
                                  minimum: 1
                                  type: integer
                                port:
                                  anyOf:
                                    - maximum: 9007199254740991
                                      minimum: -9007199254740991
                                      type: integer
                                    - type: string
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
                              additionalProperties: false
                              properties:
                                ipBlock:
                                  additionalProperties: false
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
                                  additionalProperties: false
                                  description: Namespaces by label. {} selects all.
                                  properties:
                                    matchExpressions:
                                      description: Tests of labels that must all pass.
                                      items:
                                        additionalProperties: false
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
                                      propertyNames:
                                        type: string
                                      type: object
                                  type: object
                                podSelector:
                                  additionalProperties: false
                                  description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                  properties:
                                    matchExpressions:
                                      description: Tests of labels that must all pass.
                                      items:
                                        additionalProperties: false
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
                                      propertyNames:
                                        type: string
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: Settings for kine, the sidecar that connects to a PostgreSQL or MySQL DataStore.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                          propertyNames:
                            type: string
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
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                      additionalProperties: false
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
                      additionalProperties: false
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
                      additionalProperties: false
                      description: "An Ingress or a Gateway route that passes TLS through to the API server. The Ingress gets the passthrough annotations of ingress-nginx and HAProxy. Default: none."
                      properties:
                        annotations:
                          additionalProperties:
                            maxLength: 16384
                            type: string
                          description: Annotations for the object, except tenantry.io/*.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        gateway:
                          additionalProperties: false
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
                          propertyNames:
                            type: string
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
                      additionalProperties: false
                      description: Settings for the kube-scheduler container.
                      properties:
                        extraArgs:
                          additionalProperties:
                            maxLength: 4096
                            type: string
                          description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                          maxProperties: 100
                          propertyNames:
                            type: string
                          type: object
                        image:
                          description: "The image, in full. Default: from imageRegistry and the version."
                          maxLength: 512
                          type: string
                        resources:
                          additionalProperties: false
                          description: The container's requests and limits.
                          properties:
                            limits:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: The most that it may use, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
                              type: object
                            requests:
                              additionalProperties:
                                anyOf:
                                  - type: number
                                  - type: string
                                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                                x-kubernetes-preserve-unknown-fields: true
                              description: What the container requests, by resource.
                              maxProperties: 100
                              propertyNames:
                                type: string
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
                      additionalProperties: false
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
                          propertyNames:
                            type: string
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
                      additionalProperties: false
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
                          propertyNames:
                            type: string
                          type: object
                        labels:
                          additionalProperties:
                            maxLength: 63
                            type: string
                          description: Labels for the object, except tenantry.io/*.
                          maxProperties: 100
                          propertyNames:
                            type: string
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
                      additionalProperties: false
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
                  additionalProperties: false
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
                    additionalProperties: false
                    properties:
                      default:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: "The limit of a container that sets none, by resource. Default: max."
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      defaultRequest:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: The request of a container that sets none, by resource.
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      max:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: The largest limit allowed, by resource.
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      maxLimitRequestRatio:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: "The most that a limit divided by its request may be, by resource: from 1 to max divided by min."
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      min:
                        additionalProperties:
                          anyOf:
                            - type: number
                            - type: string
                          pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          x-kubernetes-preserve-unknown-fields: true
                        description: The smallest request allowed, by resource.
                        maxProperties: 100
                        propertyNames:
                          type: string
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
                    additionalProperties: false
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
                        propertyNames:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          maxLength: 63
                          type: string
                        description: Labels for the namespace. Keys that Tenantry or Kubernetes sets are refused.
                        maxProperties: 100
                        propertyNames:
                          type: string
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
                        additionalProperties: false
                        description: Bounds on this namespace's share of the tenant's quota.
                        properties:
                          max:
                            additionalProperties:
                              anyOf:
                                - type: number
                                - type: string
                              pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                              x-kubernetes-preserve-unknown-fields: true
                            description: Amounts that its share never passes, by resource.
                            maxProperties: 100
                            propertyNames:
                              type: string
                            type: object
                          min:
                            additionalProperties:
                              anyOf:
                                - type: number
                                - type: string
                              pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                              x-kubernetes-preserve-unknown-fields: true
                            description: Amounts that are never lent to another namespace, by resource.
                            maxProperties: 100
                            propertyNames:
                              type: string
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
                  additionalProperties: false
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
                        additionalProperties: false
                        properties:
                          annotations:
                            additionalProperties:
                              maxLength: 16384
                              type: string
                            description: Annotations for the policy, except tenantry.io/*.
                            maxProperties: 100
                            propertyNames:
                              type: string
                            type: object
                          labels:
                            additionalProperties:
                              maxLength: 63
                              type: string
                            description: Labels for the policy, except tenantry.io/* and app.kubernetes.io/managed-by.
                            maxProperties: 100
                            propertyNames:
                              type: string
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
                            additionalProperties: false
                            description: A NetworkPolicy's spec. Each list in it has at most 256 items.
                            properties:
                              egress:
                                description: Rules that allow outgoing traffic.
                                items:
                                  additionalProperties: false
                                  properties:
                                    ports:
                                      description: "The destination ports that are allowed. Default: all."
                                      items:
                                        additionalProperties: false
                                        properties:
                                          endPort:
                                            description: The last port of a range that begins at port.
                                            maximum: 65535
                                            minimum: 1
                                            type: integer
                                          port:
                                            anyOf:
                                              - maximum: 9007199254740991
                                                minimum: -9007199254740991
                                                type: integer
                                              - type: string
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
                                        additionalProperties: false
                                        properties:
                                          ipBlock:
                                            additionalProperties: false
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
                                            additionalProperties: false
                                            description: Namespaces by label. {} selects all.
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
                                                type: object
                                            type: object
                                          podSelector:
                                            additionalProperties: false
                                            description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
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
                                  additionalProperties: false
                                  properties:
                                    from:
                                      description: "The sources that are allowed. Default: all."
                                      items:
                                        additionalProperties: false
                                        properties:
                                          ipBlock:
                                            additionalProperties: false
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
                                            additionalProperties: false
                                            description: Namespaces by label. {} selects all.
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
                                                type: object
                                            type: object
                                          podSelector:
                                            additionalProperties: false
                                            description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                            properties:
                                              matchExpressions:
                                                description: Tests of labels that must all pass.
                                                items:
                                                  additionalProperties: false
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
                                                propertyNames:
                                                  type: string
                                                type: object
                                            type: object
                                        type: object
                                      maxItems: 256
                                      type: array
                                    ports:
                                      description: "The destination ports that are allowed. Default: all."
                                      items:
                                        additionalProperties: false
                                        properties:
                                          endPort:
                                            description: The last port of a range that begins at port.
                                            maximum: 65535
                                            minimum: 1
                                            type: integer
                                          port:
                                            anyOf:
                                              - maximum: 9007199254740991
                                                minimum: -9007199254740991
                                                type: integer
                                              - type: string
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
                                additionalProperties: false
                                description: "The pods that the policy applies to. Default: all in the namespace."
                                properties:
                                  matchExpressions:
                                    description: Tests of labels that must all pass.
                                    items:
                                      additionalProperties: false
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
                                    propertyNames:
                                      type: string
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
                  additionalProperties: false
                  description: "The nodes that the tenant's pods may run on. With this, a pod can't set nodeName. Default: any."
                  properties:
                    selector:
                      additionalProperties:
                        maxLength: 63
                        type: string
                      description: "Node labels that each pod's nodeSelector must hold. Default: none."
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    tolerations:
                      description: "The taints that pods may tolerate, at most 50. Default: only those that Kubernetes adds to every pod."
                      items:
                        additionalProperties: false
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
                  additionalProperties: false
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
                      additionalProperties: false
                      description: Clusters by their labels, in place of names.
                      properties:
                        matchExpressions:
                          description: Tests of labels that must all pass.
                          items:
                            additionalProperties: false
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
                          propertyNames:
                            type: string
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
                  additionalProperties: false
                  description: "One quota over all of the tenant's namespaces on a cluster. Default: none."
                  properties:
                    hard:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: "Totals by resource, named as in a ResourceQuota, such as requests.cpu: 20. At most 100 resources."
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    scoped:
                      description: Further totals over all namespaces, each for the objects in some scopes. At most 10.
                      items:
                        additionalProperties: false
                        properties:
                          hard:
                            additionalProperties:
                              anyOf:
                                - type: number
                                - type: string
                              pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                              x-kubernetes-preserve-unknown-fields: true
                            description: Totals by resource, for the objects in these scopes.
                            maxProperties: 100
                            propertyNames:
                              type: string
                            type: object
                          name:
                            description: Its ResourceQuotas are named tenantry-scoped-NAME.
                            maxLength: 63
                            type: string
                          scopeSelector:
                            additionalProperties: false
                            description: The same with tests, as in a ResourceQuota.
                            properties:
                              matchExpressions:
                                description: Tests that must all pass.
                                items:
                                  additionalProperties: false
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
                    additionalProperties: false
                    properties:
                      adopt:
                        description: "Take over an object of that name which somebody else made. Default: false."
                        type: boolean
                      copy:
                        additionalProperties: false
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
                        additionalProperties: true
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
                            additionalProperties: false
                            description: Its name, labels and annotations.
                            properties:
                              annotations:
                                additionalProperties:
                                  maxLength: 16384
                                  type: string
                                description: Its annotations.
                                maxProperties: 100
                                propertyNames:
                                  type: string
                                type: object
                              labels:
                                additionalProperties:
                                  maxLength: 16384
                                  type: string
                                description: Its labels.
                                maxProperties: 100
                                propertyNames:
                                  type: string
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
                  additionalProperties: false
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
      required:
        - apiVersion
        - kind
        - metadata
      type: object
    Cluster:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          additionalProperties: {}
          properties:
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
          properties:
            credentials:
              additionalProperties: false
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
            deletionBrake:
              additionalProperties: false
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
              propertyNames:
                type: string
              type: object
            network:
              additionalProperties: false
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
                additionalProperties: false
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
              additionalProperties: false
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
      required:
        - apiVersion
        - kind
        - metadata
      type: object
    ClusterList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Cluster"
          type: array
      required:
        - items
      type: object
    DataStore:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          additionalProperties: {}
          properties:
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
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
        status:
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
        - apiVersion
        - kind
        - metadata
        - spec
      type: object
    DataStoreList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/DataStore"
          type: array
      required:
        - items
      type: object
    Description:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        effective:
          additionalProperties: {}
          description: The spec with its class's values and its defaults filled in.
          properties: {}
          type: object
        origins:
          description: "For a tenant with a class: where each value comes from."
          items:
            properties:
              from:
                enum:
                  - tenant
                  - class
                type: string
              locked:
                type: boolean
              path:
                type: string
              value:
                type: string
            required:
              - path
              - value
              - from
            type: object
          type: array
        quota:
          items:
            properties:
              namespaces:
                items:
                  properties:
                    name:
                      type: string
                    share:
                      type: string
                    used:
                      type: string
                  required:
                    - name
                    - share
                    - used
                  type: object
                type: array
              percent:
                type: number
              resource:
                type: string
              scope:
                type: string
              total:
                type: string
              used:
                type: string
            required:
              - resource
              - total
              - used
              - percent
              - namespaces
            type: object
          type: array
        tenant:
          $ref: "#/components/schemas/Tenant"
      required:
        - tenant
        - effective
        - quota
      type: object
    Findings:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            properties:
              check:
                type: string
              message:
                type: string
              remedy:
                type: string
              state:
                description: A check is skipped if the caller lacks a right that it takes.
                enum:
                  - ok
                  - fault
                  - skipped
                type: string
            required:
              - check
              - state
              - message
            type: object
          type: array
      required:
        - items
      type: object
    ForeignObjects:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: {}
      description: YAML documents, or a List.
      properties: {}
      type: object
    FullestTenants:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            properties:
              cluster:
                type: string
              percent:
                type: number
              resource:
                type: string
              tenant:
                type: string
              total:
                type: string
              used:
                type: string
            required:
              - tenant
              - cluster
              - resource
              - used
              - total
              - percent
            type: object
          type: array
      required:
        - items
      type: object
    History:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Operation"
          type: array
        warnings:
          description: Why operations may be missing.
          items:
            type: string
          type: array
      required:
        - items
      type: object
    Hook:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          additionalProperties: {}
          properties:
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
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
              additionalProperties: false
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
              additionalProperties: false
              description: "The tenants that it is for, by their labels. Default: every tenant."
              properties:
                matchExpressions:
                  description: Tests of labels that must all pass.
                  items:
                    additionalProperties: false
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
                  propertyNames:
                    type: string
                  type: object
              type: object
            workflow:
              additionalProperties: false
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
        status:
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
        - apiVersion
        - kind
        - metadata
        - spec
      type: object
    HookList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Hook"
          type: array
      required:
        - items
      type: object
    HookManifest:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      description: Keeps something outside Kubernetes in step with each tenant, such as a DNS zone or a cloud account. Tenantry calls it when a tenant is created, changed and deleted.
      properties:
        apiVersion:
          const: tenantry.io/v1alpha1
          type: string
        kind:
          const: Hook
          type: string
        metadata:
          additionalProperties: false
          properties:
            annotations:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            labels:
              additionalProperties:
                maxLength: 63
                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                type: string
              propertyNames:
                type: string
              type: object
            name:
              maxLength: 63
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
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
              additionalProperties: false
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
              additionalProperties: false
              description: "The tenants that it is for, by their labels. Default: every tenant."
              properties:
                matchExpressions:
                  description: Tests of labels that must all pass.
                  items:
                    additionalProperties: false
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
                  propertyNames:
                    type: string
                  type: object
              type: object
            workflow:
              additionalProperties: false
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
      required:
        - apiVersion
        - kind
        - metadata
        - spec
      type: object
    Import:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            additionalProperties: {}
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              metadata:
                additionalProperties: {}
                properties:
                  labels:
                    additionalProperties:
                      type: string
                    propertyNames:
                      type: string
                    type: object
                  name:
                    type: string
                required:
                  - name
                type: object
            required:
              - apiVersion
              - kind
              - metadata
            type: object
          type: array
        losses:
          items:
            properties:
              file:
                type: string
              line:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              message:
                type: string
              path:
                type: string
            required:
              - message
            type: object
          type: array
        notes:
          items:
            properties:
              file:
                type: string
              line:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              message:
                type: string
              path:
                type: string
            required:
              - message
            type: object
          type: array
        yaml:
          type: string
      required:
        - items
        - yaml
        - losses
        - notes
      type: object
    JoinCommand:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        command:
          type: string
        expiresAt:
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
          type: string
      required:
        - command
        - expiresAt
      type: object
    Labels:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      properties:
        labels:
          additionalProperties:
            type: string
          propertyNames:
            type: string
          type: object
      required:
        - labels
      type: object
    Member:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      properties:
        context:
          type: string
        kubeconfig:
          description: An administrator's, with a token or a client certificate in it.
          type: string
        labels:
          additionalProperties:
            type: string
          propertyNames:
            type: string
          type: object
        spec:
          additionalProperties: false
          properties:
            credentials:
              additionalProperties: false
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
            namespaceLabels:
              additionalProperties:
                maxLength: 63
                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                type: string
              description: Labels for all tenants' namespaces here. A tenant's own override them.
              maxProperties: 100
              propertyNames:
                type: string
              type: object
            network:
              additionalProperties: false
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
            serviceAccount:
              additionalProperties: false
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
      required:
        - kubeconfig
      type: object
    NamespaceMarks:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      properties:
        annotations:
          additionalProperties:
            type: string
          propertyNames:
            type: string
          type: object
        labels:
          additionalProperties:
            maxLength: 63
            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
            type: string
          propertyNames:
            type: string
          type: object
        ttl:
          description: "How long after its creation the claim is deleted, such as 3d. Default: never."
          maxLength: 28
          pattern: ^(\d{1,6}[smhd]){1,4}$
          type: string
      type: object
    Operation:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        access:
          properties:
            grants:
              items:
                properties:
                  expiresAt:
                    type: string
                  namespaces:
                    items:
                      type: string
                    type: array
                  role:
                    type: string
                  source:
                    description: spec, default, class NAME or request NAME.
                    type: string
                  subjects:
                    items:
                      type: string
                    type: array
                required:
                  - role
                  - subjects
                  - source
                type: object
              type: array
            namespaces:
              items:
                type: string
              type: array
            suspended:
              type: boolean
          required:
            - grants
            - namespaces
          type: object
        actor:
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
        authors:
          description: Everybody whose change it carries out.
          items:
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
          type: array
        baseline:
          description: The earlier values aren't known, so all that is set is listed.
          type: boolean
        class:
          properties:
            author:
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
              type: string
            revision:
              maximum: 9007199254740991
              minimum: -9007199254740991
              type: integer
          required:
            - name
            - revision
            - author
          type: object
        cluster:
          type: string
        durationMs:
          type: number
        fields:
          description: The labels, annotations and values of the spec that changed.
          items:
            properties:
              from:
                type: string
              path:
                type: string
              to:
                type: string
            required:
              - path
            type: object
          type: array
        gained:
          items:
            properties:
              expiresAt:
                type: string
              namespaces:
                items:
                  type: string
                type: array
              role:
                type: string
              source:
                description: spec, default, class NAME or request NAME.
                type: string
              subjects:
                items:
                  type: string
                type: array
            required:
              - role
              - subjects
              - source
            type: object
          type: array
        generation:
          maximum: 9007199254740991
          minimum: -9007199254740991
          type: integer
        id:
          type: string
        lost:
          items:
            properties:
              expiresAt:
                type: string
              namespaces:
                items:
                  type: string
                type: array
              role:
                type: string
              source:
                description: spec, default, class NAME or request NAME.
                type: string
              subjects:
                items:
                  type: string
                type: array
            required:
              - role
              - subjects
              - source
            type: object
          type: array
        message:
          type: string
        operation:
          enum:
            - create
            - update
            - rotate
            - renew
            - renew-certificates
            - repair
            - pause
            - unpause
            - suspend
            - resume
            - claim
            - purge
            - abandon
            - upgrade
            - migrate
            - backup
            - restore-backup
            - rotate-ca
            - complete-ca-rotation
            - hibernate
            - wake
            - restore
            - finalize
            - delete
            - call-hooks
            - review
            - grant-access
            - end-access
            - announce-expiry
            - expire
            - record
          type: string
        outcome:
          enum:
            - succeeded
            - failed
            - interrupted
            - running
          type: string
        revision:
          type: string
        runId:
          type: string
        startedAt:
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
          type: string
        steps:
          items:
            properties:
              attempts:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              changes:
                items:
                  properties:
                    action:
                      enum:
                        - created
                        - configured
                        - recreated
                        - unchanged
                        - deleted
                        - skipped
                      type: string
                    detail:
                      type: string
                    object:
                      type: string
                    unconfirmed:
                      description: It may have been made, but no answer was recorded.
                      type: boolean
                  required:
                    - action
                    - object
                  type: object
                type: array
              cluster:
                type: string
              durationMs:
                type: number
              failures:
                items:
                  type: string
                type: array
              omitted:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              progress:
                type: string
              revoked:
                items:
                  type: string
                type: array
              startedAt:
                format: date-time
                pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
                type: string
              state:
                enum:
                  - done
                  - running
                  - waiting
                  - retrying
                  - failed
                  - interrupted
                type: string
              step:
                type: string
              unchanged:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
            required:
              - step
              - changes
              - unchanged
              - state
              - startedAt
              - durationMs
              - attempts
              - failures
            type: object
          type: array
        tenant:
          type: string
        uid:
          type: string
        workflowId:
          type: string
      required:
        - id
        - tenant
        - uid
        - operation
        - generation
        - revision
        - actor
        - outcome
        - startedAt
        - durationMs
        - workflowId
        - runId
        - steps
      type: object
    Plan:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        action:
          enum:
            - created
            - configured
            - unchanged
            - deleted
          type: string
        fields:
          description: The values of its spec that change.
          items:
            properties:
              from:
                type: string
              path:
                type: string
              to:
                type: string
            required:
              - path
            type: object
          type: array
        groups:
          description: "Of a class: its tenants that change, grouped by like change, with the steps of each group's first."
          items:
            properties:
              fields:
                items:
                  properties:
                    from:
                      type: string
                    path:
                      type: string
                    to:
                      type: string
                  required:
                    - path
                  type: object
                type: array
              notes:
                items:
                  type: string
                type: array
              steps:
                items:
                  properties:
                    changes:
                      items:
                        properties:
                          action:
                            enum:
                              - created
                              - configured
                              - recreated
                              - unchanged
                              - deleted
                              - skipped
                            type: string
                          detail:
                            type: string
                          object:
                            type: string
                          unconfirmed:
                            description: It may have been made, but no answer was recorded.
                            type: boolean
                        required:
                          - action
                          - object
                        type: object
                      type: array
                    cluster:
                      type: string
                    omitted:
                      maximum: 9007199254740991
                      minimum: -9007199254740991
                      type: integer
                    step:
                      type: string
                    unchanged:
                      maximum: 9007199254740991
                      minimum: -9007199254740991
                      type: integer
                  required:
                    - step
                    - changes
                    - unchanged
                  type: object
                type: array
              tenants:
                items:
                  type: string
                type: array
            required:
              - tenants
              - fields
              - steps
              - notes
            type: object
          type: array
        kind:
          type: string
        name:
          type: string
        notes:
          items:
            type: string
          type: array
        problems:
          description: What would keep the manifest from being applied.
          items:
            properties:
              file:
                type: string
              line:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              message:
                type: string
              path:
                type: string
            required:
              - message
            type: object
          type: array
        steps:
          items:
            properties:
              changes:
                items:
                  properties:
                    action:
                      enum:
                        - created
                        - configured
                        - recreated
                        - unchanged
                        - deleted
                        - skipped
                      type: string
                    detail:
                      type: string
                    object:
                      type: string
                    unconfirmed:
                      description: It may have been made, but no answer was recorded.
                      type: boolean
                  required:
                    - action
                    - object
                  type: object
                type: array
              cluster:
                type: string
              omitted:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              step:
                type: string
              unchanged:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
            required:
              - step
              - changes
              - unchanged
            type: object
          type: array
      required:
        - kind
        - name
        - action
        - steps
        - problems
        - notes
      type: object
    Policy:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          additionalProperties: {}
          properties:
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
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
                additionalProperties: false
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
            selector:
              additionalProperties: false
              description: "The tenants that it is for, by their labels. Default: every tenant."
              properties:
                matchExpressions:
                  description: Tests of labels that must all pass.
                  items:
                    additionalProperties: false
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
                  propertyNames:
                    type: string
                  type: object
              type: object
          required:
            - approvers
            - actions
          type: object
        status:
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
        - apiVersion
        - kind
        - metadata
        - spec
      type: object
    PolicyList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Policy"
          type: array
      required:
        - items
      type: object
    PolicyManifest:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      description: Has a second person approve the destruction of a tenant's data, or more access for a time.
      properties:
        apiVersion:
          const: tenantry.io/v1alpha1
          type: string
        kind:
          const: ApprovalPolicy
          type: string
        metadata:
          additionalProperties: false
          properties:
            annotations:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            labels:
              additionalProperties:
                maxLength: 63
                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                type: string
              propertyNames:
                type: string
              type: object
            name:
              maxLength: 63
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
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
                additionalProperties: false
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
            selector:
              additionalProperties: false
              description: "The tenants that it is for, by their labels. Default: every tenant."
              properties:
                matchExpressions:
                  description: Tests of labels that must all pass.
                  items:
                    additionalProperties: false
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
                  propertyNames:
                    type: string
                  type: object
              type: object
          required:
            - approvers
            - actions
          type: object
      required:
        - apiVersion
        - kind
        - metadata
        - spec
      type: object
    Problem:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        detail:
          type: string
        errors:
          items:
            properties:
              file:
                type: string
              line:
                maximum: 9007199254740991
                minimum: -9007199254740991
                type: integer
              message:
                type: string
              path:
                type: string
            required:
              - message
            type: object
          type: array
        status:
          maximum: 9007199254740991
          minimum: -9007199254740991
          type: integer
        title:
          type: string
      required:
        - title
        - status
        - detail
      type: object
    Receipt:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        action:
          enum:
            - created
            - configured
            - unchanged
            - rotated
            - paused
            - unpaused
            - suspended
            - resumed
            - extended
            - deleted
            - restored
            - purged
            - abandoned
            - backed up
            - restored from backup
            - trusts both CAs
            - has a new CA
            - hibernated
            - woken
          type: string
        done:
          type: boolean
        links:
          properties:
            events:
              type: string
            history:
              type: string
            self:
              type: string
          required:
            - self
            - events
            - history
          type: object
        name:
          type: string
        revision:
          description: Operations that answer this request carry the same value.
          type: string
        tenant:
          $ref: "#/components/schemas/Tenant"
          description: As last seen; absent once it is gone.
        warnings:
          description: "For a new tenant from a backup: what was left out of the backup's spec."
          items:
            type: string
          type: array
      required:
        - name
        - action
        - revision
        - done
        - links
      type: object
    Request:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        action:
          description: "What is asked for: to destroy data, a role for a time, or to leave a policy."
          enum:
            - delete
            - access
            - relabel
          type: string
        createdAt:
          type: string
        expiresAt:
          type: string
        finished:
          type: boolean
        message:
          type: string
        name:
          type: string
        reason:
          type: string
        requester:
          description: Empty if Kubernetes didn't record who it was.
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
        summary:
          type: string
        tenant:
          type: string
        uid:
          type: string
      required:
        - name
        - tenant
        - action
        - requester
        - state
        - summary
      type: object
    RequestList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Request"
          type: array
      required:
        - items
      type: object
    Rights:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        allowed:
          description: Each as VERB RESOURCE, such as "update tenants".
          items:
            type: string
          type: array
      required:
        - allowed
      type: object
    Role:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        metadata:
          additionalProperties: {}
          properties:
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
          properties:
            aggregate:
              description: Adds the rules of the TenantRoles that one of these selectors matches, if they are shared or this tenant's. At most 20.
              items:
                additionalProperties: false
                properties:
                  matchExpressions:
                    description: Tests of labels that must all pass.
                    items:
                      additionalProperties: false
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
                    propertyNames:
                      type: string
                    type: object
                type: object
              maxItems: 20
              type: array
            rules:
              description: What the role allows, as in a Role. At most 200 rules.
              items:
                additionalProperties: false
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
      required:
        - apiVersion
        - kind
        - metadata
      type: object
    RoleList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            $ref: "#/components/schemas/Role"
          type: array
      required:
        - items
      type: object
    RoleManifest:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      description: A custom role that tenants can grant in spec.access. Tenantry keeps a ClusterRole in step with it.
      properties:
        apiVersion:
          const: tenantry.io/v1alpha1
          type: string
        kind:
          const: TenantRole
          type: string
        metadata:
          additionalProperties: false
          properties:
            annotations:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            labels:
              additionalProperties:
                maxLength: 63
                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                type: string
              propertyNames:
                type: string
              type: object
            name:
              maxLength: 63
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              type: string
          required:
            - name
          type: object
        spec:
          additionalProperties: false
          description: What the role allows, and which tenants may use it.
          properties:
            aggregate:
              description: Adds the rules of the TenantRoles that one of these selectors matches, if they are shared or this tenant's. At most 20.
              items:
                additionalProperties: false
                properties:
                  matchExpressions:
                    description: Tests of labels that must all pass.
                    items:
                      additionalProperties: false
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
                    propertyNames:
                      type: string
                    type: object
                type: object
              maxItems: 20
              type: array
            rules:
              description: What the role allows, as in a Role. At most 200 rules.
              items:
                additionalProperties: false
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
      required:
        - apiVersion
        - kind
        - metadata
      type: object
    Session:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        mayAdd:
          description: What the caller has the rights to register.
          items:
            enum:
              - clusters
              - datastores
              - backupstores
            type: string
          type: array
        temporalUrl:
          type: string
        user:
          type: string
      required:
        - user
        - mayAdd
      type: object
    StoreRegistration:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      properties:
        credentials:
          additionalProperties: false
          properties:
            ca.crt:
              description: Verifies the servers. For PostgreSQL and MySQL it turns TLS on.
              maxLength: 65536
              type: string
            ca.key:
              description: Signs tenants' client certificates. etcd needs it.
              maxLength: 65536
              type: string
            password:
              maxLength: 4096
              type: string
            tls.crt:
              description: "An administrator's client certificate. Default for etcd: one signed for the user root."
              maxLength: 65536
              type: string
            tls.key:
              maxLength: 65536
              type: string
            username:
              maxLength: 256
              type: string
          type: object
        spec:
          additionalProperties: false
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
      required:
        - spec
        - credentials
      type: object
    Tenant:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        apiVersion:
          type: string
        kind:
          const: Tenant
          type: string
        metadata:
          additionalProperties: {}
          properties:
            annotations:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            generation:
              maximum: 9007199254740991
              minimum: -9007199254740991
              type: integer
            labels:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            name:
              type: string
            uid:
              type: string
          required:
            - name
            - uid
            - generation
          type: object
        spec:
          $ref: "#/components/schemas/TenantSpec"
        status:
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
                        propertyNames:
                          type: string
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
                  propertyNames:
                    type: string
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
                              propertyNames:
                                type: string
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
                        propertyNames:
                          type: string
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
                        propertyNames:
                          type: string
                        type: object
                      namespaces:
                        description: Each namespace's share and use. Left out past 5,000 amounts.
                        items:
                          properties:
                            hard:
                              additionalProperties:
                                type: string
                              description: Its share of the totals, by resource.
                              propertyNames:
                                type: string
                              type: object
                            name:
                              description: The namespace.
                              type: string
                            used:
                              additionalProperties:
                                type: string
                              description: What it uses, by resource.
                              propertyNames:
                                type: string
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
                        propertyNames:
                          type: string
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
                        propertyNames:
                          type: string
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
                          propertyNames:
                            type: string
                          type: object
                        namespaces:
                          description: Each namespace's share and use. Left out past 5,000 amounts.
                          items:
                            properties:
                              hard:
                                additionalProperties:
                                  type: string
                                description: Its share of the totals, by resource.
                                propertyNames:
                                  type: string
                                type: object
                              name:
                                description: The namespace.
                                type: string
                              used:
                                additionalProperties:
                                  type: string
                                description: What it uses, by resource.
                                propertyNames:
                                  type: string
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
                          propertyNames:
                            type: string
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
                          propertyNames:
                            type: string
                          type: object
                      required:
                        - hard
                        - used
                      type: object
                    description: The same for each scoped quota, by name.
                    propertyNames:
                      type: string
                    type: object
                  suspended:
                    description: Whether a suspension is in force.
                    type: boolean
                type: object
              description: "With a control plane, or any placement but [local]: the status on each cluster, by name. The other fields sum these up."
              propertyNames:
                type: string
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
                  propertyNames:
                    type: string
                  type: object
                namespaces:
                  description: Each namespace's share and use. Left out past 5,000 amounts.
                  items:
                    properties:
                      hard:
                        additionalProperties:
                          type: string
                        description: Its share of the totals, by resource.
                        propertyNames:
                          type: string
                        type: object
                      name:
                        description: The namespace.
                        type: string
                      used:
                        additionalProperties:
                          type: string
                        description: What it uses, by resource.
                        propertyNames:
                          type: string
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
                  propertyNames:
                    type: string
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
                  propertyNames:
                    type: string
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
                    propertyNames:
                      type: string
                    type: object
                  namespaces:
                    description: Each namespace's share and use. Left out past 5,000 amounts.
                    items:
                      properties:
                        hard:
                          additionalProperties:
                            type: string
                          description: Its share of the totals, by resource.
                          propertyNames:
                            type: string
                          type: object
                        name:
                          description: The namespace.
                          type: string
                        used:
                          additionalProperties:
                            type: string
                          description: What it uses, by resource.
                          propertyNames:
                            type: string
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
                    propertyNames:
                      type: string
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
                    propertyNames:
                      type: string
                    type: object
                required:
                  - hard
                  - used
                type: object
              description: The same for each scoped quota, by name.
              propertyNames:
                type: string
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
      required:
        - apiVersion
        - kind
        - metadata
      type: object
    TenantList:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        continue:
          description: Pass it back for the next page.
          type: string
        items:
          items:
            $ref: "#/components/schemas/Tenant"
          type: array
        offset:
          description: "Of a search: how many come before this page."
          maximum: 9007199254740991
          minimum: -9007199254740991
          type: integer
        phases:
          additionalProperties:
            maximum: 9007199254740991
            minimum: -9007199254740991
            type: integer
          description: "Of a search: how many it finds in each phase, whichever was asked for."
          propertyNames:
            type: string
          type: object
        total:
          description: "Of a search: how many it finds, on all pages."
          maximum: 9007199254740991
          minimum: -9007199254740991
          type: integer
      required:
        - items
      type: object
    TenantManifest:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      description: A team or customer, with the namespaces, access, quota and isolation that it gets. Tenantry creates these, keeps them as the spec says, and removes them when the Tenant is deleted.
      properties:
        apiVersion:
          const: tenantry.io/v1alpha1
          type: string
        kind:
          const: Tenant
          type: string
        metadata:
          additionalProperties: false
          properties:
            annotations:
              additionalProperties:
                type: string
              propertyNames:
                type: string
              type: object
            labels:
              additionalProperties:
                maxLength: 63
                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                type: string
              propertyNames:
                type: string
              type: object
            name:
              maxLength: 63
              pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
              type: string
          required:
            - name
          type: object
        spec:
          $ref: "#/components/schemas/TenantSpec"
          description: What the tenant gets. Every field is optional. Defaults are never stored; "tenantry describe" shows them.
      required:
        - apiVersion
        - kind
        - metadata
      type: object
    TenantSpec:
      $schema: https://json-schema.org/draft/2020-12/schema
      additionalProperties: false
      properties:
        access:
          description: "Who has which role in the tenant's namespaces, in at most 100 entries; [] leaves only the tenant's kubeconfig. Default: the groups tenantry:NAME:admins (admin) and tenantry:NAME:viewers (view)."
          items:
            additionalProperties: false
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
                  additionalProperties: false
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
          additionalProperties: false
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
          additionalProperties: false
          description: "Gives the tenant a Kubernetes of its own, whose control plane runs as pods in the management cluster. The other fields then apply inside it. A mistake in a pod setting that is passed on unchecked, such as affinity or extraContainers, makes the tenant Failed when the Deployment is written. Default: none."
          properties:
            addons:
              additionalProperties: false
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
              additionalProperties: false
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
              additionalProperties: false
              description: Settings for the kube-apiserver container.
              properties:
                extraArgs:
                  additionalProperties:
                    maxLength: 4096
                    type: string
                  description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                  maxProperties: 100
                  propertyNames:
                    type: string
                  type: object
                image:
                  description: "The image, in full. Default: from imageRegistry and the version."
                  maxLength: 512
                  pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                  type: string
                resources:
                  additionalProperties: false
                  description: The container's requests and limits.
                  properties:
                    limits:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: The most that it may use, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    requests:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: What the container requests, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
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
              additionalProperties: false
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
              additionalProperties: false
              description: Settings for the kube-controller-manager container.
              properties:
                extraArgs:
                  additionalProperties:
                    maxLength: 4096
                    type: string
                  description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                  maxProperties: 100
                  propertyNames:
                    type: string
                  type: object
                image:
                  description: "The image, in full. Default: from imageRegistry and the version."
                  maxLength: 512
                  pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                  type: string
                resources:
                  additionalProperties: false
                  description: The container's requests and limits.
                  properties:
                    limits:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: The most that it may use, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    requests:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: What the container requests, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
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
                additionalProperties: false
                properties:
                  ports:
                    description: "The destination ports that are allowed. Default: all."
                    items:
                      additionalProperties: false
                      properties:
                        endPort:
                          description: The last port of a range that begins at port.
                          maximum: 65535
                          minimum: 1
                          type: integer
                        port:
                          anyOf:
                            - maximum: 9007199254740991
                              minimum: -9007199254740991
                              type: integer
                            - type: string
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
                      additionalProperties: false
                      properties:
                        ipBlock:
                          additionalProperties: false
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
                          additionalProperties: false
                          description: Namespaces by label. {} selects all.
                          properties:
                            matchExpressions:
                              description: Tests of labels that must all pass.
                              items:
                                additionalProperties: false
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
                              propertyNames:
                                type: string
                              type: object
                          type: object
                        podSelector:
                          additionalProperties: false
                          description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                          properties:
                            matchExpressions:
                              description: Tests of labels that must all pass.
                              items:
                                additionalProperties: false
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
                              propertyNames:
                                type: string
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
              additionalProperties: false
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
              additionalProperties: false
              description: Settings for kine, the sidecar that connects to a PostgreSQL or MySQL DataStore.
              properties:
                extraArgs:
                  additionalProperties:
                    maxLength: 4096
                    type: string
                  description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                  maxProperties: 100
                  propertyNames:
                    type: string
                  type: object
                image:
                  description: "The image, in full. Default: from imageRegistry and the version."
                  maxLength: 512
                  pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                  type: string
                resources:
                  additionalProperties: false
                  description: The container's requests and limits.
                  properties:
                    limits:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: The most that it may use, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    requests:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: What the container requests, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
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
              additionalProperties: false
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
                  propertyNames:
                    type: string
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
                  additionalProperties: false
                  description: The container's requests and limits.
                  properties:
                    limits:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: The most that it may use, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    requests:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: What the container requests, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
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
              additionalProperties: false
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
              additionalProperties: false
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
              additionalProperties: false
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
              additionalProperties: false
              description: "An Ingress or a Gateway route that passes TLS through to the API server. The Ingress gets the passthrough annotations of ingress-nginx and HAProxy. Default: none."
              properties:
                annotations:
                  additionalProperties:
                    maxLength: 16384
                    type: string
                  description: Annotations for the object, except tenantry.io/*.
                  maxProperties: 100
                  propertyNames:
                    type: string
                  type: object
                gateway:
                  additionalProperties: false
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
                  propertyNames:
                    type: string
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
              additionalProperties: false
              description: Settings for the kube-scheduler container.
              properties:
                extraArgs:
                  additionalProperties:
                    maxLength: 4096
                    type: string
                  description: Further flags, without dashes. Those for addresses, keys and storage are refused.
                  maxProperties: 100
                  propertyNames:
                    type: string
                  type: object
                image:
                  description: "The image, in full. Default: from imageRegistry and the version."
                  maxLength: 512
                  pattern: ^[A-Za-z0-9][-A-Za-z0-9_.:/@]*$
                  type: string
                resources:
                  additionalProperties: false
                  description: The container's requests and limits.
                  properties:
                    limits:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: The most that it may use, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
                      type: object
                    requests:
                      additionalProperties:
                        anyOf:
                          - type: number
                          - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                            type: string
                        pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                        x-kubernetes-preserve-unknown-fields: true
                      description: What the container requests, by resource.
                      maxProperties: 100
                      propertyNames:
                        type: string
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
              additionalProperties: false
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
                  propertyNames:
                    type: string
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
              additionalProperties: false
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
                  propertyNames:
                    type: string
                  type: object
                labels:
                  additionalProperties:
                    maxLength: 63
                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                    type: string
                  description: Labels for the object, except tenantry.io/*.
                  maxProperties: 100
                  propertyNames:
                    type: string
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
              additionalProperties: false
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
          additionalProperties: false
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
            additionalProperties: false
            properties:
              default:
                additionalProperties:
                  anyOf:
                    - type: number
                    - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      type: string
                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                  x-kubernetes-preserve-unknown-fields: true
                description: "The limit of a container that sets none, by resource. Default: max."
                maxProperties: 100
                propertyNames:
                  type: string
                type: object
              defaultRequest:
                additionalProperties:
                  anyOf:
                    - type: number
                    - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      type: string
                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                  x-kubernetes-preserve-unknown-fields: true
                description: The request of a container that sets none, by resource.
                maxProperties: 100
                propertyNames:
                  type: string
                type: object
              max:
                additionalProperties:
                  anyOf:
                    - type: number
                    - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      type: string
                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                  x-kubernetes-preserve-unknown-fields: true
                description: The largest limit allowed, by resource.
                maxProperties: 100
                propertyNames:
                  type: string
                type: object
              maxLimitRequestRatio:
                additionalProperties:
                  anyOf:
                    - type: number
                    - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      type: string
                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                  x-kubernetes-preserve-unknown-fields: true
                description: "The most that a limit divided by its request may be, by resource: from 1 to max divided by min."
                maxProperties: 100
                propertyNames:
                  type: string
                type: object
              min:
                additionalProperties:
                  anyOf:
                    - type: number
                    - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      type: string
                  pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                  x-kubernetes-preserve-unknown-fields: true
                description: The smallest request allowed, by resource.
                maxProperties: 100
                propertyNames:
                  type: string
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
            additionalProperties: false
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
                propertyNames:
                  type: string
                type: object
              labels:
                additionalProperties:
                  maxLength: 63
                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                  type: string
                description: Labels for the namespace. Keys that Tenantry or Kubernetes sets are refused.
                maxProperties: 100
                propertyNames:
                  type: string
                type: object
              name:
                description: The full name. Not default, kube-*, tenantry-system, tenantry-claims-* or tenantry-cp-*.
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              podSecurity:
                description: "This namespace's Pod Security level. Default: the tenant's."
                enum:
                  - privileged
                  - baseline
                  - restricted
                type: string
              quota:
                additionalProperties: false
                description: Bounds on this namespace's share of the tenant's quota.
                properties:
                  max:
                    additionalProperties:
                      anyOf:
                        - type: number
                        - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          type: string
                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: Amounts that its share never passes, by resource.
                    maxProperties: 100
                    propertyNames:
                      type: string
                    type: object
                  min:
                    additionalProperties:
                      anyOf:
                        - type: number
                        - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          type: string
                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: Amounts that are never lent to another namespace, by resource.
                    maxProperties: 100
                    propertyNames:
                      type: string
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
          additionalProperties: false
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
                additionalProperties: false
                properties:
                  annotations:
                    additionalProperties:
                      maxLength: 16384
                      type: string
                    description: Annotations for the policy, except tenantry.io/*.
                    maxProperties: 100
                    propertyNames:
                      type: string
                    type: object
                  labels:
                    additionalProperties:
                      maxLength: 63
                      pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                      type: string
                    description: Labels for the policy, except tenantry.io/* and app.kubernetes.io/managed-by.
                    maxProperties: 100
                    propertyNames:
                      type: string
                    type: object
                  name:
                    description: "The policy's name: unique in each namespace, and not tenantry-isolation."
                    maxLength: 253
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    type: string
                  namespace:
                    description: "Which of the tenant's namespaces gets the policy. Default: all."
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  spec:
                    additionalProperties: false
                    description: A NetworkPolicy's spec. Each list in it has at most 256 items.
                    properties:
                      egress:
                        description: Rules that allow outgoing traffic.
                        items:
                          additionalProperties: false
                          properties:
                            ports:
                              description: "The destination ports that are allowed. Default: all."
                              items:
                                additionalProperties: false
                                properties:
                                  endPort:
                                    description: The last port of a range that begins at port.
                                    maximum: 65535
                                    minimum: 1
                                    type: integer
                                  port:
                                    anyOf:
                                      - maximum: 9007199254740991
                                        minimum: -9007199254740991
                                        type: integer
                                      - type: string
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
                                additionalProperties: false
                                properties:
                                  ipBlock:
                                    additionalProperties: false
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
                                    additionalProperties: false
                                    description: Namespaces by label. {} selects all.
                                    properties:
                                      matchExpressions:
                                        description: Tests of labels that must all pass.
                                        items:
                                          additionalProperties: false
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
                                        propertyNames:
                                          type: string
                                        type: object
                                    type: object
                                  podSelector:
                                    additionalProperties: false
                                    description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                    properties:
                                      matchExpressions:
                                        description: Tests of labels that must all pass.
                                        items:
                                          additionalProperties: false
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
                                        propertyNames:
                                          type: string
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
                          additionalProperties: false
                          properties:
                            from:
                              description: "The sources that are allowed. Default: all."
                              items:
                                additionalProperties: false
                                properties:
                                  ipBlock:
                                    additionalProperties: false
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
                                    additionalProperties: false
                                    description: Namespaces by label. {} selects all.
                                    properties:
                                      matchExpressions:
                                        description: Tests of labels that must all pass.
                                        items:
                                          additionalProperties: false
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
                                        propertyNames:
                                          type: string
                                        type: object
                                    type: object
                                  podSelector:
                                    additionalProperties: false
                                    description: "Pods by label: in the policy's namespace, or in those of namespaceSelector."
                                    properties:
                                      matchExpressions:
                                        description: Tests of labels that must all pass.
                                        items:
                                          additionalProperties: false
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
                                        propertyNames:
                                          type: string
                                        type: object
                                    type: object
                                type: object
                              maxItems: 256
                              type: array
                            ports:
                              description: "The destination ports that are allowed. Default: all."
                              items:
                                additionalProperties: false
                                properties:
                                  endPort:
                                    description: The last port of a range that begins at port.
                                    maximum: 65535
                                    minimum: 1
                                    type: integer
                                  port:
                                    anyOf:
                                      - maximum: 9007199254740991
                                        minimum: -9007199254740991
                                        type: integer
                                      - type: string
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
                        additionalProperties: false
                        description: "The pods that the policy applies to. Default: all in the namespace."
                        properties:
                          matchExpressions:
                            description: Tests of labels that must all pass.
                            items:
                              additionalProperties: false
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
                            propertyNames:
                              type: string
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
          additionalProperties: false
          description: "The nodes that the tenant's pods may run on. With this, a pod can't set nodeName. Default: any."
          properties:
            selector:
              additionalProperties:
                maxLength: 63
                pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                type: string
              description: "Node labels that each pod's nodeSelector must hold. Default: none."
              maxProperties: 100
              propertyNames:
                type: string
              type: object
            tolerations:
              description: "The taints that pods may tolerate, at most 50. Default: only those that Kubernetes adds to every pod."
              items:
                additionalProperties: false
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
              maxItems: 50
              type: array
          type: object
        placement:
          additionalProperties: false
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
              additionalProperties: false
              description: Clusters by their labels, in place of names.
              properties:
                matchExpressions:
                  description: Tests of labels that must all pass.
                  items:
                    additionalProperties: false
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
                  propertyNames:
                    type: string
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
          additionalProperties: false
          description: "One quota over all of the tenant's namespaces on a cluster. Default: none."
          properties:
            hard:
              additionalProperties:
                anyOf:
                  - type: number
                  - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                    type: string
                pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                x-kubernetes-preserve-unknown-fields: true
              description: "Totals by resource, named as in a ResourceQuota, such as requests.cpu: 20. At most 100 resources."
              maxProperties: 100
              propertyNames:
                type: string
              type: object
            scoped:
              description: Further totals over all namespaces, each for the objects in some scopes. At most 10.
              items:
                additionalProperties: false
                properties:
                  hard:
                    additionalProperties:
                      anyOf:
                        - type: number
                        - pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                          type: string
                      pattern: ^\+?(\d{1,19}(?:\.\d{0,24})?|\.\d{1,24})(?:([KMGTPE]i|[numkMGTPE])|[eE]([+-]?\d{1,2}))?$
                      x-kubernetes-preserve-unknown-fields: true
                    description: Totals by resource, for the objects in these scopes.
                    maxProperties: 100
                    propertyNames:
                      type: string
                    type: object
                  name:
                    description: Its ResourceQuotas are named tenantry-scoped-NAME.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  scopeSelector:
                    additionalProperties: false
                    description: The same with tests, as in a ResourceQuota.
                    properties:
                      matchExpressions:
                        description: Tests that must all pass.
                        items:
                          additionalProperties: false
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
              maxItems: 10
              type: array
              x-kubernetes-list-map-keys:
                - name
              x-kubernetes-list-type: map
          type: object
        resources:
          description: "What each namespace is to hold, such as a pull secret; at most 50. Members can't change these. Default: none."
          items:
            additionalProperties: false
            properties:
              adopt:
                description: "Take over an object of that name which somebody else made. Default: false."
                type: boolean
              copy:
                additionalProperties: false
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
                additionalProperties: true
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
                  metadata:
                    additionalProperties: false
                    description: Its name, labels and annotations.
                    properties:
                      annotations:
                        additionalProperties:
                          maxLength: 16384
                          type: string
                        description: Its annotations.
                        maxProperties: 100
                        propertyNames:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          maxLength: 16384
                          type: string
                        description: Its labels.
                        maxProperties: 100
                        propertyNames:
                          type: string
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
          maxItems: 50
          type: array
        selfService:
          additionalProperties: false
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
    UsageReport:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        from:
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
          type: string
        gaps:
          description: Times for which nothing was recorded, and which the amounts leave out.
          items:
            properties:
              cluster:
                description: "Default: all clusters."
                type: string
              from:
                format: date-time
                pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
                type: string
              to:
                format: date-time
                pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
                type: string
            required:
              - from
              - to
            type: object
          type: array
        items:
          items:
            properties:
              amount:
                type: number
              cost:
                type: number
              label:
                description: "With byLabel, in place of those two: the label's value, or empty."
                type: string
              namespace:
                type: string
              resource:
                type: string
              tenant:
                type: string
              unit:
                description: core-hours, GiB-hours, or hours.
                type: string
            required:
              - resource
              - unit
              - amount
            type: object
          type: array
        to:
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
          type: string
      required:
        - from
        - to
        - items
        - gaps
      type: object
    UsageSeries:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        items:
          items:
            properties:
              points:
                description: Averages over all clusters. In a gap, neither is set.
                items:
                  properties:
                    at:
                      format: date-time
                      pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
                      type: string
                    quota:
                      type: number
                    used:
                      type: number
                  required:
                    - at
                  type: object
                type: array
              resource:
                type: string
              unit:
                type: string
            required:
              - resource
              - unit
              - points
            type: object
          type: array
      required:
        - items
      type: object
    Verification:
      $schema: https://json-schema.org/draft/2020-12/schema
      properties:
        faults:
          items:
            type: string
          type: array
        files:
          maximum: 9007199254740991
          minimum: -9007199254740991
          type: integer
        operations:
          maximum: 9007199254740991
          minimum: -9007199254740991
          type: integer
        store:
          type: string
      required:
        - store
        - files
        - operations
        - faults
      type: object
  securitySchemes:
    kubernetes:
      description: Any token that the cluster accepts.
      scheme: bearer
      type: http
info:
  title: Tenantry
  version: 0.1.0
openapi: 3.1.0
paths:
  /v1/access:
    get:
      description: "Needs: list tenants."
      operationId: listAccess
      parameters:
        - in: query
          name: at
          schema:
            description: "As history has it then. Default: now."
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: user
          schema:
            type: string
        - in: query
          name: group
          schema:
            anyOf:
              - type: string
              - items:
                  type: string
                type: array
            description: May be repeated.
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccessReport"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Where a user or a group has, or had, a role
  /v1/backups:
    get:
      description: "Needs: list tenants; for a living tenant's own backups, get that one."
      operationId: listBackups
      parameters:
        - in: query
          name: tenant
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: store
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: all
          schema:
            description: "With tenant: also those of earlier tenants of that name."
            enum:
              - "true"
              - "false"
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BackupList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List backups, even of a deleted tenant
  /v1/backupstores:
    get:
      description: "Needs: list backupstores."
      operationId: listBackupStores
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BackupStoreList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List BackupStores, with their readiness
  /v1/backupstores/{name}:
    delete:
      description: "Needs: get and delete backupstores."
      operationId: removeBackupStore
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BackupStore"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BackupStore"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Remove a store that no tenant uses
    get:
      description: "Needs: get backupstores."
      operationId: getBackupStore
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BackupStore"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a BackupStore, with an ETag
    put:
      description: "Needs: get, create and update backupstores; get, create and patch Secrets in tenantry-system."
      operationId: addBackupStore
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BackupStoreRegistration"
          application/yaml:
            schema:
              $ref: "#/components/schemas/BackupStoreRegistration"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BackupStore"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BackupStore"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Register a store, or replace its settings and credentials
  /v1/classes:
    get:
      description: "Needs: list tenantclasses."
      operationId: listClasses
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClassList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List TenantClasses
  /v1/classes/{name}:
    delete:
      description: "Needs: get and delete tenantclasses."
      operationId: deleteClass
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Delete a TenantClass that no tenant uses
    get:
      description: "Needs: get tenantclasses."
      operationId: getClass
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a TenantClass, with an ETag
    put:
      description: "Needs: get and create or update tenantclasses; create, update and delete tenants."
      operationId: putClass
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ClassManifest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/ClassManifest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Create or update a TenantClass
  /v1/classes/{name}/pause:
    post:
      description: "Needs: get and update tenantclasses."
      operationId: pauseRollout
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Move no more of a class's tenants until its rollout is resumed
  /v1/classes/{name}/plan:
    post:
      description: "Needs: get tenantclasses; list tenants."
      operationId: planClass
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ClassManifest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/ClassManifest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Plan"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Say which tenants a class would change, and how, with no write
  /v1/classes/{name}/promote:
    post:
      description: "Needs: get and update tenantclasses."
      operationId: promoteRollout
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Give a class's revision to all its tenants at once
  /v1/classes/{name}/resume:
    post:
      description: "Needs: get and update tenantclasses."
      operationId: resumeRollout
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: End a rollout's pause, or go on past the failures that halted it
  /v1/classes/{name}/undo:
    post:
      description: "Needs: get and update tenantclasses; create, update and delete tenants."
      operationId: undoRollout
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: toRevision
          schema:
            description: "Default: the last earlier revision that was complete."
            maximum: 9007199254740991
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Class"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Take all of a class's tenants back to an earlier revision at once
  /v1/clusters:
    get:
      description: "Needs: list clusters."
      operationId: listClusters
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClusterList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List clusters, with their reachability and version
  /v1/clusters/{name}:
    delete:
      description: "Needs: get and delete clusters; list tenants."
      operationId: removeCluster
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Remove a member that has no tenants
    get:
      description: "Needs: get clusters."
      operationId: getCluster
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a Cluster, with an ETag
    put:
      description: "Needs: get, create and update clusters; create and patch Secrets in tenantry-system."
      operationId: addCluster
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Member"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Member"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Register and prepare a member cluster, or replace its credential
  /v1/clusters/{name}/labels:
    put:
      description: "Needs: get and update clusters."
      operationId: labelCluster
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Labels"
          application/yaml:
            schema:
              $ref: "#/components/schemas/Labels"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Cluster"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Replace a cluster's labels, which moves the tenants that select by them
  /v1/datastores:
    get:
      description: "Needs: list datastores."
      operationId: listDataStores
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataStoreList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List DataStores, with their readiness
  /v1/datastores/{name}:
    delete:
      description: "Needs: get and delete datastores."
      operationId: removeDataStore
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataStore"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataStore"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Remove a store that no tenant uses
    get:
      description: "Needs: get datastores."
      operationId: getDataStore
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataStore"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a DataStore, with an ETag
    put:
      description: "Needs: get, create and update datastores; get, create and patch Secrets in tenantry-system."
      operationId: addDataStore
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StoreRegistration"
          application/yaml:
            schema:
              $ref: "#/components/schemas/StoreRegistration"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataStore"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DataStore"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Register a store, or replace its settings and credentials
  /v1/doctor:
    post:
      description: "Needs: list tenants; a check that takes an administrator's rights is skipped without them."
      operationId: runDoctor
      parameters:
        - in: query
          name: stuckAfter
          schema:
            default: 15m
            description: How long a tenant may be on its way.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Findings"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Check the installation end to end
  /v1/events:
    get:
      description: "Needs: list and watch tenants; a member gets their own."
      operationId: watchTenants
      parameters:
        - in: query
          name: limit
          schema:
            description: With any parameter, the only event is `page`.
            maximum: 500
            minimum: 1
            type: integer
        - in: query
          name: continue
          schema:
            maxLength: 4096
            type: string
        - in: query
          name: search
          schema:
            description: Words that must each occur in the name, the phase, the status message or a label as KEY=VALUE.
            maxLength: 256
            type: string
        - in: query
          name: phase
          schema:
            enum:
              - Provisioning
              - Ready
              - Updating
              - Degraded
              - Failed
              - Suspended
              - Terminating
            type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                type: string
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Live summaries of tenants, as the events list, tenant and deleted, or one page of them as page
  /v1/history:
    get:
      description: "Needs: list tenants."
      operationId: listHistory
      parameters:
        - in: query
          name: since
          schema:
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: until
          schema:
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: actor
          schema:
            description: The name of its actor, or of one of its authors.
            maxLength: 1024
            type: string
        - in: query
          name: action
          schema:
            description: Kinds of operation, with commas.
            pattern: ^(create|update|rotate|renew|renew-certificates|repair|pause|unpause|suspend|resume|claim|purge|abandon|upgrade|migrate|backup|restore-backup|rotate-ca|complete-ca-rotation|hibernate|wake|restore|finalize|delete|call-hooks|review|grant-access|end-access|announce-expiry|expire|record)(,(create|update|rotate|renew|renew-certificates|repair|pause|unpause|suspend|resume|claim|purge|abandon|upgrade|migrate|backup|restore-backup|rotate-ca|complete-ca-rotation|hibernate|wake|restore|finalize|delete|call-hooks|review|grant-access|end-access|announce-expiry|expire|record))*$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/History"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: All tenants' operations, oldest first
  /v1/history/verify:
    post:
      description: "Needs: list tenants."
      operationId: verifyHistory
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Verification"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Check the audit store's chain for records that were changed or removed
  /v1/hooks:
    get:
      description: "Needs: list hooks."
      operationId: listHooks
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HookList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List Hooks
  /v1/hooks/{name}:
    delete:
      description: "Needs: get and delete hooks."
      operationId: deleteHook
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hook"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Delete a Hook; what it made stays until each tenant is purged or deleted
    get:
      description: "Needs: get hooks."
      operationId: getHook
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hook"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a Hook, with an ETag
    put:
      description: "Needs: get and create or update hooks."
      operationId: putHook
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/HookManifest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/HookManifest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hook"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Hook"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Create or update a Hook
  /v1/import:
    post:
      description: "Needs: nothing; from the cluster, list their kinds, namespaces and clusterroles."
      operationId: importManifests
      parameters:
        - in: query
          name: strict
          schema:
            description: Refuse if anything that had an effect would be lost.
            enum:
              - "true"
              - "false"
            type: string
        - in: query
          name: fromCluster
          schema:
            enum:
              - "true"
              - "false"
            type: string
        - in: query
          name: labelObjects
          schema:
            description: Label KubeZoo tenants' cluster-scoped objects.
            enum:
              - "true"
              - "false"
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ForeignObjects"
          application/yaml:
            schema:
              $ref: "#/components/schemas/ForeignObjects"
        required: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Import"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: "Our manifests for other products' objects: those in the body, or with fromCluster=true those in the cluster"
  /v1/policies:
    get:
      description: "Needs: list approvalpolicies."
      operationId: listPolicies
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PolicyList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List ApprovalPolicies
  /v1/policies/{name}:
    delete:
      description: "Needs: get and delete approvalpolicies."
      operationId: deletePolicy
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Delete an ApprovalPolicy, so that what waits for its approvers goes ahead
    get:
      description: "Needs: get approvalpolicies."
      operationId: getPolicy
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a ApprovalPolicy, with an ETag
    put:
      description: "Needs: get and create or update approvalpolicies."
      operationId: putPolicy
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PolicyManifest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/PolicyManifest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Create or update a ApprovalPolicy
  /v1/requests:
    get:
      description: "Needs: list approvalrequests, or get a tenant."
      operationId: listRequests
      parameters:
        - in: query
          name: tenant
          schema:
            description: Only this tenant's.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RequestList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Requests for approval; a member gets those of its own tenants
  /v1/requests/{request}/approve:
    post:
      description: "Needs: to be an approver of one of the request's policies."
      operationId: approveRequest
      parameters:
        - in: path
          name: request
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: uid
          schema:
            description: The UID of the request that was shown. Any other of that name is refused.
            type: string
        - in: query
          name: comment
          schema:
            description: For history.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Request"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Request"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Approve a request
  /v1/requests/{request}/deny:
    post:
      description: "Needs: to be an approver of one of the request's policies."
      operationId: denyRequest
      parameters:
        - in: path
          name: request
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: uid
          schema:
            description: The UID of the request that was shown. Any other of that name is refused.
            type: string
        - in: query
          name: comment
          schema:
            description: For history.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Request"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Request"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Deny a request, or end access that was approved
  /v1/rights:
    get:
      description: "Needs: nothing."
      operationId: getRights
      parameters:
        - in: query
          name: tenant
          schema:
            description: The rights on this tenant, in place of the general ones.
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Rights"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: What the caller may do, as Kubernetes says
  /v1/roles:
    get:
      description: "Needs: list tenantroles."
      operationId: listRoles
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RoleList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List TenantRoles
  /v1/roles/{name}:
    delete:
      description: "Needs: get and delete tenantroles."
      operationId: deleteRole
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Role"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Delete a TenantRole, which ends the access that it gave
    get:
      description: "Needs: get tenantroles."
      operationId: getRole
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Role"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a TenantRole, with an ETag
    put:
      description: "Needs: get and create or update tenantroles."
      operationId: putRole
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RoleManifest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/RoleManifest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Role"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Role"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Create or update a TenantRole
  /v1/session:
    get:
      description: "Needs: nothing."
      operationId: getSession
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Session"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Who the token belongs to
  /v1/tenants:
    get:
      description: "Needs: list tenants; a member gets their own."
      operationId: listTenants
      parameters:
        - in: query
          name: labelSelector
          schema:
            maxLength: 4096
            type: string
        - in: query
          name: limit
          schema:
            default: 100
            maximum: 500
            minimum: 1
            type: integer
        - in: query
          name: continue
          schema:
            maxLength: 4096
            type: string
        - in: query
          name: search
          schema:
            description: Words that must each occur in the name, the phase, the status message or a label as KEY=VALUE.
            maxLength: 256
            type: string
        - in: query
          name: phase
          schema:
            enum:
              - Provisioning
              - Ready
              - Updating
              - Degraded
              - Failed
              - Suspended
              - Terminating
            type: string
        - in: query
          name: role
          schema:
            description: Only tenants whose access names this role.
            maxLength: 253
            type: string
        - in: query
          name: selects
          schema:
            description: Only tenants whose placement selector matches a cluster with these labels.
            maxLength: 4096
            type: string
        - in: query
          name: selectsNot
          schema:
            description: Only tenants whose placement selector doesn't match a cluster with these labels.
            maxLength: 4096
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TenantList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: List or search tenants
  /v1/tenants/{name}:
    delete:
      description: "Needs: get and delete tenants; patch to be named in history, to confirm, and for now."
      operationId: deleteTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: now
          schema:
            description: Skip the grace period.
            enum:
              - "true"
              - "false"
            type: string
        - in: query
          name: reason
          schema:
            description: Why, for the approvers of an approval policy.
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Delete a tenant, or confirm a deletion that the brake holds
    get:
      description: "Needs: get tenants."
      operationId: getTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Tenant"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Read a tenant, with an ETag
    put:
      description: "Needs: get and create or update tenants; watch to wait."
      operationId: putTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TenantManifest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/TenantManifest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Create or update a tenant
  /v1/tenants/{name}/access:
    get:
      description: "Needs: get tenants; list tenants for a deleted one."
      operationId: getAccess
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: at
          schema:
            description: "As history has it then. Default: now."
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: user
          schema:
            type: string
        - in: query
          name: group
          schema:
            anyOf:
              - type: string
              - items:
                  type: string
                type: array
            description: May be repeated.
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AccessReport"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Who has, or had, which role in a tenant, and why
  /v1/tenants/{name}/backups:
    post:
      description: "Needs: get and patch tenants; delete once there is a backup."
      operationId: createBackup
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Back up a control plane
  /v1/tenants/{name}/backups/restore:
    post:
      description: "Needs: get, patch and delete this tenant, or create it; get its tenants/kubeconfig for a backup of its own, and that of all tenants for any other."
      operationId: restoreBackup
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: from
          schema:
            maxLength: 90
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?\/[0-9]{8}-[0-9]{6}-[0-9a-f]{8}$
            type: string
        - in: query
          name: store
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: new
          schema:
            enum:
              - "true"
              - "false"
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Replace a tenant's data with a backup's, or with new=true make a tenant from one
  /v1/tenants/{name}/ca/complete:
    post:
      description: "Needs: get and patch tenants."
      operationId: completeCARotation
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Drop the old CA
  /v1/tenants/{name}/ca/rotate:
    post:
      description: "Needs: get and patch tenants."
      operationId: rotateCA
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Trust a new CA beside the old one
  /v1/tenants/{name}/clusters/{cluster}/abandon:
    post:
      description: "Needs: get, patch and delete tenants; list clusters."
      operationId: abandonCluster
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: path
          name: cluster
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Stop waiting for a cluster that is gone for good
  /v1/tenants/{name}/description:
    get:
      description: "Needs: get tenants."
      operationId: describeTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Description"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: A tenant with its defaults filled in and its use of quota
  /v1/tenants/{name}/events:
    get:
      description: "Needs: get, list and watch tenants."
      operationId: watchTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: follow
          schema:
            description: While there is no such tenant, stay open until there is one.
            enum:
              - "true"
              - "false"
            type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                type: string
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: A tenant's live progress, as the events tenant, operations and deleted
  /v1/tenants/{name}/extend:
    post:
      description: "Needs: get and update tenants."
      operationId: extendTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: by
          schema:
            description: How much longer, such as 7d.
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Put off a tenant's expiry
  /v1/tenants/{name}/hibernate:
    post:
      description: "Needs: get and patch tenants."
      operationId: hibernateTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Stop a control plane's pods
  /v1/tenants/{name}/history:
    get:
      description: "Needs: get tenants; list tenants to see those of a deleted tenant of this name."
      operationId: getHistory
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: since
          schema:
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: until
          schema:
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: actor
          schema:
            description: The name of its actor, or of one of its authors.
            maxLength: 1024
            type: string
        - in: query
          name: action
          schema:
            description: Kinds of operation, with commas.
            pattern: ^(create|update|rotate|renew|renew-certificates|repair|pause|unpause|suspend|resume|claim|purge|abandon|upgrade|migrate|backup|restore-backup|rotate-ca|complete-ca-rotation|hibernate|wake|restore|finalize|delete|call-hooks|review|grant-access|end-access|announce-expiry|expire|record)(,(create|update|rotate|renew|renew-certificates|repair|pause|unpause|suspend|resume|claim|purge|abandon|upgrade|migrate|backup|restore-backup|rotate-ca|complete-ca-rotation|hibernate|wake|restore|finalize|delete|call-hooks|review|grant-access|end-access|announce-expiry|expire|record))*$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/History"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: A tenant's operations, oldest first, also after its deletion
  /v1/tenants/{name}/hooks/{hook}/abandon:
    post:
      description: "Needs: get, patch and delete tenants."
      operationId: abandonHook
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: path
          name: hook
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Stop waiting for a hook that is gone for good
  /v1/tenants/{name}/join-command:
    post:
      description: "Needs: get tenants, and get tenants/kubeconfig."
      operationId: createJoinCommand
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: ttl
          schema:
            default: 1h
            description: From 1m to 24h.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JoinCommand"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Make a short-lived token, and give the line that joins a node to the tenant's control plane
  /v1/tenants/{name}/kubeconfig:
    get:
      description: "Needs: get tenants, and without oidc get tenants/kubeconfig."
      operationId: getKubeconfig
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: oidc
          schema:
            description: One that holds no secret, and signs its user in with the server's provider.
            enum:
              - "true"
              - "false"
            type: string
        - in: query
          name: gateway
          schema:
            description: With false, it points at the API server even if there is a gateway.
            enum:
              - "true"
              - "false"
            type: string
      responses:
        "200":
          content:
            application/yaml:
              schema:
                type: string
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: A tenant's kubeconfig
  /v1/tenants/{name}/manifest:
    get:
      description: "Needs: get tenants."
      operationId: getManifest
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/yaml:
              schema:
                type: string
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: A tenant's manifest for editing, with an ETag
  /v1/tenants/{name}/namespaces:
    get:
      description: "Needs: get tenants; list the tenant's namespaceclaims."
      operationId: listNamespaces
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ClaimList"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: A tenant's claims for self-service namespaces
  /v1/tenants/{name}/namespaces/{namespace}:
    delete:
      description: "Needs: get tenants; get and delete the tenant's namespaceclaims, as its owners may; delete tenants for now."
      operationId: deleteNamespace
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: path
          name: namespace
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: now
          schema:
            description: Skip the tenant's grace period.
            enum:
              - "true"
              - "false"
            type: string
        - in: query
          name: reason
          schema:
            description: Why, for the approvers of an approval policy.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Delete a claimed namespace, or confirm a deletion that the brake holds
    put:
      description: "Needs: get tenants; get and create the tenant's namespaceclaims, as its owners may."
      operationId: createNamespace
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: path
          name: namespace
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/NamespaceMarks"
          application/yaml:
            schema:
              $ref: "#/components/schemas/NamespaceMarks"
        required: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Claim a self-service namespace
  /v1/tenants/{name}/namespaces/{namespace}/extend:
    post:
      description: "Needs: get tenants; get and update the tenant's namespaceclaims, as its owners may."
      operationId: extendNamespace
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: path
          name: namespace
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: by
          schema:
            description: How much longer, such as 3d.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Put off a claimed namespace's expiry
  /v1/tenants/{name}/namespaces/{namespace}/restore:
    post:
      description: "Needs: get tenants; get, patch and create the tenant's namespaceclaims, as its owners may."
      operationId: restoreNamespace
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: path
          name: namespace
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Claim"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Bring back a deleted namespace whose data is still held
  /v1/tenants/{name}/pause:
    post:
      description: "Needs: get and patch tenants."
      operationId: pauseTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Stop repair and renewal
  /v1/tenants/{name}/plan:
    post:
      description: "Needs: the right to make that change."
      operationId: planTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: delete
          schema:
            enum:
              - "true"
              - "false"
            type: string
        - in: query
          name: now
          schema:
            description: Skip the grace period.
            enum:
              - "true"
              - "false"
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: With *, only create.
          in: header
          name: If-None-Match
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TenantManifest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/TenantManifest"
        required: false
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Plan"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: What a PUT of this manifest, or a DELETE, would change with the same headers
  /v1/tenants/{name}/purge:
    post:
      description: "Needs: get, patch and delete tenants."
      operationId: purgeTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - in: query
          name: cluster
          schema:
            description: Only on this cluster.
            type: string
        - in: query
          name: reason
          schema:
            description: Why, for the approvers of an approval policy.
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Destroy the namespaces, clusters and hooks' resources that a tenant has released
  /v1/tenants/{name}/requests:
    post:
      description: "Needs: to be a member of a tenant whose approval policy allows it."
      operationId: requestAccess
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AccessRequest"
          application/yaml:
            schema:
              $ref: "#/components/schemas/AccessRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Request"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Ask for a role for a time
  /v1/tenants/{name}/restore:
    post:
      description: "Needs: get and patch tenants; create."
      operationId: restoreTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Bring back a deleted tenant whose data is still held
  /v1/tenants/{name}/resume:
    post:
      description: "Needs: get and update tenants."
      operationId: resumeTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: End a suspension
  /v1/tenants/{name}/rotate:
    post:
      description: "Needs: get and patch tenants."
      operationId: rotateKubeconfig
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
        - description: Repeating the latest key rotates no further. Up to 64 letters, digits, - and _.
          in: header
          name: Idempotency-Key
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Replace a tenant's kubeconfig and revoke the old one
  /v1/tenants/{name}/suspend:
    post:
      description: "Needs: get and update tenants."
      operationId: suspendTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Make a tenant read-only for its members
  /v1/tenants/{name}/take-over:
    post:
      description: "Needs: create tenants and datastores; read Kamaji's objects and Secrets; list and create Secrets in tenantry-system."
      operationId: takeOverControlPlane
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: namespace
          schema:
            default: default
            description: The TenantControlPlane's.
            type: string
        - in: query
          name: strict
          schema:
            description: Refuse if anything that had an effect would be lost.
            enum:
              - "true"
              - "false"
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Import"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Take the keys and the storage of Kamaji's control plane of this name, and give the Tenant to apply
  /v1/tenants/{name}/unpause:
    post:
      description: "Needs: get and patch tenants."
      operationId: unpauseTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: End a pause, and repair
  /v1/tenants/{name}/usage:
    get:
      description: "Needs: get tenants; list tenants for a deleted one."
      operationId: getUsage
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: from
          schema:
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: to
          schema:
            description: "Default: now."
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: byLabel
          schema:
            description: Sum up tenants by the value of this label.
            maxLength: 320
            type: string
        - in: query
          name: prices
          schema:
            description: For an hour, such as requests.cpu=0.03,requests.memory=0.004.
            type: string
        - in: query
          name: format
          schema:
            enum:
              - json
              - csv
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UsageReport"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: The resource-hours that a tenant requested
  /v1/tenants/{name}/usage/series:
    get:
      description: "Needs: get tenants."
      operationId: getUsageSeries
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: from
          schema:
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: to
          schema:
            description: "Default: now."
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UsageSeries"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: A tenant's use and quota over time
  /v1/tenants/{name}/wake:
    post:
      description: "Needs: get and patch tenants."
      operationId: wakeTenant
      parameters:
        - in: path
          name: name
          required: true
          schema:
            maxLength: 63
            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
            type: string
        - in: query
          name: wait
          schema:
            description: Wait up to this long for the end, such as 60s; at most 10m.
            maxLength: 28
            pattern: ^(\d{1,6}[smhd]){1,4}$
            type: string
        - description: Act only if it still has this ETag.
          in: header
          name: If-Match
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Waited for, and done
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: Stored, and under way
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: Start them again
  /v1/usage:
    get:
      description: "Needs: list tenants."
      operationId: listUsage
      parameters:
        - in: query
          name: from
          schema:
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: to
          schema:
            description: "Default: now."
            format: date-time
            pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$
            type: string
        - in: query
          name: byLabel
          schema:
            description: Sum up tenants by the value of this label.
            maxLength: 320
            type: string
        - in: query
          name: prices
          schema:
            description: For an hour, such as requests.cpu=0.03,requests.memory=0.004.
            type: string
        - in: query
          name: format
          schema:
            enum:
              - json
              - csv
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UsageReport"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: The resource-hours that all tenants requested, also deleted ones
  /v1/usage/fullest:
    get:
      description: "Needs: list tenants."
      operationId: listFullest
      parameters: []
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FullestTenants"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: A problem
      summary: The 20 tenants that are nearest to a total of their quota
security:
  - kubernetes: []
