import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openBucket } from '../../../src/features/control-plane/backup/s3.js';
import { Chain } from '../../../src/features/history/store/chain.js';
import { readPage, verifyPage } from '../../../src/features/history/store/read.js';
import { unpack } from '../../../src/platform/packed.js';
import { startS3 } from '../control-plane/storage/servers.js';

const START = { sequence: 0, hash: '' };
const recordOf = (id) => ({ tenant: 'acme', id, runId: 'r', startedAt: '2030-01-01T00:00:00Z', durationMs: 1 });

test('in S3, a late writer replaces nothing, and a removed file is found', { timeout: 600_000 }, async () => {
  const dir = mkdtempSync(join(tmpdir(), 'tenantry-test-'));
  const bucket = await startS3(join(dir, 's3'));
  const files = openBucket(bucket.s3, bucket.credentials);
  onTestFinished(async () => {
    files.close();
    await bucket.stop();
    rmSync(dir, { recursive: true });
  });
  const chain = new Chain(files, 'one');

  const first = await chain.append(START, [recordOf('first')]);
  expect(await chain.append(START, [recordOf('late')])).toBeUndefined();
  const head = await chain.append(first, [recordOf('second')]);
  for (const file of [first, head, head]) await chain.index(file);

  const { records } = await readPage(chain, { tenant: 'acme' }, head.sequence);
  expect(records.map(unpack)).toMatchObject([{ id: 'first' }, { id: 'second' }]);
  const verify = async () => verifyPage(chain, START, head, await chain.lastSequence());
  expect(await verify()).toMatchObject({ faults: [], operations: 2, done: true });
  await files.remove(chain.pathOf(1));
  expect((await verify()).faults).toContainEqual(expect.stringMatching(/1.jsonl was removed/));
});
