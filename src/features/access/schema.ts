import { z } from 'zod';
import { dnsLabel, dnsSubdomain, optional, timestamp } from '../../platform/schema/fields.js';
import { faultsOf, withRules, type ManifestRule } from '../../platform/schema/rule.js';
import { LIMITS } from '../../tenant/limits.js';
import { ROLES } from '../../tenant/names.js';
import { CEL_LISTED, foreign, type WithNamespaces } from '../namespaces/schema.js';

const RBAC_GROUP = 'rbac.authorization.k8s.io';

const subject = withRules(
  z.strictObject({
    kind: z.enum(['User', 'Group', 'ServiceAccount']).describe('What the name refers to.'),
    name: z.string().min(1).max(512).describe('The name, as the cluster authenticates it.'),
    namespace: optional(
      dnsLabel,
      "A ServiceAccount's namespace. Default: the account of that name in each namespace, which gets the role there alone.",
    ),
    apiGroup: optional(z.enum(['', RBAC_GROUP]), 'Not needed. Accepted so that subjects can be copied from a binding.'),
  }),
  {
    message: 'a User or Group takes no namespace',
    check: ({ kind, namespace }) => kind === 'ServiceAccount' || namespace === undefined,
    cel: "self.kind == 'ServiceAccount' || !has(self.namespace)",
    costly: true,
  },
  {
    message: 'a ServiceAccount has no apiGroup, and its name is lower-case letters, digits, dashes and dots',
    check: ({ kind, name, apiGroup }) =>
      kind !== 'ServiceAccount' || (!apiGroup && dnsSubdomain.safeParse(name).success),
    cel: "self.kind != 'ServiceAccount' || ((!has(self.apiGroup) || self.apiGroup == '') && !format.dns1123Subdomain().validate(self.name).hasValue())",
    costly: true,
  },
);

export const accessEntry = z.strictObject({
  role: dnsLabel.describe(`The role to grant: ${ROLES.join(', ')}, or the name of a TenantRole.`),
  subjects: z.array(subject).min(1).max(LIMITS.subjects).describe(`Who gets the role. At most ${LIMITS.subjects}.`),
  namespaces: optional(
    z.array(dnsLabel).min(1).max(LIMITS.namespaces),
    "Which of the tenant's namespaces the role applies in. Default: all.",
  ),
  expiresAt: optional(timestamp, 'When the role is taken away again. Default: never.'),
});
export type AccessEntry = z.infer<typeof accessEntry>;

export const accessFields = {
  access: optional(
    z.array(accessEntry).max(LIMITS.accessEntries),
    `Who has which role in the tenant's namespaces, in at most ${LIMITS.accessEntries} entries; [] leaves only the tenant's kubeconfig. Default: the groups tenantry:NAME:admins (admin) and tenantry:NAME:viewers (view).`,
  ),
};

export const accessNamespacesRule: ManifestRule<WithNamespaces & { access?: AccessEntry[] }> = {
  message: "spec.access[].namespaces must be among the tenant's namespaces",
  check: (tenant) =>
    (tenant.spec?.access ?? []).flatMap((entry, index) =>
      faultsOf(entry.namespaces, (name) => foreign(tenant, name), ['spec', 'access', index, 'namespaces']),
    ),
  cel: `!has(self.spec) || !has(self.spec.access) || [${CEL_LISTED} ? self.spec.namespaces.map(o, o.name) : [self.metadata.name + '-default']].all(own, self.spec.access.all(a, !has(a.namespaces) || sets.contains(own, a.namespaces)))`,
  costly: true,
};
