import { randomBytes } from 'node:crypto';
import type { WaitLimits } from '../../../client/kind-client.js';
import { toManifests } from '../../../client/manifests/index.js';
import { Registry, type AddOptions, type SecretContent } from '../../../client/registry.js';
import type { Session } from '../../../client/session.js';
import { FailedError } from '../../../client/wait.js';
import { withoutManagedFields, type DataObject, type KubeObject } from '../../../platform/kube/objects.js';
import { secretData } from '../../../platform/kube/secret-data.js';
import { API_VERSION, Label, SYSTEM_NAMESPACE } from '../../../tenant/names.js';
import { isInOrder } from '../../../tenant/settled.js';
import type { StoreStatus } from '../../../tenant/status/schema.js';
import { TRIAL_LABEL, TRIAL_SPEC, trialSecretName, type StoreTrial } from './state.js';

/** Has a worker try these settings, and says why they don't work, if they don't. */
async function requestTrial(
  session: Session,
  store: Omit<StoreTrial, 'id'>,
  spec: object,
  credentials: Partial<Record<string, string>>,
): Promise<string | undefined> {
  const { askWorker } = await import('../../../tenant/temporal/start.js');
  const trial = { ...store, id: randomBytes(8).toString('hex') };
  const labels = { [Label.installation]: 'true', [TRIAL_LABEL]: 'true' };
  const secret = await session.kube.create<DataObject>({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: trialSecretName(trial), namespace: SYSTEM_NAMESPACE, labels },
    data: secretData({ ...credentials, [TRIAL_SPEC]: JSON.stringify(spec) }),
  });
  try {
    return await session.onQueue((queue) => askWorker<string | undefined>(queue, 'tryStore', [trial]));
  } catch (error) {
    // The caller may lack the right, and then the next trial removes it.
    await session.kube.delete(secret).catch(() => {});
    throw error;
  }
}

/** A DataStore or a BackupStore. Only workers connect to one. */
export abstract class Stores<T extends KubeObject & { spec: object; status?: StoreStatus }> extends Registry<T> {
  /** Says what follows from its being unusable. */
  protected abstract unusable(store: Pick<T, 'status'>, cause: string): string;

  /** Nothing depends on a new store yet, so that one may be added before any worker runs. */
  async #mustTry(name: string, untried = false): Promise<boolean> {
    const { hasWorker } = await import('../../../tenant/temporal/start.js');
    return (await this.find(name)) !== undefined || (!untried && (await this.session.onQueue(hasWorker)));
  }

  /** Throws unless the name and the spec are valid. */
  protected manifestOf(name: string, spec: object): T {
    const value = { apiVersion: API_VERSION, kind: this.kind.name, metadata: { name }, spec };
    return toManifests([{ value }])[0]?.object as T;
  }

  protected async registerStore(manifest: T, secret: () => Promise<SecretContent>, options?: AddOptions): Promise<T> {
    const { name } = manifest.metadata;
    const wanted = (live: T | undefined): T => (live ? { ...live, spec: manifest.spec } : manifest);
    const tried: typeof secret = async () => {
      const made = await secret();
      const fault =
        (await this.#mustTry(name, options?.untried)) &&
        (await requestTrial(
          this.session,
          { kind: this.kind.name as StoreTrial['kind'], name },
          manifest.spec,
          made.texts,
        ));
      if (fault)
        throw new FailedError(
          `Nothing was stored: with these settings, the ${this.kind.name} "${name}" ${this.unusable({}, fault)}`,
        );
      return made;
    };
    const { stored, secretVersion } = await this.register(name, wanted, tried, options);
    return { ...stored, status: { ...stored.status, secretVersion } };
  }

  /** Waits until a worker has tried it. Given what `add` returned, that is with those credentials. */
  wait(
    { metadata: { name }, status }: Pick<KubeObject, 'metadata'> & { status?: StoreStatus },
    limits: WaitLimits = {},
  ): Promise<T> {
    const tried = async (): Promise<T | false> => {
      const live = await this.findStored(name);
      const { conditions: [condition] = [], secretVersion } = live.status ?? {};
      if (live.metadata.deletionTimestamp) return withoutManagedFields(live);
      if (
        condition?.observedGeneration !== live.metadata.generation ||
        (status?.secretVersion ?? secretVersion) !== secretVersion
      )
        return false;
      if (!isInOrder(live))
        throw new FailedError(
          `The ${this.kind.name} "${name}" is stored, but ${this.unusable(live, condition?.message ?? '')}`,
        );
      return withoutManagedFields(live);
    };
    return this.until(name, tried, limits, () => ': no worker has tried it; is "tenantry worker" running?');
  }
}
