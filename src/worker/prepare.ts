import { setMaxListeners } from 'node:events';
import { fileURLToPath } from 'node:url';
import type { WorkerOptions } from '@temporalio/worker';
import type { Logger } from 'pino';
import type { Registry } from 'prom-client';
import { createActivities, type Activities, type StepReport } from '../activities/index.js';
import type { Tenantry } from '../client/tenantry.js';
import { MemberClusters } from '../features/clusters/member-clusters.js';
import { AuditTrigger } from '../features/history/watch.js';
import { noteAuthor, pruneNotes } from '../features/history/webhook.js';
import { hostCheck } from '../features/hosts/webhook.js';
import { serveWebhook } from '../features/quota/balancer/serve-webhook.js';
import { keepSchedule } from '../features/repair/sweep-schedule.js';
import { Replica } from '../features/replicas/watch.js';
import { UsageSampler } from '../features/usage/watch.js';
import { checkVolume } from '../features/volumes/webhook.js';
import { Throttle } from '../platform/kube/throttle.js';
import type { Address } from '../platform/service/listen.js';
import { createLog } from '../platform/service/log.js';
import { WatchHealth } from '../platform/service/watch-health.js';
import { FailureType } from '../platform/temporal/failure-type.js';
import { FieldManager } from '../tenant/names.js';
import { ensureSweep, prepareTemporal } from '../tenant/temporal/prepare.js';
import { signalReconcile } from '../tenant/temporal/start.js';
import { TenantWatch } from '../tenant/watch.js';
import { WORKER_DEFAULTS } from './defaults.js';
import { addFleetMetrics } from './fleet-metrics.js';
import { runHousekeeping } from './housekeeping.js';
import { Liveness } from './liveness.js';
import { addWorkerMetrics, createRegistry } from './metrics.js';
import { Scheduler } from './scheduler.js';
import { signaller } from './signals.js';
import { createTuner, FIXED_SLOTS } from './slots.js';
import { createWatches } from './watches.js';

export const workflowBundlePath = fileURLToPath(new URL('../workflow-bundle.js', import.meta.url));

export interface PrepareOptions {
  /** Stops the watches. */
  signal: AbortSignal;
  log?: Logger;
  sweepEverySeconds?: number;
  /** How often to record usage. With false, none is recorded. */
  sampleEverySeconds?: number | false;
  /** For how long work may wait while this worker does none, before `liveness` says that it is stalled. */
  stalledAfterSeconds?: number;
  /** The most requests a second to the API server. */
  maxQps?: number;
  /**
   * How many tenants are worked on at once. Those that only wait don't count. With it, `options` has a `tuner` in place of
   * Temporal's `maxConcurrent…Executions`.
   */
  maxOperations?: number;
}

export interface PreparedWorker {
  /** For Temporal's `Worker.create`, with a connection added. */
  options: WorkerOptions & { activities: Activities };
  /** Runs the watches that start workflows, until the signal. */
  watch(): Promise<void>;
  /** Serves the quota webhook until the signal, and resolves once it listens. */
  serveWebhook(address: Address): Promise<{ closed: Promise<void> }>;
  watches: WatchHealth;
  liveness: Liveness;
  registry: Registry;
}

function logStep(log: Logger, { failure, step, tenant, cluster, durationMs }: StepReport): void {
  const fields = { step, tenant, cluster, durationMs };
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
    sampleEverySeconds = WORKER_DEFAULTS.sampleEverySeconds,
    stalledAfterSeconds = WORKER_DEFAULTS.stalledAfterSeconds,
    maxQps = WORKER_DEFAULTS.maxQps,
    maxOperations,
  }: PrepareOptions,
): Promise<PreparedWorker> {
  const queue = await session.queue();
  await session.page({ limit: 1 });
  await session.onQueue(async () => {
    await prepareTemporal(queue.client);
    await ensureSweep(queue, sweepEverySeconds);
  });

  const scheduler: Scheduler = new Scheduler(maxOperations ?? WORKER_DEFAULTS.maxOperations, (name) =>
    known.dueAt(name),
  );
  const kube = session.kube.with({
    fieldManager: FieldManager.worker,
    throttle: new Throttle(maxQps, scheduler.precedence),
  });
  setMaxListeners(0, signal);
  const health = new WatchHealth(log, 'Tenant');
  const memberClusters = new MemberClusters(kube, () => ({ throttle: new Throttle(maxQps, scheduler.precedence) }));
  const reconcile = signaller({ send: (...request) => signalReconcile(queue, ...request), scheduler, log, signal });
  const context = { kube, memberClusters, log, signal, reconcile, onHealth: health.report };
  const known = new TenantWatch(context);
  const { all, clusters } = createWatches({ ...context, known });
  const registry = createRegistry(known.tenants);
  const measure = addWorkerMetrics(registry, known.tenants);
  const replica = new Replica({
    settings: session.settings,
    taskQueue: queue.taskQueue,
    holder: clusters,
    lostForMs: () => health.lostForMs('Tenant'),
    log,
    signal,
  });
  replica.addMetrics(registry);
  scheduler.addMetrics(registry);
  addFleetMetrics(registry, known, health);
  const liveness = new Liveness(queue, stalledAfterSeconds * 1000, registry);
  const audit = new AuditTrigger({ ...context, queue, registry });
  const usage = sampleEverySeconds
    ? new UsageSampler({ ...context, known, registry, everySeconds: sampleEverySeconds })
    : undefined;
  const housekeeping = {
    'start the export to the audit store': () => audit.start(),
    "prune the notes of tenants' authors": async () =>
      known.complete && pruneNotes(kube.with({ signal }), known.tenants),
  };
  const { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: forTraces } = process.env;
  const tracing = endpoint || forTraces ? (await import('./tracing.js')).startTracing() : undefined;
  const onStep = (report: StepReport): void => {
    tracing?.onStep(report);
    audit.soon();
    measure(report);
    if (report.cluster && report.failure?.type === 'Error') clusters.onStepFailed(report.cluster);
    logStep(log, report);
  };
  const activities = createActivities({
    kube,
    memberClusters,
    onStep,
    known,
    slowdown: () => scheduler.workload.slowdown,
    isQueued: (name) => scheduler.queued.has(name),
  });
  return {
    options: {
      namespace: session.settings.namespace,
      taskQueue: queue.taskQueue,
      workflowBundle: { codePath: workflowBundlePath },
      activities: liveness.noticing(scheduler.counting(activities)),
      shutdownGraceTime: '3 s',
      // Cancellation reaches an activity with its next heartbeat.
      maxHeartbeatThrottleInterval: '1 s',
      // How long a killed worker keeps its workflows from the others.
      stickyQueueScheduleToStartTimeout: '2 s',
      maxCachedWorkflows: 300,
      ...(maxOperations === undefined ? FIXED_SLOTS : { tuner: createTuner(scheduler.workload) }),
    },
    watch: async () =>
      void (await Promise.all([
        known.run([...all, scheduler]),
        replica.run(),
        keepSchedule(queue, sweepEverySeconds, log, signal),
        runHousekeeping(housekeeping, log, signal),
        usage?.run(),
        liveness.run(signal),
      ]).finally(() => tracing?.close())),
    watches: health,
    liveness,
    registry,
    serveWebhook: (address) =>
      serveWebhook(address, {
        ...context,
        registry,
        checks: { hosts: hostCheck({ ...context, known }), volumes: checkVolume, authors: noteAuthor },
        balancerOf: (cluster) => clusters.on(cluster, 'ResourceQuota')?.quota,
      }),
  };
}
