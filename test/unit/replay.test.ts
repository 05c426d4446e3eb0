import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { historyFromJSON } from '@temporalio/common/proto-utils';
import proto from '@temporalio/proto';
import { DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { OPERATIONS } from '../../src/model/operation.js';
import { readAttempts } from '../../src/temporal/attempts.js';
import { toRecords } from '../../src/temporal/records.js';

const folder = new URL('../histories/', import.meta.url);
const texts = Object.fromEntries(
  readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), 'utf8')]),
);
const workflowBundle = { codePath: fileURLToPath(new URL('../../dist/workflow-bundle.js', import.meta.url)) };
Runtime.install({ logger: new DefaultLogger('ERROR', () => {}), telemetryOptions: { logging: { filter: 'off' } } });

test('every recorded history replays, and one with its steps in another order does not', async () => {
  const swapped = Object.values(texts).find((text) => text.includes('"name":"ensureLimits"'));
  const all = { ...texts, swapped: swapped.replaceAll('"name":"ensureLimits"', '"name":"ensureQuota"') };
  const histories = Object.entries(all).map(([workflowId, text]) => ({ workflowId, history: JSON.parse(text) }));
  const failed = {};
  for await (const { workflowId, error } of Worker.runReplayHistories({ workflowBundle }, histories))
    if (error) failed[workflowId] = error.name;
  expect(failed).toEqual({ swapped: 'DeterminismViolationError' });
});

test('recorded histories still read as an audit trail, and cover every operation', () => {
  const { History } = proto.temporal.api.history.v1;
  const asSent = (text) => History.decode(History.encode(historyFromJSON(JSON.parse(text))).finish());
  const run = { workflowId: 'queue/tenant/name', runId: 'run', open: true };
  const records = Object.values(texts).flatMap((text) => toRecords(readAttempts(asSent(text).events), run));
  expect(new Set(records.map(({ operation }) => operation))).toEqual(new Set(OPERATIONS));
  expect(new Set(records.map(({ outcome }) => outcome))).toEqual(
    new Set(['succeeded', 'failed', 'interrupted', 'running']),
  );
});
