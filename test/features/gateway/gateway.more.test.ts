import { readFileSync } from 'node:fs';
import { KubeConfig, makeInformer } from '@kubernetes/client-node';
import fc from 'fast-check';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { createAuthority, issueCertificate } from '../../../src/platform/pki/certificates.js';
import { account } from '../../support/accounts.js';
import { eventually } from '../../support/eventually.js';
import { keyOf, userAt } from '../../support/gateway.js';
import { binding, configMap, send } from '../../support/objects.js';
import { namespaces, useStack } from '../../support/stack.js';
import { testClients } from './clients.js';
import { testMembers } from './members.js';

const stack = useStack();
/** Each through the gateway, with `direct` beside it. */
const users = {};
const context = { stack, users, gateway: undefined };
const ALL = ['acme-a', 'acme-a-b', 'acme-c', 'rival-a', 'default'];
const MAPS = '/api/v1/configmaps';

const access = (role, { subject }, only = undefined) => ({ role, subjects: [subject], namespaces: only });
const through = (made, url = context.gateway.url) => ({
  ...made,
  ...userAt(stack, made.kubeconfig, url),
  direct: userAt(stack, made.kubeconfig),
});
const listed = async (user, path) => (await user.send(path)).body.items.map(keyOf);
const seen = ({ events }) => events.filter(({ type }) => type === 'ADDED').map(({ object }) => keyOf(object));

beforeAll(async () => {
  context.gateway = await stack.session.startGateway();
  for (const name of ['olga', 'vera', 'ruth', 'nobody', 'wanda']) users[name] = through(await account(stack, name));
  await Promise.all([
    stack.apply('acme', {
      namespaces: namespaces('acme-a', 'acme-a-b', 'acme-c'),
      access: [access('owner', users.olga), access('view', users.vera, ['acme-c'])],
      selfService: { maxNamespaces: 5, allowedLabels: ['env'] },
      allowed: { storageClasses: ['fast'] },
    }),
    stack.apply('rival', { namespaces: namespaces('rival-a'), access: [access('owner', users.ruth)] }),
  ]);
  users.holder = through({ kubeconfig: await stack.kubeconfigOf('acme') });
  for (const namespace of ALL)
    for (const [name, labels] of Object.entries({ x: { app: 'web' }, y: { app: 'db', tier: '1' }, z: {} }))
      await stack.kube.create(configMap(namespace, name, { labels }));
  for (const name of ['fast', 'slow'])
    await send(stack.kube, {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name },
      provisioner: 'none',
    });
  for (const namespace of ALL)
    await eventually(() => stack.kube.get('ConfigMap', 'kube-root-ca.crt', namespace)).toBeDefined();
  await eventually(() => listed(users.holder, '/api/v1/namespaces')).toHaveLength(3);
});

describe('shows no more than the caller has', () => {
  const term = (...parts) =>
    fc.tuple(...parts.map((choices) => fc.constantFrom(...choices))).map((all) => all.join(''));
  const selector = (terms) => fc.array(terms, { maxLength: 2 }).map((all) => all.join());
  const labels = selector(
    fc.oneof(
      term(
        ['app', 'tier', 'tenantry.io/tenant', 'kubernetes.io/metadata.name'],
        ['=', '!='],
        ['web', '', 'rival', 'acme-c'],
      ),
      fc.constantFrom(
        'app',
        '!app',
        'app in (web,db)',
        'tenantry.io/tenant notin (acme)',
        'a in (',
        '&fieldSelector=',
        ' ',
      ),
    ),
  );
  const fields = selector(
    term(
      ['metadata.name', 'metadata.namespace'],
      ['=', '==', '!='],
      ['x', 'rival-a', 'acme-a', 'default', '', '\\', 'a\\,b', '../x'],
    ),
  );

  /** What the same user gets from the API server itself, one namespace at a time. */
  async function directly({ direct }, resource, query) {
    const { fieldSelector } = query;
    const answers = [];
    for (const name of ALL.toSorted((a, b) => (`${a}/` < `${b}/` ? -1 : 1))) {
      const path = resource === 'namespaces' ? '/api/v1/namespaces' : `/api/v1/namespaces/${name}/${resource}`;
      const only = resource === 'namespaces' && {
        fieldSelector: [`metadata.name=${name}`, fieldSelector].filter(Boolean).join(),
      };
      // The right is asked for without the selectors, which the API server would otherwise judge first.
      if ((await direct.send(resource === 'namespaces' ? `${path}/${name}/configmaps` : path)).status === 403) continue;
      const reader = resource === 'namespaces' ? userAt(stack, stack.servers.kubeconfig) : direct;
      answers.push(await reader.send(`${path}?${new URLSearchParams({ ...query, ...only })}`));
    }
    return answers.some(({ status }) => status === 400)
      ? 'refused'
      : answers.flatMap(({ body }) => body.items.map(keyOf));
  }

  async function paged(user, resource, query, limit) {
    const keys = [];
    for (let next = ''; ;) {
      const { status, body } = await user.send(
        `/api/v1/${resource}?${new URLSearchParams({ ...query, limit, continue: next })}`,
      );
      if (status !== 200) return status === 400 ? 'refused' : [];
      expect(body.items.length).toBeLessThanOrEqual(limit || Infinity);
      keys.push(...body.items.map(keyOf));
      if (!(next = body.metadata.continue)) return keys;
    }
  }

  test('any list, with any selectors and pages, is what direct requests as the same user give', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom('olga', 'vera', 'ruth', 'nobody', 'holder'),
        fc.constantFrom('configmaps', 'configmaps', 'secrets', 'namespaces'),
        fc.record({ labelSelector: labels, fieldSelector: fields }),
        fc.constantFrom(0, 1, 2, 5),
        async (name, resource, query, limit) => {
          const [got, wanted] = [
            await paged(users[name], resource, query, limit),
            await directly(users[name], resource, query),
          ];
          // Whoever has nothing may be told so, or that the selector is wrong.
          if (wanted.length === 0 && got === 'refused') return;
          expect(resource === 'namespaces' && got !== 'refused' ? got.toSorted() : got).toEqual(
            resource === 'namespaces' && wanted !== 'refused' ? wanted.toSorted() : wanted,
          );
        },
      ),
      { seed: 19, numRuns: 150 },
    ));

  test('no namespace means nothing, and never all', async () => {
    for (const path of ['/api/v1/namespaces', MAPS, '/apis/storage.k8s.io/v1/storageclasses'])
      expect(await listed(users.nobody, path)).toEqual([]);
    const watch = await users.nobody.watch(`${MAPS}?watch=1&timeoutSeconds=1`);
    await eventually(() => watch.ended).toBe(true);
    expect(watch.events).toEqual([]);
    expect((await users.olga.send('/api/v1/nodes')).status).toBe(403);
    expect((await users.vera.send('/api/v1/secrets')).status).toBe(403);
    expect((await users.olga.send(MAPS, { method: 'DELETE' })).status).toBe(403);
  });

  test("another's continue token reads nothing of theirs", async () => {
    const { metadata } = (await users.ruth.send(`${MAPS}?limit=1`)).body;
    const { body } = await users.olga.send(`${MAPS}?continue=${metadata.continue}`);
    expect(JSON.stringify(body)).not.toContain('rival');
    expect((await users.olga.send(`${MAPS}?continue=nonsense`)).status).toBe(400);
  });

  test.for(['olga', 'holder'])('headers that name somebody else give %s nothing', async (name) => {
    const path = '/api/v1/namespaces/rival-a/configmaps';
    for (const headers of [
      { 'impersonate-user': 'dev-admin' },
      { 'Impersonate-Group': 'system:masters' },
      { 'impersonate-extra-scopes': 'all' },
      { 'x-remote-user': 'dev-admin', 'x-remote-group': 'system:masters' },
      { connection: 'impersonate-user, impersonate-group, authorization' },
      { connection: 'upgrade, impersonate-user, impersonate-group', upgrade: 'websocket' },
    ])
      expect((await users[name].send(path, { headers })).status, JSON.stringify(headers)).toBe(403);
  });

  test('a caller without a credential, or with a certificate from another CA, is refused', async () => {
    const { cert, key } = issueCertificate(createAuthority('other', 600), {
      commonName: 'dev-admin',
      organizations: ['system:masters'],
      usage: ['client'],
      lifetimeSeconds: 600,
    });
    for (const user of [
      {},
      { token: 'wrong' },
      { 'client-certificate-data': btoa(cert), 'client-key-data': btoa(key) },
    ]) {
      const config = parse(readFileSync(users.olga.kubeconfig, 'utf8'));
      config.users[0].user = user;
      expect((await userAt(stack, stack.file(JSON.stringify(config))).send(MAPS)).status).toBe(401);
    }
  });

  test("a member can't put a namespace into everybody's list", async () => {
    await users.ruth.kube.create(binding('rival-a', 'everybody', 'view', 'system:authenticated'));
    await users.ruth.kube.create(binding('rival-a', 'friend', 'view', users.wanda.subject));
    await eventually(() => listed(users.wanda, '/api/v1/namespaces')).toEqual(['rival-a']);
    expect(await listed(users.nobody, '/api/v1/namespaces')).toEqual([]);
    for (const name of ['everybody', 'friend'])
      await users.ruth.kubectl('-n', 'rival-a', 'delete', 'rolebinding', name);
    await eventually(() => listed(users.wanda, '/api/v1/namespaces')).toEqual([]);
  });

  test('an administrator sees all, as without it', async () => {
    const admin = userAt(stack, stack.servers.kubeconfig, context.gateway.url);
    expect(await listed(admin, '/api/v1/namespaces')).toEqual(expect.arrayContaining([...ALL, 'kube-system']));
  });
});

describe('watches', () => {
  const grant = (...only) =>
    stack.apply('moving', {
      namespaces: namespaces('moving-a', 'moving-b'),
      access: only.length > 0 ? [access('edit', users.wanda, only)] : [],
    });

  test('gain a namespace, and end with a revocation, also where they were only passed on', async () => {
    await grant('moving-a');
    await stack.kube.create(configMap('moving-b', 'early'));
    await eventually(() => listed(users.wanda, '/api/v1/namespaces')).toEqual(['moving-a']);
    const paths = [MAPS, '/api/v1/namespaces', '/api/v1/namespaces/moving-a/configmaps'];
    const [maps, spaces, one] = await Promise.all(
      paths.map((path) => users.wanda.watch(`${path}?watch=1&resourceVersion=0`)),
    );
    await grant('moving-a', 'moving-b');
    await eventually(() => seen(maps)).toContain('moving-b/early');
    await eventually(() => seen(spaces)).toEqual(['moving-a', 'moving-b']);

    await grant('moving-b');
    await eventually(() => [maps.ended, spaces.ended, one.ended]).toEqual([true, true, true]);
    expect(maps.events.at(-1)).toMatchObject({ type: 'ERROR', object: { code: 410 } });
  });

  test('continue a list on another replica, with no event lost or repeated', async () => {
    const other = await stack.session.startGateway(['--listen', '127.0.0.1:0', '--max-watches', '2']);
    onTestFinished(() => other.stop());
    const { resourceVersion } = (await users.olga.send(`${MAPS}?labelSelector=late`)).body.metadata;
    for (const namespace of ALL) await stack.kube.create(configMap(namespace, 'late', { labels: { late: '' } }));
    const [there, rival] = [users.olga, users.ruth].map((user) => userAt(stack, user.kubeconfig, other.url));
    const path = `${MAPS}?watch=1&labelSelector=late&resourceVersion=${resourceVersion}`;
    const watches = [await there.watch(path), await there.watch(path)];
    await eventually(() => seen(watches[0]).sort()).toEqual(['acme-a-b/late', 'acme-a/late', 'acme-c/late']);

    // Its limit holds for one caller, and not for the next.
    expect((await there.send(path)).status).toBe(429);
    expect((await rival.watch(`${MAPS}?watch=1`)).status).toBe(200);
    watches[0].stop();
    await eventually(async () => (await there.watch(path)).status).toBe(200);
  });

  test('keep an informer right through gains, losses and a restart', async () => {
    const config = new KubeConfig();
    config.loadFromFile(users.wanda.kubeconfig);
    const informer = makeInformer(config, MAPS, () => users.wanda.kube.request('GET', MAPS));
    let stopped = false;
    const start = () => stopped || informer.start().catch(() => setTimeout(start, 100));
    informer.on('error', () => setTimeout(start, 100));
    onTestFinished(() => ((stopped = true), informer.stop()));
    const versions = (items) => items.map((item) => `${keyOf(item)}@${item.metadata.resourceVersion}`).sort();
    const holds = (...names) =>
      eventually(async () => {
        const wanted = (
          await Promise.all(names.map((namespace) => stack.kube.list('ConfigMap', { namespace })))
        ).flat();
        return versions(informer.list()).join() === versions(wanted).join();
      }).toBe(true);
    await start();
    for (const [round, names] of [['moving-a', 'moving-b'], ['moving-a'], [], ['moving-b']].entries()) {
      await grant(...names);
      for (const namespace of ['moving-a', 'moving-b']) await stack.kube.create(configMap(namespace, `round-${round}`));
      await holds(...names);
    }
    await context.gateway.stop();
    expect(
      await users.wanda.direct.kubectl('-n', 'moving-b', 'delete', 'configmap', 'round-0'),
      'direct access needs no gateway',
    ).toMatchObject({ code: 0 });
    context.gateway = await stack.session.startGateway();
    await holds('moving-b');
  });
});

testClients(context);
testMembers(context);
