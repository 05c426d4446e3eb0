import type { Logger } from 'pino';
import { messageOf } from '../platform/errors.js';
import { pause } from '../platform/poll.js';

const EVERY_MS = 300_000;

/** Small tasks that any number of workers may do at once, each every few minutes. The key completes "can't". */
export async function runHousekeeping(
  tasks: Record<string, () => Promise<unknown>>,
  log: Logger,
  signal: AbortSignal,
): Promise<void> {
  do
    for (const [name, task] of Object.entries(tasks))
      await task().catch((error: unknown) => signal.aborted || log.warn({ error: messageOf(error) }, `can't ${name}`));
  while (await pause(EVERY_MS, signal));
}
