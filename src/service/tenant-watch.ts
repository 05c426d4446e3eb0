import type { Kube } from '../kube/kube.js';
import { watch } from '../kube/watch.js';
import type { Cluster } from '../model/cluster.js';
import { operationDue, versionOf } from '../model/due.js';
import { LOCAL_CLUSTER } from '../model/names.js';
import type { Look } from '../model/operation.js';
import { pendingRequest, revisionOf } from '../model/request.js';
import { withoutManagedFields } from '../model/objects.js';
import type { Tenant } from '../model/tenant.js';

const CLIENT_SIGNAL_MS = 1000;

export interface TenantWatchOptions {
  signal: AbortSignal;
  look: (tenant: string, look: Look) => void;
  /** Hears of each Tenant that changed. */
  onTenant?: (name: string) => void;
  onHealth: (kind: string, error?: unknown) => void;
}

/** Makes `kubectl apply` and `kubectl delete` start the same workflows as the CLI. A settled tenant starts nothing. */
export class TenantWatch {
  readonly tenants = new Map<string, Tenant>();
  cluster?: Cluster;
  /** The revision that each unsettled tenant's workflow has been told of, so that our own status writes tell it nothing. */
  readonly #told = new Map<string, string>();

  constructor(
    private readonly kube: Kube,
    private readonly options: TenantWatchOptions,
  ) {}

  async run(): Promise<void> {
    const { signal, onHealth } = this.options;
    await Promise.all([
      watch<Tenant>(this.kube, 'Tenant', {
        signal,
        onList: (tenants) => this.#replace(tenants),
        onEvent: (tenant, deleted) => (deleted ? this.#drop(tenant.metadata.name) : this.#see(tenant)),
        onHealth: (error) => onHealth('Tenant', error),
      }),
      watch<Cluster>(this.kube, 'Cluster', {
        signal,
        fieldSelector: `metadata.name=${LOCAL_CLUSTER}`,
        onList: ([cluster]) => this.#seeCluster(cluster),
        onEvent: (cluster, deleted) => this.#seeCluster(deleted ? undefined : cluster),
        onHealth: (error) => onHealth('Cluster', error),
      }),
    ]);
  }

  #replace(tenants: Tenant[]): void {
    const present = new Set(tenants.map(({ metadata }) => metadata.name));
    for (const name of this.tenants.keys()) if (!present.has(name)) this.#drop(name);
    for (const tenant of tenants) this.#see(tenant);
  }

  #drop(name: string): void {
    this.tenants.delete(name);
    this.#told.delete(name);
  }

  #see(tenant: Tenant): void {
    const { name } = tenant.metadata;
    this.tenants.set(name, withoutManagedFields(tenant));
    this.options.onTenant?.(name);
    if (!operationDue(tenant, this.cluster, new Date())) return void this.#told.delete(name);
    const revision = revisionOf(tenant);
    if (this.#told.get(name) === revision) return;
    this.#told.set(name, revision);
    if (!pendingRequest(tenant)) return this.options.look(name, { revision });
    // Our own client signals for itself. A second signal costs a workflow task, so it is sent only if the first is late.
    const untaken = (): boolean =>
      this.#told.get(name) === revision && pendingRequest(this.tenants.get(name) ?? tenant) !== undefined;
    setTimeout(() => untaken() && this.options.look(name, { revision }), CLIENT_SIGNAL_MS).unref();
  }

  #seeCluster(cluster: Cluster | undefined): void {
    const changed = versionOf(cluster) !== versionOf(this.cluster);
    this.cluster = cluster;
    if (!changed || !cluster) return;
    for (const [name, tenant] of this.tenants) {
      this.options.onTenant?.(name);
      if (!tenant.metadata.deletionTimestamp && operationDue(tenant, cluster, new Date())) this.options.look(name, {});
    }
  }
}
