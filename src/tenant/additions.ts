import { isInForce, timedAccess } from '../features/access/defaults.js';
import { policiesOf } from '../features/approvals/state.js';
import { expiryTimes, tenantExpiry } from '../features/expiry/state.js';
import { outputsVersion } from '../features/hooks/state.js';
import type { AnyTenant } from './on-cluster.js';

const [ACCESS, POLICY] = ['access/', 'policy/'];

const policyAdditions = (tenant: AnyTenant): string[] =>
  policiesOf(tenant).map(({ name, version }) => `${POLICY}${name}/${version}`);

/**
 * What decides a tenant's objects and can change while its spec doesn't: the grants that end at a time, and its approval
 * policies. Each cluster's status lists those that were applied there.
 */
export function additionsOf(tenant: AnyTenant, now: Date): string[] {
  const grants = timedAccess(tenant).flatMap((entry, index) =>
    isInForce(entry, now) ? [`${ACCESS}${entry.request ?? index}`] : [],
  );
  return [...grants, ...policyAdditions(tenant)];
}

const observed = ({ status }: AnyTenant, prefix: string): string[] =>
  status?.observedAdditions?.filter((addition) => addition.startsWith(prefix)) ?? [];

export const hasAppliedGrant = (tenant: AnyTenant, request: string): boolean =>
  observed(tenant, ACCESS).includes(ACCESS + request);

export function accessDue(tenant: AnyTenant, now: Date): 'end-access' | 'grant-access' | undefined {
  const wanted = additionsOf(tenant, now).filter((addition) => addition.startsWith(ACCESS));
  const applied = observed(tenant, ACCESS);
  if (applied.some((grant) => !wanted.includes(grant))) return 'end-access';
  return wanted.length > applied.length ? 'grant-access' : undefined;
}

/** Its policies, and its hooks' outputs. Unlike its grants, these need no clock, and a client's may be wrong. */
export const hasAppliedSettings = (tenant: AnyTenant): boolean =>
  observed(tenant, POLICY).join() === policyAdditions(tenant).join() &&
  tenant.status?.observedOutputs === outputsVersion(tenant);

/** When something falls due for the tenant with no change to it. */
export const timesOf = (tenant: AnyTenant): number[] => [
  ...timedAccess(tenant).map(({ expiresAt }) => Date.parse(expiresAt)),
  ...expiryTimes(tenantExpiry(tenant)),
];
