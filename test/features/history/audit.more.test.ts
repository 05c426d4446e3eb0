import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openFolder } from '../../../src/features/control-plane/backup/folder.js';
import { Chain, hashOf } from '../../../src/features/history/store/chain.js';
import { account } from '../../support/accounts.js';
import { eventually } from '../../support/eventually.js';
import { recordHistory, recordRun } from '../../support/histories.js';
import { callerOf } from '../../support/http.js';
import { binding, rule, tenantClass, tenantRole } from '../../support/objects.js';
import { grant, manifest, useStack } from '../../support/stack.js';
import { testUsage } from '../usage/on-cluster.js';

const stack = useStack({ worker: false });
const spans = [];
const collector = createServer(async (request, response) => {
  for (const { scopeSpans } of (await json(request)).resourceSpans)
    spans.push(...scopeSpans.flatMap((one) => one.spans));
  response.end('{}');
});
let folder;

const startWorker = async () =>
  (stack.worker = await stack.session.startWorker(['--sample-every', '2s'], {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
    OTEL_BSP_SCHEDULE_DELAY: '200',
  }));
const stopWorker = async () => (await stack.worker.stop(), stack.worker.exited);

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  await startWorker();
  mkdirSync((folder = join(stack.dir, 'audit')));
  await stack.client.backupStores.add('trail', { spec: { folder } });
  expect(await stack.cli(['install', '--audit-store', 'trail'])).toMatchObject({ code: 0 });
});
afterAll(() => void collector.close());

const as = async (user, ...args) =>
  expect(await stack.kubectl(['--as', user, '--as-group', 'system:masters', ...args])).toMatchObject({ code: 0 });
const patch = (user, name, body) => as(user, 'patch', 'tenant', name, '--type=merge', '-p', JSON.stringify(body));
const user = (name) => ({ name, source: 'authenticated' });
const recorded = (name, record) =>
  eventually(() => stack.history(name)).toContainEqual(expect.objectContaining({ outcome: 'succeeded', ...record }));
const printed = async (...args) => {
  const { code, stdout, stderr } = await stack.cli(args);
  expect(code, stderr).toBe(0);
  return stdout;
};

describe.concurrent('history says', () => {
  test('what changed, from and to, and every subject', async () => {
    const crowd = Array.from({ length: 40 }, (_, index) => `a-rather-long-name-${index}`);
    const subjects = crowd.map((name) => `Group ${name}`);
    await stack.apply('edited', { access: [], quota: { hard: { pods: '5' } }, deletion: { protected: true } });
    await stack.apply('edited', {
      access: [grant('edit', ...crowd)],
      quota: { hard: { pods: '8' } },
      deletion: { protected: false },
    });
    await recorded('edited', {
      fields: expect.arrayContaining([
        { path: 'quota.hard.pods', from: '5', to: '8' },
        { path: 'deletion.protected', from: 'true', to: 'false' },
      ]),
      gained: [{ role: 'edit', subjects, source: 'spec' }],
    });
    const own = binding('edited-default', 'own', 'view', 'x');
    await stack.kube.create({ ...own, subjects: crowd.map((name) => ({ kind: 'User', name })) });
    await stack.remove('edited');
    await recorded('edited', { operation: 'finalize', lost: [{ role: 'edit', subjects, source: 'spec' }] });
    const text = await printed('history', 'edited');
    for (const line of [
      'quota.hard.pods: 5 → 8',
      `gained edit: ${subjects.join(', ')}`,
      ...crowd.map((name) => `User ${name}`),
    ])
      expect(text).toContain(line);
  });

  test('who changed a label, rotated, paused and deleted by kubectl', async () => {
    await as('gitops', 'create', '-f', stack.file(JSON.stringify(manifest('labelled'))));
    await recorded('labelled', { operation: 'create', actor: user('gitops') });
    await as('lena', 'label', 'tenant', 'labelled', 'team=red');
    await recorded('labelled', {
      operation: 'record',
      authors: [user('lena')],
      fields: [{ path: 'metadata.labels.team', to: 'red' }],
    });
    await as('rolf', 'annotate', 'tenant', 'labelled', 'tenantry.io/rotate=1');
    await recorded('labelled', { operation: 'rotate', actor: user('rolf') });
    await as('paul', 'annotate', 'tenant', 'labelled', 'tenantry.io/paused=true');
    await recorded('labelled', { operation: 'pause', actor: user('paul') });
    await as('lena', 'label', 'tenant', 'labelled', 'team-');
    await recorded('labelled', { operation: 'record', fields: [{ path: 'metadata.labels.team', from: 'red' }] });
    await as('dora', 'delete', 'tenant', 'labelled');
    await recorded('labelled', { operation: 'finalize', actor: user('dora') });
    await recordHistory(stack, 'labelled', 'authors');

    await eventually(() => printed('history', '--actor', 'lena', '--oneline')).toMatch(
      /^\S+ +labelled +record +succeeded +by lena +metadata.labels.team: unset → red\n.*red → unset\n$/,
    );
    expect(await printed('history', 'labelled', '--action', 'rotate,pause', '--oneline')).toMatch(
      /^.* by rolf.*\n.* by paul.*\n$/,
    );
    expect(await printed('history', 'labelled', '--until', '1h', '-o', 'json')).toBe('[]\n');
  });

  test('who has access and why, and who had it', async () => {
    const member = await account(stack, 'curious');
    await stack.put(
      tenantRole('lister', { rules: [rule('pods', 'list')] }),
      tenantClass('watched', { access: [grant('view', 'auditors')] }),
    );
    const expiresAt = new Date(Date.now() + 3_600_000).toISOString().replace(/\.\d+/, '');
    const lasting = [grant('lister', 'listers'), { role: 'admin', subjects: [member.subject] }];
    await stack.apply('asked', {
      class: 'watched',
      access: [...lasting, { role: 'edit', subjects: [{ kind: 'User', name: 'tess' }], expiresAt }],
    });
    await member.kube.create(binding('asked-default', 'friends', 'view', 'friends'));
    const then = new Date().toISOString();
    const now = await printed('access', 'asked');
    for (const row of [
      /auditors +view +all namespaces +class watched/,
      /listers +lister .* spec/,
      `User tess +edit .* spec, until ${expiresAt}`,
      /friends +ClusterRole\/view +asked-default on local +binding friends, a member's own/,
      /credential +owner/,
    ])
      expect(now).toMatch(new RegExp(row));

    await stack.apply('asked', { class: 'watched', access: lasting });
    await stack.settledHistory('asked');
    expect(await printed('access', '--user', 'tess', '--at', then)).toMatch(/asked +User tess +edit/);
    expect(await printed('access', '--user', 'tess')).toBe('');
    expect(await printed('access', 'asked', '--at', new Date().toISOString())).not.toContain('tess');
    await stack.client.wait(await stack.client.pause('asked'));
    const live = await stack.kube.get('RoleBinding', 'tenantry:admin', 'asked-default');
    await stack.kube.replace({ ...live, subjects: [...live.subjects, { kind: 'User', name: 'mallory' }] });
    expect((await printed('access', 'asked')).split('\n').filter((row) => row.includes('not in the spec'))).toEqual([
      expect.stringMatching(/User mallory .* binding tenantry:admin/),
    ]);
    expect(await stack.cli(['access', 'asked', '--at', '1d'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no record'),
    });
    const call = callerOf(await stack.session.startApi(), member.token);
    expect((await call('GET', `tenants/asked/access?at=${then}&user=tess`)).body.items).toHaveLength(1);
  });
});

test('an operation is a trace, with its steps below it', async () => {
  const of = (name) => spans.find((span) => span.name === name && JSON.stringify(span.attributes).includes('"asked"'));
  await eventually(() => of('create')).toBeDefined();
  expect(of('ensureNamespaces')).toMatchObject({ traceId: of('create').traceId, parentSpanId: of('create').spanId });
});

test("changes that become one operation keep all their authors, and one that wasn't seen is said to be unknown", async () => {
  await stack.apply('merged');
  await stack.idle('merged');
  await stopWorker();
  await patch('unseen', 'merged', { spec: { podSecurity: 'privileged' } });
  await startWorker();
  await recorded('merged', { generation: 2, authors: [{ name: 'kubectl-patch', source: 'fieldManager' }] });

  await stack.servers.stopServer('temporal');
  await patch('anna', 'merged', { spec: { quota: { hard: { pods: '1' } } } });
  await as('bert', 'label', 'tenant', 'merged', 'env=prod');
  await as('dry', 'label', 'tenant', 'merged', 'env=test', '--overwrite', '--dry-run=server');
  await patch('cleo', 'merged', { spec: { quota: { hard: { pods: '2' } } } });
  await stack.servers.startServer('temporal');
  await recorded('merged', { generation: 4, authors: ['anna', 'bert', 'cleo'].map(user) });
});

testUsage(stack, { startWorker, stopWorker });

describe('the audit store', () => {
  const chainFolder = () =>
    join(
      folder,
      readdirSync(folder).find((name) => /^\.audit-\w+$/.test(name)),
    );
  const files = () =>
    readdirSync(chainFolder())
      .filter((name) => name.endsWith('.jsonl'))
      .sort()
      .map((name) => join(chainFolder(), name));
  const storedIds = () =>
    files()
      .flatMap((file) =>
        readFileSync(file, 'utf8')
          .trim()
          .split('\n')
          .slice(1)
          .map((line) => JSON.parse(line).id),
      )
      .sort();
  const all = async () => JSON.parse(await printed('history', '--all', '-o', 'json'));
  const caughtUp = () =>
    eventually(async () => String(storedIds()) === String((await all()).map(({ id }) => id).sort())).toBe(true);

  test('gets each operation once, through its outage and a kill, and holds up no tenant', async () => {
    await caughtUp();
    renameSync(folder, `${folder}.away`);
    await stack.apply('outage');
    expect(await stack.cli(['history', 'outage'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('create'),
      stderr: expect.stringContaining("audit store can't be read"),
    });
    renameSync(`${folder}.away`, folder);
    await caughtUp();

    // What a kill leaves just after a file was written: no index, and a progress that only expects the file.
    await stack.worker.stop('SIGKILL');
    const [header] = readFileSync(files().at(-1), 'utf8').split('\n');
    const { sequence, previous, operations } = JSON.parse(header);
    for (const index of new Set(operations.map(({ tenant }) => `${chainFolder()}.${tenant}`)))
      for (const name of existsSync(index) ? readdirSync(index) : [])
        if (name.startsWith(`${sequence}.`)) rmSync(join(index, name));
    const trail = JSON.stringify({ sequence: sequence - 1, hash: previous, next: [hashOf(header)] });
    await stack.kube.replace({ ...(await stack.kube.get('ConfigMap', 'audit', 'tenantry-system')), data: { trail } });
    await startWorker();
    await stack.client.wait(await stack.client.rotate('outage'));
    await caughtUp();
    expect(await printed('history', '--verify')).toContain(`is whole: ${storedIds().length} operations`);
    await recordRun(stack, 'audit/store');
  });

  test('takes no file that somebody else has added, however well it is chained', async () => {
    await stack.idle('outage');
    await caughtUp();
    const lines = readFileSync(files().at(-1), 'utf8').split('\n');
    const chain = new Chain(await openFolder(folder), chainFolder().split('-').at(-1));
    const forged = await chain.append({ sequence: files().length, hash: hashOf(lines[0]) }, [
      { ...JSON.parse(lines[1]), tenant: 'outage', id: 'forged', runId: 'forged' },
    ]);
    await chain.index(forged);
    await stack.client.wait(await stack.client.rotate('outage'));
    const { client, taskQueue } = await stack.client.session.queue();
    await eventually(async () =>
      JSON.stringify((await client.workflow.getHandle(`${taskQueue}/audit/store`).describe()).raw.pendingActivities),
    ).toContain("wasn't written by Tenantry");
    expect((await stack.client.verifyHistory()).faults).toEqual([
      expect.stringContaining("wasn't written by Tenantry"),
    ]);
    expect(await printed('history', 'outage', '-o', 'json')).not.toContain('forged');
    rmSync(files().at(-1));
    await caughtUp();
  });

  test("answers after the tenant is deleted and Temporal's database is wiped", async () => {
    await stack.apply('gone', { access: [grant('admin', 'former')] });
    const then = new Date().toISOString();
    await stack.remove('gone');
    await stack.idle('gone');
    await caughtUp();
    const [before, everything] = [await stack.history('gone'), await all()];
    await stack.servers.stopServer('temporal');
    for (const suffix of ['', '-wal', '-shm']) rmSync(stack.servers.temporalDatabase + suffix, { force: true });
    await stack.servers.startServer('temporal');
    await eventually(() => stack.history('gone')).toEqual(JSON.parse(JSON.stringify(before)));
    expect(await printed('access', 'gone', '--at', then)).toMatch(/Group former +admin/);
    expect(await printed('access', 'gone', '--at', new Date().toISOString())).toBe('');
    expect((await all()).map(({ id }) => id)).toEqual(expect.arrayContaining(everything.map(({ id }) => id)));
    expect(await printed('history', '--all', '--since', then, '--oneline')).toMatch(/^(.* gone .*\n)+$/);
  });

  test('is found to have been changed', async () => {
    const file = files().find((one) => readFileSync(one, 'utf8').includes('Group former'));
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('Group former', 'Group nobody'));
    for (const args of [['--verify'], ['gone']])
      expect(await stack.cli(['history', ...args])).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/of gone in .* was changed or removed/),
      });
    await expect(stack.client.backupStores.remove('trail')).rejects.toThrow('is the audit store');
  });
});
