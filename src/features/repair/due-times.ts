import type { DataObject, KubeObject } from '../../platform/kube/objects.js';
import { DamagedInventory, INVENTORY_KEY, parseInventory } from '../../tenant/inventory/schema.js';
import { SYSTEM_NAMESPACE } from '../../tenant/names.js';
import { claimExpiry, expiryTimes } from '../expiry/state.js';
import type { NamespaceClaim } from '../self-service/schema.js';

/** When an object calls for a repair with no change to it: a claim's grace period or its life ends, or a replaced credential expires. */
export function dueTimesOf(object: KubeObject): number[] {
  if (object.kind === 'NamespaceClaim')
    return [Date.parse((object as NamespaceClaim).status?.heldUntil ?? ''), ...expiryTimes(claimExpiry(object))];
  const record = object as DataObject;
  if (record.metadata.namespace !== SYSTEM_NAMESPACE || !record.data?.[INVENTORY_KEY]?.includes('"until"')) return [];
  try {
    return parseInventory(record).identities.map(({ until }) => Date.parse(until ?? ''));
  } catch (error) {
    if (error instanceof DamagedInventory) return [];
    throw error;
  }
}
