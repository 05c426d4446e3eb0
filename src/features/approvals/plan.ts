import { sameJson } from '../../platform/same-json.js';
import type { Actor } from '../../tenant/operation.js';
import type { Tenant } from '../../tenant/schema.js';
import type { Review } from './review.js';
import { describeRequest } from './summary.js';

/** Something that a person did, or that a rule did to their request. History keeps each. */
export interface News {
  reason: 'ApprovalNeeded' | 'Approved' | 'Denied' | 'Refused' | 'Cancelled';
  text: string;
  by?: string;
}

const quoted = (text: string | undefined): string => (text ? `: ${JSON.stringify(text)}` : '');

export function newsOf({ request: { spec, status: before = {} }, status }: Review['judged'][number]): News[] {
  const { requester, reason, decisions = [] } = spec;
  const asked = `${requester ?? 'an unrecorded client'} asks ${spec.action === 'access' ? 'for' : 'to'} ${describeRequest(spec)}`;
  const ended =
    status.state !== before.state && (status.state === 'Refused' || status.state === 'Cancelled') && status.state;
  return [
    ...(before.state
      ? []
      : [{ reason: 'ApprovalNeeded' as const, text: `${asked.slice(0, 180)}${quoted(reason)}`, by: requester }]),
    ...decisions.slice(before.decisions ?? 0).map(({ by, verdict, policy, comment }): News => {
      const reason = verdict === 'Deny' ? 'Denied' : 'Approved';
      return { reason, text: `${reason.toLowerCase()} by ${by}, for the policy ${policy}${quoted(comment)}`, by };
    }),
    ...(ended ? [{ reason: ended, text: `${ended.toLowerCase()}: ${status.message}` }] : []),
  ];
}

/** Who the operation `review` is by, if one is due. */
export function reviewerOf({ unasked, judged }: Review): Actor | undefined {
  const people = [...unasked.map(({ requester }) => requester), ...judged.flatMap(newsOf).map(({ by }) => by)];
  const name = people.find(Boolean);
  if (name) return { name, source: 'authenticated' };
  return people.length > 0 ? { name: 'tenantry', source: 'system' } : undefined;
}

export const changedIn = ({ judged }: Review): Review['judged'] =>
  judged.filter(({ request, status }) => !sameJson(request.status, status));

export const isRecorded = (tenant: Tenant, reviewed: Review): boolean =>
  reviewed.unasked.length + changedIn(reviewed).length === 0 && sameJson(tenant.status?.approvals, reviewed.approvals);
