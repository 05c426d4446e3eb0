import { awaitedClass } from '../features/classes/state.js';
import { backupDue } from '../features/control-plane/backup/state.js';
import { changeDue, maintenanceDue } from '../features/control-plane/maintenance/state.js';
import { disposalDue, isFinal, restoreDue } from '../features/deletion/state.js';
import { expiryDue } from '../features/expiry/state.js';
import { recordDue } from '../features/history/due.js';
import { suspensionDue } from '../features/suspension/state.js';
import { accessDue, hasAppliedSettings } from './additions.js';
import { onMemberCluster, type AnyTenant, type TenantOnCluster } from './on-cluster.js';
import type { OperationKind } from './operation.js';
import { hasFinishedClusters } from './per-cluster.js';
import { hasFinalizer, isPaused, pauseDue, pendingRequest, rotationDue } from './request.js';
import { atRest, isObserved, isSettled } from './settled.js';
import { statusReason } from './status/reason.js';
import { grantsOf, versionOf, type TargetCluster } from './target-cluster.js';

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
  if (onMemberCluster(tenant) && awaitedClass(tenant))
    return accessDue(tenant, now) === 'end-access' ? 'end-access' : undefined;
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
  const record = recordDue(tenant) ? 'record' : undefined;
  if (isPaused(tenant)) return pendingRequest(tenant) ? 'pause' : record;
  if (target && applied !== wanted) return 'update';
  if (renewalDue(tenant, now)) return 'renew';
  return isSettled(tenant) && hasFinalizer(tenant) ? record : 'repair';
}

export function renewalDue({ status }: AnyTenant, now: Date): boolean {
  return status?.credential !== undefined && new Date(status.credential.renewAt) <= now;
}
