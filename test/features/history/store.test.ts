import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { openFolder } from '../../../src/features/control-plane/backup/folder.js';
import { Chain, hashOf } from '../../../src/features/history/store/chain.js';
import { readPage, verifyPage } from '../../../src/features/history/store/read.js';
import { unpack } from '../../../src/platform/packed.js';
import { ROOT } from '../../support/stack.js';

const FIXTURE = join(ROOT, 'test/archives/audit-1');
const START = { sequence: 0, hash: '' };
const head = JSON.parse(readFileSync(join(FIXTURE, 'head.json'), 'utf8'));

/** A copy of a store that a worker wrote in format 1. */
async function open() {
  const dir = mkdtempSync(join(tmpdir(), 'tenantry-test-'));
  cpSync(FIXTURE, dir, { recursive: true });
  const files = await openFolder(dir);
  onTestFinished(() => (files.close(), rmSync(dir, { recursive: true })));
  const chain = new Chain(files, head.installation);
  const path = (sequence) => join(dir, chain.pathOf(sequence));
  const edit = (sequence, change) =>
    writeFileSync(path(sequence), `${change(readFileSync(path(sequence), 'utf8').trim().split('\n')).join('\n')}\n`);
  return { dir, chain, path, edit, verify: async () => verifyPage(chain, START, head, await chain.lastSequence()) };
}

test('a store of format 1 is whole, and reads back', async () => {
  const { chain, verify } = await open();
  expect(await verify()).toMatchObject({ faults: [], operations: 4, done: true });
  const { records } = await readPage(chain, { tenant: 'acme' }, head.sequence);
  expect(records.map(unpack)).toMatchObject([
    { operation: 'create', gained: [{ role: 'admin', subjects: ['Group devs'] }] },
    { operation: 'update', fields: [{ path: 'quota.hard.pods', from: '5', to: '8' }] },
    { operation: 'finalize' },
    { operation: 'delete' },
  ]);
  expect((await readPage(chain, { since: '2999-01-01T00:00:00.000Z' }, head.sequence)).records).toEqual([]);
});

const forged = ([first, line, ...rest]) => {
  const changed = line.replace('dev-admin', 'innocent');
  return [first.replace(hashOf(line), hashOf(changed)), changed, ...rest];
};

test.for([
  [
    'a changed operation',
    ({ edit }) => edit(1, (lines) => lines.map((line) => line.replace('Group devs', 'Group none'))),
    /of acme in .*1.jsonl was changed or removed/,
  ],
  [
    'a removed operation',
    ({ edit }) => edit(3, (lines) => lines.slice(0, -1)),
    /delete of acme .* was changed or removed/,
  ],
  ['an added line', ({ path }) => appendFileSync(path(1), '{}\n'), /something was added/],
  ['an operation changed with its hash', ({ edit }) => edit(1, forged), /2.jsonl doesn't follow/],
  ['the same in the last file', ({ edit }) => edit(3, forged), /isn't the file that Tenantry wrote/],
  ['a removed file', ({ path }) => rmSync(path(2)), /2.jsonl was removed/],
  ['a removed end', ({ path }) => rmSync(path(3)), /3.jsonl was removed/],
  [
    'a damaged header',
    ({ edit }) => edit(2, (lines) => ['nonsense', ...lines.slice(1)]),
    /header of .*2.jsonl was changed/,
  ],
  [
    'a removed index',
    ({ dir }) => rmSync(join(dir, `.audit-${head.installation}.acme`), { recursive: true }),
    /removed from the index of acme/,
  ],
])('%s is found', async ([, damage, fault]) => {
  const store = await open();
  damage(store);
  expect((await store.verify()).faults).toContainEqual(expect.stringMatching(fault));
});

test('of two writers one wins, and a file that is larger than a page is read whole', async () => {
  const { chain } = await open();
  const large = (id) => ({
    tenant: 'big',
    id,
    runId: 'r',
    startedAt: '2030-01-01T00:00:00Z',
    message: randomBytes(300_000).toString('base64'),
  });
  const written = await Promise.all([1, 2].map(() => chain.append(head, ['a', 'b', 'c'].map(large))));
  expect(written.filter(Boolean)).toHaveLength(1);
  await chain.index(written.find(Boolean));
  const pages = [];
  do pages.push(await readPage(chain, { tenant: 'big', after: pages.at(-1)?.after }, head.sequence + 1));
  while (pages.at(-1).after);
  expect(pages.map(({ records }) => records.map((one) => unpack(one).id))).toEqual([['a'], ['b'], ['c']]);
});
