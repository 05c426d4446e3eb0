import pLimit, { type LimitFunction } from 'p-limit';
import { Waiting } from '../../platform/errors.js';
import { LIMITS } from './state.js';

const byHook = new Map<string, LimitFunction>();
let held = 0;

/**
 * Bounds the calls that this process makes at once. As many again may wait here. Any more are sent back to Temporal, where
 * waiting takes no slot, so a hook that hangs holds up only those that need it.
 */
export async function inTurn<T>(hook: string, work: () => Promise<T>): Promise<T> {
  const { hook: most, all } = LIMITS.callsAtOnce;
  const limit = byHook.get(hook) ?? pLimit(most);
  if (limit.pendingCount >= most || held >= all) throw new Waiting(`waiting for its turn at the hook "${hook}"`);
  byHook.set(hook, limit);
  held += 1;
  try {
    return await limit(work);
  } finally {
    held -= 1;
  }
}

export const pauseAfter = (attempts: number): number => Math.min(500 * 2 ** (attempts - 1), LIMITS.longestPauseMs);
