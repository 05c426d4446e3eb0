import type { StepContext } from '../../activities/context.js';
import { defineSteps } from '../../activities/define-step.js';
import { changeOf } from '../../activities/planners.js';
import type { Change } from '../../platform/change-set.js';
import { explainBlockers } from '../../platform/kube/blockers.js';
import { type Namespace } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import { Superseded, waitingFor } from '../../platform/temporal/failures.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { readClustersAndRoles } from '../../tenant/intent.js';
import { planInventoryDeletion, planInventoryPruning } from '../../tenant/inventory/plan.js';
import { awaitClusters } from '../../tenant/inventory/steps.js';
import { Label } from '../../tenant/names.js';
import { targetOf } from '../../tenant/target-cluster.js';
import { planMemberRoleDeletion } from '../access/revocation.js';
import { planSavedBindingDeletion } from '../access/saved-bindings.js';
import { confirmAccessEnded } from '../access/steps.js';
import { specOf } from '../classes/state.js';
import { planClaimExpiry } from '../expiry/plan.js';
import { announceClaimExpiry } from '../expiry/steps.js';
import { planNamespaceDeletion, planRelease, RELEASED } from '../namespaces/plan.js';
import { planNetworkPolicyPruning } from '../network/plan.js';
import { planLimitPruning } from '../quota/limits.js';
import { planQuotaPruning, planQuotaRetention } from '../quota/plan.js';
import { planResourcePruning } from '../resources/plan.js';
import { checkResourcesRead } from '../resources/steps.js';
import { planClaimAnswers, planClaimRelease, planClaimsHomeDeletion } from '../self-service/plan.js';
import { findClusterObjects, findDefinitions, type ClusterObject, type ClusterObjects } from './cluster-objects.js';
import { releaseFinalizer } from './finalizer.js';
import { isFinal } from './state.js';
import { checkDeletion, holdData, recreateTenant } from './undo/steps.js';

/** A step's input comes from Temporal, which has no authority: the Tenant itself must ask for what the step does. */
export function onDeletion(
  body: (context: StepContext) => Promise<void>,
  policy?: 'Delete' | 'Retain',
): (context: StepContext) => Promise<void> {
  return async (context) => {
    const tenant = await context.tenant();
    const spec = resolveSpec(tenant);
    const asked =
      tenant.metadata.deletionTimestamp &&
      isFinal(tenant) &&
      !spec.protected &&
      (!policy || spec.retain === (policy === 'Retain'));
    if (!asked || context.operation.kind !== 'finalize' || context.operation.detach)
      throw new Superseded("the Tenant doesn't ask for this");
    // A purge goes by a status that may be older than the placement.
    if (
      !tenant.stored.metadata.deletionTimestamp &&
      targetOf({ ...tenant, spec: specOf(tenant.stored) }, await readClustersAndRoles(context.kube))?.presence ===
        'placed'
    )
      throw waitingFor(['the tenant to be placed here again, which ends the purge']);
    await body(context);
  };
}

/** This step releases namespaces, and destroys those whose claims were deleted. For either it reads anew. */
export async function prune(context: StepContext): Promise<void> {
  const { doomed, leaving } = await context.snapshot();
  if (leaving.length > 0) await confirmAccessEnded(context);
  else if (doomed.length > 0) context.forget();
  await announceClaimExpiry(context);
  await context.converge();
  checkResourcesRead(await context.snapshot());
}

async function releaseNamespaces(context: StepContext): Promise<void> {
  await confirmAccessEnded(context);
  await context.converge();
}

const NAMESPACE_DELETION = [planRelease, planNamespaceDeletion, planClaimRelease, planClaimsHomeDeletion];

function deleteNamespaces(context: StepContext): Promise<void> {
  // Nothing is destroyed on an earlier step's reading.
  context.forget();
  return context.converge();
}

/** The Tenant and its CRD are read live between finding the objects and destroying them. */
export async function destroy(context: StepContext, found: ClusterObject[]): Promise<void> {
  const standing = found.filter(({ object }) => !object.metadata.deletionTimestamp);
  if (standing.length === 0) return;
  const deletionOf = ({ object }: ClusterObject): Change => changeOf({ action: 'deleted', object });
  await context.recorder.announce(standing.map(deletionOf));
  context.forget();
  await context.tenant();
  await inParallel(standing, (one) =>
    context.recorder.record(deletionOf(one), () => context.kube.delete(one.object, one.resource)),
  );
}

function unreachableGroups({ unreachable }: ClusterObjects): string[] {
  return unreachable.map((group) => `the API group ${group} to answer`);
}

function skipForbidden({ changes }: StepContext, { forbidden }: ClusterObjects): void {
  for (const object of forbidden)
    changes.changes.push({ action: 'skipped', object, detail: 'the worker may not list these' });
}

/** Waits too: the controller that releases these custom resources may run in a namespace that goes next. */
export async function deleteDefinitions(context: StepContext): Promise<void> {
  const left = await context.settle(() =>
    context.racing(async () => {
      const found = await findDefinitions(context.kube, context.operation.tenant);
      await destroy(context, found);
      return found.map(({ object }) => object);
    }),
  );
  if (left.length > 0) throw waitingFor(await explainBlockers(context.kube, left));
}

/** Doesn't wait: a PersistentVolume, say, can go only after the claim in its namespace. */
export function deleteClusterObjects(context: StepContext): Promise<void> {
  return context.racing(async () => {
    const result = await findClusterObjects(context.kube, context.operation.tenant);
    await destroy(context, result.found);
    skipForbidden(context, result);
  });
}

/** Deleted means gone. The wait may last days, and takes the form of retries, which add nothing to history. */
async function awaitDeletion(context: StepContext): Promise<void> {
  context.forget();
  const { doomed, claimsHome } = await context.snapshot();
  let namespaces = claimsHome ? [...doomed, claimsHome] : doomed;
  // One that a late create made since.
  await context.converge(NAMESPACE_DELETION);
  await context.settle(async () => {
    const live = await inParallel(namespaces, async ({ metadata }) => {
      const namespace = await context.kube.get<Namespace>('Namespace', metadata.name);
      return namespace && namespace.metadata.uid === metadata.uid ? [namespace] : [];
    });
    return (namespaces = live.flat());
  });

  const others = await context.racing(async () => {
    const result = await findClusterObjects(context.kube, context.operation.tenant);
    await destroy(context, result.found);
    return result;
  });
  const left = [...namespaces, ...others.found.map(({ object }) => object)];
  const blockers = [
    ...unreachableGroups(others),
    ...(left.length > 0 ? await explainBlockers(context.kube, left) : []),
  ];
  if (blockers.length > 0) throw waitingFor(blockers);
  context.forget();
}

/** What is retained loses the tenant's label, or deleting a later tenant of the same name would destroy it. */
export function releaseClusterObjects(context: StepContext): Promise<void> {
  const { tenant } = context.operation;
  return context.racing(async () => {
    const result = await findClusterObjects(context.kube, tenant);
    const releaseOf = ({ object }: ClusterObject): Change =>
      changeOf({ action: 'configured', object, detail: RELEASED });
    await context.recorder.announce(result.found.map(releaseOf));
    context.forget();
    await context.tenant();
    const labels = { [Label.tenant]: null, [Label.releasedFrom]: tenant };
    await inParallel(result.found, (one) =>
      context.recorder.record(releaseOf(one), () => context.kube.patchMetadata(one.object, { labels }, one.resource)),
    );
    skipForbidden(context, result);
    if (result.unreachable.length > 0) throw waitingFor(unreachableGroups(result));
  });
}

export const deletionSteps = defineSteps({
  prune: {
    summary: 'Removes what has left the spec, releases dropped namespaces, and destroys purged ones.',
    planners: [
      planLimitPruning,
      planQuotaPruning,
      planNetworkPolicyPruning,
      planResourcePruning,
      planRelease,
      planInventoryPruning,
      planClaimAnswers,
      planClaimRelease,
      planClaimsHomeDeletion,
      planSavedBindingDeletion,
      planNamespaceDeletion,
      planClaimExpiry,
    ],
    run: prune,
    onlyWrites: ({ leaving, doomed, unread }) => leaving.length + doomed.length + unread.size === 0,
  },
  checkDeletion: {
    summary: 'Holds a protected tenant, and notes whether its deletion can still be undone.',
    run: checkDeletion,
  },
  holdData: {
    summary: 'Says how long the data is to be held, or makes the deletion final.',
    run: holdData,
  },
  deleteDefinitions: {
    summary: "Deletes the CRDs that have the tenant's label, and waits for them to go.",
    run: onDeletion(deleteDefinitions, 'Delete'),
  },
  deleteClusterObjects: {
    summary: "Deletes the other cluster-scoped objects that have the tenant's label.",
    run: onDeletion(deleteClusterObjects, 'Delete'),
  },
  deleteNamespaces: {
    summary: "Deletes the tenant's namespaces.",
    planners: NAMESPACE_DELETION,
    run: onDeletion(deleteNamespaces, 'Delete'),
  },
  awaitDeletion: {
    summary: 'Waits until all that was deleted is gone.',
    mode: 'regular',
    run: onDeletion(awaitDeletion, 'Delete'),
  },
  releaseClusterObjects: {
    summary: "Takes the tenant's label off the cluster-scoped objects that are retained.",
    run: onDeletion(releaseClusterObjects, 'Retain'),
  },
  releaseNamespaces: {
    summary: 'Releases the namespaces that are retained, with their contents and isolation.',
    planners: [planQuotaRetention, planResourcePruning, planRelease, planClaimRelease, planClaimsHomeDeletion],
    run: onDeletion(releaseNamespaces, 'Retain'),
  },
  awaitClusters: {
    summary: 'Waits until the tenant is gone from every member cluster.',
    mode: 'regular',
    run: onDeletion(awaitClusters),
  },
  deleteRecords: {
    summary: "Deletes the members' role, the saved bindings and the inventory.",
    planners: [planMemberRoleDeletion, planSavedBindingDeletion, planInventoryDeletion],
    run: onDeletion((context) => context.converge()),
  },
  releaseFinalizer: {
    summary: 'Takes our finalizer off the Tenant.',
    run: releaseFinalizer,
  },
  recreateTenant: {
    summary: 'Makes a restored Tenant again, from the copy in its inventory.',
    run: recreateTenant,
  },
});
