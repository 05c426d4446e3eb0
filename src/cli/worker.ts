import { pino } from 'pino';
import { runWorker } from '../worker/run.js';
import { withClient, type GlobalFlags } from './connection.js';
import { shutdownSignal } from './shutdown.js';

export function worker(flags: GlobalFlags & { logLevel: string; sweepEvery: number }): Promise<void> {
  const log = pino(
    { level: flags.logLevel, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
  return withClient(flags, ({ session }) =>
    runWorker({ session, log, sweepEverySeconds: flags.sweepEvery, signal: shutdownSignal() }),
  );
}
