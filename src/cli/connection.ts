import type { RemoteClient } from '../client/remote/index.js';
import type { Tenantry } from '../client/tenantry.js';
import { InputError } from '../platform/errors.js';
import type { KubeOptions } from '../platform/kube/config.js';

export type GlobalFlags = KubeOptions & { output?: string; server?: string };

export type EitherClient = Tenantry | RemoteClient;

/** For a command that needs the cluster itself. It takes no notice of TENANTRY_SERVER. */
export function connectionOf({ kubeconfig, context, as, asGroup, server }: GlobalFlags): KubeOptions {
  if (server !== undefined)
    throw new InputError(
      "This command needs the cluster itself, and doesn't go through the HTTP API. Leave out --server.",
    );
  return { kubeconfig, context, as, asGroup };
}

/** The HTTP API that a command is to go through, if it can. */
export const serverOf = ({ server }: GlobalFlags): string | undefined =>
  server ?? (process.env.TENANTRY_SERVER || undefined);

/** The library is loaded only now, so that a file which declares commands may import this one. */
export async function withClient(flags: GlobalFlags, work: (client: Tenantry) => Promise<void>): Promise<void> {
  const { Tenantry } = await import('../client/tenantry.js');
  const client = new Tenantry(connectionOf(flags));
  try {
    await work(client);
  } finally {
    await client.close();
  }
}

/** For a command that can also go through the HTTP API. */
export async function withEitherClient(
  flags: GlobalFlags & { wait?: boolean; timeout?: number },
  work: (client: EitherClient) => Promise<void>,
): Promise<void> {
  const server = serverOf(flags);
  if (server === undefined) return withClient(flags, work);
  const { RemoteClient } = await import('../client/remote/index.js');
  return work(new RemoteClient({ ...flags, server, waitSeconds: flags.wait ? flags.timeout : undefined }));
}
