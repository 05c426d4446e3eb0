import type { Tenant } from '../../tenant/schema.js';
import { changeSpec, verb, type Caller } from '../../tenant/verb.js';
import { specOf } from '../classes/state.js';
import { checkNotDeleting } from '../deletion/state.js';
import { isSuspended } from './state.js';

async function setSuspended(caller: Caller, live: Tenant, suspended: boolean): Promise<Tenant> {
  checkNotDeleting(live);
  if (isSuspended(specOf(live)) === suspended) return live;
  // Where its class suspends it, leaving the field out wouldn't resume it.
  const inherited = isSuspended(specOf({ ...live, spec: { class: live.spec?.class } }));
  return changeSpec(caller, live, { ...live.spec, suspended: suspended === inherited ? undefined : suspended });
}

export const suspensionVerbs = {
  /** Members can then read but not write. */
  suspend: verb({
    action: 'suspended',
    noun: 'suspension',
    summary: 'Make a tenant read-only for its members; its workloads keep running',
    rights: ['update'],
    request: (caller, live) => setSuspended(caller, live, true),
    command: { name: 'suspend', examples: ['tenantry suspend acme'], result: (name) => `tenant/${name} suspended` },
    route: { id: 'suspendTenant', path: '/suspend', summary: 'Make a tenant read-only for its members' },
  }),

  resume: verb({
    action: 'resumed',
    noun: 'resumption',
    summary: 'End a suspension',
    rights: ['update'],
    request: (caller, live) => setSuspended(caller, live, false),
    command: { name: 'resume', examples: ['tenantry resume acme'] },
    route: { id: 'resumeTenant', path: '/resume' },
  }),
};

/** The spec of any kind that can be applied. */
type Spec = (object & { suspended?: boolean }) | undefined;

/** The spec to store. As with kubectl, a manifest that has never spoken of suspension doesn't end one. */
export function keepSuspension(wanted: Spec, live: Spec, lastApplied: Spec): Spec {
  const stays = isSuspended(live) && wanted?.suspended === undefined && !isSuspended(lastApplied);
  return stays ? { ...wanted, suspended: true } : wanted;
}

/** For the plan of an apply. */
export function suspensionNotes(live: Spec, merged: Spec): string[] {
  return isSuspended(live) && !isSuspended(merged) ? ['Its suspension ends'] : [];
}
