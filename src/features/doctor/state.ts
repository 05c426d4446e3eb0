import type { Tenant } from '../../tenant/schema.js';
import { statusReason } from '../../tenant/status/reason.js';

export const STUCK_AFTER_SECONDS = 900;

/** Since when a tenant has been Failed, Degraded or on its way, in milliseconds. Holding a deleted one's data is none of those. */
export function unreadySince(tenant: Tenant): number | undefined {
  const { metadata, status } = tenant;
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  if (!ready) return Date.parse(metadata.creationTimestamp ?? '');
  if (status?.phase === 'Ready' || status?.phase === 'Suspended' || statusReason(tenant) === 'Held') return undefined;
  return Date.parse(ready.lastTransitionTime);
}
