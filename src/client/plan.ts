import { isDeepStrictEqual } from 'node:util';
import { type PlannedChanges, collect } from '../activities/planners.js';
import { planStep, READS } from '../activities/tenant-steps.js';
import { coverageNotes } from '../features/approvals/coverage.js';
import { policiesOf } from '../features/approvals/state.js';
import { fieldChanges, type FieldChange } from '../features/classes/fields.js';
import { classProblems } from '../features/classes/planned.js';
import { classOf, specOf } from '../features/classes/state.js';
import { SCHEDULE_FIELDS } from '../features/control-plane/maintenance/state.js';
import { TIER_IS_FIXED, isHosted, ownCluster } from '../features/control-plane/state.js';
import { findClusterObjects } from '../features/deletion/cluster-objects.js';
import { checkNotDeleting, checkNotProtected } from '../features/deletion/state.js';
import { expiryWarnings } from '../features/expiry/state.js';
import { planHooks } from '../features/hooks/client.js';
import { readHooks } from '../features/hooks/due.js';
import type { Transition } from '../features/namespaces/handovers.js';
import { RELEASED } from '../features/namespaces/plan.js';
import { amountNotes } from '../features/quota/client.js';
import { toSeconds } from '../platform/duration.js';
import { InputError, messageOf, type Problem } from '../platform/errors.js';
import { tolerate } from '../platform/kube/errors.js';
import type { Kube } from '../platform/kube/kube.js';
import { inParallel } from '../platform/parallel.js';
import { remove } from '../tenant/compare.js';
import { type ResolvedSpec, resolveSpec } from '../tenant/defaults.js';
import { readClusters } from '../tenant/intent.js';
import { releasedNamespaces } from '../tenant/inventory/plan.js';
import { LOCAL_CLUSTER, tenantOfCluster } from '../tenant/names.js';
import { withClusterStatus } from '../tenant/on-cluster.js';
import { memberClustersOf, tenantOn } from '../tenant/per-cluster.js';
import { readSnapshot } from '../tenant/read-snapshot.js';
import { isPaused } from '../tenant/request.js';
import type { Tenant, TenantManifest } from '../tenant/schema.js';
import { isSlowToRead } from '../tenant/size.js';
import type { Write } from '../tenant/snapshot.js';
import { type ClustersAndRoles, placementOf } from '../tenant/target-cluster.js';
import { DESTROY, RETAIN, REVOKE } from '../workflows/finalize.js';
import { type Manifest, problemAt } from './manifests/index.js';
import { type WriteOptions, mergeManifest, removalNotes } from './merge.js';
import { type Outline, planOnCluster } from './plan-on-cluster.js';
import type { PlannedState } from './planned-state.js';
import type { Session } from './session.js';

export interface Plan {
  kind: string;
  name: string;
  /** What happens to the Tenant or Cluster object itself. */
  action: 'created' | 'configured' | 'unchanged' | 'deleted';
  steps: PlannedChanges[];
  /** What keeps the manifest from being applied. */
  problems: Problem[];
  notes: string[];
  /** For an object that exists: the values of its spec that change. A tenant's include those from its class. */
  fields?: FieldChange[];
  /** For a class: its tenants that change, grouped by like change. The steps are those of each group's first. */
  groups?: { tenants: string[]; fields: FieldChange[]; steps: PlannedChanges[]; notes: string[] }[];
}

/** These fields change no object today, so no step would show them. */
function deletionNotes(live: Tenant | undefined, spec: ResolvedSpec): string[] {
  const before = live ? resolveSpec(live) : spec;
  return [
    ...(before.retain === spec.retain
      ? []
      : [`Deleting it will now ${spec.retain ? 'keep' : 'destroy'} its namespaces`]),
    ...(before.gracePeriod === spec.gracePeriod
      ? []
      : [`After a deletion, its data will now stay for ${spec.gracePeriod}`]),
    ...(before.protected === spec.protected
      ? []
      : [`It will ${spec.protected ? 'now' : 'no longer'} be protected from deletion`]),
  ];
}

function classNotes(live: Tenant | undefined, next: Tenant): string[] {
  const [before, after] = [live && classOf(live), classOf(next)];
  if (before?.name === after?.name) return [];
  return [
    after ? `It gets revision ${after.revision} of the class "${after.name}"` : `It leaves the class "${before?.name}"`,
  ];
}

function scheduleNotes(live: Tenant | undefined, next: Tenant): string[] {
  const spec = specOf(next);
  return SCHEDULE_FIELDS.filter(
    (field) => live && !isDeepStrictEqual(specOf(live).controlPlane?.[field], spec?.controlPlane?.[field]),
  ).map(
    (field) =>
      `Its ${field} settings will ${spec?.controlPlane?.[field] ? `be ${JSON.stringify(spec.controlPlane[field])}` : 'be removed'}`,
  );
}

/** Plans on each cluster side by side. A member cluster that can't be read is only noted: the request can be made all the same. */
async function onEach(
  session: Session,
  tenant: Tenant,
  clusters: string[],
  settings: ClustersAndRoles,
  plan: (kube: Kube) => Promise<Outline>,
): Promise<Outline> {
  const outlines = await inParallel([...new Set([LOCAL_CLUSTER, ...clusters])], async (cluster): Promise<Outline> => {
    if (cluster === LOCAL_CLUSTER) return plan(session.reader);
    const unknown = (why: string): Outline => ({
      steps: [],
      problems: [],
      notes: [`What happens on ${cluster} isn't shown: ${why.replace(/\.$/, '')}`],
    });
    if (settings.clusters.some(({ metadata, status }) => metadata.name === cluster && status?.reachable === false))
      return unknown("it doesn't answer");
    if (settings.clusters.some(({ metadata }) => metadata.name === cluster && !metadata.uid))
      return unknown('it is new, and has yet to be prepared');
    if (tenantOfCluster(cluster) && !ownCluster(tenant)?.status?.id) return unknown("its control plane isn't running");
    try {
      const { steps, problems, notes, warnings } = await plan(await session.readerOf(cluster));
      return {
        steps: steps.map((step) => ({ ...step, cluster })),
        problems: problems.map((problem) => ({ ...problem, message: `on ${cluster}, ${problem.message}` })),
        notes: notes.map((note) => `${note} (on ${cluster})`),
        warnings: warnings?.map((warning) => `${warning} (on ${cluster})`),
      };
    } catch (error) {
      return unknown(messageOf(error));
    }
  });
  return {
    steps: outlines.flatMap(({ steps }) => steps),
    problems: outlines.flatMap(({ problems }) => problems),
    notes: outlines.flatMap(({ notes }) => notes),
    warnings: outlines.flatMap(({ warnings = [] }) => warnings),
  };
}

/**
 * Whether a change can be checked without reading the tenant's namespaces, where that is slow. It must bring no new
 * namespace, cluster, resource or network policy: those can clash with what others have there.
 */
function needsNoContents(live: Tenant, next: Tenant): boolean {
  const [before, after] = [resolveSpec(live), resolveSpec(next)];
  const held = new Set(before.namespaces.map(({ name }) => name));
  return (
    isSlowToRead(live) &&
    after.namespaces.every(({ name }) => held.has(name)) &&
    isDeepStrictEqual(before.policies, after.policies) &&
    isDeepStrictEqual(before.resources, after.resources) &&
    isDeepStrictEqual(specOf(live).placement, specOf(next).placement)
  );
}

/** `toApply` says that the steps won't be shown, so that a revocation needn't wait for them. */
export async function planTenant(
  session: Session,
  manifest: Manifest<TenantManifest>,
  plannedState: PlannedState,
  { precondition, whole, toApply = false }: WriteOptions<Tenant> & { toApply?: boolean } = {},
): Promise<{ plan: Plan; warnings: string[] }> {
  const { live, next: object, awaits } = plannedState.tenants.get(manifest.object.metadata.name) as Transition;
  precondition?.(live);
  checkNotDeleting(live);
  const { action, specChanged } = mergeManifest<Tenant>(live, manifest.object, whole);
  const head = {
    kind: 'Tenant',
    name: object.metadata.name,
    action,
    fields: live && fieldChanges(specOf(live), specOf(object)),
  };
  const waits = awaits ? [`It waits for ${awaits}, and its spec isn't applied until then`] : [];
  const problems = awaits ? [] : await classProblems(manifest, live, object);
  if (awaits || problems.length > 0) return { plan: { ...head, steps: [], problems, notes: waits }, warnings: waits };
  const outside = toApply && specChanged && live !== undefined && needsNoContents(live, object);
  const spec = resolveSpec(object);
  if (live && !specOf(live).controlPlane !== !specOf(object).controlPlane)
    throw new InputError([problemAt(manifest, ['spec', 'controlPlane'], TIER_IS_FIXED)]);
  const placed = placementOf(object, plannedState.clusters).placed.map(({ metadata }) => metadata.name);
  const holding = memberClustersOf(object).filter((cluster) => !tenantOn(object, cluster)?.status?.released);
  const { warnings: found = [], ...outline } = await onEach(
    session,
    object,
    [...placed, ...holding],
    plannedState,
    (kube) => planOnCluster(session, kube, manifest, object, plannedState, outside),
  );
  const calls = await planHooks(session.reader, object, plannedState.hooks);
  const warnings = [...found, ...amountNotes(specOf(object)), ...expiryWarnings(object)];
  const notes = [
    ...(outside ? ["Its steps aren't shown, since it is large; a plan shows them"] : []),
    ...classNotes(live, object),
    ...outline.notes,
    ...calls.notes,
    ...coverageNotes(live, object, plannedState.policies),
    ...warnings,
    ...removalNotes(live, object),
    ...deletionNotes(live, spec),
    ...scheduleNotes(live, object),
    ...(spec.suspended && !manifest.object.spec?.suspended ? ['It stays suspended until it is resumed'] : []),
    ...(isPaused(object) ? ['It is paused, so only a change of its spec or unpausing it carries this out'] : []),
  ];
  return { plan: { ...head, ...outline, steps: [...outline.steps, ...calls.steps], notes }, warnings };
}

async function planDeletionOnCluster(kube: Kube, stored: Tenant): Promise<Outline> {
  const tenant = tenantOn(stored, kube.cluster) ?? withClusterStatus(stored, LOCAL_CLUSTER, stored.status);
  const { name } = tenant.metadata;
  const deleting = { ...tenant, metadata: { ...tenant.metadata, deletionTimestamp: new Date().toISOString() } };
  const [snapshot, { found, unreachable, forbidden }] = await Promise.all([
    readSnapshot(kube, deleting, undefined, READS),
    findClusterObjects(kube, name),
  ]);
  const hosting = isHosted(tenant)
    ? await (await import('../features/control-plane/plan.js')).planHostingDeletion(kube, snapshot)
    : undefined;
  const doomed = snapshot.doomed.map(({ metadata }) => metadata.name);
  const notes = [
    ...releasedNamespaces(snapshot)
      .filter((namespace) => !doomed.includes(namespace))
      .map((namespace) => `Namespace/${namespace} was released earlier, and stays`),
    ...forbidden.map((resource) => `You may not list ${resource}, so none of those is shown`),
    ...unreachable.map((group) => `The API group ${group} doesn't answer; deletion will wait for it`),
  ];
  const objects = found.map(({ object }) => object);
  const isDefinition = ({ kind }: { kind: string }): boolean => kind === 'CustomResourceDefinition';
  const discovered = {
    deleteDefinitions: remove(objects.filter(isDefinition)),
    deleteClusterObjects: remove(objects.filter((object) => !isDefinition(object))),
    releaseClusterObjects: objects.map((object): Write => ({ action: 'configured', object, detail: RELEASED })),
  };
  const steps: PlannedChanges[] = [];
  for (const step of [...REVOKE, ...(snapshot.spec.retain ? RETAIN : DESTROY), 'deleteRecords' as const])
    steps.push(
      step in discovered ? collect(step, discovered[step as keyof typeof discovered]) : await planStep(snapshot, step),
    );
  return {
    steps: steps.toSpliced(REVOKE.length, 0, ...(hosting?.steps ?? [])),
    problems: [],
    notes: [...(hosting?.notes ?? []), ...notes],
  };
}

export async function planDeletion(session: Session, tenant: Tenant, now = false): Promise<Plan> {
  checkNotProtected(tenant);
  const memberClusters = memberClustersOf(tenant).filter((cluster) => !tenantOfCluster(cluster));
  const settings = { clusters: memberClusters.length > 0 ? await readClusters(session.reader) : [], roles: [] };
  const { steps, problems, notes } = await onEach(session, tenant, memberClusters, settings, (kube) =>
    planDeletionOnCluster(kube, tenant),
  );
  const { gracePeriod } = resolveSpec(tenant);
  if (toSeconds(gracePeriod) > 0 && !now)
    notes.unshift(
      `Access ends at once. The rest follows ${gracePeriod} after the deletion; until then it can be restored`,
    );
  const policies = policiesOf(tenant, 'delete').map(({ name }) => name);
  if (policies.length > 0)
    notes.unshift(`Access ends at once. The rest waits for an approver of ${policies.join(' and of ')}`);
  const deleted = { ...tenant, metadata: { ...tenant.metadata, deletionTimestamp: new Date().toISOString() } };
  const calls = await planHooks(session.reader, deleted, (await readHooks(session.reader).catch(tolerate(403))) ?? []);
  const last = steps.findIndex(({ step, cluster }) => step === 'deleteRecords' && !cluster);
  return {
    kind: 'Tenant',
    name: tenant.metadata.name,
    action: 'deleted',
    steps: steps.toSpliced(last, 0, ...calls.steps),
    problems,
    notes: [...notes, ...calls.notes],
  };
}
