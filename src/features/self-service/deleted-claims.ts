import { type DataObject } from '../../platform/kube/objects.js';
import { deleter } from '../../tenant/actor.js';
import { canonical } from '../../tenant/compare.js';
import { storeInventory } from '../../tenant/inventory/plan.js';
import { SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { PlanContext, Snapshot, Write } from '../../tenant/snapshot.js';
import { approvalWait } from '../approvals/state.js';
import { brakeIsOff, brakes, LEDGER, ledgerEntry, recentAt, type Ledger } from '../deletion/brake.js';
import { claimSubject, graceEnd, isConfirmed } from '../deletion/state.js';
import { answer } from './plan.js';
import type { NamespaceClaim } from './schema.js';

const deletedAt = ({ metadata }: NamespaceClaim): string => metadata.deletionTimestamp ?? '';
const uidOf = ({ metadata }: NamespaceClaim): string => metadata.uid ?? '';

/** The claims that were deleted without Tenantry's CLI or API, and that nobody has confirmed. */
function unconfirmed({ heldClaims, cluster }: Snapshot): NamespaceClaim[] {
  if (brakeIsOff(cluster?.brake)) return [];
  return heldClaims.filter((claim) => !isConfirmed(claim) && deleter(claim).source === 'unknown');
}

/**
 * Records the deletions that the brake lets through. A tenant's claims are counted on top of the deletions of tenants,
 * since one bad prune takes both, but in the tenant's own inventory, so that its owners can't hold up anybody else's.
 */
export function planClaimCount(snapshot: Snapshot): Write[] {
  const { inventory, cluster, claims } = snapshot;
  const tenants = snapshot.get<DataObject>('ConfigMap', LEDGER, SYSTEM_NAMESPACE)?.data;
  const braked = claims.filter(({ status }) => status?.braked);
  const held: Ledger = Object.fromEntries(braked.map((claim) => [uidOf(claim), ledgerEntry(deletedAt(claim), true)]));
  const waiting = unconfirmed(snapshot)
    .filter((claim) => claim.status?.braked === undefined && !inventory.claimDeletions?.[uidOf(claim)])
    .sort((a, b) => Date.parse(deletedAt(a)) - Date.parse(deletedAt(b)));
  if (!waiting[0]) return [];
  const passed = recentAt(deletedAt(waiting[0]), inventory.claimDeletions ?? {}, cluster?.brake);
  for (const claim of waiting) {
    if (brakes(recentAt(deletedAt(claim), { ...tenants, ...passed, ...held }, cluster?.brake), cluster?.brake))
      held[uidOf(claim)] = ledgerEntry(deletedAt(claim), true);
    else passed[uidOf(claim)] = ledgerEntry(deletedAt(claim), false);
  }
  return canonical(passed) === canonical(inventory.claimDeletions ?? {})
    ? []
    : storeInventory(snapshot, { ...inventory, claimDeletions: passed });
}

/**
 * Says on each deleted claim why its namespace is held, or else makes the deletion final. That write and a request to
 * restore are both made to the claim, so exactly one of them comes first.
 */
export function planClaimVerdicts(snapshot: Snapshot, { now }: PlanContext): Write[] {
  const { spec, inventory } = snapshot;
  const counted = unconfirmed(snapshot);
  return snapshot.heldClaims.flatMap((claim) => {
    const { name } = claim.metadata;
    const braked = counted.includes(claim) && (claim.status?.braked ?? !inventory.claimDeletions?.[uidOf(claim)]);
    const heldUntil = graceEnd(claim, now, spec.gracePeriod)?.toISOString();
    const unapproved = approvalWait(snapshot.tenant, claimSubject(snapshot.tenant, claim));
    const hold = braked
      ? 'too many claims or tenants were deleted at once, so its data is held; delete it again through Tenantry to confirm, or restore it'
      : unapproved
        ? `access has ended, and it can be restored; ${unapproved}`
        : heldUntil
          ? `access has ended; it can be restored until ${heldUntil}`
          : spec.protected && 'access has ended; its data is held while the tenant is protected';
    return hold
      ? answer(claim, 'Held', hold, { braked, heldUntil })
      : answer(
          claim,
          'Deleting',
          `waiting for the namespace to go; if a finalizer holds it, an administrator can find that with "kubectl describe namespace ${name}"`,
        );
  });
}
