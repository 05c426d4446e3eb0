import { z } from 'zod';
import { pluralOf } from '../kinds/definition.js';
import { CONFIG_KINDS } from '../kinds/index.js';
import { may, rulesIn } from '../platform/kube/access-review.js';
import type { Kube } from '../platform/kube/kube.js';
import { inParallel } from '../platform/parallel.js';
import { dnsLabel } from '../platform/schema/fields.js';
import { claimsNamespace, GROUP, SYSTEM_NAMESPACE } from '../tenant/names.js';
import { route } from './route.js';

interface Attributes {
  verb: string;
  resource: string;
  subresource?: string;
  name?: string;
  namespace?: string;
}

const each = (verbs: string[], rest: Omit<Attributes, 'verb'>): Attributes[] =>
  verbs.map((verb) => ({ verb, ...rest }));

const GENERAL = [
  ...each(['list', 'create'], { resource: 'tenants' }),
  ...each(['approve'], { resource: 'approvalpolicies' }),
  ...CONFIG_KINDS.flatMap((kind) => each(['list', 'create', 'update', 'delete'], { resource: pluralOf(kind) })),
];

const onTenant = (name: string): Attributes[] => [
  ...each(['patch', 'update', 'delete'], { resource: 'tenants', name }),
  ...each(['get'], { resource: 'tenants', subresource: 'kubeconfig', name }),
  ...each(['list', 'create', 'update', 'delete'], { resource: 'namespaceclaims', namespace: claimsNamespace(name) }),
];

const nameOf = ({ verb, resource, subresource }: Attributes): string =>
  `${verb} ${resource}${subresource ? `/${subresource}` : ''}`;

/** An approver's right names the policy, so no review without a name finds it. */
async function holds(kube: Kube, attributes: Attributes): Promise<boolean> {
  if (await may(kube, { group: GROUP, ...attributes })) return true;
  return (
    attributes.verb === 'approve' &&
    (await rulesIn(kube, SYSTEM_NAMESPACE)).some(
      ({ verbs, apiGroups }) => verbs.includes('approve') && apiGroups?.includes(GROUP),
    )
  );
}

export const RIGHTS = route({
  id: 'getRights',
  method: 'GET',
  path: '/v1/rights',
  summary: 'What the caller may do, as Kubernetes says',
  needs: 'nothing',
  query: z.strictObject({
    tenant: dnsLabel.optional().describe('The rights on this tenant, in place of the general ones.'),
  }),
  answer: 'Rights',
  async handle({ caller, query: { tenant } }) {
    const asked = tenant ? onTenant(tenant) : GENERAL;
    const verdicts = await inParallel(asked, (attributes) => holds(caller.client.session.kube, attributes));
    return { allowed: asked.filter((_, index) => verdicts[index]).map(nameOf) };
  },
});
