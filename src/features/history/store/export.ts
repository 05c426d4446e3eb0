import { inParallel } from '../../../platform/parallel.js';
import type { Queue } from '../../../platform/temporal/connect.js';
import { listRuns, readRun, type ListedRun } from '../runs.js';
import type { OperationRecord } from '../schema.js';
import type { AuditFile, Chain } from './chain.js';
import type { Progress, StoredProgress } from './progress.js';

/** Temporal's list of runs trails the runs themselves. */
const OVERLAP_MS = 300_000;
/** A run may stay open for weeks, and there may be thousands. They are read no more often than this. */
const OPEN_RUNS_EVERY_MS = 120_000;
const RUNS_IN_A_FILE = 50;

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
  const advance = async (file: AuditFile): Promise<void> => {
    await chain.index(file);
    await stored.save((progress = { ...progress, sequence: file.sequence, hash: file.hash }));
  };
  for (let file; (file = await chain.read(progress.sequence + 1));) await advance(file);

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
      const file = await chain.append(progress, fresh);
      if (!file) throw new Error('another attempt is writing to it');
      await advance(file);
    }
    for (const { runId, open } of batch) if (!open) exported.set(runId, true);
  }
  if (isWhole) await stored.save({ ...progress, until: started.toISOString() });
}
