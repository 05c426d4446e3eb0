import { isHosted, ownCluster } from '../../features/control-plane/state.js';
import { disposalDue, disposalOf } from '../../features/deletion/state.js';
import { settledState } from '../../features/suspension/state.js';
import { without } from '../metadata.js';
import { Annotation, LOCAL_CLUSTER } from '../names.js';
import { clusterOf, onMemberCluster, type TenantOnCluster } from '../on-cluster.js';
import { hasFinishedClusters, onManagementCluster, tenantOn } from '../per-cluster.js';
import { isPaused, latestRequest } from '../request.js';
import type { Tenant } from '../schema.js';
import { atRest, isSettled } from '../settled.js';
import type { Snapshot } from '../snapshot.js';
import { statusMessage, statusReason, type Reason, type Report } from './reason.js';
import { LONGEST_MESSAGE, conditions } from './report.js';
import type { ClusterState, StatusOnCluster, TenantStatus } from './schema.js';

type ClusterProgress = ClusterState & { tenant?: TenantOnCluster };

const reasonOf = (tenant: TenantOnCluster): Reason => statusReason(tenant) ?? 'Progressing';

/** A tenant's own cluster may have answered a change before the control plane, by that change, got a new endpoint. */
function hasOldEndpoint(tenant: TenantOnCluster): boolean {
  const own = onMemberCluster(tenant) && !isPaused(tenant) && ownCluster(tenant);
  return own ? !tenant.status?.clusters?.[0]?.observedVersion?.startsWith(`${own.metadata.uid}/`) : false;
}

/** The management cluster's workflow notes a request before it takes it off the Tenant. */
export function hasAnswered(tenant: TenantOnCluster): boolean {
  const { status = {}, metadata } = tenant;
  if (
    onMemberCluster(tenant) &&
    status.released &&
    atRest(tenant) &&
    !metadata.deletionTimestamp &&
    !disposalDue(tenant)
  )
    return true;
  if (hasFinishedClusters(tenant) || hasOldEndpoint(tenant)) return false;
  const noted = latestRequest(tenant)?.id === status.lastRequest?.id;
  return (
    noted &&
    isSettled({
      ...tenant,
      metadata: { ...metadata, annotations: without(metadata.annotations, [Annotation.request]) },
    })
  );
}

function progressOf(tenant: TenantOnCluster): ClusterProgress {
  const { phase, clusters } = tenant.status ?? {};
  const answered = hasAnswered(tenant);
  const state = !answered ? 'Pending' : phase === 'Failed' ? 'Failed' : 'Succeeded';
  const message = answered || (phase && !atRest(tenant)) ? statusMessage(tenant) : 'waiting for its turn';
  return { name: clusterOf(tenant), state, message, observedVersion: clusters?.[0]?.observedVersion, tenant };
}

/** Any failed cluster makes a failure; else any pending one makes the tenant pending; else it is Ready. */
function overall(stored: Tenant, local: TenantOnCluster, all: ClusterProgress[], listed: ClusterProgress[]): Report {
  const joined = (some: ClusterProgress[]): string =>
    some
      .map(({ name, message }) => `${name}: ${message}`)
      .join('; ')
      .slice(0, LONGEST_MESSAGE);
  if (stored.metadata.deletionTimestamp && local.status?.phase === 'Terminating') {
    const reason = reasonOf(local);
    const open = all.filter(
      ({ tenant }) => reason === 'Held' && tenant && !tenant.status?.released && statusReason(tenant) !== 'Held',
    );
    return open.length > 0
      ? { phase: 'Terminating', reason: 'Waiting', message: `waiting for access to end on ${joined(open)}` }
      : { phase: 'Terminating', reason, message: statusMessage(local) };
  }
  const failed = all.filter(({ state }) => state === 'Failed');
  if (failed[0])
    return {
      phase: 'Failed',
      reason: failed[0].tenant ? reasonOf(failed[0].tenant) : 'Conflict',
      message: joined(failed),
    };
  const pending = all.filter(({ state }) => state === 'Pending');
  const degraded = pending.find(({ tenant }) => tenant?.status?.phase === 'Degraded')?.tenant;
  if (degraded) return { phase: 'Degraded', reason: reasonOf(degraded), message: joined(pending) };
  if (pending.length > 0) {
    const waiting = pending.some(({ tenant }) => !tenant || statusReason(tenant) === 'Waiting');
    return {
      phase: stored.status?.observedGeneration === undefined ? 'Provisioning' : 'Updating',
      reason: waiting ? 'Waiting' : 'Progressing',
      message: joined(pending),
    };
  }
  const phase = local.status?.phase ?? 'Ready';
  if (isHosted(local) && statusReason(local) !== phase)
    return { phase, reason: reasonOf(local), message: statusMessage(local) };
  const names = (released: boolean): string =>
    listed
      .filter(({ tenant }) => !tenant?.status?.mirror && (tenant?.status?.released ?? false) === released)
      .map(({ name }) => name)
      .join(', ');
  const mirrored = local.status?.mirror ? `; mirrored, with contents kept: ${LOCAL_CLUSTER}` : '';
  const note = mirrored + (names(true) && `; released, with contents kept: ${names(true)}`);
  return {
    phase,
    reason: phase,
    message: `${settledState(local.status).words} on ${names(false)}${note}`.slice(0, LONGEST_MESSAGE),
  };
}

function sumUp(
  before: Tenant,
  parts: Record<string, StatusOnCluster>,
  unplaced: ClusterState[] | undefined,
  now: Date,
): TenantStatus {
  const earlier = before.status ?? {};
  const own = parts[LOCAL_CLUSTER] ?? {};
  const stored = {
    ...before,
    status: {
      ...earlier,
      parts,
      lastRequest: own.lastRequest,
      controlPlane: own.controlPlane,
      hooks: own.hooks,
      approvals: own.approvals,
    },
  };
  const onClusters = Object.keys(parts)
    .sort()
    .flatMap((cluster) => tenantOn(stored, cluster) ?? []);
  const local = onManagementCluster(stored);
  const all: ClusterProgress[] = [
    ...onClusters.map(progressOf),
    ...(unplaced ?? []).filter(({ name }) => !Object.hasOwn(parts, name)),
  ];
  const listed = all.filter(
    ({ name, state }) => name !== LOCAL_CLUSTER || !own.released || own.releasedNamespaces || state === 'Failed',
  );
  const report = overall(stored, local, all, listed);
  // The steps in a control plane that has failed may never get their turn.
  const halted = isHosted(local) && progressOf(local).state === 'Failed';
  const answered = halted || all.every(({ state }) => state !== 'Pending');
  // A tenant's own cluster is left out of `onClusters` while it is offline, and still has its namespaces.
  const statuses = own.controlPlane?.offline ? Object.values(parts) : onClusters.map(({ status = {} }) => status);
  const namespaces = [...new Set(statuses.flatMap((status) => status.namespaces ?? []))].sort();
  const credentials = statuses
    .flatMap(({ credential }) => credential ?? [])
    .sort((a, b) => (a.expiresAt < b.expiresAt ? -1 : 1));
  const observed = answered ? own : earlier;
  const quota = own.quota?.namespaces?.length === 0 ? undefined : own.quota;
  return {
    ...own,
    phase: report.phase,
    conditions: conditions(
      {
        ...stored,
        status: {
          ...earlier,
          paused: own.paused,
          chores: own.chores,
          quota,
          scopedQuotas: own.scopedQuotas,
          approvals: own.approvals,
          announcedExpiry: own.announcedExpiry,
        },
      },
      report,
      now,
    ),
    clusters: listed.map(({ tenant, ...state }) => state),
    observedGeneration: observed.observedGeneration,
    class: observed.class,
    assignedClass: earlier.assignedClass,
    observedRotation: observed.observedRotation,
    observedDisposal: observed.observedDisposal,
    namespaces,
    namespaceCount: namespaces.length,
    credential: credentials[0],
    quota,
    recorded: undefined,
    released: undefined,
    mirror: undefined,
    parts,
    unplaced,
  };
}

/** The Tenant to store, once it has this status on one cluster. */
export function withStatus(tenant: TenantOnCluster, status: StatusOnCluster, now: Date): Tenant {
  const stored = tenant.stored;
  const { parts, unplaced } = stored.status ?? {};
  if (!parts) return { ...stored, status };
  const onCluster = onMemberCluster(tenant) ? { ...status, deletion: undefined } : status;
  return { ...stored, status: sumUp(stored, { ...parts, [clusterOf(tenant)]: onCluster }, unplaced, now) };
}

/** The Tenant with a status for each member cluster in the inventory. One that appears here starts that cluster's workflow. */
export function withMemberClusters(
  { inventory, cluster: target }: Snapshot,
  tenant: TenantOnCluster,
  now: Date,
): Tenant {
  const stored = tenant.stored;
  const { parts = {}, unplaced: known } = stored.status ?? {};
  const unplaced = target?.unplaced ?? known ?? [];
  const memberClusters = (inventory.clusters ?? []).map((name): [string, StatusOnCluster] => {
    const [onCluster, placed] = [
      Object.hasOwn(parts, name) ? parts[name] : undefined,
      target?.memberClusters.includes(name),
    ];
    // It starts after any earlier request to purge or abandon, which was not meant for it.
    if (!onCluster || (onCluster.done && placed)) return [name, { observedDisposal: disposalOf(stored)?.id }];
    return [name, onCluster.released && placed ? { ...onCluster, released: undefined, phase: 'Updating' } : onCluster];
  });
  const { assignedClass: _, ...own }: TenantStatus = tenant.status ?? {};
  if (memberClusters.length + unplaced.length === 0 && (target?.presence ?? 'placed') === 'placed')
    return { ...stored, status: { ...own, assignedClass: stored.status?.assignedClass } };
  return {
    ...stored,
    status: sumUp(
      stored,
      { [LOCAL_CLUSTER]: own, ...Object.fromEntries(memberClusters) },
      unplaced.length > 0 ? unplaced : undefined,
      now,
    ),
  };
}
