import { statusMessage, statusReason, versionOf } from '../model/due.js';
import { kubeconfigName, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../model/names.js';
import type { Operation } from '../model/operation.js';
import { isPaused, latestRequest } from '../model/request.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Condition, Phase, TenantStatus } from '../model/status.js';
import type { Tenant } from '../model/tenant.js';
import { summarize } from './compare.js';
import { releasedNamespaces } from './inventory.js';
import { quotaWarnings } from './quota.js';
import { conflictsOf } from './steps.js';

export interface Report {
  phase: Phase;
  reason: string;
  message: string;
}

const LONGEST_MESSAGE = 1000;

export function workingPhase({ kind }: Operation): Phase {
  return kind === 'finalize' || kind === 'delete' ? 'Terminating' : kind === 'create' ? 'Provisioning' : 'Updating';
}

/** Ready, Reconciling and Stalled are the conditions that GitOps tools read. */
function conditions(tenant: Tenant, { phase, reason, message }: Report, now: Date): Condition[] {
  const truths = {
    Ready: phase === 'Ready',
    Reconciling: phase !== 'Ready' && phase !== 'Failed',
    Stalled: phase === 'Failed',
    Paused: tenant.status?.paused === true,
  };
  return Object.entries(truths)
    .filter(([type, holds]) => holds || type === 'Ready')
    .map(([type, holds]) => {
      const status = holds ? 'True' : 'False';
      const earlier = tenant.status?.conditions?.find(
        (condition) => condition.type === type && condition.status === status,
      );
      const lastTransitionTime = earlier?.lastTransitionTime ?? now.toISOString().replace(/\.\d+/, '');
      const why =
        type === 'Paused' ? { reason: 'Paused', message: 'repair and renewal are stopped' } : { reason, message };
      return { type, status, ...why, observedGeneration: tenant.metadata.generation, lastTransitionTime };
    });
}

/** The tenant's status with a new phase and message. */
export function reportedStatus(tenant: Tenant, report: Report, now: Date): TenantStatus {
  const message = report.message.slice(0, LONGEST_MESSAGE);
  const state = report.phase === 'Ready' ? 'Succeeded' : report.phase === 'Failed' ? 'Failed' : 'Pending';
  const { observedVersion } = tenant.status?.clusters?.[0] ?? {};
  return {
    ...tenant.status,
    phase: report.phase,
    conditions: conditions(tenant, { ...report, message }, now),
    clusters: [{ name: LOCAL_CLUSTER, state, message, observedVersion }],
    lastRequest: latestRequest(tenant),
  };
}

/** Adds the pause, and leaves the rest as it is. */
export function pausedStatus(tenant: Tenant, now: Date): TenantStatus {
  const report = {
    phase: tenant.status?.phase ?? 'Provisioning',
    reason: statusReason(tenant),
    message: statusMessage(tenant),
  };
  const status = reportedStatus({ ...tenant, status: { ...tenant.status, paused: true } }, report, now);
  const others = tenant.status?.conditions?.filter(({ type }) => type !== 'Paused') ?? [];
  return { ...status, conditions: [...others, ...(status.conditions ?? []).filter(({ type }) => type === 'Paused')] };
}

/** `invalid` is the API server's refusal, and `contested` the objects that something else keeps changing. */
export function finalReport(snapshot: Snapshot, invalid?: string, contested: string[] = []): Report {
  if (invalid) return { phase: 'Failed', reason: 'Invalid', message: invalid };
  if (contested.length > 0)
    return {
      phase: 'Degraded',
      reason: 'Contested',
      message: `something else keeps changing ${summarize(contested)}; repairs are slowed`,
    };
  const conflicts = conflictsOf(snapshot).map(({ message }) => message);
  if (conflicts.length > 0)
    return { phase: 'Failed', reason: 'Conflict', message: conflicts.join('; ').slice(0, LONGEST_MESSAGE) };
  const released = releasedNamespaces(snapshot);
  const count = snapshot.active.length;
  const notes = [
    ...(released.length > 0 ? [`released, with contents kept: ${released.join(', ')}`] : []),
    ...quotaWarnings(snapshot),
  ];
  const note = notes.map((text) => `; ${text}`).join('');
  return {
    phase: 'Ready',
    reason: 'Ready',
    message: `${count} ${count === 1 ? 'namespace is' : 'namespaces are'} ready${note}`,
  };
}

/** The status at the end of an operation. */
export function finalStatus(snapshot: Snapshot, tenant: Tenant, report: Report, now: Date): TenantStatus {
  const { active, issuance, inventory, cluster } = snapshot;
  const status = reportedStatus(
    { ...tenant, status: { ...tenant.status, paused: isPaused(tenant) || undefined } },
    report,
    now,
  );
  const released = releasedNamespaces(snapshot);
  const valid = inventory.identities.some(({ id }) => id === issuance?.id) ? issuance : undefined;
  const secret = `${SYSTEM_NAMESPACE}/${kubeconfigName(snapshot.name)}`;
  return {
    ...status,
    observedGeneration: tenant.metadata.generation,
    clusters: status.clusters?.map((entry) => ({ ...entry, observedVersion: versionOf(cluster) })),
    namespaces: active,
    namespaceCount: active.length,
    releasedNamespaces: released.length > 0 ? released : undefined,
    credential: valid && {
      id: valid.id,
      issuer: valid.issuer,
      secret,
      expiresAt: valid.expiresAt,
      renewAt: valid.renewAt,
    },
    observedRotation: inventory.rotation,
  };
}
