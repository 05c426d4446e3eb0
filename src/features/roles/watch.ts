import { KeyedQueue } from '../../platform/keyed-queue.js';
import type { CacheIndex } from '../../platform/kube/cache-index.js';
import { withoutManagedFields } from '../../platform/kube/objects.js';
import { isSmall, WatchCache } from '../../platform/kube/watch-cache.js';
import { pace } from '../../platform/pace.js';
import { poll } from '../../platform/poll.js';
import type { Role } from '../../platform/rbac/index.js';
import { bearingOnTenants, type Change } from '../../tenant/cache.js';
import { canonical } from '../../tenant/compare.js';
import { customRoleName, DNS_LABEL, Label } from '../../tenant/names.js';
import { ROLE_WORKFLOW } from '../../tenant/operation.js';
import type { Tenant } from '../../tenant/schema.js';
import { isInOrder } from '../../tenant/settled.js';
import { customRolesOf, isLive, otherManagerOf } from '../../tenant/target-cluster.js';
import type { Watch, WatchContext } from '../../tenant/watch.js';
import { clustersNeeding, planClusterRole, rulesOf, tiesDue } from './plan.js';
import type { TenantRole } from './schema.js';

const SETTLE_MS = 50;
/** On one cluster, ClusterRoles that no TenantRole accounts for. Each starts a workflow, and that cluster's administrator can make any number. */
const MOST_UNKNOWN = 100;

/** One that is too large to keep counts as one that differs, so its workflow reads it. */
function compact(role: Role): Role {
  const { name, resourceVersion } = role.metadata;
  const kept = withoutManagedFields(role);
  return isSmall(kept) ? kept : { apiVersion: role.apiVersion, kind: role.kind, metadata: { name, resourceVersion } };
}

const tenantRoleOf = (clusterRole: string): string => clusterRole.slice(customRoleName('').length);
const ownerOf = ({ spec }: TenantRole): string => spec?.tenant ?? '';

/** Starts a TenantRole's workflow when its ClusterRoles, its owner or its status aren't as they should be. */
export class RoleWatch implements Watch {
  /** By cluster, once it has been listed. */
  readonly #clusterRoles = new Map<string, Map<string, Role>>();
  /** What each unsettled role's workflow has been signalled for. */
  readonly #signalled = new Map<string, string>();
  /** The roles that are still to be checked. */
  readonly #due = new Set<string>();
  readonly #queue: KeyedQueue;
  /** These two are by the tenant that a role belongs to, which for a shared role is the empty string. */
  readonly #byOwner: CacheIndex<TenantRole>;
  readonly #aggregating: CacheIndex<TenantRole>;

  constructor(private readonly context: WatchContext) {
    const { known, log, signal } = context;
    this.#byOwner = known.caches.TenantRole.index((role) => [ownerOf(role)]);
    this.#aggregating = known.caches.TenantRole.index((role) => (role.spec?.aggregate?.length ? [ownerOf(role)] : []));
    this.#queue = new KeyedQueue({ concurrency: 1, delayMs: SETTLE_MS, log, signal, work: () => this.#checkDue() });
  }

  onChange(kind: string, change?: Change): void {
    this.#add(change ? this.#concernedBy(kind, change) : this.context.known.roles.keys());
  }

  #concernedBy(kind: string, change: Change): Iterable<string> {
    const { known } = this.context;
    const { name, before, after } = change;
    if (kind === 'Tenant') {
      const users = known.byRole.differ(before, after) ? [before, after] : [];
      return [...this.#byOwner.keys(name), ...users.flatMap((tenant) => (tenant ? customRolesOf(tenant) : []))];
    }
    const matters = bearingOnTenants(before) !== bearingOnTenants(after);
    if (kind === 'Cluster') return matters ? known.roles.keys() : [];
    // Any role may be built on a shared one, but on a tenant's only another of that tenant's.
    const owners = matters ? [before, after].flatMap((role) => (role ? [ownerOf(role)] : [])) : [];
    const builders = owners.includes('') ? [...this.#aggregating.values()] : owners;
    return [name, ...builders.flatMap((owner) => this.#aggregating.keys(owner))];
  }

  #add(names: Iterable<string>): void {
    for (const name of names) this.#due.add(name);
    if (this.#due.size > 0) this.#queue.add('due');
  }

  /** The watch of one cluster's ClusterRoles. */
  on(cluster: WatchContext): Watch {
    return { run: () => this.#follow(cluster) };
  }

  async #follow({ kube, known, signal }: WatchContext): Promise<void> {
    // Until the TenantRoles have been listed, every ClusterRole would be unknown.
    await poll(() => known.complete || signal.aborted, {});
    const cache = new WatchCache<Role>();
    // A new list is counted from nothing, so that what has gone since the last one takes no room.
    const unknown = new Set<string>();
    await cache.run(kube, 'ClusterRole', {
      signal,
      labelSelector: Label.role,
      onListing: () => unknown.clear(),
      // One whose TenantRole has just gone is still kept, however many are unknown.
      keep: (role, before) =>
        this.#admit(role.metadata.name, unknown) || (before && cache.resourceVersion) ? compact(role) : undefined,
      onGone: (name) => unknown.delete(name),
      onList: () => {
        this.#clusterRoles.set(kube.cluster, cache.objects);
        this.#add(known.roles.keys());
      },
      onChange: (names) => this.#add(names.map(tenantRoleOf)),
    });
    if (this.#clusterRoles.get(kube.cluster) !== cache.objects) return;
    this.#clusterRoles.delete(kube.cluster);
    this.#add(this.#signalled.keys());
  }

  /** Whether to keep a ClusterRole. If no TenantRole accounts for it, it takes a place among `unknown`. */
  #admit(clusterRole: string, unknown: Set<string>): boolean {
    const { roles } = this.context.known;
    const name = tenantRoleOf(clusterRole);
    if (clusterRole !== customRoleName(name) || name.length > 63 || !DNS_LABEL.test(name)) return false;
    if (roles.has(name)) return true;
    for (const other of unknown) if (roles.has(tenantRoleOf(other))) unknown.delete(other);
    if (unknown.size < MOST_UNKNOWN) unknown.add(clusterRole);
    return unknown.has(clusterRole);
  }

  /** What is due before all has been listed stays due, and the last list brings it back here. */
  async #checkDue(): Promise<void> {
    const { known, signal } = this.context;
    if (!known.complete) return;
    for (const name of [...this.#due]) {
      await pace();
      if (signal.aborted) return;
      this.#due.delete(name);
      this.#check(name);
    }
  }

  /** One tenant for each placement in which the role is used. */
  #usersOf({ metadata, spec }: TenantRole): Tenant[] {
    const { tenants, byRole } = this.context.known;
    const names = spec?.tenant ? [spec.tenant] : byRole.oneOfEachGroup(metadata.name);
    return names.flatMap((name) => tenants.get(name) ?? []);
  }

  /** The roles that it may take rules from. */
  #sourcesOf(role: TenantRole | undefined): TenantRole[] {
    const owners = role?.spec?.aggregate?.length ? new Set(['', ownerOf(role)]) : [];
    const names = [...owners].flatMap((owner) => this.#byOwner.keys(owner));
    return names.flatMap((name) => this.context.known.roles.get(name) ?? []);
  }

  #check(name: string): void {
    const { known, reconcile } = this.context;
    const role = known.roles.get(name);
    const sources = this.#sourcesOf(role);
    const needed = role ? clustersNeeding(role, this.#usersOf(role), known.clusters) : [];
    const isNeeded = new Set(needed);
    const wrong = [...this.#clusterRoles].filter(
      ([cluster, kept]) =>
        planClusterRole(kept.get(customRoleName(name)), isNeeded.has(cluster) ? role : undefined, sources).length > 0,
    );
    const ties =
      role &&
      (!otherManagerOf(role) || role.metadata.deletionTimestamp) &&
      tiesDue(role, known.tenants.get(ownerOf(role)));
    const unreported =
      role && isLive(role) && (!isInOrder(role) || canonical(role.status?.clusters) !== canonical(needed));
    if (wrong.length === 0 && !ties && !unreported) return void this.#signalled.delete(name);
    const { uid, generation, labels } = role?.metadata ?? {};
    const faults = wrong.map(
      ([cluster, kept]) => `${cluster}/${kept.get(customRoleName(name))?.metadata.resourceVersion}`,
    );
    const state = canonical([uid, generation, labels, role && rulesOf(role, sources), needed, ties, faults]);
    // Changing rules that are in force may take some away.
    const edited = role && !isInOrder(role) && wrong.some(([, kept]) => kept.has(customRoleName(name)));
    if (this.#signalled.get(name) !== state)
      reconcile(
        name,
        { clusters: wrong.map(([cluster]) => cluster), priority: edited ? 'urgent' : 'normal' },
        ROLE_WORKFLOW,
      );
    this.#signalled.set(name, state);
  }
}
