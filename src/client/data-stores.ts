import { checkCredentials } from '../datastore/index.js';
import { secretData } from '../kube/data.js';
import { tolerate } from '../kube/errors.js';
import { readStoreUsers } from '../kube/hosting.js';
import { poll } from '../kube/poll.js';
import type { DataStore, DataStoreSpec, StoreCredentials } from '../model/data-store.js';
import { isInOrder } from '../model/due.js';
import { ConflictError, NotFoundError } from '../model/errors.js';
import { API_VERSION, dataStoreSecretName, Label, SYSTEM_NAMESPACE } from '../model/names.js';
import { withoutManagedFields, type DataObject } from '../model/objects.js';
import { DATA_STORE_WORKFLOW } from '../model/operation.js';
import { restartOnRace } from '../rbac/index.js';
import { summarize } from '../render/compare.js';
import { toManifests } from './manifests.js';
import { checkName, type Session } from './session.js';
import { FailedError, TimeoutError, type WaitOptions } from './wait.js';

export interface DataStoreOptions {
  spec: DataStoreSpec;
  credentials: StoreCredentials;
}

type Patience = Pick<WaitOptions, 'timeoutMs' | 'signal'>;

/** The stores that control planes keep their data in. Only workers connect to them. */
export class DataStores {
  constructor(private readonly session: Session) {}

  #find(name: string): Promise<DataStore | undefined> {
    return this.session.kube.get('DataStore', checkName(name, 'datastore'));
  }

  async list(): Promise<DataStore[]> {
    return (await this.session.kube.list<DataStore>('DataStore')).map(withoutManagedFields);
  }

  /** Registers a store, or replaces its spec and credentials. */
  async add(name: string, { spec, credentials }: DataStoreOptions): Promise<DataStore> {
    const { kube } = this.session;
    const manifest = toManifests([
      { value: { apiVersion: API_VERSION, kind: 'DataStore', metadata: { name }, spec } },
    ])[0]?.object as DataStore;
    checkCredentials({ ...spec, credentials });
    const store = (target: typeof kube): Promise<DataStore> =>
      restartOnRace(async () => {
        const live = await this.#find(name);
        return live ? target.replace({ ...live, spec: manifest.spec }) : target.create(manifest);
      });
    await store(kube.with({ dryRun: true }));
    await this.session.queue();
    const secret = await kube.apply<DataObject>({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: {
        name: dataStoreSecretName(name),
        namespace: SYSTEM_NAMESPACE,
        labels: { [Label.installation]: 'true' },
      },
      data: secretData(credentials),
    });
    const stored = await store(kube);
    const { signalLook } = await import('../temporal/start.js');
    await this.session.onQueue((queue) => signalLook(queue, name, {}, DATA_STORE_WORKFLOW));
    return {
      ...withoutManagedFields(stored),
      status: { ...stored.status, secretVersion: secret.metadata.resourceVersion },
    };
  }

  /** Waits until a worker has tried it. Given what `add` returned, that is with those credentials. */
  async wait(
    { metadata: { name }, status }: Pick<DataStore, 'metadata' | 'status'>,
    { timeoutMs = 120_000, signal }: Patience = {},
  ): Promise<DataStore> {
    const tried = async (): Promise<DataStore | false> => {
      const live = await this.#find(name);
      if (!live) throw new ConflictError(`The DataStore "${name}" was removed meanwhile.`);
      const [condition] = live.status?.conditions ?? [];
      if (live.metadata.deletionTimestamp) return withoutManagedFields(live);
      if (
        condition?.observedGeneration !== live.metadata.generation ||
        (status?.secretVersion ?? live.status?.secretVersion) !== live.status?.secretVersion
      )
        return false;
      const { usedBy = [] } = live.status ?? {};
      const advice =
        usedBy.length > 0
          ? `\nUntil that is corrected, ${summarize(usedBy)} can't be changed or deleted. Their pods keep the old settings.`
          : '';
      if (!isInOrder(live))
        throw new FailedError(
          `The DataStore "${name}" is stored, but can't take tenants: ${condition?.message}${advice}`,
        );
      return withoutManagedFields(live);
    };
    const store = await poll(tried, { forMs: timeoutMs, signal });
    if (store) return store;
    throw new TimeoutError(
      `Timed out after ${timeoutMs / 1000} s on the DataStore "${name}": no worker has tried it; is "tenantry worker" running?`,
    );
  }

  async remove(name: string): Promise<DataStore> {
    const live = await this.#find(name);
    if (!live) throw new NotFoundError(`There is no DataStore "${name}".`);
    const unversioned = { ...live, metadata: { name, uid: live.metadata.uid } };
    await this.session.kube.with({ dryRun: true }).delete(unversioned);
    const users = (await readStoreUsers(this.session.kube).catch(tolerate(403)))?.get(name) ?? [];
    if (users.length > 0)
      throw new ConflictError(
        `The DataStore "${name}" holds the data of ${users.join(', ')}. Delete those tenants first; one that was retained must be adopted, then deleted.`,
      );
    await this.session.kube.delete(unversioned).catch(tolerate(409));
    return withoutManagedFields(live);
  }

  async waitUntilGone(
    { metadata: { name, uid } }: DataStore,
    { timeoutMs = 120_000, signal }: Patience = {},
  ): Promise<void> {
    if (!(await poll(async () => (await this.#find(name))?.metadata.uid !== uid, { forMs: timeoutMs, signal })))
      throw new TimeoutError(
        `Timed out after ${timeoutMs / 1000} s on the DataStore "${name}". "tenantry datastore list" says what it waits for.`,
      );
  }
}
