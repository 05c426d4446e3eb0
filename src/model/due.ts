import type { Cluster } from './cluster.js';
import { restoreDue } from './deletion.js';
import type { OperationKind } from './operation.js';
import { hasFinalizer, isPaused, pauseDue, pendingRequest, rotationDue } from './request.js';
import type { Phase } from './status.js';
import type { Tenant } from './tenant.js';

/** A Cluster that is made again starts its generations anew. */
export function versionOf(cluster: Cluster | undefined): string | undefined {
  return cluster && `${cluster.metadata.uid}/${cluster.metadata.generation}`;
}

/** The phases of a tenant that is as its spec asks. */
export const isWell = (phase: Phase | undefined): boolean => phase === 'Ready' || phase === 'Suspended';

/** Whether the last operation ran to its end, well or not. */
export function atRest({ status }: Tenant): boolean {
  return isWell(status?.phase) || status?.phase === 'Failed';
}

/** Whether everything that was asked of the tenant has been answered. */
export function isSettled(tenant: Tenant): boolean {
  const current = tenant.status?.observedGeneration === tenant.metadata.generation;
  return (
    current &&
    atRest(tenant) &&
    !tenant.metadata.deletionTimestamp &&
    !pendingRequest(tenant) &&
    !rotationDue(tenant) &&
    !pauseDue(tenant)
  );
}

/** The operation that a tenant needs, judging by the Tenant and the Cluster alone. */
export function operationDue(tenant: Tenant, cluster: Cluster | undefined, now: Date): OperationKind | undefined {
  const { metadata, status = {} } = tenant;
  if (metadata.deletionTimestamp)
    return !hasFinalizer(tenant) ? undefined : restoreDue(tenant) ? 'restore' : 'finalize';
  if (pauseDue(tenant) && status.phase) return isPaused(tenant) ? 'pause' : 'unpause';
  if (status.observedGeneration === undefined) return 'create';
  const suspended = tenant.spec?.suspended ?? false;
  if (status.observedGeneration !== metadata.generation)
    return suspended === (status.suspended ?? false) ? 'update' : suspended ? 'suspend' : 'resume';
  if (rotationDue(tenant)) return 'rotate';
  // A pause stops what Tenantry would do unasked. What somebody asks for, a revocation perhaps, is still done.
  if (isPaused(tenant)) return pendingRequest(tenant) ? 'pause' : undefined;
  if (cluster && status.clusters?.[0]?.observedVersion !== versionOf(cluster)) return 'update';
  if (status.credential && new Date(status.credential.renewAt) <= now) return 'renew';
  return isSettled(tenant) && hasFinalizer(tenant) ? undefined : 'repair';
}

export function statusReason({ status }: Tenant): string {
  return status?.conditions?.find((condition) => condition.type === 'Ready')?.reason ?? '';
}

/** What the tenant is doing, waiting for or failing on. */
export function statusMessage({ status }: Tenant): string {
  return status?.conditions?.find((condition) => condition.type === 'Ready')?.message ?? '';
}
