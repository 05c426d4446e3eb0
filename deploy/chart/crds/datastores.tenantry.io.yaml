# Generated from src/model/crds.ts by "npm run build && node scripts/generate-crds.js".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: datastores.tenantry.io
  labels:
    tenantry.io/installation: "true"
spec:
  group: tenantry.io
  scope: Cluster
  names:
    kind: DataStore
    listKind: DataStoreList
    singular: datastore
    plural: datastores
    categories:
      - tenantry
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Driver
          type: string
          jsonPath: .spec.driver
        - name: Ready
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
          required:
            - spec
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
              required:
                - driver
                - endpoints
              properties:
                driver:
                  type: string
                  enum:
                    - etcd
                    - PostgreSQL
                    - MySQL
                endpoints:
                  minItems: 1
                  maxItems: 9
                  type: array
                  description: HOST:PORT, as both workers and pods reach it.
                  items:
                    type: string
                    maxLength: 260
                    pattern: ^([a-z0-9][-a-z0-9.]*|\[[0-9a-f:]+\]):([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])$
                maxTenants:
                  description: It takes no new tenant past this many.
                  type: integer
                  minimum: 0
                  maximum: 100000
              x-kubernetes-validations:
                - rule: self.driver == 'etcd' || size(self.endpoints) == 1
                  message: PostgreSQL and MySQL take one endpoint
            status:
              type: object
              properties:
                secretVersion:
                  description: The resourceVersion of the Secret that was last tried.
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
                version:
                  type: string
                usedBy:
                  description: The tenants whose data it holds, retained ones too.
                  type: array
                  items:
                    type: string
