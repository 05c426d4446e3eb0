import { tolerate } from '../../platform/kube/errors.js';
import type { Kube } from '../../platform/kube/kube.js';
import { selects } from '../../platform/kube/selector.js';
import { sameJson } from '../../platform/same-json.js';
import type { Tenant } from '../../tenant/schema.js';
import { subjectText } from '../access/temporary.js';
import type { ApprovalPolicy } from './schema.js';
import { LIMITS, policiesOf } from './state.js';
import type { CoveringPolicy } from './status.js';

export async function readPolicies({ hub }: Kube): Promise<ApprovalPolicy[]> {
  return (await hub.list<ApprovalPolicy>('ApprovalPolicy').catch(tolerate(404))) ?? [];
}

export const versionOfPolicy = ({ metadata: { uid = '', generation } }: ApprovalPolicy): string =>
  `${uid.slice(0, 8)}.${generation}`;

export const selectsTenant = ({ spec }: ApprovalPolicy, { metadata }: Tenant): boolean =>
  selects(spec.selector ?? {}, metadata.labels);

/**
 * The policies that a tenant is under: those that select it, and those that would select the labels which it had. So a
 * change of its labels frees it from none, and a change of the policy does.
 */
export function coverage(tenant: Tenant, policies: ApprovalPolicy[], earlier = policiesOf(tenant)): CoveringPolicy[] {
  return policies
    .flatMap((policy): CoveringPolicy[] => {
      const [{ name }, { selector = {}, actions, approvers, maxDuration = LIMITS.defaultMaxDuration }] = [
        policy.metadata,
        policy.spec,
      ];
      const labels = [tenant.metadata.labels ?? {}, earlier.find((one) => one.name === name)?.labels].find(
        (some) => some && selects(selector, some),
      );
      const version = versionOfPolicy(policy);
      return labels
        ? [
            {
              name,
              version,
              selector,
              actions,
              approvers: approvers.map((one) => subjectText(one)),
              maxDuration,
              labels,
            },
          ]
        : [];
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Those that it is under and that no longer select it. */
export const relabelledFrom = (tenant: Tenant, covering: CoveringPolicy[], policies: ApprovalPolicy[]): string[] =>
  policies
    .filter((policy) => covering.some(({ name }) => name === policy.metadata.name) && !selectsTenant(policy, tenant))
    .map(({ metadata }) => metadata.name);

/** The Tenant as it will be once a worker has recorded its policies. */
export function withCoverage(tenant: Tenant, policies: ApprovalPolicy[]): Tenant {
  const covering = coverage(tenant, policies);
  if (covering.length === 0 && !tenant.status?.approvals) return tenant;
  const approvals = { policies: covering, requests: tenant.status?.approvals?.requests ?? [] };
  return { ...tenant, status: { ...tenant.status, approvals } };
}

/** For the plan of a manifest. `next` has its coverage. */
export function coverageNotes(live: Tenant | undefined, next: Tenant, policies: ApprovalPolicy[]): string[] {
  const before = live ? policiesOf(live).map(({ name }) => name) : [];
  return [
    ...policiesOf(next)
      .filter(({ name }) => !before.includes(name))
      .map(({ name }) => `It comes under the approval policy "${name}"`),
    ...relabelledFrom(next, policiesOf(next), policies).map(
      (name) => `It stays under the approval policy "${name}" until an approver agrees to its new labels`,
    ),
  ];
}

/** For before a deletion becomes final: a policy may have come since the operation began. */
export async function hasCurrentPolicies(kube: Kube, tenant: Tenant): Promise<boolean> {
  return sameJson(coverage(tenant, await readPolicies(kube)), policiesOf(tenant));
}
