import { readFileSync } from 'node:fs';
import type { InstallOptions } from '../client/install.js';
import { InputError, messageOf } from '../model/errors.js';
import type { KeyPair } from '../pki/certificates.js';
import { withClient, type GlobalFlags } from './connection.js';
import { note, print } from './terminal.js';

type InstallFlags = GlobalFlags &
  Pick<InstallOptions, 'issuer' | 'lifetime' | 'server' | 'allowFrom'> & {
    clientCaCert?: string;
    clientCaKey?: string;
  };

function readAuthority({ clientCaCert, clientCaKey }: InstallFlags): KeyPair | undefined {
  if (!clientCaCert && !clientCaKey) return undefined;
  if (!clientCaCert || !clientCaKey) throw new InputError('--client-ca-cert and --client-ca-key go together.');
  try {
    return { cert: readFileSync(clientCaCert, 'utf8'), key: readFileSync(clientCaKey, 'utf8') };
  } catch (error) {
    throw new InputError(messageOf(error));
  }
}

export function install(flags: InstallFlags): Promise<void> {
  const { issuer, lifetime, server, allowFrom } = flags;
  const options = { issuer, lifetime, server, allowFrom, clientCA: readAuthority(flags) };
  return withClient(flags, async (client) => {
    const warnings = await client.install({ ...options, onProgress: (line) => note(`✓ ${line}`) });
    for (const warning of warnings) note(`warning: ${warning}`);
    print('Tenantry is installed. Tenants are served while "tenantry worker" runs.');
  });
}
