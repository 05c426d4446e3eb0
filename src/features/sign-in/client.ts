import type { Session } from '../../client/session.js';
import { ConflictError } from '../../platform/errors.js';
import { tolerate } from '../../platform/kube/errors.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { readCluster } from '../../tenant/intent.js';
import { LOCAL_CLUSTER } from '../../tenant/names.js';
import type { Tenant } from '../../tenant/schema.js';
import { specOf } from '../classes/state.js';
import { credentialSettings } from '../credentials/defaults.js';
import { renderKubeconfig } from '../credentials/kubeconfig.js';
import { EXEC_VERSION, type ProviderSettings } from './state.js';

/** For the management cluster, which is the one known to trust the provider. */
export async function signInKubeconfig(
  { reader }: Session,
  tenant: Tenant,
  { issuer, clientId, scopes }: ProviderSettings,
): Promise<string> {
  const { name } = tenant.metadata;
  if (specOf(tenant).controlPlane)
    throw new ConflictError(`The tenant "${name}" has a control plane of its own, whose sign-in its spec sets.`);
  const args = ['login', `--oidc-issuer=${issuer}`, `--oidc-client-id=${clientId}`];
  const exec = {
    apiVersion: EXEC_VERSION,
    command: 'tenantry',
    args: scopes ? [...args, `--oidc-scopes=${scopes.join()}`] : args,
    interactiveMode: 'IfAvailable',
    installHint: 'This kubeconfig signs you in with the command "tenantry". Install it, and put it on your PATH.',
  };
  // A member may not read the Cluster, and gets the address that they are using.
  const cluster = await readCluster(reader, LOCAL_CLUSTER).catch(tolerate(403));
  return renderKubeconfig(reader, {
    tenant: name,
    namespace: resolveSpec(tenant).namespaces[0]?.name,
    credential: { user: { exec } },
    settings: credentialSettings(cluster?.spec),
  });
}
