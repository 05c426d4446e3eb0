import { pluralOf } from '../../kinds/definition.js';
import { KINDS } from '../../kinds/index.js';
import type { PolicyRule, Role } from '../../platform/rbac/index.js';
import { RBAC_VERSION } from '../../platform/rbac/types.js';
import {
  CLAIMANT_ROLE,
  GROUP,
  INSTALLATION,
  Label,
  OPERATOR_ROLE,
  OWNER_ROLE,
  VIEWER_ROLE,
} from '../../tenant/names.js';

const READ = ['get', 'list', 'watch'];
const WRITE = [...READ, 'create', 'update', 'patch', 'delete', 'deletecollection'];

const rule = (verbs: string[], group: string, resources: string): PolicyRule => ({
  apiGroups: [group],
  resources: resources.split(' '),
  verbs,
});

/** Endpoints and EndpointSlices are read-only: whoever writes them can send a Service's traffic into another tenant. */
const OWNER_RULES = [
  rule(
    WRITE,
    '',
    'configmaps events persistentvolumeclaims podtemplates secrets serviceaccounts services services/proxy',
  ),
  rule(
    WRITE,
    '',
    'pods pods/attach pods/exec pods/portforward pods/proxy replicationcontrollers replicationcontrollers/scale',
  ),
  rule([...READ, 'update', 'patch'], '', 'pods/ephemeralcontainers pods/resize'),
  rule(['create'], '', 'pods/eviction serviceaccounts/token'),
  rule(['impersonate'], '', 'serviceaccounts'),
  rule(READ, '', 'endpoints limitranges namespaces pods/log pods/status resourcequotas resourcequotas/status'),
  rule(
    WRITE,
    'apps',
    'controllerrevisions daemonsets deployments deployments/scale replicasets replicasets/scale statefulsets statefulsets/scale',
  ),
  rule(WRITE, 'autoscaling', 'horizontalpodautoscalers'),
  rule(WRITE, 'batch', 'cronjobs jobs'),
  rule(WRITE, 'coordination.k8s.io', 'leases'),
  rule(READ, 'discovery.k8s.io', 'endpointslices'),
  rule(WRITE, 'events.k8s.io', 'events'),
  rule(WRITE, 'networking.k8s.io', 'ingresses networkpolicies'),
  rule(WRITE, 'policy', 'poddisruptionbudgets'),
  rule(WRITE, 'rbac.authorization.k8s.io', 'rolebindings roles'),
  rule(WRITE, 'resource.k8s.io', 'resourceclaims resourceclaimtemplates'),
  rule(['create'], 'authorization.k8s.io', 'localsubjectaccessreviews'),
];

export function clusterRole(name: string, fields: Partial<Role>, labels: Record<string, string> = {}): Role {
  return {
    apiVersion: RBAC_VERSION,
    kind: 'ClusterRole',
    metadata: { name, labels: { [Label.installation]: 'true', ...labels } },
    ...fields,
  };
}

/** `owner` also takes whatever is aggregated to `admin`, so that it stays the widest role as operators are installed. */
export function ownerRoles(): Role[] {
  const sources = [Label.aggregateToOwner, 'rbac.authorization.k8s.io/aggregate-to-admin'];
  return [
    clusterRole(CLAIMANT_ROLE, { rules: [rule(WRITE, GROUP, 'namespaceclaims')] }),
    clusterRole(`${OWNER_ROLE}:base`, { rules: OWNER_RULES }, { [Label.aggregateToOwner]: 'true' }),
    clusterRole(OWNER_ROLE, {
      aggregationRule: { clusterRoleSelectors: sources.map((label) => ({ matchLabels: { [label]: 'true' } })) },
    }),
  ];
}

/** Roles for those who run tenants. `install` binds them to nobody. */
export function staffRoles(): Role[] {
  const read = [
    {
      apiGroups: [GROUP],
      resources: KINDS.map(pluralOf),
      verbs: ['get', 'list', 'watch'],
    },
    { apiGroups: [''], resources: ['configmaps'], resourceNames: [INSTALLATION], verbs: ['get'] },
  ];
  const write = [
    {
      apiGroups: [GROUP],
      resources: KINDS.filter(({ operatorWrites }) => operatorWrites).map(pluralOf),
      verbs: ['create', 'update', 'patch', 'delete'],
    },
    // No such subresource is served: the HTTP API asks the cluster whether its caller holds this right.
    { apiGroups: [GROUP], resources: ['tenants/kubeconfig'], verbs: ['get'] },
  ];
  return [clusterRole(VIEWER_ROLE, { rules: read }), clusterRole(OPERATOR_ROLE, { rules: [...read, ...write] })];
}
