import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { secretData } from '../../../src/platform/kube/secret-data.js';
import { createAuthority } from '../../../src/platform/pki/certificates.js';
import { holderOf } from '../../support/accounts.js';
import { eventually } from '../../support/eventually.js';
import { blockade, configMap, rule, tenantRole } from '../../support/objects.js';
import { grant, manifest, useStack } from '../../support/stack.js';

const stack = useStack({ clusters: 2 });
const SYSTEM = 'tenantry-system';
const ACME = {
  access: [grant('admin', 'devs'), grant('lister', 'listers')],
  quota: { hard: { pods: '5' } },
  selfService: { maxNamespaces: 2 },
  placement: { clusters: ['local', 'member-1'] },
  deletion: { protected: true },
};
let folder;

const faults = async (options) =>
  (await stack.client.doctor(options))
    .filter(({ state }) => state === 'fault')
    .map(({ check, message }) => `${check}: ${message}`);
const names = (patterns, options) =>
  eventually(() => faults(options)).toEqual(
    expect.arrayContaining(patterns.map((pattern) => expect.stringMatching(pattern))),
  );
const kubectl = async (...args) => expect(await stack.kubectl(args)).toMatchObject({ code: 0 });

beforeAll(async () => {
  mkdirSync((folder = join(stack.dir, 'store')));
  await Promise.all([
    stack.session.addMembers(),
    stack.client.backupStores.add('files', { spec: { folder } }),
    stack.put(tenantRole('lister', { rules: [rule('pods', 'list')] })),
  ]);
  await stack.apply('acme', ACME);
  await stack.client.claims('acme').wait(await stack.client.claims('acme').create('acme-extra'));
});

test('a sound installation passes every check, and a viewer is told which were not made', async () => {
  await eventually(() => stack.cli(['doctor'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^(✓ .*\n){10}- Audit store: .*\n✓ .*\n$/),
  });
  const { code, stdout } = await (await holderOf(stack, 'viewer', 'tenantry:viewer')).cli('doctor');
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/- CRDs: not checked[^]*✓ Workers[^]*- Issuer: not checked/),
  ]);
});

test('each thing that is broken is named, with a remedy', async () => {
  const { client, taskQueue } = await stack.client.session.queue();
  const retain = (days) =>
    client.workflowService.updateNamespace({
      namespace: 'tenantry',
      config: { workflowExecutionRetentionTtl: { seconds: days * 86_400 } },
    });
  const blockades = blockade('stuck-default', '', 'resourcequotas');
  const [refusal, refusalBinding] = blockade('x', 'certificates.k8s.io', 'certificatesigningrequests');
  refusal.spec.validations[0].expression = 'false';
  await stack.put(...blockades, refusal, refusalBinding);
  await eventually(() => faults()).toEqual([expect.stringMatching(/^Issuer: .*blocked by the test/)]);

  await stack.client.apply(manifest('stuck', { quota: { hard: { pods: '1' } } }));
  await stack.client.apply(manifest('leaving'));
  await kubectl(
    'patch',
    'crd',
    'hooks.tenantry.io',
    '--type=json',
    '-p',
    '[{"op":"replace","path":"/spec/versions/0/schema/openAPIV3Schema/description","value":"older"}]',
  );
  await kubectl('delete', 'validatingadmissionpolicybinding', 'isolation.tenantry.io');
  await kubectl(
    'patch',
    'validatingadmissionpolicy',
    'suspension.tenantry.io',
    '--type=merge',
    '-p',
    '{"spec":{"validations":[{"expression":"true"}]}}',
  );
  const narrowed = { spec: { matchResources: { objectSelector: { matchLabels: { no: 'such' } } } } };
  await kubectl(
    'patch',
    'validatingadmissionpolicybinding',
    'amounts.tenantry.io',
    '--type=merge',
    '-p',
    JSON.stringify(narrowed),
  );
  await retain(1);
  await client.schedule.getHandle(`${taskQueue}/sweep`).pause();
  const data = secretData({ 'ca.crt': createAuthority('old', 1).cert });
  await stack.kube.create({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'old-ca', namespace: SYSTEM }, data });
  rmSync(folder, { recursive: true });
  await stack.member(1).servers.stopServer('kube-apiserver');
  await names(
    [
      /^CRDs: .*hooks.tenantry.io is not as this version/,
      /^Policies: .*isolation.tenantry.io is missing/,
      /^Policies: .*suspension.tenantry.io is not as this version/,
      /^Policies: .*amounts.tenantry.io has fields that Tenantry didn't set/,
      /^Retention: .*only 1 day/,
      /^Schedules: .*sweep is paused/,
      /^Certificates: ca.crt in Secret\/tenantry-system\/old-ca expire/,
      /^Member clusters: member-1 /,
      /^Stores: the BackupStore files can't be used: .*no folder/,
      /^Tenants: stuck has been Degraded .*blocked by the test/,
    ],
    { stuckAfterSeconds: 1 },
  );
  const { code, stdout } = await stack.cli(['doctor']);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/✗ Schedules: .*\n {4}Run "temporal schedule toggle/)]);

  await Promise.all([
    stack.member(1).servers.startServer('kube-apiserver'),
    ...[...blockades, refusal, refusalBinding].map((one) => stack.kube.delete(one)),
  ]);
  await kubectl('-n', SYSTEM, 'delete', 'secret', 'old-ca');
  await kubectl('delete', 'validatingadmissionpolicybinding', 'amounts.tenantry.io');
  await eventually(() => stack.client.install({ auditStore: 'files' })).toBeDefined();
  await names([/^Audit store: no export to files has finished/]);
  mkdirSync(folder);
  await client.schedule.getHandle(`${taskQueue}/sweep`).unpause();
  await Promise.all(['stuck', 'leaving'].map((name) => stack.reaches(name, 'Ready')));
  await eventually(() => faults()).toEqual([]);
});

test('with the worker gone, its webhook, its Schedule and a change that waits are named', async () => {
  await stack.worker.stop();
  const { client, taskQueue } = await stack.client.session.queue();
  await client.schedule.getHandle(`${taskQueue}/sweep`).delete();
  await stack.client.apply(manifest('stuck', { quota: { hard: { pods: '2' } } }));
  await names(
    [
      /^Workers: /,
      /^Webhook: the API server doesn't reach it/,
      /^Schedules: .* is missing/,
      /^Tenants: stuck has waited .* for a worker/,
    ],
    { stuckAfterSeconds: 1 },
  );
});

test('a worker whose polls get no answer fails its liveness probe, and passes it again once it works', async () => {
  // Its client connects first. The connection that polls is opened later, and is the one that hangs.
  const pairs = [];
  const proxy = createServer((socket) => {
    const upstream = connect(Number(stack.servers.temporalAddress.split(':')[1]), '127.0.0.1');
    pairs.push({ socket, upstream });
    for (const one of [socket, upstream]) one.on('error', () => {});
    socket.pipe(upstream).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const worker = await stack.session.startWorker(['--stalled-after', '3s'], {
    TEMPORAL_ADDRESS: `127.0.0.1:${proxy.address().port}`,
  });
  onTestFinished(async () => (await worker.stop(), void proxy.close()));
  const health = async () => (await fetch(`${worker.url}/healthz`)).status;
  await stack.reaches('stuck', 'Ready');
  expect(await health()).toBe(200);

  const frozen = pairs.slice(1);
  for (const { socket, upstream } of frozen) socket.unpipe(upstream).pause();
  const waiting = await Promise.all(
    Array.from({ length: 30 }, (_, index) =>
      stack.client.session
        .queue()
        .then(({ client, taskQueue }) =>
          client.workflow.start('checkStore', { taskQueue, workflowId: `waiting-${index}` }),
        ),
    ),
  );
  await eventually(health).toBe(503);
  expect(await (await fetch(`${worker.url}/metrics`)).text()).toContain('tenantry_worker_stalled 1');
  for (const { socket, upstream } of frozen) socket.pipe(upstream);
  await Promise.all(waiting.map((run) => run.result()));
  await eventually(health).toBe(200);
  expect(await stack.cli(['uninstall', '--yes'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Stop the workers first'),
  });
});

test('uninstall says what goes, destroys nothing, and a new installation takes the tenants back', async () => {
  const clusters = [stack, stack.member(1)];
  for (const one of clusters) await one.kube.create(configMap('acme-default', 'precious'));
  await stack.kube.create(configMap('acme-extra', 'precious'));
  await stack.kube.create(configMap('leaving-default', 'precious'));
  await kubectl('delete', 'tenant', 'leaving', '--wait=false');
  const kubeconfig = await stack.kubeconfigOf('acme');
  const uids = async () =>
    Object.entries(await stack.objectsOf('acme')).flatMap(([key, { metadata }]) =>
      key.startsWith('Tenant/') ? [] : [key + metadata.uid + metadata.deletionTimestamp],
    );
  const before = await uids();

  expect(await stack.cli(['uninstall'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(
      /These deletions stop where they are: leaving[^]*These guards go with it[^]*Nothing was done/,
    ),
  });
  expect(await stack.cli(['uninstall', '--yes'], { env: { TEMPORAL_ADDRESS: '127.0.0.1:1' } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--without-temporal'),
  });
  const { code, stderr } = await stack.cli(['uninstall', '--yes']);
  expect([code, stderr]).toEqual([0, expect.not.stringContaining('warning')]);
  for (const one of clusters) {
    for (const kind of [
      'CustomResourceDefinition',
      'ValidatingAdmissionPolicy',
      'ValidatingAdmissionPolicyBinding',
      'ValidatingWebhookConfiguration',
    ])
      expect(await one.kube.list(kind)).toEqual([]);
    expect(await one.may('listers', 'list', 'pods', 'acme-default')).toBe(true);
  }
  expect(await uids()).toEqual(before);
  expect(await stack.worksIn(kubeconfig, 'acme-extra')).toBe(true);

  await stack.client.install();
  await stack.session.startWorker(['--webhook-listen', '127.0.0.1:0']);
  await Promise.all([stack.session.addMembers(), stack.put(tenantRole('lister', { rules: [rule('pods', 'list')] }))]);
  await stack.apply('acme', ACME);
  for (const [one, namespace] of [
    [stack, 'acme-default'],
    [stack, 'acme-extra'],
    [stack, 'leaving-default'],
    [stack.member(1), 'acme-default'],
  ]) {
    expect((await one.kube.get('Namespace', namespace)).status.phase).toBe('Active');
    expect(await one.kube.get('ConfigMap', 'precious', namespace)).toBeDefined();
  }
});
