import { classOf, hasAppliedClass } from '../features/classes/state.js';
import { askedOf, MAINTENANCE_ANNOTATIONS, SCHEDULED } from '../features/control-plane/maintenance/state.js';
import { disposalDue, verdictOf } from '../features/deletion/state.js';
import { wasExpired } from '../features/expiry/state.js';
import type { HasMetadata } from '../platform/kube/objects.js';
import { Annotation, FieldManager } from './names.js';
import type { TenantOnCluster } from './on-cluster.js';
import type { Actor, OperationKind } from './operation.js';
import { annotatedRequest, latestRequest, pendingRequest, rotationOf } from './request.js';
import { statusReason } from './status/reason.js';

export const SYSTEM: Actor = { name: 'tenantry', source: 'system' };
export const UNKNOWN: Actor = { name: 'unknown', source: 'unknown' };

/** A client names itself just before it deletes. An older name belongs to a deletion that never happened. */
const DELETE_WINDOW_MS = 30_000;

export function deleter(object: HasMetadata): Actor {
  const request = annotatedRequest(object);
  const entry = object.metadata.managedFields?.find(({ fieldsV1 }) =>
    JSON.stringify(fieldsV1 ?? {}).includes(`"f:${Annotation.request}"`),
  );
  const gap = Date.parse(object.metadata.deletionTimestamp ?? '') - Date.parse(entry?.time ?? '');
  if (request?.action === 'delete' && gap <= DELETE_WINDOW_MS) return { name: request.actor, source: 'authenticated' };
  return wasExpired(object) ? SYSTEM : UNKNOWN;
}

/** The last writer of `field`. Times have whole seconds, so our own client, which would have named its user, is left out. */
export function fieldManager({ metadata }: HasMetadata, field: string): Actor {
  const entries = (metadata.managedFields ?? []).filter(
    ({ manager, subresource }) => !subresource && manager !== FieldManager.worker,
  );
  const writers = entries.filter(({ fieldsV1 }) => JSON.stringify(fieldsV1 ?? {}).includes(`"f:${field}"`));
  const candidates = writers.length > 0 ? writers : entries;
  const newest = Math.max(...candidates.map(({ time }) => Date.parse(time ?? '')));
  const name = candidates.findLast(
    ({ manager, time }) => manager !== FieldManager.client && Date.parse(time ?? '') === newest,
  )?.manager;
  return name ? { name, source: 'fieldManager' } : UNKNOWN;
}

/** Who made a claim, deleted it, or gave a verdict on its deletion. */
export function claimant(claim: HasMetadata): Actor {
  const [request, verdict] = [annotatedRequest(claim), verdictOf(claim)];
  if (verdict && request?.action !== verdict) return fieldManager(claim, Annotation.deletion);
  if (claim.metadata.deletionTimestamp && !verdict) return deleter(claim);
  return request ? { name: request.actor, source: 'authenticated' } : fieldManager(claim, 'spec');
}

/** Who asked for the operation that is due. `noted` gives the writer of a field whom the webhook saw. */
export function actorOf(
  tenant: TenantOnCluster,
  kind: OperationKind,
  noted?: (field: string) => Actor | undefined,
): Actor {
  if (['expire', 'announce-expiry', 'grant-access', 'end-access'].includes(kind)) return SYSTEM;
  if (kind === 'record') return noted?.('metadata') ?? (tenant.status?.recorded ? UNKNOWN : SYSTEM);
  const writer = (field: string): Actor => noted?.(field) ?? fieldManager(tenant, field);
  const { generation } = tenant.metadata;
  const request = latestRequest(tenant);
  const by = (matches: boolean): Actor | undefined =>
    request && matches ? { name: request.actor, source: 'authenticated' } : undefined;
  const disposal = disposalDue(tenant);
  if (disposal && (kind === disposal.action || (!tenant.stored.metadata.deletionTimestamp && kind === 'finalize')))
    return by(request?.id === disposal.id) ?? writer(Annotation.disposal);
  if (tenant.metadata.deletionTimestamp) {
    const verdict = verdictOf(tenant);
    if (verdict) return by(request?.action === verdict) ?? writer(Annotation.deletion);
    const named = deleter(tenant);
    return named === UNKNOWN ? (noted?.('deletion') ?? named) : named;
  }
  if (kind === 'rotate') return by(request?.id === rotationOf(tenant)) ?? writer(Annotation.rotate);
  if (kind === 'pause' || kind === 'unpause')
    return (
      by(request?.action === kind) ??
      (kind === 'pause' ? writer(Annotation.paused) : (noted?.(Annotation.paused) ?? UNKNOWN))
    );
  const annotation = MAINTENANCE_ANNOTATIONS[kind];
  if (annotation && (kind === 'backup' || tenant.status?.observedGeneration === generation)) {
    const parts = askedOf(tenant, annotation)?.split('/') ?? [];
    if (parts.includes(SCHEDULED)) return SYSTEM;
    return by(parts.includes(request?.id ?? '')) ?? writer(annotation);
  }
  const applied = request?.action === 'apply' && request.generation === generation;
  if (tenant.status?.observedGeneration !== generation) return by(applied) ?? writer('spec');
  const mover = !hasAppliedClass(tenant) && classOf(tenant)?.movedBy;
  if (mover) return mover;
  // A repair that nobody asked for never reports that it is progressing.
  const open = pendingRequest(tenant) !== undefined || statusReason(tenant) === 'Progressing';
  return by(applied && open && (kind === 'repair' || kind === 'call-hooks')) ?? SYSTEM;
}
