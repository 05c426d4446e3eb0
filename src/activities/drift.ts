import type { Holdings } from '../kube/holdings.js';
import { readTenant } from '../kube/intent.js';
import type { Kube } from '../kube/kube.js';
import { readSnapshot } from '../kube/snapshot.js';
import { isWell } from '../model/due.js';
import { DamagedInventory } from '../model/inventory.js';
import { revisionOf } from '../model/request.js';
import type { Site } from '../model/site.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Tenant } from '../model/tenant.js';
import { canonical } from '../render/compare.js';
import { hasDrifted, repairableSteps } from '../render/drift.js';

/** A damaged inventory is for the workflow to report, once. */
async function judging(tenant: Tenant, judge: () => boolean | Promise<boolean>): Promise<boolean> {
  try {
    return await judge();
  } catch (error) {
    if (error instanceof DamagedInventory) return isWell(tenant.status?.phase);
    throw error;
  }
}

/** The use of quota in a busy tenant's status changes all the time, and says nothing of an operation. */
const essence = (tenant: Tenant): string => canonical([revisionOf(tenant), { ...tenant.status, quota: undefined }]);

/** By a live reading, during which the Tenant didn't change. `see` gets that reading before it is used up. */
export function confirmDrift(
  kube: Kube,
  tenant: Tenant,
  cluster: Site | undefined,
  see?: (snapshot: Snapshot) => void,
): Promise<boolean> {
  return judging(tenant, async () => {
    const snapshot = await readSnapshot(kube, tenant, cluster);
    see?.(snapshot);
    if (!hasDrifted(snapshot, new Date())) return false;
    const live = await readTenant(kube, tenant.metadata.name);
    return live !== undefined && essence(live) === essence(tenant);
  });
}

/** Costs no request unless the holdings, which may lag, differ from the spec. */
export async function detectDrift(
  kube: Kube,
  holdings: Holdings,
  tenant: Tenant,
  cluster: Site | undefined,
): Promise<boolean> {
  if (repairableSteps(tenant).length === 0) return false;
  return (
    (await judging(tenant, () => hasDrifted(holdings.snapshot(tenant, cluster), new Date()))) &&
    confirmDrift(kube, tenant, cluster)
  );
}
