import { deletedClaims } from '../../features/approvals/claims.js';
import { pendingApprovals } from '../../features/approvals/state.js';
import { appliedClass, specOf } from '../../features/classes/state.js';
import { hostedReport, observedRequests } from '../../features/control-plane/maintenance/state.js';
import { isHosted } from '../../features/control-plane/state.js';
import { disposalOf } from '../../features/deletion/state.js';
import { expiryNotice } from '../../features/expiry/state.js';
import { outputsVersion, refusalReport } from '../../features/hooks/state.js';
import { namespaceConflicts } from '../../features/namespaces/plan.js';
import { clashingPolicies, FOREIGN_POLICY } from '../../features/network/plan.js';
import { quotaFields } from '../../features/quota/plan.js';
import { lowQuota, overQuota, type QuotaFields } from '../../features/quota/status.js';
import { resourceConflicts } from '../../features/resources/plan.js';
import { claimsHomeConflicts } from '../../features/self-service/plan.js';
import { settledState } from '../../features/suspension/state.js';
import { toTimestamp } from '../../platform/duration.js';
import { identify } from '../../platform/kube/objects.js';
import { summarize } from '../compare.js';
import { resolveSpec } from '../defaults.js';
import { releasedNamespaces } from '../inventory/plan.js';
import { SYSTEM_NAMESPACE, kubeconfigName } from '../names.js';
import { clusterOf, type AnyTenant, type TenantOnCluster } from '../on-cluster.js';
import { type Operation, isEnding } from '../operation.js';
import { accessDigest } from '../priority.js';
import { isPaused, latestRequest } from '../request.js';
import { isWell } from '../settled.js';
import type { Snapshot } from '../snapshot.js';
import { versionOf } from '../target-cluster.js';
import type { Report } from './reason.js';
import type { MaintenanceStatus, Condition, Phase, TenantStatus } from './schema.js';

export const LONGEST_MESSAGE = 1000;

export function workingPhase({ kind }: Operation): Phase {
  return isEnding(kind) ? 'Terminating' : kind === 'create' ? 'Provisioning' : 'Updating';
}

/** Ready, Reconciling and Stalled are the conditions that GitOps tools read. */
export function conditions(tenant: AnyTenant, { phase, reason, message, reconciling }: Report, now: Date): Condition[] {
  const [[excess], low] = [overQuota(tenant.status), lowQuota(tenant.status)];
  const unsaved = specOf(tenant).controlPlane?.backup && tenant.status?.chores?.backup?.error;
  const [unapproved, expiring] = [pendingApprovals(tenant.status?.approvals?.requests), expiryNotice(tenant)];
  const truths = {
    Ready: isWell(phase),
    Reconciling: !isWell(phase) && phase !== 'Failed',
    Stalled: phase === 'Failed',
    Paused: tenant.status?.paused === true,
    OverQuota: excess !== undefined,
    QuotaLow: low !== undefined,
    BackupFailed: unsaved !== undefined,
    AwaitingApproval: unapproved !== undefined,
    Expiring: expiring !== undefined,
  };
  const ownMessages: Record<string, string | undefined> = {
    Paused: 'repair and renewal are stopped',
    OverQuota: excess?.slice(0, LONGEST_MESSAGE),
    QuotaLow: low?.message.slice(0, LONGEST_MESSAGE),
    BackupFailed: unsaved?.slice(0, LONGEST_MESSAGE),
    AwaitingApproval: unapproved?.slice(0, LONGEST_MESSAGE),
    Expiring: expiring,
  };
  return Object.entries(truths)
    .filter(([type, holds]) => holds || type === 'Ready')
    .map(([type, holds]) => {
      const status = holds ? 'True' : 'False';
      const earlier = tenant.status?.conditions?.find(
        (condition) => condition.type === type && condition.status === status,
      );
      const lastTransitionTime = earlier?.lastTransitionTime ?? toTimestamp(now);
      const shared = (type === 'Reconciling' && reconciling) || reason;
      const ownReason = type === 'QuotaLow' && low ? low.reason : type;
      const why = { reason: ownMessages[type] ? ownReason : shared, message: ownMessages[type] ?? message };
      return { type, status, ...why, observedGeneration: tenant.metadata.generation, lastTransitionTime };
    });
}

/** The tenant's status with a new phase and message. */
export function reportedStatus(tenant: TenantOnCluster, report: Report, now: Date): TenantStatus {
  const message = report.message.slice(0, LONGEST_MESSAGE);
  const state = isWell(report.phase) ? 'Succeeded' : report.phase === 'Failed' ? 'Failed' : 'Pending';
  const { observedVersion } = tenant.status?.clusters?.[0] ?? {};
  return {
    ...tenant.status,
    phase: report.phase,
    conditions: conditions(tenant, { ...report, message }, now),
    clusters: [{ name: clusterOf(tenant), state, message, observedVersion }],
    lastRequest: latestRequest(tenant),
  };
}

/** Sets some fields and the conditions that follow from them. The others stay as they are, and so claim no newer generation. */
export function amendedStatus(tenant: TenantOnCluster, fields: TenantStatus, types: string[], now: Date): TenantStatus {
  const status = { ...tenant.status, ...fields };
  const all = conditions({ ...tenant, status }, { phase: 'Ready', reason: 'Ready', message: '' }, now);
  const others = status.conditions?.filter((condition) => !types.includes(condition.type)) ?? [];
  return { ...status, conditions: [...others, ...all.filter((condition) => types.includes(condition.type))] };
}

export function pausedStatus(tenant: TenantOnCluster, now: Date): TenantStatus {
  return amendedStatus(tenant, { paused: true, lastRequest: latestRequest(tenant) }, ['Paused'], now);
}

export function statusWithQuota(tenant: TenantOnCluster, fields: QuotaFields, now: Date): TenantStatus {
  return amendedStatus(tenant, fields, ['OverQuota', 'QuotaLow'], now);
}

export function statusWithMaintenance(tenant: TenantOnCluster, fields: MaintenanceStatus, now: Date): TenantStatus {
  return amendedStatus(tenant, { chores: { ...tenant.status?.chores, ...fields } }, ['BackupFailed'], now);
}

/** `held` says why its data is being kept. */
export function deletionStatus(
  tenant: TenantOnCluster,
  deletion: TenantStatus['deletion'],
  now: Date,
  held?: string,
): TenantStatus {
  const next = resolveSpec(tenant).retain ? 'releasing its namespaces' : 'waiting for its objects and namespaces to go';
  const message = held ?? (deletion?.final ? `revoking access, then ${next}` : 'revoking access');
  return {
    ...reportedStatus(tenant, { phase: 'Terminating', reason: held ? 'Held' : 'Progressing', message }, now),
    deletion,
  };
}

export const conflictMessage = (snapshot: Snapshot): string => faultsOf(snapshot).join('; ').slice(0, LONGEST_MESSAGE);

/** `invalid` is the API server's refusal, and `contested` the objects that something else keeps changing. */
export function finalReport(snapshot: Snapshot, invalid?: string, contested: string[] = []): Report {
  if (invalid) return { phase: 'Failed', reason: 'Invalid', message: invalid };
  if (contested.length > 0)
    return {
      phase: 'Degraded',
      reason: 'Contested',
      message: `something else keeps changing ${summarize(contested)}; repairs are slowed`,
    };
  const conflicts = conflictMessage(snapshot);
  if (conflicts) return { phase: 'Failed', reason: 'Conflict', message: conflicts };
  const refusal = refusalReport(snapshot.tenant.status?.hooks ?? []);
  if (refusal) return refusal;
  const released = releasedNamespaces(snapshot);
  const count = snapshot.active.length;
  const note = released.length > 0 ? `; released, with contents kept: ${released.join(', ')}` : '';
  const { phase, words } = settledState(snapshot.spec);
  if (isHosted(snapshot.tenant)) return hostedReport(snapshot.tenant, phase);
  if (snapshot.presence !== 'placed')
    return {
      phase,
      reason: phase,
      message: `${count > 0 ? "not placed here; its namespaces and their contents are kept for its members' accounts" : 'not placed here'}${note}`,
    };
  return {
    phase,
    reason: phase,
    message: `${count} ${count === 1 ? 'namespace is' : 'namespaces are'} ${words}${note}`,
  };
}

/** The status at the end of an operation. It records what the operation began with, since its objects are at least that new. */
export function finalStatus(
  snapshot: Snapshot,
  tenant: TenantOnCluster,
  report: Report,
  now: Date,
  { clusterVersion: began, additions }: Pick<Operation, 'clusterVersion' | 'additions'>,
): TenantStatus {
  const { active, issuance, inventory, cluster } = snapshot;
  const status = reportedStatus(
    {
      ...tenant,
      status: {
        ...tenant.status,
        paused: isPaused(tenant) || undefined,
        ...quotaFields(snapshot),
      },
    },
    report,
    now,
  );
  const released = releasedNamespaces(snapshot);
  const valid = inventory.identities.some(({ id }) => id === issuance?.id) ? issuance : undefined;
  const secret = `${SYSTEM_NAMESPACE}/${kubeconfigName(snapshot.name)}`;
  return {
    ...status,
    observedGeneration: tenant.metadata.generation,
    class: appliedClass(tenant),
    clusters: status.clusters?.map((entry) => ({ ...entry, observedVersion: began ?? versionOf(cluster) })),
    namespaces: active,
    namespaceCount: active.length,
    claimedNamespaces: snapshot.selfService ? snapshot.claimed : undefined,
    heldNamespaces: snapshot.held.length > 0 ? snapshot.held : undefined,
    suspended: snapshot.spec.suspended || undefined,
    releasedNamespaces: released.length > 0 ? released : undefined,
    credential: valid && {
      id: valid.id,
      issuer: valid.issuer,
      secret,
      expiresAt: valid.expiresAt,
      renewAt: valid.renewAt,
    },
    observedAccess: accessDigest(tenant),
    observedRotation: inventory.rotation,
    observedDisposal: disposalOf(tenant)?.id ?? tenant.status?.observedDisposal,
    observedAdditions: additions,
    // Only a new spec can help, so the outputs don't make the operation due again.
    ...(report.reason === 'Invalid' && { observedOutputs: outputsVersion(tenant) }),
    deletedClaims: deletedClaims(snapshot),
    chores: isHosted(tenant) ? { ...status.chores, observed: observedRequests(tenant) } : undefined,
    mirror: snapshot.presence === 'mirror' || undefined,
    released: snapshot.presence === 'absent' && snapshot.owned.length === 0 ? true : undefined,
  };
}

/** What the spec asks for and can't have, because somebody else holds the name. */
export function conflictsOf(snapshot: Snapshot): { path: PropertyKey[]; message: string }[] {
  return [
    ...namespaceConflicts(snapshot).map(({ index, message }) => ({
      path: ['spec', 'namespaces', index, 'name'],
      message,
    })),
    ...claimsHomeConflicts(snapshot).map((message) => ({ path: ['spec', 'selfService'], message })),
    ...resourceConflicts(snapshot).map(({ index, message }) => ({
      path: index < 0 ? [] : ['spec', 'resources', index],
      message,
    })),
    ...clashingPolicies(snapshot).map((object) => ({
      path: ['spec', 'network', 'policies'],
      message: `${identify(object)} ${FOREIGN_POLICY}`,
    })),
  ];
}

/** Why the tenant is Failed, although it has been given all the rest. */
function faultsOf(snapshot: Snapshot): string[] {
  return [...conflictsOf(snapshot).map(({ message }) => message), ...(snapshot.cluster?.faults ?? [])];
}
