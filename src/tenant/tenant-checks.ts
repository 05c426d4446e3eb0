import { DueTimes } from '../platform/due-times.js';
import { messageOf } from '../platform/errors.js';
import { KeyedQueue } from '../platform/keyed-queue.js';
import { pace } from '../platform/pace.js';
import type { Wanted, WatchContext } from './watch.js';

/** Lets a run that is under way see to it first. */
const SETTLE_MS = 200;
const WAIT_MS = 1000;
/** A signal that hasn't been answered by then may have been lost with Temporal's database. */
const AGAIN_MS = 60_000;

/** `key` identifies what is due. With `wait`, that can't be told yet. */
export type Due = { key: string; request: Wanted } | { wait: true };

/** For what a Tenant alone doesn't show to be due: checks a tenant after each change, and signals once for each finding. */
export class TenantChecks {
  readonly #queue: KeyedQueue;
  readonly #again: DueTimes;
  readonly #signalled = new Map<string, string>();

  constructor(
    { log, signal, reconcile }: WatchContext,
    check: (name: string) => Due | undefined | Promise<Due | undefined>,
  ) {
    this.#again = new DueTimes((name) => {
      this.#signalled.delete(name);
      this.add(name);
    }, signal);
    const work = async (name: string): Promise<void> => {
      await pace();
      const due = await (async () => check(name))().catch((error: unknown): Due => {
        log.warn({ tenant: name, error: messageOf(error) }, "can't check what is due; trying again");
        return { wait: true };
      });
      if (!due) {
        this.#signalled.delete(name);
        this.#again.clear(name);
      } else if ('wait' in due) this.#queue.add(name, WAIT_MS);
      else if (this.#signalled.get(name) !== due.key) {
        this.#signalled.set(name, due.key);
        this.#again.set(name, name, [Date.now() + AGAIN_MS]);
        reconcile(name, due.request);
      }
    };
    this.#queue = new KeyedQueue({ concurrency: 4, delayMs: SETTLE_MS, log, signal, work });
  }

  add(name: string): void {
    this.#queue.add(name);
  }
}
