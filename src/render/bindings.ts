import type { Identity } from '../model/inventory.js';
import {
  bindingName,
  certificateUser,
  CLAIMANT_ROLE,
  claimsNamespace,
  GROUP,
  memberRoleName,
  OWNER_ROLE,
  Reserved,
  ROLES,
  serviceAccountName,
  SYSTEM_NAMESPACE,
} from '../model/names.js';
import type { Snapshot } from '../model/snapshot.js';
import { normalizeSubject, RBAC_GROUP, subjectKey, type Binding, type Role, type Subject } from '../rbac/index.js';
import { ownMetadata } from './metadata.js';

export const RBAC_VERSION = `${RBAC_GROUP}/v1`;

export function subjectOf(tenant: string, { id, issuer }: Pick<Identity, 'id' | 'issuer'>): Subject {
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
    // Sorted, so that what is stored depends on the spec alone and not on the specs before it.
    subjects: [...new Map(subjects.map(normalizeSubject).map((subject) => [subjectKey(subject), subject]))]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, subject]) => subject),
  };
}

/** One binding for each role in use in each namespace, one for the credential, one for making claims, and the one that lets members read their Tenant. */
export function wantedBindings({ name, spec, usable, inventory, deleting, takesClaims }: Snapshot): Binding[] {
  if (deleting) return [];
  const credentials = inventory.identities.map((identity) => subjectOf(name, identity));
  const inNamespace = (namespace: string): Binding[] => [
    ...ROLES.map((role) => {
      const entries = spec.access.filter(
        (entry) => entry.role === role && (entry.namespaces?.includes(namespace) ?? true),
      );
      return binding(
        name,
        bindingName(role),
        role === 'owner' ? OWNER_ROLE : role,
        entries.flatMap((entry) => entry.subjects),
        namespace,
      );
    }),
    binding(name, Reserved.credentialBinding, OWNER_ROLE, credentials, namespace),
  ];
  const members = [...spec.access.flatMap((entry) => entry.subjects), ...credentials];
  const owners = spec.access
    .filter(({ role, namespaces }) => role === 'owner' && !namespaces)
    .flatMap((entry) => entry.subjects);
  const claimants = takesClaims
    ? [binding(name, CLAIMANT_ROLE, CLAIMANT_ROLE, [...owners, ...credentials], claimsNamespace(name))]
    : [];
  const all = [
    ...usable.flatMap(inNamespace),
    ...claimants,
    binding(name, memberRoleName(name), memberRoleName(name), members),
  ];
  return all.filter(({ subjects }) => subjects?.length);
}

export function memberRole({ name, active }: Snapshot): Role {
  const verbs = ['get', 'list', 'watch'];
  // A rule with no names would cover every namespace.
  const namespaces =
    active.length > 0 ? [{ apiGroups: [''], resources: ['namespaces'], resourceNames: active, verbs }] : [];
  return {
    apiVersion: RBAC_VERSION,
    kind: 'ClusterRole',
    metadata: ownMetadata(name, memberRoleName(name)),
    rules: [{ apiGroups: [GROUP], resources: ['tenants'], resourceNames: [name], verbs }, ...namespaces],
  };
}
