import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateIdentity } from 'age-encryption';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { ROUTES } from '../../src/api/routes.js';
import { recordDue } from '../../src/features/history/due.js';
import { onManagementCluster } from '../../src/tenant/per-cluster.js';
import { eventually } from '../support/eventually.js';
import { rule, tenantClass, tenantRole } from '../support/objects.js';
import { grant, manifest, namespaces, useStack } from '../support/stack.js';

const stack = useStack();
const CREATE_ONLY = { 'if-none-match': '*' };
let api, token;

beforeAll(async () => {
  [api, token] = await Promise.all([stack.session.startApi(), stack.token('ada', 'cluster-admin')]);
});

async function call(method, path, body = undefined, headers = {}) {
  const response = await fetch(`${api.url}/v1/${path}`, {
    method,
    headers: { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }), ...headers },
    body: body && JSON.stringify(body),
  });
  return { status: response.status, etag: response.headers.get('etag'), body: parse(await response.text()) };
}

const mergePatch = async (kind, name, patch) =>
  expect(
    await stack.kubectl(['patch', kind, name, '--type=merge', '--field-manager=other', '-p', JSON.stringify(patch)]),
  ).toMatchObject({ code: 0 });

function folder(name) {
  const path = join(stack.dir, name);
  mkdirSync(path, { recursive: true });
  return path;
}

describe.concurrent('a plan says what its request then does', () => {
  const changesOf = (steps) =>
    steps.flatMap(({ changes }) => changes.map(({ action, object }) => `${action} ${object}`)).sort();

  /** Plans a request, makes it, and compares the plan with the receipt and with the history of that request. */
  async function planAndDo(name, { method = 'PUT', query = '', body = undefined, headers = {} }) {
    const path = `tenants/${name}`;
    const before = await stack.versionsOf(name);
    const plan = await call('POST', `${path}/plan?delete=${method === 'DELETE'}${query}`, body, headers);
    expect(plan).toMatchObject({ status: 200, body: { problems: [] } });
    expect(await stack.versionsOf(name)).toEqual(before);
    const known = (await stack.history(name)).map(({ id }) => id);
    const done = await call(method, `${path}?wait=2m${query}`, body, headers);
    expect(done).toMatchObject({ status: 200, body: { action: plan.body.action } });
    await stack.idle(name);
    const records = (await stack.history(name)).filter(({ id }) => !known.includes(id));
    // The finalizer is on the Tenant itself, and no step of a plan.
    const made = changesOf(records.flatMap(({ steps }) => steps)).filter((change) => !change.includes(' Tenant/'));
    expect(made).toEqual(changesOf(plan.body.steps));
    return { notes: plan.body.notes.join('\n'), tenant: done.body.tenant };
  }

  test('these are all the routes that plan', () => {
    const plans = ({ answer, query }) => answer === 'Plan' || 'dryRun' in query.shape;
    expect(ROUTES.filter(plans).map(({ id }) => id)).toEqual(['planTenant', 'planClass']);
  });

  test('a PUT of a class', async () => {
    const at = (...names) => tenantClass('planned', { namespaces: namespaces(...names) });
    await stack.put(at('${tenant}-a'));
    await stack.apply('follower', { class: 'planned' });
    const known = (await stack.settledHistory('follower')).length;
    const next = at('${tenant}-a', '${tenant}-b');
    const [group] = (await call('POST', 'classes/planned/plan', next)).body.groups;
    expect((await call('PUT', 'classes/planned?wait=2m', next)).status).toBe(200);
    await stack.idle('follower');
    const made = changesOf((await stack.history('follower')).slice(known).flatMap(({ steps }) => steps));
    expect(made).toContain('created Namespace/follower-b');
    expect([group.tenants, changesOf(group.steps)]).toEqual([['follower'], made]);
  });

  test.each([
    ['tagged', true],
    ['untagged', false],
  ])('a PUT that is %s, of a manifest that lacks what it or others had set', async (name, tagged) => {
    const spec = { namespaces: namespaces(`${name}-a`), access: [grant('edit', 'devs')] };
    const first = manifest(
      name,
      { ...spec, quota: { hard: { pods: '3' } } },
      { labels: { mine: 'x' }, annotations: { mine: 'x' } },
    );
    await planAndDo(name, { body: first, headers: tagged ? CREATE_ONLY : {} });
    const edit = async (body) => {
      // A change of labels alone is noted in the status too, by an operation that may not have begun.
      await eventually(async () => recordDue(onManagementCluster(await stack.kube.get('Tenant', name)))).toBe(false);
      await stack.idle(name);
      const headers = tagged ? { 'if-match': (await call('GET', `tenants/${name}/manifest`)).etag } : {};
      return planAndDo(name, { body, headers });
    };

    await mergePatch('tenant', name, { metadata: { labels: { theirs: 'y' }, annotations: { theirs: 'y' } } });
    const relabelled = await edit(first);
    expect(relabelled.tenant.metadata.labels).toEqual(tagged ? { mine: 'x' } : { mine: 'x', theirs: 'y' });
    expect('theirs' in relabelled.tenant.metadata.annotations).toBe(!tagged);
    expect(relabelled.notes).toBe(tagged ? 'Its label theirs is removed\nIts annotation theirs is removed' : '');

    await mergePatch('tenant', name, { spec: { suspended: true, access: [grant('admin', 'others')] } });
    await stack.reaches(name, 'Suspended');
    await stack.idle(name);
    const { notes, tenant } = await edit(manifest(name, spec));
    expect(tenant.spec).toEqual(tagged ? spec : { ...spec, suspended: true });
    expect(notes).toContain(tagged ? 'Its suspension ends' : 'It stays suspended');
    expect(notes).toContain('Its label mine is removed');
    expect(notes).toContain('Its annotation mine is removed');
    expect(tenant.metadata.labels?.mine ?? tenant.metadata.annotations.mine).toBeUndefined();
  });

  test.each([
    ['destroyed', {}, ''],
    ['retained', { policy: 'Retain' }, ''],
    ['hurried', { gracePeriod: '1h' }, '&now=true'],
  ])('a DELETE of a tenant that is %s', async (name, deletion, query) => {
    await stack.apply(name, { deletion });
    await stack.idle(name);
    const headers = query ? { 'if-match': (await call('GET', `tenants/${name}`)).etag } : {};
    const { notes, tenant } = await planAndDo(name, { method: 'DELETE', query, headers });
    expect([notes, tenant]).toEqual(['', undefined]);
  });

  test('a plan is refused where its request would be', async () => {
    await stack.apply('stale');
    const stale = { 'if-match': (await call('GET', 'tenants/stale')).etag };
    await mergePatch('tenant', 'stale', { metadata: { labels: { a: 'b' } } });
    const body = manifest('stale');
    const answers = await Promise.all([
      ...[stale, CREATE_ONLY].flatMap((headers) => [
        call('POST', 'tenants/stale/plan', body, headers),
        call('PUT', 'tenants/stale', body, headers),
      ]),
      call('POST', 'tenants/stale/plan?delete=true', undefined, stale),
      call('DELETE', 'tenants/stale', undefined, stale),
    ]);
    expect(answers.map(({ status }) => status)).toEqual(Array(6).fill(412));
  });
});

describe.concurrent('conditional writes', () => {
  const secretOf = async (name) => (await stack.kube.get('Secret', name, 'tenantry-system'))?.data;

  test("a role isn't overwritten by a new one of its name, and a stale edit grants no right again", async () => {
    const role = (...verbs) => tenantRole('reader', { rules: [rule('secrets', ...verbs)] });
    const verbs = async () => (await stack.kube.get('TenantRole', 'reader')).spec.rules[0].verbs;
    expect((await call('PUT', 'roles/reader', role('get', 'list'), CREATE_ONLY)).status).toBe(202);
    expect(await call('PUT', 'roles/reader', role('*'), CREATE_ONLY)).toMatchObject({
      status: 412,
      body: { detail: 'The TenantRole "reader" already exists.' },
    });
    const tag = async () => ({ 'if-match': (await call('GET', 'roles/reader')).etag });
    const stale = await tag();
    await mergePatch('tenantrole', 'reader', { metadata: { labels: { a: 'b' } }, spec: role('get').spec });
    expect((await call('PUT', 'roles/reader', role('get', 'list'), stale)).status).toBe(412);
    expect((await call('DELETE', 'roles/reader', undefined, stale)).status).toBe(412);
    expect(await verbs()).toEqual(['get']);

    expect((await call('PUT', 'roles/reader', role('list'))).body.metadata.labels).toEqual({ a: 'b' });
    expect(
      (await call('PUT', 'roles/reader?wait=60s', role('watch'), await tag())).body.metadata.labels,
    ).toBeUndefined();
    expect(await verbs()).toEqual(['watch']);
    expect((await call('DELETE', 'roles/reader', undefined, await tag())).status).toBe(200);
  });

  test('a DataStore and a Cluster in use keep their spec, and get no credentials', async () => {
    const existing = (kind, spec) => ({ apiVersion: 'tenantry.io/v1alpha1', kind, metadata: { name: 'used' }, spec });
    const store = { driver: 'MySQL', endpoints: ['127.0.0.1:1'] };
    await stack.put(existing('DataStore', store), existing('Cluster', { kubeconfigSecret: 'kept' }));
    const bodies = {
      datastores: { spec: { ...store, endpoints: ['127.0.0.1:2'] }, credentials: { username: 'u' } },
      clusters: { kubeconfig: readFileSync(stack.servers.kubeconfig, 'utf8') },
    };
    for (const [plural, body] of Object.entries(bodies)) {
      expect((await call('PUT', `${plural}/used`, body, CREATE_ONLY)).body.detail).toMatch(/"used" already exists/);
      expect((await call('PUT', `${plural}/used`, body, { 'if-match': '"old"' })).status).toBe(412);
      expect((await call('DELETE', `${plural}/used`, undefined, { 'if-match': '"old"' })).status).toBe(412);
    }
    expect((await call('GET', 'datastores/used')).body.spec).toEqual(store);
    expect((await call('GET', 'clusters/used')).body.spec).toEqual({ kubeconfigSecret: 'kept' });
    const secrets = await stack.kube.list('Secret', { namespace: 'tenantry-system' });
    expect(secrets.filter(({ metadata }) => metadata.name.includes('used'))).toEqual([]);
  });

  test('of BackupStores that race for a name, one is stored with its own key, and a plain PUT still replaces it', async () => {
    const bodies = await Promise.all(
      [1, 2, 3, 4].map(async (n) => ({
        spec: { folder: folder(`race-${n}`) },
        credentials: { keys: await generateIdentity() },
      })),
    );
    const answers = await Promise.all(bodies.map((body) => call('PUT', 'backupstores/race', body, CREATE_ONLY)));
    expect(answers.map(({ status }) => status).sort()).toEqual([202, 412, 412, 412]);
    const winner = bodies[answers.findIndex(({ status }) => status === 202)];
    expect((await call('GET', 'backupstores/race')).body.spec).toEqual(winner.spec);
    expect(atob((await secretOf('race.backupstore')).keys).trim()).toBe(winner.credentials.keys);

    const spec = { folder: folder('race-5') };
    expect(await call('PUT', 'backupstores/race?wait=60s', { spec })).toMatchObject({ status: 200, body: { spec } });
    const { etag } = await call('GET', 'backupstores/race');
    expect((await call('PUT', 'backupstores/race?wait=60s', winner, { 'if-match': etag })).status).toBe(200);
  });

  test("a new BackupStore whose Secret can't be saved is removed again, so the request can be repeated", async () => {
    const admission = (kind, spec) => ({
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind,
      metadata: { name: 'unsaved' },
      spec,
    });
    const resourceNames = ['unsaved.backupstore', 'probe'];
    const binding = admission('ValidatingAdmissionPolicyBinding', {
      policyName: 'unsaved',
      validationActions: ['Deny'],
    });
    await stack.kube.create(
      admission('ValidatingAdmissionPolicy', {
        matchConstraints: {
          resourceRules: [
            { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['secrets'], resourceNames },
          ],
        },
        validations: [{ expression: "request.dryRun && object.metadata.name != 'probe'", message: 'not today' }],
      }),
    );
    await stack.kube.create(binding);
    const probe = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'probe', namespace: 'default' } };
    const refused = () =>
      stack.kube
        .with({ dryRun: true })
        .create(probe)
        .then(
          () => false,
          () => true,
        );
    await eventually(refused).toBe(true);
    const put = () => call('PUT', 'backupstores/unsaved', { spec: { folder: folder('unsaved') } }, CREATE_ONLY);
    expect((await put()).body.detail).toContain('not today');
    await stack.gone('BackupStore', 'unsaved');
    await stack.kube.delete(binding);
    await eventually(refused).toBe(false);
    expect((await put()).status).toBe(202);
  });

  test('a stored tenant that breaks a newer rule takes a revocation by PUT and by apply, but no change to that field', async () => {
    const spec = (groups, hard = {}) => ({
      quota: { hard: { 'count/deployments': 1, ...hard } },
      access: groups.map((group) => grant('view', group)),
    });
    // A restore is the one way to store such a spec today.
    const annotations = { 'tenantry.io/restored-from': 'earlier' };
    await stack.kube.create(manifest('older', spec(['first', 'second', 'third']), { annotations }));
    await stack.reaches('older', 'Ready');
    const may = (group) => stack.may(group, 'list', 'pods', 'older-default');
    const apply = (...items) => stack.cli(['apply', '-f', '-'], { input: JSON.stringify(items) });
    const body = manifest('older', spec(['second', 'third']));
    expect((await call('POST', 'tenants/older/plan', body)).body.problems).toEqual([]);
    expect((await call('PUT', 'tenants/older?wait=60s', body)).status).toBe(200);
    expect(await apply(manifest('older', spec(['third'])))).toMatchObject({ code: 0 });
    await eventually(() => Promise.all(['first', 'second', 'third'].map(may))).toEqual([false, false, true]);

    const changed = manifest('older', spec([], { pods: 1 }));
    for (const answer of [
      await call('PUT', 'tenants/older', changed),
      await call('POST', 'tenants/older/plan', changed),
    ])
      expect(answer).toMatchObject({ status: 422, body: { detail: expect.stringContaining('no effect') } });
    expect((await apply(manifest('bystander'), manifest('newer', spec([])))).stderr).toContain('no effect');
    expect(await stack.kube.get('Tenant', 'bystander')).toBeUndefined();
  });

  test("a cluster's labels are replaced, unless they have changed meanwhile", async () => {
    const put = (labels, headers = {}) => call('PUT', 'clusters/local/labels', { labels }, headers);
    await put({ region: 'east', tier: 'prod' });
    const headers = { 'if-match': (await call('GET', 'clusters/local')).etag };
    expect((await put({ 'not a key': 'x' })).status).toBe(422);
    expect((await put({ region: 'west' }, headers)).status).toBe(200);
    expect((await put({ region: 'north' }, headers)).status).toBe(412);
    expect((await stack.kube.get('Cluster', 'local')).metadata.labels).toEqual({ region: 'west' });
  });

  test("a BackupStore that can't be read is a warning beside the others' backups, in the API and the CLI", async () => {
    const name = 'atlas/20300131-030000-5f2c81d0';
    writeFileSync(join(folder('good/atlas'), '..', `${name}.jsonl.gz.age`), 'an archive');
    await stack.client.backupStores.add('good', { spec: { folder: folder('good') } });
    await stack.put({
      apiVersion: 'tenantry.io/v1alpha1',
      kind: 'BackupStore',
      metadata: { name: 'keyless' },
      spec: { folder: folder('keyless') },
    });
    const [answer, named, printed] = await Promise.all([
      call('GET', 'backups'),
      call('GET', 'backups?store=keyless'),
      stack.cli(['backup', 'list']),
    ]);
    expect(answer).toMatchObject({ status: 200, body: { items: [{ name, store: 'good' }] } });
    expect(answer.body.warnings).toContainEqual({ store: 'keyless', message: expect.stringContaining('is missing') });
    expect(named.body.detail).toContain('is missing');
    expect(printed).toMatchObject({ code: 0, stdout: expect.stringContaining(name) });
    expect(printed.stderr).toMatch(/warning: .*"keyless"/);
  });

  test("the API's messages quote no flag or command of the CLI", async () => {
    const spec = { owners: [{ kind: 'Group', name: 'millers' }] };
    const foreign = { apiVersion: 'capsule.clastix.io/v1beta2', kind: 'Tenant', metadata: { name: 'mill' }, spec };
    await call('PUT', 'tenants/worded?wait=60s', manifest('worded', { deletion: { gracePeriod: '1h' } }));
    await call('POST', 'tenants/worded/suspend');
    await call('POST', 'tenants/worded/pause');
    const texts = [
      (await call('POST', 'import', foreign)).body.notes.map(({ message }) => message).join(),
      (await call('POST', 'tenants/worded/plan', manifest('worded'))).body.notes.join(),
      (await call('POST', 'tenants/worded/backups/restore?from=nonsense')).body.detail,
      await call('DELETE', 'tenants/worded').then(
        async () => (await call('PUT', 'tenants/worded', manifest('worded'))).body.detail,
      ),
    ];
    for (const text of texts) expect(text).toMatch(/\w/);
    expect(texts.filter((text) => /--[a-z]|"tenantry /.test(text))).toEqual([]);
  });
});
