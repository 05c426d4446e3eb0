import { writesAnything } from '../activities/planners.js';
import { awaitedClass, specOf } from '../features/classes/state.js';
import { cycleProblems } from '../features/hooks/client.js';
import type { Handover } from '../features/namespaces/handovers.js';
import { claimantOf, writeClaim } from '../features/self-service/client.js';
import { configKindOf } from '../kinds/index.js';
import { ConflictError, InputError, type Problem } from '../platform/errors.js';
import { ApiError, tolerate } from '../platform/kube/errors.js';
import type { SpecObject } from '../platform/kube/objects.js';
import { inParallel } from '../platform/parallel.js';
import { restartOnRace } from '../platform/rbac/index.js';
import { LOCAL_CLUSTER } from '../tenant/names.js';
import { onManagementCluster } from '../tenant/per-cluster.js';
import { isPaused, requestAnnotations } from '../tenant/request.js';
import type { Tenant, TenantManifest } from '../tenant/schema.js';
import { isSettled } from '../tenant/settled.js';
import { placementOf, targetOf } from '../tenant/target-cluster.js';
import { freshId } from '../tenant/verb.js';
import { clashes, isClaim, isConfig, isTenant, MOST_PROBLEMS, problemAt, type Manifest } from './manifests/index.js';
import { newlyBroken } from './manifests/ratcheting.js';
import { mergeManifest, type Merged, type WriteOptions } from './merge.js';
import type { Plan } from './plan.js';
import { readPlannedState, type PlannedState } from './planned-state.js';
import { writeTenant, type Submission } from './requests.js';
import type { Session } from './session.js';

const noSelfService = (manifest: Manifest, tenant: string): Problem[] => [
  problemAt(
    manifest,
    ['metadata', 'namespace'],
    `there is no tenant "${tenant}" with spec.selfService on this cluster`,
  ),
];

/** Sends a manifest's write as a dry run, since some rules need the stored object or the caller's rights. A 403 is thrown. */
async function dryRunWrite(
  session: Session,
  manifest: Manifest,
  plannedState: PlannedState,
  options?: { whole?: boolean },
): Promise<Problem[]> {
  const caller = { kube: session.kube.with({ dryRun: true }), user: await session.user() };
  try {
    if (isTenant(manifest)) {
      await writeTenant(
        caller,
        manifest.object,
        plannedState.tenants.get(manifest.object.metadata.name)?.live,
        options,
      );
    } else if (isClaim(manifest)) {
      // The tenant's own manifest may be what makes room for the claim, or the namespace that holds it.
      const tenant = plannedState.tenants.get(claimantOf(manifest.object))?.next;
      if (tenant)
        return specOf(tenant).selfService || awaitedClass(tenant) ? [] : noSelfService(manifest, tenant.metadata.name);
      await writeClaim(caller, manifest.object);
    } else {
      const merged = plannedState.config.find((one) => one.manifest === manifest);
      if (merged?.action === 'created') await caller.kube.create(merged.object);
      if (merged?.action === 'configured') await caller.kube.replace(merged.object);
    }
    return [];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404 && isClaim(manifest)) return noSelfService(manifest, claimantOf(manifest.object));
    if (error.status === 422) return [problemAt(manifest, [], error.message)];
    // A lost race says nothing of the manifest, and the real write starts again after one.
    if (error.status === 409) return [];
    throw error;
  }
}

/** Planning loads every step, which a command that only reads has no use for. */
const planTenant: typeof import('./plan.js').planTenant = async (...input) =>
  (await import('./plan.js')).planTenant(...input);

/** A tenant's manifest that has passed every check that can be made without a write. */
export interface Prepared {
  manifest: Manifest<TenantManifest>;
  live: Tenant | undefined;
  /** Absent for a caller who may write Tenants but not read what they own. */
  plan?: Plan;
  /** The plan's notes of which neither the steps nor the status will tell. */
  warnings?: string[];
  /** Namespaces that it gets from other tenants of the input. Submit those tenants before you wait for this one. */
  handovers?: Handover[];
  /** What it was planned with, and so is submitted with. */
  options?: SubmitOptions;
}

/** Which clusters a selector picks, and which hold a mirror, can be told only from the Clusters. */
function clashesOn(plannedState: PlannedState, manifests: Manifest[]): Problem[] {
  const tenantOf = ({ metadata }: TenantManifest): Tenant => plannedState.tenants.get(metadata.name)?.next as Tenant;
  return clashes(manifests, tenantOf, (tenant) => {
    const placed = placementOf(tenant, plannedState.clusters).placed.map((cluster) => cluster.metadata.name);
    return targetOf(onManagementCluster(tenant), plannedState)?.presence === 'mirror'
      ? [...placed, LOCAL_CLUSTER]
      : placed;
  });
}

function checkRatcheting({ tenants }: PlannedState, manifests: Manifest[]): void {
  const problems = manifests.flatMap((one) => newlyBroken(one, tenants.get(one.object.metadata.name)?.live));
  if (problems.length > 0) throw new InputError(problems.slice(0, MOST_PROBLEMS));
}

export async function planAll(session: Session, manifests: Manifest[], options?: SubmitOptions): Promise<Plan[]> {
  const plannedState = await readPlannedState(session, manifests, options?.whole);
  checkRatcheting(plannedState, manifests);
  const clashing = [...clashesOn(plannedState, manifests), ...cycleProblems(manifests, plannedState.hooks)];
  if (clashing.length > 0) throw new InputError(clashing);
  const outline = async (manifest: Manifest): Promise<Plan> => {
    if (isTenant(manifest)) return (await planTenant(session, manifest, plannedState, options)).plan;
    const { kind, metadata } = manifest.object;
    const merged = isClaim(manifest)
      ? mergeManifest(await session.kube.get(kind, metadata.name, manifest.object.metadata.namespace), manifest.object)
      : (plannedState.config.find((one) => one.manifest === manifest) as Merged<SpecObject>);
    if (kind === 'TenantClass')
      return (await import('../features/classes/plan.js')).planClass(session, merged, plannedState);
    const { action } = merged;
    const notes = action === 'unchanged' ? [] : [configKindOf(kind)?.effect ?? []].flat();
    return { kind, name: metadata.name, action, steps: [], problems: [], notes };
  };
  const ordered = [isConfig, isTenant, isClaim].flatMap((test) => manifests.filter(test));
  return inParallel(ordered, async (manifest) => {
    const plan = await outline(manifest);
    try {
      plan.problems.push(...(await dryRunWrite(session, manifest, plannedState, options)));
    } catch (error) {
      // Somebody may plan what only somebody else may apply.
      if (!(error instanceof ApiError) || error.status !== 403) throw error;
      plan.notes.push(`Kubernetes would refuse this from you: ${error.message}`);
    }
    return plan;
  });
}

/** What the API server finds invalid is bad input too. */
function asInput(manifest: Manifest): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    throw new InputError([problemAt(manifest, [], error.message)]);
  };
}

/** Checks every manifest against the cluster, so that a bad one is refused before any is written. */
export async function prepareAll(
  session: Session,
  manifests: Manifest[],
  options?: SubmitOptions,
): Promise<Prepared[]> {
  const [plannedState] = await Promise.all([readPlannedState(session, manifests, options?.whole), session.user()]);
  checkRatcheting(plannedState, manifests);
  const prepared = await inParallel(manifests.filter(isTenant), async (manifest): Promise<Prepared> => {
    const { name } = manifest.object.metadata;
    const planned = await planTenant(session, manifest, plannedState, { ...options, toApply: true }).catch(
      tolerate(403),
    );
    const handovers = plannedState.handovers.filter(({ to }) => to === name);
    return { manifest, live: plannedState.tenants.get(name)?.live, ...planned, handovers, options };
  });
  // A lone tenant's own write is all the trial that it needs.
  const tried = manifests.length > 1 || prepared.length === 0 ? manifests : [];
  const refusals = await inParallel(tried, (manifest) => dryRunWrite(session, manifest, plannedState, options));
  const problems = [
    ...clashesOn(plannedState, manifests),
    ...cycleProblems(manifests, plannedState.hooks),
    ...prepared.flatMap(({ plan }) => plan?.problems ?? []),
    ...refusals.flat(),
  ];
  if (problems.length > 0) throw new InputError(problems);
  return prepared;
}

export interface Stored {
  kind: string;
  name: string;
  action: Merged<SpecObject>['action'];
}

/** Stores the manifests that are neither tenants nor claims, and says what became of each. */
export function applySettings(
  session: Session,
  manifests: Manifest[],
  { precondition, whole }: WriteOptions = {},
): Promise<Stored[]> {
  const store = async (manifest: Manifest): Promise<Stored> => {
    const { kind } = manifest.object;
    const { name } = manifest.object.metadata;
    const live = await session.kube.get<SpecObject>(kind, name);
    precondition?.(live);
    const { object, action, specChanged } = mergeManifest<SpecObject>(live, manifest.object, whole);
    if (specChanged && configKindOf(kind)?.namesAuthor) {
      const generation = (live?.metadata.generation ?? 0) + 1;
      const request = requestAnnotations({ id: freshId(), action: 'apply', actor: await session.user(), generation });
      object.metadata.annotations = { ...object.metadata.annotations, ...request };
    }
    if (action !== 'unchanged')
      await (action === 'created' ? session.kube.create(object) : session.kube.replace(object)).catch(
        asInput(manifest),
      );
    return { kind, name, action };
  };
  return inParallel(manifests.filter(isConfig), (manifest) => restartOnRace(() => store(manifest)));
}

/** Stores the NamespaceClaims among the manifests. Their tenants must be taking claims by now. */
export function applyClaims(session: Session, manifests: Manifest[]): Promise<(Stored & { tenant: string })[]> {
  return inParallel(manifests.filter(isClaim), async (manifest) => {
    const { object } = manifest;
    const action = await writeClaim({ kube: session.kube, user: await session.user() }, object).catch(
      asInput(manifest),
    );
    return { kind: object.kind, name: object.metadata.name, tenant: claimantOf(object), action };
  });
}

export type SubmitOptions = WriteOptions<Tenant>;

export function mustBeNew(live: Tenant | undefined): void {
  if (live)
    throw new ConflictError(`The tenant "${live.metadata.name}" already exists. Apply a manifest to change it.`);
}

export async function submit(
  session: Session,
  { manifest, live, plan, handovers, options }: Prepared,
  { precondition = options?.precondition, whole = options?.whole }: SubmitOptions = {},
): Promise<Submission> {
  const caller = { kube: session.kube, user: await session.user() };
  let fresh = true;
  const submission = await restartOnRace(async () => {
    const current = fresh ? live : await session.find(manifest.object.metadata.name);
    fresh = false;
    precondition?.(current);
    // The same spec again is a request to retry what is stuck, or to repair what has drifted.
    const stuck = current?.status?.phase === 'Failed' || current?.status?.phase === 'Degraded';
    const drifted =
      current !== undefined && isSettled(current) && plan !== undefined && plan.steps.some(writesAnything);
    return writeTenant(caller, manifest.object, current, {
      again: current !== undefined && !isPaused(current) && (stuck || drifted),
      whole,
    }).catch(asInput(manifest));
  });
  return handovers?.length ? { ...submission, handovers } : submission;
}
