import { toSeconds, toTimestamp } from '../../platform/duration.js';
import type { HasMetadata } from '../../platform/kube/objects.js';
import { FINALIZER } from '../../tenant/names.js';
import { onMemberCluster, storedOf, type AnyTenant, type TenantOnCluster } from '../../tenant/on-cluster.js';
import { specOf } from '../classes/state.js';

/** How long beforehand an expiry is announced. */
const NOTICE_MS = 24 * 3600_000;
/** A deletion's time is the API server's, in whole seconds, and the worker's clock may be ahead of it. */
const CLOCK_MS = 2000;

type Expiring = HasMetadata & { spec?: { expiresAt?: string; ttl?: string } };

export const tenantExpiry = (tenant: AnyTenant): string | undefined => storedOf(tenant).spec?.expiresAt;

export function claimExpiry({ metadata: { creationTimestamp }, spec }: Expiring): string | undefined {
  return spec?.ttl && creationTimestamp && toTimestamp(Date.parse(creationTimestamp) + toSeconds(spec.ttl) * 1000);
}

export const hasPassed = (time: string | undefined, now: Date): boolean => Date.parse(time ?? '') <= now.getTime();

export const isNear = (time: string | undefined, now: Date): boolean =>
  Date.parse(time ?? '') - NOTICE_MS <= now.getTime();

/** When an expiry is to be announced, and carried out. */
export const expiryTimes = (time: string | undefined): number[] =>
  time ? [Date.parse(time) - NOTICE_MS, Date.parse(time)] : [];

/** Whether a Tenant or a claim was deleted once its time was up. */
export function wasExpired(deleted: Expiring): boolean {
  const time = Date.parse(deleted.spec?.expiresAt ?? claimExpiry(deleted) ?? '');
  return time <= Date.parse(deleted.metadata.deletionTimestamp ?? '') + CLOCK_MS;
}

/** Both go ahead of an operation that is stuck. */
export function expiryDue(tenant: TenantOnCluster, now: Date): 'expire' | 'announce-expiry' | undefined {
  const [time, { metadata, spec, status }] = [tenantExpiry(tenant), tenant];
  if (!time || onMemberCluster(tenant) || metadata.deletionTimestamp || !metadata.finalizers?.includes(FINALIZER))
    return undefined;
  if (hasPassed(time, now) && !spec?.deletion?.protected) return 'expire';
  const [ready] = status?.conditions ?? [];
  const isBusy = ready?.reason === 'Progressing' || ready?.observedGeneration !== metadata.generation;
  return isNear(time, now) && status?.announcedExpiry !== time && !isBusy ? 'announce-expiry' : undefined;
}

/** For its condition and its Event. */
export function expiryNotice(tenant: AnyTenant): string | undefined {
  const time = tenantExpiry(tenant);
  if (!time || tenant.status?.announcedExpiry !== time || tenant.metadata.deletionTimestamp) return undefined;
  return `it is deleted at ${time}, unless it is extended or protected`;
}

/** For `plan` and `apply`: a time that has passed is honoured at once, and may be a slip. */
export function expiryWarnings(tenant: AnyTenant, now = new Date()): string[] {
  const { access = [] } = specOf(tenant);
  const ended = access.filter((entry) => hasPassed(entry.expiresAt, now));
  const time = tenantExpiry(tenant);
  return [
    ...(hasPassed(time, now) ? [`Its time was up at ${time}, so it is deleted at once, unless it is protected`] : []),
    ...ended.map((entry) => `Its grant of ${entry.role} ended at ${entry.expiresAt}, and gives nothing`),
  ];
}
