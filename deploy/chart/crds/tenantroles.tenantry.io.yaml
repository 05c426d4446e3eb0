# Generated from src/model/crds.ts by "npm run build && node scripts/generate-crds.js".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tenantroles.tenantry.io
  labels:
    tenantry.io/installation: "true"
spec:
  group: tenantry.io
  scope: Cluster
  names:
    kind: TenantRole
    listKind: TenantRoleList
    singular: tenantrole
    plural: tenantroles
    categories:
      - tenantry
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Tenant
          type: string
          jsonPath: .spec.tenant
        - name: Synced
          type: string
          jsonPath: .status.conditions[0].status
        - name: Message
          type: string
          jsonPath: .status.conditions[0].message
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
                tenant:
                  description: "The one tenant that may use it, and with which it goes. Default: any tenant."
                  type: string
                  maxLength: 63
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                rules:
                  maxItems: 200
                  type: array
                  items:
                    type: object
                    required:
                      - apiGroups
                      - resources
                      - verbs
                    properties:
                      apiGroups:
                        minItems: 1
                        maxItems: 200
                        type: array
                        items:
                          type: string
                          minLength: 0
                          maxLength: 253
                      resources:
                        minItems: 1
                        maxItems: 200
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                      verbs:
                        minItems: 1
                        maxItems: 200
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                      resourceNames:
                        minItems: 1
                        maxItems: 200
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                aggregate:
                  description: Also the rules of the TenantRoles that one of these selects.
                  maxItems: 20
                  type: array
                  items:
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
            status:
              type: object
              properties:
                clusters:
                  description: Where its ClusterRole is, or may still be.
                  type: array
                  items:
                    type: string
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
          x-kubernetes-validations:
            - rule: '!(self.metadata.name in ["owner","admin","edit","view"])'
              message: owner, admin, edit, view are the names of built-in roles
