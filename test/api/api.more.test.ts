import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import https from 'node:https';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { ROUTES } from '../../src/api/routes.js';
import { SCHEMAS } from '../../src/api/schemas.js';
import { createAuthority, issueCertificate } from '../../src/platform/pki/certificates.js';
import { eventually } from '../support/eventually.js';
import { approvalPolicy, binding, invalidLimit, rule, tenantClass, tenantRole } from '../support/objects.js';
import { grant, manifest, namespaces, ROOT, useStack } from '../support/stack.js';
import { hook } from '../support/receiver.js';

const stack = useStack();
const tokens = {};
let api;

const account = (name) => `system:serviceaccount:tenantry-system:${name}`;
const memberOf = (name) => ({
  access: [{ role: 'admin', subjects: [{ kind: 'User', name: account(name) }] }],
  deletion: { policy: 'Retain' },
});

function send(who, method, path, { body = undefined, headers = {}, signal = undefined } = {}) {
  const auth = who ? { authorization: `Bearer ${tokens[who] ?? who}` } : {};
  const type =
    body === undefined ? {} : { 'content-type': typeof body === 'string' ? 'application/yaml' : 'application/json' };
  return fetch(api.url + path, {
    method,
    signal,
    headers: { ...auth, ...type, ...headers },
    body: typeof body === 'object' ? JSON.stringify(body) : body,
  });
}

/** Also holds each answer to the schema that the OpenAPI document gives for it. */
async function call(who, method, path, options = {}) {
  const response = await send(who, method, path, options);
  const { status, headers } = response;
  const route = ROUTES.find(
    (one) => one.method === method && new RegExp(`^${one.path.replace(/:\w+/g, '[^/?]+')}(\\?|$)`).test(path),
  );
  const schema = SCHEMAS[status >= 400 ? 'Problem' : route.answer];
  if (status >= 400) expect(headers.get('content-type')).toContain('application/problem+json');
  if (!schema)
    return {
      status,
      headers,
      body: route.answer === 'application/yaml' ? await response.text() : await response.body.cancel(),
    };
  const body = await response.json();
  expect(schema.safeParse(body).error).toBeUndefined();
  return { status, headers, body };
}

async function listenTo(who, path) {
  const events = [];
  const stop = new AbortController();
  const response = await send(who, 'GET', path, { signal: stop.signal });
  const ended = (async () => {
    let rest = '';
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const blocks = (rest + chunk).split('\n\n');
      rest = blocks.pop();
      for (const [, event, data] of blocks.map((block) => /^event: (.*)\ndata: (.*)$/.exec(block)).filter(Boolean))
        events.push({ event, data: JSON.parse(data) });
    }
  })();
  return { events, ended, close: () => (stop.abort(), ended.catch(() => {})) };
}

beforeAll(async () => {
  const roles = {
    operator: 'tenantry:operator',
    viewer: 'tenantry:viewer',
    ours: undefined,
    theirs: undefined,
    nobody: undefined,
  };
  const issue = async ([name, role]) => (tokens[name] = await stack.token(name, role));
  [api] = await Promise.all([
    stack.session.startApi(),
    ...Object.entries(roles).map(issue),
    stack.apply('ours', { ...memberOf('ours'), selfService: { maxNamespaces: 1 } }),
    stack.apply('theirs', memberOf('theirs')),
  ]);
});

describe.concurrent('the HTTP API', () => {
  test('drives the lifecycle, with the caller as the actor and live progress', async () => {
    const path = '/v1/tenants/web';
    const first = manifest('web', { namespaces: namespaces('web-a'), quota: { hard: { pods: 4 } } });
    expect((await call('operator', 'POST', `${path}/plan`, { body: first })).body).toMatchObject({
      action: 'created',
      problems: [],
    });
    const list = await listenTo('viewer', '/v1/events');
    const created = await call('operator', 'PUT', path, { body: first, headers: { 'if-none-match': '*' } });
    expect(created).toMatchObject({ status: 202, body: { action: 'created', done: false } });
    const progress = await listenTo('viewer', created.body.links.events);
    expect(await call('operator', 'PUT', `${path}?wait=60s`, { body: stringify(first) })).toMatchObject({
      status: 200,
      body: { action: 'unchanged', tenant: { status: { phase: 'Ready' } } },
    });
    expect((await call('operator', 'PUT', path, { body: first, headers: { 'if-none-match': '*' } })).status).toBe(412);
    expect((await call('viewer', 'GET', `${path}/description`)).body.quota).toMatchObject([
      { resource: 'pods', total: '4', used: '0' },
    ]);

    const read = await call('operator', 'GET', `${path}/manifest`);
    expect(read.headers.get('etag')).toBe(created.headers.get('etag'));
    const edit = (group) => ({
      body: { ...parse(read.body), spec: { ...first.spec, access: [grant('view', group)] } },
      headers: { 'if-match': read.headers.get('etag') },
    });
    const edits = await Promise.all(
      ['x', 'y'].map((group) => call('operator', 'PUT', `${path}?wait=60s`, edit(group))),
    );
    expect(edits.map(({ status }) => status).sort()).toEqual([200, 412]);
    expect((await call('operator', 'DELETE', path, { headers: edit('x').headers })).status).toBe(412);

    const kubeconfig = async () => (await call('operator', 'GET', `${path}/kubeconfig`)).body;
    const rotate = () =>
      call('operator', 'POST', `${path}/rotate?wait=60s`, { headers: { 'idempotency-key': 'once' } });
    const old = await kubeconfig();
    expect((await rotate()).status).toBe(200);
    const current = await kubeconfig();
    await rotate();
    expect(await kubeconfig()).toBe(current);
    expect([await stack.worksIn(stack.file(old), 'web-a'), await stack.worksIn(stack.file(current), 'web-a')]).toEqual([
      false,
      true,
    ]);

    expect((await call('operator', 'DELETE', `${path}?wait=1s`)).status).toBe(202);
    expect(await call('operator', 'DELETE', `${path}?wait=2m`)).toMatchObject({ status: 200, body: { done: true } });
    expect(await stack.objectsOf('web')).toEqual({});
    expect((await call('operator', 'DELETE', path)).status).toBe(404);

    await progress.ended;
    expect(progress.events.at(-1).event).toBe('deleted');
    expect(
      progress.events
        .filter(({ event }) => event === 'operations')
        .flatMap(({ data }) => data.map(({ operation }) => operation)),
    ).toContain('finalize');
    await eventually(() => list.events).toContainEqual({ event: 'deleted', data: { name: 'web' } });
    expect(list.events).toContainEqual({
      event: 'tenant',
      data: expect.objectContaining({ name: 'web', phase: 'Ready' }),
    });
    await list.close();
    await stack.settledHistory('web');
    const { items } = (await call('viewer', 'GET', `${path}/history`)).body;
    expect(items.map(({ operation, actor }) => `${operation} ${actor.name}`)).toEqual(
      ['create', 'update', 'rotate', 'finalize', 'delete'].map((kind) => `${kind} ${account('operator')}`),
    );
  });

  test('suspends, claims a namespace, deletes with a grace period, and restores', async () => {
    const path = '/v1/tenants/more';
    const ask = async (method, below, body = undefined) => {
      const answer = await call('operator', method, `${path}${below}${below.includes('?') ? '&' : '?'}wait=90s`, {
        body,
      });
      expect(answer.status, JSON.stringify(answer.body)).toBe(200);
      return answer.body;
    };
    await ask('PUT', '', manifest('more', { selfService: { maxNamespaces: 1 }, deletion: { gracePeriod: '1h' } }));
    expect((await ask('POST', '/suspend')).tenant.status.phase).toBe('Suspended');
    expect((await ask('POST', '/resume')).tenant.status.phase).toBe('Ready');
    expect(await ask('PUT', '/namespaces/more-x')).toMatchObject({ phase: 'Ready' });
    expect((await call('operator', 'PUT', `${path}/namespaces/more-y`)).status).toBe(409);
    expect((await call('operator', 'PUT', `${path}/namespaces/other`)).body.detail).toContain('begins with "more-"');
    expect((await ask('DELETE', '')).tenant.status.deletion).toHaveProperty('heldUntil');
    expect((await ask('POST', '/restore')).tenant.status.namespaces).toEqual(['more-default', 'more-x']);
    expect(await ask('DELETE', '?now=true')).not.toHaveProperty('tenant');
    expect(await stack.objectsOf('more')).toEqual({});
  });

  test('writes roles, lists clusters, and purges what was released', async () => {
    const role = await call('operator', 'PUT', '/v1/roles/lister?wait=60s', {
      body: tenantRole('lister', { rules: [rule('pods', 'list')] }),
    });
    expect(role).toMatchObject({ status: 200, body: { status: { conditions: [{ type: 'Synced', status: 'True' }] } } });
    expect((await call('viewer', 'GET', '/v1/roles')).body.items).toHaveLength(1);
    expect((await call('operator', 'DELETE', '/v1/roles/lister')).status).toBe(200);
    await eventually(async () => (await call('viewer', 'GET', '/v1/clusters')).body.items).toMatchObject([
      { status: { reachable: true } },
    ]);

    await stack.apply('shed');
    expect((await call('operator', 'POST', '/v1/tenants/shed/purge')).status).toBe(409);
    await stack.apply('shed', { namespaces: namespaces('shed-new') });
    expect((await call('operator', 'POST', '/v1/tenants/shed/purge?wait=2m')).status).toBe(200);
    expect(await stack.kube.get('Namespace', 'shed-default')).toBeUndefined();
  });

  // Statuses for a viewer, a member, another tenant's member and somebody with no rights. No token is always 401.
  const EXPECTED = {
    getSession: [200, 200, 200, 200],
    getRights: [200, 200, 200, 200],
    listTenants: [200, 200, 200, 403],
    watchTenants: [200, 200, 200, 403],
    getTenant: [200, 200, 403, 403],
    getManifest: [200, 200, 403, 403],
    describeTenant: [200, 200, 403, 403],
    getHistory: [200, 200, 403, 403],
    listHistory: [200, 403, 403, 403],
    verifyHistory: [409, 403, 403, 403],
    getAccess: [200, 200, 403, 403],
    listAccess: [200, 403, 403, 403],
    listUsage: [200, 403, 403, 403],
    getUsage: [200, 200, 403, 403],
    getUsageSeries: [200, 200, 403, 403],
    listFullest: [200, 403, 403, 403],
    runDoctor: [200, 403, 403, 403],
    watchTenant: [200, 200, 403, 403],
    getKubeconfig: [403, 403, 403, 403],
    putTenant: [403, 403, 403, 403],
    planTenant: [403, 403, 403, 403],
    rotateKubeconfig: [403, 403, 403, 403],
    pauseTenant: [403, 403, 403, 403],
    unpauseTenant: [403, 403, 403, 403],
    suspendTenant: [403, 403, 403, 403],
    resumeTenant: [403, 403, 403, 403],
    restoreTenant: [403, 403, 403, 403],
    deleteTenant: [403, 403, 403, 403],
    purgeTenant: [403, 403, 403, 403],
    abandonCluster: [403, 403, 403, 403],
    listClusters: [200, 403, 403, 403],
    getCluster: [404, 403, 403, 403],
    labelCluster: [404, 403, 403, 403],
    getDataStore: [404, 403, 403, 403],
    getBackupStore: [404, 403, 403, 403],
    getRole: [404, 403, 403, 403],
    addCluster: [403, 403, 403, 403],
    removeCluster: [404, 403, 403, 403],
    createJoinCommand: [403, 403, 403, 403],
    listDataStores: [200, 403, 403, 403],
    addDataStore: [403, 403, 403, 403],
    removeDataStore: [404, 403, 403, 403],
    listBackupStores: [200, 403, 403, 403],
    addBackupStore: [403, 403, 403, 403],
    removeBackupStore: [404, 403, 403, 403],
    listBackups: [200, 403, 403, 403],
    createBackup: [403, 403, 403, 403],
    restoreBackup: [403, 403, 403, 403],
    rotateCA: [403, 403, 403, 403],
    completeCARotation: [403, 403, 403, 403],
    hibernateTenant: [403, 403, 403, 403],
    wakeTenant: [403, 403, 403, 403],
    importManifests: [422, 422, 422, 422],
    takeOverControlPlane: [403, 403, 403, 403],
    listRoles: [200, 403, 403, 403],
    putRole: [403, 403, 403, 403],
    deleteRole: [404, 403, 403, 403],
    listClasses: [200, 403, 403, 403],
    getClass: [404, 403, 403, 403],
    putClass: [403, 403, 403, 403],
    deleteClass: [404, 403, 403, 403],
    planClass: [200, 403, 403, 403],
    pauseRollout: [404, 403, 403, 403],
    resumeRollout: [404, 403, 403, 403],
    promoteRollout: [404, 403, 403, 403],
    undoRollout: [404, 403, 403, 403],
    listNamespaces: [200, 403, 403, 403],
    createNamespace: [403, 403, 403, 403],
    deleteNamespace: [404, 403, 403, 403],
    restoreNamespace: [404, 403, 403, 403],
    extendNamespace: [404, 403, 403, 403],
    extendTenant: [403, 403, 403, 403],
    abandonHook: [403, 403, 403, 403],
    listHooks: [200, 403, 403, 403],
    getHook: [404, 403, 403, 403],
    putHook: [403, 403, 403, 403],
    deleteHook: [404, 403, 403, 403],
    listPolicies: [200, 403, 403, 403],
    getPolicy: [404, 403, 403, 403],
    putPolicy: [403, 403, 403, 403],
    deletePolicy: [404, 403, 403, 403],
    listRequests: [200, 200, 200, 200],
    requestAccess: [409, 409, 403, 403],
    approveRequest: [404, 403, 403, 403],
    denyRequest: [404, 403, 403, 403],
  };

  test.each(ROUTES)("$method $path lets the cluster's RBAC decide", async ({ id, method, path, body, takes }) => {
    const bodies = {
      Member: { kubeconfig: readFileSync(stack.servers.kubeconfig, 'utf8') },
      StoreRegistration: { spec: { driver: 'MySQL', endpoints: ['127.0.0.1:1'] }, credentials: { username: 'u' } },
      BackupStoreRegistration: { spec: { folder: stack.dir } },
      Labels: { labels: {} },
      NamespaceMarks: { labels: {} },
      ClassManifest: tenantClass('ours', {}),
      RoleManifest: tenantRole('ours', {}),
      HookManifest: hook('ours', { workflow: { type: 't', taskQueue: 'q' } }),
      PolicyManifest: approvalPolicy('ours', [{ subject: { kind: 'Group', name: 'leads' } }]),
      AccessRequest: { role: 'admin', duration: '1h', reason: 'why not' },
    };
    const before = (await stack.client.get('ours')).metadata.resourceVersion;
    const query =
      id === 'restoreBackup'
        ? '?from=ours/20300101-000000-00000000'
        : id.startsWith('extend')
          ? '?by=1h'
          : id.includes('Usage')
            ? '?from=2020-01-01T00:00:00Z'
            : id === 'listAccess'
              ? '?user=u'
              : '';
    const statuses = [];
    for (const who of [undefined, 'not-a-token', 'viewer', 'ours', 'theirs', 'nobody']) {
      statuses.push(
        (
          await call(
            who,
            method,
            path.replace(':request', 'ours.access-aa').replace(':namespace', 'ours-x').replace(':name', 'ours') + query,
            {
              body: body && (bodies[takes] ?? manifest('ours', memberOf('ours'))),
            },
          )
        ).status,
      );
    }
    expect(statuses).toEqual([401, 401, ...EXPECTED[id]]);
    expect((await stack.client.get('ours')).metadata.resourceVersion).toBe(before);
  });

  test('a member sees that tenant only, and nothing of an earlier one of its name', async () => {
    expect((await call('theirs', 'GET', '/v1/tenants')).body.items.map(({ metadata }) => metadata.name)).toEqual([
      'theirs',
    ]);
    expect((await call('theirs', 'GET', '/v1/tenants?labelSelector=none')).body.items).toEqual([]);
    expect((await call('theirs', 'POST', '/v1/tenants/ours/plan?delete=true')).status).toBe(403);
    const found = async (search) => (await call('theirs', 'GET', `/v1/tenants?search=${search}`)).body;
    expect(await found('')).toMatchObject({
      items: [{ metadata: { name: 'theirs' } }],
      total: 1,
      phases: { Ready: 1 },
    });
    expect(await found('ours')).toMatchObject({ items: [], total: 0, phases: { Ready: 0 } });
    for (const path of ['/v1/tenants?search=ours', '/v1/tenants?role=admin', '/v1/events?limit=1'])
      expect((await call('nobody', 'GET', path)).status, path).toBe(403);
    const paged = await listenTo('theirs', '/v1/events?limit=5');
    const list = await listenTo('theirs', '/v1/events');
    tokens.heir = await stack.token('heir');
    await stack.apply('estate', { namespaces: namespaces('estate-old'), deletion: { policy: 'Retain' } });
    await stack.remove('estate');
    await stack.apply('estate', memberOf('heir'));
    await stack.settledHistory('estate');
    expect(JSON.stringify((await call('heir', 'GET', '/v1/tenants/estate/history')).body)).not.toContain('estate-old');
    expect(JSON.stringify((await call('viewer', 'GET', '/v1/tenants/estate/history')).body)).toContain('estate-old');
    expect(list.events.map(({ data }) => data.name ?? data)).toEqual([[], 'theirs']);
    expect(paged.events).toMatchObject([{ event: 'page', data: { items: [{ name: 'theirs' }], total: 1 } }]);
    await Promise.all([list.close(), paged.close()]);
  });

  test('an edit of the manifest removes a label that somebody else set, and keeps a pause', async () => {
    await call('operator', 'PUT', '/v1/tenants/edited?wait=60s', { body: manifest('edited') });
    expect((await call('operator', 'POST', '/v1/tenants/edited/pause?wait=60s')).body.tenant.status.paused).toBe(true);
    await stack.kubectl(['label', 'tenant', 'edited', 'x=y']);
    const { headers } = await call('operator', 'GET', '/v1/tenants/edited/manifest');
    await call('operator', 'PUT', '/v1/tenants/edited', {
      body: manifest('edited'),
      headers: { 'if-match': headers.get('etag') },
    });
    const { labels, annotations } = (await stack.client.get('edited')).metadata;
    expect([labels, annotations['tenantry.io/paused']]).toEqual([undefined, 'true']);
  });

  test('lists in pages, by label', async () => {
    for (const name of ['page-a', 'page-b', 'page-c'])
      await call('operator', 'PUT', `/v1/tenants/${name}`, { body: manifest(name, {}, { labels: { paged: 'yes' } }) });
    const page = async (more = {}) =>
      (
        await call(
          'viewer',
          'GET',
          `/v1/tenants?${new URLSearchParams({ labelSelector: 'paged=yes', limit: '2', ...more })}`,
        )
      ).body;
    const first = await page();
    const second = await page({ continue: first.continue });
    expect([first, second].map(({ items }) => items.map(({ metadata }) => metadata.name))).toEqual([
      ['page-a', 'page-b'],
      ['page-c'],
    ]);
  });

  test('searches, counts and pages, and keeps one page live', async () => {
    const live = await listenTo('viewer', '/v1/events?search=seek&limit=2');
    const pages = () => live.events.map(({ data }) => [data.items.map(({ name }) => name), data.total]);
    const placement = { selector: { matchLabels: { zone: 'far' } } };
    const retained = { deletion: { policy: 'Retain' } };
    await stack.apply('seek', { access: [grant('edit', 'g')] });
    await stack.kube.create(manifest('a-seek', retained, { labels: { crew: 'X' } }));
    await stack.kube.create(manifest('b-seek', { ...retained, placement }));
    await eventually(() => pages().at(-1)).toEqual([['seek', 'a-seek'], 3]);

    const ask = async (query) => (await call('viewer', 'GET', `/v1/tenants?${new URLSearchParams(query)}`)).body;
    const names = async (query) => (await ask({ search: 'seek', ...query })).items.map(({ metadata }) => metadata.name);
    const first = await ask({ search: 'SEEK', limit: 2 });
    expect(first).toMatchObject({ total: 3, offset: 0 });
    expect(await names({ continue: first.continue })).toEqual(['b-seek']);
    expect(await names({ search: 'crew=x seek' })).toEqual(['a-seek']);
    expect(await names({ labelSelector: 'crew in (X)' })).toEqual(['a-seek']);
    expect(await names({ role: 'edit', phase: 'Ready' })).toEqual(['seek']);
    expect(await names({ phase: 'Suspended' })).toEqual([]);
    expect(await names({ selects: 'zone=far,a=b', selectsNot: '' })).toEqual(['b-seek']);
    expect(await names({ selectsNot: 'zone=far' })).toEqual([]);
    for (const search of ['s..k', '.*', 'seek,metadata.name!=x']) expect(await names({ search }), search).toEqual([]);

    await stack.reaches('a-seek', 'Ready');
    await stack.remove('a-seek');
    await eventually(() => pages().at(-1)).toEqual([['seek', 'b-seek'], 2]);
    expect(Math.max(...pages().map(([shown]) => shown.length))).toBe(2);
    await live.close();
    await stack.reaches('b-seek', 'Failed');
    await stack.remove('b-seek');
  });

  test('a stream of the list ends once its right is revoked', async () => {
    tokens.leaver = await stack.token('leaver');
    const leaver = { kind: 'ServiceAccount', name: 'leaver', namespace: 'tenantry-system' };
    const right = await stack.kube.create(binding(undefined, 'leaver-views', 'tenantry:viewer', leaver));
    await eventually(async () => (await call('leaver', 'GET', '/v1/events?limit=1')).status).toBe(200);
    const live = await listenTo('leaver', '/v1/events?limit=1');
    await stack.kube.delete(right);
    await live.ended;
    expect(live.events[0].event).toBe('page');
    expect((await call('leaver', 'GET', '/v1/events?limit=1')).status).toBe(403);
  });

  test('refuses bad input with the cause, and writes nothing', async () => {
    const put = (body, headers = {}) => call('operator', 'PUT', '/v1/tenants/bad', { body, headers });
    expect(await put(stringify(manifest('bad', { access: [grant('Root', 'g')] })))).toMatchObject({
      status: 422,
      body: { errors: [{ path: 'spec.access[0].role', line: 7 }] },
    });
    expect((await put(manifest('other'))).body.errors).toMatchObject([{ path: 'metadata.name' }]);
    expect((await put(manifest('bad', { namespaces: namespaces('ours-default') }))).body.errors).toMatchObject([
      { path: 'spec.namespaces[0].name' },
    ]);
    expect((await put('{"a":', { 'content-type': 'application/json' })).status).toBe(422);
    expect((await put('['.repeat(10_000))).body.detail).toContain('nested more than');
    expect((await put('a=b', { 'content-type': 'text/plain' })).status).toBe(415);
    expect(await put('#'.repeat(2 ** 20 + 1))).toMatchObject({
      status: 413,
      body: { detail: expect.stringContaining('1 MiB') },
    });
    for (const query of [
      'limit=0',
      'limt=1',
      'labelSelector=%3D%3D!',
      'labelSelector=%3D%3D!&search=',
      `search=${'x'.repeat(257)}`,
      'phase=Lost',
      'selects=zone',
    ])
      expect((await call('viewer', 'GET', `/v1/tenants?${query}`)).status, query).toBe(400);
    expect((await call('operator', 'GET', '/v1/tenants/..%2Fclusters%2Flocal')).status).toBe(422);
    expect((await call('operator', 'DELETE', '/v1/tenants/bad?wait=1d')).body.errors).toMatchObject([{ path: 'wait' }]);
    expect(await stack.kube.get('Tenant', 'bad')).toBeUndefined();
  });

  test('serves a valid OpenAPI 3.1 document, and the docs name every route', async () => {
    const document = await (await fetch(`${api.url}/openapi.json`)).json();
    const validator = new Validator();
    expect(await validator.validate(document)).toEqual({ valid: true });
    expect(validator.version).toBe('3.1');
    expect(document.components.schemas.TenantSpec.properties.podSecurity.enum).toContain('baseline');
    for (const path of Object.keys(document.paths))
      expect(readFileSync(join(ROOT, 'docs/reference/routes.md'), 'utf8')).toContain(path);
  });

  test('speaks TLS, limits each user by itself, and stops gracefully with a stream open', async () => {
    const authority = createAuthority('test', 3600);
    const { cert, key } = issueCertificate(authority, {
      commonName: 'api',
      usage: ['server'],
      hosts: ['127.0.0.1'],
      lifetimeSeconds: 3600,
    });
    const secure = await stack.session.startApi([
      '--tls-cert',
      stack.file(cert),
      '--tls-key',
      stack.file(key),
      '--rate-limit',
      '2',
    ]);
    const get = async (who, path) =>
      (
        await once(
          https.get(secure.url + path, { ca: authority.cert, headers: { authorization: `Bearer ${tokens[who]}` } }),
          'response',
        )
      )[0].resume();
    const answers = [
      await get('nobody', '/v1/session'),
      await get('nobody', '/v1/session'),
      await get('nobody', '/v1/session'),
      await get('viewer', '/v1/events'),
    ];
    expect(answers.map(({ statusCode }) => statusCode)).toEqual([200, 200, 429, 200]);
    expect(Number(answers[2].headers['retry-after'])).toBeGreaterThan(0);
    await Promise.all([once(answers[3], 'end'), secure.stop()]);
    expect(await secure.exited).toBe(0);
  });
});

test('worker and API report metrics, and log in JSON with no token', async () => {
  await expect(stack.apply('broken', { limits: [invalidLimit] })).rejects.toThrow('LimitRange');
  const metrics = async ({ url }) => (await fetch(`${url}/metrics`)).text();
  for (const service of [api, stack.worker])
    await eventually(() => metrics(service)).toContain('tenantry_tenants{phase="Failed"} 1');
  const ofWorker = await metrics(stack.worker);
  expect(ofWorker).toMatch(/tenantry_step_duration_seconds_count{step="ensureAccess"} [1-9]/);
  expect(ofWorker).toContain('tenantry_step_failures_total{step="ensureLimits",type="Terminal"} 1');
  expect(ofWorker).toContain(
    `{tenant="ours"} ${Date.parse((await stack.client.get('ours')).status.credential.expiresAt) / 1000}`,
  );
  expect(await metrics(api)).not.toContain('"ours"');
  const log = readFileSync(join(stack.dir, 'logs/serve.log'), 'utf8');
  expect(
    log
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toContainEqual(
    expect.objectContaining({ route: '/v1/tenants/:name/kubeconfig', user: account('operator'), status: 200 }),
  );
  for (const token of Object.values(tokens)) expect(log).not.toContain(token.slice(-30));
});

test('worker and API are alive but not ready while Temporal or the cluster is lost', async () => {
  const both = (path) =>
    Promise.all(
      [api, stack.worker].map(async ({ url }) =>
        fetch(url + path).then(async (response) => [response.status, (await response.json()).checks]),
      ),
    );
  const reports = (status, checks) =>
    eventually(() => both('/readyz')).toMatchObject([
      [status, checks],
      [status, checks],
    ]);
  await reports(200, {});
  await stack.servers.stopServer('temporal', 'SIGKILL');
  await reports(503, { temporal: false, kubernetes: true });
  await Promise.all([stack.servers.startServer('temporal'), stack.servers.stopServer('kube-apiserver', 'SIGKILL')]);
  await reports(503, { temporal: true, kubernetes: false, watch: false });
  expect((await both('/healthz')).map(([status]) => status)).toEqual([200, 200]);
  expect((await call('operator', 'GET', '/v1/tenants')).status).toBe(503);
  await stack.servers.startServer('kube-apiserver');
  await reports(200, {});
});
