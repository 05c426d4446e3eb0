import { describe, expect, test } from 'vitest';
import { eventually } from '../../support/eventually.js';
import { recordHistory, recordRun } from '../../support/histories.js';
import { blockade, configMap } from '../../support/objects.js';
import { grant, manifest, namespaces, useStack } from '../../support/stack.js';

const stack = useStack();

const SPEC = {
  access: [grant('admin', 'team')],
  quota: { hard: { configmaps: 10 } },
  limits: [{ type: 'Container', max: { cpu: '1' } }],
};
const merge = (target, patch) => ['patch', ...target.split(' '), '--type=merge', '-p', JSON.stringify(patch)];
const intruder = { subjects: [{ kind: 'Group', name: 'intruders' }] };
const differences = async (name, spec = SPEC) =>
  (await stack.client.plan(manifest(name, spec))).steps.flatMap(({ changes }) => changes);
const operations = async (name) => (await stack.history(name)).map(({ operation }) => operation);

describe.concurrent('drift', () => {
  test.each([
    ['subjects', 'RoleBinding/NAME-default/tenantry:admin', merge('rolebinding tenantry:admin', intruder)],
    [
      'unlabelled',
      'RoleBinding/NAME-default/tenantry:admin',
      merge('rolebinding tenantry:admin', { ...intruder, metadata: { labels: null, annotations: null } }),
    ],
    [
      'quota',
      'ResourceQuota/NAME-default/tenantry',
      merge('quota tenantry', { spec: { hard: { configmaps: '99', pods: '1' } } }),
    ],
    ['limits', 'LimitRange/NAME-default/tenantry', ['delete', 'limitrange', 'tenantry']],
    [
      'isolation',
      'NetworkPolicy/NAME-default/tenantry-isolation',
      merge('networkpolicy tenantry-isolation', { spec: { ingress: [{}] } }),
    ],
    [
      'security',
      'Namespace/NAME-default',
      ['label', 'namespace', 'NAME-default', 'pod-security.kubernetes.io/enforce-'],
    ],
    ['namespace', 'Namespace/NAME-default', ['delete', 'namespace', 'NAME-default', '--wait=false']],
    [
      'role',
      'ClusterRole/tenantry:tenant:NAME',
      merge('clusterrole tenantry:tenant:NAME', { rules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }] }),
    ],
    [
      'secret',
      'Secret/tenantry-system/NAME.kubeconfig',
      ['delete', 'secret', 'NAME.kubeconfig', '-n', 'tenantry-system'],
    ],
  ])('is repaired unasked, and the repair shows in history: %s', async (name, object, command) => {
    const named = (text) => text.replaceAll('NAME', name);
    await stack.apply(name, SPEC);
    expect(await stack.kubectl(['-n', `${name}-default`, ...command.map(named)])).toMatchObject({ code: 0 });
    const repairs = async () =>
      (await stack.history(name)).filter(({ operation, outcome }) => operation === 'repair' && outcome === 'succeeded');
    await eventually(async () =>
      (await repairs()).flatMap(({ steps }) => steps.flatMap(({ changes }) => changes.map((change) => change.object))),
    ).toContain(named(object));
    expect((await repairs())[0].actor.source).toBe('system');
    await eventually(() => differences(name)).toEqual([]);
    if (name === 'namespace') await recordHistory(stack, name, 'repair');
  });

  test('a policy from the spec that a member replaces, labels and all, is put back', async () => {
    const spec = { network: { policies: [{ name: 'deny', spec: { policyTypes: ['Egress'] } }] } };
    await stack.apply('swapped', spec);
    const live = await stack.kube.get('NetworkPolicy', 'deny', 'swapped-default');
    await stack.kube.replace({
      ...live,
      metadata: { name: 'deny', namespace: 'swapped-default' },
      spec: { podSelector: {}, egress: [{}] },
    });
    await eventually(async () => (await stack.kube.get('NetworkPolicy', 'deny', 'swapped-default')).spec).toEqual(
      live.spec,
    );
  });

  test('a fight with another controller backs off, is reported, and ends when the other does', async () => {
    await stack.apply('fought', SPEC);
    const reason = async () => (await stack.client.get('fought')).status.conditions[0].reason;
    await eventually(async () => {
      const live = await stack.kube.get('RoleBinding', 'tenantry:admin', 'fought-default');
      if (live.subjects?.[0].name === 'team') await stack.kube.replace({ ...live, ...intruder }).catch(() => {});
      return reason();
    }).toBe('Contested');
    await stack.reaches('fought', 'Degraded', /keeps changing RoleBinding\/fought-default\/tenantry:admin/);
    await stack.reaches('fought', 'Ready');
    const repairs = (await stack.settledHistory('fought')).filter(({ operation }) => operation === 'repair');
    const pauses = repairs
      .slice(1)
      .map(({ startedAt }, index) => Date.parse(startedAt) - Date.parse(repairs[index].startedAt));
    expect(pauses[4]).toBeGreaterThanOrEqual(5000);
    expect(await differences('fought')).toEqual([]);
    await recordHistory(stack, 'fought', 'fight');
  });

  test('a tenant that keeps failing holds up no other, and its access is still repaired', async () => {
    await stack.put(...blockade('failing-default', '', 'limitranges'));
    await stack.apply('failing', { access: SPEC.access });
    await eventually(() =>
      stack.kube
        .with({ dryRun: true })
        .create({ ...configMap('failing-default', 'probe'), kind: 'LimitRange', data: undefined })
        .catch(({ status }) => status),
    ).toBe(422);
    await stack.client.apply(manifest('failing', SPEC));
    await stack.reaches('failing', 'Degraded');
    await stack.apply('bystander', SPEC);
    await stack.kubectl(['-n', 'failing-default', ...merge('rolebinding tenantry:admin', intruder)]);
    await eventually(() => stack.may('intruders', 'get', 'pods', 'failing-default')).toBe(false);
    await stack.reaches('failing', 'Degraded');
    await recordHistory(stack, 'failing', 'retrying');
  });

  test('a tenant that lost a namespace to another gets it once that one lets go', async () => {
    await stack.apply('giver', { namespaces: namespaces('giver-a', 'gift') });
    await stack.put(manifest('taker', { namespaces: [{ name: 'gift', adopt: true }] }));
    await stack.reaches('taker', 'Failed');
    const revoking = await stack.client.apply(
      manifest('taker', { namespaces: [{ name: 'gift', adopt: true }], access: [] }),
    );
    expect(revoking.action, 'a standing conflict holds back no revocation').toBe('configured');
    await stack.apply('giver', { namespaces: namespaces('giver-a') });
    await stack.reaches('taker', 'Ready');
    await stack.settledHistory('taker');
    await recordHistory(stack, 'taker', 'conflict');
  });
});

test("pause stops repair until unpause; Kubernetes' own writes, and the sweep, start nothing for a healthy tenant", async () => {
  await Promise.all([stack.apply('paused', SPEC), stack.apply('healthy', SPEC)]);
  await stack.put(configMap('healthy-default', 'counted'));
  expect(await stack.cli(['pause', 'paused'])).toMatchObject({ code: 0, stdout: 'tenant/paused paused\n' });
  expect((await stack.client.get('paused')).status).toMatchObject({
    paused: true,
    conditions: [{ type: 'Ready', status: 'True' }, { type: 'Paused' }],
  });
  await stack.kubectl(['-n', 'paused-default', 'delete', 'rolebinding', 'tenantry:admin']);
  await eventually(
    async () => (await stack.kube.get('ResourceQuota', 'tenantry', 'healthy-default')).status.used.configmaps,
  ).toBe('2');
  await stack.idle('healthy');
  const { client, taskQueue } = await stack.client.session.queue();
  const state = async () => [
    await stack.versionsOf('healthy'),
    (await client.workflow.getHandle(`${taskQueue}/tenant/healthy`).describe()).runId,
  ];
  const before = await state();

  await stack.sweep();
  await recordRun(stack, 'sweep-test', 'sweep');
  await stack.verify('paused');
  expect(await state()).toEqual(before);
  expect(await operations('healthy')).toEqual(['create']);
  expect(await differences('paused')).toMatchObject([
    { action: 'created', object: 'RoleBinding/paused-default/tenantry:admin' },
  ]);

  await stack.client.wait(await stack.client.unpause('paused'));
  expect(await differences('paused')).toEqual([]);
  expect((await stack.client.get('paused')).status.paused).toBeUndefined();
  expect((await stack.settledHistory('paused')).map(({ operation, actor }) => `${operation} ${actor.name}`)).toEqual(
    ['create', 'pause', 'unpause'].map((kind) => `${kind} dev-admin`),
  );
  await recordHistory(stack, 'paused', 'pause');
});
