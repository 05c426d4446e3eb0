import type { Conditional, WaitLimits } from '../../client/kind-client.js';
import { toManifests } from '../../client/manifests/index.js';
import { Registry } from '../../client/registry.js';
import type { Session } from '../../client/session.js';
import { FailedError } from '../../client/wait.js';
import { ConflictError, InputError } from '../../platform/errors.js';
import { withoutManagedFields } from '../../platform/kube/objects.js';
import { parseConnection, toConfig, toKubeconfig, type ConnectionOptions } from '../../platform/kube/stored-config.js';
import { Transport } from '../../platform/kube/transport.js';
import { restartOnRace } from '../../platform/rbac/index.js';
import { API_VERSION, clusterSecretName, LOCAL_CLUSTER } from '../../tenant/names.js';
import { memberClustersOf } from '../../tenant/per-cluster.js';
import { isInOrder } from '../../tenant/settled.js';
import { CLUSTER } from './kind.js';
import { checkMember } from './membership.js';
import type { Cluster, ClusterManifest, ClusterSpec } from './schema.js';

/** What is left out stays as it is, for a cluster that is registered already. */
export interface MemberOptions extends ConnectionOptions {
  kubeconfig: string;
  labels?: Record<string, string>;
  spec?: Omit<ClusterSpec, 'kubeconfigSecret'>;
}

/** The clusters that tenants can be placed on. */
export class Clusters extends Registry<Cluster> {
  constructor(session: Session) {
    super(session, CLUSTER);
  }

  /** Registers a member cluster, or replaces its credential. A cluster that can't be reached, or is registered already, is refused before any write. */
  async add(
    name: string,
    { kubeconfig, labels, spec, ...options }: MemberOptions,
    conditional?: Conditional,
  ): Promise<Cluster> {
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
    const { stored } = await this.register(
      name,
      wanted,
      async () => {
        await checkMember((await this.session.members()).over(name, new Transport(toConfig(connection))));
        return { name: clusterSecretName(name), texts: { kubeconfig: toKubeconfig(connection) } };
      },
      conditional,
    );
    return stored;
  }

  /** Replaces its labels, which moves the tenants that select clusters by them. */
  setLabels(name: string, labels: Record<string, string>, { precondition }: Conditional = {}): Promise<Cluster> {
    return restartOnRace(async () => {
      const live = await this.get(name);
      precondition?.(live);
      toManifests([
        { value: { apiVersion: API_VERSION, kind: this.kind.name, metadata: { name, labels }, spec: live.spec } },
      ]);
      return withoutManagedFields(await this.session.kube.replace({ ...live, metadata: { ...live.metadata, labels } }));
    });
  }

  /** Waits until a worker has prepared it. */
  wait({ metadata: { name, resourceVersion } }: Cluster, limits: WaitLimits = {}): Promise<Cluster> {
    let state = 'no worker has taken it; is "tenantry worker" running?';
    const ready = async (): Promise<Cluster | false> => {
      const live = await this.findStored(name);
      const [condition] = live.status?.conditions ?? [];
      state = condition?.message ?? state;
      const fresh =
        live.metadata.resourceVersion !== resourceVersion && condition?.observedGeneration === live.metadata.generation;
      if (fresh && ['Refused', 'Unprepared'].includes(condition?.reason ?? ''))
        throw new FailedError(`The Cluster "${name}" is stored, but can't take tenants: ${state}`);
      // One that is being removed still needs a credential, to clean its tenants.
      return (isInOrder(live) || live.metadata.deletionTimestamp !== undefined) && withoutManagedFields(live);
    };
    return this.until(name, ready, limits, () => `, which goes on in the background: ${state}`);
  }

  override async remove(name: string, options?: Conditional): Promise<Cluster> {
    if (name === LOCAL_CLUSTER) throw new ConflictError("The management cluster can't be removed.");
    return super.remove(name, options);
  }

  protected async checkUnused(name: string): Promise<void> {
    const tenants = (await this.session.list())
      .filter((tenant) => memberClustersOf(tenant).includes(name))
      .map(({ metadata }) => metadata.name);
    if (tenants.length > 0)
      throw new ConflictError(
        `The cluster "${name}" has tenants: ${tenants.join(', ')}. Delete each, or drop the cluster from its placement and then purge or abandon it.`,
      );
  }
}
