import { setMaxListeners } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { WorkerOptions } from '@temporalio/worker';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { createActivities, type Activities, type StepReport } from '../activities/index.js';
import { Treasury } from '../budget/treasury.js';
import type { Tenantry } from '../client/tenantry.js';
import { Throttle } from '../kube/throttle.js';
import { FieldManager } from '../model/names.js';
import { FailureType } from '../model/operation.js';
import { WatchHealth } from '../service/health.js';
import type { Address } from '../service/listen.js';
import { createLog } from '../service/log.js';
import { createRegistry } from '../service/metrics.js';
import { TenantWatch, type TenantWatchOptions } from '../service/tenant-watch.js';
import { ensureSweep, prepareTemporal } from '../temporal/prepare.js';
import { WORKER_DEFAULTS } from './defaults.js';
import { DriftWatch } from './drift-watch.js';
import { addWorkerMetrics } from './metrics.js';
import { keepSchedule } from './schedule.js';
import { Signals } from './signals.js';
import { serveWebhook } from './webhook.js';

export const workflowBundlePath = fileURLToPath(new URL('../workflow-bundle.js', import.meta.url));

export interface PrepareOptions {
  /** Stops the watches. */
  signal: AbortSignal;
  log?: Logger;
  sweepEverySeconds?: number;
  /** The most requests a second to the API server. */
  maxQps?: number;
}

export interface PreparedWorker {
  /** For Temporal's `Worker.create`, with a connection added. */
  options: WorkerOptions & { activities: Activities };
  /** Runs the watches that start workflows, until the signal. */
  watch(): Promise<void>;
  /** Serves the quota webhook until the signal, and resolves once it listens. */
  serveWebhook(address: Address): Promise<{ closed: Promise<void> }>;
  watches: WatchHealth;
  registry: Registry;
}

function logStep(log: Logger, { failure, ...fields }: StepReport): void {
  if (!failure) log.debug(fields, 'step done');
  else if (failure.type === FailureType.waiting || failure.type === FailureType.superseded)
    log.info(fields, failure.message);
  else log.warn({ ...fields, error: failure.message }, 'step failed');
}

/** Everything that a worker needs but its process: for `tenantry worker`, and for a program that embeds one. */
export async function prepareWorker(
  { session }: Tenantry,
  {
    signal,
    log = createLog('info'),
    sweepEverySeconds = WORKER_DEFAULTS.sweepEverySeconds,
    maxQps = WORKER_DEFAULTS.maxQps,
  }: PrepareOptions,
): Promise<PreparedWorker> {
  const queue = await session.queue();
  await session.page({ limit: 1 });
  await session.onQueue(async () => {
    await prepareTemporal(queue.client);
    await ensureSweep(queue, sweepEverySeconds);
  });

  const kube = session.kube.with({ fieldManager: FieldManager.worker, throttle: new Throttle(maxQps) });
  setMaxListeners(0, signal);
  const signals = new Signals(queue, log, signal);
  const watches = new WatchHealth(log);
  const watching: TenantWatchOptions = {
    signal,
    look: (tenant, look) => signals.send(tenant, look),
    onHealth: watches.report,
  };
  const tenants = new TenantWatch(kube, {
    ...watching,
    onTenant(name) {
      drift.suspect(name);
      treasury.review(name);
    },
  });
  const treasury: Treasury = new Treasury(kube, tenants.tenants, log, signal);
  const drift: DriftWatch = new DriftWatch(kube, tenants, { ...watching, log, treasury });
  const registry = createRegistry(tenants.tenants);
  const measure = addWorkerMetrics(registry, tenants.tenants);
  const onStep = (report: StepReport): void => {
    measure(report);
    logStep(log, report);
  };
  return {
    options: {
      namespace: session.settings.namespace,
      taskQueue: queue.taskQueue,
      workflowBundle: { codePath: workflowBundlePath },
      activities: createActivities({ kube, onStep }),
      shutdownGraceTime: '3 s',
      // Cancellation reaches an activity with its next heartbeat.
      maxHeartbeatThrottleInterval: '1 s',
      // How long a killed worker keeps its workflows from the others.
      stickyQueueScheduleToStartTimeout: '2 s',
      // Enough slots that tenants whose requests hang, or whose deletion is blocked, don't crowd out the rest.
      maxCachedWorkflows: 300,
      maxConcurrentWorkflowTaskExecutions: 200,
      maxConcurrentLocalActivityExecutions: 200,
      maxConcurrentActivityTaskExecutions: 1000,
    },
    watch: async () =>
      void (await Promise.all([
        tenants.run(),
        drift.run(),
        treasury.run((error) => watches.report('Event', error)),
        keepSchedule(queue, sweepEverySeconds, log, signal),
      ])),
    watches,
    registry,
    serveWebhook: (address) => serveWebhook(address, { kube, treasury, registry, log, signal }),
  };
}
