import { generateKeyPairSync, X509Certificate } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import forge from 'node-forge';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createAuthority } from '../../../src/platform/pki/certificates.js';
import { eventually } from '../../support/eventually.js';
import { recordHistory } from '../../support/histories.js';
import { manifest, namespaces, useStack } from '../../support/stack.js';

const stack = useStack({ worker: ['--log-level', 'debug', '--sweep-every', '2s'] });
const issued = [];

async function fetchKubeconfig(tenant) {
  const text = await stack.client.kubeconfig(tenant);
  issued.push(text);
  return stack.file(text);
}

const credentialId = async (tenant) => (await stack.client.get(tenant)).status.credential?.id;

async function reconfigure(settings) {
  await stack.client.install(settings);
  const { uid, generation } = (await stack.kube.get('Cluster', 'local')).metadata;
  await eventually(async () =>
    (await stack.client.list()).every(
      ({ status }) => status.phase === 'Ready' && status.clusters[0].observedVersion === `${uid}/${generation}`,
    ),
  ).toBe(true);
}

function rsaAuthority() {
  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs1', format: 'pem' });
  const signer = forge.pki.privateKeyFromPem(key);
  const cert = forge.pki.createCertificate();
  Object.assign(cert, { publicKey: forge.pki.setRsaPublicKey(signer.n, signer.e), serialNumber: '01' });
  Object.assign(cert.validity, { notBefore: new Date(Date.now() - 3600e3), notAfter: new Date(Date.now() + 86_400e3) });
  cert.setSubject([{ name: 'commonName', value: 'rsa-ca' }]);
  cert.setIssuer(cert.subject.attributes);
  cert.setExtensions([
    { name: 'basicConstraints', cA: true },
    { name: 'keyUsage', keyCertSign: true },
  ]);
  cert.sign(signer, forge.md.sha256.create());
  return { cert: forge.pki.certificateToPem(cert), key };
}

const rsa = rsaAuthority();
const ecdsa = () => ({
  cert: readFileSync(stack.servers.clientCa.certFile, 'utf8'),
  key: readFileSync(stack.servers.clientCa.keyFile, 'utf8'),
});

beforeAll(async () => {
  appendFileSync(join(stack.dir, 'pki/client-ca.crt'), rsa.cert);
  await Promise.all([stack.apply('mine', { namespaces: namespaces('mine-a', 'mine-b') }), stack.apply('other')]);
});

test.each([
  ['CertificateSigningRequest', () => ({ issuer: 'CertificateSigningRequest' }), 'client-key-data'],
  ['ClientCA with ECDSA', () => ({ clientCA: ecdsa() }), 'client-key-data'],
  ['ServiceAccountToken', () => ({ issuer: 'ServiceAccountToken' }), 'token'],
  ['ClientCA with RSA', () => ({ clientCA: rsa }), 'client-key-data'],
])('%s: kubectl works in its namespaces only, and rotate revokes', async (title, settings, field) => {
  const earlier = await fetchKubeconfig('mine');
  await reconfigure(settings());
  const kubeconfig = await fetchKubeconfig('mine');
  expect(parse(issued.at(-1)).users[0].user).toHaveProperty(field);
  expect((await stack.client.get('mine')).status.credential.issuer).toBe(title.split(' ')[0]);
  const as = (...args) => stack.kubectl(args, { kubeconfig });

  await eventually(() => stack.worksIn(kubeconfig, 'mine-b')).toBe(true);
  const name = title.toLowerCase().replaceAll(' ', '-');
  expect(await as('create', 'configmap', name)).toMatchObject({ code: 0 });
  expect(await stack.kube.get('ConfigMap', name, 'mine-a')).toBeDefined();
  expect(await as('get', 'tenant/mine', 'namespace/mine-b')).toMatchObject({ code: 0 });
  const outside = [
    'get pods -n other-default',
    'get pods -n kube-system',
    'get secrets -n tenantry-system',
    'get pods -A',
    'get nodes',
    'get namespaces',
    'get tenant other',
    'create namespace more',
  ];
  for (const result of await Promise.all(outside.map((line) => as(...line.split(' ')))))
    expect(result.stderr).toContain('Forbidden');
  expect(await stack.worksIn(earlier, 'mine-a'), 'a change of issuer overlaps').toBe(true);

  await stack.client.wait(await stack.client.rotate('mine'));
  const rotated = await fetchKubeconfig('mine');
  await eventually(() => stack.worksIn(rotated, 'mine-a')).toBe(true);
  expect([await stack.worksIn(kubeconfig, 'mine-a'), await stack.worksIn(earlier, 'mine-a')]).toEqual([false, false]);
  const accounts = await stack.kube.list('ServiceAccount', { labelSelector: 'tenantry.io/tenant=mine' });
  expect(accounts).toHaveLength(field === 'token' ? 1 : 0);
  expect(await stack.kube.list('CertificateSigningRequest')).toEqual([]);
});

test('kubectl can ask for a rotation', async () => {
  const old = await fetchKubeconfig('other');
  await stack.kubectl(['annotate', 'tenant', 'other', 'tenantry.io/rotate=now']);
  await eventually(async () => (await stack.client.get('other')).status.observedRotation).toBe('now');
  await eventually(() => stack.worksIn(old, 'other-default')).toBe(false);
  expect((await stack.settledHistory('other')).at(-1)).toMatchObject({
    operation: 'rotate',
    actor: { name: 'dev-admin', source: 'authenticated' },
  });
});

test('a credential renews unprompted before it expires, and the one before it keeps its access', async () => {
  await reconfigure({ clientCA: ecdsa(), lifetime: '18s' });
  const { credential } = (await stack.client.get('mine')).status;
  const certificate = new X509Certificate(
    Buffer.from(parse(await stack.client.kubeconfig('mine')).users[0].user['client-certificate-data'], 'base64'),
  );
  expect(new Date(certificate.validTo).toISOString()).toBe(credential.expiresAt);
  expect((Date.parse(credential.expiresAt) - Date.parse(credential.renewAt)) / 1000).toBeCloseTo(6, -0.5);
  await eventually(() => credentialId('mine')).not.toBe(credential.id);
  const renewal = (await stack.settledHistory('mine')).find(({ operation }) => operation === 'renew');
  await recordHistory(stack, 'other', 'credentials');
  expect(renewal.actor.source).toBe('system');
  expect(Date.parse(renewal.startedAt)).toBeGreaterThanOrEqual(Date.parse(credential.renewAt));
  expect(await stack.may({ user: certificate.subject.slice('CN='.length) }, 'get', 'pods', 'mine-a')).toBe(true);
  await reconfigure({ issuer: 'CertificateSigningRequest', lifetime: '90d' });
});

test('a lost Secret is replaced by a new identity', async () => {
  const before = await credentialId('mine');
  await stack.kubectl(['delete', 'secret', 'mine.kubeconfig', '-n', 'tenantry-system']);
  await stack.apply('mine', { namespaces: namespaces('mine-a', 'mine-b') });
  await eventually(() => credentialId('mine')).not.toBe(before);
  expect(await stack.worksIn(await fetchKubeconfig('mine'), 'mine-a')).toBe(true);
});

test("the kubeconfig's server address can be set", async () => {
  await reconfigure({ server: 'https://kubernetes.example.com:6443' });
  expect(parse(await stack.client.kubeconfig('mine')).clusters[0].cluster.server).toBe(
    'https://kubernetes.example.com:6443',
  );
});

test('nobody can put another name on a request', async () => {
  const annotations = { 'tenantry.io/actor': 'alice', 'tenantry.io/request': 'apply/1/x' };
  await expect(stack.kube.create(manifest('forged', {}, { annotations }))).rejects.toThrow(
    'must be your own user name',
  );
  await expect(stack.kube.patchMetadata(await stack.client.get('mine'), { annotations })).rejects.toThrow(
    'must be your own user name',
  );
});

test('no key or token is in any history, log, Tenant, Event or annotation', async () => {
  const { client } = await stack.client.session.queue();
  const places = [
    stack.workerLog,
    (await stack.kubectl(['get', 'tenants,events,configmaps,rolebindings', '-A', '-o', 'json'])).stdout,
  ];
  places.push(JSON.stringify((await stack.kube.list('Secret')).map(({ metadata }) => metadata)));
  const { temporal } = await import('@temporalio/proto').then((module) => module.default);
  for await (const { history } of client.workflow.list({ query: 'WorkflowType = "tenant"' }).intoHistories()) {
    places.push(Buffer.from(temporal.api.history.v1.History.encode(history).finish()).toString('latin1'));
  }
  const all = places.join('\n');
  expect(all).toContain('a new kubeconfig from ServiceAccountToken');

  const users = issued.map((text) => parse(text).users[0].user);
  const pems = [
    rsa.key,
    ecdsa().key,
    ...users.flatMap((user) => (user.token ? [] : Buffer.from(user['client-key-data'], 'base64').toString())),
  ];
  const secrets = [
    ...users.map((user) => (user.token ?? user['client-key-data']).slice(-120, -80)),
    ...pems.map((pem) => pem.split('\n')[2]),
  ];
  const encoded = issued.map((text) => Buffer.from(text).toString('base64').slice(0, 60));
  for (const secret of [...secrets, ...encoded, 'PRIVATE KEY']) expect(all.includes(secret), secret).toBe(false);
});

test("install says what to use instead where an issuer doesn't work, and leaves the Cluster as it was", async () => {
  const before = await stack.kube.get('Cluster', 'local');
  await expect(stack.client.install({ clientCA: createAuthority('untrusted', 3600) })).rejects.toThrow(
    /doesn't accept the credential.*--client-ca-file/,
  );
  await stack.servers.stopServer('kube-controller-manager');
  await expect(stack.client.install()).rejects.toThrow(/hasn't signed it.*the issuer ServiceAccountToken/);
  expect(await stack.kube.get('Cluster', 'local')).toEqual(before);
});
