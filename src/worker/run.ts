import { setFlagsFromString } from 'node:v8';
import {
  NativeConnection,
  Worker,
  Runtime,
  type Logger as TemporalLogger,
  type LogLevel,
  type LogMetadata,
} from '@temporalio/worker';
import { fastify } from 'fastify';
import type { Logger } from 'pino';
import type { Tenantry } from '../client/tenantry.js';
import { listen, type Address } from '../platform/service/listen.js';
import { addMonitoring } from './health.js';
import { prepareWorker, type PrepareOptions } from './prepare.js';

/** Steps report their own failures, with the tenant's name and without a stack. */
const SAID_ALREADY = new Set(['Activity failed', 'Activity completed as cancelled']);

/** Sends the SDK's warnings to our log, and leaves signals to us. Once for each process. */
function installRuntime(log: Logger): void {
  const write = (level: LogLevel, message: string, meta: LogMetadata = {}): void => {
    const { workflowId, error } = meta as { workflowId?: string; error?: unknown };
    const fields = { source: 'temporal', workflowId, error: error instanceof Error ? error.message : error };
    const loud = (level === 'WARN' || level === 'ERROR') && !SAID_ALREADY.has(message);
    log[loud ? (level === 'WARN' ? 'warn' : 'error') : 'debug'](fields, message);
  };
  const at = (level: LogLevel) => (message: string, meta?: LogMetadata) => write(level, message, meta);
  const logger: TemporalLogger = {
    log: write,
    trace: () => {},
    debug: () => {},
    info: at('INFO'),
    warn: at('WARN'),
    error: at('ERROR'),
  };
  // The SDK formats a stack trace for every promise of a workflow. The flag reaches only contexts made from now on,
  // which are the workflows' sandbox and its thread.
  if (!log.isLevelEnabled('debug')) setFlagsFromString('--stack-trace-limit=0');
  Runtime.install({
    logger,
    shutdownSignals: [],
    telemetryOptions: { logging: { filter: { core: 'WARN', other: 'ERROR' }, forward: {} } },
  });
}

interface RunOptions extends PrepareOptions {
  log: Logger;
  address: Address;
  webhookAddress?: Address;
}

/** Runs workflows, activities and watches until the signal, then lets running steps finish. Any number may run at once. */
export async function runWorker(client: Tenantry, { address, webhookAddress, ...options }: RunOptions): Promise<void> {
  const { session } = client;
  const { log } = options;
  // With memory to spare V8 lets the heap grow to four times what is live, and the caches of a large fleet are all live.
  setFlagsFromString('--heap-growing-percent=100');
  const stop = new AbortController();
  const signal = AbortSignal.any([options.signal, stop.signal]);
  const prepared = await prepareWorker(client, { ...options, signal });
  const monitor = fastify({ forceCloseConnections: true });
  addMonitoring(monitor, { session, ...prepared, stopping: signal });
  const url = await listen(monitor, address);
  const watching = prepared.watch();
  let connection: NativeConnection | undefined;
  let webhook: { closed: Promise<void> } | undefined;
  try {
    webhook = webhookAddress && (await prepared.serveWebhook(webhookAddress));
    if (!webhook)
      log.warn(
        "no --webhook-listen: unless another worker serves the quota webhook, a request that is larger than its namespace's share of a quota is refused",
      );
    installRuntime(log);
    connection = await NativeConnection.connect(session.settings);
    const worker = await Worker.create({ ...prepared.options, connection });
    prepared.liveness.hasWorkflowTask = () => worker.getStatus().numInFlightWorkflowActivations > 0;
    const running = worker.run();
    const shutDown = (): void => void (worker.getState() === 'RUNNING' && worker.shutdown());
    if (signal.aborted) shutDown();
    signal.addEventListener('abort', shutDown);
    log.info(
      { url, taskQueue: prepared.options.taskQueue, kubernetes: session.kube.transport.server },
      'worker started',
    );
    await running;
  } finally {
    stop.abort();
    await Promise.all([watching, webhook?.closed, monitor.close(), connection?.close()]);
  }
  log.info('worker stopped');
}
