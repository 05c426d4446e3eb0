import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { readManifests } from '../../src/client/manifests/files.js';
import { toManifests } from '../../src/client/manifests/index.js';
import { newlyBroken, withoutRefused } from '../../src/client/manifests/ratcheting.js';
import { InputError } from '../../src/platform/errors.js';
import type { TenantManifest } from '../../src/tenant/schema.js';

const dir = mkdtempSync(join(tmpdir(), 'tenantry-manifests-'));
afterAll(() => rmSync(dir, { recursive: true }));

const HEAD = 'apiVersion: tenantry.io/v1alpha1\nkind: Tenant\nmetadata:\n  name: acme\n';
const CLEAN = `${HEAD}spec:\n  quota:\n    hard:\n      cpu: "0.5"\n  deletion:\n    protected: true\n`;
const OBJECT = {
  apiVersion: 'tenantry.io/v1alpha1',
  kind: 'Tenant',
  metadata: { name: 'acme' },
  spec: { quota: { hard: { cpu: '0.5' } }, deletion: { protected: true } },
};
const exported = {
  ...OBJECT,
  status: { phase: 'Ready' },
  metadata: { name: 'acme', uid: 'u', generation: 2, creationTimestamp: null, finalizers: ['tenantry.io/tenant'] },
};

const list = (items) => ({ apiVersion: 'v1', kind: 'List', items });

async function read(contents) {
  const file = join(dir, 'in.yaml');
  writeFileSync(file, contents);
  return (await readManifests([file])).map(({ object }) => object);
}

test.each([
  ['YAML', CLEAN],
  ['CRLF and a byte order mark', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['empty documents and comments', `---\n# note\n---\n${CLEAN}---\n`],
  ['an unquoted fraction and yes', CLEAN.replace('"0.5"', '0.5').replace('true', 'yes')],
  ['fields with no value', `${CLEAN}  limits:\n  network:\n`],
  ['a merge key', `${HEAD}spec:\n  <<: {quota: {hard: {cpu: "0.5"}}}\n  deletion: {protected: true}\n`],
  ['JSON with tabs', JSON.stringify(OBJECT, null, '\t')],
  ['a JSON array', JSON.stringify([OBJECT])],
  ['a List in a List', JSON.stringify(list([list([OBJECT])]))],
  ['an empty List beside it', `${CLEAN}---\napiVersion: v1\nkind: List\nitems:\n`],
  [
    'a TenantList whose items name no kind',
    JSON.stringify({
      ...list([{ metadata: OBJECT.metadata, spec: OBJECT.spec }]),
      apiVersion: OBJECT.apiVersion,
      kind: 'TenantList',
    }),
  ],
  [
    'an export with a generated name',
    JSON.stringify({ ...exported, metadata: { ...exported.metadata, generateName: 'a' } }),
  ],
  ['a List of exports', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [exported] })],
])('%s gives the same tenant', async (_, contents) => {
  expect(await read(contents)).toEqual([OBJECT]);
});

test.each([
  ['one on each line', undefined, '\n'],
  ['indented', 2, '\n'],
  ['with nothing between them', undefined, ''],
])('JSON objects in a row, %s, are each read, and a problem names its line', async (_, indent, between) => {
  const other = { ...OBJECT, metadata: { name: 'other' } };
  const text = (...objects) => objects.map((object) => JSON.stringify(object, null, indent)).join(between);
  expect(await read(text(OBJECT, other))).toEqual([OBJECT, other]);
  const bad = text(OBJECT, { ...other, typo: 1 });
  const line = bad.slice(0, bad.indexOf('typo')).split('\n').length;
  await expect(read(bad)).rejects.toThrow(`in.yaml:${line}: typo: is not a known field`);
});

test('two tenants may list one namespace on different clusters', async () => {
  const on = (name, ...clusters) => ({
    ...OBJECT,
    metadata: { name },
    spec: { namespaces: [{ name: 'web' }], placement: { clusters } },
  });
  expect(await read(JSON.stringify([on('a', 'east'), on('b', 'west')]))).toHaveLength(2);
  await expect(read(JSON.stringify([on('a', 'east'), on('b', 'west', 'east')]))).rejects.toThrow('"web" is also in');
});

test("a claim keeps its namespace, which must be that of its tenant's claims", async () => {
  const placed = (name, namespace) => ({
    apiVersion: OBJECT.apiVersion,
    kind: 'NamespaceClaim',
    metadata: { name, namespace },
  });
  const good = placed('acme-x', 'tenantry-claims-acme');
  expect(await read(JSON.stringify(good))).toEqual([good]);
  await expect(read(JSON.stringify(placed('acme-x')))).rejects.toThrow('metadata.namespace: is required');
  await expect(read(JSON.stringify(placed('acme-x', 'web')))).rejects.toThrow('must be tenantry-claims-TENANT');
  await expect(read(JSON.stringify(placed('x', 'tenantry-claims-acme')))).rejects.toThrow('must begin with "acme-"');
});

test('dates and times stay text', async () => {
  const [tenant] = await read(`${HEAD}  annotations: {since: 2030-01-31, at: 12:30}\n`);
  expect(tenant.metadata.annotations).toEqual({ since: '2030-01-31', at: '12:30' });
});

const laughs = Array.from(
  { length: 9 },
  (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`).join()}]`,
).join('\n');

test.each([
  ['a misspelt field', `${HEAD}spec:\n  quotas: {}\n`, 'in.yaml:6: spec.quotas: is not a known field'],
  [
    'an unquoted label',
    `${HEAD}  labels:\n    version: 1.10\n`,
    'in.yaml:6: metadata.labels.version: is read as the number 1.1; put it in quotes',
  ],
  [
    'an amount with no value',
    `${HEAD}spec:\n  quota:\n    hard:\n      requests.cpu:\n`,
    'in.yaml:8: spec.quota.hard["requests.cpu"]: null is not a quantity',
  ],
  [
    'a from with no peers left',
    `${HEAD}spec:\n  network:\n    policies: [{name: p, spec: {ingress: [{from: }]}}]\n`,
    'ingress[0].from: has no value',
  ],
  ['a missing name', 'apiVersion: tenantry.io/v1alpha1\nkind: Tenant\nmetadata: {}\n', 'metadata.name: is required'],
  ['a key twice', `${HEAD}spec: {}\nspec: {}\n`, 'in.yaml:6: not valid YAML or JSON: Map keys must be unique'],
  ['tabs', `${HEAD}spec:\n\tquota: {}\n`, 'in.yaml:6: not valid YAML or JSON: Tabs'],
  [
    'another kind',
    'apiVersion: v1\nkind: Pod\n',
    'in.yaml:2: kind: "Pod" is not Tenant, TenantRole, TenantClass, Cluster, DataStore, BackupStore, Hook or ApprovalPolicy',
  ],
  ["another product's Tenant", HEAD.replace('tenantry.io', 'example.com'), 'apiVersion: must be tenantry.io/v1alpha1'],
  ['a tenant twice', `${HEAD}---\n${HEAD}`, 'in.yaml:9: metadata.name: Tenant "acme" is also in'],
  [
    'a namespace in two tenants',
    `${HEAD}---\n${HEAD.replace('acme', 'b')}spec: {namespaces: [{name: acme-default}]}`,
    'namespace "acme-default" is also in',
  ],
  ['nothing', '# only a comment\n', 'No manifest in'],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), 'save it as UTF-8'],
  ['deep nesting', '['.repeat(100_000), 'nested more than 64 levels'],
  ['an alias of itself', `${HEAD}spec: &a {network: *a}\n`, 'nested more than 64 levels'],
  ['a List that holds itself', '&a {kind: List, items: [*a]}', 'Lists nested more than'],
  ['an alias bomb', `${HEAD}l0: &l0 x\n${laughs}`, /alias|expands/],
  ['too large a file', '#'.repeat(9 * 2 ** 20), 'larger than 8 MiB'],
])('%s is refused with its cause', async (_, contents, message) => {
  const reading = read(contents);
  await expect(reading).rejects.toThrow(InputError);
  await expect(reading).rejects.toThrow(message);
});

test('a folder gives its manifests in order, and nothing else', async () => {
  const folder = join(dir, 'folder');
  mkdirSync(folder);
  for (const [file, name] of Object.entries({ 'b.YML': 'b', 'a.yaml': 'a', '._a.yaml': 'x', 'notes.txt': 'y' }))
    writeFileSync(join(folder, file), HEAD.replace('acme', `"${name}"`));
  expect((await readManifests([folder])).map(({ object }) => object.metadata.name)).toEqual(['a', 'b']);
});

describe('rules that a stored Tenant may break', () => {
  const tenant = (spec) => ({ ...OBJECT, spec }) as TenantManifest;
  const quota = (hard) => ({ quota: { hard } });
  const limit = (type, fields) => ({ limits: [{ type, ...fields }] });
  const claims = (fields) => limit('PersistentVolumeClaim', fields);
  const plane = (fields) => ({ controlPlane: { version: 'v1.33.0', ...fields } });
  const backup = (fields) => plane({ backup: { store: 's', ...fields } });
  const requests = (list) => plane({ apiServer: { resources: { requests: list } } });
  const NEVER = '0 0 30 2 *';
  const CASES: [string, object, object, RegExp][] = [
    [
      'a quota name',
      quota({ 'count/deployments': 1, pods: 3 }),
      quota({ pods: 3 }),
      /count\/deployments.* 1 is left out/,
    ],
    ['a huge amount', quota({ cpu: '1e99', pods: 3 }), quota({ pods: 3 }), /hard.cpu: .*"1e99"/],
    ['a huge count', quota({ pods: '1e99' }), quota({}), /hard.pods/],
    ["a claim's CPU", claims({ max: { storage: '1Gi', cpu: 1 } }), claims({ max: { storage: '1Gi' } }), /max.cpu/],
    ["a claim's only bound", claims({ max: { storage: '1e99' } }), { limits: [] }, /1e99.*needs min.storage/s],
    [
      'a ratio',
      limit('Container', { max: { cpu: 2 }, maxLimitRequestRatio: { cpu: '500m' } }),
      limit('Container', { max: { cpu: 2 }, maxLimitRequestRatio: {} }),
      /at least 1/,
    ],
    ["a component's request", requests({ cpu: 1, storage: 1 }), requests({ cpu: 1 }), /requests.storage/],
    ['a time zone', backup({ schedule: '@daily', timeZone: 'Local' }), backup({ schedule: '@daily' }), /"Local"/],
    ['a schedule', backup({ schedule: NEVER }), backup({}), /never fire/],
    ['a sleep', plane({ hibernation: { sleep: NEVER, wake: '@daily' } }), plane({}), /never fire.*it needs sleep/s],
  ];
  const brokenBy = (spec, live) =>
    newlyBroken(toManifests([{ value: tenant(spec) }], { mayBeStored: true })[0], live && tenant(live));

  test.each(CASES)("%s is left out of a backup's spec, and named", (_, stored, kept, warning) => {
    const { manifest, warnings } = withoutRefused(tenant(stored));
    expect(toManifests([{ value: manifest }])[0].object).toEqual(tenant(kept));
    expect(warnings.join('\n')).toMatch(warning);
  });

  test.each(CASES)('%s is refused offline, and otherwise unless it is stored', (_, stored, kept) => {
    expect(() => toManifests([{ value: tenant(stored) }])).toThrow(InputError);
    expect(brokenBy({ ...stored, access: [] }, stored)).toEqual([]);
    expect([brokenBy(stored, undefined).length, brokenBy(stored, kept).length]).toEqual([1, 1]);
  });

  test('a map or list counts as one field, and its neighbours as others', () => {
    expect(brokenBy(quota({ cpu: '1e99', pods: 2 }), quota({ cpu: '1e99', pods: 3 }))).toHaveLength(1);
    expect(brokenBy(backup({ timeZone: 'Local', keep: 2 }), backup({ timeZone: 'Local' }))).toEqual([]);
  });

  test('they hide no other fault, and a backup with another fault loses nothing', () => {
    const access = [{ role: 'view', subjects: [{ kind: 'Group', name: 'g' }], namespaces: ['other'] }];
    const spec = { ...quota({ cpu: '1e99' }), access };
    expect(() => brokenBy(spec, spec)).toThrow("not one of the tenant's namespaces");
    expect(withoutRefused(tenant(spec))).toEqual({ manifest: tenant(spec), warnings: [] });
  });
});

test.each(['e2', 'e-2', 'E10'])('%s is text, as it is to kubectl', async (text) => {
  const yaml = `${HEAD}  labels: { a: ${text} }\nspec: { quota: { hard: { cpu: .5, pods: 1e2 } } }`;
  const [object] = await read(yaml);
  expect([object.metadata.labels.a, object.spec.quota.hard]).toEqual([text, { cpu: '0.5', pods: 100 }]);
});

test("pruning is refused while a subfolder's manifests aren't read", async () => {
  const shops = mkdtempSync(join(dir, 'shops-'));
  mkdirSync(join(shops, 'eu'));
  const tenant = (name) => JSON.stringify({ apiVersion: 'tenantry.io/v1alpha1', kind: 'Tenant', metadata: { name } });
  writeFileSync(join(shops, 'eu/paris.json'), tenant('paris'));
  await expect(readManifests([shops])).rejects.toThrow(/Only subfolders.*-R/);
  writeFileSync(join(shops, 'austin.json'), tenant('austin'));
  await expect(readManifests([shops], undefined, { prune: true })).rejects.toThrow(/paris.json. Add -R/);
  expect(await readManifests([shops, join(shops, 'eu')], undefined, { prune: true })).toHaveLength(2);
});
