import { INVENTORY_KEY, type Inventory } from '../model/inventory.js';
import { inventoryName, Label, SYSTEM_NAMESPACE } from '../model/names.js';
import type { DataObject } from '../model/objects.js';
import { rotationOf } from '../model/request.js';
import type { Snapshot, Write } from '../model/snapshot.js';
import { canonical, compare, remove } from './compare.js';
import { wantedIdentities, wantedServiceAccounts } from './credentials.js';
import { ownMetadata } from './metadata.js';
import { placedPolicies } from './network-policies.js';
import type { PlanContext } from './steps.js';

const sortedSet = (...lists: string[][]): string[] => [...new Set(lists.flat())].sort();
const liveRecord = ({ name }: Snapshot): [string, string, string] => [
  'ConfigMap',
  inventoryName(name),
  SYSTEM_NAMESPACE,
];

/** Only the names that this very tenant released, and that nobody has taken or deleted since. */
export function releasedNamespaces(snapshot: Snapshot): string[] {
  const stillReleased = (name: string): boolean =>
    snapshot.get('Namespace', name)?.metadata.labels?.[Label.releasedFrom] === snapshot.name;
  return snapshot.inventory.released.filter(stillReleased);
}

function store(snapshot: Snapshot, inventory: Inventory): Write[] {
  const record: DataObject = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: ownMetadata(snapshot.name, inventoryName(snapshot.name), { namespace: SYSTEM_NAMESPACE }),
    data: { [INVENTORY_KEY]: JSON.stringify(inventory) },
  };
  const fields = Object.keys(inventory) as (keyof Inventory)[];
  const differences = (): string[] =>
    fields.filter((field) => canonical(inventory[field]) !== canonical(snapshot.inventory[field]));
  return [compare(snapshot.get(...liveRecord(snapshot)), record, differences)];
}

/** Adds what is about to be given or released, ahead of the writes that do it. */
export function planInventory(snapshot: Snapshot, context: PlanContext): Write[] {
  const { inventory } = snapshot;
  const identities = wantedIdentities(snapshot, context);
  return store(snapshot, {
    version: 1,
    namespaces: snapshot.named,
    released: sortedSet(inventory.released, snapshot.deleting ? [] : snapshot.leaving),
    identities,
    serviceAccounts: sortedSet(inventory.serviceAccounts, wantedServiceAccounts(snapshot.name, identities)),
    policies: inventory.policies,
    rotation: rotationOf(snapshot.tenant) ?? inventory.rotation,
  });
}

/** Drops what has been taken away, once that is done. */
export function planInventoryPruning(snapshot: Snapshot): Write[] {
  const { inventory, spec } = snapshot;
  const listed = new Set(spec.namespaces.map(({ name }) => name));
  return store(snapshot, {
    ...inventory,
    namespaces: inventory.namespaces.filter((name) => listed.has(name)),
    released: releasedNamespaces(snapshot),
    policies: placedPolicies(snapshot),
    serviceAccounts: sortedSet(wantedServiceAccounts(snapshot.name, inventory.identities)),
  }).filter(({ action }) => action !== 'unchanged');
}

export function planInventoryDeletion(snapshot: Snapshot): Write[] {
  return remove([snapshot.get(...liveRecord(snapshot))]);
}
