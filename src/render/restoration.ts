import { Label, SYSTEM_NAMESPACE } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import type { Snapshot, Write } from '../model/snapshot.js';
import type { Binding } from '../rbac/index.js';
import { describeSubject } from './bindings.js';
import { remove } from './compare.js';

interface Saved {
  binding: Binding;
  parts: DataObject[];
}

function parse(parts: DataObject[]): Saved[] {
  try {
    return [{ binding: JSON.parse(parts.map(({ data }) => data?.['binding.json']).join('')) as Binding, parts }];
  } catch {
    // Some parts are gone, because the binding is back already.
    return [];
  }
}

/** The bindings that the deletion took from a tenant that has since been restored. */
function savedBindings(snapshot: Snapshot): Saved[] {
  const { restoredFrom = [] } = snapshot.inventory;
  const groups = new Map<string, DataObject[]>();
  for (const part of snapshot.list<DataObject>('ConfigMap', SYSTEM_NAMESPACE)) {
    if (!restoredFrom.includes(part.metadata.labels?.[Label.savedWith] ?? '')) continue;
    const name = part.metadata.name.replace(/\.\d+$/, '');
    groups.set(name, [...(groups.get(name) ?? []), part]);
  }
  const byName = (a: DataObject, b: DataObject): number => (a.metadata.name < b.metadata.name ? -1 : 1);
  const all = [...groups.values()].flatMap((parts) => parse(parts.sort(byName)));
  return all.filter(({ binding: { metadata } }) => !metadata.namespace || snapshot.usable.includes(metadata.namespace));
}

const isBack = (snapshot: Snapshot, { kind, metadata }: Binding): boolean =>
  snapshot.get(kind, metadata.name, metadata.namespace) !== undefined;

/** Earlier credentials stay revoked, even where a member had bound one. */
export function planRestoredBindings(snapshot: Snapshot): Write[] {
  return savedBindings(snapshot)
    .filter(({ binding }) => !isBack(snapshot, binding))
    .map(({ binding }) => {
      const subjects = binding.subjects?.filter((subject) => describeSubject(snapshot.name, subject) !== 'credential');
      const object: Binding = { ...binding, subjects };
      return { action: 'created', object, detail: 'restored', optional: true };
    });
}

/** The copy of a binding that couldn't be put back stays, for an administrator to apply. */
export function planRestoredCopyDeletion(snapshot: Snapshot): Write[] {
  return remove(savedBindings(snapshot).flatMap(({ binding, parts }) => (isBack(snapshot, binding) ? parts : [])));
}
