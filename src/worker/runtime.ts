import { setFlagsFromString } from 'node:v8';
import { Runtime, type Logger as TemporalLogger, type LogLevel, type LogMetadata } from '@temporalio/worker';
import type { Logger } from 'pino';

/** Steps report their own failures, with the tenant's name and without a stack. */
const SAID_ALREADY = new Set(['Activity failed', 'Activity completed as cancelled']);

/** Sends the SDK's warnings to our log, and leaves signals to us. Once for each process. */
export function installRuntime(log: Logger): void {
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
