import { bindSameRole } from '../../platform/rbac/binding.js';
import {
  RBAC_GROUP,
  reconcileBinding,
  reconcileRole,
  type Binding,
  type Role,
  type Subject,
} from '../../platform/rbac/index.js';
import { isProtected } from '../../platform/rbac/metadata.js';
import { RBAC_VERSION } from '../../platform/rbac/types.js';
import { compare, remove, summarize } from '../../tenant/compare.js';
import type { Identity } from '../../tenant/inventory/schema.js';
import { ownMetadata, without } from '../../tenant/metadata.js';
import {
  bindingName,
  certificateUser,
  CLAIMANT_ROLE,
  claimsNamespace,
  customRoleName,
  GROUP,
  isBuiltIn,
  Label,
  memberRoleName,
  ownClusterName,
  OWNER_ROLE,
  Reserved,
  ROLES,
  serviceAccountName,
  SYSTEM_NAMESPACE,
} from '../../tenant/names.js';
import { clusterOf, onMemberCluster } from '../../tenant/on-cluster.js';
import type { Snapshot, Write } from '../../tenant/snapshot.js';
import { requestRules } from '../approvals/state.js';
import { resourceBindings } from '../resources/wanted.js';
import { holdersOf, sortSubjects, subjectChange } from './subjects.js';

function subjectOf(tenant: string, { id, issuer }: Pick<Identity, 'id' | 'issuer'>): Subject {
  return issuer === 'ServiceAccountToken'
    ? { kind: 'ServiceAccount', name: serviceAccountName(tenant, id), namespace: SYSTEM_NAMESPACE }
    : { kind: 'User', name: certificateUser(tenant, id) };
}

/** How a change set names a subject. A credential's identity is random, so a plan couldn't name it. */
export function describeSubject(tenant: string, { kind, name, namespace }: Subject): string {
  const isCredential = name.startsWith(
    namespace === SYSTEM_NAMESPACE ? serviceAccountName(tenant, '') : certificateUser(tenant, ''),
  );
  return isCredential ? 'credential' : `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

function binding(tenant: string, name: string, role: string, subjects: Subject[], namespace?: string): Binding {
  return {
    apiVersion: RBAC_VERSION,
    kind: namespace ? 'RoleBinding' : 'ClusterRoleBinding',
    metadata: ownMetadata(tenant, name, { namespace }),
    roleRef: { apiGroup: RBAC_GROUP, kind: 'ClusterRole', name: role },
    subjects,
  };
}

const clusterRoleOf = (role: string): string =>
  role === 'owner' ? OWNER_ROLE : isBuiltIn(role) ? role : customRoleName(role);

/** In the management cluster, members may read their Tenant wherever it is placed. */
const hasMemberRole = ({ tenant, presence }: Snapshot): boolean => presence === 'placed' || !onMemberCluster(tenant);

/** In the tenant's own cluster, its credential is an administrator's. */
const administers = ({ tenant, name, spec }: Snapshot): boolean =>
  clusterOf(tenant) === ownClusterName(name) && !spec.suspended;

/**
 * Gives the bindings of one namespace, or without one those of the cluster: one for each role in use in each namespace,
 * one for the credential, one for making claims, and the one that lets members read their Tenant.
 */
export function wantedBindings(snapshot: Snapshot): (namespace?: string) => Binding[] {
  if (snapshot.deleting || !hasMemberRole(snapshot)) return () => [];
  const { name, spec, usable, held, inventory, takesClaims, presence, cluster } = snapshot;
  const holders = holdersOf(spec);
  const credentials = sortSubjects(inventory.identities.map((identity) => subjectOf(name, identity)));
  const readers = sortSubjects((cluster?.readers ?? []).map((account) => ({ kind: 'ServiceAccount', ...account })));
  const roles = presence === 'placed' ? [...ROLES, ...Object.keys(cluster?.roles ?? {})] : [];
  const granting = new Set(usable.filter((namespace) => !held.includes(namespace)));
  return (namespace) => {
    const all: Binding[] = [];
    const bind = (called: string, role: string, subjects: Subject[]): void => {
      if (subjects.length > 0) all.push(binding(name, called, role, subjects, namespace));
    };
    if (namespace === undefined) {
      if (administers(snapshot)) bind(Reserved.credentialBinding, 'cluster-admin', credentials);
      bind(memberRoleName(name), memberRoleName(name), holders.all(credentials));
    } else if (granting.has(namespace)) {
      for (const role of roles) bind(bindingName(role), clusterRoleOf(role), holders.in(namespace, role));
      bind(Reserved.credentialBinding, OWNER_ROLE, credentials);
      bind(Reserved.readerBinding, 'view', readers);
      all.push(...resourceBindings(snapshot, namespace));
    }
    if (takesClaims && namespace === claimsNamespace(name))
      bind(CLAIMANT_ROLE, CLAIMANT_ROLE, holders.everywhere('owner', credentials));
    return all;
  };
}

/** Does in pieces the long work that the first call of `wantedBindings` would do in one. */
export const prepareBindings = ({ spec }: Snapshot): Iterable<Write[]> => holdersOf(spec).prepare();

/** Where the tenant may have bindings: in these namespaces, in that of its claims, and in the cluster. */
export const scopes = ({ name }: Snapshot, namespaces: string[]): (string | undefined)[] => [
  ...new Set([...namespaces, claimsNamespace(name), undefined]),
];

function memberRole({ name, active, tenant }: Snapshot): Role {
  const verbs = ['get', 'list', 'watch'];
  // A rule with no names would cover every namespace.
  const namespaces =
    active.length > 0 ? [{ apiGroups: [''], resources: ['namespaces'], resourceNames: active, verbs }] : [];
  return {
    apiVersion: RBAC_VERSION,
    kind: 'ClusterRole',
    metadata: ownMetadata(name, memberRoleName(name)),
    rules: [
      { apiGroups: [GROUP], resources: ['tenants'], resourceNames: [name], verbs },
      ...namespaces,
      ...requestRules(tenant),
    ],
  };
}

export const PROTECTED = 'protected by rbac.authorization.kubernetes.io/autoupdate=false';

/** In characters, of a change's detail. */
const ROOM = 260;

/** As many as a detail has room for, and then how many more there are. */
export function signed(tenant: string, sign: '+' | '-', subjects: Subject[]): string[] {
  const named: string[] = [];
  for (const subject of subjects) {
    const next = `${sign}${describeSubject(tenant, subject)}`;
    if (named.length > 0 && [...named, next].join(', ').length > ROOM)
      return [...named, `and ${subjects.length - named.length} more`];
    named.push(next);
  }
  return named;
}

export function planMemberRole(snapshot: Snapshot): Write[] {
  const wanted = memberRole(snapshot);
  const live = snapshot.get<Role>(wanted.kind, wanted.metadata.name);
  if (!hasMemberRole(snapshot)) return remove([live]);
  const result = reconcileRole(live, wanted, 'strict');
  if (result.protected && result.operation !== 'none')
    return [{ action: 'skipped', object: wanted, detail: PROTECTED }];
  const differs = result.missingRules.length + result.extraRules.length + result.extraSelectors.length > 0;
  return [compare(live, { ...wanted, aggregationRule: undefined }, () => (differs ? ['rules'] : []))];
}

function planBinding(snapshot: Snapshot, wanted: Binding): Write {
  const live = snapshot.get<Binding>(wanted.kind, wanted.metadata.name, wanted.metadata.namespace);
  if (!live)
    return { action: 'created', object: wanted, detail: summarize(signed(snapshot.name, '+', wanted.subjects ?? [])) };
  if (isProtected(live) && reconcileBinding(live, wanted, 'strict').operation !== 'none')
    return { action: 'skipped', object: wanted, detail: PROTECTED };
  if (!bindSameRole(live, wanted))
    return {
      action: 'recreated',
      object: wanted,
      replaces: live,
      detail: `role ${live.roleRef.name} → ${wanted.roleRef.name}`,
    };
  const { missing, extra } = subjectChange(live.subjects, wanted.subjects);
  return compare(live, wanted, () => [...signed(snapshot.name, '+', missing), ...signed(snapshot.name, '-', extra)]);
}

export function* planBindings(snapshot: Snapshot): Iterable<Write[]> {
  yield* prepareBindings(snapshot);
  const wantedIn = wantedBindings(snapshot);
  for (const scope of scopes(snapshot, snapshot.usable))
    yield wantedIn(scope).map((wanted) => planBinding(snapshot, wanted));
}

/** Comes after saved bindings are back, since the label says that they are due. */
export function planReopening(snapshot: Snapshot): Write[] {
  return snapshot.markedClosed(snapshot.open).map(({ metadata, ...live }) => ({
    action: 'configured',
    object: { ...live, metadata: { ...metadata, labels: without(metadata.labels, [Label.accessEnded]) } },
    detail: "members' writes are admitted",
  }));
}
