# Tenantry with all that it needs, for a trial on one machine. See docs/guides/install-for-production.md.
#
#   docker compose up --build --detach
#   docker compose exec k3s kubectl create token console --namespace kube-system
#
# Then sign in with that token at http://127.0.0.1:8080.
name: tenantry

x-tenantry: &tenantry
  build: .
  environment:
    KUBECONFIG: /kube/config
    TEMPORAL_ADDRESS: temporal:7233
    TEMPORAL_NAMESPACE: tenantry
  volumes: ['kubeconfig:/kube:ro']
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-patience: &patience
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 2m

x-replica: &replica
  <<: *tenantry
  restart: unless-stopped
  depends_on:
    install: { condition: service_completed_successfully }
  healthcheck:
    <<: *patience
    test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

services:
  postgres:
    image: postgres:16
    restart: unless-stopped
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: &password ${POSTGRES_PASSWORD:-temporal}
    networks: [database]
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      <<: *patience
      # Over TCP: the server that initialises the data folder answers on the socket too early.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=temporal]

  temporal-schema:
    image: temporalio/admin-tools:1.31.0
    depends_on:
      postgres: { condition: service_healthy }
    environment:
      SQL_PASSWORD: *password
    networks: [database]
    volumes: ['./deploy/compose/temporal-schema.sh:/temporal-schema.sh:ro']
    entrypoint: [/bin/sh, /temporal-schema.sh]

  temporal:
    image: temporalio/server:1.31.0
    restart: unless-stopped
    depends_on:
      temporal-schema: { condition: service_completed_successfully }
    environment:
      DB: postgres12
      DB_PORT: 5432
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: temporal
      POSTGRES_PWD: *password
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/config/dynamicconfig/tenantry.yaml
    networks: [default, database]
    ports: ['127.0.0.1:7233:7233']
    volumes: ['./deploy/compose/temporal.yaml:/etc/temporal/config/dynamicconfig/tenantry.yaml:ro']
    healthcheck:
      <<: *patience
      test: [CMD, nc, -z, 127.0.0.1, '7233']

  temporal-ui:
    image: temporalio/ui:2.49.1
    restart: unless-stopped
    depends_on:
      temporal: { condition: service_healthy }
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DEFAULT_NAMESPACE: tenantry
    ports: ['127.0.0.1:8233:8080']
    healthcheck:
      <<: *patience
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8080/']

  k3s:
    image: &k3s rancher/k3s:v1.34.3-k3s1
    command: [server, --tls-san=k3s, --disable=traefik, --disable=servicelb, --disable=metrics-server]
    restart: unless-stopped
    # The node's name, which would otherwise change with each container.
    hostname: k3s
    privileged: true
    tmpfs: [/run, /var/run]
    ports: ['127.0.0.1:6443:6443']
    volumes:
      - k3s-config:/etc/rancher
      - k3s-data:/var/lib/rancher/k3s
      - ./deploy/compose/console.yaml:/var/lib/rancher/k3s/server/manifests/tenantry-console.yaml:ro
    healthcheck:
      <<: *patience
      test: [CMD, kubectl, get, --raw=/readyz]

  # k3s writes its kubeconfig for root and for its own loopback address. The gateway borrows the API server's
  # certificate, which is for 127.0.0.1 too.
  kubeconfig:
    image: *k3s
    depends_on:
      k3s: { condition: service_healthy }
    network_mode: none
    volumes: ['k3s-config:/etc/rancher:ro', 'k3s-data:/k3s:ro', 'kubeconfig:/kube']
    entrypoint:
      - /bin/sh
      - -ec
      - |
        sed 's|//127.0.0.1:|//k3s:|' /etc/rancher/k3s/k3s.yaml > /kube/config
        cp /k3s/server/tls/serving-kube-apiserver.crt /kube/gateway.crt
        cp /k3s/server/tls/serving-kube-apiserver.key /kube/gateway.key
        chown 1000:1000 /kube/*
        chmod 600 /kube/*

  install:
    <<: *tenantry
    # Tenants' kubeconfigs are for use on the host.
    command: [install, '--server=https://127.0.0.1:6443', '--webhook=https://worker:9443']
    # Temporal's port opens a moment before it serves.
    restart: on-failure:5
    depends_on:
      temporal: { condition: service_healthy }
      kubeconfig: { condition: service_completed_successfully }

  worker:
    <<: *replica
    command: [worker, '--listen=127.0.0.1:8080', '--webhook-listen=0.0.0.0:9443']

  api:
    <<: *replica
    command: [serve, '--listen=0.0.0.0:8080', '--temporal-ui=http://127.0.0.1:8233', '--gateway=https://127.0.0.1:8443']
    ports: ['127.0.0.1:8080:8080']

  gateway:
    <<: *replica
    command: [gateway, '--listen=0.0.0.0:8443', '--tls-cert=/kube/gateway.crt', '--tls-key=/kube/gateway.key']
    ports: ['127.0.0.1:8443:8443']
    healthcheck:
      <<: *patience
      test: [CMD, node, -e, "require('net').connect(8443, '127.0.0.1', () => process.exit(0))"]

networks:
  database: { internal: true }

volumes:
  postgres:
  k3s-config:
  k3s-data:
  kubeconfig:
