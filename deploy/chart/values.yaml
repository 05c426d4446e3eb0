# Everything runs in tenantry-system, and every Secret named here must exist there. No value holds a secret.

image:
  # No image is published: build the Dockerfile and push it to a registry of yours.
  repository: tenantry
  # Default: the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

temporal:
  address: temporal-frontend.temporal:7233
  namespace: tenantry
  # A Secret with the key "apiKey". Turns TLS on.
  apiKeySecret: ''
  tls:
    # Any other setting here turns TLS on too.
    enabled: false
    # A Secret with "tls.crt" and "tls.key", for mTLS.
    clientSecret: ''
    # A Secret with "ca.crt", which may be the same one. Default: the public roots.
    caSecret: ''
    # The name in the server's certificate, if that isn't the address.
    serverName: ''

# Tenants' kubeconfigs. Each install and upgrade writes these and "network" to the Cluster "local".
credentials:
  # CertificateSigningRequest, ServiceAccountToken or ClientCA. The worker gets the rights of this issuer only.
  issuer: CertificateSigningRequest
  # For ClientCA: a Secret with the CA as "tls.crt" and "tls.key".
  clientCASecret: ''
  lifetime: 90d
  # The API server's address as tenants reach it. Default: one that works only inside the cluster.
  server: ''

network:
  # Namespaces that tenants' isolation lets in, such as an ingress controller's.
  allowFrom: []

webhook:
  # Lets a request borrow from its tenant's budget. The API server must be able to reach the workers on port 9443: where
  # a firewall drops that, each create under a quota waits 5 s, so turn this off. Limits hold either way.
  enabled: true
  # For member clusters to use it too: an address that passes TLS through to the Service tenantry-webhook.
  url: ''

# Lets tenants have spec.controlPlane. The worker may then read and write Secrets and Deployments in every namespace.
controlPlanes: false

# Lets tenants have spec.resources, and hooks give outputs.
# The worker may then write, and the API read, Secrets and ConfigMaps in every namespace.
tenantResources: false

# A ReadWriteMany PersistentVolumeClaim that workers get as /backups, for a BackupStore with that folder.
backupClaim: ''

# Past this many deletions by kubectl or GitOps in this time, data is held until an operator confirms or restores.
deletionBrake: 10/10m

# The BackupStore to which each finished operation is also written, or "none". Empty leaves it as it is.
auditStore: ''

# Records what tenants request, for "tenantry usage". The worker may then list every pod and volume claim.
usage: true

monitoring:
  # These two need the Prometheus operator.
  serviceMonitor: false
  alerts: false
  # A ConfigMap that Grafana's sidecar loads.
  dashboard: false
  # For all three, such as those by which your Prometheus selects.
  labels: {}
  # An OpenTelemetry collector's OTLP/HTTP address, to which workers send a trace of each operation.
  otlpEndpoint: ''

worker:
  replicas: 2
  # Such as eks.amazonaws.com/role-arn, for a BackupStore that uses the workers' IAM role.
  serviceAccountAnnotations: {}
  extraArgs: []
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 1Gi }

api:
  # 0 leaves out the API and console, and their rights.
  replicas: 2
  # A Secret with "tls.crt" and "tls.key". Without one, callers' tokens reach the pods in plain HTTP.
  tlsSecret: ''
  # The address of Temporal's UI as a browser reaches it, for the console's links.
  temporalUi: ''
  # Addresses or ranges of the proxies in front of it, whose X-Forwarded-For names the caller for the rate limit.
  # Leave out any range that tenants' pods are in.
  trustedProxies: []
  # The console's address in a browser. The provider sends people back to /auth/callback there.
  url: ''
  # The OpenID Connect provider that the cluster trusts, with which people sign in to the console.
  oidc:
    issuer: ''
    clientId: ''
    # Default: those of email, profile, groups and offline_access that the provider offers.
    scopes: []
    # A Secret with the key "clientSecret", unless the client is a public one.
    clientSecret: ''
    # A Secret with "ca.crt". Default: the public roots.
    caSecret: ''
  extraArgs: []
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 512Mi }

# Gives each member their own view of the cluster.
gateway:
  # A Secret with "tls.crt" and "tls.key". Turns the gateway on.
  tlsSecret: ''
  # Its address as members reach it, for the kubeconfigs that the API hands out. It must pass TLS through to the
  # Service tenantry-gateway for client certificates to work.
  url: ''
  # A Secret with "ca.crt", for those kubeconfigs. Default: the system's roots.
  caSecret: ''
  # Takes client certificates too, for which it may impersonate any user. Tenants' own kubeconfigs hold one, unless the
  # issuer is ServiceAccountToken. Without this it takes only tokens.
  clientCertificates: true
  replicas: 2
  serviceType: ClusterIP
  extraArgs: []
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 1Gi }

install:
  resources:
    requests: { cpu: 100m, memory: 256Mi }
    limits: { memory: 512Mi }

# For every pod.
extraEnv: []
podAnnotations: {}
nodeSelector: {}
tolerations: []
priorityClassName: ''
