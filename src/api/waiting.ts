import { z } from 'zod';
import { TimeoutError } from '../client/wait.js';
import { toSeconds } from '../model/duration.js';
import { duration } from '../model/fields.js';
import type { Exchange } from './route.js';

const LONGEST_WAIT_S = 600;

export const waitQuery = z.strictObject({
  wait: duration
    .refine((value) => toSeconds(value) <= LONGEST_WAIT_S, 'is longer than 10m')
    .optional()
    .describe('Wait up to this long for the end, such as 60s; at most 10m.'),
});

/** 202 with what was stored, or 200 with its end if the caller waited and saw that. */
export async function storeAndWait<T>(
  { caller, query, reply, signal, streams }: Exchange<z.output<typeof waitQuery>>,
  store: () => Promise<T>,
  wait: (stored: T, patience: { timeoutMs: number; signal: AbortSignal }) => Promise<T>,
): Promise<T> {
  if (query.wait) streams.hold(caller.user, signal);
  const stored = await store();
  try {
    if (query.wait) return await wait(stored, { timeoutMs: toSeconds(query.wait) * 1000, signal });
  } catch (error) {
    if (!(error instanceof TimeoutError) && !signal.aborted) throw error;
  }
  void reply.code(202);
  return stored;
}
