# Generated from src/model/crds.ts by "npm run build && node scripts/generate-crds.js".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: clusters.tenantry.io
  labels:
    tenantry.io/installation: "true"
spec:
  group: tenantry.io
  scope: Cluster
  names:
    kind: Cluster
    listKind: ClusterList
    singular: cluster
    plural: clusters
    categories:
      - tenantry
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Issuer
          type: string
          jsonPath: .spec.credentials.issuer
        - name: Server
          type: string
          jsonPath: .spec.credentials.server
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
                credentials:
                  description: How tenants' kubeconfigs are issued.
                  type: object
                  properties:
                    issuer:
                      description: "Default: CertificateSigningRequest."
                      type: string
                      enum:
                        - CertificateSigningRequest
                        - ClientCA
                        - ServiceAccountToken
                    clientCASecret:
                      description: "For ClientCA: a TLS Secret in tenantry-system that holds the CA."
                      type: string
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?([.][a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                    lifetime:
                      description: "Default: 90d. The cluster may grant less."
                      type: string
                      maxLength: 28
                      pattern: ^(\d{1,6}[smhd]){1,4}$
                    server:
                      description: "The address in tenants' kubeconfigs. Default: the one that the worker uses."
                      type: string
                      maxLength: 2048
                      pattern: ^https:\/\/[^\s/?#@]+(\/[^\s?#]*)?$
                    certificateAuthorityData:
                      description: "The CA that signed that address, in base64; empty for a public CA. Default: the worker's."
                      type: string
                      maxLength: 65536
                      pattern: ^[A-Za-z0-9+/]*={0,2}$
                  x-kubernetes-validations:
                    - rule: (has(self.issuer) && self.issuer == 'ClientCA') == has(self.clientCASecret)
                      message: clientCASecret goes with the ClientCA issuer, and that issuer needs it
                network:
                  type: object
                  properties:
                    allowFrom:
                      description: "Namespaces that isolation lets in: ingress, monitoring."
                      maxItems: 100
                      type: array
                      items:
                        type: string
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                deletionBrake:
                  description: Past this rate of deletions that didn't come through Tenantry's CLI or API, data is held.
                  type: object
                  properties:
                    deletions:
                      description: "Default: 10."
                      type: integer
                      minimum: 0
                      maximum: 10000
                    within:
                      description: "Default: 10m. 0s turns the brake off."
                      type: string
                      maxLength: 28
                      pattern: ^(\d{1,6}[smhd]){1,4}$
            status:
              type: object
          x-kubernetes-validations:
            - rule: self.metadata.name == 'local'
              message: only the Cluster named local is supported in this version
