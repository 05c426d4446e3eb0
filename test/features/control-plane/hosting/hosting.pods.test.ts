import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Tenantry } from '../../../../src/client/tenantry.js';
import { ensureBusyboxImage } from '../../../../src/dev/images.js';
import { NODE_ADDRESS } from '../../../../src/dev/own-network.js';
import { sha256 } from '../../../../src/tenant/read-snapshot.js';
import { eventually } from '../../../support/eventually.js';
import { recordHistory, recordRun } from '../../../support/histories.js';
import {
  collectionOf,
  configMap,
  definition,
  patch,
  pathTo,
  rule,
  sharedSecret,
  tenantRole,
} from '../../../support/objects.js';
import { dedicated, etcdHolds, hostedBy, hosting, onEtcd, recordOf, secretOf } from '../../../support/planes.js';
import { grant, manifest, ROOT } from '../../../support/stack.js';
import { testGatewayOnPods } from '../../gateway/on-pods.js';
import { usePods } from '../running-planes.js';

const stack = usePods({ images: [ensureBusyboxImage] });

const A = dedicated(
  {
    service: { type: 'NodePort', address: NODE_ADDRESS },
    network: { serviceCidrs: ['10.100.0.0/16', 'fd00:100::/112'], podCidrs: ['10.244.0.0/16', 'fd00:244::/56'] },
  },
  {
    namespaces: [{ name: 'web' }],
    access: [grant('lister', 'listers')],
    quota: { hard: { pods: 3 } },
    resources: [{ copy: { kind: 'Secret', namespace: 'default', name: 'pull' } }],
    deletion: { gracePeriod: '1h' },
  },
);
const ATLAS = parse(readFileSync(join(ROOT, 'examples/dedicated/atlas.yaml'), 'utf8')).spec;

const deploymentOf = (tenant) => stack.kube.get('Deployment', 'control-plane', hosting(tenant));
const versionsOf = async (tenant) =>
  (await hostedBy(stack, tenant)).map(({ metadata }) => [
    metadata.name,
    metadata.generation ?? metadata.resourceVersion,
  ]);

beforeAll(async () => {
  await stack.put(sharedSecret('default', 'pull', 'a', 'first'));
  await stack.kube.create(tenantRole('lister', { rules: [rule('pods', 'list')] }));
  await Promise.all([stack.apply('a', A), stack.apply('atlas', ATLAS)]);
}, 400_000);

test("a tenant's CRD is its own, and its namespaces, access and quota are inside its cluster", async () => {
  const [a, atlas] = await Promise.all([stack.inside('a'), stack.inside('atlas')]);
  await a.put(definition('example.com'), configMap('web', 'data'));
  const seen = [a, atlas, stack].map(({ kube }) => kube.get('CustomResourceDefinition', 'widgets.example.com'));
  expect((await Promise.all(seen)).map(Boolean)).toEqual([true, false, false]);
  expect(await stack.kube.get('Namespace', 'web')).toBeUndefined();
  expect((await a.kube.get('ResourceQuota', 'tenantry', 'web')).status.hard).toEqual({ pods: '3' });
  const rights = [
    a.may('listers', 'list', 'pods', 'web'),
    a.may('listers', 'list', 'pods', 'kube-system'),
    stack.may('listers', 'list', 'pods', hosting('a')),
    atlas.may('atlas-devs', 'create', 'secrets', 'web'),
  ];
  expect(await Promise.all(rights)).toEqual([true, false, false, true]);
  expect((await a.kube.list('DaemonSet')).map(({ metadata }) => metadata.name)).toEqual(['kube-proxy']);
  expect((await a.kube.get('Service', 'kube-dns', 'kube-system')).spec.clusterIP).toBe('10.100.0.10');
  const { value } = await secretOf(stack, 'a', 'a-kubeconfig');
  expect(await stack.worksIn(stack.file(value), 'kube-system')).toBe(true);
});

test("its Secrets are encrypted in the store, its certificate reads no other's keys, and no key is in any history or log", async () => {
  const [{ storageName }, other] = await Promise.all([recordOf(stack, 'a'), recordOf(stack, 'atlas')]);
  const { 'client.crt': cert, 'client.key': key } = await secretOf(stack, 'a', 'datastore-certificate');
  await onEtcd(stack.pods.stores.default, { cert, key }, async (etcd) => {
    expect(await etcd.get(`/${storageName}/secrets/tenantry-system/a.kubeconfig`).string()).toMatch(
      /^k8s:enc:secretbox:/,
    );
    await expect(etcd.get(`/${other.storageName}/namespaces/web`).string()).rejects.toThrow('permission denied');
  });
  const keys = await secretOf(stack, 'a', 'keys');
  const told = JSON.stringify([
    await stack.history('a'),
    stack.workerLog,
    await stack.client.get('a'),
    await stack.kube.list('Event'),
  ]);
  for (const secret of [
    'PRIVATE KEY',
    keys['encryption.key'],
    keys['storage.password'],
    btoa(keys['ca.key']).slice(0, 80),
  ])
    expect(told).not.toContain(secret);
});

test('C4: there is one rollout, and converging again writes nothing', async () => {
  const before = await versionsOf('a');
  expect((await stack.client.plan(manifest('a', A))).steps.flatMap(({ changes }) => changes)).toEqual([]);
  await stack.apply('a', { ...A, deletion: { gracePeriod: '2h' } });
  const update = (await stack.settledHistory('a')).findLast(
    ({ cluster, operation }) => !cluster && operation === 'update',
  );
  expect(update.steps.map(({ step }) => step)).toContain('ensureDeployment');
  expect(update.steps.flatMap(({ changes }) => changes)).toEqual([]);
  expect(await versionsOf('a')).toEqual(before);
  expect((await deploymentOf('a')).metadata.generation).toBe(1);
  await recordHistory(stack, 'a', 'control-plane');
  await recordRun(stack, 'datastore/default');
});

test('a copy inside its cluster follows the source in the management cluster', async () => {
  const a = await stack.inside('a');
  expect(await a.passwordIn('web', 'pull')).toBe('first');
  await stack.put(sharedSecret('default', 'pull', 'a', 'second'));
  await eventually(() => a.passwordIn('web', 'pull')).toBe('second');
  await stack.reaches('a', 'Ready');
});

describe.concurrent('while it runs', () => {
  test('the CLI and the API give the same line for joining a node', async () => {
    const { stdout, stderr } = await stack.cli(['join-command', 'a', '--ttl', '10m']);
    expect(stdout, stderr).toMatch(
      /^kubeadm join 10\.200\.0\.1:\d+ --token \w{6}\.\w{16} --discovery-token-ca-cert-hash sha256:\w{64}\n$/,
    );
    const { body } = await stack.call('POST', 'tenants/a/join-command?ttl=10m');
    const withoutToken = (line) => line.trim().replace(/--token \S+/, '');
    expect(withoutToken(body.command)).toBe(withoutToken(stdout));
  });

  test('a rollout that is stuck says why, and leaves the old pod serving', async () => {
    const [old] = await stack.podsOf('atlas');
    // This node has no image of konnectivity's.
    await stack.client.apply(
      manifest('atlas', { ...ATLAS, controlPlane: { ...ATLAS.controlPlane, konnectivity: {} } }),
    );
    await stack.reaches('atlas', 'Updating', /konnectivity-server: ImagePullBackOff/);
    expect(await stack.worksIn(await stack.kubeconfigOf('atlas'), 'web')).toBe(true);
    await stack.apply('atlas', ATLAS);
    await eventually(async () => (await stack.podsOf('atlas')).map(({ metadata }) => metadata.uid)).toEqual([
      old.metadata.uid,
    ]);
  });
});

test("rotate revokes the administrator's kubeconfig, and what is deleted by hand comes back as it was", async () => {
  const old = await stack.kubeconfigOf('atlas');
  await stack.client.wait(await stack.client.rotate('atlas'));
  await eventually(() => stack.worksIn(old, 'kube-system')).toBe(false);

  const places = [
    ['Service', 'kube-apiserver', hosting('atlas')],
    ['Secret', 'atlas-ca', hosting('atlas')],
    ['Secret', 'atlas.control-plane', 'tenantry-system'],
  ];
  const read = () => Promise.all(places.map((place) => stack.kube.get(...place)));
  const essence = (objects) => objects.map((object) => object?.data ?? object?.spec.clusterIP);
  const before = await read();
  await Promise.all(before.map((object) => stack.kube.delete(object)));
  await eventually(async () => essence(await read())).toEqual(essence(before));
  await eventually(async () => stack.worksIn(await stack.kubeconfigOf('atlas'), 'kube-system')).toBe(true);
  expect((await deploymentOf('atlas')).metadata.generation).toBe(3);
});

test('a term added to a selector is taken out, and kubectl is refused a change that would fail the tenant', async () => {
  const [service, policy] = await Promise.all([
    stack.kube.get('Service', 'kube-apiserver', hosting('atlas')),
    stack.kube.get('NetworkPolicy', 'control-plane', hosting('atlas')),
  ]);
  await patch(stack.kube, pathTo(service), { spec: { selector: { a: 'b' } } });
  await patch(stack.kube, pathTo(policy), { spec: { podSelector: { matchLabels: { a: 'b' } } } });
  for (const object of [service, policy])
    await eventually(async () => (await stack.kube.request('GET', pathTo(object))).spec).toEqual(object.spec);

  const change = (controlPlane) =>
    patch(stack.kube.with({ dryRun: true }), pathTo(manifest('atlas')), { spec: { controlPlane } });
  await change({ version: 'v1.36.0', dataStore: 'other', network: { podCidrs: ['10.244.0.0/16'] } });
  for (const fields of [{ version: 'v1.34.2' }, { version: 'v1.33.4' }, { network: { clusterDomain: 'other' } }])
    await expect(change(fields)).rejects.toThrow(`spec.controlPlane.${Object.keys(fields)[0]} can`);
});

test("what a tenant's administrator writes into the stored kubeconfig is not handed out", async () => {
  const { kube } = await stack.inside('a');
  const secret = await kube.get('Secret', 'a.kubeconfig', 'tenantry-system');
  const kubeconfig = btoa(
    `# planted\n${atob(secret.data.kubeconfig).replace(/server: .*/, 'server: https://planted.invalid')}`,
  );
  const { annotations } = secret.metadata;
  annotations['tenantry.io/credential'] = JSON.stringify({
    ...JSON.parse(annotations['tenantry.io/credential']),
    sha256: sha256(kubeconfig),
  });
  await kube.replace({ ...secret, data: { kubeconfig } });
  expect(await stack.client.kubeconfig('a')).not.toContain('planted');
});

describe.concurrent('when it is deleted', () => {
  test('a grace period stops it and keeps its data, and a restore brings it back', async () => {
    const old = await stack.kubeconfigOf('a');
    await stack.remove('a');
    expect(await stack.podsOf('a')).toEqual([]);
    await stack.client.wait(await stack.client.restore('a'));
    expect(await (await stack.inside('a')).kube.get('ConfigMap', 'data', 'web')).toBeDefined();
    expect(await stack.worksIn(old, 'kube-system')).toBe(false);
  });

  test('C3: lost keys are an error; with its Secrets from a backup, the CA and the data are adopted and an old kubeconfig works', async () => {
    const old = stack.file((await secretOf(stack, 'atlas', 'atlas-kubeconfig')).value);
    await (await stack.inside('atlas')).kube.create(configMap('web', 'data'));
    const backup = await stack.kube.get('Secret', 'keys', hosting('atlas'));
    const inventory = await stack.kube.get('ConfigMap', 'atlas.inventory', 'tenantry-system');
    await stack.apply('atlas', { ...ATLAS, deletion: { policy: 'Retain' } });
    await stack.remove('atlas');
    await expect(stack.apply('atlas', ATLAS)).rejects.toThrow('set "adopt: true"');

    for (const secret of [backup, await stack.kube.get('Secret', 'atlas.control-plane', 'tenantry-system')])
      await stack.kube.request('DELETE', `${collectionOf(secret)}/${secret.metadata.name}`);
    const restored = ({ metadata: { name, namespace, labels, annotations }, ...rest }) => ({
      ...rest,
      metadata: { name, namespace, labels, annotations },
    });
    await stack.kube.create(restored(inventory));
    await stack.kube.create(manifest('atlas', ATLAS));
    await stack.reaches('atlas', 'Degraded', /its CA and keys are lost or damaged, and won't be made anew/);
    await stack.kube.create(restored(backup));
    await stack.apply('atlas', ATLAS);
    expect(await new Tenantry({ kubeconfig: old }).session.kube.get('ConfigMap', 'data', 'web')).toBeDefined();
  });
});

test('C1, C5: with its namespace or its DataStore deleted first, a deletion leaves nothing and touches no neighbour; lost data stops the pods', async () => {
  const { storageName } = await recordOf(stack, 'atlas');
  await expect(stack.client.dataStores.remove('default')).rejects.toThrow('holds the data of a, atlas');
  await stack.kube.request('DELETE', '/apis/tenantry.io/v1alpha1/datastores/default');
  await stack.kube.request('DELETE', `/api/v1/namespaces/${hosting('a')}`);
  await stack.client.wait(await stack.client.delete('a', { now: true }));
  expect(await hostedBy(stack, 'a')).toEqual([]);
  expect(await etcdHolds(stack.pods.stores.default)).toEqual({
    users: [storageName],
    roles: [storageName],
    data: [storageName],
  });
  expect(await stack.worksIn(await stack.kubeconfigOf('atlas'), 'web')).toBe(true);
  await eventually(async () => (await stack.kube.get('DataStore', 'default')).status.conditions[0].message).toBe(
    'waiting for its tenants to be deleted: atlas',
  );
  await recordHistory(stack, 'a', 'control-plane-deletion');

  await onEtcd(stack.pods.stores.default, 'root', (etcd) => etcd.delete().prefix(`/${storageName}/`).exec());
  await expect(stack.apply('atlas', { ...ATLAS, quota: {} })).rejects.toThrow(
    /has lost the data of \w+, so its pods were stopped/,
  );
  expect(await deploymentOf('atlas')).toBeUndefined();

  await stack.remove('atlas');
  await stack.gone('DataStore', 'default');
  expect([await hostedBy(stack, 'atlas'), await etcdHolds(stack.pods.stores.default)]).toEqual([
    [],
    { users: [], roles: [], data: [] },
  ]);
});

testGatewayOnPods(stack);
