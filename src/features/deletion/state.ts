import { timeLeft, toSeconds } from '../../platform/duration.js';
import { ConflictError } from '../../platform/errors.js';
import type { HasMetadata } from '../../platform/kube/objects.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { Annotation, LOCAL_CLUSTER } from '../../tenant/names.js';
import { clusterOf, onMemberCluster, storedOf, type AnyTenant } from '../../tenant/on-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { approvalWait, isApproved } from '../approvals/state.js';
import { specOf } from '../classes/state.js';
import type { NamespaceClaim } from '../self-service/schema.js';

/** `confirm` releases the brake, `now` also ends the grace period, and `restore` takes the deletion back. */
export const VERDICTS = ['confirm', 'now', 'restore'] as const;
export type Verdict = (typeof VERDICTS)[number];

export function verdictOf({ metadata }: HasMetadata): Verdict | undefined {
  return VERDICTS.find(
    (verdict) => metadata.deletionTimestamp && verdict === metadata.annotations?.[Annotation.deletion],
  );
}

export function isConfirmed(deleted: HasMetadata): boolean {
  return verdictOf(deleted) === 'confirm' || verdictOf(deleted) === 'now';
}

export function isFinal({ status }: AnyTenant): boolean {
  return status?.deletion?.final === true;
}

export function restoreDue(tenant: AnyTenant): boolean {
  return verdictOf(tenant) === 'restore' && !isFinal(tenant);
}

/** When the grace period ends, if it is still running. It counts from the deletion, so no crash can stretch or cut it. */
export function graceEnd(
  deleted: AnyTenant | NamespaceClaim,
  now: Date,
  gracePeriod = resolveSpec(deleted as AnyTenant).gracePeriod,
): Date | undefined {
  const seconds = verdictOf(deleted) === 'now' ? 0 : toSeconds(gracePeriod);
  const end = new Date(Date.parse(deleted.metadata.deletionTimestamp ?? '') + seconds * 1000);
  return seconds > 0 && end > now ? end : undefined;
}

const hurried = (tenant: AnyTenant, deleted: HasMetadata): string =>
  verdictOf(deleted) === 'now' && toSeconds(resolveSpec(tenant).gracePeriod) > 0 ? '/now' : '';

/** What an approval of a deletion is for. Skipping the grace period, or destroying what was to be kept, takes another. */
export const deletionSubject = (tenant: AnyTenant): string =>
  `tenant/${tenant.metadata.uid}/${resolveSpec(tenant).retain ? 'retain' : 'destroy'}${hurried(tenant, tenant)}`;

export const claimSubject = (tenant: AnyTenant, claim: HasMetadata): string =>
  `claim/${clusterOf(tenant)}/${claim.metadata.name}/${claim.metadata.uid}${hurried(tenant, claim)}`;

/** Why a deleted tenant's data is being kept, once a worker has ended its access. */
export function holdOf(tenant: AnyTenant, now: Date): string | undefined {
  const { deletion } = tenant.status ?? {};
  if (!deletion || isFinal(tenant) || restoreDue(tenant)) return undefined;
  if (deletion.braked && !isConfirmed(tenant))
    return 'too many tenants were deleted at once, so its data is held; delete it again through Tenantry to confirm, or restore it';
  const unapproved = approvalWait(tenant, deletionSubject(tenant));
  if (unapproved) return `access has ended, and it can be restored; ${unapproved}`;
  const end = graceEnd(tenant, now);
  return end && `access has ended; it can be restored for ${timeLeft(end.getTime() - now.getTime())} more`;
}

/**
 * Whether an object is being deleted only because what holds it is: its CRD, or its namespace. That includes a holder
 * that was forced away and made again, which brings back its objects already marked for deletion.
 */
export function goesWith({ metadata }: HasMetadata, holder: HasMetadata | undefined): boolean {
  const made = holder?.metadata.creationTimestamp;
  if (!made || holder.metadata.deletionTimestamp) return true;
  const { creationTimestamp = '', deletionTimestamp = '' } = metadata;
  return creationTimestamp < made && deletionTimestamp <= made;
}

export function checkNotDeleting(live: Tenant | undefined): void {
  if (live?.metadata.deletionTimestamp) {
    const { name } = live.metadata;
    throw new ConflictError(
      `The tenant "${name}" is being deleted. Its status says what that waits for${isFinal(live) ? '' : ', and restoring it brings it back'}.`,
    );
  }
}

export function checkNotProtected(tenant: Tenant): void {
  if (resolveSpec(tenant).protected) {
    throw new ConflictError(
      `The tenant "${tenant.metadata.name}" is protected. Set spec.deletion.protected to false first.`,
    );
  }
}

/** It names the very Tenant, clusters and namespaces that the requester saw, so it can't reach what is released later. */
export interface Disposal {
  id: string;
  uid: string;
  action: 'purge' | 'abandon';
  /** By cluster: the released namespaces to destroy. */
  clusters: Record<string, string[]>;
  /** The released hooks whose resources are to be removed, or the hooks that are abandoned. */
  hooks?: string[];
}

function annotatedDisposal({ metadata: { annotations, uid } }: AnyTenant): Disposal | undefined {
  const text = annotations?.[Annotation.disposal];
  try {
    const disposal = text ? (JSON.parse(text) as Disposal) : undefined;
    const wellFormed =
      typeof disposal?.id === 'string' &&
      [...Object.values(disposal.clusters), disposal.hooks ?? []].every(Array.isArray);
    return wellFormed && disposal.uid === uid ? disposal : undefined;
  } catch {
    return undefined;
  }
}

/** A purge that some cluster has yet to act on, and what an approval of it is for. */
export function unansweredPurge(tenant: AnyTenant): { disposal: Disposal; subject: string } | undefined {
  const [disposal, { status = {} }] = [annotatedDisposal(tenant), storedOf(tenant)];
  if (disposal?.action !== 'purge') return undefined;
  const isOpen = Object.entries(status.parts ?? { [LOCAL_CLUSTER]: status }).some(
    ([cluster, there]) =>
      Object.hasOwn(disposal.clusters, cluster) && !there.done && there.observedDisposal !== disposal.id,
  );
  return isOpen ? { disposal, subject: `purge/${tenant.metadata.annotations?.[Annotation.disposal]}` } : undefined;
}

/** A purge that waits for its approval is as good as not asked for. */
export function disposalOf(tenant: AnyTenant): Disposal | undefined {
  const purge = unansweredPurge(tenant);
  return purge && !isApproved(tenant, purge.subject) ? undefined : annotatedDisposal(tenant);
}

/** The request that this cluster is still to act on. With no record of earlier ones, none counts. */
export function disposalDue(tenant: AnyTenant): Disposal | undefined {
  const disposal = disposalOf(tenant);
  if (
    !disposal ||
    !Object.hasOwn(disposal.clusters, clusterOf(tenant)) ||
    disposal.id === tenant.status?.observedDisposal
  )
    return undefined;
  const possible =
    disposal.action === 'abandon'
      ? onMemberCluster(tenant)
      : disposal.action === 'purge' &&
        tenant.status?.observedGeneration !== undefined &&
        !specOf(tenant).deletion?.protected;
  return possible ? disposal : undefined;
}

/** The hooks that somebody has given up, until the management cluster's run has acted on that. */
export function abandonedHooks(tenant: AnyTenant): string[] {
  const [disposal, { status }] = [disposalOf(tenant), storedOf(tenant)];
  return disposal?.action === 'abandon' && disposal.id !== status?.observedAbandonment ? (disposal.hooks ?? []) : [];
}

export function namespacesToPurge(tenant: AnyTenant): string[] {
  const disposal = disposalDue(tenant);
  return (disposal?.action === 'purge' && disposal.clusters[clusterOf(tenant)]) || [];
}

/** For whoever is asked to confirm a purge. */
export function describePurge(tenant: Tenant, cluster: string, namespaces = releasedOf(tenant)[cluster] ?? []): string {
  const clusterReleased = cluster !== LOCAL_CLUSTER && tenant.status?.parts?.[cluster]?.released;
  return [
    ...namespaces,
    ...(clusterReleased ? ['every cluster-scoped object with its label, volumes and CRDs included'] : []),
  ].join(', ');
}

/** One line for each place in which a purge destroys something. */
export function describeDisposal(
  tenant: Tenant,
  { clusters, hooks = [] }: Pick<Disposal, 'clusters' | 'hooks'>,
): string[] {
  const places = Object.entries(clusters).map(([cluster, names]) => [cluster, describePurge(tenant, cluster, names)]);
  return [
    ...places.flatMap(([cluster, what]) => (what ? [`on ${cluster}: ${what}`] : [])),
    ...hooks.map((hook) => `by the hook ${hook}: all that it made`),
  ];
}

/** By cluster: the namespaces that the tenant has released. A released member cluster counts even with none. */
export function releasedOf({ status = {} }: Tenant): Disposal['clusters'] {
  const statuses = Object.entries(status.parts ?? { [LOCAL_CLUSTER]: status });
  const left = statuses.filter(
    ([cluster, there]) => !there.done && (there.releasedNamespaces ?? (there.released && cluster !== LOCAL_CLUSTER)),
  );
  return Object.fromEntries(left.map(([cluster, there]) => [cluster, there.releasedNamespaces ?? []]));
}
