import { withClient, type GlobalFlags } from '../../cli/connection.js';
import { readServingPair } from '../../cli/given-file.js';
import { shutdownSignal } from '../../cli/terminal.js';
import type { KeyPair } from '../../platform/pki/certificates.js';
import type { Address } from '../../platform/service/listen.js';
import { createLog } from '../../platform/service/log.js';
import type { GATEWAY_DEFAULTS } from './defaults.js';
import { runGateway } from './server.js';

type Flags = GlobalFlags &
  typeof GATEWAY_DEFAULTS & { logLevel: string; listen: Address; tlsCert: string; tlsKey: string };

export function gateway(flags: Flags): Promise<void> {
  const readKeyPair = (): KeyPair => readServingPair(flags.tlsCert, flags.tlsKey) as KeyPair;
  readKeyPair();
  const settings = { address: flags.listen, limits: flags, readKeyPair, log: createLog(flags.logLevel) };
  return withClient(flags, ({ session }) => runGateway({ ...settings, session, signal: shutdownSignal() }));
}
