import { withDriver, type Driver } from '../datastore/index.js';
import { readStoreUsers } from '../kube/hosting.js';
import type { DataStore } from '../model/data-store.js';
import { messageOf, UserError } from '../model/errors.js';
import { keysName, SYSTEM_NAMESPACE } from '../model/names.js';
import type { Action } from '../model/operation.js';
import { parseKeys, type KeyRecord } from '../plane/keys.js';
import { checkKeysAgree } from '../plane/objections.js';
import { planKeys, planKeysCopy } from '../plane/pki.js';
import { Name, Plane } from '../plane/plane.js';
import { isForeign } from '../plane/steps.js';
import { chooseStore, refusalOf } from '../plane/storage.js';
import { waitingFor } from './failures.js';
import { carryOut, haltForLostData, host, planeOf } from './host-control-plane.js';
import type { Pass } from './pass.js';

export async function amendRecord(pass: Pass, changes: Partial<KeyRecord>): Promise<void> {
  await carryOut(pass, (plane) => planKeys(plane, changes));
  await carryOut(pass, planKeysCopy);
}

/**
 * The store is judged again once the record names it. Whoever else chooses it, or deletes it, then sees this tenant, so
 * it is never overfilled, and never goes from under one.
 */
export async function checkDataStore(pass: Pass): Promise<void> {
  const { kube } = pass;
  await pass.racing(async () => {
    const plane = await planeOf(pass);
    if (plane.keys.record.claimed) return;
    const dataStore = chooseStore(plane, await readStoreUsers(kube));
    await pass.carryOut(() => planKeys(plane, { dataStore }));
    const [store, users] = await Promise.all([kube.get<DataStore>('DataStore', dataStore), readStoreUsers(kube)]);
    const refusal = refusalOf(plane, store, users);
    await amendRecord(pass, refusal ? { dataStore: undefined } : { claimed: true });
    if (refusal) throw waitingFor([`a DataStore to take it (${dataStore}: ${refusal})`]);
  });
  await host(pass, 'checkDataStore');
}

function onStore<T>(
  pass: Pass,
  { store, storeCredentials: credentials }: Plane,
  work: (driver: Driver) => Promise<T>,
): Promise<T> {
  return withDriver(store.metadata.name, { ...store.spec, credentials }, work, pass.kube.settings.signal);
}

function note({ changes }: Pass, { keys: { record } }: Plane, action: Action, detail: string): void {
  changes.changes.push({ action, object: `DataStore/${record.dataStore}/${record.storageName}`, detail });
}

export async function setUpStorage(pass: Pass): Promise<void> {
  const plane = await planeOf(pass);
  const { record, material } = plane.keys;
  const { storageName: name } = record;
  const parts = await onStore(pass, plane, async (driver) => {
    if (record.ready && !(await driver.hasData(name))) return undefined;
    if (!record.ready) await driver.probe();
    const made = await driver.setUp({ name, password: material['storage.password'] });
    if (made.length === 0 || record.ready) return made;
    // An attempt that lands after the tenant's deletion takes back what it made.
    const homes: [string, string][] = [
      [keysName(plane.name), SYSTEM_NAMESPACE],
      [Name.keys, plane.namespace],
    ];
    const kept = await Promise.all(homes.map((place) => pass.kube.get('Secret', ...place)));
    if (!kept.some((secret) => parseKeys(secret)?.record.storageName === name)) await driver.tearDown(name);
    return made;
  });
  // Its pods still use the old address, where all may be well.
  if (!parts && record.ready?.endpoints.join() !== plane.store.spec.endpoints.join())
    throw new UserError(`the new endpoints of DataStore/${record.dataStore} lead to a server without its data`);
  if (!parts) return haltForLostData(pass, `DataStore/${record.dataStore} has lost the data of ${name}`);
  if (parts.length > 0) note(pass, plane, 'created', parts.join(', '));
  else pass.changes.unchanged += 1;
}

export async function dropStorage(pass: Pass): Promise<void> {
  const plane = new Plane(await pass.snapshot());
  checkKeysAgree(plane);
  const record = plane.storedKeys?.record;
  const lost = !record && plane.snapshot.inventory.storageName;
  if (lost)
    pass.changes.changes.push({
      action: 'skipped',
      object: `DataStore/${lost}`,
      detail: 'its keys are lost, so its data stays',
    });
  if (!record?.claimed || isForeign(plane)) return;
  const parts = await onStore(pass, plane, (driver) => driver.tearDown(record.storageName)).catch((error: unknown) => {
    const places = `Secret/${SYSTEM_NAMESPACE}/${keysName(plane.name)} and Secret/${plane.namespace}/${Name.keys}`;
    throw new UserError(`${messageOf(error)}; if that store is gone for good, delete ${places}`);
  });
  note(pass, plane, parts.length > 0 ? 'deleted' : 'skipped', parts.join(', ') || 'the store holds nothing of it');
}
