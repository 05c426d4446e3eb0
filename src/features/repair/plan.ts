import { writesAnything } from '../../activities/planners.js';
import { planStep, type TenantStepName } from '../../activities/tenant-steps.js';
import { sameJson } from '../../platform/same-json.js';
import { hasAppliedSettings } from '../../tenant/additions.js';
import { operationDue } from '../../tenant/due.js';
import { onMemberCluster, type TenantOnCluster } from '../../tenant/on-cluster.js';
import { isPaused } from '../../tenant/request.js';
import { atRest, isSettled } from '../../tenant/settled.js';
import type { Snapshot } from '../../tenant/snapshot.js';
import { statusMessage, statusReason, type Reason } from '../../tenant/status/reason.js';
import { conflictMessage } from '../../tenant/status/report.js';
import { CONVERGE } from '../../workflows/create-or-update.js';
import { membersBindings } from '../access/revocation.js';
import { deletedClaims } from '../approvals/claims.js';
import { awaitedClass } from '../classes/state.js';
import { awaitsHooks } from '../hooks/state.js';
import { terminatingNamespaces } from '../namespaces/plan.js';

const STUCK: Reason[] = ['Invalid', 'Waiting', 'Retrying', 'Held'];

/**
 * What a repair could put right. While an operation is under way or backing off from a repair conflict, nothing. A tenant that
 * is stuck at some step still differs from its spec, so there only what a repair can reach counts: the revocations. One
 * that waits only for its hooks has all its objects.
 */
export function repairScope(tenant: TenantOnCluster): 'all' | 'objects' | 'access' | undefined {
  const { deletionTimestamp, generation } = tenant.metadata;
  const reason = statusReason(tenant);
  if (awaitedClass(tenant) && !deletionTimestamp) return undefined;
  if (onMemberCluster(tenant) && tenant.status?.released && atRest(tenant) && !deletionTimestamp) return 'access';
  if (tenant.status?.conditions?.[0]?.observedGeneration !== generation) return undefined;
  if (deletionTimestamp ? tenant.spec?.deletion?.protected : isPaused(tenant)) return undefined;
  if (awaitsHooks(tenant) && !deletionTimestamp) return hasAppliedSettings(tenant) ? 'objects' : 'access';
  if (isSettled(tenant) && reason !== 'Invalid') return 'all';
  // Where the revocations themselves are being retried, asking again would only undo the back-off.
  if (statusReason(tenant, 'Reconciling') === 'RetryingRevocation') return undefined;
  return reason && STUCK.includes(reason) ? 'access' : undefined;
}

/** A claim that was cut short after its last write leaves nothing to repair but the status. */
function isUnreported(snapshot: Snapshot): boolean {
  const {
    tenant: { status },
    selfService,
    active,
    claimed,
    held,
  } = snapshot;
  if (!sameJson(status?.deletedClaims, deletedClaims(snapshot))) return true;
  const reported = [status?.namespaces, status?.claimedNamespaces, status?.heldNamespaces];
  return selfService && reported.join(' ') !== [active, claimed, held].join(' ');
}

/**
 * Whether a repair would do anything that no due operation will. It is judged by state, not by events, so our own writes and Kubernetes' status
 * changes never count. The snapshot is used up.
 */
export async function hasDrifted(snapshot: Snapshot, now: Date): Promise<boolean> {
  const { tenant, cluster, deleting } = snapshot;
  const scope = cluster || deleting ? repairScope(tenant) : undefined;
  if (!scope) return false;
  if (scope === 'all') {
    if (operationDue(tenant, cluster, now)) return false;
    if (terminatingNamespaces(snapshot).length > 0 || isUnreported(snapshot)) return true;
    const reported = statusReason(tenant) === 'Conflict' ? statusMessage(tenant) : '';
    if (conflictMessage(snapshot) !== reported) return true;
  }
  // Where admission refuses members, these are an administrator's or a controller's, which would only make them again.
  const marked = snapshot.markedClosed(snapshot.closed).map(({ metadata }) => metadata.name);
  for (const object of membersBindings(snapshot))
    if (marked.includes(object.metadata.namespace ?? '')) snapshot.record({ action: 'deleted', object });
  const steps: readonly TenantStepName[] = scope === 'access' ? ['revokeAccess'] : CONVERGE;
  for (const step of steps) if (writesAnything(await planStep(snapshot, step, now))) return true;
  return false;
}
