import { Annotation } from '../../tenant/names.js';
import { isPaused, pendingRequest } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { isSettled } from '../../tenant/settled.js';
import { annotate, verb, type Caller } from '../../tenant/verb.js';
import { checkNotDeleting } from '../deletion/state.js';

async function setPaused(caller: Caller, live: Tenant, paused: boolean): Promise<Tenant> {
  checkNotDeleting(live);
  if (isPaused(live) === paused) return live;
  return annotate(caller, live, paused ? 'pause' : 'unpause', { [Annotation.paused]: paused ? 'true' : null });
}

export const repairVerbs = {
  /** Stops repair and renewal. Changes to the spec, rotation and deletion are still carried out. */
  pause: verb({
    action: 'paused',
    noun: 'pause',
    summary: 'Stop repairing and renewing a tenant, for work by hand',
    rights: ['patch'],
    request: (caller, live) => setPaused(caller, live, true),
    // A pause is answered once it is noted, whatever state the tenant is in.
    outcome: {
      isAnswered: (tenant) => isSettled(tenant) || (tenant.status?.paused === true && !pendingRequest(tenant)),
      ignoresPhase: true,
    },
    command: { name: 'pause', examples: ['tenantry pause acme'], result: (name) => `tenant/${name} paused` },
    route: { id: 'pauseTenant', path: '/pause', summary: 'Stop repair and renewal' },
  }),

  unpause: verb({
    action: 'unpaused',
    noun: 'unpause',
    summary: 'End a pause, and repair what was changed',
    rights: ['patch'],
    request: (caller, live) => setPaused(caller, live, false),
    command: { name: 'unpause', examples: ['tenantry plan -f acme.yaml && tenantry unpause acme'] },
    route: { id: 'unpauseTenant', path: '/unpause', summary: 'End a pause, and repair' },
  }),
};
