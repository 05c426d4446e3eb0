import { findClusterObjects } from '../kube/cluster-objects.js';
import type { Kube } from '../kube/kube.js';
import { readSnapshot } from '../kube/snapshot.js';
import type { Cluster } from '../model/cluster.js';
import { resolveSpec } from '../model/defaults.js';
import { isFinal } from '../model/deletion.js';
import { statusMessage } from '../model/due.js';
import { toSeconds } from '../model/duration.js';
import { ConflictError, type Problem } from '../model/errors.js';
import { isPaused } from '../model/request.js';
import type { Snapshot, Write } from '../model/snapshot.js';
import { CONVERGE, DESTROY, RETAIN, REVOKE } from '../model/steps.js';
import type { Tenant, TenantManifest } from '../model/tenant.js';
import { remove } from '../render/compare.js';
import { releasedNamespaces } from '../render/inventory.js';
import { RELEASED } from '../render/namespaces.js';
import { quotaWarnings } from '../render/quota.js';
import { collect, rehearse, type PlannedChanges } from '../render/rehearse.js';
import { conflictsOf, type PlannedStep } from '../render/steps.js';
import { problemAt, type Manifest } from './manifests.js';
import { mergeManifest } from './merge.js';

export interface Plan {
  kind: string;
  name: string;
  /** What happens to the Tenant or Cluster object itself. */
  action: 'created' | 'configured' | 'unchanged' | 'deleted';
  steps: PlannedChanges[];
  /** What keeps the manifest from being applied. */
  problems: Problem[];
  notes: string[];
}

export function checkNotDeleting(live: Tenant | undefined): void {
  if (live?.metadata.deletionTimestamp) {
    const { name } = live.metadata;
    throw new ConflictError(
      `The tenant "${name}" is being deleted. "tenantry describe ${name}" says what that waits for${isFinal(live) ? '' : `, and "tenantry restore ${name}" brings it back`}.`,
    );
  }
}

/** These fields change no object today, so no step would show them. */
function deletionNotes(live: Tenant | undefined, { spec }: Snapshot): string[] {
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

export async function planTenant(
  kube: Kube,
  manifest: Manifest<TenantManifest>,
  live: Tenant | undefined,
  cluster: Cluster | undefined,
): Promise<Plan> {
  checkNotDeleting(live);
  const { object, action } = mergeManifest<Tenant>(live, manifest.object);
  const snapshot = await readSnapshot(kube, object, cluster);
  const steps = CONVERGE.map((step) => rehearse(snapshot, step, new Date()));
  // A conflict that the tenant has already must not keep a revocation from being applied.
  const standing = (message: string): boolean => live !== undefined && statusMessage(live).includes(message);
  const conflicts = conflictsOf(snapshot);
  const problems = conflicts
    .filter(({ message }) => !standing(message))
    .map(({ path, message }) => problemAt(manifest, path, message));
  return {
    kind: 'Tenant',
    name: snapshot.name,
    action,
    steps,
    problems,
    notes: [
      ...conflicts
        .map(({ message }) => message)
        .filter(standing)
        .map((message) => `It stays Failed: ${message}`),
      ...deletionNotes(live, snapshot),
      ...quotaWarnings(snapshot),
      ...(snapshot.spec.suspended && !manifest.object.spec?.suspended
        ? ['It stays suspended until "tenantry resume"']
        : []),
      ...(isPaused(object)
        ? ['It is paused, so only a change of its spec or "tenantry unpause" carries this out']
        : []),
    ],
  };
}

export function checkNotProtected(tenant: Tenant): void {
  if (resolveSpec(tenant).protected) {
    throw new ConflictError(
      `The tenant "${tenant.metadata.name}" is protected. Set spec.deletion.protected to false first.`,
    );
  }
}

export async function planDeletion(kube: Kube, tenant: Tenant): Promise<Plan> {
  checkNotProtected(tenant);
  const { name } = tenant.metadata;
  const deleting = { ...tenant, metadata: { ...tenant.metadata, deletionTimestamp: new Date().toISOString() } };
  const [snapshot, { found, unreachable, forbidden }] = await Promise.all([
    readSnapshot(kube, deleting, undefined),
    findClusterObjects(kube, name),
  ]);
  const { gracePeriod } = snapshot.spec;
  const notes = [
    ...(toSeconds(gracePeriod) > 0
      ? [`Access ends at once. The rest follows ${gracePeriod} after the deletion; until then it can be restored`]
      : []),
    ...releasedNamespaces(snapshot).map((namespace) => `Namespace/${namespace} was released earlier, and stays`),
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
  const steps = [...REVOKE, ...(snapshot.spec.retain ? RETAIN : DESTROY), 'deleteRecords' as const].map((step) =>
    step in discovered
      ? collect(step, discovered[step as keyof typeof discovered])
      : rehearse(snapshot, step as PlannedStep, new Date()),
  );
  return { kind: 'Tenant', name, action: 'deleted', steps, problems: [], notes };
}
