import { Gauge, type Registry } from 'prom-client';
import { pause } from '../platform/poll.js';
import { promptly, TASK_QUEUES, type Queue } from '../platform/temporal/connect.js';

const LONGEST_PAUSE_MS = 15_000;

/**
 * A worker is stalled once work has been waiting for a while, in Temporal's queues or inside the worker itself, and it
 * has run no activity in that time. One that is idle, busy, or cut off from Temporal is not: a restart wouldn't help.
 */
export class Liveness {
  /** Whether a workflow task is being worked on here. Whoever runs the Temporal worker sets it. */
  hasWorkflowTask = (): boolean => false;
  #workedAt = Date.now();
  #waitingSince?: number;
  readonly #backlog: Gauge;
  readonly #temporalUp: Gauge;

  constructor(
    private readonly queue: Queue,
    private readonly limitMs: number,
    registry: Registry,
  ) {
    const registers = [registry];
    const gauge = (name: string, help: string, read: () => number): Gauge =>
      new Gauge({
        name,
        help,
        registers,
        collect(): void {
          this.set(read());
        },
      });
    gauge('tenantry_worker_stalled', '1 if work is waiting and this worker does none.', () =>
      Number(this.stalled !== undefined),
    );
    gauge(
      'tenantry_last_activity_timestamp_seconds',
      'When an activity last began or ended here.',
      () => this.#workedAt / 1000,
    );
    this.#temporalUp = new Gauge({
      name: 'tenantry_temporal_up',
      help: '1 if Temporal answers this worker.',
      registers,
    });
    this.#backlog = new Gauge({
      name: 'tenantry_task_queue_backlog_age_seconds',
      help: "How long the oldest task has waited in Temporal's queue.",
      labelNames: ['type'],
      registers,
    });
  }

  /** Why it is stalled, if it is. */
  get stalled(): string | undefined {
    const idleMs = Date.now() - Math.max(this.#workedAt, this.#waitingSince ?? Infinity);
    return idleMs > this.limitMs
      ? `work has been waiting for ${Math.round(idleMs / 1000)} s, and this worker has done none`
      : undefined;
  }

  /** The same activities, whose starts and ends count as work. */
  noticing<T extends object>(activities: T): T {
    const note = (): void => void (this.#workedAt = Date.now());
    const noticed = Object.entries(activities as Record<string, (...input: unknown[]) => Promise<unknown>>).map(
      ([type, activity]) => [type, (...input: unknown[]) => (note(), activity(...input).finally(note))],
    );
    return Object.fromEntries(noticed) as T;
  }

  async #hasBacklog([type, taskQueueType]: [string, number]): Promise<boolean> {
    const { client, taskQueue: name } = this.queue;
    const request = { namespace: client.options.namespace, taskQueue: { name }, taskQueueType, reportStats: true };
    const { stats } = await promptly(client, () => client.workflowService.describeTaskQueue(request), 5000);
    const seconds = Number(stats?.approximateBacklogAge?.seconds ?? 0);
    this.#backlog.set({ type }, seconds);
    return seconds > 0;
  }

  async run(signal: AbortSignal): Promise<void> {
    do {
      const backlogs = await Promise.all(Object.entries(TASK_QUEUES).map((queue) => this.#hasBacklog(queue))).catch(
        () => undefined,
      );
      this.#temporalUp.set(Number(backlogs !== undefined));
      const isWaiting = backlogs && (backlogs.includes(true) || this.hasWorkflowTask());
      this.#waitingSince = isWaiting ? (this.#waitingSince ?? Date.now()) : undefined;
    } while (await pause(Math.min(this.limitMs / 3, LONGEST_PAUSE_MS), signal));
  }
}
