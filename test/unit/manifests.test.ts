import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readManifests } from '../../src/client/files.js';
import { InputError } from '../../src/model/errors.js';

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
  ['a List of exports', JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [exported] })],
])('%s gives the same tenant', async (_, contents) => {
  expect(await read(contents)).toEqual([OBJECT]);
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
    'in.yaml:2: kind: "Pod" is not Tenant, TenantRole, Cluster, DataStore or BackupStore',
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
