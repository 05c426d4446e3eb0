import type { Address } from '../platform/service/listen.js';
import { createLog } from '../platform/service/log.js';
import { runWorker } from '../worker/run.js';
import { withClient, type GlobalFlags } from './connection.js';
import { shutdownSignal } from './terminal.js';

export function worker(
  flags: GlobalFlags & {
    logLevel: string;
    listen: Address;
    webhookListen?: Address;
    sweepEvery: number;
    sampleEvery: number;
    usage: boolean;
    stalledAfter: number;
    maxQps: number;
    maxOperations: number;
  },
): Promise<void> {
  const options = {
    log: createLog(flags.logLevel),
    address: flags.listen,
    webhookAddress: flags.webhookListen,
    sweepEverySeconds: flags.sweepEvery,
    sampleEverySeconds: flags.usage && flags.sampleEvery,
    stalledAfterSeconds: flags.stalledAfter,
    maxQps: flags.maxQps,
    maxOperations: flags.maxOperations,
  };
  return withClient(flags, (client) => runWorker(client, { ...options, signal: shutdownSignal() }));
}
