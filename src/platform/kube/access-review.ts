import type { PolicyRule } from '../rbac/types.js';
import { ApiError } from './errors.js';
import type { Kube } from './kube.js';

const AUTHORIZATION = 'authorization.k8s.io/v1';

async function review<T>(kube: Kube, kind: string, spec: object): Promise<T> {
  const body = { apiVersion: AUTHORIZATION, kind, spec };
  return (await kube.request<{ status: T }>('POST', `/apis/${AUTHORIZATION}/${kind.toLowerCase()}s`, { body })).status;
}

/** Asks Kubernetes whether this connection's own user holds a right. */
export async function may(kube: Kube, resourceAttributes: object): Promise<boolean> {
  return (await review<{ allowed: boolean }>(kube, 'SelfSubjectAccessReview', { resourceAttributes })).allowed;
}

export async function rulesIn(kube: Kube, namespace: string): Promise<PolicyRule[]> {
  return (await review<{ resourceRules: PolicyRule[] }>(kube, 'SelfSubjectRulesReview', { namespace })).resourceRules;
}

/** For a request that takes several writes, of which the last would be refused. */
export async function requireRight(
  kube: Kube,
  attributes: { group: string; resource: string; name: string; verb: string },
): Promise<void> {
  const { resource, name, verb } = attributes;
  if (!(await may(kube, attributes)))
    throw new ApiError(403, { message: `You may not ${verb} ${resource} "${name}".` });
}
