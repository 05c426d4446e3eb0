import type { ApprovalRequest, RequestSpec } from './schema.js';
import type { OpenRequest, RequestState } from './status.js';

/** A request as a row of a list. */
export interface RequestSummary {
  name: string;
  tenant: string;
  action: RequestSpec['action'];
  /** Empty if Kubernetes didn't record who it was. */
  requester: string;
  state: RequestState;
  summary: string;
  reason?: string;
  /** When the access that was approved ends. */
  expiresAt?: string;
  /** The rest is there for those who may read ApprovalRequests. */
  message?: string;
  createdAt?: string;
  uid?: string;
  /** No decision can change it any more. */
  finished?: boolean;
}

export const describeRequest = ({ summary, role, duration }: RequestSpec): string =>
  summary ?? `the role ${role} for ${duration}`;

export function summarizeRequest({ metadata, spec, status = {} }: ApprovalRequest): RequestSummary {
  const { tenant, action, requester = '', reason } = spec;
  const { state = 'Pending', message = 'waiting for a worker', expiresAt, finishedAt } = status;
  const { name, uid, creationTimestamp: createdAt } = metadata;
  const summary = describeRequest(spec);
  return {
    name,
    tenant,
    action,
    requester,
    state,
    summary,
    reason,
    expiresAt,
    message,
    createdAt,
    uid,
    finished: Boolean(finishedAt),
  };
}

export function summarizeOpen(
  tenant: string,
  { name, action, requester = '', state, summary, reason, expiresAt }: OpenRequest,
): RequestSummary {
  return { name, tenant, action, requester, state, summary, reason, expiresAt };
}
