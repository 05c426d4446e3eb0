# Generated from src/model/crds.ts by "npm run build && node scripts/generate-crds.js".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backupstores.tenantry.io
  labels:
    tenantry.io/installation: "true"
spec:
  group: tenantry.io
  scope: Cluster
  names:
    kind: BackupStore
    listKind: BackupStoreList
    singular: backupstore
    plural: backupstores
    categories:
      - tenantry
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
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
              properties:
                folder:
                  description: An existing folder that every worker has.
                  type: string
                  maxLength: 1024
                  pattern: ^\/
                s3:
                  type: object
                  required:
                    - bucket
                  properties:
                    bucket:
                      type: string
                      pattern: ^[a-z0-9][-a-z0-9.]{1,61}[a-z0-9]$
                    prefix:
                      type: string
                      maxLength: 200
                      pattern: ^([A-Za-z0-9][-A-Za-z0-9_.]*\/?)$|^([A-Za-z0-9][-A-Za-z0-9_.]*\/)+([A-Za-z0-9][-A-Za-z0-9_.]*)?$
                    endpoint:
                      description: "Default: Amazon's."
                      type: string
                      maxLength: 260
                      pattern: ^https?:\/\/([A-Za-z0-9][-A-Za-z0-9.]*|\[[0-9a-f:]+\])(:[0-9]{1,5})?\/?$
                    region:
                      description: "Default: us-east-1."
                      type: string
                      pattern: ^[a-z0-9][-a-z0-9]{0,62}$
              x-kubernetes-validations:
                - rule: has(self.folder) != has(self.s3)
                  message: give either folder or s3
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
