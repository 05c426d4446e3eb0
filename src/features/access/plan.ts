import { memoize } from '../../platform/memoize.js';
import { bindSameRole, compareSubjects } from '../../platform/rbac/binding.js';
import {
  RBAC_GROUP,
  reconcileBinding,
  reconcileRole,
  type Binding,
  type Role,
  type Subject,
} from '../../platform/rbac/index.js';
import { isProtected } from '../../platform/rbac/metadata.js';
import { compare, remove, summarize } from '../../tenant/compare.js';
import type { ResolvedSpec } from '../../tenant/defaults.js';
import type { Identity } from '../../tenant/inventory/schema.js';
import { isManaged, ownMetadata, without } from '../../tenant/metadata.js';
import {
  Annotation,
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
import type { PlanContext, Snapshot, Write } from '../../tenant/snapshot.js';
import { requestRules } from '../approvals/state.js';
import { resourceBindings } from '../resources/wanted.js';
import { isInForce, timedAccess } from './defaults.js';
import { holdersOf, sortSubjects, subjectChange } from './subjects.js';
import { endings, isMadeBy } from './temporary.js';

export const RBAC_VERSION = `${RBAC_GROUP}/v1`;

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
const scopes = ({ name }: Snapshot, namespaces: string[]): (string | undefined)[] => [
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

const PROTECTED = 'protected by rbac.authorization.kubernetes.io/autoupdate=false';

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

/** For a list that many bindings share, this is worked out once. */
const describeAll = memoize((subjects: Subject[]) => subjects.map((subject) => describeSubject('', subject)));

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

const RESERVED_NAMES: string[] = [
  ...ROLES.map(bindingName),
  Reserved.credentialBinding,
  Reserved.readerBinding,
  CLAIMANT_ROLE,
];

const PREFIXES = [memberRoleName(''), customRoleName('')];

const isOurs = (binding: Binding): boolean =>
  isManaged(binding) ||
  PREFIXES.some((prefix) => binding.metadata.name.startsWith(prefix)) ||
  RESERVED_NAMES.includes(binding.metadata.name);

/** A scope at a time: ours wherever the tenant has them, even in a namespace that lost its mark; and everybody's where all access ends. */
function* revocable(snapshot: Snapshot, namespaces = snapshot.named): Generator<[string | undefined, Binding[]]> {
  const [active, closed] = [new Set(snapshot.active), new Set(snapshot.closed)];
  const isMarked = (binding: Binding): boolean =>
    isManaged(binding) && binding.metadata.labels?.[Label.tenant] === snapshot.name;
  for (const scope of scopes(snapshot, namespaces)) {
    const live = snapshot.list<Binding>(scope ? 'RoleBinding' : 'ClusterRoleBinding', scope);
    if (live.length > 0)
      yield [scope, !scope || closed.has(scope) ? live : live.filter(active.has(scope) ? isOurs : isMarked)];
  }
}

/** The bindings that others made where all access ends, and that are still to be emptied or deleted. */
export function membersBindings(snapshot: Snapshot): Binding[] {
  return [...revocable(snapshot, snapshot.closed.sort())].flatMap(([, bindings]) =>
    bindings.filter((binding) => !isOurs(binding) && (!binding.metadata.deletionTimestamp || binding.subjects?.length)),
  );
}

function narrow(snapshot: Snapshot, live: Binding, wanted: Binding | undefined, { fence }: PlanContext): Write[] {
  const { extra, kept } =
    wanted && bindSameRole(live, wanted)
      ? subjectChange(live.subjects, wanted.subjects)
      : { extra: live.subjects ?? [], kept: [] };
  const parts = signed(snapshot.name, '-', extra);
  const detail = summarize(parts);
  const revokes = parts.some((part) => !part.startsWith('-')) || detail.endsWith('…') ? describeAll(extra) : undefined;
  if (wanted && isProtected(live))
    return extra.length > 0 ? [{ action: 'skipped', object: live, detail: PROTECTED }] : [];
  // A binding that a finalizer holds would go on granting, so that one is emptied first.
  if (!wanted && !(live.metadata.finalizers?.length && extra.length > 0))
    return remove([live]).map((write) => ({ ...write, detail, revokes }));
  if (extra.length > 0) {
    const object: Binding = { ...live, subjects: kept };
    return [{ action: 'configured', object, detail, revokes }];
  }
  if (!fence || live.metadata.annotations?.[Annotation.fence] === fence) return [];
  const metadata = { ...live.metadata, annotations: { ...live.metadata.annotations, [Annotation.fence]: fence } };
  return [{ action: 'unchanged', object: { ...live, metadata }, touch: true }];
}

/**
 * Takes away what is no longer granted, and grants nothing. After an operation that was cut short, the bindings that
 * stay are touched as well: a write of that operation that is still on its way then fails on its resourceVersion.
 */
export function* planRevocation(snapshot: Snapshot, context: PlanContext): Iterable<Write[]> {
  yield* prepareBindings(snapshot);
  const wantedIn = wantedBindings(snapshot);
  for (const [scope, bindings] of revocable(snapshot)) {
    const wanted = new Map(wantedIn(scope).map((binding) => [binding.metadata.name, binding]));
    yield bindings.filter(isOurs).flatMap((live) => narrow(snapshot, live, wanted.get(live.metadata.name), context));
  }
}

/** Whom a binding of ours names for these entries, whichever namespaces the spec has. */
function subjectsBy(spec: ResolvedSpec, { metadata: { name, namespace } }: Binding): Subject[] {
  const holders = holdersOf(spec);
  if (!namespace) return holders.all([]);
  if (name === CLAIMANT_ROLE) return holders.everywhere('owner', []);
  const entry = spec.access.find(({ role }) => bindingName(role) === name);
  return entry ? holders.in(namespace, entry.role) : [];
}

/** Takes away only what ended grants gave. For a tenant whose spec is incomplete, so that the rest must stay as it is. */
export function* planEndedGrants(snapshot: Snapshot, context: PlanContext): Iterable<Write[]> {
  const { spec, tenant, takenAt } = snapshot;
  const ended = { ...spec, access: timedAccess(tenant).filter((entry) => !isInForce(entry, takenAt)) };
  yield* prepareBindings(snapshot);
  for (const [, bindings] of revocable(snapshot))
    yield bindings.filter(isOurs).flatMap((live) => {
      const lost = compareSubjects(subjectsBy(ended, live), subjectsBy(spec, live)).extra;
      return narrow(snapshot, live, { ...live, subjects: compareSubjects(live.subjects ?? [], lost).extra }, context);
    });
}

export function planMemberBindingRemoval(snapshot: Snapshot, context: PlanContext): Write[] {
  return membersBindings(snapshot).flatMap((live) => narrow(snapshot, live, undefined, context));
}

/** What the holder of a role for a time has bound to itself ends with that role. */
export function planHolderBindingRemoval(snapshot: Snapshot, context: PlanContext): Write[] {
  return endings(snapshot).flatMap(({ live, ended }) =>
    snapshot
      .list<Binding>('RoleBinding', live.metadata.name)
      .filter((binding) => !isOurs(binding) && isMadeBy(binding, ended))
      .flatMap((binding) => narrow(snapshot, binding, undefined, context)),
  );
}

/** Bindings that had to be emptied before they could go. */
export function* planEmptiedBindings(snapshot: Snapshot): Iterable<Write[]> {
  for (const [scope, bindings] of revocable(snapshot)) {
    const empty = bindings.filter(({ subjects }) => !subjects?.length);
    const wanted = empty.length > 0 ? wantedBindings(snapshot)(scope).map(({ metadata }) => metadata.name) : [];
    yield remove(empty.filter(({ metadata }) => !wanted.includes(metadata.name)));
  }
}

export function planMemberRoleDeletion(snapshot: Snapshot): Write[] {
  return remove([snapshot.get('ClusterRole', memberRoleName(snapshot.name))]);
}

const pointer = (key: string): string => key.replace('/', '~1');

/**
 * A patch, since a member who may label the namespace could make any resourceVersion stale. If it lands late it can
 * only take access away, and only while the namespace is still this tenant's; a repair then undoes it.
 */
export function planAccessEnd(snapshot: Snapshot): Write[] {
  const { closed } = snapshot;
  const marked = snapshot.markedClosed(closed);
  return snapshot.owned
    .filter((live) => closed.includes(live.metadata.name) && !marked.includes(live))
    .map(({ metadata, ...live }) => ({
      action: 'configured',
      object: {
        ...live,
        metadata: { ...metadata, labels: { ...metadata.labels, [Label.accessEnded]: snapshot.name } },
      },
      patch: [
        { op: 'test', path: '/metadata/uid', value: metadata.uid },
        { op: 'test', path: `/metadata/annotations/${pointer(Annotation.owner)}`, value: snapshot.name },
        { op: 'add', path: `/metadata/labels/${pointer(Label.accessEnded)}`, value: snapshot.name },
      ],
      detail: "members' writes are refused",
    }));
}

/** Comes after saved bindings are back, since the label says that they are due. */
export function planReopening(snapshot: Snapshot): Write[] {
  return snapshot.markedClosed(snapshot.open).map(({ metadata, ...live }) => ({
    action: 'configured',
    object: { ...live, metadata: { ...metadata, labels: without(metadata.labels, [Label.accessEnded]) } },
    detail: "members' writes are admitted",
  }));
}
