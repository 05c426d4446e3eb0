import { z } from 'zod';
import type { Kube } from '../../platform/kube/kube.js';
import { identify, type DataObject } from '../../platform/kube/objects.js';
import { DamagedInventory } from '../../tenant/inventory/schema.js';
import { hookInventoryName, Label, SYSTEM_NAMESPACE } from '../../tenant/names.js';
import type { HookTenant } from './payloads.js';
import type { HookSpec } from './schema.js';

const KEY = 'hooks.json';

const call = z.object({
  type: z.enum(['tenant.apply', 'tenant.remove']),
  /** A digest of all that it says. */
  input: z.string(),
  sequence: z.number(),
  attempts: z.int(),
  /** Absent until an attempt has ended. */
  outcome: z.enum(['Succeeded', 'Failed', 'Waiting', 'Retrying']).optional(),
  message: z.string().optional(),
  /** When it may be tried again, in milliseconds. */
  notBefore: z.number().optional(),
});
export type Call = z.infer<typeof call>;

const entry = z.object({
  name: z.string(),
  /** As the Hook last had it, for a removal after the Hook is gone. */
  spec: z.custom<HookSpec>((spec) => typeof spec === 'object'),
  /** Changes with the Hook, and with each request about the tenant. A call that failed is then tried again at once. */
  retry: z.string(),
  /** The Hook's UID and generation. */
  version: z.string(),
  /** What the hook knows the tenant by. */
  uid: z.string(),
  state: z.enum(['wanted', 'released', 'removing', 'abandoned']),
  /** While it is being removed: it is wanted again after that, as by a later tenant of this name. */
  wantedAgain: z.boolean().optional(),
  call: call.optional(),
  /** Until then, an attempt that got no answer may still be at work, and no other call is made. */
  unansweredUntil: z.number().optional(),
  /** The id of its last workflow, until that is seen to have closed. */
  workflowId: z.string().optional(),
  /** The resourceVersions of the ConfigMap and the Secret that hold its outputs. */
  outputs: z.string().optional(),
  secretOutputs: z.string().optional(),
});
export type Entry = z.infer<typeof entry>;

const described = z.custom<HookTenant>((tenant) => typeof tenant === 'object');

const hookInventory = z.object({
  version: z.literal(1),
  tenant: described,
  /** As they were when a removal became due, by the UID that the hook knows. */
  removed: z.array(described),
  /** The id of the last request to abandon hooks that was carried out. */
  abandonment: z.string().optional(),
  entries: z.array(entry),
});

/**
 * The part of a tenant's inventory that lists its hooks. Each call is written here before it is made. It is an object of
 * its own because the removal of a hook that isn't required may outlast the Tenant.
 */
export type HookInventory = z.infer<typeof hookInventory>;

export interface StoredInventory {
  inventory?: HookInventory;
  object?: DataObject;
}

export async function readHookInventory({ hub }: Kube, tenant: string): Promise<StoredInventory> {
  const object = await hub.get<DataObject>('ConfigMap', hookInventoryName(tenant), SYSTEM_NAMESPACE);
  if (!object) return {};
  try {
    return { object, inventory: hookInventory.parse(JSON.parse(object.data?.[KEY] ?? '')) };
  } catch {
    throw new DamagedInventory(
      `${identify(object)} is damaged or from a newer Tenantry: restore it, or delete it and forget what hooks have made`,
    );
  }
}

/** Fails if it has changed since it was read. With `owed`, the sweep makes sure that the tenant's workflow runs. */
export async function writeHookInventory(
  { hub }: Kube,
  { object }: StoredInventory,
  inventory: HookInventory,
  owed: boolean,
): Promise<void> {
  if (inventory.entries.length === 0) return object && hub.delete(object);
  const removed = inventory.removed.filter(({ uid }) =>
    inventory.entries.some((one) => one.state === 'removing' && one.uid === uid),
  );
  const data = { [KEY]: JSON.stringify({ ...inventory, removed }) };
  if (data[KEY] === object?.data?.[KEY]) return;
  const labels = { [Label.managedBy]: 'tenantry', ...(owed && { [Label.owed]: 'calls' }) };
  const metadata = {
    ...object?.metadata,
    name: hookInventoryName(inventory.tenant.name),
    namespace: SYSTEM_NAMESPACE,
    labels,
  };
  const next: DataObject = { apiVersion: 'v1', kind: 'ConfigMap', metadata, data };
  await (object ? hub.replace(next) : hub.create(next));
}
