import { memoize } from '../../platform/memoize.js';
import { bindSameRole, compareSubjects } from '../../platform/rbac/binding.js';
import type { Binding, Subject } from '../../platform/rbac/index.js';
import { isProtected } from '../../platform/rbac/metadata.js';
import { remove, summarize } from '../../tenant/compare.js';
import type { ResolvedSpec } from '../../tenant/defaults.js';
import { isManaged } from '../../tenant/metadata.js';
import {
  Annotation,
  bindingName,
  CLAIMANT_ROLE,
  customRoleName,
  Label,
  memberRoleName,
  Reserved,
  ROLES,
} from '../../tenant/names.js';
import type { PlanContext, Snapshot, Write } from '../../tenant/snapshot.js';
import { isInForce, timedAccess } from './defaults.js';
import { describeSubject, prepareBindings, PROTECTED, scopes, signed, wantedBindings } from './plan.js';
import { holdersOf, subjectChange } from './subjects.js';
import { endings, isMadeBy } from './temporary.js';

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

/** For a list that many bindings share, this is worked out once. */
const describeAll = memoize((subjects: Subject[]) => subjects.map((subject) => describeSubject('', subject)));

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
