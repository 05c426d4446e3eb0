import { GROUP, INSTALLATION_LABEL } from '../platform/names.js';

export { API_VERSION, DNS_LABEL, FieldManager, GROUP, LOCAL_CLUSTER } from '../platform/names.js';

/** Names that are stored in clusters and in Temporal. Changing one needs a migration. */
export const SYSTEM_NAMESPACE = 'tenantry-system';
export const FINALIZER = `${GROUP}/tenant`;
export const TENANT_CRD = `tenants.${GROUP}`;
export const CLAIM_CRD = `namespaceclaims.${GROUP}`;
export const CLUSTER_CRD = `clusters.${GROUP}`;
export const DATA_STORE_CRD = `datastores.${GROUP}`;
export const INSTALLATION = 'installation';
export const WEBHOOK_SECRET = 'webhook';
export const OWNER_ROLE = 'tenantry:owner';

export const JOINING_GROUP = 'system:bootstrappers:kubeadm:default-node-token';
export const CLAIMANT_ROLE = 'tenantry:claimant';
export const OPERATOR_ROLE = 'tenantry:operator';
export const VIEWER_ROLE = 'tenantry:viewer';

export const Label = {
  tenant: `${GROUP}/tenant`,
  releasedFrom: `${GROUP}/released-from`,
  savedFrom: `${GROUP}/saved-from`,
  /** On the copy of a binding that was saved because the Tenant or the claim with this UID was deleted. */
  savedWith: `${GROUP}/saved-with`,
  /** On the copy of a binding: the UID of its namespace, which tells that from a later one of the same name. */
  savedIn: `${GROUP}/saved-in`,
  /** On a namespace: the tenant whose members' access there has ended. */
  accessEnded: `${GROUP}/access-ended`,
  /** These four are on namespaces, where the admission policies and the webhook select by them. */
  suspended: `${GROUP}/suspended`,
  allowLists: `${GROUP}/allow-lists`,
  budget: `${GROUP}/budget`,
  claimed: `${GROUP}/claimed`,
  /** On a namespace whose pods are held to certain nodes. */
  nodes: `${GROUP}/nodes`,
  /** On what `spec.resources` puts into a namespace: `copy` or `object`. */
  resource: `${GROUP}/resource`,
  /** On the ClusterRole that a TenantRole becomes. */
  role: `${GROUP}/role`,
  /** On what makes up a tenant's control plane. */
  controlPlane: `${GROUP}/control-plane`,
  /** On a control plane's keys: the DataStore that holds its data. */
  dataStore: `${GROUP}/data-store`,
  /** On a control plane's keys: the DataStore that its data is moving to. */
  nextDataStore: `${GROUP}/next-data-store`,
  /** On a ConfigMap that holds calls which are still owed to a hook: `calls` for a tenant's, `notice` for an event. */
  owed: `${GROUP}/owed`,
  /** On the ConfigMap in which the webhook notes who wrote a Tenant. */
  authors: `${GROUP}/authors`,
  /** On a ConfigMap of usage: its day. */
  usage: `${GROUP}/usage`,
  /** On what `install` makes, which never belongs to a tenant. */
  installation: INSTALLATION_LABEL,
  aggregateToOwner: `${GROUP}/aggregate-to-owner`,
  managedBy: 'app.kubernetes.io/managed-by',
  podSecurity: 'pod-security.kubernetes.io/enforce',
  namespaceName: 'kubernetes.io/metadata.name',
} as const;

/** Labels that would put a ClusterRole's rules into other roles, or give it to a tenant. */
export const WIDENING_LABELS = '(^|/)aggregate-to-|^tenantry[.]io/';

export const Annotation = {
  /** The mark that, with the Tenant naming it, makes a namespace a tenant's. */
  owner: `${GROUP}/owner`,
  /** The label and annotation keys that came from the spec, so that they can leave with it. */
  managedKeys: `${GROUP}/managed-keys`,
  request: `${GROUP}/request`,
  actor: `${GROUP}/actor`,
  rotate: `${GROUP}/rotate`,
  paused: `${GROUP}/paused`,
  /** On a Tenant that is being deleted: what an operator wants done about it. */
  deletion: `${GROUP}/deletion`,
  /** On a Tenant: a request to purge what was released, or to abandon a cluster. */
  disposal: `${GROUP}/disposal`,
  /** These five are on a Tenant, and ask something of its control plane: see its maintenance/state.ts. */
  backup: `${GROUP}/backup`,
  restoreBackup: `${GROUP}/restore-backup`,
  rotateCA: `${GROUP}/rotate-ca`,
  completeCARotation: `${GROUP}/complete-ca-rotation`,
  hibernation: `${GROUP}/hibernation`,
  /** On a Tenant that a restore made: the UID of the one before it. */
  restoredFrom: `${GROUP}/restored-from`,
  /** On a ClusterRole: the UID of its TenantRole. */
  roleUid: `${GROUP}/role-uid`,
  /** On the namespace of a tenant's claims: they can't be deleted. */
  protected: `${GROUP}/protected`,
  /** On a namespace: the directions in which members' own network policies may not reach outside the tenant. */
  closed: `${GROUP}/closed`,
  /** On a quota: the share that we gave it, and what that was a share of. */
  share: `${GROUP}/share`,
  /** On a quota whose share is about to change. */
  moving: `${GROUP}/moving`,
  /** On an object of a control plane: a hash of what was last written to it. */
  digest: `${GROUP}/digest`,
  /** These two are on a TenantClass, where any new value is a request. */
  promote: `${GROUP}/promote`,
  resume: `${GROUP}/resume`,
  /** On a Secret or a ConfigMap: `*`, or the tenants that may have a copy, with commas. */
  shareable: `${GROUP}/shareable`,
  /** On an object of `spec.resources`: the fields that were last written, so that they can leave with the spec. */
  written: `${GROUP}/written`,
  /** On an object of `spec.resources`: its KIND/NAME. It tells the object from others to which a controller passes its marks on. */
  placed: `${GROUP}/placed`,
  /** These two are on a namespace whose pods are held to certain nodes. */
  nodeSelector: `${GROUP}/node-selector`,
  tolerations: `${GROUP}/tolerations`,
  /** On a PersistentVolume: the tenant whose data it holds, and the namespaces whose claims may bind it. */
  usedBy: `${GROUP}/used-by`,
  bindableIn: `${GROUP}/bindable-in`,
  /** On a Tenant or a claim: who asked for what needs an approval, and why. That person can't approve it. */
  requestedBy: `${GROUP}/requested-by`,
  reason: `${GROUP}/reason`,
  /** On the namespace of a tenant's claims: who may approve their deletion, one subject on each line. */
  approvers: `${GROUP}/approvers`,
  /** On a released namespace: the approval policies that a tenant must be under to adopt it. */
  approvalPolicies: `${GROUP}/approval-policies`,
  /** On a namespace: who has a role there for a time, and could pass it on. */
  temporaryHolders: `${GROUP}/temporary-holders`,
  fence: `${GROUP}/fence`,
  credential: `${GROUP}/credential`,
  lastApplied: 'kubectl.kubernetes.io/last-applied-configuration',
} as const;

/** Objects with these names in a tenant's namespaces are ours, whatever was done to their labels. */
export const Reserved = {
  quota: 'tenantry',
  /** Followed by the scoped quota's name. */
  scopedQuota: 'tenantry-scoped-',
  claimCap: 'tenantry-claims',
  limits: 'tenantry',
  isolation: 'tenantry-isolation',
  credentialBinding: 'tenantry:credential',
  readerBinding: 'tenantry:cluster-readers',
} as const;

export const ROLES = ['owner', 'admin', 'edit', 'view'] as const;
export type RoleName = (typeof ROLES)[number];

export const isBuiltIn = (role: string): role is RoleName => (ROLES as readonly string[]).includes(role);

/** Both the ClusterRole that a TenantRole becomes, and the bindings that grant it. */
export const customRoleName = (role: string): string => `tenantry:role:${role}`;
export const bindingName = (role: string): string => (isBuiltIn(role) ? `tenantry:${role}` : customRoleName(role));
export const memberRoleName = (tenant: string): string => `tenantry:tenant:${tenant}`;
export const approverRoleName = (policy: string): string => `tenantry:approver:${policy}`;
export const defaultNamespace = (tenant: string): string => `${tenant}-default`;

export const CLAIMS_PREFIX = 'tenantry-claims-';
/** Where a tenant's NamespaceClaims live. It holds nothing else, and is not one of the tenant's namespaces. */
export const claimsNamespace = (tenant: string): string => `${CLAIMS_PREFIX}${tenant}`;

export const HOSTING_PREFIX = 'tenantry-cp-';
/** Where a tenant's control plane runs. It is not one of the tenant's namespaces. */
export const hostingNamespace = (tenant: string): string => `${HOSTING_PREFIX}${tenant}`;

const OWN_SUFFIX = '.dedicated';
/** The name of a tenant's own cluster. No Cluster can have it. */
export const ownClusterName = (tenant: string): string => `${tenant}${OWN_SUFFIX}`;
/** In the stored connection to a tenant's own cluster: the context that goes by its Service. */
export const SERVICE_CONTEXT = 'service';
/** The tenant whose own cluster this is, if it is one. */
export const tenantOfCluster = (cluster: string): string | undefined =>
  cluster.endsWith(OWN_SUFFIX) ? cluster.slice(0, -OWN_SUFFIX.length) : undefined;

// A tenant's name has no dot, so these can't collide with each other or across tenants.
export const inventoryName = (tenant: string): string => `${tenant}.inventory`;
export const kubeconfigName = (tenant: string): string => `${tenant}.kubeconfig`;
export const hookInventoryName = (tenant: string): string => `${tenant}.hook-inventory`;
export const outputsName = (tenant: string, hook: string): string => `${tenant}.${hook}.outputs`;
export const clusterSecretName = (cluster: string): string => `${cluster}.cluster`;
export const keysName = (tenant: string): string => `${tenant}.control-plane`;
export const providedCAName = (tenant: string): string => `${tenant}.ca`;
export const dataStoreSecretName = (store: string): string => `${store}.datastore`;
export const backupStoreSecretName = (store: string): string => `${store}.backupstore`;
/** How the names of saved bindings begin. A namespace's name has no dot either. */
export const savedPrefix = (namespace = 'cluster.wide'): string => `${namespace}.saved.`;
export const savedRoleName = (role: string): string => `${role}.saved-role`;
export const serviceAccountName = (tenant: string, id: string): string => `${tenant}.${id}`;
export const certificateUser = (tenant: string, id: string): string => `tenantry:${tenant}:credential:${id}`;

export const RESERVED_PREFIXES = ['kube-', CLAIMS_PREFIX, HOSTING_PREFIX];

export function isReservedNamespace(name: string): boolean {
  return name === 'default' || name === SYSTEM_NAMESPACE || RESERVED_PREFIXES.some((prefix) => name.startsWith(prefix));
}

/** TENANT/DATE-TIME-CLUSTER: the time is UTC, and the last part tells a tenant from an earlier one of its name. */
export const BACKUP_NAME = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?\/[0-9]{8}-[0-9]{6}-[0-9a-f]{8}$/;
