import { runServer } from '../api/server.js';
import type { Address } from '../platform/service/listen.js';
import { createLog } from '../platform/service/log.js';
import { withClient, type GlobalFlags } from './connection.js';
import { readServingPair } from './given-file.js';
import { shutdownSignal } from './terminal.js';

interface ServeFlags extends GlobalFlags {
  logLevel: string;
  listen: Address;
  tlsCert?: string;
  tlsKey?: string;
  temporalUi?: string;
  rateLimit: number;
  trustedProxies?: string[];
}

export function serve(flags: ServeFlags): Promise<void> {
  const { listen: address, temporalUi, rateLimit, trustedProxies } = flags;
  const tls = readServingPair(flags.tlsCert, flags.tlsKey);
  const settings = { address, tls, temporalUi, rateLimit, trustedProxies, log: createLog(flags.logLevel) };
  return withClient(flags, ({ session }) => runServer({ ...settings, session, signal: shutdownSignal() }));
}
