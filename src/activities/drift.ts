import type { Holdings } from '../kube/holdings.js';
import type { Kube } from '../kube/kube.js';
import { readSnapshot } from '../kube/snapshot.js';
import type { Cluster } from '../model/cluster.js';
import { DamagedInventory } from '../model/inventory.js';
import type { Tenant } from '../model/tenant.js';
import { hasDrifted, repairableSteps } from '../render/drift.js';

/** A damaged inventory is for the workflow to report, once. */
async function judging(tenant: Tenant, judge: () => boolean | Promise<boolean>): Promise<boolean> {
  try {
    return await judge();
  } catch (error) {
    if (error instanceof DamagedInventory) return tenant.status?.phase === 'Ready';
    throw error;
  }
}

/** By a live reading, during which the Tenant didn't change. */
export function confirmDrift(kube: Kube, tenant: Tenant, cluster: Cluster | undefined): Promise<boolean> {
  return judging(tenant, async () => {
    if (!hasDrifted(await readSnapshot(kube, tenant, cluster), new Date())) return false;
    return (
      (await kube.get('Tenant', tenant.metadata.name))?.metadata.resourceVersion === tenant.metadata.resourceVersion
    );
  });
}

/** Costs no request unless the holdings, which may lag, differ from the spec. */
export async function detectDrift(
  kube: Kube,
  holdings: Holdings,
  tenant: Tenant,
  cluster: Cluster | undefined,
): Promise<boolean> {
  if (repairableSteps(tenant).length === 0) return false;
  return (
    (await judging(tenant, () => hasDrifted(holdings.snapshot(tenant, cluster), new Date()))) &&
    confirmDrift(kube, tenant, cluster)
  );
}
