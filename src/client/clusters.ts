import { tolerate } from '../kube/errors.js';
import { poll } from '../kube/poll.js';
import { parseConnection, toConfig, toKubeconfig, type ConnectionOptions } from '../kube/stored-config.js';
import { Transport } from '../kube/transport.js';
import type { Cluster, ClusterManifest, ClusterSpec } from '../model/cluster.js';
import { isInOrder } from '../model/due.js';
import { ConflictError, InputError, NotFoundError } from '../model/errors.js';
import { API_VERSION, clusterSecretName, Label, LOCAL_CLUSTER, SYSTEM_NAMESPACE } from '../model/names.js';
import { withoutManagedFields, type DataObject } from '../model/objects.js';
import { CLUSTER_WORKFLOW } from '../model/operation.js';
import { membersOf } from '../model/parts.js';
import { restartOnRace } from '../rbac/index.js';
import { checkMember } from '../setup/membership.js';
import { toManifests } from './manifests.js';
import { checkName, type Session } from './session.js';
import { FailedError, TimeoutError, type WaitOptions } from './wait.js';

/** What is left out stays as it is, for a cluster that is registered already. */
export interface MemberOptions extends ConnectionOptions {
  kubeconfig: string;
  labels?: Record<string, string>;
  spec?: Omit<ClusterSpec, 'kubeconfigSecret'>;
}

type Patience = Pick<WaitOptions, 'timeoutMs' | 'signal'>;

/** The clusters that tenants can be placed on. */
export class Clusters {
  constructor(private readonly session: Session) {}

  #find(name: string): Promise<Cluster | undefined> {
    return this.session.kube.get('Cluster', checkName(name, 'cluster'));
  }

  async list(): Promise<Cluster[]> {
    return (await this.session.kube.list<Cluster>('Cluster')).map(withoutManagedFields);
  }

  /** Registers a member, or replaces its credential. A cluster that can't be reached, or is registered already, is refused before any write. */
  async add(name: string, { kubeconfig, labels, spec, ...options }: MemberOptions): Promise<Cluster> {
    const { kube } = this.session;
    if (name === LOCAL_CLUSTER) throw new InputError(`"${LOCAL_CLUSTER}" is the name of the management cluster.`);
    const connection = parseConnection(kubeconfig, options);
    const wanted = (live: Cluster | undefined): Cluster => {
      const credentials = spec?.credentials && { credentials: { ...live?.spec?.credentials, ...spec.credentials } };
      const metadata = { name, labels: { ...live?.metadata.labels, ...labels } };
      const value = {
        apiVersion: API_VERSION,
        kind: 'Cluster',
        metadata,
        spec: { ...live?.spec, ...spec, ...credentials, kubeconfigSecret: clusterSecretName(name) },
      };
      const checked = toManifests([{ value }])[0]?.object as ClusterManifest;
      return { ...live, ...checked, metadata: { ...live?.metadata, ...checked.metadata } };
    };
    const store = (target: typeof kube): Promise<Cluster> =>
      restartOnRace(async () => {
        const live = await this.#find(name);
        return live ? target.replace(wanted(live)) : target.create(wanted(live));
      });
    // The dry run shows that the caller may do this, before we connect to an address of their choosing.
    await store(kube.with({ dryRun: true }));
    await checkMember((await this.session.members()).over(name, new Transport(toConfig(connection))));
    await this.session.queue();
    await kube.apply<DataObject>({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: {
        name: clusterSecretName(name),
        namespace: SYSTEM_NAMESPACE,
        labels: { [Label.installation]: 'true' },
      },
      data: { kubeconfig: Buffer.from(toKubeconfig(connection)).toString('base64') },
    });
    const stored = await store(kube);
    const { signalLook } = await import('../temporal/start.js');
    await this.session.onQueue((queue) => signalLook(queue, name, {}, CLUSTER_WORKFLOW));
    return withoutManagedFields(stored);
  }

  /** Waits until a worker has prepared it. */
  async wait(
    { metadata: { name, resourceVersion } }: Cluster,
    { timeoutMs = 120_000, signal }: Patience = {},
  ): Promise<Cluster> {
    let state = 'no worker has taken it; is "tenantry worker" running?';
    const ready = async (): Promise<Cluster | false> => {
      const live = await this.#find(name);
      if (!live) throw new ConflictError(`The Cluster "${name}" was removed meanwhile.`);
      const [condition] = live.status?.conditions ?? [];
      state = condition?.message ?? state;
      const fresh =
        live.metadata.resourceVersion !== resourceVersion && condition?.observedGeneration === live.metadata.generation;
      if (fresh && ['Refused', 'Unprepared'].includes(condition?.reason ?? ''))
        throw new FailedError(`The Cluster "${name}" is stored, but can't take tenants: ${state}`);
      // One that is being removed still needs a credential, to clean its tenants.
      return (isInOrder(live) || live.metadata.deletionTimestamp !== undefined) && withoutManagedFields(live);
    };
    const cluster = await poll(ready, { forMs: timeoutMs, signal });
    if (cluster) return cluster;
    throw new TimeoutError(
      `Timed out after ${timeoutMs / 1000} s on the Cluster "${name}", which goes on in the background: ${state}`,
    );
  }

  async remove(name: string): Promise<Cluster> {
    if (name === LOCAL_CLUSTER) throw new ConflictError("The management cluster can't be removed.");
    const live = await this.#find(name);
    if (!live) throw new NotFoundError(`There is no Cluster "${name}".`);
    const { uid } = live.metadata;
    const unversioned = { ...live, metadata: { name, uid } };
    await this.session.kube.with({ dryRun: true }).delete(unversioned);
    const tenants = (await this.session.list())
      .filter((tenant) => membersOf(tenant).includes(name))
      .map(({ metadata }) => metadata.name);
    if (tenants.length > 0)
      throw new ConflictError(
        `The cluster "${name}" has tenants: ${tenants.join(', ')}. Delete each, or drop the cluster from its placement and then purge or abandon it.`,
      );
    await this.session.kube.delete(unversioned).catch(tolerate(409));
    return withoutManagedFields(live);
  }

  async waitUntilGone(
    { metadata: { name, uid } }: Cluster,
    { timeoutMs = 120_000, signal }: Patience = {},
  ): Promise<void> {
    if (!(await poll(async () => (await this.#find(name))?.metadata.uid !== uid, { forMs: timeoutMs, signal })))
      throw new TimeoutError(
        `Timed out after ${timeoutMs / 1000} s on the Cluster "${name}". "tenantry cluster list" says what it waits for.`,
      );
  }
}
