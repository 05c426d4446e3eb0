export const ACTIONS = ['created', 'configured', 'recreated', 'unchanged', 'deleted', 'skipped'] as const;
export type Action = (typeof ACTIONS)[number];

export interface Change {
  action: Action;
  /** `Kind/name` or `Kind/namespace/name`. */
  object: string;
  detail?: string;
  /** It may have been made, but no answer was recorded. */
  unconfirmed?: boolean;
}

/** Unchanged objects are only counted, and so are changes past `MOST_CHANGES`, to keep payloads small. */
export interface ChangeSet {
  changes: Change[];
  unchanged: number;
  omitted?: number;
  /** Every subject that was taken out of a binding whose detail couldn't name them all. */
  revoked?: string[];
  /** While a long step runs: how far it has come. */
  progress?: string;
  /** A worker was lost during the step, with the list of what it had changed. */
  incomplete?: boolean;
}

const MOST_CHANGES = 2000;

/** As JSON. Temporal takes 2 MiB in one payload, and a run's steps share a history that should stay below 4 MiB. */
const MOST_CHANGE_BYTES = 192 * 1024;
/** Members can make any number of one kind, and that must not crowd the deletion of a namespace out of the record. */
const FOR_ONE_KIND = { count: 800, bytes: MOST_CHANGE_BYTES / 3 };
/** Kubernetes doesn't limit the length of a binding's name. */
const LONGEST_TEXT = 400;

interface Size {
  count: number;
  bytes: number;
}

/** Kept beside a set rather than in it, since a set is stored as it is. */
const sizes = new WeakMap<Change[], { all: Size; kinds: Map<string, Size> }>();

export const shorten = (text: string): string =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1).replace(/\p{Surrogate}$/u, '')}…` : text;

function bytesOf(change: Change): number {
  const text = JSON.stringify(change);
  return (/^[ -~]*$/.test(text) ? text.length : new TextEncoder().encode(text).length) + 1;
}

export const keyOfChange = ({ action, object, detail = '' }: Change): string =>
  `${action} ${shorten(object)} ${shorten(detail)}`;

const kindOf = ({ action, object }: Change): string =>
  action === 'skipped' ? action : object.slice(0, object.indexOf('/'));
const NONE: Size = { count: 0, bytes: 0 };
const plus = (added: number, { count, bytes }: Size = NONE): Size => ({ count: count + 1, bytes: bytes + added });

function measure(changes: Change[]): { all: Size; kinds: Map<string, Size> } {
  const size = sizes.get(changes) ?? { all: { count: 0, bytes: 0 }, kinds: new Map<string, Size>() };
  sizes.set(changes, size);
  for (const change of changes.slice(size.all.count)) {
    const [bytes, kind] = [bytesOf(change), kindOf(change)];
    size.all = plus(bytes, size.all);
    size.kinds.set(kind, plus(bytes, size.kinds.get(kind)));
  }
  return size;
}

/** Lists a change if there is room for it, and otherwise counts it. */
export function listChange(set: ChangeSet, { action, object, detail, unconfirmed }: Change): void {
  const change: Change = { action, object: shorten(object) };
  if (detail) change.detail = shorten(detail);
  if (unconfirmed) change.unconfirmed = true;
  const size = measure(set.changes);
  const ofKind = size.kinds.get(kindOf(change));
  const fits = (bytes: number): boolean => {
    const [all, kind] = [plus(bytes, size.all), plus(bytes, ofKind)];
    return (
      all.count <= MOST_CHANGES &&
      all.bytes <= MOST_CHANGE_BYTES &&
      kind.count <= FOR_ONE_KIND.count &&
      kind.bytes <= FOR_ONE_KIND.bytes
    );
  };
  // Once the set is full, its texts alone show that a change doesn't fit.
  if (fits(change.object.length + (change.detail?.length ?? 0)) && fits(bytesOf(change))) set.changes.push(change);
  else set.omitted = (set.omitted ?? 0) + 1;
}

/** Members decide how many subjects their own bindings have. */
const MOST_REVOKED_LENGTH = 128 * 1024;
const MORE_REVOKED = 'and more, for which there is no room';
const listsRevoked = new WeakMap<ChangeSet, Set<string[]>>();

export function listRevoked(set: ChangeSet, subjects: string[]): void {
  const seen = listsRevoked.get(set) ?? new Set();
  if (seen.has(subjects) || set.revoked?.at(-1) === MORE_REVOKED) return;
  listsRevoked.set(set, seen.add(subjects));
  const all = [...new Set([...(set.revoked ?? []), ...subjects])];
  let length = 0;
  const fitting = all.filter((subject) => (length += subject.length + 3) <= MOST_REVOKED_LENGTH);
  set.revoked = fitting.length < all.length ? [...fitting, MORE_REVOKED] : all;
}

/** A copy that is within the limits, however the set was filled. */
export function bounded(set: ChangeSet): ChangeSet {
  const copy: ChangeSet = { ...set, changes: [] };
  for (const change of set.changes) listChange(copy, change);
  return copy;
}

export const detailOf = ({ detail, unconfirmed }: Change): string =>
  [unconfirmed && 'unconfirmed', detail].filter(Boolean).join(': ');

/** Such as "4 created, 2 unchanged". */
export function countChanges(sets: ChangeSet[]): string {
  const sum = (size: (set: ChangeSet) => number): number => sets.reduce((total, set) => total + size(set), 0);
  const sizeOf = (action: Action): number =>
    sum((set) => (action === 'unchanged' ? set.unchanged : set.changes.filter((c) => c.action === action).length));
  return [...ACTIONS.map((action) => [sizeOf(action), action]), [sum((set) => set.omitted ?? 0), 'more changed']]
    .filter(([size]) => size)
    .map((pair) => pair.join(' '))
    .join(', ');
}

/** What a plan does to the object of its manifest. */
export const VERDICTS = {
  created: 'will be created',
  configured: 'will be changed',
  unchanged: 'is unchanged',
  deleted: 'will be deleted',
};
