import { toSeconds } from '../../platform/duration.js';
import type { HasMetadata } from '../../platform/kube/objects.js';
import { deleter } from '../../tenant/actor.js';
import { summarize } from '../../tenant/compare.js';
import { resolveSpec } from '../../tenant/defaults.js';
import { Annotation, LOCAL_CLUSTER } from '../../tenant/names.js';
import { onManagementCluster } from '../../tenant/per-cluster.js';
import { latestRequest } from '../../tenant/request.js';
import type { Tenant } from '../../tenant/schema.js';
import { unansweredRestoration } from '../control-plane/backup/state.js';
import {
  deletionSubject,
  describeDisposal,
  isFinal,
  restoreDue,
  unansweredPurge,
  verdictOf,
} from '../deletion/state.js';
import { wasExpired } from '../expiry/state.js';
import type { RequestSpec } from './schema.js';
import { LIMITS } from './state.js';

/** Something that a Tenant or a claim asks for, and that needs an approval. */
export type Ask = Pick<RequestSpec, 'action' | 'requester' | 'reason'> & {
  subject: string;
  summary: string;
  policies: string[];
  /** It is under way already, so a policy that comes now is too late. */
  isFinal?: boolean;
};

type Asked = Pick<Ask, 'requester' | 'reason'>;

/** An approver can't ask without being named here, so a request with no requester is somebody else's. */
export function requesterOf(object: HasMetadata, otherwise?: string): Asked {
  const { annotations = {} } = object.metadata;
  const deletedBy = deleter(object);
  return {
    requester:
      annotations[Annotation.requestedBy] || (deletedBy.source === 'authenticated' ? deletedBy.name : otherwise),
    reason: annotations[Annotation.reason]?.slice(0, LIMITS.reason) || undefined,
  };
}

function describeDeletion(tenant: Tenant): string {
  const { retain, gracePeriod, namespaces } = resolveSpec(tenant);
  const names = [...new Set([...namespaces.map(({ name }) => name), ...(tenant.status?.namespaces ?? [])])];
  const hurry = toSeconds(gracePeriod) > 0 && verdictOf(tenant) === 'now' ? ', without its grace period' : '';
  const fate = `${retain ? 'keep' : 'destroy'} ${summarize(names)}${tenant.status?.controlPlane ? ' and its control plane' : ''}`;
  return `delete the ${wasExpired(tenant) ? 'expired ' : ''}tenant${hurry}, and ${fate}`;
}

function destructionsIn(tenant: Tenant): Omit<Ask, 'action' | 'policies'>[] {
  const local = onManagementCluster(tenant);
  if (tenant.metadata.deletionTimestamp) {
    const deletion = { subject: deletionSubject(local), summary: describeDeletion(tenant), isFinal: isFinal(local) };
    return restoreDue(local) ? [] : [{ ...deletion, ...requesterOf(tenant) }];
  }
  const request = latestRequest(local);
  const by = (id: string | undefined): Asked => requesterOf(tenant, request?.id === id ? request?.actor : undefined);
  const [purge, restoration] = [unansweredPurge(tenant), unansweredRestoration(local)];
  const parts = Object.entries(tenant.status?.parts ?? { [LOCAL_CLUSTER]: tenant.status ?? {} });
  return [
    ...(purge
      ? [
          {
            subject: purge.subject,
            summary: `purge ${describeDisposal(tenant, purge.disposal).join('; ')}`,
            ...by(purge.disposal.id),
          },
        ]
      : []),
    ...(restoration
      ? [
          {
            subject: restoration.subject,
            summary: `replace all its data with the backup ${restoration.backup} from ${restoration.store}`,
            ...by(restoration.request),
          },
        ]
      : []),
    ...parts.flatMap(([cluster, { deletedClaims = [] }]) =>
      deletedClaims.map(({ name, subject, ...asked }) => ({
        subject,
        summary: `destroy the namespace ${name} on ${cluster}${subject.endsWith('/now') ? ', without its grace period' : ''}`,
        ...asked,
      })),
    ),
  ];
}

export const relabelSubject = (policy: string): string => `relabel/${policy}`;

/** `deleting` are the tenant's policies that cover deletion, and `relabelled` those that no longer select it. */
export function asksOf(tenant: Tenant, deleting: string[], relabelled: string[]): Ask[] {
  const destructions = deleting.length > 0 ? destructionsIn(tenant) : [];
  return [
    ...destructions.map((ask): Ask => ({
      ...ask,
      summary: ask.summary.slice(0, 1000),
      action: 'delete',
      policies: deleting,
    })),
    ...relabelled.map((policy): Ask => ({
      action: 'relabel',
      subject: relabelSubject(policy),
      summary: `leave the approval policy ${policy}, which no longer selects it`,
      policies: [policy],
      ...requesterOf(tenant),
    })),
  ];
}
