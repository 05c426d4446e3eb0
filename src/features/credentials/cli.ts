import { withEitherClient, type EitherClient, type GlobalFlags } from '../../cli/connection.js';
import { note, print } from '../../cli/terminal.js';
import { tenantPath } from '../../client/remote/connection.js';
import { throughGateway } from '../gateway/client.js';
import { gatewayOf, type GatewayFlags } from '../gateway/flags.js';
import { requireProvider, type ProviderFlags } from '../sign-in/state.js';

type Flags = GlobalFlags & GatewayFlags & ProviderFlags & { oidc?: boolean };

/** The HTTP API knows the provider and the gateway itself. */
function read(client: EitherClient, name: string, flags: Flags): Promise<string> {
  const query = { oidc: flags.oidc, gateway: flags.gateway === false ? false : undefined };
  if (!('session' in client)) return client.text('GET', tenantPath(name, '/kubeconfig'), { query });
  return flags.oidc
    ? client.signInKubeconfig(name, requireProvider(flags))
    : client.kubeconfig(name, (warning) => note(`warning: ${warning}`));
}

export function kubeconfig(flags: Flags, name: string): Promise<void> {
  const gateway = gatewayOf(flags);
  return withEitherClient(flags, async (client) =>
    print(throughGateway(await read(client, name, flags), name, gateway)),
  );
}
