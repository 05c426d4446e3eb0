import type { Tenantry } from '../client/tenantry.js';
import type { KubeOptions } from '../platform/kube/config.js';

export type GlobalFlags = KubeOptions & { output?: string };

export const connectionOf = ({ kubeconfig, context, as, asGroup }: GlobalFlags): KubeOptions => ({
  kubeconfig,
  context,
  as,
  asGroup,
});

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
