import { withDriver, type Driver } from '../datastore/index.js';
import { readStoreUsers } from '../kube/hosting.js';
import type { DataStore } from '../model/data-store.js';
import { UserError } from '../model/errors.js';
import { keysName, SYSTEM_NAMESPACE } from '../model/names.js';
import type { Action } from '../model/operation.js';
import { parseKeys, type KeyRecord } from '../plane/keys.js';
import { planKeys, planKeysCopy } from '../plane/pki.js';
import { Name, Plane } from '../plane/plane.js';
import { isForeign } from '../plane/steps.js';
import { chooseStore, refusalOf } from '../plane/storage.js';
import { waitingFor } from './failures.js';
import { carryOut, host, planeOf } from './host-control-plane.js';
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

async function onStore(
  pass: Pass,
  plane: Plane,
  action: Action,
  work: (driver: Driver) => Promise<string[]>,
): Promise<void> {
  const { store, storeCredentials: credentials, keys } = plane;
  const parts = await withDriver(store.metadata.name, { ...store.spec, credentials }, work, pass.kube.settings.signal);
  if (parts.length === 0) pass.changes.unchanged += 1;
  else
    pass.changes.changes.push({
      action,
      object: `DataStore/${store.metadata.name}/${keys.record.storageName}`,
      detail: parts.join(', '),
    });
}

export async function setUpStorage(pass: Pass): Promise<void> {
  const plane = await planeOf(pass);
  const { record, material } = plane.keys;
  const { storageName: name } = record;
  await onStore(pass, plane, 'created', async (driver) => {
    if (record.ready && !(await driver.hasData(name)))
      throw new UserError(
        `it has lost the data of ${name}, and no empty cluster will take its place; restore the store`,
      );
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
}

export async function dropStorage(pass: Pass): Promise<void> {
  const plane = new Plane(await pass.snapshot());
  const record = plane.storedKeys?.record;
  if (record?.claimed && !isForeign(plane))
    return onStore(pass, plane, 'deleted', (driver) => driver.tearDown(record.storageName));
  const lost = !record && plane.snapshot.inventory.storageName;
  if (lost)
    pass.changes.changes.push({
      action: 'skipped',
      object: `DataStore/${lost}`,
      detail: 'its keys are lost, so its data stays',
    });
}
