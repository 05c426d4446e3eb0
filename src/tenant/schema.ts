import { z } from 'zod';
import { accessFields, accessNamespacesRule } from '../features/access/schema.js';
import { classFields } from '../features/classes/assigned.js';
import { placementFields } from '../features/clusters/schema.js';
import { controlPlaneFields, controlPlaneRules } from '../features/control-plane/schema.js';
import { deletionFields } from '../features/deletion/schema.js';
import { expiryFields } from '../features/expiry/schema.js';
import { guardrailFields } from '../features/guardrails/schema.js';
import { defaultNamespaceRule, namespaceFields } from '../features/namespaces/schema.js';
import { networkFields, policyNamespacesRule } from '../features/network/schema.js';
import { nodeFields } from '../features/nodes/schema.js';
import { boundsRules, quotaFields } from '../features/quota/schema.js';
import { resourceFields, resourceNamespacesRule } from '../features/resources/schema.js';
import { selfServiceFields, selfServiceNameRule } from '../features/self-service/schema.js';
import { suspensionFields } from '../features/suspension/schema.js';
import type { KubeObject } from '../platform/kube/objects.js';
import { metadata, optional } from '../platform/schema/fields.js';
import { withRules, type Rule } from '../platform/schema/rule.js';
import { API_VERSION } from './names.js';
import type { TenantStatus } from './status/schema.js';

/** The fields' order is that of the costly rules in the admission policy. */
export const tenantSpec = z.strictObject({
  ...classFields,
  ...namespaceFields,
  ...accessFields,
  ...quotaFields,
  ...networkFields,
  ...guardrailFields,
  ...suspensionFields,
  ...placementFields,
  ...deletionFields,
  ...selfServiceFields,
  ...controlPlaneFields,
  ...nodeFields,
  ...resourceFields,
  ...expiryFields,
});
export type TenantSpec = z.infer<typeof tenantSpec>;

const manifestFields = z.strictObject({
  apiVersion: z.literal(API_VERSION),
  kind: z.literal('Tenant'),
  metadata,
  spec: optional(
    tenantSpec,
    'What the tenant gets. Every field is optional. Defaults are never stored; "tenantry describe" shows them.',
  ),
});
export type TenantManifest = z.infer<typeof manifestFields>;

/** For a rule that relates two fields, of which the class may give one. Such a tenant is checked with the class's values. */
const unlessClassed = (rule: Rule<TenantManifest>): Rule<TenantManifest> => ({
  ...rule,
  check: (tenant) => Boolean(tenant.spec?.class) || rule.check(tenant),
  cel: `(has(self.spec) && has(self.spec.class) && self.spec.class != '') || (${rule.cel})`,
});

export const tenantManifest = withRules(
  manifestFields,
  ...controlPlaneRules,
  selfServiceNameRule,
  ...[defaultNamespaceRule, accessNamespacesRule, policyNamespacesRule, resourceNamespacesRule, ...boundsRules].map(
    unlessClassed,
  ),
).describe(
  'A team or customer, with the namespaces, access, quota and isolation that it gets. Tenantry creates these, keeps them as the spec says, and removes them when the Tenant is deleted.',
);

/** A Tenant as the API server holds it. */
export interface Tenant extends KubeObject {
  spec?: TenantSpec;
  status?: TenantStatus;
  /** @deprecated Never set. */
  view?: { cluster: string; whole: Tenant };
}
