import { classesOf, specOf } from '../features/classes/state.js';
import type { Cluster } from '../features/clusters/schema.js';
import { outputCopies, outputsVersion } from '../features/hooks/state.js';
import { resolveNamespaces } from '../features/namespaces/defaults.js';
import { sourceKey, sourceKeysOf } from '../features/resources/defaults.js';
import { SourceCache } from '../features/resources/source-cache.js';
import { sourcesNeededBy } from '../features/resources/sources.js';
import type { TenantRole } from '../features/roles/schema.js';
import type { Kube } from '../platform/kube/kube.js';
import { withoutManagedFields, type KubeObject } from '../platform/kube/objects.js';
import { selects } from '../platform/kube/selector.js';
import { WatchCache } from '../platform/kube/watch-cache.js';
import { pace } from '../platform/pace.js';
import { sameJson } from '../platform/same-json.js';
import type { LabelSelector } from '../platform/schema/fields.js';
import { LOCAL_CLUSTER } from './names.js';
import type { TenantOnCluster } from './on-cluster.js';
import { memberClustersOf, tenantOn } from './per-cluster.js';
import type { Tenant } from './schema.js';
import { customRolesOf, targetOf, type ClustersAndRoles, type TargetCluster } from './target-cluster.js';

/** One event of a watch. */
export interface Change<T = KubeObject> {
  name: string;
  before?: T;
  after?: T;
}

export interface CacheListener {
  /** The tenant, or what decides its operations, may have changed: on these of its clusters, or by default on all. */
  onTenant: (name: string, clusters?: Set<string>, previous?: Tenant) => void;
  /** `change` is absent after a list, when anything of the kind may have changed. */
  onChange: (kind: string, change?: Change) => void;
}

interface Connection {
  kube: Kube;
  signal: AbortSignal;
  onHealth: (kind: string, error?: unknown) => void;
}

/** Most events on a Cluster or a role are its own workflow's status, which is no reason to look at any tenant. */
export function bearingOnTenants(object: Cluster | undefined): string {
  const { uid, generation, labels, deletionTimestamp } = object?.metadata ?? {};
  return JSON.stringify([
    uid,
    generation,
    labels,
    deletionTimestamp,
    object?.status?.id,
    object?.status?.reachable === false,
  ]);
}

/** Tenants that agree in this are placed on the same clusters. */
function placementKey(tenant: Tenant): string {
  const [{ metadata }, spec] = [tenant, specOf(tenant)];
  if (metadata.deletionTimestamp) return '';
  return JSON.stringify([spec.placement, spec.controlPlane && metadata.name, memberClustersOf(tenant)]);
}

/** Its own namespaces, and those whose service accounts it gives access to. */
export function namespacesNamedBy(tenant: Tenant): string[] {
  const [{ metadata }, spec] = [tenant, specOf(tenant)];
  const named = new Set(resolveNamespaces(spec, metadata.name).map(({ name }) => name));
  for (const { subjects } of spec.access ?? [])
    for (const { namespace } of subjects) if (namespace) named.add(namespace);
  return [...named];
}

/** Each of a tenant's clusters writes its status, and most such writes are no news to the other member clusters. */
function clustersChanged({ before, after }: Change<Tenant>): Set<string> | undefined {
  const [was, now] = [before?.status?.parts, after?.status?.parts];
  if (!before || !after || !was || !now) return undefined;
  const shared = ({ metadata, status }: Tenant): unknown[] => [
    { ...metadata, resourceVersion: undefined },
    status?.lastRequest,
    status?.assignedClass?.assignedAt,
    status?.controlPlane,
    status?.approvals,
    outputsVersion({ metadata, status } as Tenant),
    status?.parts?.[LOCAL_CLUSTER]?.deletion,
  ];
  if (!sameJson(shared(before), shared(after))) return undefined;
  return new Set([LOCAL_CLUSTER, ...Object.keys(now).filter((name) => !sameJson(was[name], now[name]))]);
}

/** All Tenants, Clusters and TenantRoles, with the indexes by which an event finds just the tenants that it concerns. */
export class TenantCache {
  readonly caches = {
    Tenant: new WatchCache<Tenant>(),
    Cluster: new WatchCache<Cluster>(),
    TenantRole: new WatchCache<TenantRole>(),
  };
  readonly tenants = this.caches.Tenant.objects;
  readonly roles = this.caches.TenantRole.objects;
  readonly byRole = this.caches.Tenant.index(customRolesOf, placementKey);
  readonly byNamespace = this.caches.Tenant.index(namespacesNamedBy);
  readonly #byCluster = this.caches.Tenant.index((tenant) => [
    ...(specOf(tenant).placement?.clusters ?? []),
    ...Object.keys(tenant.status?.parts ?? {}),
  ]);
  readonly #bySelector = this.caches.Tenant.index((tenant) => {
    const { selector } = specOf(tenant).placement ?? {};
    return selector ? [JSON.stringify(selector)] : [];
  });
  readonly #byHeldNamespace = this.caches.Tenant.index(({ status }) => status?.namespaces ?? []);
  readonly #byClass = this.caches.Tenant.index(classesOf);
  readonly #bySource = this.caches.Tenant.index((tenant) => [
    ...sourceKeysOf(specOf(tenant)),
    // Only their place, which all tenants share: a change to them shows in the Tenant's status.
    ...outputCopies(tenant).map(({ copy }) => sourceKey({ ...copy, name: '' })),
  ]);
  readonly #sources = new SourceCache();
  #clusters: Cluster[] = [];
  #roleList?: TenantRole[];
  /** Tenants that the listener has yet to hear of. */
  readonly #untold = new Set<string>();

  get clusters(): Cluster[] {
    return this.#clusters;
  }

  get settings(): ClustersAndRoles {
    return { clusters: this.#clusters, roles: (this.#roleList ??= [...this.roles.values()]) };
  }

  get complete(): boolean {
    return Object.values(this.caches).every(({ listed }) => listed);
  }

  /** The tenants that may have something on a cluster. */
  tenantsOn(cluster: string): string[] {
    return cluster === LOCAL_CLUSTER ? [...this.tenants.keys()] : this.#byCluster.keys(cluster);
  }

  /** The tenant that last reported the namespace as its own. */
  holderOf(cluster: string, namespace: string): TenantOnCluster | undefined {
    const tenants = this.#byHeldNamespace.keys(namespace).map((name) => this.tenantOn(name, cluster));
    return tenants.find((tenant) => tenant?.status?.namespaces?.includes(namespace));
  }

  /** These two give nothing while the tenants are being listed. */
  allTenants(): Tenant[] | undefined {
    return this.caches.Tenant.resourceVersion ? [...this.tenants.values()] : undefined;
  }

  usersOfClass(name: string): Tenant[] | undefined {
    if (!this.caches.Tenant.resourceVersion) return undefined;
    return this.#byClass.keys(name).flatMap((tenant) => this.tenants.get(tenant) ?? []);
  }

  tenantOn(name: string, cluster: string): TenantOnCluster | undefined {
    return tenantOn(this.tenants.get(name), cluster);
  }

  /** Nothing until all that decides it has been listed. */
  targetOf(tenant: TenantOnCluster): TargetCluster | undefined {
    const named = customRolesOf(tenant);
    if (named.length > 0 && !this.caches.TenantRole.listed) return undefined;
    const sources = this.#sources.find(sourcesNeededBy(tenant));
    if (!sources) return undefined;
    // No member cluster's target depends on another, and few tenants have a placement.
    const clusters =
      tenant.cluster === LOCAL_CLUSTER && tenant.spec?.placement
        ? this.#clusters
        : this.#clusters.filter(({ metadata: { name } }) => name === LOCAL_CLUSTER || name === tenant.cluster);
    return targetOf(tenant, { clusters, sources, roles: named.flatMap((name) => this.roles.get(name) ?? []) });
  }

  /** Keeps it up to date until the signal. */
  protected async follow(connection: Connection, listener: CacheListener): Promise<void> {
    const { kube, signal, onHealth } = connection;
    const tell = (names: Iterable<string>): void => this.#tell(names, listener, connection);
    const see = {
      Tenant: (names: string[], change?: Change): void => {
        if (!change || this.#bySource.differ(change.before, change.after))
          this.#sources.follow(connection, [...this.#bySource.values()], (keys) =>
            tell(keys.flatMap((key) => this.#bySource.keys(key))),
          );
        if (change) listener.onTenant(change.name, clustersChanged(change), change.before);
        else tell(names);
      },
      Cluster: (): void => {
        const earlier = new Map(this.#clusters.map((cluster) => [cluster.metadata.name, cluster]));
        const now = this.caches.Cluster.objects;
        this.#clusters = [...now.values()];
        for (const name of new Set([...earlier.keys(), ...now.keys()]))
          tell(this.#concernedBy({ name, before: earlier.get(name), after: now.get(name) }));
      },
      TenantRole: (_: string[], change?: Change): void => {
        this.#roleList = undefined;
        if (change && bearingOnTenants(change.before) === bearingOnTenants(change.after)) return;
        for (const role of change ? [change.name] : this.byRole.values()) tell(this.byRole.keys(role));
      },
    };
    await Promise.all(
      (['Tenant', 'Cluster', 'TenantRole'] as const).map((kind) => {
        const cache = this.caches[kind] as unknown as WatchCache<KubeObject>;
        return cache.run(kube, kind, {
          signal,
          keep: withoutManagedFields,
          onChange: (names, event) => {
            const [name = ''] = names;
            const change = event && { name, before: event.before, after: cache.objects.get(name) };
            see[kind](names, change);
            listener.onChange(kind, change);
          },
          onHealth: (error) => onHealth(kind, error),
        });
      }),
    );
  }

  #concernedBy({ name, before, after }: Change<Cluster>): Iterable<string> {
    if (before === after || bearingOnTenants(before) === bearingOnTenants(after)) return [];
    if (name === LOCAL_CLUSTER) return this.tenants.keys();
    const selecting = [...this.#bySelector.values()].filter((selector) =>
      [before, after].some(
        (cluster) => cluster && selects(JSON.parse(selector) as LabelSelector, cluster.metadata.labels),
      ),
    );
    return [...this.#byCluster.keys(name), ...selecting.flatMap((selector) => this.#bySelector.keys(selector))];
  }

  /** It may be every tenant, so the event loop turns meanwhile. */
  #tell(names: Iterable<string>, listener: CacheListener, { signal, onHealth }: Connection): void {
    const idle = this.#untold.size === 0;
    for (const name of names) this.#untold.add(name);
    const drain = async (): Promise<void> => {
      for (const name of this.#untold) {
        await pace();
        this.#untold.delete(name);
        try {
          if (!signal.aborted) listener.onTenant(name);
        } catch (error) {
          onHealth('Tenant', error);
        }
      }
    };
    if (idle) void drain();
  }
}
