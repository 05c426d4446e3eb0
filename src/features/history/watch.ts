import type { Logger } from 'pino';
import { Gauge, type Registry } from 'prom-client';
import { messageOf } from '../../platform/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { Queue } from '../../platform/temporal/connect.js';
import { readAuditStore } from '../../tenant/installation.js';
import { AUDIT_WORKFLOW } from '../../tenant/operation.js';
import { ensureRunning } from '../../tenant/temporal/start.js';
import { readProgress } from './store/progress.js';

/** Lets operations gather for one file, and Temporal list their runs. */
const GATHER_MS = 4000;

/** Starts the workflow that writes to the audit store, soon after a step. */
export class AuditTrigger {
  readonly #behind: Gauge;
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly context: { kube: Kube; queue: Queue; log: Logger; signal: AbortSignal; registry: Registry },
  ) {
    this.#behind = new Gauge({
      name: 'tenantry_audit_exported_timestamp_seconds',
      help: 'The time up to which the audit store has every finished operation.',
      labelNames: ['store'],
      registers: [context.registry],
    });
  }

  readonly soon = (): void => {
    const { log, signal } = this.context;
    const start = (): void => {
      this.#timer = undefined;
      if (!signal.aborted)
        this.start().catch((error: unknown) =>
          log.warn({ error: messageOf(error) }, "can't start the export to the audit store"),
        );
    };
    if (this.#timer) return;
    this.#timer = setTimeout(start, GATHER_MS).unref();
  };

  /** A run that is under way may have listed what it exports already, so another follows it. */
  async start(): Promise<void> {
    const { kube, queue } = this.context;
    const store = await readAuditStore(kube);
    const until = store && (await readProgress(kube, store)).progress?.until;
    this.#behind.reset();
    if (!store) return;
    this.#behind.set({ store }, until ? Date.parse(until) / 1000 : 0);
    if (!(await ensureRunning(queue, 'store', AUDIT_WORKFLOW))) this.soon();
  }
}
