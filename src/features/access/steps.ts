import { setTimeout as delay } from 'node:timers/promises';
import type { StepContext } from '../../activities/context.js';
import { defineSteps, fromSpec } from '../../activities/define-step.js';
import { identify } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import type { Binding } from '../../platform/rbac/index.js';
import { waitingFor } from '../../platform/temporal/failures.js';
import { isManaged } from '../../tenant/metadata.js';
import {
  Annotation,
  bindingName,
  CLAIMANT_ROLE,
  customRoleName,
  memberRoleName,
  Reserved,
  ROLES,
  tenantOfCluster,
} from '../../tenant/names.js';
import type { Planner, Snapshot } from '../../tenant/snapshot.js';
import { customRolesOf } from '../../tenant/target-cluster.js';
import { planCredentialRemoval } from '../credentials/plan.js';
import { isFinal } from '../deletion/state.js';
import { planResourceRevocation } from '../resources/plan.js';
import { planBindings, planMemberRole, planReopening } from './plan.js';
import {
  membersBindings,
  planAccessEnd,
  planEmptiedBindings,
  planEndedGrants,
  planHolderBindingRemoval,
  planMemberBindingRemoval,
  planRevocation,
} from './revocation.js';
import { planRestoredBindings, planRestoredCopyDeletion, planSavingBindings } from './saved-bindings.js';
import { endings, isMadeBy, planHolderEnd } from './temporary.js';

/** For every API server to see a namespace's new label, and to store what it admitted just before. */
const ADMISSION_LAG_MS = 500;
/** One reading holds a few megabytes of members' bindings. */
const MOST_READINGS = 100;
const MOST_AT_ONCE = 50;

/** All of `revokeAccess` but the label that refuses members' writes. */
const REMOVAL: Planner[] = [
  planRevocation,
  planHolderBindingRemoval,
  planSavingBindings,
  planMemberBindingRemoval,
  planEmptiedBindings,
  planCredentialRemoval,
  planResourceRevocation,
];

/**
 * Removes members' bindings where all access ends, until a fresh reading finds none. One that comes back after that is
 * the work of a controller with rights in every namespace, as OpenShift's defaults are, and is left to it.
 */
export async function confirmAccessEnded(context: StepContext): Promise<void> {
  if ((await context.snapshot()).closed.length === 0) return;
  const removed = new Set<string>();
  for (let readings = 1; ; readings += 1) {
    context.forget();
    const found = membersBindings(await context.snapshot()).map(identify);
    const left = found.filter((binding) => !removed.has(binding));
    if (left.length === 0) return;
    if (readings > MOST_READINGS) throw waitingFor(left.map((binding) => `${binding} to be removed`));
    await context.converge(REMOVAL);
    for (const binding of left) removed.add(binding);
  }
}

/**
 * Once admission refuses those whose time is up, their bindings are looked for among all of a namespace's, however
 * many those are. The last pause is for the authorizer, since the next step lifts the refusal.
 */
async function endTemporaryAccess(context: StepContext, revocation: Planner): Promise<void> {
  const { kube } = context;
  const pause = (): Promise<void> => delay(ADMISSION_LAG_MS, undefined, { signal: kube.settings.signal });
  if (endings(await context.snapshot()).length === 0) return;
  await context.converge([revocation, planHolderBindingRemoval, planHolderEnd]);
  await pause();
  for (let found = Infinity; found >= MOST_AT_ONCE;) {
    found = 0;
    const snapshot = await context.snapshot();
    await inParallel(endings(snapshot), ({ live, ended }) =>
      kube.forEach<Binding>('RoleBinding', { namespace: live.metadata.name, limit: MOST_AT_ONCE }, (binding) => {
        if (!isManaged(binding) && isMadeBy(binding, ended) && found++ < MOST_AT_ONCE) snapshot.put(binding);
      }),
    );
    await context.converge([planHolderBindingRemoval]);
  }
  await pause();
}

/** The part of `revokeAccess` that can't wait for a tenant's class. */
export async function endGrants(context: StepContext): Promise<void> {
  await endTemporaryAccess(context, planEndedGrants);
  await context.converge([planEndedGrants]);
}

async function revokeAccess(context: StepContext): Promise<void> {
  const snapshot = await context.snapshot();
  // Then the namespaces' deletion follows, which ends all writes.
  const destroying = snapshot.deleting && isFinal(snapshot.tenant) && !snapshot.spec.retain;
  const closing = !destroying && planAccessEnd(snapshot).length > 0;
  // Somebody's webhook may refuse the label. That is reported, and retried, only once the bindings are gone.
  const [labelling] = await Promise.allSettled([context.apply([planAccessEnd])]);
  await endTemporaryAccess(context, planRevocation);
  await context.converge(REMOVAL);
  if (closing) await delay(ADMISSION_LAG_MS, undefined, { signal: context.kube.settings.signal });
  await confirmAccessEnded(context);
  if (closing && labelling.status === 'rejected') throw labelling.reason;
}

/** A TenantRole's own workflow brings it here. Until then its name could stand for an earlier role, or for none. */
async function ensureAccess(context: StepContext): Promise<void> {
  const roles = Object.entries((await context.snapshot()).cluster?.roles ?? {});
  const missing = await context.settle(async () => {
    const live = await inParallel(roles, ([name]) => context.kube.get('ClusterRole', customRoleName(name)));
    return roles.filter(([, uid], index) => live[index]?.metadata.annotations?.[Annotation.roleUid] !== uid);
  });
  if (missing.length > 0) throw waitingFor(missing.map(([name]) => `the TenantRole "${name}" to reach this cluster`));
  await fromSpec(context.converge());
}

const bindingNames = ({ tenant }: Snapshot): string[] => [
  ...[...ROLES, ...customRolesOf(tenant)].map(bindingName),
  Reserved.credentialBinding,
  Reserved.readerBinding,
  CLAIMANT_ROLE,
];

/** In the tenant's own cluster its credential is bound cluster-wide. */
const clusterBindingNames = ({ name }: Snapshot, cluster: string): string[] => [
  memberRoleName(name),
  ...(tenantOfCluster(cluster) ? [Reserved.credentialBinding] : []),
];

export const accessSteps = defineSteps({
  revokeAccess: {
    summary: 'Takes away the access and credentials that the spec no longer gives.',
    planners: [planAccessEnd, planHolderEnd, ...REMOVAL],
    run: revokeAccess,
    onlyWrites: (snapshot) => snapshot.closed.length + endings(snapshot).length === 0,
  },
  ensureAccess: {
    summary: "Binds members and the tenant's credential to their roles, and puts saved bindings back.",
    planners: [planMemberRole, planBindings, planRestoredBindings, planRestoredCopyDeletion, planReopening],
    reads: [
      { kind: 'RoleBinding', scope: 'namespaces', names: bindingNames },
      { kind: 'ClusterRole', scope: 'cluster', names: ({ name }) => [memberRoleName(name)] },
      { kind: 'ClusterRoleBinding', scope: 'cluster', names: clusterBindingNames },
    ],
    run: ensureAccess,
    onlyWrites: ({ tenant }) => customRolesOf(tenant).length === 0,
  },
});
