import type { Snapshot } from '../../tenant/snapshot.js';
import type { StatusOnCluster } from '../../tenant/status/schema.js';
import { claimSubject } from '../deletion/state.js';
import { requesterOf } from './asks.js';
import { policiesOf } from './state.js';

/** For the status on the claims' own cluster, from which the management cluster's run makes the requests. */
export function deletedClaims({ tenant, heldClaims }: Snapshot): StatusOnCluster['deletedClaims'] {
  if (policiesOf(tenant, 'delete').length === 0 || heldClaims.length === 0) return undefined;
  return heldClaims
    .map((claim) => ({ name: claim.metadata.name, subject: claimSubject(tenant, claim), ...requesterOf(claim) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
