import { READS, READS_OUTSIDE } from '../../activities/tenant-steps.js';
import type { Kube } from '../../platform/kube/kube.js';
import type { Priority } from '../../platform/priority.js';
import { canonical } from '../../tenant/compare.js';
import { readTenant } from '../../tenant/intent.js';
import { DamagedInventory } from '../../tenant/inventory/schema.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import { readSnapshot } from '../../tenant/read-snapshot.js';
import { revisionOf } from '../../tenant/request.js';
import { isWell } from '../../tenant/settled.js';
import type { TargetCluster } from '../../tenant/target-cluster.js';
import type { MemberClusters } from '../clusters/member-clusters.js';
import { hasPlaneDrifted } from '../control-plane/drift.js';
import { openClaim } from '../self-service/plan.js';
import type { NamespaceClaim } from '../self-service/schema.js';
import type { ObjectCache } from './object-cache.js';
import { hasDrifted, repairScope } from './plan.js';

/** A damaged inventory is for the workflow to report, once. */
function damaged(tenant: TenantOnCluster, error: unknown): boolean {
  if (error instanceof DamagedInventory) return isWell(tenant.status?.phase);
  throw error;
}

/** The use of quota in a busy tenant's status changes all the time, and says nothing of an operation. */
const essence = (tenant: TenantOnCluster): string =>
  canonical([revisionOf(tenant), { ...tenant.status, quota: undefined, scopedQuotas: undefined }]);

export interface Drift {
  /** One that is still to be acted on. */
  claim?: NamespaceClaim;
}

/** By a live reading, during which the Tenant didn't change. With `memberClusters`, a control plane is compared too. */
export async function confirmDrift(
  kube: Kube,
  tenant: TenantOnCluster,
  cluster: TargetCluster | undefined,
  memberClusters?: MemberClusters,
): Promise<Drift | undefined> {
  try {
    const snapshot = await readSnapshot(kube, tenant, cluster, READS);
    const claim = openClaim(snapshot, new Date());
    if (
      !(await hasDrifted(snapshot, new Date())) &&
      !(memberClusters && (await hasPlaneDrifted(kube, memberClusters, snapshot)))
    )
      return undefined;
    const live = await readTenant(kube, tenant.metadata.name);
    return live && essence(live) === essence(tenant) ? { claim } : undefined;
  } catch (error) {
    return damaged(tenant, error) ? {} : undefined;
  }
}

/** For drift that was confirmed elsewhere. It reads only what shows whether a claim is to be acted on. */
export const assumeDrift: typeof confirmDrift = async (kube, tenant, cluster) => {
  if (!repairScope(tenant)) return undefined;
  if (!tenant.spec?.selfService) return {};
  try {
    return { claim: openClaim(await readSnapshot(kube, tenant, cluster, READS_OUTSIDE), new Date()) };
  } catch (error) {
    return damaged(tenant, error) ? {} : undefined;
  }
};

/** Whether the cache, which may lag, differs from the spec or had to leave something out. */
export async function looksDrifted(
  cache: ObjectCache,
  tenant: TenantOnCluster,
  cluster: TargetCluster | undefined,
): Promise<boolean> {
  try {
    if (!repairScope(tenant)) return false;
    const held = await cache.snapshot(tenant, cluster);
    return !cache.covers(held) || (await hasDrifted(held, new Date()));
  } catch (error) {
    return damaged(tenant, error);
  }
}

/** A claim is an owner's request, and one that is deleted takes a namespace away. */
export function priorityOfDrift({ claim }: Drift): Priority {
  return !claim ? 'background' : claim.metadata.deletionTimestamp ? 'urgent' : 'normal';
}
