import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { Tenantry } from '../../src/client/tenantry.js';
import { ensureCondaPackages } from '../../src/dev/conda.js';
import { startCommand } from '../../src/dev/session.js';
import { startStack } from '../../src/dev/stack.js';
import { startStore } from '../../src/dev/store.js';
import { OWN_KINDS } from '../../src/kinds/index.js';
import { eventually } from '../support/eventually.js';
import { userAt } from '../support/gateway.js';
import {
  approvalPolicy,
  binding,
  clusterRole,
  definition,
  owned,
  rule,
  send,
  sharedSecret,
  tenantClass,
  tenantRole,
  volumeClaim,
} from '../support/objects.js';
import { dedicated, hostedBy } from '../support/planes.js';
import { CLI, grant, manifest, namespaces, ROOT, run, TestStack } from '../support/stack.js';
import { startReceiver } from '../support/receiver.js';
import { account as accountOf } from '../support/accounts.js';

const SYSTEM = 'tenantry-system';
const CHART = join(ROOT, 'deploy/chart');
const account = (name) => ({ user: `system:serviceaccount:${SYSTEM}:tenantry-${name}` });

const stack = new TestStack();
const pods = {};
let tools;

beforeAll(async () => {
  tools = await ensureCondaPackages(['kubernetes-helm=4.2.0', 'docker-compose=5.5.1']);
  stack.dir = mkdtempSync(join(tmpdir(), 'tenantry-test-'));
  const servers = await startStack({ dir: stack.dir, disposable: true });
  const temporal = { address: servers.temporalAddress, namespace: 'tenantry' };
  const client = new Tenantry({ kubeconfig: servers.kubeconfig, temporal });
  stack.session = { stack: servers, client, stop: () => client.session.close().finally(servers.stop) };
});

afterAll(async () => {
  await stopPods();
  await stack.stop();
});

async function helm(...args) {
  const home = join(stack.dir, 'helm');
  const env = { KUBECONFIG: stack.servers.kubeconfig, KUBECACHEDIR: home, HELM_CACHE_HOME: home, HELM_NAMESPACE: '' };
  const { code, stderr } = await run(join(tools, 'helm'), args, { env });
  expect(code, stderr).toBe(0);
}

function release(verb, values = {}, ...flags) {
  const all = { temporal: { address: stack.servers.temporalAddress }, ...values };
  return helm(verb, 'tenantry', CHART, '--values', stack.file(JSON.stringify(all)), ...flags);
}

async function tokenOf(name, namespace = SYSTEM) {
  const path = `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`;
  const body = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenRequest', spec: {} };
  return (await stack.kube.request('POST', path, { body })).status.token;
}

async function kubeconfigOf(serviceAccount) {
  const config = parse(readFileSync(stack.servers.kubeconfig, 'utf8'));
  config.users[0].user = { token: await tokenOf(serviceAccount) };
  return stack.file(JSON.stringify(config));
}

async function workloads(group, plural) {
  return (await stack.kube.request('GET', `/apis/${group}/v1/namespaces/${SYSTEM}/${plural}`)).items;
}

/** There is no kubelet here, so this does its part: a pod's own args, variables, Secrets and account, on loopback. */
async function prepare({ spec }) {
  const [{ args, env, volumeMounts }] = spec.containers;
  const root = mkdtempSync(join(stack.dir, 'pod-'));
  for (const { name, secret } of spec.volumes.filter(({ secret }) => secret)) {
    const folder = join(root, volumeMounts.find((mount) => mount.name === name).mountPath);
    const { data } = await stack.kube.get('Secret', secret.secretName, SYSTEM);
    mkdirSync(folder, { recursive: true });
    for (const { key, path } of secret.items) writeFileSync(join(folder, path), data[key], 'base64');
  }
  const local = (text) =>
    text
      .replace('/etc/tenantry', `${root}/etc/tenantry`)
      .replace('0.0.0.0:8080', '127.0.0.1:0')
      .replace('0.0.0.0:9443', stack.servers.webhookAddress);
  const inherited = Object.keys(process.env).filter((name) => name.startsWith('TEMPORAL_'));
  return {
    args: args.map(local),
    env: Object.fromEntries([
      ...inherited.map((name) => [name, undefined]),
      ...env.map(({ name, value }) => [name, local(value)]),
      ['KUBECONFIG', await kubeconfigOf(spec.serviceAccountName)],
    ]),
  };
}

async function runJob() {
  const jobs = await workloads('batch', 'jobs');
  expect(jobs).toHaveLength(1);
  const { args, env } = await prepare(jobs[0].spec.template);
  const { code, stderr } = await run(process.execPath, [CLI, ...args], { env });
  expect(code, stderr).toBe(0);
}

async function startPod({ metadata: { name }, spec: { template } }) {
  const { args, env } = await prepare(template);
  pods[name] = await startCommand(args, env, join(stack.dir, `${name}.log`));
  const [{ startupProbe, livenessProbe, readinessProbe }] = template.spec.containers;
  for (const { httpGet } of [startupProbe, livenessProbe, readinessProbe])
    await eventually(async () => (await fetch(pods[name].url + httpGet.path)).status).toBe(200);
}

const stopPods = () => Promise.all(Object.values(pods).map((pod) => pod.stop()));

const guarded = (name) => ({
  namespaces: namespaces(`${name}-web`, `${name}-jobs`),
  access: [grant('owner', `${name}-leads`), grant('admin', `${name}-devs`), grant('edit', 'ci'), grant('view', 'all')],
  quota: { hard: { pods: '10' } },
  limits: [{ type: 'Container', default: { cpu: '500m' } }],
  network: { policies: [{ name: 'no-egress', spec: { podSelector: {}, policyTypes: ['Egress'] } }] },
});

async function lifecycle(name) {
  const [web, jobs] = [`${name}-web`, `${name}-jobs`];
  await stack.apply(name, guarded(name));
  const first = await stack.kubeconfigOf(name);
  expect(await stack.worksIn(first, web)).toBe(true);
  expect(await stack.may(`${name}-leads`, 'create', 'podtemplates', web)).toBe(true);

  // The worker must empty this binding, whose role is none that it grants.
  const held = { finalizers: ['example.com/hold'] };
  await stack.put(
    binding(jobs, 'held', 'system:aggregate-to-edit', 'friends', held),
    definition(`${name}.example.com`, owned(name)),
    clusterRole(`${name}-extra`, owned(name)),
  );
  await stack.apply(name, {
    ...guarded(name),
    namespaces: namespaces(web),
    quota: { hard: { pods: '4' } },
    network: {},
  });
  expect((await stack.kube.get('ResourceQuota', 'tenantry', web)).spec.hard).toEqual({ pods: '4' });
  expect(await stack.may('friends', 'get', 'secrets', jobs)).toBe(false);

  await stack.client.wait(await stack.client.rotate(name), { timeoutMs: 60_000 });
  expect(await stack.worksIn(first, web)).toBe(false);
  expect(await stack.worksIn(await stack.kubeconfigOf(name), web)).toBe(true);

  await stack.remove(name);
  expect(await stack.kube.get('CustomResourceDefinition', `widgets.${name}.example.com`)).toBeUndefined();
  expect(await stack.kube.get('ClusterRole', `${name}-extra`)).toBeUndefined();
  expect(await stack.kube.get('Namespace', web)).toBeUndefined();
  expect((await stack.kube.get('Namespace', jobs)).metadata.labels['tenantry.io/released-from']).toBe(name);
  expect(JSON.stringify(await stack.settledHistory(name))).not.toContain('may not list');
}

test('helm install needs no node, and its pods work under their own accounts', async () => {
  await release('install', { network: { allowFrom: ['gateway'] } });
  const definitions = async () =>
    Object.fromEntries((await stack.kube.list('CustomResourceDefinition')).map(({ spec }) => [spec.names.kind, spec]));
  const byHelm = await definitions();
  expect(Object.keys(byHelm).sort()).toEqual(OWN_KINDS.toSorted());
  await runJob();
  expect(await definitions(), "the Job's CRDs are the chart's").toEqual(byHelm);
  expect((await stack.kube.get('Cluster', 'local')).spec.network).toEqual({ allowFrom: ['gateway'] });
  await Promise.all((await workloads('apps', 'deployments')).map(startPod));
  expect(Object.keys(pods).sort()).toEqual(['tenantry-api', 'tenantry-worker']);
});

test.for([true, false])(
  'the gateway works under its own account, with clientCertificates: %s',
  async (clientCertificates) => {
    const { certFile, keyFile } = stack.servers.gateway;
    await stack.kubectl(['-n', SYSTEM, 'create', 'secret', 'tls', 'gateway', '--cert', certFile, '--key', keyFile]);
    await release('upgrade', {
      network: { allowFrom: ['gateway'] },
      gateway: { tlsSecret: 'gateway', clientCertificates },
    });
    await eventually(() => stack.may(account('gateway'), 'impersonate', 'users')).toBe(clientCertificates);
    const { spec } = (await workloads('apps', 'deployments')).find(
      ({ metadata }) => metadata.name === 'tenantry-gateway',
    );
    const { args, env } = await prepare(spec.template);
    const gateway = await startCommand(args, env, join(stack.dir, 'gateway.log'));
    onTestFinished(() => gateway.stop());
    const member = await accountOf(stack, `seeing-${clientCertificates}`);
    await stack.apply('seeing', { access: [{ role: 'view', subjects: [member.subject] }] });
    const [byToken, byCertificate] = [member.kubeconfig, await stack.kubeconfigOf('seeing')].map((file) =>
      userAt(stack, file, gateway.url),
    );
    await eventually(async () => (await byToken.kubectl('get', 'namespaces', '-o', 'name')).stdout).toBe(
      'namespace/seeing-default\n',
    );
    expect((await byToken.send('/tenantry/v1/tenants/seeing/history')).body.items).not.toEqual([]);
    expect((await byCertificate.send('/api/v1/pods')).status).toBe(clientCertificates ? 200 : 401);
    expect(await stack.may(account('gateway'), 'list', 'pods')).toBe(false);
  },
);

test('its pods meet the restricted Pod Security level', async () => {
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await stack.kube.patchMetadata(await stack.kube.get('Namespace', SYSTEM), { labels });
  for (const { metadata, spec } of [
    ...(await workloads('apps', 'deployments')),
    ...(await workloads('batch', 'jobs')),
  ]) {
    const body = { apiVersion: 'v1', kind: 'Pod', metadata: { name: metadata.name }, spec: spec.template.spec };
    await stack.kube.with({ dryRun: true }).request('POST', `/api/v1/namespaces/${SYSTEM}/pods`, { body });
  }
});

test('the worker takes a tenant through its life with the default issuer, and retains another', async () => {
  const retain = async () => {
    await stack.apply('kept', { deletion: { policy: 'Retain' } });
    await stack.put(
      clusterRole('kept-extra', owned('kept'), [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }]),
    );
    await stack.remove('kept');
  };
  await Promise.all([lifecycle('signed'), stack.apply('stays', guarded('stays')), retain()]);
  expect((await stack.kube.get('ClusterRole', 'kept-extra')).metadata.labels).toEqual({
    'tenantry.io/released-from': 'kept',
  });
  expect(await stack.kube.list('Event', { labelSelector: 'tenantry.io/tenant=signed' })).not.toEqual([]);
});

test('the worker lends through the webhook, serves claims, and restores a tenant with its bindings', async () => {
  const { webhooks } = await stack.kube.get('ValidatingWebhookConfiguration', 'quota.tenantry.io');
  const { name, namespace, port } = webhooks[0].clientConfig.service;
  const { spec } = await stack.kube.request('GET', `/api/v1/namespaces/${namespace}/services/${name}`);
  expect(spec.ports).toMatchObject([{ port, targetPort: 9443 }]);
  // No pod network leads to that Service here. The worker takes up the new certificate as it runs.
  await stack.client.install({ webhook: `https://${stack.servers.webhookAddress}` });

  await stack.put(tenantRole('full-role', { tenant: 'full', rules: [rule('secrets', 'get')] }));
  await stack.apply('full', {
    access: [grant('full-role', 'peekers')],
    selfService: { maxNamespaces: 1 },
    quota: { hard: { 'requests.storage': '10Gi' } },
    deletion: { gracePeriod: '1h' },
  });
  // The API server checks owner references as OpenShift's does, so this takes the right to delete the role.
  await eventually(
    async () => (await stack.kube.get('TenantRole', 'full-role')).metadata.ownerReferences,
  ).toMatchObject([{ kind: 'Tenant', name: 'full' }]);
  await stack.client.claims('full').wait(await stack.client.claims('full').create('full-x'));
  await send(stack.kube, volumeClaim('full-x', 'large', '9Gi'));
  const mine = binding('full-x', 'mine', 'reader', 'friends');
  const reader = {
    ...clusterRole('reader', { namespace: 'full-x' }, [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }]),
    kind: 'Role',
  };
  await stack.put(
    reader,
    { ...mine, roleRef: { ...mine.roleRef, kind: 'Role' } },
    binding('full-x', 'grand', 'cluster-admin', 'grandees'),
  );
  await stack.remove('full');
  await stack.client.wait(await stack.client.restore('full'));
  expect(await stack.may('peekers', 'get', 'secrets', 'full-x')).toBe(true);
  expect([
    await stack.may('friends', 'get', 'pods', 'full-x'),
    await stack.may('grandees', 'get', 'pods', 'full-x'),
  ]).toEqual([true, false]);
});

test('the API answers plans and a kubeconfig', async () => {
  const operator = { kind: 'ServiceAccount', name: 'operator', namespace: 'default' };
  await stack.put(
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'operator', namespace: 'default' } },
    binding(undefined, 'operator', 'tenantry:operator', operator),
  );
  const headers = { authorization: `Bearer ${await tokenOf('operator', 'default')}` };
  const ask = async (path, body = undefined) => {
    const request = body && { method: 'POST', body: JSON.stringify(body) };
    const response = await fetch(`${pods['tenantry-api'].url}/v1/tenants/stays${path}`, {
      ...request,
      headers: { ...headers, ...(body && { 'content-type': 'application/json' }) },
    });
    const text = await response.text();
    expect(response.status, text).toBe(200);
    return text;
  };
  expect(await ask('/plan', manifest('stays', { namespaces: namespaces('stays-new') }))).toContain(
    'Namespace/stays-new',
  );
  expect(JSON.parse(await ask('/plan?delete=true', {}))).toMatchObject({ action: 'deleted', notes: [] });
  expect(await ask('/kubeconfig')).toBe(await stack.client.kubeconfig('stays'));
});

test('each account lacks the rights that it does not need', async () => {
  const refused = [
    ...['worker', 'api', 'install'].flatMap((who) => [
      [who, 'get', 'secrets', 'kube-system'],
      [who, 'get', 'secrets', 'stays-web'],
      [who, 'list', 'secrets'],
      [who, 'create', 'pods', SYSTEM],
      [who, 'create', 'serviceaccounts/token', SYSTEM],
      [who, 'impersonate', 'users'],
    ]),
    ['worker', 'delete', 'validatingadmissionpolicybindings.admissionregistration.k8s.io'],
    ['worker', 'update', 'approvalpolicies.tenantry.io'],
    ['worker', 'patch', 'approvalrequests.tenantry.io'],
    ['api', 'list', 'secrets', SYSTEM],
    ['api', 'patch', 'tenants.tenantry.io'],
    ['api', 'delete', 'persistentvolumes'],
  ];
  for (const [who, ...what] of refused) expect(await stack.may(account(who), ...what), `${who} ${what}`).toBe(false);

  const worker = new Tenantry({ kubeconfig: await kubeconfigOf('tenantry-worker') }).session.kube.with({
    dryRun: true,
  });
  await worker.create(binding('stays-web', 'trial', 'admin', 'somebody'));
  for (const [namespace, role] of [
    [undefined, 'admin'],
    ['stays-web', 'cluster-admin'],
    ['kube-system', 'admin'],
  ])
    await expect(worker.create(binding(namespace, 'trial', role, 'somebody'))).rejects.toThrow('the worker may grant');

  const rules = [{ apiGroups: [''], resources: ['secrets'], verbs: ['get'] }];
  const kept = await stack.kube.get('ClusterRole', 'kept-extra');
  for (const write of [
    () => worker.create(clusterRole('tenantry:tenant:trial', {}, rules)),
    () => worker.replace({ ...kept, rules }),
    () => worker.patchMetadata(kept, { labels: { 'tenantry.io/aggregate-to-owner': 'true' } }),
  ])
    await expect(write()).rejects.toThrow('the worker may grant');
});

test("an administrator extends the worker's kinds by a label", async () => {
  const rules = [{ apiGroups: ['example.com'], resources: ['gadgets'], verbs: ['list', 'patch', 'delete'] }];
  await stack.put(clusterRole('gadgets', { labels: { 'tenantry.io/aggregate-to-worker': 'true' } }, rules));
  await eventually(() => stack.may(account('worker'), 'delete', 'gadgets.example.com')).toBe(true);
});

test('helm upgrade changes the issuer, and the rights with it', async () => {
  await release('upgrade', { credentials: { issuer: 'ServiceAccountToken' } });
  await runJob();
  expect((await stack.kube.get('Cluster', 'local')).spec.network).toEqual({ allowFrom: [] });
  expect(await stack.may(account('worker'), 'create', 'certificatesigningrequests.certificates.k8s.io')).toBe(false);
  await lifecycle('token');
  await eventually(() => stack.client.kubeconfig('stays')).toContain('token:');
  for (const name of Object.keys(pods))
    expect(readFileSync(join(stack.dir, `${name}.log`), 'utf8')).not.toMatch(/forbidden/i);
});

test('with tenantResources, the worker rolls out a class with a copy, a Role and a binding, and takes them away', async () => {
  await release('upgrade', { credentials: { issuer: 'ServiceAccountToken' }, tenantResources: true });
  await eventually(() => stack.may(account('worker'), 'watch', 'secrets')).toBe(true);
  const rbac = (kind, fields) => ({
    object: { apiVersion: 'rbac.authorization.k8s.io/v1', kind, metadata: { name: 'logs' }, ...fields },
  });
  const resources = [
    { copy: { kind: 'Secret', namespace: 'default', name: 'pull' } },
    rbac('Role', { rules: [{ apiGroups: [''], resources: ['pods/log'], verbs: ['get'] }] }),
    rbac('RoleBinding', { roleRef: { kind: 'Role', name: 'logs' }, subjects: [{ kind: 'Group', name: 'readers' }] }),
  ];
  await stack.put(sharedSecret('default', 'pull', '*', 'first'), tenantClass('stocked', { resources }));
  await stack.apply('stocked', { class: 'stocked' });
  const held = async () =>
    (await stack.kubectl(['get', 'secrets,roles,rolebindings', '-A', '-l', 'tenantry.io/resource', '-o', 'name']))
      .stdout;
  expect(await held()).toMatch(/^secret\/pull\nrole.*\/logs\nrolebinding.*\/logs\n$/);
  await stack.put(tenantClass('stocked', {}));
  await eventually(held).toBe('');
  expect(readFileSync(join(stack.dir, 'tenantry-worker.log'), 'utf8')).not.toMatch(/forbidden/i);
});

test('the worker calls a hook, deletes a tenant whose time is up, and holds it for an approver', async ({
  onTestFinished,
}) => {
  const receiver = await startReceiver(stack);
  onTestFinished(receiver.close);
  receiver.answers.set('keys', ({ act, reply }) => (act(), reply(200, { secretOutputs: { password: 'issued' } })));
  const lead = await accountOf(stack, 'lead');
  await stack.put(receiver.hook('keys'), approvalPolicy('signed', [lead]));
  await stack.client.policies.wait('signed');
  const metadata = { labels: { keys: 'yes', signed: 'yes' } };
  await stack.apply('passing', {}, metadata);
  expect(await stack.passwordIn('passing-default', 'tenantry-hook-keys')).toBe('issued');
  await stack.put(manifest('passing', { expiresAt: '2020-01-01T00:00:00Z' }, metadata));
  await stack.reaches('passing', 'Terminating', /waiting for the approval of the request/);
  const [{ name }] = await lead.client.requests.list();
  await lead.client.requests.approve(name);
  await stack.gone('Tenant', 'passing');
  expect([...receiver.resources]).toEqual([]);
  expect(readFileSync(join(stack.dir, 'tenantry-worker.log'), 'utf8')).not.toMatch(/forbidden/i);
});

test('with controlPlanes, the worker hosts a control plane as far as its pods, and deletes it', async ({
  onTestFinished,
}) => {
  await release('upgrade', { credentials: { issuer: 'ServiceAccountToken' }, controlPlanes: true });
  await eventually(() => stack.may(account('worker'), 'watch', 'secrets')).toBe(true);
  const store = await startStore({ dir: join(stack.dir, 'store'), binDir: stack.servers.binDir, disposable: true });
  onTestFinished(() => store.server.stop());
  await stack.client.dataStores.wait(await stack.client.dataStores.add('main', store));
  await stack.client.apply(manifest('hosted', dedicated({ route: { hostname: 'hosted.example.com' } })));
  await stack.reaches('hosted', 'Provisioning', /waiting for the pods/);
  await stack.remove('hosted');
  expect(await hostedBy(stack, 'hosted')).toEqual([]);
  expect(readFileSync(join(stack.dir, 'tenantry-worker.log'), 'utf8')).not.toMatch(/forbidden/i);
});

test('helm uninstall leaves every tenant whole, and so does installing again', async () => {
  await stack.reaches('stays', 'Ready');
  const kubeconfig = await stack.kubeconfigOf('stays');
  const before = await stack.versionsOf('stays');
  expect(Object.keys(before)).toEqual(
    expect.arrayContaining([`ConfigMap/${SYSTEM}/stays.inventory`, `Secret/${SYSTEM}/stays.kubeconfig`]),
  );

  await helm('uninstall', 'tenantry');
  await stopPods();
  expect(await workloads('apps', 'deployments')).toEqual([]);
  expect(await stack.may(account('worker'), 'list', 'namespaces')).toBe(false);
  expect((await stack.kube.get('Namespace', SYSTEM)).status.phase).toBe('Active');
  expect(await stack.versionsOf('stays')).toEqual(before);
  expect(await stack.worksIn(kubeconfig, 'stays-web')).toBe(true);

  const { certFile, keyFile } = stack.servers.clientCa;
  await stack.kubectl(['create', 'secret', 'tls', 'ca', '-n', SYSTEM, '--cert', certFile, '--key', keyFile]);
  await release('install', { credentials: { issuer: 'ClientCA', clientCASecret: 'ca' } }, '--namespace', SYSTEM);
  await runJob();
  expect((await stack.kube.get('Cluster', 'local')).spec.credentials.issuer).toBe('ClientCA');
  expect(await stack.versionsOf('stays')).toEqual(before);
});
