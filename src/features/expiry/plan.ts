import { remove } from '../../tenant/compare.js';
import type { PlanContext, Snapshot, Write } from '../../tenant/snapshot.js';
import { claimExpiry, hasPassed } from './state.js';

/** The namespace then goes as after any deletion of its claim: grace period and approval included. */
export function planClaimExpiry({ claims, spec, takesClaims }: Snapshot, { now }: PlanContext): Write[] {
  if (spec.protected || !takesClaims) return [];
  const expired = claims.filter((claim) => hasPassed(claimExpiry(claim), now));
  return remove(expired).map((write) => ({ ...write, detail: 'its time is up' }));
}
