# Gives each tenant with the label dns=managed a DNS zone. dns-server.js answers these calls.
apiVersion: tenantry.io/v1alpha1
kind: Hook
metadata:
  name: dns
spec:
  selector:
    matchLabels: { dns: managed }
  http:
    url: http://127.0.0.1:8099/tenants
    secret: dns-hook
