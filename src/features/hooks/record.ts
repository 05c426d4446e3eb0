import type { Kube } from '../../platform/kube/kube.js';
import { readTenant } from '../../tenant/intent.js';
import type { Operation } from '../../tenant/operation.js';
import { withStatus } from '../../tenant/status/combine.js';
import { reportedStatus, workingPhase } from '../../tenant/status/report.js';
import { writeTenantStatus } from '../../tenant/status/writer.js';
import { readHookInventory, writeHookInventory, type HookInventory, type StoredInventory } from './inventory.js';
import { standingsOf } from './plan.js';
import { awaitsHooks, isOpen, waitingReport } from './state.js';

const MOST_ATTEMPTS = 12;

export const saveHookInventory = (kube: Kube, stored: StoredInventory, inventory: HookInventory): Promise<void> =>
  writeHookInventory(kube, stored, inventory, standingsOf(inventory).some(isOpen));

/**
 * Shows the hooks in the Tenant's status as the inventory has them. The Tenant is read first, so of two that race, the
 * one with the older inventory loses. `wait` is what one hook waits for before it can be called.
 */
export async function publishHooks(
  kube: Kube,
  operation: Operation,
  wait?: { hook: string; message: string },
): Promise<void> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt += 1) {
    const tenant = await readTenant(kube, operation.tenant);
    if (tenant?.metadata.uid !== operation.uid) return;
    const { inventory } = await readHookInventory(kube, operation.tenant);
    const hooks = standingsOf(inventory).map((hook) => {
      const shown = tenant.status?.hooks?.find(
        ({ name, state, call }) => name === hook.name && state === 'Waiting' && call === hook.call,
      );
      const message = hook.name === wait?.hook ? wait.message : shown?.message;
      return hook.state === 'Pending' && message ? { ...hook, state: 'Waiting' as const, message } : hook;
    });
    const written = await writeTenantStatus(kube, tenant, (live) => {
      const now = new Date();
      const phase = live.metadata.deletionTimestamp ? 'Terminating' : workingPhase(operation);
      const status = awaitsHooks(live) ? reportedStatus(live, waitingReport(hooks, phase), now) : live.status;
      // A request that came meanwhile is for the next operation to note.
      return withStatus(
        live,
        { ...status, lastRequest: live.status?.lastRequest, hooks: hooks.length > 0 ? hooks : undefined },
        now,
      );
    });
    if (written) return;
  }
  throw new Error("something else keeps changing the Tenant's status");
}
