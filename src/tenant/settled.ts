import { hasAppliedClass } from '../features/classes/state.js';
import { maintenanceDue } from '../features/control-plane/maintenance/state.js';
import { disposalDue } from '../features/deletion/state.js';
import type { KubeObject } from '../platform/kube/objects.js';
import { hasAppliedSettings } from './additions.js';
import { type AnyTenant } from './on-cluster.js';
import { pauseDue, pendingRequest, rotationDue } from './request.js';
import type { Condition, Phase } from './status/schema.js';

/** The phases of a tenant that is as its spec asks. */
export const isWell = (phase: Phase | undefined): boolean => phase === 'Ready' || phase === 'Suspended';

/** Whether the last operation ran to its end, well or not. */
export function atRest({ status }: AnyTenant): boolean {
  return isWell(status?.phase) || status?.phase === 'Failed';
}

/** Whether the last operation that ended was for the spec, and the revision of its class, that it has now. */
export const isObserved = (tenant: AnyTenant): boolean =>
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

/** For a Cluster, a TenantRole or a TenantClass: whether its workflow has nothing left to do. */
export function isInOrder({ metadata, status }: KubeObject & { status?: { conditions?: Condition[] } }): boolean {
  const [condition] = status?.conditions ?? [];
  return (
    !metadata.deletionTimestamp && condition?.status === 'True' && condition.observedGeneration === metadata.generation
  );
}
