import { askedOf, MAINTENANCE_ANNOTATIONS } from '../features/control-plane/maintenance/state.js';
import { disposalOf, verdictOf } from '../features/deletion/state.js';
import type { HasMetadata } from '../platform/kube/objects.js';
import { Annotation, FINALIZER } from './names.js';
import type { AnyTenant } from './on-cluster.js';
import type { TenantRequest } from './status/schema.js';

const MAINTENANCE_REQUESTS = [...new Set(Object.values(MAINTENANCE_ANNOTATIONS))];

/** What asks something of a Tenant once, and so is no part of its manifest. */
export const REQUEST_ANNOTATIONS = [
  Annotation.request,
  Annotation.actor,
  Annotation.rotate,
  Annotation.paused,
  Annotation.deletion,
  Annotation.disposal,
  Annotation.restoredFrom,
  Annotation.promote,
  Annotation.resume,
  Annotation.requestedBy,
  Annotation.reason,
  ...MAINTENANCE_REQUESTS,
];

/**
 * A request travels as two annotations. An admission policy holds the actor to the authenticated user, and the worker
 * moves both into the status, so that a backup or a copy of the Tenant doesn't carry somebody else's name.
 */
export function requestAnnotations({ id, action, actor, generation }: TenantRequest): Record<string, string> {
  return { [Annotation.request]: `${action}/${generation}/${id}`, [Annotation.actor]: actor };
}

export function annotatedRequest({ metadata: { annotations = {} } }: HasMetadata): TenantRequest | undefined {
  const [, action, generation, id] =
    /^([a-z]{1,20})\/(\d{1,15})\/([\w-]{1,64})$/.exec(annotations[Annotation.request] ?? '') ?? [];
  const actor = annotations[Annotation.actor];
  return action && id && actor ? { id, action, actor, generation: Number(generation) } : undefined;
}

/** A request that the worker hasn't taken yet. One to delete only names the actor: the deletion itself is the request. */
export function pendingRequest(tenant: AnyTenant): TenantRequest | undefined {
  const request = annotatedRequest(tenant);
  return request?.action === 'delete' ? undefined : request;
}

export function latestRequest(tenant: AnyTenant): TenantRequest | undefined {
  return pendingRequest(tenant) ?? tenant.status?.lastRequest;
}

/** Any new value asks for a rotation. */
export function rotationOf(tenant: AnyTenant): string | undefined {
  return tenant.metadata.annotations?.[Annotation.rotate] || undefined;
}

export function rotationDue(tenant: AnyTenant): boolean {
  const rotation = rotationOf(tenant);
  return rotation !== undefined && rotation !== tenant.status?.observedRotation;
}

export function isPaused({ metadata }: HasMetadata): boolean {
  return metadata.annotations?.[Annotation.paused] === 'true';
}

export function pauseDue(tenant: AnyTenant): boolean {
  return isPaused(tenant) !== (tenant.status?.paused ?? false);
}

/** Changes whenever something new is asked of the tenant, and with none of the worker's own writes. */
export function revisionOf(tenant: AnyTenant): string {
  const { uid, generation, deletionTimestamp } = tenant.metadata;
  return [
    uid,
    generation,
    deletionTimestamp ? `deleting${verdictOf(tenant) ?? ''}` : isPaused(tenant) ? 'paused' : '',
    latestRequest(tenant)?.id,
    rotationOf(tenant)?.slice(-128),
    ...[disposalOf(tenant)?.id.slice(-128) ?? []].flat(),
    ...MAINTENANCE_REQUESTS.flatMap((annotation) => askedOf(tenant, annotation)?.slice(-48) ?? []),
  ].join('/');
}

export function hasFinalizer({ metadata }: HasMetadata): boolean {
  return metadata.finalizers?.includes(FINALIZER) ?? false;
}
