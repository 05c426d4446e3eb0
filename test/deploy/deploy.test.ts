import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { createProgram } from '../../src/cli/program.js';
import { ensureCondaPackages } from '../../src/dev/conda.js';
import { ISSUERS } from '../../src/features/credentials/schema.js';
import { customResourceDefinition } from '../../src/kinds/crds.js';
import { OWN_KINDS } from '../../src/kinds/index.js';
import { ROOT, run } from '../support/stack.js';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
let tools;

beforeAll(async () => {
  tools = await ensureCondaPackages(['kubernetes-helm=4.2.0', 'docker-compose=5.5.1']);
}, 180_000);

/** The flags as the real command line reads them. It throws at one that is unknown or malformed. */
function flagsOf([name, ...args]) {
  const command = createProgram().commands.find((command) => command.name() === name);
  return command
    .action(() => {})
    .parse(args, { from: 'user' })
    .opts();
}

describe('the chart', () => {
  const template = (values, ...flags) =>
    run(
      join(tools, 'helm'),
      ['template', 'tenantry', 'deploy/chart', '--kube-version=1.34.3', '--values=-', ...flags],
      {
        input: JSON.stringify(values),
      },
    );

  async function render(values, ...flags) {
    const { code, stdout, stderr } = await template(values, ...flags);
    expect(code, stderr).toBe(0);
    const objects = parseAllDocuments(stdout).map((document) => document.toJS());
    const specs = objects.flatMap((object) => object?.spec?.template?.spec ?? []);
    return { objects, pods: Object.fromEntries(specs.map((spec) => [spec.containers[0].name, spec])) };
  }

  /** The Secret and key that a pod sees at this path. */
  function sourceOf({ containers, volumes }, path) {
    const mount = containers[0].volumeMounts.find(({ mountPath }) => path.startsWith(`${mountPath}/`));
    const { secretName, items } = volumes.find(({ name }) => name === mount.name).secret;
    return `${secretName}/${items.find((item) => `${mount.mountPath}/${item.path}` === path).key}`;
  }

  function variablesOf(pod) {
    const resolve = ({ name, value, valueFrom }) =>
      valueFrom ?? (name.endsWith('_PATH') ? sourceOf(pod, value) : value);
    return Object.fromEntries(pod.containers[0].env.map((variable) => [variable.name, resolve(variable)]));
  }

  test('has our CRDs and no other', () => {
    const files = OWN_KINDS.map((kind) => `${customResourceDefinition(kind).metadata.name}.yaml`);
    expect(readdirSync(join(ROOT, 'deploy/chart/crds')).sort()).toEqual(files.sort());
  });

  test.each(OWN_KINDS)('has the current %s CRD; "npm run snapshots" renews it', (kind) => {
    const definition = JSON.parse(JSON.stringify(customResourceDefinition(kind)));
    expect(parse(read(`deploy/chart/crds/${definition.metadata.name}.yaml`), { version: '1.1' })).toEqual(definition);
  });

  test("passes Helm's lint, and has the package's version and issuers", async () => {
    expect(await run(join(tools, 'helm'), ['lint', '--strict', 'deploy/chart'])).toMatchObject({ code: 0 });
    expect(parse(read('deploy/chart/Chart.yaml')).appVersion).toBe(JSON.parse(read('package.json')).version);
    const { credentials } = JSON.parse(read('deploy/chart/values.schema.json')).properties;
    expect(credentials.properties.issuer.enum).toEqual(ISSUERS);
  });

  test('reaches a self-hosted Temporal by mTLS', async () => {
    const tls = { clientSecret: 'client', caSecret: 'authority', serverName: 'frontend.example.com' };
    const { pods } = await render({ temporal: { address: 'temporal.example.com:7233', tls } });
    for (const name of ['install', 'worker', 'api'])
      expect(variablesOf(pods[name])).toEqual({
        TEMPORAL_ADDRESS: 'temporal.example.com:7233',
        TEMPORAL_NAMESPACE: 'tenantry',
        TEMPORAL_TLS_CLIENT_CERT_PATH: 'client/tls.crt',
        TEMPORAL_TLS_CLIENT_KEY_PATH: 'client/tls.key',
        TEMPORAL_TLS_SERVER_CA_CERT_PATH: 'authority/ca.crt',
        TEMPORAL_TLS_SERVER_NAME: 'frontend.example.com',
      });
  });

  test('reaches Temporal Cloud by an API key', async () => {
    const { pods } = await render({
      temporal: { address: 'cloud.example:7233', namespace: 'a.b', apiKeySecret: 'key' },
    });
    for (const name of ['install', 'worker', 'api'])
      expect(variablesOf(pods[name])).toEqual({
        TEMPORAL_ADDRESS: 'cloud.example:7233',
        TEMPORAL_NAMESPACE: 'a.b',
        TEMPORAL_API_KEY: { secretKeyRef: { name: 'key', key: 'apiKey' } },
      });
  });

  test('serves and probes the API over TLS', async () => {
    const { pods, objects } = await render({
      api: { tlsSecret: 'serving', temporalUi: 'https://ui.example.com', trustedProxies: ['10.0.8.0/24', 'fd00::1'] },
    });
    const [{ args, startupProbe, livenessProbe, readinessProbe }] = pods.api.containers;
    const { tlsCert, tlsKey, temporalUi, trustedProxies } = flagsOf(args);
    expect(trustedProxies).toEqual(['10.0.8.0/24', 'fd00::1']);
    expect([tlsCert, tlsKey].map((path) => sourceOf(pods.api, path))).toEqual(['serving/tls.crt', 'serving/tls.key']);
    expect(temporalUi).toBe('https://ui.example.com');
    for (const { httpGet } of [startupProbe, livenessProbe, readinessProbe]) expect(httpGet.scheme).toBe('HTTPS');
    expect(objects.find((object) => object?.kind === 'Service').spec.ports).toMatchObject([{ port: 443 }]);
  });

  test('signs people in, and points their kubeconfigs at the gateway', async () => {
    const oidc = { issuer: 'https://login.example.com', clientId: 'k8s', clientSecret: 'client', caSecret: 'login' };
    const gateway = { tlsSecret: 'serving', url: 'https://k8s.example.com', caSecret: 'authority' };
    const { pods } = await render({ api: { url: 'https://console.example.com', oidc }, gateway });
    const flags = flagsOf(pods.api.containers[0].args);
    expect(flags).toMatchObject({
      oidcIssuer: oidc.issuer,
      oidcClientId: 'k8s',
      publicUrl: 'https://console.example.com',
      gateway: gateway.url,
    });
    const variables = variablesOf(pods.api);
    expect(variables.TENANTRY_OIDC_CLIENT_SECRET).toEqual({ secretKeyRef: { name: 'client', key: 'clientSecret' } });
    expect([flags.gatewayCa, variables.NODE_EXTRA_CA_CERTS].map((path) => sourceOf(pods.api, path))).toEqual([
      'authority/ca.crt',
      'login/ca.crt',
    ]);
    expect(sourceOf(pods.gateway, flagsOf(pods.gateway.containers[0].args).tlsKey)).toBe('serving/tls.key');
  });

  test('offers a ServiceMonitor for the workers, alerts, a dashboard and traces', async () => {
    const monitoring = {
      serviceMonitor: true,
      alerts: true,
      dashboard: true,
      labels: { release: 'ours' },
      otlpEndpoint: 'http://collector:4318',
    };
    const { objects, pods } = await render({ monitoring, auditStore: 'trail', usage: false });
    const of = (kind, name = 'tenantry-monitoring') =>
      objects.find((object) => object?.kind === kind && object.metadata.name === name);
    const service = of('Service', 'tenantry-metrics');
    expect(service.metadata.labels).toMatchObject(of('ServiceMonitor').spec.selector.matchLabels);
    expect(of('Deployment', 'tenantry-worker').spec.template.metadata.labels).toMatchObject(service.spec.selector);
    expect(of('PrometheusRule')).toMatchObject({
      metadata: { labels: monitoring.labels },
      spec: parse(read('deploy/chart/files/alerts.yaml')),
    });
    expect(of('ConfigMap')).toMatchObject({
      metadata: { labels: { grafana_dashboard: '1' } },
      data: { 'tenantry.json': read('deploy/chart/files/dashboard.json') },
    });
    expect(variablesOf(pods.worker).OTEL_EXPORTER_OTLP_ENDPOINT).toBe(monitoring.otlpEndpoint);
    expect([
      flagsOf(pods.worker.containers[0].args).usage,
      flagsOf(pods.install.containers[0].args).auditStore,
    ]).toEqual([false, 'trail']);
  });

  test('passes settings on to its pods', async () => {
    const scheduling = {
      nodeSelector: { pool: 'system' },
      tolerations: [{ key: 'system' }],
      priorityClassName: 'high',
    };
    const { pods } = await render({
      ...scheduling,
      image: { repository: 'registry.example/tenantry', tag: '7', pullSecrets: ['pull'] },
      credentials: { server: 'https://k8s.example.com', lifetime: '7d' },
      network: { allowFrom: ['gateway', 'monitoring'] },
      worker: { extraArgs: ['--log-level=debug'] },
      extraEnv: [{ name: 'TZ', value: 'UTC' }],
    });
    expect(flagsOf(pods.install.containers[0].args)).toMatchObject({
      server: 'https://k8s.example.com',
      lifetime: '7d',
      allowFrom: ['gateway', 'monitoring'],
    });
    expect(flagsOf(pods.worker.containers[0].args).logLevel).toBe('debug');
    expect(variablesOf(pods.worker).TZ).toBe('UTC');
    expect(pods.api).toMatchObject({
      ...scheduling,
      imagePullSecrets: [{ name: 'pull' }],
      containers: [{ image: 'registry.example/tenantry:7' }],
    });
  });

  test('leaves UIDs to OpenShift, and to nobody else', async () => {
    const idsOf = async (...flags) =>
      Object.values((await render({ backupClaim: 'backups' }, ...flags)).pods).flatMap(({ securityContext }) =>
        ['runAsUser', 'runAsGroup', 'fsGroup'].flatMap((field) => securityContext[field] ?? []),
      );
    expect(await idsOf('--api-versions=security.openshift.io/v1')).toEqual([]);
    expect(await idsOf()).toEqual(Array(7).fill(1000));
  });

  test("gives an IAM role to the worker's account alone", async () => {
    const annotations = { 'eks.amazonaws.com/role-arn': 'arn:aws:iam::111122223333:role/backups' };
    const { objects } = await render({ worker: { serviceAccountAnnotations: annotations } });
    const accounts = objects.filter((object) => object?.kind === 'ServiceAccount' && object.metadata.annotations);
    expect(accounts).toMatchObject([{ metadata: { name: 'tenantry-worker', annotations } }]);
  });

  test('leaves out the API and its rights at no replicas', async () => {
    expect(JSON.stringify((await render({ api: { replicas: 0 } })).objects)).not.toContain('tenantry-api');
  });

  test('grants no wildcard', async () => {
    expect(JSON.stringify((await render({})).objects.map((object) => object?.rules))).not.toContain('*');
  });

  test.each([
    [{ temporal: { apiKey: 'inline' } }, 'apiKey'],
    [{ temporal: { address: 'https://temporal.example.com' } }, 'address'],
    [{ credentials: { issuer: 'Vault' } }, 'issuer'],
    [{ credentials: { issuer: 'ClientCA' } }, 'clientCASecret'],
    [{ credentials: { clientCASecret: 'ca' } }, 'clientCASecret'],
    [{ credentials: { server: 'http://k8s.example.com' } }, 'server'],
    [{ gateway: { url: 'https://k8s.example.com' } }, 'tlsSecret'],
    [{ api: { oidc: { issuer: 'https://login.example.com' } } }, 'clientId'],
    [{ worker: { replica: 3 } }, 'replica'],
  ])('refuses %j', async (values, field) => {
    expect(await template(values)).toMatchObject({ code: 1, stderr: expect.stringContaining(field) });
  });
});

describe('docker-compose.yml', () => {
  let services;

  beforeAll(async () => {
    const { code, stdout, stderr } = await run(join(tools, 'docker-compose'), ['config', '--format=json']);
    expect(code, stderr).toBe(0);
    services = JSON.parse(stdout).services;
  });

  test('publishes ports on loopback only, pins its images and mounts files that exist', () => {
    for (const { ports = [], volumes = [], image, build } of Object.values(services)) {
      for (const port of ports) expect(port.host_ip).toBe('127.0.0.1');
      if (!build) expect(image).toMatch(/:v?\d/);
      for (const { source } of volumes.filter(({ type }) => type === 'bind')) expect(existsSync(source)).toBe(true);
    }
  });

  test('checks the health of each service that it does not wait to finish', () => {
    const finishing = Object.values(services)
      .flatMap((service) => Object.entries(service.depends_on ?? {}))
      .flatMap(([name, { condition }]) => (condition === 'service_completed_successfully' ? [name] : []));
    for (const [name, { healthcheck }] of Object.entries(services))
      expect(Boolean(healthcheck), name).toBe(!finishing.includes(name));
  });

  test('runs commands that the CLI takes', () => {
    expect(flagsOf(services.install.command).server).toBe(`https://127.0.0.1:${services.k3s.ports[0].published}`);
    expect(flagsOf(services.api.command).listen.port).toBe(services.api.ports[0].target);
    expect(services.worker.healthcheck.test.at(-1)).toContain(
      `:${flagsOf(services.worker.command).listen.port}/readyz`,
    );
  });
});

test('the Dockerfile has a glibc base, a numeric user other than root, and sources that exist', () => {
  const instructions = (name) => [...read('Dockerfile').matchAll(new RegExp(`^${name} (.+)`, 'gm'))].map(([, a]) => a);
  for (const base of instructions('FROM')) expect(base).toMatch(/^node:\d+-bookworm-slim/);
  expect(instructions('USER')).toEqual(['1000:1000']);
  const sources = instructions('COPY').flatMap((line) => line.replace('--from=build ', '').split(' ').slice(0, -1));
  for (const source of sources) expect(existsSync(join(ROOT, source.replace('/app/', ''))), source).toBe(true);
});
