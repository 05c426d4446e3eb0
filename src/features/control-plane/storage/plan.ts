import { Waiting } from '../../../platform/errors.js';
import { storeInventory } from '../../../tenant/inventory/plan.js';
import { isInOrder } from '../../../tenant/settled.js';
import type { Write } from '../../../tenant/snapshot.js';
import { leafFiles } from '../hosting/pki.js';
import { Name, type Plane, type PlanePlanner } from '../plane.js';
import type { DataStore } from './schema.js';

/** By DataStore: the tenants on it. */
type Users = Map<string, string[]>;

const loadOf = ({ name }: Plane, { metadata }: DataStore, users: Users): number =>
  (users.get(metadata.name) ?? []).filter((user) => user !== name).length;

/** Why the store can't take this tenant, if it can't. */
export function refusalOf(plane: Plane, store: DataStore | undefined, users: Users): string | undefined {
  if (!store) return "it doesn't exist";
  if (store.metadata.deletionTimestamp) return 'it is being deleted';
  if (!isInOrder(store)) return `it isn't ready: ${store.status?.conditions?.[0]?.message ?? 'no worker has tried it'}`;
  const { maxTenants = Infinity } = store.spec;
  return loadOf(plane, store, users) >= maxTenants ? `it is full, with maxTenants at ${maxTenants}` : undefined;
}

/** The one that the spec names, or else the least loaded. */
export function chooseStore(plane: Plane, users: Users): string {
  const { snapshot, spec } = plane;
  const names = spec.dataStore ? [spec.dataStore] : snapshot.list('DataStore').map(({ metadata }) => metadata.name);
  const judged = names.map((name) => {
    const store = snapshot.get<DataStore>('DataStore', name);
    return { name, refusal: refusalOf(plane, store, users), load: store ? loadOf(plane, store, users) : 0 };
  });
  const [best] = judged.filter(({ refusal }) => !refusal).sort((a, b) => a.load - b.load);
  if (best) return best.name;
  const reasons = judged.slice(0, 5).map(({ name, refusal }) => `${name}: ${refusal}`);
  throw new Waiting(
    `waiting for a DataStore to take it (${reasons.join('; ') || 'there is none; an administrator can add one'})`,
  );
}

/** What the API server, or kine for it, needs to reach the tenant's part of the store. */
export function planStorageConfig(plane: Plane): Write[] {
  const { record, material } = plane.keys;
  const { driver, endpoints, sslMode = 'verify-full' } = plane.store.spec;
  const ca = plane.storeCredentials['ca.crt'];
  const login = `${record.storageName}:${material['storage.password']}`;
  const endpoint = {
    etcd: undefined,
    PostgreSQL: `postgres://${login}@${endpoints[0]}/${record.storageName}?sslmode=${ca ? sslMode : 'disable'}`,
    MySQL: `mysql://${login}@tcp(${endpoints[0]})/${record.storageName}`,
  }[driver];
  return [plane.ensureSecret(Name.storage, { name: record.storageName, endpoint, 'ca.crt': ca })];
}

/** Each tenant has a certificate of its own, in its user's name. The administrator's is never handed on. */
export function planStorageCertificate(plane: Plane): Write[] {
  const { 'ca.crt': cert, 'ca.key': key } = plane.storeCredentials;
  if (!cert || !key) return plane.remove('Secret', Name.storageCertificate);
  const subject = { commonName: plane.keys.record.storageName };
  return [
    plane.ensureSecret(
      Name.storageCertificate,
      leafFiles(plane, Name.storageCertificate, 'client', { cert, key }, subject),
    ),
  ];
}

export const planStorageName: PlanePlanner = ({ snapshot, keys }) =>
  storeInventory(snapshot, { ...snapshot.inventory, storageName: keys.record.storageName });
