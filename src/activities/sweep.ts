import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Context } from '@temporalio/activity';
import { Holdings } from '../kube/holdings.js';
import type { Kube } from '../kube/kube.js';
import { inParallel } from '../kube/parallel.js';
import type { Cluster } from '../model/cluster.js';
import { operationDue, statusReason } from '../model/due.js';
import { LOCAL_CLUSTER } from '../model/names.js';
import { withoutManagedFields } from '../model/objects.js';
import type { Tenant } from '../model/tenant.js';
import { ensureRunning, signalLook } from '../temporal/start.js';
import { detectDrift } from './drift.js';
import { savedTenant } from './recreate-tenant.js';
import { isUninstalling } from './uninstalling.js';

/** Finds what is due or has drifted, from lists of its own, and says how many tenants it woke. A healthy tenant gets no run. */
export async function sweepTenants(base: Kube): Promise<number> {
  const context = Context.current();
  setMaxListeners(0, context.cancellationSignal);
  const kube = base.with({ signal: context.cancellationSignal, timeoutMs: 60_000 });
  const queue = { client: context.client, taskQueue: context.info.taskQueue };
  const heartbeats = setInterval(() => context.heartbeat(), 1000);
  try {
    const tenants: Tenant[] = [];
    await kube.forEach<Tenant>('Tenant', {}, (tenant) => tenants.push(withoutManagedFields(tenant)));
    const cluster = await kube.get<Cluster>('Cluster', LOCAL_CLUSTER);
    // Renewals don't wait for the larger lists, or depend on them.
    const started = await inParallel(
      tenants,
      async (tenant) =>
        operationDue(tenant, cluster, new Date()) !== undefined && ensureRunning(queue, tenant.metadata.name),
    );

    const holdings = await Holdings.read(kube);
    const drifted = await inParallel(
      tenants.filter((_, index) => !started[index]),
      async (tenant) => {
        await setImmediate();
        return (
          (await detectDrift(kube, holdings, tenant, cluster)) &&
          signalLook(queue, tenant.metadata.name, { verify: true })
        );
      },
    );
    // A run that sleeps through a grace period hears nothing of its CRD's deletion.
    const held = tenants.filter((tenant) => statusReason(tenant) === 'Held');
    const detached = await inParallel(
      held,
      async (tenant) => (await isUninstalling(kube, tenant)) && signalLook(queue, tenant.metadata.name, {}),
    );
    const present = new Set(tenants.map(({ metadata }) => metadata.name));
    const restoring = holdings.tenants.filter((name) => !present.has(name) && savedTenant(holdings.inventoryOf(name)));
    const restored = await inParallel(restoring, (name) => ensureRunning(queue, name));
    return [...started, ...drifted, ...detached, ...restored].filter(Boolean).length;
  } finally {
    clearInterval(heartbeats);
  }
}
