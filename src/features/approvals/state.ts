import type { HasMetadata } from '../../platform/kube/objects.js';
import { selects } from '../../platform/kube/selector.js';
import type { PolicyRule } from '../../platform/rbac/types.js';
import { Annotation, GROUP } from '../../tenant/names.js';
import { onMemberCluster, storedOf, type AnyTenant } from '../../tenant/on-cluster.js';
import type { CoveringPolicy, OpenRequest } from './status.js';

export const LIMITS = {
  defaultMaxDuration: '8h',
  /** In characters. */
  reason: 256,
  /** Of one tenant's requests for access. */
  pending: 20,
  pendingMs: 24 * 3600_000,
  /** How long a request is kept once it is finished. Its name isn't used again before then. */
  keptMs: 7 * 24 * 3600_000,
};

/** As a worker last recorded them, which it does before any operation. */
export function policiesOf(tenant: AnyTenant, action?: CoveringPolicy['actions'][number]): CoveringPolicy[] {
  const all = storedOf(tenant).status?.approvals?.policies ?? [];
  return action ? all.filter(({ actions }) => actions.includes(action)) : all;
}

export const requestsOf = (tenant: AnyTenant): OpenRequest[] => storedOf(tenant).status?.approvals?.requests ?? [];

const requestFor = (tenant: AnyTenant, subject: string): OpenRequest | undefined =>
  requestsOf(tenant).find((request) => request.subject === subject);

/** Whether what `subject` identifies may be destroyed. */
export const isApproved = (tenant: AnyTenant, subject: string): boolean =>
  policiesOf(tenant, 'delete').length === 0 || requestFor(tenant, subject)?.state === 'Approved';

/** Why it may not. */
export function approvalWait(tenant: AnyTenant, subject: string): string | undefined {
  if (isApproved(tenant, subject)) return undefined;
  const { name, state } = requestFor(tenant, subject) ?? {};
  if (state === 'Denied') return `the request ${name} was denied`;
  return `waiting for the approval of ${name ? `the request ${name}` : 'a second person'}`;
}

/** For the condition AwaitingApproval. */
export function pendingApprovals(requests: OpenRequest[] = []): string | undefined {
  const pending = requests.filter(({ state }) => state === 'Pending');
  return pending.map(({ name, summary }) => `${name}: ${summary}`).join('; ') || undefined;
}

/** Who asks to destroy something, so that they can't approve it. Admission holds the name to the caller's own. */
export const requesterMarks = (user: string, reason?: string): Record<string, string | null> => ({
  [Annotation.requestedBy]: user,
  [Annotation.reason]: reason ?? null,
});

/** The same for a Tenant, which needs them only under a policy. */
export const requesterMarksOn = (tenant: AnyTenant, user: string, reason?: string): Record<string, string | null> =>
  policiesOf(tenant).length > 0 ? requesterMarks(user, reason) : {};

/** For members' role. The verb `request` is one that only admission asks for. */
export function requestRules(tenant: AnyTenant): PolicyRule[] {
  if (policiesOf(tenant, 'access').length === 0 || onMemberCluster(tenant)) return [];
  return [
    { apiGroups: [GROUP], resources: ['tenants'], resourceNames: [tenant.metadata.name], verbs: ['request'] },
    { apiGroups: [GROUP], resources: ['approvalrequests'], verbs: ['create'] },
  ];
}

function marks(key: string, values: string[], separator: string): Record<string, string> {
  return values.length > 0 ? { [key]: [...new Set(values)].join(separator) } : {};
}

/** For the namespace of the tenant's claims, where admission needs them on every cluster. */
export const approverMarks = (tenant: AnyTenant): Record<string, string> =>
  marks(
    Annotation.approvers,
    policiesOf(tenant, 'delete').flatMap(({ approvers }) => approvers),
    '\n',
  );

/** A released namespace stays under its policies, or one person could have another tenant adopt it, and delete that. */
export const releaseMarks = (tenant: AnyTenant): Record<string, string> =>
  marks(
    Annotation.approvalPolicies,
    policiesOf(tenant, 'delete').map(({ name }) => name),
    ',',
  );

export function policyLackedFor(tenant: AnyTenant, { metadata }: HasMetadata): string | undefined {
  const held = policiesOf(tenant, 'delete').map(({ name }) => name);
  return metadata.annotations?.[Annotation.approvalPolicies]?.split(',').find((name) => !held.includes(name));
}

/** For a client that waits: nothing if no approval is lacking, and an empty text until the request has been made. */
export function approvalOf(tenant: AnyTenant, asked: { subject: string } | undefined): string | undefined {
  const wait = asked && approvalWait(tenant, asked.subject);
  return wait && (requestFor(tenant, asked.subject) ? wait : '');
}

/** Whether a change of its labels takes it out of a policy's selector. */
export const leavesPolicy = (live: AnyTenant, next: HasMetadata): boolean =>
  policiesOf(live).some(
    ({ selector = {} }) => selects(selector, live.metadata.labels) && !selects(selector, next.metadata.labels),
  );
