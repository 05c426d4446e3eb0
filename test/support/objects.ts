const RBAC = 'rbac.authorization.k8s.io';

export const owned = (tenant) => ({ labels: { 'tenantry.io/tenant': tenant } });
export const namespace = (name, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Namespace',
  metadata: { name, ...metadata },
});
export const clusterRole = (name, metadata = {}, rules = []) => ({
  apiVersion: `${RBAC}/v1`,
  kind: 'ClusterRole',
  metadata: { name, ...metadata },
  rules,
});

export const configMap = (namespace, name, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name, namespace, ...metadata },
  data: { precious: 'data' },
});

export const binding = (namespace, name, role, group, metadata = {}) => ({
  apiVersion: `${RBAC}/v1`,
  kind: namespace ? 'RoleBinding' : 'ClusterRoleBinding',
  metadata: { name, namespace, ...metadata },
  roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
  subjects: [typeof group === 'string' ? { kind: 'Group', name: group } : group],
});

export const definition = (group, metadata = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `widgets.${group}`, ...metadata },
  spec: {
    group,
    scope: 'Cluster',
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }],
  },
});

/** An admission policy that refuses to create one resource in one namespace, as a stranger's policy might. */
export function blockade(namespace, group, resource) {
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const metadata = { name: `block-${namespace}` };
  const matchConstraints = {
    resourceRules: [
      { apiGroups: [group], apiVersions: ['*'], resources: [resource], operations: ['CREATE', 'UPDATE'] },
    ],
  };
  const validations = [{ expression: `request.namespace != '${namespace}'`, message: 'blocked by the test' }];
  return [
    { apiVersion, kind: 'ValidatingAdmissionPolicy', metadata, spec: { matchConstraints, validations } },
    {
      apiVersion,
      kind: 'ValidatingAdmissionPolicyBinding',
      metadata,
      spec: { policyName: metadata.name, validationActions: ['Deny'] },
    },
  ];
}
