import { checkDuration, toTimestamp } from '../../platform/duration.js';
import { ConflictError } from '../../platform/errors.js';
import type { Tenant } from '../../tenant/schema.js';
import { changeSpec, verb, type Caller } from '../../tenant/verb.js';
import { checkNotDeleting } from '../deletion/state.js';

/** From the present expiry, or from now if that has passed. */
export const extended = (expiry: string, by: string): number =>
  Math.max(Date.parse(expiry), Date.now()) + checkDuration(by) * 1000;

async function extend(caller: Caller, live: Tenant, by: string): Promise<Tenant> {
  checkNotDeleting(live);
  const { expiresAt } = live.spec ?? {};
  if (!expiresAt) throw new ConflictError(`The tenant "${live.metadata.name}" doesn't expire.`);
  return changeSpec(caller, live, { ...live.spec, expiresAt: toTimestamp(extended(expiresAt, by)) });
}

export const expiryVerbs = {
  /** Puts off `spec.expiresAt` by a duration such as `7d`. */
  extend: verb({
    action: 'extended',
    noun: 'extension',
    summary: "Put off a tenant's expiry",
    input: [{ name: 'by', value: 'duration', description: 'how much longer, such as 7d', required: true }],
    rights: ['update'],
    request: (caller, live, { by }: { by: string }) => extend(caller, live, by),
    command: {
      name: 'extend',
      examples: ['tenantry extend demo --by 7d'],
      result: (name, tenant) => `tenant/${name} extended until ${tenant?.spec?.expiresAt}`,
    },
    route: { id: 'extendTenant', path: '/extend' },
  }),
};
