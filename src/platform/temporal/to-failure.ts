import { setMaxListeners } from 'node:events';
import { Context } from '@temporalio/activity';
import { ApplicationFailure } from '@temporalio/common';
import type { ChangeSet } from '../change-set.js';
import { messageOf, Waiting } from '../errors.js';
import { ApiError } from '../kube/errors.js';
import { FailureType } from './failure-type.js';
import { NotYet, Superseded, Terminal } from './failures.js';

/** Attempts at a wait that watch closely. Later ones look once and sleep, since the wait may last for days. */
export const EAGER_ATTEMPTS = 4;
const LONGEST_WAIT_PAUSE_S = 20;

/** Temporal keeps 4 KiB of a failure that it will retry, and puts a message of its own on a larger one. */
const MESSAGE_BYTES = 2000;

const clip = (text: string): string =>
  text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(MESSAGE_BYTES)).read);

/**
 * Sorts an error into retry, wait, terminal or superseded. Only its message is kept. A failure that goes into history
 * also has the changes made so far; one that the server retries has no room for them, and leaves them to the heartbeat.
 */
export function toFailure(error: unknown, changes: ChangeSet, attempt: number): ApplicationFailure {
  const final =
    error instanceof Superseded ? FailureType.superseded : error instanceof Terminal && FailureType.terminal;
  const recorded = Context.current().info.isLocal || final;
  const base = { message: clip(messageOf(error)), details: recorded ? [changes] : undefined };
  if (final) return ApplicationFailure.create({ ...base, type: final, nonRetryable: true });
  if (error instanceof NotYet)
    return ApplicationFailure.create({
      ...base,
      type: error.isWait ? FailureType.waiting : 'Error',
      nextRetryDelay: Math.max(1, Math.ceil(error.delayMs)),
    });
  if (error instanceof Waiting) {
    const nextRetryDelay = attempt < EAGER_ATTEMPTS ? 100 : 1000 * Math.min(attempt, LONGEST_WAIT_PAUSE_S);
    return ApplicationFailure.create({ ...base, type: FailureType.waiting, nextRetryDelay });
  }
  const retryAfter = error instanceof ApiError ? error.retryAfterSeconds : undefined;
  return ApplicationFailure.create({
    ...base,
    type: 'Error',
    nextRetryDelay: retryAfter && Math.min(retryAfter, 300) * 1000,
  });
}

/** For an activity that is no step: heartbeats, cancellation, and failures sorted as a step's are. */
export async function heartbeating<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const context = Context.current();
  setMaxListeners(0, context.cancellationSignal);
  const heartbeats = setInterval(() => context.heartbeat(), 1000);
  try {
    return await work(context.cancellationSignal);
  } catch (error) {
    throw Object.assign(toFailure(error, { changes: [], unchanged: 0 }, context.info.attempt + 1), { stack: '' });
  } finally {
    clearInterval(heartbeats);
  }
}
