import { runServer } from '../api/server.js';
import { type GatewayFlags, gatewayOf } from '../features/gateway/flags.js';
import { type ProviderFlags, providerOf } from '../features/sign-in/state.js';
import type { Address } from '../platform/service/listen.js';
import { createLog } from '../platform/service/log.js';
import { withClient, type GlobalFlags } from './connection.js';
import { readServingPair } from './given-file.js';
import { shutdownSignal } from './terminal.js';

interface ServeFlags extends GlobalFlags, ProviderFlags, GatewayFlags {
  publicUrl?: string;
  logLevel: string;
  listen: Address;
  tlsCert?: string;
  tlsKey?: string;
  temporalUi?: string;
  rateLimit: number;
  trustedProxies?: string[];
}

export function serve(flags: ServeFlags): Promise<void> {
  const { listen: address, temporalUi, rateLimit, trustedProxies, publicUrl } = flags;
  const [provider, gateway] = [providerOf(flags), gatewayOf(flags)];
  const tls = readServingPair(flags.tlsCert, flags.tlsKey);
  const settings = {
    address,
    tls,
    temporalUi,
    rateLimit,
    trustedProxies,
    publicUrl,
    provider,
    gateway,
    log: createLog(flags.logLevel),
  };
  return withClient(flags, ({ session }) => runServer({ ...settings, session, signal: shutdownSignal() }));
}
