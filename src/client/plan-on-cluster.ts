import type { PlannedChanges } from '../activities/planners.js';
import { NAMESPACED, planStep, READS, READS_OUTSIDE } from '../activities/tenant-steps.js';
import { isHosted } from '../features/control-plane/state.js';
import { adoptionWarnings, first, foundIn } from '../features/namespaces/adoption.js';
import { takeOverState, type Handover } from '../features/namespaces/handovers.js';
import { unknownInQuota, webhookWarnings } from '../features/quota/client.js';
import { quotaWarnings } from '../features/quota/plan.js';
import { readSources } from '../features/resources/sources.js';
import type { Problem } from '../platform/errors.js';
import type { Kube } from '../platform/kube/kube.js';
import { Annotation } from '../tenant/names.js';
import { withClusterStatus } from '../tenant/on-cluster.js';
import { nameOnCluster, tenantOn } from '../tenant/per-cluster.js';
import { readSnapshot } from '../tenant/read-snapshot.js';
import type { Tenant, TenantManifest } from '../tenant/schema.js';
import type { Snapshot } from '../tenant/snapshot.js';
import { statusMessage } from '../tenant/status/reason.js';
import { conflictsOf } from '../tenant/status/report.js';
import { targetOf } from '../tenant/target-cluster.js';
import { convergeSteps } from '../workflows/create-or-update.js';
import { MOST_PROBLEMS, type Manifest, problemAt } from './manifests/index.js';
import type { PlannedState } from './planned-state.js';
import type { Session } from './session.js';

/** A plan for one cluster, or for all. */
export interface Outline {
  steps: PlannedChanges[];
  problems: Problem[];
  notes: string[];
  /** Notes that `apply` prints too, since nothing in its steps or in the status would tell of them. */
  warnings?: string[];
}

async function readOnCluster(kube: Kube, stored: Tenant, plannedState: PlannedState, reads = READS): Promise<Snapshot> {
  const tenant = tenantOn(stored, kube.cluster) ?? withClusterStatus(stored, kube.cluster, undefined);
  const sources = await readSources(kube, [tenant], { contents: false });
  return readSnapshot(kube, tenant, targetOf(tenant, { ...plannedState, sources }), reads);
}

async function rehearseAll(
  snapshot: Snapshot,
  list = convergeSteps({
    resources: Boolean(snapshot.spec.resources?.length ?? snapshot.cluster?.resources.entries.length),
  }),
): Promise<PlannedChanges[]> {
  const steps: PlannedChanges[] = [];
  for (const step of list) steps.push(await planStep(snapshot, step));
  return steps;
}

/** Plays the releases of the other tenants of the input first. Gives the handovers that happen on this cluster. */
async function afterHandovers(kube: Kube, snapshot: Snapshot, plannedState: PlannedState): Promise<Handover[]> {
  const played: Handover[] = [];
  for (const handover of plannedState.handovers.filter(({ to }) => to === snapshot.name)) {
    const { namespace, from } = handover;
    const giver = plannedState.tenants.get(from)?.next;
    const owner = snapshot.get('Namespace', namespace)?.metadata.annotations?.[Annotation.owner];
    if (!giver || owner !== from || snapshot.presence === 'absent') continue;
    const key = nameOnCluster(from, kube.cluster);
    const rehearsed =
      plannedState.givers.get(key) ??
      readOnCluster(kube, giver, plannedState).then(async (released) => {
        await rehearseAll(released);
        return released;
      });
    plannedState.givers.set(key, rehearsed);
    takeOverState(snapshot, await rehearsed, namespace, NAMESPACED);
    played.push(handover);
  }
  return played;
}

/** A conflict that the tenant has already must not keep a revocation from being applied. The status has room for only the first few. */
async function standingAmong(
  kube: Kube,
  snapshot: Snapshot,
  plannedState: PlannedState,
  messages: string[],
): Promise<Set<string>> {
  const { live } = plannedState.tenants.get(snapshot.name) ?? {};
  const reported = messages.filter((message) => statusMessage(snapshot.tenant).includes(message));
  if (!live || reported.length === 0 || reported.length === messages.length) return new Set(reported);
  const stored = await readOnCluster(kube, live, plannedState);
  await rehearseAll(stored);
  return new Set([...reported, ...conflictsOf(stored).map(({ message }) => message)]);
}

/**
 * What applying a manifest does on the cluster behind `kube`. `stored` is the Tenant as it will be stored. With
 * `outside`, nothing in its namespaces is read, and no steps are given.
 */
export async function planOnCluster(
  session: Session,
  kube: Kube,
  manifest: Manifest<TenantManifest>,
  stored: Tenant,
  plannedState: PlannedState,
  outside = false,
): Promise<Outline> {
  const snapshot = await readOnCluster(kube, stored, plannedState, outside ? READS_OUTSIDE : READS);
  const handovers = await afterHandovers(kube, snapshot, plannedState);
  const found = foundIn(
    snapshot,
    handovers.map(({ namespace }) => namespace),
  );
  const steps = await rehearseAll(snapshot, outside ? ['recordInventory', 'ensureNamespaces'] : undefined);
  const hosting = isHosted(snapshot.tenant)
    ? await (await import('../features/control-plane/plan.js')).planHosting(kube, snapshot, plannedState.stores)
    : undefined;
  const conflicts = [...conflictsOf(snapshot), ...(hosting?.conflicts ?? [])];
  const messages = conflicts.map(({ message }) => message);
  const [standing, ...warnings] = await Promise.all([
    standingAmong(kube, snapshot, plannedState, messages),
    adoptionWarnings(session, kube, snapshot, found),
    webhookWarnings(kube, snapshot),
    unknownInQuota(kube, snapshot),
  ]);
  const { faults = [], unplaced = [] } = snapshot.cluster ?? {};
  const remaining = messages.filter((message) => standing.has(message));
  return {
    steps: outside ? [] : [...steps, ...(hosting?.steps ?? [])],
    problems: conflicts
      .filter(({ message }) => !standing.has(message))
      .slice(0, MOST_PROBLEMS)
      .map(({ path, message }) => problemAt(manifest, path, message)),
    notes: [
      ...first(remaining, MOST_PROBLEMS, (count) => `${count} more conflicts`).map((why) => `It stays Failed: ${why}`),
      ...[...faults, ...unplaced.map(({ message }) => message)].map((fault) => `It won't be Ready yet: ${fault}`),
      ...handovers.map(({ namespace, from }) => `It gets ${namespace} once the tenant "${from}" has released it`),
      ...quotaWarnings(snapshot),
      ...(hosting?.notes ?? []),
    ],
    warnings: warnings.flat(),
  };
}
