import { awaitedClass, hasAppliedClass } from '../features/classes/state.js';
import { backupDue } from '../features/control-plane/backup/state.js';
import { changeDue, maintenanceDue } from '../features/control-plane/maintenance/state.js';
import { disposalDue, isFinal, restoreDue } from '../features/deletion/state.js';
import { expiryDue } from '../features/expiry/state.js';
import { suspensionDue } from '../features/suspension/state.js';
import type { KubeObject } from '../platform/kube/objects.js';
import { accessDue, hasAppliedSettings } from './additions.js';
import { onMemberCluster, type AnyTenant, type TenantOnCluster } from './on-cluster.js';
import type { OperationKind } from './operation.js';
import { hasFinishedClusters } from './per-cluster.js';
import { hasFinalizer, isPaused, pauseDue, pendingRequest, rotationDue } from './request.js';
import { statusReason } from './status/reason.js';
import type { Condition, Phase } from './status/schema.js';
import { grantsOf, versionOf, type TargetCluster } from './target-cluster.js';

/** The phases of a tenant that is as its spec asks. */
export const isWell = (phase: Phase | undefined): boolean => phase === 'Ready' || phase === 'Suspended';

/** Whether the last operation ran to its end, well or not. */
export function atRest({ status }: AnyTenant): boolean {
  return isWell(status?.phase) || status?.phase === 'Failed';
}

/** Whether the last operation that ended was for the spec, and the revision of its class, that it has now. */
const isObserved = (tenant: AnyTenant): boolean =>
  tenant.status?.observedGeneration === tenant.metadata.generation && hasAppliedClass(tenant);

/** Whether everything that was asked of the tenant has been answered. */
export function isSettled(tenant: AnyTenant): boolean {
  return (
    isObserved(tenant) &&
    atRest(tenant) &&
    !tenant.metadata.deletionTimestamp &&
    !pendingRequest(tenant) &&
    !rotationDue(tenant) &&
    !disposalDue(tenant) &&
    !maintenanceDue(tenant) &&
    !pauseDue(tenant) &&
    hasAppliedSettings(tenant)
  );
}

/** A member cluster that holds a deleted tenant's data, or has been released, needn't be reached for anything else. */
function isDormant(tenant: TenantOnCluster, target: TargetCluster | undefined): boolean {
  if (tenant.metadata.deletionTimestamp) return statusReason(tenant) === 'Held' && !isFinal(tenant);
  return tenant.status?.released === true && atRest(tenant) && target?.presence !== 'placed';
}

/** The operation that a tenant needs, judging by the Tenant and its TargetCluster alone. */
export function operationDue(
  tenant: TenantOnCluster,
  target: TargetCluster | undefined,
  now: Date,
): OperationKind | undefined {
  const { metadata, status = {} } = tenant;
  const disposal = disposalDue(tenant)?.action;
  if (disposal === 'abandon') return disposal;
  if (onMemberCluster(tenant) && (!hasFinalizer(tenant) || isDormant(tenant, target))) return undefined;
  if (metadata.deletionTimestamp)
    return !hasFinalizer(tenant) ? undefined : restoreDue(tenant) ? 'restore' : 'finalize';
  if (onMemberCluster(tenant) && awaitedClass(tenant)) return undefined;
  const expiry = expiryDue(tenant, now);
  if (expiry) return expiry;
  if (backupDue(tenant)) return 'backup';
  if (pauseDue(tenant) && status.phase) return isPaused(tenant) ? 'pause' : 'unpause';
  if (status.observedGeneration === undefined) return 'create';
  if (!isObserved(tenant)) return suspensionDue(tenant) ?? changeDue(tenant) ?? 'update';
  const maintenance = maintenanceDue(tenant);
  if (maintenance) return maintenance;
  if (rotationDue(tenant)) return 'rotate';
  if (disposal) return disposal;
  const access = accessDue(tenant, now);
  if (access) return access;
  if (!hasAppliedSettings(tenant)) return 'update';
  const [applied, wanted] = [status.clusters?.[0]?.observedVersion, versionOf(target)];
  if (target && (hasFinishedClusters(tenant) || grantsOf(applied) !== grantsOf(wanted))) return 'update';
  // A pause stops what Tenantry would do unasked. What somebody asks for, a revocation perhaps, is still done.
  if (isPaused(tenant)) return pendingRequest(tenant) ? 'pause' : undefined;
  if (target && applied !== wanted) return 'update';
  if (renewalDue(tenant, now)) return 'renew';
  return isSettled(tenant) && hasFinalizer(tenant) ? undefined : 'repair';
}

export function renewalDue({ status }: TenantOnCluster, now: Date): boolean {
  return status?.credential !== undefined && new Date(status.credential.renewAt) <= now;
}

/** For a Cluster, a TenantRole or a TenantClass: whether its workflow has nothing left to do. */
export function isInOrder({ metadata, status }: KubeObject & { status?: { conditions?: Condition[] } }): boolean {
  const [condition] = status?.conditions ?? [];
  return (
    !metadata.deletionTimestamp && condition?.status === 'True' && condition.observedGeneration === metadata.generation
  );
}
