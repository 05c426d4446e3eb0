import { describe, expect, test } from 'vitest';
import { eventually } from '../support/eventually.js';
import { recordHistory } from '../support/histories.js';
import { binding, blockade, configMap, invalidLimit, namespace } from '../support/objects.js';
import { grant, manifest, namespaces, useStack } from '../support/stack.js';

const stack = useStack();

const gateway = {
  podSelector: { matchLabels: { app: 'web' }, matchExpressions: [] },
  ingress: [
    {
      from: [
        { namespaceSelector: { matchLabels: { role: 'gateway' } } },
        { ipBlock: { cidr: '10.0.0.0/8', except: ['10.1.0.0/16'] } },
      ],
      ports: [{ port: 8080 }],
    },
  ],
};
const everything = (name) => ({
  namespaces: [
    { name: `${name}-a`, labels: { tier: 'web' }, annotations: { note: 'x' } },
    { name: `${name}-b` },
    { name: `${name}-c` },
  ],
  access: [grant('admin', `${name}-devs`), { ...grant('view', `${name}-support`), namespaces: [`${name}-a`] }],
  quota: { hard: { pods: 10, 'requests.cpu': '1', 'requests.memory': '1.5Gi', 'count/jobs.batch': '1e3' } },
  limits: [{ type: 'Container', default: { cpu: '0.5' }, max: { memory: '1024Mi' } }],
  network: { policies: [{ name: 'from-gateway', namespace: `${name}-a`, labels: { why: 'ingress' }, spec: gateway }] },
  podSecurity: 'restricted',
});
const pod = (namespace, name, spec = {}) =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace },
    spec: { containers: [{ name: 'c', image: 'none' }], ...spec },
  });

describe.concurrent('create and update', () => {
  test("a network policy's from and a limit's default arrive intact, and shares add up to the total", async () => {
    const tenant = await stack.apply('whole', everything('whole'));
    expect(tenant.metadata.finalizers).toEqual(['tenantry.io/tenant']);
    expect(tenant.status).toMatchObject({
      phase: 'Ready',
      observedGeneration: 1,
      clusters: [{ name: 'local', state: 'Succeeded' }],
    });
    const objects = await stack.objectsOf('whole');
    expect(objects['Namespace/whole-a'].metadata).toMatchObject({
      labels: { tier: 'web', 'pod-security.kubernetes.io/enforce': 'restricted' },
      annotations: { note: 'x' },
    });
    expect(objects['Namespace/whole-a'].metadata.ownerReferences).toBeUndefined();
    expect(objects['NetworkPolicy/whole-a/from-gateway'].spec.ingress[0].from).toEqual(gateway.ingress[0].from);
    expect(objects['NetworkPolicy/whole-b/from-gateway']).toBeUndefined();
    expect(objects['LimitRange/whole-b/tenantry'].spec.limits[0].default).toEqual({ cpu: '500m', memory: '1Gi' });
    expect(['a', 'b', 'c'].map((end) => objects[`ResourceQuota/whole-${end}/tenantry`].status.hard)).toEqual([
      { pods: '4', 'requests.cpu': '334m', 'requests.memory': '512Mi', 'count/jobs.batch': '334' },
      { pods: '3', 'requests.cpu': '333m', 'requests.memory': '512Mi', 'count/jobs.batch': '333' },
      { pods: '3', 'requests.cpu': '333m', 'requests.memory': '512Mi', 'count/jobs.batch': '333' },
    ]);
    expect((await stack.kubectl(['describe', 'tenant', 'whole'])).stdout).toMatch(/Normal\s+Created/);
  });

  test('Ready means guarded: quota and pod security refuse at once', async () => {
    await stack.apply('guarded', { quota: { hard: { secrets: '0' } } });
    const kubeconfig = await stack.kubeconfigOf('guarded');
    expect((await stack.kubectl(['create', 'secret', 'generic', 'x'], { kubeconfig })).stderr).toContain(
      'exceeded quota',
    );
    await eventually(
      async () =>
        (
          await stack.kubectl(['create', '-f', '-'], {
            kubeconfig,
            input: pod('guarded-default', 'p', { hostPID: true }),
          })
        ).stderr,
    ).toContain('violates PodSecurity "baseline');
  });

  test('L11: a subject has no apiGroup, and a second pass writes nothing', async () => {
    const spec = {
      ...everything('rest'),
      access: [
        grant('edit', 'g', 'g'),
        { role: 'view', subjects: [{ kind: 'ServiceAccount', namespace: 'ci', name: 'bot' }] },
      ],
    };
    await stack.apply('rest', spec);
    await eventually(async () =>
      Object.keys((await stack.kube.get('ResourceQuota', 'tenantry', 'rest-c')).status.used),
    ).toHaveLength(4);
    await stack.idle('rest');
    const before = await stack.versionsOf('rest');
    expect((await stack.client.apply(manifest('rest', spec))).action).toBe('unchanged');
    await stack.verify('rest');
    expect(await stack.versionsOf('rest')).toEqual(before);
    expect((await stack.history('rest')).map(({ operation }) => operation)).toEqual(['create']);
    expect((await stack.client.plan(manifest('rest', spec))).steps.flatMap(({ changes }) => changes)).toEqual([]);
  });

  test('L8: renaming a group and narrowing a role deny the old and allow the new', async () => {
    await stack.apply('roles', { access: [grant('admin', 'old'), grant('edit', 'team')] });
    await eventually(() => stack.may('team', 'create', 'pods', 'roles-default')).toBe(true);
    await stack.apply('roles', { access: [grant('admin', 'new'), grant('view', 'team')] });
    await eventually(() => stack.may('new', 'create', 'pods', 'roles-default')).toBe(true);
    await eventually(() => stack.may('team', 'get', 'pods', 'roles-default')).toBe(true);
    expect(await stack.may('old', 'get', 'pods', 'roles-default')).toBe(false);
    expect(await stack.may('old', 'get', 'tenants.tenantry.io', undefined, 'roles')).toBe(false);
    expect(await stack.may('team', 'create', 'pods', 'roles-default')).toBe(false);
  });

  test("a member can't block a revocation with the opt-out, a finalizer or by removing our labels", async () => {
    await stack.apply('stubborn', {
      access: [grant('admin', 'stubborn-admins'), grant('edit', 'stubborn-editors', 'stubborn-stays')],
    });
    const metadata = {
      labels: null,
      annotations: { 'tenantry.io/managed-keys': null, 'rbac.authorization.kubernetes.io/autoupdate': 'false' },
      finalizers: ['example.com/mine'],
    };
    await stack.kubectl([
      'patch',
      'rolebinding',
      'tenantry:admin',
      'tenantry:edit',
      '-n',
      'stubborn-default',
      '--type=merge',
      '-p',
      JSON.stringify({ metadata }),
    ]);
    await stack.apply('stubborn', { access: [grant('edit', 'stubborn-stays')] });
    await eventually(() => stack.may('stubborn-admins', 'get', 'pods', 'stubborn-default')).toBe(false);
    await eventually(() => stack.may('stubborn-editors', 'get', 'pods', 'stubborn-default')).toBe(false);
    expect(await stack.may('stubborn-stays', 'get', 'pods', 'stubborn-default')).toBe(true);
    expect((await stack.kube.get('RoleBinding', 'tenantry:admin', 'stubborn-default')).metadata.finalizers).toEqual([
      'example.com/mine',
    ]);
  });

  test("L9: the last policy, limit and quota are pruned, and somebody else's policy stays", async () => {
    const spec = everything('pruned');
    await stack.apply('pruned', spec);
    const metadata = { name: 'theirs', namespace: 'pruned-a', labels: { 'tenantry.io/tenant': 'pruned' } };
    await stack.put({ apiVersion: 'networking.k8s.io/v1', kind: 'NetworkPolicy', metadata, spec: { podSelector: {} } });
    await stack.apply('pruned', { namespaces: spec.namespaces, network: { isolation: false } });
    expect(Object.keys(await stack.objectsOf('pruned')).filter((key) => /^(Network|Limit|Resource)/.test(key))).toEqual(
      ['NetworkPolicy/pruned-a/theirs'],
    );
    const clash = { namespaces: spec.namespaces, network: { policies: [{ name: 'theirs', spec: {} }] } };
    await expect(stack.apply('pruned', clash)).rejects.toThrow(
      'NetworkPolicy/pruned-a/theirs was made by someone else',
    );
  });

  test("L10: another tool's label stays, and one that leaves the spec goes", async () => {
    await stack.apply('labels', {
      namespaces: [{ name: 'labels-a', labels: { ours: '1', kept: '1' }, annotations: { 'example.com/ours': 'x' } }],
    });
    await stack.kubectl(['label', 'namespace', 'labels-a', 'theirs=1']);
    await stack.apply('labels', { namespaces: [{ name: 'labels-a', labels: { kept: '2' } }] });
    const { labels, annotations } = (await stack.kube.get('Namespace', 'labels-a')).metadata;
    expect([labels.theirs, labels.kept, labels.ours, annotations['example.com/ours']]).toEqual([
      '1',
      '2',
      undefined,
      undefined,
    ]);
  });

  test('an existing namespace is taken only with adopt, and keeps its contents', async () => {
    await stack.put(namespace('legacy'), configMap('legacy', 'data'));
    await expect(stack.apply('adopter', { namespaces: namespaces('legacy') })).rejects.toThrow(
      'spec.namespaces[0].name: namespace "legacy" already exists',
    );
    expect(await stack.kube.get('Tenant', 'adopter')).toBeUndefined();
    await stack.apply('adopter', { namespaces: [{ name: 'legacy', adopt: true }] });
    expect(await stack.kube.get('ConfigMap', 'data', 'legacy')).toBeDefined();
    await expect(stack.apply('thief', { namespaces: [{ name: 'legacy', adopt: true }] })).rejects.toThrow(
      'belongs to the tenant "adopter"',
    );
  });

  test('a dropped namespace is released: all access goes, contents and isolation stay, and it can come back', async () => {
    const spec = (...names) => ({
      namespaces: namespaces(...names),
      access: [grant('admin', 'dropper')],
      quota: { hard: { pods: 10 } },
    });
    await stack.apply('drop', spec('drop-a', 'drop-b'));
    await stack.put(
      configMap('drop-b', 'data'),
      binding('drop-b', 'homemade', 'edit', 'friends', { finalizers: ['example.com/mine'] }),
    );
    const tenant = await stack.apply('drop', spec('drop-a'));

    expect(tenant.status.releasedNamespaces).toEqual(['drop-b']);
    for (const group of ['dropper', 'friends'])
      await eventually(() => stack.may(group, 'get', 'pods', 'drop-b')).toBe(false);
    expect(await stack.may('dropper', 'get', 'namespaces', 'drop-b', 'drop-b')).toBe(false);
    expect(await stack.kube.get('ConfigMap', 'data', 'drop-b')).toBeDefined();
    expect(await stack.kube.get('NetworkPolicy', 'tenantry-isolation', 'drop-b')).toBeDefined();
    expect(JSON.stringify((await stack.kube.get('NetworkPolicy', 'tenantry-isolation', 'drop-a')).spec)).not.toContain(
      'drop-b',
    );
    expect((await stack.kube.get('ResourceQuota', 'tenantry', 'drop-a')).status.hard).toEqual({ pods: '10' });
    const [saved] = await stack.kube.list('ConfigMap', { labelSelector: 'tenantry.io/saved-from=drop' });
    expect(JSON.parse(saved.data['binding.json'])).toMatchObject({
      kind: 'RoleBinding',
      metadata: { name: 'homemade' },
      subjects: [{ name: 'friends' }],
    });

    expect((await stack.apply('drop', spec('drop-a', 'drop-b'))).status.releasedNamespaces).toBeUndefined();
    await eventually(() => stack.may('dropper', 'get', 'pods', 'drop-b')).toBe(true);
  });

  test('plan predicts exactly what apply then does, and writes nothing', async () => {
    const first = everything('planned');
    const second = {
      ...first,
      namespaces: [{ name: 'planned-a' }, ...namespaces('planned-c', 'planned-d')],
      access: [grant('admin', 'others'), grant('owner', 'boss')],
      limits: [],
      network: {},
    };
    const comparable = (steps) =>
      Object.fromEntries(
        steps
          .filter(({ step }) =>
            /^(?!ensureFinalizer|reportStatus|checkDeletion|awaitDeletion|releaseFinalizer)/.test(step),
          )
          .map(({ step, changes, unchanged }) => [
            step,
            [unchanged, ...changes.map((change) => JSON.stringify(change)).sort()],
          ]),
      );
    for (const spec of [first, second, first]) {
      const before = await stack.objectsOf('planned');
      const plan = await stack.client.plan(manifest('planned', spec));
      expect(Object.keys(await stack.objectsOf('planned'))).toEqual(Object.keys(before));
      await stack.apply('planned', spec);
      await stack.idle('planned');
      expect(comparable((await stack.history('planned')).at(-1).steps)).toEqual(comparable(plan.steps));

      // And by the cluster's own account. Kubernetes itself writes to quotas.
      const after = await stack.objectsOf('planned');
      const written = Object.keys({ ...before, ...after }).filter(
        (key) => before[key]?.metadata.resourceVersion !== after[key]?.metadata.resourceVersion,
      );
      const predicted = new Set(plan.steps.flatMap(({ changes }) => changes.map(({ object }) => object)));
      const telling = (key) => !/^(Tenant|ResourceQuota)/.test(key);
      expect(written.filter(telling).sort()).toEqual([...predicted].filter(telling).sort());
    }
    const plan = await stack.client.planDeletion('planned');
    await stack.remove('planned');
    await stack.idle('planned');
    expect(comparable((await stack.history('planned')).slice(-2).flatMap(({ steps }) => steps))).toEqual(
      comparable(plan.steps),
    );
  });

  test('a failing guard grants nothing and is named, revocations pass it, and a newer request interrupts it', async () => {
    await stack.apply('stuck', { access: [grant('admin', 'stuck-old')] });
    await stack.put(...blockade('stuck-default', '', 'limitranges'));
    const probe = { apiVersion: 'v1', kind: 'LimitRange', metadata: { name: 'probe', namespace: 'stuck-default' } };
    await eventually(() =>
      stack.kube
        .with({ dryRun: true })
        .create(probe)
        .catch((error) => error.message),
    ).toEqual(expect.stringContaining('blocked by the test'));

    await stack.client.apply(
      manifest('stuck', { access: [grant('admin', 'stuck-new')], limits: [{ type: 'Container', max: { cpu: 1 } }] }),
    );
    await stack.reaches(
      'stuck',
      'Degraded',
      /retrying ensureLimits: LimitRange\/stuck-default\/tenantry: .*blocked by the test/,
    );
    expect([
      await stack.may('stuck-old', 'get', 'pods', 'stuck-default'),
      await stack.may('stuck-new', 'get', 'pods', 'stuck-default'),
    ]).toEqual([false, false]);
    await eventually(async () => (await stack.history('stuck')).at(-1).steps.at(-1).attempts).toBeGreaterThan(2);

    await stack.apply('stuck', { access: [grant('admin', 'stuck-new')] });
    const [, cut, fixed] = await stack.settledHistory('stuck');
    expect(cut).toMatchObject({ generation: 2, outcome: 'interrupted' });
    expect(cut.steps.at(-1)).toMatchObject({
      step: 'ensureLimits',
      failures: [expect.stringContaining('blocked by the test')],
    });
    expect(fixed).toMatchObject({ generation: 3, outcome: 'succeeded' });
  });

  test('what only the API server can find invalid fails for good, until the spec changes', async () => {
    const limits = [invalidLimit];
    await expect(stack.apply('terminal', { limits })).rejects.toThrow(
      /failed: LimitRange\/terminal-default\/tenantry: .*extended resource/,
    );
    expect(await stack.kube.list('RoleBinding', { namespace: 'terminal-default' })).toEqual([]);
    await stack.idle('terminal');
    await recordHistory(stack, 'terminal', 'invalid');
    expect((await stack.apply('terminal')).status.phase).toBe('Ready');
  });

  test('kubectl does the same job, and takes turns with the CLI', async () => {
    await stack.apply('turns', { access: [grant('edit', 'turns-a')], quota: { hard: { pods: 1 } } });
    await stack.put(manifest('turns', { access: [grant('edit', 'turns-b')] }));
    expect(await stack.kubectl(['wait', 'tenant/turns', '--for=condition=Ready', '--timeout=90s'])).toMatchObject({
      code: 0,
    });
    expect(await stack.kube.get('ResourceQuota', 'tenantry', 'turns-default')).toBeUndefined();
    expect((await stack.kubectl(['get', 'tenant', 'turns'])).stdout).toMatch(/PHASE.*\nturns\s+Ready\s+1/);
    expect(await stack.kubectl(['delete', 'tenant', 'turns'])).toMatchObject({ code: 0 });
    expect(await stack.objectsOf('turns')).toEqual({});
    await stack.idle('turns');
    expect((await stack.history('turns')).map(({ operation, actor }) => [operation, actor.name, actor.source])).toEqual(
      [
        ['create', 'dev-admin', 'authenticated'],
        ['update', 'dev-admin', 'authenticated'],
        ['finalize', 'dev-admin', 'authenticated'],
        ['delete', 'dev-admin', 'authenticated'],
      ],
    );
  });
});

test('the Cluster lists namespaces that isolation lets in, and a change reaches existing tenants', async () => {
  await stack.apply('listed');
  await stack.client.install({ allowFrom: ['monitoring'] });
  const peers = async () =>
    (await stack.kube.get('NetworkPolicy', 'tenantry-isolation', 'listed-default')).spec.ingress[0].from;
  await eventually(peers).toContainEqual({
    namespaceSelector: {
      matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator: 'In', values: ['monitoring'] }],
    },
  });
});
