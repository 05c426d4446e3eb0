import type { Kube } from '../../platform/kube/kube.js';
import { identify, type DataObject } from '../../platform/kube/objects.js';
import { inParallel } from '../../platform/parallel.js';
import type { Binding, Subject } from '../../platform/rbac/index.js';
import { remove } from '../../tenant/compare.js';
import { Label, savedPrefix, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { Snapshot, Write } from '../../tenant/snapshot.js';
import { describeSubject } from './plan.js';
import { membersBindings } from './revocation.js';

const SAVED_KEY = 'binding.json';
/** Characters in one ConfigMap, which holds 1 MiB. Each takes up to four bytes. */
const CHUNK_LENGTH = 250_000;
/** Every copy is written before any binding goes, so past this many in a namespace, bindings share ConfigMaps. */
const MOST_COPIES = 20;

/** Whether it grants to the service accounts of its own namespace, and to nobody else. */
function isForWorkloads({ metadata: { namespace }, subjects = [] }: Binding): boolean {
  const isLocal = (subject: Subject): boolean =>
    subject.kind === 'ServiceAccount'
      ? (subject.namespace || namespace) === namespace
      : subject.kind === 'Group'
        ? subject.name === `system:serviceaccounts:${namespace}`
        : subject.name.startsWith(`system:serviceaccount:${namespace}:`);
  return namespace !== undefined && subjects.every(isLocal);
}

interface Batch {
  first: Binding;
  last: Binding;
  texts: string[];
  length: number;
}

/** Workloads' bindings are kept apart from the rest, since they come back on their own. */
function batches(bindings: Binding[]): Batch[] {
  const counts = new Map<string, number>();
  const keyOf = (binding: Binding): string => `${binding.metadata.namespace} ${isForWorkloads(binding)}`;
  for (const key of bindings.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const [all, current] = [[] as Batch[], new Map<string, Batch>()];
  for (const binding of bindings) {
    const { name, namespace, labels, annotations } = binding.metadata;
    const text = JSON.stringify({ ...binding, metadata: { name, namespace, labels, annotations } });
    const key = keyOf(binding);
    let batch = current.get(key);
    if (!batch || (counts.get(key) ?? 0) <= MOST_COPIES || batch.length + text.length > CHUNK_LENGTH / 2) {
      all.push((batch = { first: binding, last: binding, texts: [], length: 0 }));
      current.set(key, batch);
    }
    batch.texts.push(text);
    Object.assign(batch, { last: binding, length: batch.length + text.length });
  }
  return all;
}

/** By code points, so that no character is cut in two. */
const chunksOf = (text: string): string[] => text.match(new RegExp(`.{1,${CHUNK_LENGTH}}`, 'gsu')) ?? [];

/**
 * Bindings that members made in a namespace where all access ends are kept as ConfigMaps, since they are about to go.
 * Members can add none by then, so a copy with the same first and last binding holds all that lie between.
 */
export function planSavingBindings(snapshot: Snapshot): Write[] {
  const { deleting, givenUp, tenant, heldClaims } = snapshot;
  const going = membersBindings(snapshot).filter(
    ({ metadata, subjects }) => subjects?.length && (deleting || !givenUp.includes(metadata.namespace ?? '')),
  );
  return batches(going).flatMap(({ first, last, texts }) => {
    const { namespace, uid } = first.metadata;
    const [id, text, detail] =
      first === last
        ? [uid, texts.join(), `a copy of ${identify(first)}`]
        : [
            `${uid}-${last.metadata.uid}`,
            `{"apiVersion":"v1","kind":"List","items":[${texts.join()}]}`,
            `copies of ${texts.length} bindings, from ${identify(first)} on`,
          ];
    const deleted = deleting ? tenant : heldClaims.find(({ metadata }) => metadata.name === namespace);
    const labels = {
      [Label.savedFrom]: snapshot.name,
      ...(namespace && { [Label.savedIn]: snapshot.get('Namespace', namespace)?.metadata.uid ?? '' }),
      ...(deleted && { [Label.savedWith]: deleted.metadata.uid ?? '' }),
    };
    return chunksOf(text).map((chunk, index): Write => {
      const metadata = { name: `${savedPrefix(namespace)}${id}.${index}`, namespace: SYSTEM_NAMESPACE, labels };
      const object: DataObject = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { [SAVED_KEY]: chunk } };
      const exists = snapshot.get('ConfigMap', metadata.name, SYSTEM_NAMESPACE);
      return { action: exists ? 'unchanged' : 'created', object, detail };
    });
  });
}

/** Copies stay as long as the namespace that they came from. */
export function planSavedBindingDeletion(snapshot: Snapshot): Write[] {
  const all = snapshot.spec.retain
    ? []
    : [undefined, ...snapshot.spec.namespaces.map(({ name }) => name), ...snapshot.claimed];
  const destroyed = snapshot.deleting ? all : snapshot.doomed.map(({ metadata }) => metadata.name);
  const saved = snapshot
    .list('ConfigMap', SYSTEM_NAMESPACE)
    .filter(({ metadata }) => metadata.labels?.[Label.savedFrom] === snapshot.name);
  return remove(
    saved.filter(({ metadata }) => destroyed.some((namespace) => metadata.name.startsWith(savedPrefix(namespace)))),
  );
}

/** Of the copies that are to be put back. Each holds up to a megabyte, and members decide how many there are. */
const MOST_BYTES = 32 * 2 ** 20;

/** Lists the copies of members' bindings that this reading may need, and reads those that may be put back. */
export async function readSavedCopies(kube: Kube, snapshot: Snapshot): Promise<void> {
  const { name, tenant, deleting, closed, purged, inventory } = snapshot;
  const restored =
    (inventory.restoring ?? inventory.restoredFrom) !== undefined ||
    (inventory.uid ?? tenant.metadata.uid) !== tenant.metadata.uid;
  const wanted = deleting ? [] : snapshot.wanted.map((entry) => entry.name);
  const reopened = snapshot.markedClosed(wanted.filter((one) => !closed.includes(one)));
  const uids = reopened.map(({ metadata }) => metadata.uid);
  const selectors = [
    ...(deleting || restored || closed.length + purged.length > 0 ? [`${Label.savedFrom}=${name}`] : []),
    ...(uids.length > 0 ? [`${Label.savedIn} in (${uids.join()})`] : []),
  ];
  for (const labelSelector of selectors)
    for (const copy of await kube.list('ConfigMap', { namespace: SYSTEM_NAMESPACE, labelSelector, metadataOnly: true }))
      snapshot.put(copy);

  const returning = snapshot
    .list('ConfigMap', SYSTEM_NAMESPACE)
    .filter(
      ({ metadata: { labels = {} } }) =>
        (restored && !deleting && labels[Label.savedWith]) || uids.includes(labels[Label.savedIn] ?? ''),
    );
  let room = MOST_BYTES;
  await inParallel(returning, async ({ metadata }) => {
    const copy = room > 0 && (await kube.get('ConfigMap', metadata.name, SYSTEM_NAMESPACE));
    if (!copy) return;
    room -= JSON.stringify(copy).length;
    snapshot.put(copy);
  });
}

interface Saved {
  bindings: Binding[];
  chunks: DataObject[];
}

function parse(chunks: DataObject[]): Saved[] {
  try {
    const saved = JSON.parse(chunks.map(({ data }) => data?.[SAVED_KEY]).join('')) as Binding | { items: Binding[] };
    return [{ bindings: 'items' in saved ? saved.items : [saved], chunks }];
  } catch {
    // Some chunks weren't read, or are gone because the binding is back already.
    return [];
  }
}

/**
 * The copies that are to be put back: all that a deletion took which has since been undone, and in a namespace that a
 * tenant has taken up again, those of its workloads.
 */
function savedBindings(snapshot: Snapshot): Saved[] {
  const groups = new Map<string, DataObject[]>();
  for (const chunk of snapshot.returningCopies) {
    const name = chunk.metadata.name.replace(/\.\d+$/, '');
    groups.set(name, [...(groups.get(name) ?? []), chunk]);
  }
  const place = ({ metadata }: DataObject): number => Number(metadata.name.split('.').at(-1));
  const isInPlace = ({ kind, metadata }: Binding, chunk: DataObject): boolean =>
    chunk.metadata.name.startsWith(savedPrefix(metadata.namespace)) &&
    kind === (metadata.namespace ? 'RoleBinding' : 'ClusterRoleBinding');
  return [...groups.values()]
    .flatMap((chunks) => parse(chunks.sort((a, b) => place(a) - place(b))))
    .filter(({ bindings, chunks }) =>
      bindings.every((binding) =>
        chunks.every((chunk) => isInPlace(binding, chunk) && (snapshot.isUndone(chunk) || isForWorkloads(binding))),
      ),
    );
}

const isBack = (snapshot: Snapshot, { kind, metadata }: Binding): boolean =>
  snapshot.get(kind, metadata.name, metadata.namespace) !== undefined;

/** Earlier credentials stay revoked, even where a member had bound one. */
export function planRestoredBindings(snapshot: Snapshot): Write[] {
  const missing = savedBindings(snapshot)
    .flatMap(({ bindings }) => bindings)
    .filter((binding) => !isBack(snapshot, binding));
  // An attempt that was cut short may have saved one twice.
  const distinct = new Map(
    missing.map((binding) => [`${binding.metadata.namespace}/${binding.metadata.name}`, binding]),
  );
  const restored = [...distinct.values()].map((binding): Write => {
    const subjects = binding.subjects?.filter((subject) => describeSubject(snapshot.name, subject) !== 'credential');
    const object: Binding = { ...binding, subjects };
    return { action: 'created', object, detail: 'restored', optional: true };
  });
  const unread = snapshot.returningCopies.filter(({ data }) => !data);
  const detail = `is past the size of what is put back, and stays in ${SYSTEM_NAMESPACE}`;
  return [...restored, ...unread.map((object): Write => ({ action: 'skipped', object, detail }))];
}

/** The copy of a binding that couldn't be put back stays, for an administrator to apply. */
export function planRestoredCopyDeletion(snapshot: Snapshot): Write[] {
  const done = savedBindings(snapshot).filter(({ bindings }) => bindings.every((one) => isBack(snapshot, one)));
  return remove(done.flatMap(({ chunks }) => chunks));
}
