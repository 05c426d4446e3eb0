import { seconds } from '../../platform/kube/admission-policy.js';

const ttlOf = (of: string): string => seconds(`${of}.spec.ttl`);

/** CEL for an update that has a Tenant, or a claim, deleted sooner than it would have been. */
export const SOONER = {
  tenant:
    'object.?spec.?expiresAt.hasValue() && (!oldObject.?spec.?expiresAt.hasValue() || timestamp(object.spec.expiresAt) < timestamp(oldObject.spec.expiresAt))',
  claim: `object.?spec.?ttl.hasValue() && (!oldObject.?spec.?ttl.hasValue() || ${ttlOf('object')} < ${ttlOf('oldObject')})`,
};
