import { createHash } from 'node:crypto';
import { resolveAccess } from '../features/access/defaults.js';
import type { AccessEntry } from '../features/access/schema.js';
import { classOf, hasAppliedClass, specOf, type Classed } from '../features/classes/state.js';
import { isFinal } from '../features/deletion/state.js';
import { resolveNamespaces } from '../features/namespaces/defaults.js';
import { givesAccess } from '../features/resources/defaults.js';
import { suspensionDue } from '../features/suspension/state.js';
import type { Priority } from '../platform/priority.js';
import { canonical } from './compare.js';
import { operationDue } from './due.js';
import type { TenantOnCluster } from './on-cluster.js';
import type { OperationKind } from './operation.js';
import { hasFinishedClusters } from './per-cluster.js';
import { pendingRequest, rotationDue } from './request.js';
import { isSettled } from './settled.js';
import { statusReason } from './status/reason.js';
import { versionOf, type TargetCluster } from './target-cluster.js';

const ENDS_ACCESS: (OperationKind | undefined)[] = [
  'finalize',
  'expire',
  'end-access',
  'purge',
  'abandon',
  'complete-ca-rotation',
];

/** In a version: the UID of a TenantRole, a member cluster's account, or the source of a copy. */
const GRANT = /^[0-9a-f-]{36}$|\//;

const namespacesOf = (tenant: Classed): string[] =>
  resolveNamespaces(specOf(tenant), tenant.metadata.name).map(({ name }) => name);

const accessOf = (tenant: Classed): AccessEntry[] => resolveAccess(specOf(tenant), tenant.metadata.name);

const grantingResources = (tenant: Classed): string[] =>
  (specOf(tenant).resources ?? []).filter(givesAccess).map(canonical);

const grantsIn = ({ role, subjects, expiresAt }: AccessEntry): string[] =>
  subjects.map(({ kind, namespace = '', name }) => `${role} ${kind} ${namespace} ${name}${expiresAt ?? ''}`);

/** A grant that is split over several entries counts as lost, which only hurries a change that needn't be. */
function losesGrant(before: AccessEntry[], after: AccessEntry[]): boolean {
  const kept = after.map((entry) => ({
    role: entry.role,
    grants: new Set(grantsIn(entry)),
    namespaces: entry.namespaces && new Set(entry.namespaces),
  }));
  return before.some((entry) => {
    const asWide = kept.filter(
      ({ role, namespaces }) =>
        role === entry.role && (!namespaces || entry.namespaces?.every((name) => namespaces.has(name))),
    );
    return grantsIn(entry).some((grant) => !asWide.some(({ grants }) => grants.has(grant)));
  });
}

/** Whether a change of spec leaves somebody with less. What a change of placement means shows on each cluster. */
function takesAccessAway(before: Classed, after: Classed): boolean {
  const [namespaces, resources] = [new Set(namespacesOf(after)), new Set(grantingResources(after))];
  return (
    namespacesOf(before).some((name) => !namespaces.has(name)) ||
    (specOf(before).selfService !== undefined && !specOf(after).selfService) ||
    grantingResources(before).some((entry) => !resources.has(entry)) ||
    losesGrant(accessOf(before), accessOf(after))
  );
}

/** Whether the step from one reading of a Tenant to the next took access away. Nothing, unless it is one change of spec. */
export function revokedBy(before: Classed | undefined, after: Classed): boolean | undefined {
  const { uid, generation = 0 } = before?.metadata ?? {};
  const isNext = before && uid === after.metadata.uid && generation + 1 === after.metadata.generation;
  return isNext && before.spec?.class === after.spec?.class ? takesAccessAway(before, after) : undefined;
}

/** Of all that `takesAccessAway` compares. The status keeps it for whoever hasn't seen the spec that was last applied. */
export function accessDigest(tenant: Classed): string {
  const access = accessOf(tenant).map((entry) => [grantsIn(entry), entry.namespaces]);
  const text = canonical([
    namespacesOf(tenant),
    specOf(tenant).selfService !== undefined,
    access,
    ...grantingResources(tenant),
  ]);
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

/** Whether the tenant has left the cluster, or lost a role or a reader there. */
function losesTarget({ status }: TenantOnCluster, target: TargetCluster | undefined): boolean {
  const applied = status?.clusters?.[0]?.observedVersion?.split(' ').slice(1);
  if (!target || !applied) return false;
  const wanted = new Set(versionOf(target)?.split(' '));
  return (
    (target.presence !== 'placed' && !applied.includes(target.presence)) ||
    applied.some((part) => GRANT.test(part) && !wanted.has(part))
  );
}

/** Whether all that is due is a revision of its class. */
const isRollingOut = (tenant: TenantOnCluster): boolean =>
  !hasAppliedClass(tenant) &&
  tenant.status?.observedGeneration === tenant.metadata.generation &&
  !pendingRequest(tenant) &&
  !rotationDue(tenant);

/**
 * The priority of what is due. `revokes` comes from whoever has seen the spec change. Without it, any change to who has
 * access counts as a revocation.
 */
export function priorityOf(tenant: TenantOnCluster, target?: TargetCluster, revokes?: boolean): Priority {
  const { metadata, status } = tenant;
  const kind = operationDue(tenant, target, new Date());
  if (kind === 'finalize' && statusReason(tenant) === 'Held' && !isFinal(tenant)) return 'normal';
  if (ENDS_ACCESS.includes(kind) || revokes) return 'urgent';
  if (status?.observedGeneration === undefined || kind === 'restore' || kind === 'grant-access') return 'normal';
  if (rotationDue(tenant) || suspensionDue(tenant) === 'suspend' || losesTarget(tenant, target)) return 'urgent';
  if (isRollingOut(tenant) && !classOf(tenant)?.promoted) return 'background';
  if (status.observedGeneration !== metadata.generation || !hasAppliedClass(tenant))
    return revokes === undefined && status.observedAccess !== accessDigest(tenant) ? 'urgent' : 'normal';
  return isSettled(tenant) && !hasFinishedClusters(tenant) ? 'background' : 'normal';
}
