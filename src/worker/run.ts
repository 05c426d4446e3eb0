import { fileURLToPath } from 'node:url';
import { NativeConnection, Worker } from '@temporalio/worker';
import type { Logger } from 'pino';
import { createActivities, type StepReport } from '../activities/index.js';
import type { Session } from '../client/session.js';
import { messageOf } from '../model/errors.js';
import { FieldManager } from '../model/names.js';
import { FailureType } from '../model/operation.js';
import { ensureSweep, prepareTemporal } from '../temporal/prepare.js';
import { installRuntime } from './runtime.js';
import { Signals } from './signals.js';
import { TenantWatch } from './tenant-watch.js';

export interface WorkerOptions {
  session: Session;
  log: Logger;
  sweepEverySeconds: number;
  /** Stops the worker, which lets running steps finish first. */
  signal: AbortSignal;
}

function logStep(log: Logger, { failure, ...fields }: StepReport): void {
  if (!failure) log.debug(fields, 'step done');
  else if (failure.type === FailureType.waiting || failure.type === FailureType.superseded)
    log.info(fields, failure.message);
  else log.warn({ ...fields, error: failure.message }, 'step failed');
}

/** Runs workflows and activities, and the watches that start them, until the signal. Any number may run at once. */
export async function runWorker({ session, log, sweepEverySeconds, signal }: WorkerOptions): Promise<void> {
  const queue = await session.queue();
  await session.page({ limit: 1 });
  await session.onQueue(async () => {
    await prepareTemporal(queue.client);
    await ensureSweep(queue, sweepEverySeconds);
  });

  installRuntime(log);
  const { address, namespace, apiKey, tls } = session.settings;
  const connection = await NativeConnection.connect({ address, apiKey, tls });
  const kube = session.kube.with({ fieldManager: FieldManager.worker });
  const worker = await Worker.create({
    connection,
    namespace,
    taskQueue: queue.taskQueue,
    workflowBundle: { codePath: fileURLToPath(new URL('../workflow-bundle.js', import.meta.url)) },
    activities: createActivities({ kube, onStep: (report) => logStep(log, report) }),
    shutdownGraceTime: '3 s',
    // Cancellation reaches an activity with its next heartbeat.
    maxHeartbeatThrottleInterval: '1 s',
    // How long a killed worker keeps its workflows from the others.
    stickyQueueScheduleToStartTimeout: '2 s',
    maxCachedWorkflows: 200,
  });

  const stop = new AbortController();
  const stopped = AbortSignal.any([signal, stop.signal]);
  const signals = new Signals(queue, log, stopped);
  const lost = new Set<string>();
  const onHealth = (kind: string, error?: unknown): void => {
    if (error && !lost.has(kind)) log.warn({ kind, error: messageOf(error) }, 'watch lost; trying again');
    if (error) lost.add(kind);
    else if (lost.delete(kind)) log.info({ kind }, 'watch restored');
  };
  const watching = new TenantWatch(kube, {
    signal: stopped,
    look: (tenant, look) => signals.send(tenant, look),
    onHealth,
  }).run();

  try {
    const running = worker.run();
    const shutDown = (): void => void (worker.getState() === 'RUNNING' && worker.shutdown());
    if (signal.aborted) shutDown();
    signal.addEventListener('abort', shutDown);
    log.info({ taskQueue: queue.taskQueue, namespace, kubernetes: kube.transport.server }, 'worker started');
    await running;
  } finally {
    stop.abort();
    await watching;
    await connection.close();
  }
  log.info('worker stopped');
}
