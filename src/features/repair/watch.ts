import { DueTimes } from '../../platform/due-times.js';
import { messageOf } from '../../platform/errors.js';
import { KeyedQueue } from '../../platform/keyed-queue.js';
import { pathOf, resourceOf } from '../../platform/kube/kinds.js';
import {
  withoutManagedFields,
  type Guard,
  type KubeObject,
  type ObjectReference,
} from '../../platform/kube/objects.js';
import { isSmall, WatchCache, type WatchCacheOptions } from '../../platform/kube/watch-cache.js';
import { pace } from '../../platform/pace.js';
import { DamagedInventory } from '../../tenant/inventory/schema.js';
import type { TenantOnCluster } from '../../tenant/on-cluster.js';
import { nameOnCluster } from '../../tenant/per-cluster.js';
import { statusReason } from '../../tenant/status/reason.js';
import type { TargetCluster } from '../../tenant/target-cluster.js';
import type { Watch, WatchContext } from '../../tenant/watch.js';
import { isBudgetName } from '../quota/defaults.js';
import type { QuotaBalancer } from '../quota/watch.js';
import { confirmDrift, looksDrifted, priorityOfDrift } from './drift.js';
import { dueTimesOf } from './due-times.js';
import { findLateCreates, isJustCreated, unaccountedOf } from './late-creates.js';
import { ObjectCache, resourceListsOf, type Entry, type WatchedKind } from './object-cache.js';

export type { WatchedKind };

/** Lets a burst of events, and the watches of the other kinds, arrive before a tenant is checked. */
const SETTLE_MS = 150;
const AFTER_FAILURE_MS = 2000;
/** What the cache left out costs a live reading, so a stream of such objects is checked less often. */
const UNCACHED_MS = 1000;
/** A label can name any tenant, and an object can be made to look just created. */
const MOST_ABSENT_TENANTS = 100;
const MOST_CREATED = 1000;
/** Where only a live reading shows that all is well, it rests on something that no watch follows, such as a stranger's namespace. */
const REREAD_MS = 180_000;

/** Watches what we made for tenants on one cluster, and asks for a repair when it has drifted from their specs. */
export class DriftWatch implements Watch {
  readonly #cache: ObjectCache;
  readonly #unlisted: Set<string>;
  readonly #queue: KeyedQueue;
  /** By tenant in the queue: its objects that a late create may have made. */
  readonly #created = new Map<string, ObjectReference[]>();
  /** The names in the queue that no Tenant on this cluster has. */
  readonly #absent = new Set<string>();
  readonly #dueTimes: DueTimes;
  /** By kind of `spec.resources` that a tenant here has used: the tenants to check once it has been listed. */
  readonly #resourceKinds = new Map<string, Set<string> | undefined>();
  readonly #resourceWatches: Promise<void>[] = [];
  #checkingAll?: Promise<void>;

  constructor(
    private readonly context: WatchContext,
    private readonly kinds: WatchedKind[],
    private readonly balancer: QuotaBalancer,
  ) {
    const { kube, log, signal } = context;
    this.#cache = new ObjectCache(kube.cluster);
    this.#dueTimes = new DueTimes((name) => this.#enqueue(name), signal);
    this.#unlisted = new Set(
      kinds.filter(({ labelSelector }) => labelSelector).map(({ kind }) => resourceOf(kind).kind),
    );
    this.#queue = new KeyedQueue({
      concurrency: 8,
      delayMs: SETTLE_MS,
      log,
      signal,
      work: (name) => this.#check(name),
    });
  }

  async run(): Promise<void> {
    await Promise.all(this.kinds.map((kind) => this.#followForAll(kind)));
    await Promise.all([this.#checkingAll, ...this.#resourceWatches]);
  }

  onTenant(name: string): void {
    if (this.#unlisted.size === 0) this.#enqueue(name);
  }

  #followForAll(list: WatchedKind): Promise<void> {
    const { kind } = resourceOf(list.kind);
    return this.#follow(list, {
      onListing: () => this.#cache.forgetOverflows(kind),
      onList: () => {
        if (this.#unlisted.delete(kind) && this.#unlisted.size === 0) this.#checkingAll = this.#checkAll();
      },
      onHealth: (error) => this.context.onHealth(kind, error),
    });
  }

  /** Follows the kinds of the tenant's resources from now on, and says whether the cache has them yet. One that can't be listed is read live. */
  #hasResourcesOf(name: string, cluster: TargetCluster | undefined): boolean {
    const unlisted = resourceListsOf(cluster).filter((list) => {
      const key = pathOf(list.kind);
      if (!this.#resourceKinds.has(key)) {
        const release = (): void => {
          for (const tenant of this.#resourceKinds.get(key) ?? []) this.#enqueue(tenant);
          this.#resourceKinds.set(key, undefined);
        };
        this.#resourceKinds.set(key, new Set());
        this.#resourceWatches.push(this.#follow(list, { onHealth: release }));
      }
      return this.#resourceKinds.get(key)?.add(name);
    });
    return unlisted.length === 0;
  }

  async #looksDrifted(tenant: TenantOnCluster): Promise<boolean> {
    const cluster = this.context.known.targetOf(tenant);
    return this.#hasResourcesOf(tenant.metadata.name, cluster) && looksDrifted(this.#cache, tenant, cluster);
  }

  #follow(
    { kind: resource, ...selection }: WatchedKind,
    handlers: Pick<WatchCacheOptions<KubeObject, Entry>, 'onListing' | 'onList' | 'onHealth'>,
  ): Promise<void> {
    const { kube, signal } = this.context;
    const { kind } = resourceOf(resource);
    return new WatchCache<KubeObject, Entry>().run(kube, resource, {
      ...selection,
      ...handlers,
      signal,
      keep: (object, before, added) => this.#put(object, before, added),
      onGone: (key, before, last) => this.#remove(kind, key, before, last),
    });
  }

  /** Only the tenants that look drifted join the queue, so that what happens meanwhile doesn't wait behind all others. */
  async #checkAll(): Promise<void> {
    const { kube, known, signal } = this.context;
    for (const name of known.tenantsOn(kube.cluster)) {
      await pace();
      if (signal.aborted) return;
      const tenant = known.tenantOn(name, kube.cluster);
      if (tenant && (await this.#looksDrifted(tenant).catch(() => true))) this.#enqueue(name);
    }
  }

  #put(object: KubeObject, before: Entry | undefined, added: boolean): Entry | undefined {
    const { kind, metadata } = object;
    const { name, namespace } = metadata;
    const entry = this.#cache.put(object, before);
    const tenant = this.#cache.tenantOf(object);
    // Only an object that is seen to arrive can be a late create: one that is merely found may have lost its Tenant since.
    const created = entry && added && isJustCreated(object);
    // The end of the first lists checks every tenant.
    if ((this.#unlisted.size === 0 || created) && (!entry || entry !== before))
      for (const one of [before?.tenant, tenant]) if (one) this.#enqueue(one, entry ? SETTLE_MS : UNCACHED_MS);
    if (kind === 'ResourceQuota' && isBudgetName(name)) this.#seeQuota(object as Guard, tenant, entry);
    if (entry && entry !== before) this.#dueTimes.set(entry.id, entry.tenant, dueTimesOf(object));
    if (created) this.#addCreated(entry.tenant, [{ kind, metadata: { name, namespace } }]);
    return entry;
  }

  /** Budget moves between a tenant's own namespaces however full the cache is. */
  #seeQuota(quota: Guard, tenant: string | undefined, entry: Entry | undefined): void {
    const { kube, known } = this.context;
    const { name, namespace = '' } = quota.metadata;
    const wanted = entry ?? (tenant && known.tenantOn(tenant, kube.cluster)?.status?.namespaces?.includes(namespace));
    if (wanted && isSmall(withoutManagedFields(quota))) this.balancer.put(quota);
    else this.balancer.remove(namespace, name);
  }

  #remove(kind: string, key: string, before: Entry | undefined, last: KubeObject | undefined): void {
    const { kube, known } = this.context;
    const owner = before?.tenant ?? (last && this.#cache.tenantOf(last));
    if (before) this.#cache.remove(before);
    if (owner) this.#enqueue(owner, before ? SETTLE_MS : UNCACHED_MS);
    this.#dueTimes.clear(`${kind}/${key}`);
    const [namespace = '', name = ''] = key.split('/');
    if (kind === 'ResourceQuota' && isBudgetName(name)) this.balancer.remove(namespace, name);
    if (kind !== 'Namespace') return;
    // A namespace that one tenant has let go may be the one that another is waiting for.
    for (const other of known.byNamespace.keys(key)) {
      const tenant = known.tenantOn(other, kube.cluster);
      if (tenant && statusReason(tenant) === 'Conflict') this.#enqueue(other);
    }
  }

  #enqueue(name: string, delayMs?: number): void {
    const { kube, known } = this.context;
    if (this.#queue.isWaiting(name)) return;
    if (!known.tenantOn(name, kube.cluster)) {
      if (this.#absent.size >= MOST_ABSENT_TENANTS) return;
      this.#absent.add(name);
    }
    this.#queue.add(name, delayMs);
  }

  #addCreated(tenant: string, objects: ObjectReference[]): void {
    if (!this.#queue.isWaiting(tenant)) return;
    const created = this.#created.get(tenant) ?? [];
    created.push(...objects.slice(0, MOST_CREATED - created.length));
    this.#created.set(tenant, created);
  }

  async #check(name: string): Promise<void> {
    const { kube, known, reconcile, log, signal } = this.context;
    const created = this.#created.get(name) ?? [];
    this.#created.delete(name);
    this.#absent.delete(name);
    // Most checks make no request, and a thousand in a row would block the event loop.
    await pace();
    if (signal.aborted) return;
    const tenant = known.tenantOn(name, kube.cluster);
    const target = nameOnCluster(name, kube.cluster);
    try {
      const doubtful = tenant && this.#unlisted.size === 0 && (await this.#looksDrifted(tenant));
      const drifted = doubtful && (await confirmDrift(kube, tenant, known.targetOf(tenant)));
      // Reading a whole cluster's tenants live is left to the sweep, which takes them in turns.
      const reread = doubtful && !drifted && !this.#cache.isFull;
      this.#dueTimes.set(name, name, reread ? [Date.now() + REREAD_MS] : []);
      if (drifted) reconcile(target, { verify: true, priority: priorityOfDrift(drifted) });
      if (created.length === 0) return;
      const unaccounted = unaccountedOf(created, { tenant, inventory: tenant && this.#cache.inventoryOf(name) });
      if (unaccounted.length > 0 && (await findLateCreates(kube, name, unaccounted)).length > 0)
        reconcile(target, { suspects: unaccounted, priority: 'urgent' });
    } catch (error) {
      log.warn({ tenant: target, error: messageOf(error) }, "can't check for drift; trying again");
      this.#enqueue(name, kube.settings.member ? 5 * AFTER_FAILURE_MS : AFTER_FAILURE_MS);
      if (!(error instanceof DamagedInventory)) this.#addCreated(name, created);
    }
  }
}
