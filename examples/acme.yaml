# A typical tenant: two namespaces, a team, a budget, and one way in for a gateway.
apiVersion: tenantry.io/v1alpha1
kind: Tenant
metadata:
  name: acme
  labels:
    team: storefront
spec:
  namespaces:
    - name: acme-web
      labels:
        tier: web
    - name: acme-jobs
  access:
    - role: admin
      subjects:
        - { kind: Group, name: acme-devs }
    - role: view
      subjects:
        - { kind: Group, name: acme-support }
      namespaces: [acme-web]
  quota:
    hard:
      requests.cpu: '20'
      requests.memory: 64Gi
      pods: '100'
  limits:
    - type: Container
      default: { cpu: 500m, memory: 512Mi }
      defaultRequest: { cpu: 100m, memory: 128Mi }
  network:
    policies:
      - name: from-gateway
        namespace: acme-web
        spec:
          podSelector: {}
          ingress:
            - from:
                - namespaceSelector:
                    matchLabels:
                      kubernetes.io/metadata.name: gateway
              ports:
                - port: 8080
