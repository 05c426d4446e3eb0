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

const named = (apiVersion, kind, namespace, name, fields) => ({
  apiVersion,
  kind,
  metadata: { name, namespace },
  ...fields,
});

export const container = (image = 'ghcr.io/acme/app', resources = undefined, name = 'main') => ({
  name,
  image,
  resources,
});
export const pod = (namespace, name, resources = undefined, spec = {}) =>
  named('v1', 'Pod', namespace, name, { spec: { containers: [container(undefined, resources)], ...spec } });
export const secret = (namespace, name) => named('v1', 'Secret', namespace, name, {});
export const service = (namespace, name, spec = {}) =>
  named('v1', 'Service', namespace, name, { spec: { ports: [{ port: 80 }], ...spec } });
export const volumeClaim = (namespace, name, storage = '1Gi', storageClassName = 'fast') =>
  named('v1', 'PersistentVolumeClaim', namespace, name, {
    spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage } } },
  });
export const networkPolicy = (namespace, name, spec) =>
  named('networking.k8s.io/v1', 'NetworkPolicy', namespace, name, { spec: { podSelector: {}, ...spec } });
export const ingress = (namespace, name, spec) => named('networking.k8s.io/v1', 'Ingress', namespace, name, { spec });
export const claim = (tenant, name) =>
  named('tenantry.io/v1alpha1', 'NamespaceClaim', `tenantry-claims-${tenant}`, name, {});

export function replicaSet(namespace, name, spec, replicas = 1) {
  const labels = { app: name };
  return named('apps/v1', 'ReplicaSet', namespace, name, {
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  });
}

/** Where objects like this one are, for kinds that Tenantry itself never handles. */
export function collectionOf({ apiVersion, kind, metadata }) {
  const plural = `${kind.toLowerCase().replace(/y$/, 'ie').replace(/s$/, 'se')}s`;
  return `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${metadata.namespace ? `/namespaces/${metadata.namespace}` : ''}/${plural}`;
}

export const pathTo = (object) => `${collectionOf(object)}/${object.metadata.name}`;
export const send = (kube, object) => kube.request('POST', collectionOf(object), { body: object });
export const patch = (kube, path, body) =>
  kube.request('PATCH', path, { body, contentType: 'application/merge-patch+json' });

export const rule = (resources, ...verbs) => ({ apiGroups: [''], resources: [resources], verbs });
export const tenantRole = (name, spec, labels = undefined) => ({
  apiVersion: 'tenantry.io/v1alpha1',
  kind: 'TenantRole',
  metadata: { name, labels },
  spec,
});

export const tenantClass = (name, template, more = {}, metadata = {}) => ({
  apiVersion: 'tenantry.io/v1alpha1',
  kind: 'TenantClass',
  metadata: { name, ...metadata },
  spec: { template, ...more },
});

/** A Secret that these tenants may copy. */
export const sharedSecret = (namespace, name, shareable, password) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name, namespace, annotations: { 'tenantry.io/shareable': shareable } },
  data: { password: Buffer.from(password).toString('base64') },
});

/** Another product's CRD, which takes any fields. */
export function definitionOf(apiVersion, kind, scope = 'Cluster', shortNames = []) {
  const [[group, name], plural] = [apiVersion.split('/'), `${kind.toLowerCase()}s`];
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, plural, shortNames },
      versions: [{ name, served: true, storage: true, schema }],
    },
  };
}

/** Passes our checks, and not a LimitRange's: the domain is too long once a quota's "requests." is put before it. */
export const invalidLimit = { type: 'Container', max: { [`${'a.'.repeat(122)}com/gpu`]: '1' } };

/** For the tenants with the label NAME=yes. */
export const approvalPolicy = (name, approvers, more = {}) => ({
  apiVersion: 'tenantry.io/v1alpha1',
  kind: 'ApprovalPolicy',
  metadata: { name },
  spec: {
    selector: { matchLabels: { [name]: 'yes' } },
    approvers: approvers.map(({ subject }) => subject),
    actions: ['delete', 'access'],
    ...more,
  },
});
