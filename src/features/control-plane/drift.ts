import { rehearse, writesAnything } from '../../activities/planners.js';
import type { Kube } from '../../platform/kube/kube.js';
import { canonical } from '../../tenant/compare.js';
import { operationDue } from '../../tenant/due.js';
import { ownClusterName } from '../../tenant/names.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import { isPaused } from '../../tenant/request.js';
import { isSettled } from '../../tenant/settled.js';
import type { Snapshot } from '../../tenant/snapshot.js';
import { identityOf, type MemberClusters } from '../clusters/member-clusters.js';
import { repairScope } from '../repair/plan.js';
import { isRenewalDue, readHostingAlone } from './certificates/renewal.js';
import { specConflicts } from './conflicts.js';
import { addonObjects } from './hosting/addons.js';
import { bootstrapObjects, planInCluster, readInCluster } from './hosting/in-cluster.js';
import { readyStatus, readyzFailure } from './hosting/readiness.js';
import { planRollout } from './hosting/rollout.js';
import type { Deployment } from './hosting/state.js';
import { nextMaintenance } from './maintenance/next.js';
import { Name, Plane } from './plane.js';
import { readHosting } from './read-hosting.js';
import { isHosted } from './state.js';

export const hasPlaneAtRest = (tenant: TenantOnCluster): boolean => isHosted(tenant) && repairScope(tenant) === 'all';

/** Whether it failed on a conflict. That may be with somebody else's object, which can go with no change to the spec. */
export const failedOnConflict = (tenant: TenantOnCluster): boolean =>
  tenant.status?.chores?.objected === true && isSettled(tenant) && !isPaused(tenant);

/** Whether a repair would change the control plane, renew a certificate, or find that it is down. The snapshot is used up. */
export async function hasPlaneDrifted(
  kube: Kube,
  memberClusters: MemberClusters,
  snapshot: Snapshot,
): Promise<boolean> {
  const { tenant, cluster, name } = snapshot;
  if (!(hasPlaneAtRest(tenant) || failedOnConflict(tenant)) || operationDue(tenant, cluster, new Date())) return false;
  await readHosting(kube, snapshot);
  const plane = new Plane(snapshot);
  if (failedOnConflict(tenant)) return specConflicts(plane).length === 0;
  if (
    specConflicts(plane).length > 0 ||
    nextMaintenance(plane, ['clean']) ||
    !(plane.stopped || plane.get<Deployment>('Deployment', Name.deployment)?.status?.availableReplicas)
  )
    return true;
  const { steps, stop } = await planRollout(plane);
  if (stop || steps.some(writesAnything) || canonical(readyStatus(plane)) !== canonical(tenant.status?.controlPlane))
    return true;
  if (plane.stopped) return false;

  const own = (await memberClusters.get(ownClusterName(name))).with({ timeoutMs: 3000, signal: kube.settings.signal });
  if (await readyzFailure(own)) return true;
  if ((await identityOf(own)) !== tenant.status?.controlPlane?.id) return true;
  const writes = [bootstrapObjects(plane), addonObjects(plane)].map(async (objects) =>
    rehearse(await readInCluster(own, plane, objects), [planInCluster(objects)]),
  );
  return (await Promise.all(writes)).flat().some(({ action }) => action !== 'unchanged');
}

export async function needsRenewal(kube: Kube, tenant: TenantOnCluster): Promise<boolean> {
  if (!isHosted(tenant) || tenant.metadata.deletionTimestamp) return false;
  return isRenewalDue(new Plane(await readHostingAlone(kube, tenant)));
}

/** A repair renews the certificates of a control plane at rest. One that is paused, invalid or stuck at a step gets no repair. */
export const needsRenewalAlone = async (kube: Kube, tenant: TenantOnCluster): Promise<boolean> =>
  !hasPlaneAtRest(tenant) && needsRenewal(kube, tenant);
