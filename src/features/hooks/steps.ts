import type { StepContext } from '../../activities/context.js';
import { defineSteps, fromSpec } from '../../activities/define-step.js';
import { Superseded, waitingFor } from '../../platform/temporal/failures.js';
import { storeInventory } from '../../tenant/inventory/plan.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import type { StepResult } from '../../tenant/operation.js';
import { memberClustersOf, tenantOn } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { atRest } from '../../tenant/settled.js';
import type { Snapshot, Write } from '../../tenant/snapshot.js';
import { hasAnswered, withStatus } from '../../tenant/status/combine.js';
import { statusReason } from '../../tenant/status/reason.js';
import { finalStatus, reportedStatus, workingPhase } from '../../tenant/status/report.js';
import type { TenantStatus } from '../../tenant/status/schema.js';
import { abandonedHooks, disposalOf, isFinal } from '../deletion/state.js';
import { planResourcePruning, planResources } from '../resources/plan.js';
import { kindsOnRecord } from '../resources/wanted.js';
import { callHook } from './call.js';
import { hooksDigest, readHooks } from './due.js';
import { readHookInventory, type HookInventory } from './inventory.js';
import { deleteOutputs } from './outputs.js';
import { entryOf, nextInventory, standingsOf, turnsOf } from './plan.js';
import { saveHookInventory } from './record.js';
import { outputsVersion, refusalReport, waitingReport } from './state.js';

/** A hook is told of the namespaces that the tenant holds, so member clusters go first, unless they are stuck or slow. */
async function awaitMemberClusters(context: StepContext): Promise<void> {
  if (memberClustersOf(await context.tenant()).length === 0) return;
  const isBusy = (one: TenantOnCluster): boolean =>
    !hasAnswered(one) && (atRest(one) || (statusReason(one) ?? 'Progressing') === 'Progressing');
  const busy = await context.settle(async () => {
    context.forget();
    const { stored } = await context.tenant();
    return memberClustersOf(stored)
      .flatMap((cluster) => tenantOn(stored, cluster) ?? [])
      .filter(isBusy);
  });
  if (busy.length > 0 && context.patienceMs > 0)
    throw waitingFor(busy.map(({ cluster }) => `the cluster "${cluster}"`));
}

/** All but the hooks is done. Saying so lets repair and renewal go on while a hook takes days. */
function statusSoFar(context: StepContext, snapshot: Snapshot | undefined, tenant: TenantOnCluster): TenantStatus {
  const report = waitingReport(tenant.status?.hooks ?? [], workingPhase(context.operation));
  return snapshot
    ? finalStatus(snapshot, tenant, report, new Date(), context.operation)
    : reportedStatus(tenant, report, new Date());
}

async function record(
  context: StepContext,
  tenant: Tenant,
): Promise<{ inventory: HookInventory; digest: (live: Tenant) => string | undefined }> {
  const { kube, changes } = context;
  const [hooks, stored] = await Promise.all([readHooks(kube), readHookInventory(kube, tenant.metadata.name)]);
  // As for any late write: the intent is confirmed after the reading.
  context.forget();
  await context.tenant();
  const inventory = nextInventory(stored.inventory, tenant, hooks);
  const noted = (stored.inventory?.entries ?? []).flatMap(({ name, state, call }) => {
    const next = entryOf(inventory, name)?.state;
    if (!call || next === state || next === 'wanted' || next === 'removing') return [];
    const detail = next === 'released' ? 'released, and what it made is kept' : 'forgotten, and what it made is kept';
    return [{ action: 'skipped' as const, object: `Hook/${name}`, detail }];
  });
  await context.recorder.announce(noted);
  for (const { name } of stored.inventory?.entries ?? [])
    if (!entryOf(inventory, name)) await deleteOutputs(kube, tenant.metadata.name, name);
  await saveHookInventory(kube, stored, inventory);
  changes.changes.push(...noted);
  return { inventory, digest: (live) => hooksDigest(hooks, live) };
}

async function recordHooks(context: StepContext): Promise<Pick<StepResult, 'turns' | 'failure'>> {
  const { kube, operation } = context;
  // What is left of a tenant that is gone.
  if (!operation.revision) {
    const { inventory } = await readHookInventory(kube, operation.tenant);
    return { turns: turnsOf(inventory).filter(({ name }) => entryOf(inventory, name)?.state === 'removing') };
  }
  const { metadata, status } = await context.tenant();
  const deleting = metadata.deletionTimestamp !== undefined;
  if (deleting && (operation.kind !== 'finalize' || !isFinal({ metadata, status } as Tenant)))
    throw new Superseded("the Tenant doesn't ask for this");
  if (!deleting) await awaitMemberClusters(context);
  const snapshot = deleting ? undefined : await context.snapshot();
  const tenant = await context.tenant();
  // With the namespaces that it now holds, and with a purge still to be acted on.
  const { observedDisposal } = tenant.status ?? {};
  const described = withStatus(tenant, { ...statusSoFar(context, snapshot, tenant), observedDisposal }, new Date());
  const { inventory, digest } = await context.racing(() => record(context, described));

  const [turns, standings] = [turnsOf(inventory), standingsOf(inventory)];
  const hooks = standings.length > 0 ? standings : undefined;
  const failure = deleting ? refusalReport(standings)?.message : undefined;
  await context.writeStatus((live) => {
    const observedHooks = digest({ ...described, status: { ...described.status, hooks } });
    const observedAbandonment =
      abandonedHooks(described).length > 0 ? disposalOf(described)?.id : live.status?.observedAbandonment;
    const next = { ...live, status: { ...live.status, hooks, observedHooks, observedAbandonment } };
    return (failure ?? turns.some(({ required }) => required)) ? statusSoFar(context, snapshot, next) : next.status;
  });
  context.forget();
  return { turns, failure };
}

/** The kinds are on record before the first copy is made. */
const planOutputKinds = (snapshot: Snapshot): Write[] =>
  storeInventory(snapshot, { ...snapshot.inventory, resourceKinds: kindsOnRecord(snapshot) });

async function deliverOutputs(context: StepContext): Promise<void> {
  context.forget();
  const tenant = await context.tenant();
  const observedOutputs = outputsVersion(tenant);
  if (observedOutputs === undefined && tenant.status?.observedOutputs === undefined) return;
  await fromSpec(context.converge());
  const { unread } = await context.snapshot();
  const unreadable = unread.get('Secret') ?? unread.get('ConfigMap');
  if (unreadable && observedOutputs) throw new Error(unreadable.message);
  await context.writeStatus(({ status }) => ({ ...status, observedOutputs }));
}

export const hookSteps = defineSteps({
  recordHooks: {
    summary: "Lists the tenant's hooks in its inventory, and says which have a call to make.",
    run: recordHooks,
  },
  callHook: {
    summary: 'Calls one hook, or waits for its workflow. History shows it as hook:NAME.',
    mode: 'regular',
    reportsTrouble: true,
    run: callHook,
  },
  deliverOutputs: {
    summary: "Puts the hooks' outputs into each namespace.",
    planners: [planOutputKinds, planResources, planResourcePruning],
    run: deliverOutputs,
  },
});
