import { UserError } from '../../../platform/errors.js';
import { inParallel } from '../../../platform/parallel.js';
import type { Queue } from '../../../platform/temporal/connect.js';
import { SYSTEM_NAMESPACE } from '../../../tenant/names.js';
import { listRuns, readRun, type ListedRun } from '../runs.js';
import type { OperationRecord } from '../schema.js';
import type { AuditFile, Chain } from './chain.js';
import type { Progress, StoredProgress } from './progress.js';

/** Temporal's list of runs trails the runs themselves. */
const OVERLAP_MS = 300_000;
/** A run may stay open for weeks, and there may be thousands. They are read no more often than this. */
const OPEN_RUNS_EVERY_MS = 120_000;
const RUNS_IN_A_FILE = 50;
const MOST_ATTEMPTS = 20;

const after = ({ until }: Progress, { sequence, hash }: AuditFile): Progress => ({ sequence, hash, until });

/** A hook that isn't required goes on after its operation has an outcome. */
const isFinished = ({ outcome, steps }: OperationRecord, run: ListedRun, isLast: boolean): boolean =>
  outcome !== 'running' &&
  !(run.open && isLast && steps.some(({ state }) => ['running', 'waiting', 'retrying'].includes(state)));

async function finishedIn(queue: Queue, run: ListedRun): Promise<OperationRecord[]> {
  const records = await readRun(queue, run);
  return records.filter((record, index) => isFinished(record, run, index === records.length - 1));
}

/**
 * Writes the finished operations that the store lacks. A file is written first, then its index, and then the progress.
 * So after a kill the next attempt finds the file, completes the rest, and writes none of its operations again.
 */
export async function exportOperations(
  queue: Queue,
  chain: Chain,
  stored: StoredProgress,
  {
    exported,
    signal,
  }: { exported: { has(runId: string): boolean; set(runId: string, done: true): unknown }; signal?: AbortSignal },
): Promise<void> {
  let progress: Progress = stored.progress ?? { sequence: 0, hash: '' };
  const announce = (hash: string): Promise<void> =>
    stored.save((progress = { ...progress, next: [...(progress.next ?? []), hash].slice(-MOST_ATTEMPTS) }));
  // A cluster with no record of the chain, such as a rebuilt one, can only take the store's word.
  const isTrusting = !stored.progress;
  for (let file; (file = await chain.read(progress.sequence + 1));) {
    if (!isTrusting && !progress.next?.includes(file.hash))
      throw new UserError(
        `${chain.pathOf(file.sequence)} wasn't written by Tenantry. Remove it or, if the cluster was restored from a backup, delete ConfigMap/${SYSTEM_NAMESPACE}/audit`,
      );
    await chain.index(file);
    progress = after(progress, file);
  }
  if (progress !== stored.progress) await stored.save(progress);

  const [started, until] = [new Date(), Date.parse(progress.until ?? '') || 0];
  const isWhole = started.getTime() - until > OPEN_RUNS_EVERY_MS;
  const since = Math.max(0, until - OVERLAP_MS);
  const runs = (await listRuns(queue, { since: new Date(since) })).filter(
    ({ runId, open, startedMs }) => !exported.has(runId) && (isWhole || !open || startedMs >= since),
  );
  for (let from = 0; from < runs.length; from += RUNS_IN_A_FILE) {
    signal?.throwIfAborted();
    const batch = runs.slice(from, from + RUNS_IN_A_FILE);
    const records = (await inParallel(batch, (run) => finishedIn(queue, run))).flat();
    const tenants = [...new Set(records.map(({ tenant }) => tenant))];
    const indexes = new Map(
      await inParallel(tenants, async (tenant) => [tenant, await chain.indexOf(tenant)] as const),
    );
    const fresh = records.filter((record) => !indexes.get(record.tenant)?.has(record));
    if (fresh.length > 0) {
      const file = await chain.append(progress, fresh, announce);
      if (!file) throw new Error('another attempt is writing to it');
      await chain.index(file);
      await stored.save((progress = after(progress, file)));
    }
    for (const { runId, open } of batch) if (!open) exported.set(runId, true);
  }
  if (isWhole) await stored.save({ ...progress, until: started.toISOString() });
}
