import { policiesOf } from '../../features/approvals/state.js';
import { classOf } from '../../features/classes/state.js';
import { isHosted, restoreOf } from '../../features/control-plane/state.js';
import { wantedIdentities, wantedServiceAccounts } from '../../features/credentials/plan.js';
import { restoreDue } from '../../features/deletion/state.js';
import { hasPassed, tenantExpiry } from '../../features/expiry/state.js';
import { placedPolicies } from '../../features/network/plan.js';
import { kindsOnRecord } from '../../features/resources/wanted.js';
import { rolesToRestore } from '../../features/roles/plan.js';
import type { DataObject } from '../../platform/kube/objects.js';
import { actorOf } from '../actor.js';
import { canonical, compare, remove } from '../compare.js';
import { ownMetadata, without } from '../metadata.js';
import { Annotation, inventoryName, SYSTEM_NAMESPACE, tenantOfCluster } from '../names.js';
import { onMemberCluster } from '../on-cluster.js';
import { memberClustersOf } from '../per-cluster.js';
import { REQUEST_ANNOTATIONS, rotationOf } from '../request.js';
import type { PlanContext, Snapshot, Write } from '../snapshot.js';
import { INVENTORY_KEY, type Inventory } from './schema.js';

export const sortedSet = (...lists: string[][]): string[] => [...new Set(lists.flat())].sort();
const liveRecord = (snapshot: Snapshot): DataObject | undefined =>
  snapshot.get('ConfigMap', inventoryName(snapshot.name), SYSTEM_NAMESPACE);

export function releasedNamespaces({ released }: Snapshot): string[] {
  return released.map(({ metadata }) => metadata.name);
}

export function storeInventory(snapshot: Snapshot, inventory: Inventory): Write[] {
  const record: DataObject = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: ownMetadata(snapshot.name, inventoryName(snapshot.name), { namespace: SYSTEM_NAMESPACE }),
    data: { [INVENTORY_KEY]: JSON.stringify(inventory) },
  };
  const fields = Object.keys(inventory) as (keyof Inventory)[];
  const differences = (): string[] =>
    fields.filter((field) => canonical(inventory[field]) !== canonical(snapshot.inventory[field]));
  return [compare(liveRecord(snapshot), record, differences)];
}

/** Keeps a Tenant that is to be restored, until its successor is here. */
function restoration(snapshot: Snapshot): Pick<Inventory, 'restoring' | 'restoredFrom'> {
  const { tenant, inventory } = snapshot;
  const { uid = '', labels, annotations = {} } = tenant.metadata;
  const roles = rolesToRestore(tenant, snapshot.list('TenantRole')).map(
    ({ metadata: { name, labels, annotations }, spec }) => ({ name, labels, annotations, spec }),
  );
  const saved = {
    uid,
    actor: actorOf(tenant, 'restore'),
    labels,
    annotations: without(annotations, REQUEST_ANNOTATIONS),
    // Or it would be deleted again at once.
    spec: hasPassed(tenantExpiry(tenant), snapshot.takenAt)
      ? { ...tenant.stored.spec, expiresAt: undefined }
      : tenant.stored.spec,
    roles,
  };
  // A member cluster has no saved Tenant, and learns of the restore from the new one.
  const earlier =
    inventory.restoring?.uid ?? (inventory.uid === annotations[Annotation.restoredFrom] ? inventory.uid : undefined);
  return {
    restoring: restoreDue(tenant) ? saved : undefined,
    restoredFrom:
      earlier && earlier !== uid ? sortedSet(inventory.restoredFrom ?? [], [earlier]) : inventory.restoredFrom,
  };
}

/** A member cluster stays on record from before its first write until it has been cleaned or abandoned. */
function clustersOnRecord({ tenant, inventory, cluster }: Snapshot): string[] | undefined {
  if (onMemberCluster(tenant)) return undefined;
  const parts = tenant.stored.status?.parts ?? {};
  const kept = (inventory.clusters ?? []).filter(
    (name) => !parts[name]?.done && (!tenantOfCluster(name) || isHosted(tenant)),
  );
  const all = sortedSet(kept, memberClustersOf(tenant), cluster?.memberClusters ?? []);
  return all.length > 0 ? all : undefined;
}

/** Adds what is about to be given or released, ahead of the writes that do it. */
export function planInventory(snapshot: Snapshot, context: PlanContext): Write[] {
  const { inventory, givenUp } = snapshot;
  const [identities, policies] = [wantedIdentities(snapshot, context), policiesOf(snapshot.tenant)];
  return storeInventory(snapshot, {
    version: 1,
    namespaces: snapshot.named,
    released: sortedSet(
      inventory.released,
      snapshot.deleting ? [] : snapshot.leaving.filter((name) => !givenUp.includes(name)),
    ),
    identities,
    serviceAccounts: sortedSet(inventory.serviceAccounts, wantedServiceAccounts(snapshot.name, identities)),
    policies: inventory.policies,
    rotation: rotationOf(snapshot.tenant) ?? inventory.rotation,
    claimed: inventory.claimed ?? (snapshot.selfService ? [] : undefined),
    parked: inventory.parked,
    claimDeletions: inventory.claimDeletions,
    storageName: inventory.storageName,
    restored: restoreOf(snapshot.tenant),
    clusters: clustersOnRecord(snapshot),
    uid: onMemberCluster(snapshot.tenant) ? snapshot.tenant.metadata.uid : undefined,
    class: onMemberCluster(snapshot.tenant) ? undefined : classOf(snapshot.tenant),
    resourceKinds: kindsOnRecord(snapshot),
    approvalPolicies: onMemberCluster(snapshot.tenant) || policies.length === 0 ? undefined : policies,
    ...restoration(snapshot),
  });
}

/** Drops what has been taken away, once that is done. */
export function planInventoryPruning(snapshot: Snapshot): Write[] {
  const { inventory, spec, givenUp } = snapshot;
  const owned = new Set(snapshot.owned.map(({ metadata }) => metadata.name));
  // A claimed name is lost when its namespace has gone with the claim, or has turned out to be somebody else's.
  const held = snapshot.claimed.filter(
    (name) => owned.has(name) || !(givenUp.includes(name) || snapshot.get('Namespace', name)),
  );
  // On a cluster that the tenant has left they are released with the rest, and come back with the rest.
  const released = releasedNamespaces(snapshot);
  const away = snapshot.presence !== 'placed' && spec.maxClaims !== undefined;
  const claimed = away ? (inventory.claimed ?? []).filter((name) => released.includes(name)) : held;
  const listed = new Set([...spec.namespaces.map(({ name }) => name), ...claimed]);
  return storeInventory(snapshot, {
    ...inventory,
    namespaces: inventory.namespaces.filter((name) => listed.has(name)),
    released,
    policies: placedPolicies(snapshot),
    claimed: snapshot.selfService || snapshot.claimsHome || claimed.length > 0 ? claimed : undefined,
    restoredFrom: undefined,
    serviceAccounts: sortedSet(wantedServiceAccounts(snapshot.name, inventory.identities)),
  }).filter(({ action }) => action !== 'unchanged');
}

export function planInventoryDeletion(snapshot: Snapshot): Write[] {
  return remove([liveRecord(snapshot)]);
}
