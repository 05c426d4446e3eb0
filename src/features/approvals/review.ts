import { soleCondition } from '../../activities/report-state.js';
import { toSeconds, toTimestamp } from '../../platform/duration.js';
import { hasAppliedGrant } from '../../tenant/additions.js';
import { isBuiltIn, LOCAL_CLUSTER } from '../../tenant/names.js';
import { memberClustersOf, tenantOn } from '../../tenant/per-cluster.js';
import type { Tenant } from '../../tenant/schema.js';
import { roleFault } from '../../tenant/target-cluster.js';
import { hasPassed } from '../expiry/state.js';
import type { TenantRole } from '../roles/schema.js';
import { asksOf, relabelSubject, type Ask } from './asks.js';
import { coverage, relabelledFrom } from './coverage.js';
import type { ApprovalPolicy, ApprovalRequest, RequestStatus } from './schema.js';
import { LIMITS } from './state.js';
import type { CoveringPolicy, OpenRequest } from './status.js';
import { describeRequest } from './summary.js';

/** So many finished requests for access stay in the Tenant's status, which is where members see what became of theirs. */
const MOST_FINISHED = 5;

export interface ReviewInput {
  tenant: Tenant;
  policies: ApprovalPolicy[];
  requests: ApprovalRequest[];
  roles: TenantRole[];
  /** From the inventory, for a Tenant that has lost its status. */
  earlier?: CoveringPolicy[];
}

export interface Review {
  approvals: NonNullable<Tenant['status']>['approvals'];
  /** What has no request yet. */
  unasked: Ask[];
  /** Every request that isn't finished, with the status that it is to have. */
  judged: { request: ApprovalRequest; status: RequestStatus }[];
}

type Verdict = Pick<RequestStatus, 'state' | 'message' | 'expiresAt' | 'policies'> & { finished?: boolean };

/** Admission has checked who made each decision. A denial stands, whatever is approved after it. */
function decided({ spec: { decisions = [], requester } }: ApprovalRequest, policies: string[]): Verdict {
  const counted = decisions.filter(({ policy }) => policies.includes(policy));
  const denial = counted.find(({ verdict }) => verdict === 'Deny');
  if (denial) return { state: 'Denied', message: `denied by ${denial.by}`, policies };
  const approvals = counted.filter(({ by }) => by !== requester);
  const lacking = policies.filter((policy) => !approvals.some((one) => one.policy === policy));
  return lacking.length > 0
    ? { state: 'Pending', message: `waiting for an approver of ${lacking.join(' and of ')}`, policies }
    : {
        state: 'Approved',
        message: `approved by ${[...new Set(approvals.map(({ by }) => by))].join(' and ')}`,
        policies,
      };
}

function objection({ tenant, roles }: ReviewInput, { spec }: ApprovalRequest): string | undefined {
  const { role = '' } = spec;
  if (tenant.metadata.deletionTimestamp) return 'the tenant has been deleted';
  const custom = roles.find(({ metadata }) => metadata.name === role);
  return isBuiltIn(role) ? undefined : roleFault(tenant.metadata.name, role, custom);
}

function judgeAccess(input: ReviewInput, request: ApprovalRequest, covering: CoveringPolicy[], now: Date): Verdict {
  const { metadata, spec, status = {} } = request;
  const policies = covering.filter(({ actions }) => actions.includes('access'));
  const { expiresAt } = status;
  const names = policies.map(({ name }) => name);
  const verdict = decided(request, expiresAt ? (status.policies ?? []) : names);
  const end = (state: Verdict['state'], message: string): Verdict => ({
    ...verdict,
    expiresAt,
    state,
    message,
    finished: true,
  });
  if (verdict.state === 'Denied') return { ...verdict, finished: true };
  const fault = objection(input, request);
  if (fault) return end(status.state ? 'Cancelled' : 'Refused', fault);
  if (expiresAt) return hasPassed(expiresAt, now) ? end('Expired', 'its time is up') : { ...verdict, expiresAt };

  const seconds = toSeconds(spec.duration ?? '');
  const strict = policies.find(({ maxDuration }) => seconds > toSeconds(maxDuration));
  if (policies.length === 0) return end('Refused', 'no approval policy lets members of this tenant ask for access');
  if (strict) return end('Refused', `the policy ${strict.name} allows at most ${strict.maxDuration}`);
  if (lapseOf(metadata) <= now.getTime()) return end('Expired', 'it was not granted within a day');
  return verdict.state === 'Approved'
    ? { ...verdict, expiresAt: toTimestamp(now.getTime() + seconds * 1000) }
    : verdict;
}

export const lapseOf = ({ creationTimestamp = '' }: ApprovalRequest['metadata']): number =>
  Date.parse(creationTimestamp) + LIMITS.pendingMs;

/** It is finished once it is no longer asked for. So an approval is used once, and asking anew takes another. */
function judgeAsk(request: ApprovalRequest, ask: Ask | undefined): Verdict {
  if (ask) return decided(request, ask.policies);
  const { state = 'Pending', message, policies } = request.status ?? {};
  return state === 'Pending'
    ? { state: 'Cancelled', message: 'it is no longer asked for', policies, finished: true }
    : { state, message, policies, finished: true };
}

/** A cluster that doesn't answer isn't waited for. */
function isInForce(tenant: Tenant, { metadata }: ApprovalRequest): boolean {
  return [LOCAL_CLUSTER, ...memberClustersOf(tenant)]
    .flatMap((cluster) => tenantOn(tenant, cluster) ?? [])
    .filter(({ cluster, status }) => cluster === LOCAL_CLUSTER || !(status?.released || status?.phase === 'Degraded'))
    .every((one) => hasAppliedGrant(one, metadata.name));
}

function statusOf(
  tenant: Tenant,
  request: ApprovalRequest,
  { finished, ...verdict }: Verdict,
  now: Date,
): RequestStatus {
  const { state = 'Pending', message = '' } = verdict;
  const holds = state === 'Approved' && (request.spec.action !== 'access' || isInForce(tenant, request));
  return {
    ...verdict,
    tenantUID: request.status?.tenantUID ?? tenant.metadata.uid,
    decisions: request.spec.decisions?.length,
    finishedAt: finished ? toTimestamp(now) : undefined,
    conditions: soleCondition(request, { type: 'Ready', holds, reason: state, message }, now),
  };
}

function toOpen({ metadata: { name }, spec }: ApprovalRequest, status: RequestStatus = {}): OpenRequest {
  const { action, requester, reason, subject, role } = spec;
  const { state = 'Pending', message, expiresAt } = status;
  const summary = describeRequest(spec) + (state === 'Refused' ? ` (${message})` : '');
  return { name, action, state, summary, requester, reason, subject, role, expiresAt };
}

const byAge = ({ metadata: a }: ApprovalRequest, { metadata: b }: ApprovalRequest): number =>
  `${a.creationTimestamp} ${a.name}` < `${b.creationTimestamp} ${b.name}` ? -1 : 1;

const isAbout = ({ metadata }: Tenant, request: ApprovalRequest): boolean =>
  request.status?.tenantUID
    ? request.status.tenantUID === metadata.uid
    : (request.metadata.creationTimestamp ?? '') >= (metadata.creationTimestamp ?? '');

/** Which policies a tenant is under, and what becomes of its requests. */
export function review(input: ReviewInput, now: Date): Review {
  const { tenant, policies, earlier } = input;
  const requests = input.requests.toSorted(byAge);
  const open = requests.filter(({ status }) => !status?.finishedAt);
  const held = coverage(tenant, policies, earlier);
  const relabelled = relabelledFrom(tenant, held, policies);
  // The approval is on the request before it takes effect, and so is in history.
  const isFreed = (policy: string): boolean =>
    relabelled.includes(policy) &&
    open.some(
      (one) => isAbout(tenant, one) && one.spec.subject === relabelSubject(policy) && one.status?.state === 'Approved',
    );
  const covering = held.filter(({ name }) => !isFreed(name));
  const deleting = covering.filter(({ actions }) => actions.includes('delete')).map(({ name }) => name);
  const unasked = new Map(asksOf(tenant, deleting, relabelled).map((ask) => [ask.subject, ask]));

  let pending = 0;
  const judge = (request: ApprovalRequest): Verdict => {
    const { action, subject = '' } = request.spec;
    if (!isAbout(tenant, request)) return judgeOrphan(request);
    if (action !== 'access') {
      const ask = unasked.get(subject);
      unasked.delete(subject);
      return judgeAsk(request, ask);
    }
    const verdict = judgeAccess(input, request, covering, now);
    return verdict.state === 'Pending' && (pending += 1) > LIMITS.pending
      ? { state: 'Refused', message: `the tenant has ${LIMITS.pending} requests waiting already`, finished: true }
      : verdict;
  };
  const judged = open.map((request) => ({ request, status: statusOf(tenant, request, judge(request), now) }));

  const all = requests
    .filter((request) => isAbout(tenant, request))
    .map((request) => judged.find((one) => one.request === request) ?? { request, status: request.status });
  const listed = [
    ...all
      .filter(({ request, status }) => status?.finishedAt && request.spec.action === 'access')
      .slice(-MOST_FINISHED),
    ...all.filter(({ status }) => !status?.finishedAt),
  ].map(({ request, status }) => toOpen(request, status));
  return {
    approvals: covering.length + listed.length > 0 ? { policies: covering, requests: listed } : undefined,
    unasked: [...unasked.values()].filter(({ isFinal }) => !isFinal),
    judged,
  };
}

/** Of a request whose Tenant is gone. */
export function judgeOrphan({ spec, status = {} }: ApprovalRequest): Verdict {
  const { state = 'Pending', message, policies } = status;
  const stands = spec.action !== 'access' && state !== 'Pending';
  return {
    policies,
    finished: true,
    ...(stands ? { state, message } : { state: 'Cancelled', message: 'its tenant is gone' }),
  };
}
