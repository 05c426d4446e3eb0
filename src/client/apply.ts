import { ApiError, tolerate } from '../kube/errors.js';
import { inParallel } from '../kube/parallel.js';
import type { Cluster } from '../model/cluster.js';
import { isSettled } from '../model/due.js';
import { ConflictError, InputError } from '../model/errors.js';
import { LOCAL_CLUSTER } from '../model/names.js';
import { isPaused } from '../model/request.js';
import type { Tenant, TenantManifest } from '../model/tenant.js';
import { restartOnRace } from '../rbac/index.js';
import { writesAnything } from '../render/rehearse.js';
import { isTenant, problemAt, type Manifest } from './manifests.js';
import { mergeManifest, type Merged } from './merge.js';
import { planTenant, type Plan } from './plan.js';
import { writeTenant, type Submission } from './requests.js';
import type { Session } from './session.js';

/** A tenant's manifest that has passed every check that can be made without a write. */
export interface Prepared {
  manifest: Manifest<TenantManifest>;
  live: Tenant | undefined;
  /** Absent for a caller who may write Tenants but not read what they own. */
  plan?: Plan;
}

/** The Cluster as it will be once these manifests are applied, and the write that makes it so, if they hold one. */
async function clusterAfter(
  { reader }: Session,
  manifests: Manifest[],
): Promise<{ cluster?: Cluster; merged?: Merged<Cluster> }> {
  const live = await reader.get<Cluster>('Cluster', LOCAL_CLUSTER).catch(tolerate(403));
  const manifest = manifests.map(({ object }) => object).find((object) => object.kind === 'Cluster');
  const merged = manifest && mergeManifest<Cluster>(live, manifest);
  return { cluster: merged?.object ?? live, merged };
}

export async function planAll(session: Session, manifests: Manifest[]): Promise<Plan[]> {
  const { cluster, merged } = await clusterAfter(session, manifests);
  const plans = await inParallel(manifests.filter(isTenant), async (manifest) =>
    planTenant(session.reader, manifest, await session.find(manifest.object.metadata.name), cluster),
  );
  if (!merged) return plans;
  const notes = merged.specChanged ? ['Every tenant is brought in line with it'] : [];
  return [{ kind: 'Cluster', name: LOCAL_CLUSTER, action: merged.action, steps: [], problems: [], notes }, ...plans];
}

/** What the API server finds invalid is bad input too. */
function asInput(manifest: Manifest): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof ApiError) || error.status !== 422) throw error;
    throw new InputError([problemAt(manifest, [], error.message)]);
  };
}

/** Checks every manifest against the cluster, so that a bad one is refused before any is written. */
export async function prepareAll(session: Session, manifests: Manifest[]): Promise<Prepared[]> {
  const [{ cluster }, user] = await Promise.all([clusterAfter(session, manifests), session.user()]);
  const prepared = await inParallel(manifests.filter(isTenant), async (manifest) => {
    const live = await session.find(manifest.object.metadata.name);
    const plan = await planTenant(session.reader, manifest, live, cluster).catch(tolerate(403));
    if (manifests.length > 1) {
      await writeTenant({ kube: session.kube.with({ dryRun: true }), user }, manifest.object, live)
        .catch(tolerate(409))
        .catch(asInput(manifest));
    }
    return { manifest, live, plan };
  });
  const problems = prepared.flatMap(({ plan }) => plan?.problems ?? []);
  if (problems.length > 0) throw new InputError(problems);
  return prepared;
}

/** Stores the Cluster, if one is among the manifests, and says what became of it. */
export function applyCluster(session: Session, manifests: Manifest[]): Promise<Merged<Cluster>['action'] | undefined> {
  return restartOnRace(async () => {
    const { merged } = await clusterAfter(session, manifests);
    if (merged?.action === 'created') await session.kube.create(merged.object);
    if (merged?.action === 'configured') await session.kube.replace(merged.object);
    return merged?.action;
  });
}

export interface SubmitOptions {
  /** Sees the live Tenant before each try at the write, and throws to refuse. */
  precondition?: (live: Tenant | undefined) => void;
  /** Also remove labels and annotations that others set and the manifest lacks. */
  whole?: boolean;
}

export function mustBeNew(live: Tenant | undefined): void {
  if (live)
    throw new ConflictError(`The tenant "${live.metadata.name}" already exists. Change it with "tenantry apply".`);
}

export async function submit(
  session: Session,
  { manifest, live, plan }: Prepared,
  { precondition, whole }: SubmitOptions = {},
): Promise<Submission> {
  const caller = { kube: session.kube, user: await session.user() };
  let fresh = true;
  return restartOnRace(async () => {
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
}
