import { withClient, type GlobalFlags } from '../../cli/connection.js';
import { readKeyPair } from '../../cli/given-file.js';
import { note, print } from '../../cli/terminal.js';
import type { InstallOptions } from './client.js';

type InstallFlags = GlobalFlags &
  Pick<InstallOptions, 'issuer' | 'lifetime' | 'server' | 'allowFrom' | 'webhook' | 'deletionBrake' | 'auditStore'> & {
    clientCaCert?: string;
    clientCaKey?: string;
  };

export function install(flags: InstallFlags): Promise<void> {
  const { issuer, lifetime, server, allowFrom, webhook, deletionBrake, auditStore } = flags;
  const clientCA = readKeyPair('--client-ca', flags.clientCaCert, flags.clientCaKey);
  const options = { issuer, lifetime, server, allowFrom, webhook, deletionBrake, auditStore, clientCA };
  // Its --server is its own flag, not the global one.
  return withClient({ ...flags, server: undefined }, async (client) => {
    const warnings = await client.install({ ...options, onProgress: (line) => note(`✓ ${line}`) });
    for (const warning of warnings) note(`warning: ${warning}`);
    const worker = webhook && webhook !== 'none' ? 'tenantry worker --webhook-listen HOST:PORT' : 'tenantry worker';
    print(`Tenantry is installed. Tenants are served while "${worker}" runs.`);
  });
}
